// What a shape's rings enclose: each fills by the nonzero rule, one inside another is a hole, and others unite.
#ifndef SHAPE_MODEL_RESOLVE_H
#define SHAPE_MODEL_RESOLVE_H

#include "base/region.h"
#include "tsuzura/shape.h"

// Also lists where the rings cross. After a failure the region is zeroed, and the list is the caller's to free.
tsz_status resolve_rings(owner *owner, const contours *rings, double precision, region *filled, xy_array *crossings);
// As region_fill, with a shape's limit of crossings and the message for it.
tsz_status resolve_by_rule(owner *owner, const contours *rings, fill_options options, region *filled);
// For a region that a subtraction has just filled. Corners where rims crossed in that get no art, since a few craters
// would pile it up.
void mark_cut_corners(region *filled);
// Only adds to the list of crossings.
tsz_status resolve_crossings(owner *owner, const contours *rings, double precision, xy_array *crossings);

#endif
