// A filled part of the plane, as both its rim and its triangles.
#ifndef SHAPE_MODEL_REGION_H
#define SHAPE_MODEL_REGION_H

#include "shape/model/tessellate.h"

typedef struct region {
    contours rim;           // rings that do not cross, with the inside on their left
    xy_array inner;         // points that only triangles use
    uint32_array triangles; // three indices each: of the rim's points, then of `inner`
    double area;
} region;

// Fills rings that may cross. Specks thinner than `precision` get no rim. After a failure the region is zeroed.
tsz_status region_fill(owner *owner, const contours *rings, fill_rule rule, double precision, region *filled);
void region_free(region *freed);

#endif
