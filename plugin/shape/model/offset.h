// A layer: a rim, pushed along its normals.
#ifndef SHAPE_MODEL_OFFSET_H
#define SHAPE_MODEL_OFFSET_H

#include "base/region.h"

typedef struct offsets {
    double top;
    double bottom;
    double side;
} offsets;

// `rim` is a region's, with y up. `tolerance` is a shape's. After a failure the layer is zeroed.
tsz_status offset_region(owner *owner, const contours *rim, offsets by, double tolerance, double precision,
                         region *layer);

#endif
