// The one door to the triangulator.
#ifndef SHAPE_MODEL_TESSELLATE_H
#define SHAPE_MODEL_TESSELLATE_H

#include "shape/model/contours.h"

typedef enum fill_rule { FILL_NONZERO, FILL_POSITIVE } fill_rule;

// Marks the corner of a triangle whose edge to the next corner lies on the boundary.
#define CORNER_ON_BOUNDARY 0x80000000U

typedef struct tessellation {
    uint32_array corners; // three for each counter-clockwise triangle: indices of the rings' points, then of `added`
    xy_array added;       // where rings cross
} tessellation;

// The rings may cross. They must be finite, and should lie around the origin. Free the result after a failure too.
tsz_status tessellate(owner *owner, const contours *rings, fill_rule rule, tessellation *result);
void tessellation_free(tessellation *result);

// The triangulator walks around a ring for each crossing. These are numbers of such steps.
enum { QUICK_EFFORT = 50000000, EFFORT_LIMIT = 500000000 };

// How many crossings the rings may have for an effort, up to `most`.
size_t tessellate_affords(const contours *rings, size_t effort, size_t most);

#endif
