// Rims and paths as a physics engine takes them: with few points, and none too near the next.
#ifndef SHAPE_MODEL_COLLIDERS_H
#define SHAPE_MODEL_COLLIDERS_H

#include "base/region.h"
#include "tsuzura/shape.h"

// Zeroed but for the first three members, it is empty.
typedef struct collider {
    owner *owner;
    tsz_shape_collider_desc desc;
    double precision;
    ARRAY(tsz_shape_fixture) fixtures;
    xy_array points;
    contours scratch[2];
} collider;

// Adds the part of a region that lies in a box. The region must reach past the box wherever the land does.
tsz_status collider_add_land(collider *made, const region *land, xy_box box);
tsz_status collider_add_paths(collider *made, const contours *lines, xy shift);
void collider_free(collider *freed);

// For convex_parts.c, which cuts a region into the collider's polygons.
tsz_status collider_add_polygon(collider *made, const xy *corners, uint32_t count);
tsz_status collider_add_convex_parts(collider *made, const region *land);

#endif
