// What the files of the tile map tool share.
#ifndef VIEWER_TOOLS_MAP_TOOL_H
#define VIEWER_TOOLS_MAP_TOOL_H

#include "viewer/tools/tool.h"

enum { MAX_BRUSH_REACH = 8, PALETTE_PAGE = 36 };
enum { MAP_SELECT, MAP_BRUSH, MAP_RECTANGLE, MAP_FILL };
enum { LAYER_SLOT, TERRAIN_SLOT, OBJECT_SLOT };

// Columns and rows, from `low` up to but without `high`.
typedef struct cell_range {
    int32_t low[2];
    int32_t high[2];
} cell_range;

// map_grid.c
bool cell_at(workbench *bench, tsz_tilemap map, point at, int32_t cell[2]);
cell_range range_within_map(workbench *bench, tsz_tilemap map, cell_range range);
cell_range range_in_view(workbench *bench, tsz_tilemap map);
// The nearest middle, corner or middle of a side of a cell.
vector nearest_half_cell(workbench *bench, tsz_tilemap map, vector world);
void cell_size_of(workbench *bench, tsz_tilemap map, uint32_t size[2]);
void sketch_range(workbench *bench, tsz_tilemap map, cell_range range, color color);
void sketch_map_overlay(workbench *bench, tsz_tilemap map);

// map_tool.c: starts painting with a tile, on the layer where the map in view already has it.
void choose_brush(workbench *bench, tsz_tilemap map, uint32_t tile);
// map_panel.c
void map_panel(workbench *bench, tsz_tilemap map);
tsz_tile tile_of(workbench *bench, tsz_tileset tileset, uint32_t number);
void tile_size_of(workbench *bench, tsz_tileset tileset, uint32_t number, uint32_t size[2]);

// map_layers.c
tsz_tilemap_layer layer_of(workbench *bench, tsz_tilemap map, uint32_t index);
bool layer_takes_paint(workbench *bench, tsz_tilemap map, uint32_t index);
void layer_sections(workbench *bench, tsz_tilemap map);
// Gives one part of a map the properties of another.
bool copy_properties(workbench *bench, tsz_tilemap map, uint32_t part, uint32_t from, uint32_t to);

// map_objects.c
// Adds a copy of each object of one layer to another.
bool copy_objects(workbench *bench, tsz_tilemap map, uint32_t from, uint32_t to);
void object_section(workbench *bench, tsz_tilemap map);
void sketch_objects(workbench *bench, tsz_tilemap map);
bool pointer_is_on_object(workbench *bench, tsz_tilemap map);
bool press_object(workbench *bench, tsz_tilemap map);
void drag_object(workbench *bench, tsz_tilemap map);
void delete_object(workbench *bench, tsz_tilemap map);

#endif
