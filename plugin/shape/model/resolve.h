// What a shape's rings enclose: each fills by the nonzero rule, one inside another is a hole, and others unite.
#ifndef SHAPE_MODEL_RESOLVE_H
#define SHAPE_MODEL_RESOLVE_H

#include "shape/model/region.h"

// Also lists where the rings cross. After a failure the region is zeroed, and the list is the caller's to free.
tsz_status resolve_rings(owner *owner, const contours *rings, double precision, region *filled, xy_array *crossings);

#endif
