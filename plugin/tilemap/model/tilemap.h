// The tile map item. It stores what was painted: shapes follow from that in the renderer, and terrain in each query,
// so neither can go stale or depend on the order of edits.
#ifndef TILEMAP_MODEL_TILEMAP_H
#define TILEMAP_MODEL_TILEMAP_H

#include "tilemap/model/cell_grid.h"
#include "tilemap/model/cell_tints.h"
#include "tilemap/model/lattice.h"
#include "tilemap/model/tileset.h"

typedef struct map_layer {
    tsz_tilemap_layer desc; // it owns the name
    image *image;
    cell_grid cells;
    cell_tints tints;
    property_list properties;
    origin *origin;
    uint64_t objects_revision; // rises when its drawn objects change
} map_layer;

typedef struct tilemap {
    item item;
    tsz_tilemap_desc desc;
    tileset *tileset; // or null
    ARRAY(map_layer) layers;
    uint32_array terrain_layers; // those that count for the terrain map, topmost first
    map_data data;
    origin *origin;
    origin *collider;            // the latest that was asked for, or null
    uint64_t structure_revision; // rises when layers come, go or move, or get new grids
    uint64_t settings_revision;  // rises with each new description of the map or of a layer
} tilemap;

extern const object_class tilemap_class;

static inline bool layer_has_cells(const tsz_tilemap_layer *desc)
{
    return desc->type == TSZ_TILEMAP_LAYER_TILES || desc->type == TSZ_TILEMAP_LAYER_NUMBERS;
}

static inline bool layer_is_y_sorted(const tsz_tilemap_layer *desc)
{
    return desc->y_sort && (desc->type == TSZ_TILEMAP_LAYER_TILES || desc->type == TSZ_TILEMAP_LAYER_OBJECTS);
}

static inline bool layer_is_shown(const tsz_tilemap_layer *desc)
{
    return desc->type != TSZ_TILEMAP_LAYER_NUMBERS && desc->visible && desc->opacity > 0 && desc->tint[3] > 0;
}

tsz_status tilemap_set_desc(owner *owner, tilemap *map, const tsz_tilemap_desc *desc, tileset *set);
// Replaces a layer's description, or with the index after the last adds a layer.
tsz_status tilemap_put_layer(owner *owner, tilemap *map, uint32_t index, const tsz_tilemap_layer *desc, image *picture);
void tilemap_remove_layer(tilemap *map, uint32_t index);
void tilemap_move_layer(tilemap *map, uint32_t from, uint32_t to);

// `tile_size` may be null, for a map without a tileset.
lattice tilemap_lattice_with(const tsz_tilemap_desc *desc, const uint32_t *tile_size);
lattice tilemap_lattice(const tilemap *map);
// What map space's y is multiplied by to give the item's.
double tilemap_y_sign(uint32_t y_axis);

// Of a cell within the map, counted from 0.
uint32_t tilemap_terrain(const tilemap *map, int32_t x, int32_t y);

#endif
