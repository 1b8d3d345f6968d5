// A layer: a rim, pushed along its normals.
#ifndef SHAPE_MODEL_OFFSET_H
#define SHAPE_MODEL_OFFSET_H

#include "base/region.h"

typedef struct offsets {
    double top;
    double bottom;
    double side;
    bool swept; // by an ellipse, for a design with `round_cliffs`
} offsets;

static inline double offsets_reach(offsets by)
{
    return greater(fabs(by.side), greater(fabs(by.top), fabs(by.bottom)));
}

// `rim` is a region's, with y up. `tolerance` is for rounded corners. After a failure the layer is zeroed.
tsz_status offset_region(owner *owner, const contours *rim, offsets by, double tolerance, double precision,
                         region *layer);

#endif
