// Which edge art lies where along a path.
#ifndef SHAPE_MODEL_EDGE_SPANS_H
#define SHAPE_MODEL_EDGE_SPANS_H

#include "shape/model/centerline.h"

enum { NO_EDGE = -1 };

// A part of a path with one edge, or with one fading into another. Spans follow each other without gaps.
typedef struct edge_span {
    double start; // distances along the path
    double end;
    int edges[2];     // equal where nothing fades
    double blends[2]; // the second edge's share at the start and at the end
} edge_span;

typedef ARRAY(edge_span) edge_span_array;

tsz_status edge_spans_find(const mesher *mesh, rim_path path, const centerline *measured, bool behind,
                           edge_span_array *found);

#endif
