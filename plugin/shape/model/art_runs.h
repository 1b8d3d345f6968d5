// Which part of its picture a strip shows where along its path.
#ifndef SHAPE_MODEL_ART_RUNS_H
#define SHAPE_MODEL_ART_RUNS_H

#include "shape/model/centerline.h"

// From `start` to `end` along the path, a place lies origin + sense * distance along the art.
typedef struct art_run {
    double start;
    double end;
    double origin;
    double sense;  // 1, or -1 where the art is mirrored
    double period; // a length that holds a whole number of repeats, or 0 if they keep their natural length
} art_run;

typedef ARRAY(art_run) art_run_array;

// The runs are in order, and leave out what lies outside the mesher's chunk. `slack` is how near counts as on a rim.
tsz_status art_runs_find(const mesher *mesh, rim_path path, const centerline *measured, double slack,
                         art_run_array *runs);

// The point of a ring at which its art starts.
uint32_t art_start(xy_basis basis, const contour_point *points, uint32_t count);

#endif
