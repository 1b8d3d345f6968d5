// What a map remembers of its files. Those are never written, so a save states what has changed since they were read.
// The scene's blocks do not change while they are shared, so to remember them is only to hold references.
#ifndef TILEMAP_FILE_ORIGINS_H
#define TILEMAP_FILE_ORIGINS_H

#include "tilemap/import/sheet/grid.h"
#include "tilemap/model/tilemap.h"

typedef ARRAY(const void *) block_list;

typedef struct layer_origin {
    origin origin;
    cell_grid cells;
    int32_t first_cell[2]; // of `cells`
    uint32_t size[2];

    // Of a layer of an imported map.
    bool imported;
    uint32_t index;
    tsz_tilemap_layer desc;
    const pixels *pixels;
    block_list properties;
    block_list objects;

    // Of a layer that started with one tile everywhere.
    tsz_cell fill;
    char *fill_word;

    // Of a layer that was filled from a sheet; else the path is null.
    sheet_source sheet;
    int32_t sheet_at[2];
    uint32_t sheet_size[2];
    bool states_sheet_at;
} layer_origin;

typedef struct map_origin {
    origin origin;
    bool imported;
    tsz_tilemap_desc desc;
    block_list layer_names;
    block_list properties;
    block_list tileset;
    tsz_tileset_desc tileset_desc;
    size_t tile_count;

    // Of a sheet that was opened alone.
    bool from_sheet;
    sheet_reading sheet_reading;
    int32_t sheet_at[2];

    // How the scene file put it, so that a save puts it the same way.
    bool states_size;
    uint64_t structure_revision; // with another, the typed layers may no longer imply the size
    tsz_tileset tileset_in_place;
} map_origin;

// How a scene file put a tileset. What it says relative to something else must be written anew when that changes.
typedef struct tileset_origin {
    origin origin;
    byte_array has_strip; // by tile number
    block_list terrain_names;
} tileset_origin;

// These give null where memory runs out. What they make goes with origin_free.
layer_origin *layer_origin_create(owner *owner);
// The map's, which is made if there is none.
map_origin *map_origin_get(owner *owner, tilemap *map);

// It may take over the content of `has_strip`.
tsz_status origin_record_tileset(tsz_scene *scene, tsz_tileset handle, byte_array *has_strip);
bool origin_has_terrain_names(const tileset *set);

// Every reader of a map file ends with this.
tsz_status origin_record_import(tsz_scene *scene, tsz_tilemap handle);
// Remembers a layer's cells as they are now.
tsz_status origin_record_cells(owner *owner, const tilemap *map, const map_layer *layer, layer_origin *record);
// Remembers that a layer's cells came from a grid, and takes over what is kept of the sheet.
void layer_origin_take_sheet(layer_origin *record, sheet_grid *grid, const int32_t at[2]);

// The first column from `x` on whose cell differs from the file's, or else the map's width.
int32_t origin_next_change(const layer_origin *record, const tilemap *map, const map_layer *layer, int32_t x,
                           int32_t y);

// Whether the map still has the size and the first cell that were recorded.
bool origin_has_grid(const layer_origin *record, const tilemap *map);
bool origin_has_properties(const block_list *recorded, const property_list *list);
bool origin_has_objects(const layer_origin *record, const tilemap *map, uint32_t layer);
bool origin_has_tileset(const map_origin *record, const tileset *set);

#endif
