// Hands the quads of a y-sorted layer to the quad batch, which sorts them with sprites.
#ifndef TILEMAP_DRAW_SORTING_H
#define TILEMAP_DRAW_SORTING_H

#include "render/quad_batch.h"
#include "tilemap/draw/painter.h"

// The painter is aimed at the layer, and `view` is that of its group.
tsz_status sort_layer(const painter *painter, const plane_view *view, xy_box area, quad_batch *batch);

#endif
