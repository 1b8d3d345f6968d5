// A track, measured: what a strip needs to know to lie along it without folding over itself.
#ifndef SHAPE_MODEL_COURSE_H
#define SHAPE_MODEL_COURSE_H

#include "shape/model/mesher.h"

typedef enum course_side { OUTSIDE, INSIDE } course_side;

typedef struct joint {
    xy at;
    xy direction; // of the segment that leaves it
    double distance;
    double turn;
    bool sharp;
    bool cramped[2]; // a tight bend on that side is near the segment that leaves it
} joint;

// Segment n runs from joint n to joint n + 1. A ring's last joint is its first again.
typedef struct course {
    ARRAY(joint) joints;
    uint32_t segment_count;
    uint32_t corner_count;
    double length;
    double reach;
    bool closed;
} course;

// `reach` is the farthest that a strip will lie from the track.
tsz_status course_measure(owner *owner, rim_track track, double reach, course *measured);

typedef struct course_place {
    xy at;
    xy outward; // it leads one unit away from the segment
} course_place;

course_place course_place_at(const course *along, uint32_t segment, double distance);

// How far a strip may reach from a place, up to `wanted`, before a nearby part of the track is nearer.
double course_room(const course *along, uint32_t segment, double distance, course_side side, double wanted);

#endif
