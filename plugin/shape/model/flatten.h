// Bézier outlines as polylines that remember the curve's tangents.
#ifndef SHAPE_MODEL_FLATTEN_H
#define SHAPE_MODEL_FLATTEN_H

#include "base/contours.h"
#include "shape/model/nodes.h"

// Rings that are filled together, up to the next figure's first.
typedef struct figure {
    uint32_t first_ring;
    uint32_t operation; // TSZ_SHAPE_RING_*
} figure;

typedef struct flat_outlines {
    ARRAY(figure) figures; // none if every ring is plain
    contours rings;
    contours paths;
    xy center;        // the point of the shape's own coordinates that has become the origin
    double precision; // points nearer than this count as one: the nodes are only floats
} flat_outlines;

// Centres the outlines, maps them by `basis` and flattens them. Free the result's lists after a failure too.
tsz_status flatten_outlines(owner *owner, const outline_set *set, xy_basis basis, double tolerance,
                            flat_outlines *flat);

// What a shape's `tolerance` means for something of this size.
double flatten_tolerance(double tolerance, double size);

#endif
