// Cuts a region into triangles.
#ifndef SHAPE_MODEL_TRIANGULATE_H
#define SHAPE_MODEL_TRIANGULATE_H

#include "base/region.h"

// Appends three indices for each triangle, counter-clockwise: those of the rim's points, plus `base`.
tsz_status triangulate(owner *owner, const region *filled, uint32_t base, uint32_array *indices);

#endif
