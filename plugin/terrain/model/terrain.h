// The terrain as an item of a scene.
#ifndef TERRAIN_MODEL_TERRAIN_H
#define TERRAIN_MODEL_TERRAIN_H

#include "base/object.h"
#include "terrain/model/fields.h"
#include "terrain/model/scatter.h"
#include "terrain/model/stream.h"

enum { IMAGES_PER_LAYER = 3 };

typedef struct terrain_item {
    item item;
    tsz_terrain_desc desc;
    terrain_layers layers; // the game's; with none, the built-in ones are drawn
    object *images[IMAGES_PER_LAYER * TSZ_TERRAIN_LAYER_LIMIT];
    chunk_stream stream;
    const tsz_terrain_scatter_desc *scatter; // a block that is replaced and never changed
    uint32_t scatter_count;
    object *meshes[TSZ_TERRAIN_SCATTER_LIMIT][SCATTER_MESHES];
    scatter_removals removals;
    bool chunk_distance_is_migrated; // its version 1 file does not state it
} terrain_item;

extern const object_class terrain_class;

static inline terrain_layers terrain_drawn_layers(const terrain_item *terrain)
{
    return terrain->layers.count > 0
               ? terrain->layers
               : terrain_built_in_layers(terrain_find_relief(&terrain->desc, &terrain->stream.field.heightmap));
}

#endif
