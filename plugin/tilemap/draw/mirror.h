// A renderer's copy of a tile map.
//
// A layer of tiles is drawn as planes: one for each dual-grid tile that it uses, whose texels are the corners of cells,
// and then one for all its other tiles. Four planes in a row are the channels of one index texture.
#ifndef TILEMAP_DRAW_MIRROR_H
#define TILEMAP_DRAW_MIRROR_H

#include "tilemap/draw/tileset_mirror.h"
#include "tilemap/model/tilemap.h"

enum { PLANES_IN_A_TEXTURE = 4 };

typedef struct plane {
    uint32_t layer;
    uint32_t dual;       // the number of its dual-grid tile, or 0
    uint32_t dual_entry; // a palette entry with that tile
    bool slotted;        // it holds slots for the one-pass shader, and not quads for the sprite shader
    bool has_art;
    bool animated;
    extent reach;      // of its sprites, from the bottom left corners of their cells
    cell_box occupied; // around all that it has ever held
} plane;

// What a palette entry is in the index texture: `first` plus `stride` times its shape.
typedef struct palette_tile {
    const tile *tile;
    uint32_t number; // the tile's
    uint16_t first;  // 0 if it has no art
    uint16_t stride;
    bool automatic;
} palette_tile;

// A tile object.
typedef struct prop {
    double position[2];
    float size[2];
    float anchor[2];
    float rotation;
    float opacity;
    uint32_t cell;
    uint32_t number;
} prop;

// Props are culled in blocks of so many.
enum { PROP_BLOCK = 64 };
// A prop's third record holds its opacity and a multiple of this, from which its corner counts. One float would
// jitter far from the map's corner.
#define PROP_PLACE_STEP 1024.0

typedef struct prop_layer {
    ARRAY(prop) all;
    uint64_t revision;
    bool collecting; // within one copy
    bool stale;
    bool animated;
    size_t drawn;
    float_array records;
    ARRAY(extent) blocks;
    table_texture table;
} prop_layer;

typedef struct layer_mirror {
    tsz_tilemap_layer desc; // without its name
    cell_grid cells;
    ARRAY(palette_tile) tiles; // for as much of the palette as has been looked up
    uint32_t first_plane;
    uint32_t plane_count;
    bool out_of_slots;
    prop_layer props;
    atlas picture; // of an image layer
} layer_mirror;

typedef struct changed_box {
    uint32_t layer;
    cell_box box;
} changed_box;

typedef struct map_mirror {
    // As of the last copy.
    tsz_tilemap_desc desc;
    transform transform;
    uint64_t serial;
    int32_t order;
    ARRAY(layer_mirror) layers; // may end in layers that are gone, but still hold GL objects
    size_t layer_count;
    uint64_t structure_revision;
    uint64_t settings_revision;
    bool changed;
    ARRAY(changed_box) changes;

    // As of the last upload.
    tileset_mirror *tileset;
    tsz_tileset tileset_handle;
    uint64_t tileset_generation;
    lattice lattice;
    bool slots_allowed;
    bool planned;
    uint64_t plan_revision;
    ARRAY(plane) planes;
    ARRAY(paged_texture) indexes;
    int32_t index_size[2];
} map_mirror;

tsz_status map_mirror_copy(render_context *context, map_mirror *mirror, const tilemap *map);
// Frees the layers that are gone.
void map_mirror_trim(gl_device *device, map_mirror *mirror);
void map_mirror_free(gl_device *device, map_mirror *mirror);

#endif
