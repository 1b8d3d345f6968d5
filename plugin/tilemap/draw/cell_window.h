// A box of a sublayer's cells, read out with their neighbours: this is where autotiles get their shapes. The "cells" of
// a dual-grid tile's sublayer are the corners of the map's.
#ifndef TILEMAP_DRAW_CELL_WINDOW_H
#define TILEMAP_DRAW_CELL_WINDOW_H

#include "tilemap/draw/painter.h"

enum { NO_SHAPE = -1 };

typedef struct cell_window {
    const painter *painter;
    const palette_tile *palette;
    const palette_tile *dual; // null in the sublayer of other tiles
    cell_box box;
    const uint16_t *entries; // of the box's first cell
    ptrdiff_t stride;
} cell_window;

cell_box sublayer_cells(const map_mirror *map, const sublayer *part);
// The cells whose art may reach into an area, and the area that their art may cover.
cell_box sublayer_cells_around(const map_mirror *map, const layer_mirror *layer, const sublayer *part, xy_box area);
xy_box layer_area_of_cells(const map_mirror *map, const layer_mirror *layer, cell_box cells);

// `box` is not empty. The window lasts until the next is read.
tsz_status cell_window_read(const painter *painter, const sublayer *part, cell_box box, cell_window *window);

static inline const uint16_t *cell_window_entry(const cell_window *window, int32_t x, int32_t y)
{
    return window->entries + (y - window->box.top) * window->stride + (x - window->box.left);
}

// The tile that a cell may show, or null.
static inline const palette_tile *cell_window_tile(const cell_window *window, int32_t x, int32_t y)
{
    const palette_tile *own = &window->palette[*cell_window_entry(window, x, y)];
    return window->dual ? window->dual : own->frames > 0 && !own->dual ? own : NULL;
}

// For a cell whose tile is automatic. It gives NO_SHAPE at a corner that a dual-grid tile does not touch.
int32_t cell_window_shape(const cell_window *window, int32_t x, int32_t y);

#endif
