// Rings and segments, cut to a box whose sides may be infinite.
#ifndef SHAPE_MODEL_CLIP_H
#define SHAPE_MODEL_CLIP_H

#include "base/region.h"

#define EVERYWHERE ((xy_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

// A box holds its low sides, so that boxes which abut share no point.
static inline bool box_holds(xy_box box, xy at)
{
    return at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y;
}

// Gives the shares of the way at which a segment enters and leaves a box. False if it misses it.
bool clip_segment(xy from, xy to, xy_box box, double shares[2]);
// Adds rings that wind as the given ones do within the box, or the other way, and not at all outside it.
tsz_status clip_rings(owner *owner, const contours *rings, xy_box box, bool backwards, contours *clipped);
// After a failure the result is zeroed.
tsz_status clip_region(owner *owner, const region *whole, xy_box box, double precision, region *clipped);
// Whether a segment of a clipped region runs along a side of the box, and so is no part of the true rim.
bool lies_on_cut(xy from, xy to, xy_box box, double precision);

#endif
