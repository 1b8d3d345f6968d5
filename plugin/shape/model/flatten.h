// Bézier outlines as polylines that remember the curve's tangents.
#ifndef SHAPE_MODEL_FLATTEN_H
#define SHAPE_MODEL_FLATTEN_H

#include "base/contours.h"
#include "shape/model/design.h"
#include "shape/model/nodes.h"

// Rings that are filled together, up to the next figure's first.
typedef struct figure {
    uint32_t first_ring;
    uint32_t operation; // TSZ_SHAPE_OPERATION_*
} figure;

// How far a flattened curve may stray.
typedef struct tolerance_rule {
    double fixed; // or 0 to follow the curve's size
    double least; // when it follows that
    double most;
} tolerance_rule;

tolerance_rule tolerance_rule_of(const tsz_shape_desc *desc, const design_data *design);
double flatten_tolerance(tolerance_rule rule, double size);

// What all outlines of a shape are flattened by.
typedef struct flat_space {
    xy_basis basis;
    tolerance_rule tolerance;
    xy center;        // the point of the shape's own coordinates that has become the origin
    double precision; // points nearer than this count as one: the nodes are only floats
    double largest;   // the size of the largest outline so far
} flat_space;

// Where an open path stands among the outlines.
typedef struct path_source {
    uint32_t outline;
    uint32_t rings_before;
} path_source;

typedef ARRAY(path_source) path_source_array;

typedef struct flat_outlines {
    flat_space space;
    ARRAY(figure) figures; // none if every ring is plain
    contours rings;
    contours paths;
    path_source_array path_sources;
    size_t points_before; // which count toward the limit
} flat_outlines;

// The space that centres the outlines and maps them by `basis`.
flat_space flat_space_of(const outline_set *set, xy_basis basis, tolerance_rule tolerance);
// Flattens outlines into `flat`, whose lists are empty. Free it after a failure too.
tsz_status flatten_outlines(owner *owner, const outline_set *set, flat_outlines *flat);
void flat_outlines_free(flat_outlines *flat);

#endif
