// What a map remembers of its files. Those are never written, so a save states what has changed since they were read.
// The scene's blocks do not change while they are shared, so to remember them is only to hold references.
#ifndef TILEMAP_FILE_ORIGINS_H
#define TILEMAP_FILE_ORIGINS_H

#include "tilemap/file/cell_text.h"
#include "tilemap/file/map_data.h"
#include "tilemap/import/sheet/grid.h"
#include "tilemap/model/tilemap.h"

typedef ARRAY(const void *) block_list;

// A run of cells as the scene file has it.
typedef struct typed_run {
    char *place; // its key in "painted"; null for one of a layer's rows
    char *text;
    cell_notation notation;
    int32_t start[2];
    bool had_lost_cells;
} typed_run;

typedef struct layer_origin {
    origin origin;
    cell_grid cells;
    int32_t first_cell[2]; // of `cells`
    uint32_t size[2];

    // How the scene file put it.
    ARRAY(typed_run) runs;
    lost_objects lost_objects;
    bool has_rows;
    bool has_numbers; // its rows are "cells"

    // Of a layer of an imported map.
    bool imported;
    bool renumbered; // `cells` has other numbers than the file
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

typedef struct file_layer {
    const char *name;
    uint32_t id; // that the map's editor keeps for it, or 0
    uint32_t change_count;
} file_layer;

#define LAYER_GONE UINT32_MAX

// An entry of "changes" as the scene file has it.
typedef struct typed_change {
    uint32_t layer; // its index in the file, or LAYER_GONE
    uint32_t id;    // 0 if it has none
    char *which;    // its "layer", as JSON
    char *text;     // all of it, as JSON, if its layer is gone or has other entries too
    bool removes;
    bool has_image;
    uint64_t digest; // of the layer's description once the entry was applied
} typed_change;

typedef struct map_origin {
    origin origin;
    bool imported;
    tsz_tilemap_desc desc;
    ARRAY(file_layer) layers;
    block_list properties;
    block_list tileset;
    tsz_tileset_desc tileset_desc;
    size_t tile_count;
    size_t terrain_count;
    tile_ranges ranges; // where its tilesets lie in the scene's; the last range is for the tiles that are added
    tsz_tileset tileset_of_ranges; // the file's, or a copy of that

    // The item's keys that its importer has read; else null or 0.
    char *level;
    char *project; // a path, as loader_keep_path gives it
    uint32_t tile_size;

    // Of a sheet that was opened alone.
    bool from_sheet;
    sheet_reading sheet_reading;
    char *sheet_name; // this and the next may be null
    char *sheet_range;
    int32_t sheet_at[2];

    // How the scene file put it, so that a save puts it the same way.
    bool states_size;
    uint64_t structure_revision; // with another, the typed layers may no longer imply the size
    tsz_tileset tileset_in_place;
    ARRAY(typed_change) changes;
    tile_ranges typed_ids;
    path_origin paths;
} map_origin;

// How a scene file put a tileset. What it says relative to something else must be written anew when that changes.
typedef struct tileset_origin {
    origin origin;
    byte_array has_strip; // by tile number
    block_list terrain_names;
    path_origin paths;
} tileset_origin;

// These give null where memory runs out. What they make goes with origin_free.
layer_origin *layer_origin_create(owner *owner);
// The map's, which is made if there is none.
map_origin *map_origin_get(owner *owner, tilemap *map);

// The same by its handle, for an importer.
tsz_status origin_find(tsz_scene *scene, tsz_tilemap handle, map_origin **record);

// It may take over the content of `has_strip`.
tsz_status origin_record_tileset(const node *at, tsz_tileset handle, byte_array *has_strip);
bool origin_has_terrain_names(const tileset *set);

// An importer calls these before origin_record_import, so that edits outlive later work in the map's editor. The first
// is for each layer in order, if the format has lasting ids for them. The second is for each of its tilesets.
tsz_status origin_add_layer_id(tsz_scene *scene, tsz_tilemap handle, uint32_t id);
tsz_status origin_add_tileset(tsz_scene *scene, tsz_tilemap handle, tile_range range);
// Every reader of a map file ends with this.
tsz_status origin_record_import(tsz_scene *scene, tsz_tilemap handle);
// Notes the scene file that describes a map. Call it before any change is applied to an imported one.
tsz_status origin_record_paths(const node *at, tilemap *map);
// For an imported map that is about to get a saved copy of its tileset: gives the file's cells and objects their
// numbers in that copy, as `table` has them, and takes the table over. `missing` counts the tiles that the copy lacks.
tsz_status origin_renumber(owner *owner, tilemap *map, tile_ranges *table, size_t *missing);
// Keeps a copy.
tsz_status layer_origin_add_run(owner *owner, layer_origin *record, typed_run run);
// Remembers a layer's cells as they are now.
tsz_status origin_record_cells(owner *owner, const tilemap *map, const map_layer *layer, layer_origin *record);
// Remembers that a layer's cells came from a grid, and takes over what is kept of the sheet.
void layer_origin_take_sheet(layer_origin *record, sheet_grid *grid, const int32_t at[2]);

// A cell of the map, counted from 0, as the file gave it. Here and below, a null origin has only empty cells.
uint32_t origin_cell(const layer_origin *record, const tilemap *map, int32_t x, int32_t y);
// The first column from `x` on whose cell differs from the file's, or else the map's width.
int32_t origin_next_change(const layer_origin *record, const tilemap *map, const map_layer *layer, int32_t x,
                           int32_t y);

// Whether the map still has the size and the first cell that were recorded.
bool origin_has_grid(const layer_origin *record, const tilemap *map);
bool origin_has_properties(const block_list *recorded, const property_list *list);
bool origin_has_objects(const layer_origin *record, const tilemap *map, uint32_t layer);
// Whether the tileset is still the file's, but for tiles that were added to it and the terrains that those name.
bool origin_has_tileset(const map_origin *record, const tileset *set);

#endif
