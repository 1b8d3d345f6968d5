// A bounding volume hierarchy (BVH) over the segments of rings, for crossings, winding numbers and distances.
#ifndef BASE_SEGMENT_BVH_H
#define BASE_SEGMENT_BVH_H

#include "base/contours.h"

// A complete binary tree: node n has the children 2n and 2n + 1. A leaf is a few consecutive segments of one ring.
typedef struct segment_bvh {
    const contours *rings;  // must outlive it, unchanged
    struct bvh_node *nodes; // null until it is built
    size_t first_leaf;
    size_t leaf_count;
    double precision;
} segment_bvh;

// After a failure the BVH is zeroed.
tsz_status segment_bvh_build(owner *owner, const contours *rings, double precision, segment_bvh *bvh);
void segment_bvh_free(segment_bvh *bvh);

typedef struct bvh_segment {
    uint32_t ring;
    uint32_t from; // among all points
    uint32_t to;
} bvh_segment;

typedef tsz_status (*pair_visitor)(void *user, const bvh_segment pair[2]);

// Visits each pair of segments that may come within the precision, until a visit fails. When so many lie side by side
// that this would take quadratic time, it returns TSZ_OVER_LIMIT, without a message. `effort` multiplies what it
// allows.
tsz_status segment_bvh_visit_pairs(const segment_bvh *bvh, size_t effort, pair_visitor visit, void *user);

// Hears what a leaf adds to a ring's winding number.
typedef void (*winding_listener)(void *user, uint32_t ring, int winding);

// The winding number of all rings around a point. `listen` may be null.
int segment_bvh_winding(const segment_bvh *bvh, xy point, winding_listener listen, void *user);

enum { ANY_RING = INT32_MAX };

bool segment_bvh_is_near(const segment_bvh *bvh, xy point, double distance, uint32_t ring);

// A point on a segment.
typedef struct bvh_point {
    bvh_segment segment;
    double share; // of the way along it
    xy at;
    double distance;
} bvh_point;

typedef bool (*bvh_filter)(const void *user, const bvh_point *candidate);

// Finds the nearest point within `distance` among those that `accepts`, which may be null, lets pass. It is offered the
// nearest point of each segment. False if there is none, and then `found` stays as it is.
bool segment_bvh_nearest(const segment_bvh *bvh, xy point, double distance, bvh_filter accepts, const void *user,
                         bvh_point *found);

#endif
