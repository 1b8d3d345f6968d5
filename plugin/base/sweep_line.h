// Visits the vertices of noded rings from the bottom up, and tells which edges meet at each and which lies to its left.
// An edge has the index of the point that it starts at in its ring. Points at one place are one vertex.
#ifndef BASE_SWEEP_LINE_H
#define BASE_SWEEP_LINE_H

#include "base/contours.h"
#include "base/point_sort.h"

typedef struct sweep_edge {
    xy far_end; // less the vertex
    uint32_t edge;
    bool rises; // its ring runs up it
} sweep_edge;

typedef struct sweep_line {
    // The vertex that it has come to. Both lists run from left to right, and edges that coincide are side by side.
    uint32_t point; // one of those that are there
    uint32_t left;  // the nearest edge to the left, or the number of points if there is none
    ARRAY(sweep_edge) below;
    ARRAY(sweep_edge) above;

    owner *owner;
    const contour_point *points;
    struct sweep_link *links; // by point
    struct sweep_node *nodes;
    indexed_point_array events;
    size_t next_event;
} sweep_line;

// Free the line after a failure too.
tsz_status sweep_line_start(owner *owner, const contours *rings, sweep_line *line);
tsz_status sweep_line_advance(sweep_line *line);
void sweep_line_free(sweep_line *line);

static inline bool sweep_line_is_done(const sweep_line *line)
{
    return line->next_event == line->events.count;
}

#endif
