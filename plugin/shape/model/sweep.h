// Joins the ends of a ring's pushes into a new ring, and leaves out the folds that would count against the ground.
#ifndef SHAPE_MODEL_SWEEP_H
#define SHAPE_MODEL_SWEEP_H

#include "shape/model/offset.h"

// The way that a point of the rim goes.
typedef struct ray {
    const contour_point *from; // must last until the ring is finished
    xy push;
    double turn; // of the rim there
    bool mitred;
} ray;

// Zeroed but for the first three members, it is ready.
typedef struct sweep {
    owner *owner;
    offsets by;
    contours *rings;
    uint32_t first_point; // of the ring in hand
    ray first;
    ray last;
    bool first_leaves_along_ray;
    bool came_along_ray;        // to the end of the last one
    uint32_array backward_ends; // the points that end a side which a mitre has turned round
} sweep;

// `rounded_turn` is for the new point.
tsz_status sweep_add(sweep *work, ray next, double rounded_turn);
tsz_status sweep_finish_ring(sweep *work, double precision);
void sweep_free(sweep *work);

#endif
