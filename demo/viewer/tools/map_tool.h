// What the files of the tile map tool share.
#ifndef VIEWER_TOOLS_MAP_TOOL_H
#define VIEWER_TOOLS_MAP_TOOL_H

#include "viewer/tools/tool.h"

enum { MAX_BRUSH_REACH = 8 };

// Columns and rows, from `low` up to but without `high`.
typedef struct cell_range {
    int32_t low[2];
    int32_t high[2];
} cell_range;

// map_grid.c
bool cell_at(workbench *bench, tsz_tilemap map, point at, int32_t cell[2]);
cell_range range_within_map(workbench *bench, tsz_tilemap map, cell_range range);
cell_range range_in_view(workbench *bench, tsz_tilemap map);
void sketch_range(workbench *bench, tsz_tilemap map, cell_range range, color color);
void sketch_map_overlay(workbench *bench, tsz_tilemap map);

// map_tool.c: starts painting with a tile, on the layer where the map in view already has it.
void choose_brush(workbench *bench, tsz_tilemap map, uint32_t tile);
// map_panel.c
void map_panel(workbench *bench, tsz_tilemap map);
tsz_tilemap_layer layer_of(workbench *bench, tsz_tilemap map, uint32_t index);
tsz_tile tile_of(workbench *bench, tsz_tileset tileset, uint32_t number);

#endif
