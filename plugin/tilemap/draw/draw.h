// The two ways in which a group of layers is drawn: directly, or into a part of the view cache.
#ifndef TILEMAP_DRAW_DRAW_H
#define TILEMAP_DRAW_DRAW_H

#include "render/quad_batch.h"
#include "tilemap/draw/groups.h"
#include "tilemap/draw/painter.h"

tsz_status draw_group(painter *painter, const layer_group *group);
// The painter has the fill.
tsz_status paint_group(painter *painter, const layer_group *group);
// Adds the quads of a y-sorted layer that draw_group leaves out.
tsz_status sort_group(painter *painter, const layer_group *group, quad_batch *batch);

#endif
