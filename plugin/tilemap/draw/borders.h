// Antialiases the borders between cells on the direct path.
#ifndef TILEMAP_DRAW_BORDERS_H
#define TILEMAP_DRAW_BORDERS_H

#include "tilemap/draw/painter.h"

// Sets the sides of the workspace's quads from `first` on, which fill cells of `box` and go row by row.
tsz_status soften_borders(const painter *painter, cell_box box, size_t first);

#endif
