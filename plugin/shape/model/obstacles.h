// What crops a strip from afar: the opposite rim of a thin arm or a channel, or another road at a junction.
#ifndef SHAPE_MODEL_OBSTACLES_H
#define SHAPE_MODEL_OBSTACLES_H

#include "shape/model/centerline.h"

typedef struct obstacles {
    const segment_bvh *bvh;    // null if there are none
    const road_network *roads; // null for a rim
    uint32_t road;             // the strip's own
    xy shift;                  // from the BVH to the strip's layer
    double slack;              // how far the strip's path may stray from the BVH's
    bool convex;               // it is a layer's only ring, and has no bay to speak of
    // Of the place that is asked about.
    xy direction;
    double distance;
    double reach;
    uint8_t variant;
} obstacles;

tsz_status obstacles_find(const mesher *mesh, rim_path path, const centerline *along, double slack, obstacles *found);
// Says which place of the strip's path the next calls are about.
void obstacles_aim(obstacles *around, const centerline *along, const contour_point *points, uint32_t segment,
                   double distance);
bool obstacles_within(const obstacles *around, xy at, double distance);
// How many times `way` a strip may reach from a place, up to `wanted`, before an obstacle is nearer.
double obstacles_clearance(const obstacles *around, xy at, xy way, double wanted);

#endif
