// What a shape's rings enclose: each fills by the nonzero rule, one inside another is a hole, and others unite.
#ifndef SHAPE_MODEL_RESOLVE_H
#define SHAPE_MODEL_RESOLVE_H

#include "base/region.h"
#include "shape/model/flatten.h"

// Also lists where the rings cross. After a failure the region is zeroed, and the list is the caller's to free.
tsz_status resolve_rings(owner *owner, const contours *rings, double precision, region *filled, xy_array *crossings);
// The same for rings in figures, each of which is united with those before it, or is subtracted from them.
tsz_status resolve_figures(owner *owner, const flat_outlines *flat, region *filled, xy_array *crossings);

#endif
