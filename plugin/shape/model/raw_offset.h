// Joins the ends of a ring's pushes into a new ring, and leaves out the folds that would count against the ground.
#ifndef SHAPE_MODEL_RAW_OFFSET_H
#define SHAPE_MODEL_RAW_OFFSET_H

#include "shape/model/offset.h"

// The way that a point of the rim goes.
typedef struct ray {
    const contour_point *from; // must last until the ring is finished
    xy push;
    double turn; // of the rim there
    bool mitred;
} ray;

// Zeroed but for the first three members, it is ready.
typedef struct raw_offset {
    owner *owner;
    offsets by;
    contours *rings;
    uint32_t first_point; // of the ring in hand
    ray first;
    ray last;
    bool first_leaves_along_ray;
    bool came_along_ray;        // to the end of the last one
    uint32_array backward_ends; // the points that end a side which a mitre has turned round
} raw_offset;

// `rounded_turn` is for the new point.
tsz_status raw_offset_add(raw_offset *work, ray next, double rounded_turn);
tsz_status raw_offset_finish_ring(raw_offset *work, double precision);
void raw_offset_free(raw_offset *work);

#endif
