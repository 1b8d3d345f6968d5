// Which edge art lies where along a track.
#ifndef SHAPE_MODEL_STRETCHES_H
#define SHAPE_MODEL_STRETCHES_H

#include "shape/model/course.h"

enum { NO_EDGE = -1 };

// A part of a track with one edge, or with one fading into another. Stretches follow each other without gaps.
typedef struct stretch {
    double start; // distances along the track
    double end;
    int edges[2];     // equal where nothing fades
    double blends[2]; // the second edge's share at the start and at the end
} stretch;

typedef ARRAY(stretch) stretch_array;

tsz_status stretches_find(const mesher *mesh, rim_track track, const course *measured, bool behind,
                          stretch_array *found);

#endif
