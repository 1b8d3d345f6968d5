// Bézier outlines as polylines that remember the curve's tangents.
#ifndef SHAPE_MODEL_FLATTEN_H
#define SHAPE_MODEL_FLATTEN_H

#include "shape/model/contours.h"
#include "shape/model/nodes.h"

typedef struct flat_outlines {
    contours rings;
    contours paths;
    xy center;        // the point of the shape's own coordinates that has become the origin
    double precision; // points nearer than this count as one: the nodes are only floats
} flat_outlines;

// Centres the outlines, maps them by `basis` and flattens them. Free the result's contours after a failure too.
tsz_status flatten_outlines(owner *owner, const outline_set *set, xy_basis basis, double tolerance,
                            flat_outlines *flat);

// What a shape's `tolerance` means for something of this size.
double flatten_tolerance(double tolerance, double size);

#endif
