// A bounding volume hierarchy (BVH) over the segments of rings, for crossings, winding numbers and distances.
#ifndef SHAPE_MODEL_SEGMENT_BVH_H
#define SHAPE_MODEL_SEGMENT_BVH_H

#include "shape/model/contours.h"

// A few consecutive segments of one ring.
typedef struct segment_run {
    uint32_t ring;
    uint32_t first; // within the ring
    uint32_t count;
    uint32_t place; // along a Z-order curve
} segment_run;

// A complete binary tree: node n has the children 2n and 2n + 1, and run r is node `first_leaf` + r.
typedef struct segment_bvh {
    const contours *rings; // must outlive it, unchanged
    ARRAY(segment_run) runs;
    xy_box *boxes; // null until it is built
    size_t first_leaf;
    double precision;
} segment_bvh;

// After a failure the BVH is zeroed.
tsz_status segment_bvh_build(owner *owner, const contours *rings, double precision, segment_bvh *bvh);
void segment_bvh_free(segment_bvh *bvh);

// Where two rings, or two parts of one, come within the BVH's precision.
typedef struct contact {
    xy at;
    uint32_t rings[2];
    bool crosses;
} contact;

typedef ARRAY(contact) contact_array;

// Counts the contacts and, unless `found` is null, lists them. It gives up, with a count of SIZE_MAX, past `most` of
// them, or when so many segments lie side by side that the search would take quadratic time.
tsz_status segment_bvh_find_contacts(owner *owner, const segment_bvh *bvh, size_t most, contact_array *found,
                                     size_t *count);

// Hears what a run of segments adds to a ring's winding number.
typedef void (*winding_listener)(void *user, uint32_t ring, int winding);

// The winding number of all rings around a point. `listen` may be null.
int segment_bvh_winding(const segment_bvh *bvh, xy point, winding_listener listen, void *user);

enum { ANY_RING = INT32_MAX };

bool segment_bvh_is_near(const segment_bvh *bvh, xy point, double distance, uint32_t ring);

#endif
