// Where the cells of each orientation lie in map space. The arithmetic rounds as Tiled's does.
#ifndef TILEMAP_MODEL_LATTICE_H
#define TILEMAP_MODEL_LATTICE_H

#include <stdbool.h>

#include "base/xy.h"
#include "tsuzura/tilemap.h"

// Cells count from 0 here, whatever the map's first cell is.
typedef struct lattice {
    uint32_t orientation;
    int32_t size[2];
    double cell[2];   // the box around a cell
    double step[2];   // from one column or row to the next; on an isometric map, along x and y for either
    double start[2];  // the corner of cell (0, 0), before any stagger
    double extent[2]; // of the whole map
    // On staggered and hexagonal maps, a cell whose coordinate on `stagger_axis` has this parity is shifted along the
    // other axis.
    int32_t stagger_axis;
    int32_t stagger_parity;
    double stagger;
    double skew[2]; // on an oblique map: along x from row to row, and along y from column to column
} lattice;

lattice lattice_from_desc(const tsz_tilemap_desc *desc, const uint32_t tile_size[2]);

// From a step of one column and of one row to map space, without any stagger.
xy_basis lattice_basis(const lattice *lattice);

// The top left corner of the box around a cell.
void lattice_cell_corner(const lattice *lattice, int64_t x, int64_t y, double corner[2]);
enum { LATTICE_CORNER_LIMIT = 6 };
// A cell's corners, turning from +x toward +y. Neighbours share theirs exactly. Returns how many there are.
uint32_t lattice_cell_outline(const lattice *lattice, int64_t x, int64_t y, xy corners[LATTICE_CORNER_LIMIT]);
// The cell that holds a point, as whole numbers that may lie far outside the map.
void lattice_find_cell(const lattice *lattice, const double point[2], double cell[2]);

#endif
