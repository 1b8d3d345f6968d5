// A path, measured: what a strip needs to know to lie along it without folding over itself.
#ifndef SHAPE_MODEL_CENTERLINE_H
#define SHAPE_MODEL_CENTERLINE_H

#include "shape/model/mesher.h"

typedef enum centerline_side { OUTSIDE, INSIDE } centerline_side;

typedef struct joint {
    xy at;
    xy direction;  // of the segment that leaves it
    xy outward[2]; // at the start and the end of that segment; each leads one unit away from it
    double distance;
    double turn;
    bool sharp;
    bool cramped[2];   // a tight bend on that side is near the segment that leaves it
    uint8_t nearby[2]; // how many segments before and after that one are near it
} joint;

// Segment n runs from joint n to joint n + 1. A ring's last joint is its first again.
typedef struct centerline {
    ARRAY(joint) joints;
    uint32_t segment_count;
    uint32_t corner_count;
    double length;
    double reach;
    bool closed;
    uint32_t touched[2]; // on each side, the segment that bounded the last clearance
} centerline;

// `reach` is the farthest that a strip will lie from the path.
tsz_status centerline_measure(owner *owner, rim_path path, double reach, centerline *measured);

typedef struct centerline_place {
    xy at;
    xy outward; // it leads one unit away from the segment
} centerline_place;

centerline_place centerline_place_at(const centerline *along, uint32_t segment, double distance);

// How far a strip may reach from a segment, up to `wanted`, before the lines from its two ends meet and it folds over.
double centerline_unfolded_depth(const centerline *along, uint32_t segment, centerline_side side, double wanted);

// How far a strip may reach from a place, up to `wanted`, before a nearby part of the path is nearer.
double centerline_clearance(centerline *along, uint32_t segment, double distance, centerline_side side, double wanted);

#endif
