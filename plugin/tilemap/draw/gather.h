// Lists the quads of a layer that reach into an area, in drawing order.
#ifndef TILEMAP_DRAW_GATHER_H
#define TILEMAP_DRAW_GATHER_H

#include "tilemap/draw/painter.h"

// Appends to the workspace's quads, and narrows `span` to the time for which they hold. For a cache fill it lists only
// what that wants, and reports to it what is occupied, animated and opaque.
tsz_status gather_quads(const painter *painter, const sublayer *part, xy_box area, time_span *span);

#endif
