// What the public queries of shapes share.
#ifndef SHAPE_API_QUERY_H
#define SHAPE_API_QUERY_H

#include "scene/scene.h"
#include "shape/model/shape.h"

typedef enum query_scope {
    QUERY_WHOLE, // it gives all of a layer, so carved rings are outlines like the others
    QUERY_LOCAL, // it asks the chunks of the geometry's carving, if there is one
} query_scope;

typedef struct query {
    owner *owner;
    shape *shape;
    shape_geometry *geometry;
    int32_t index;      // of the layer
    built_layer *layer; // of `geometry`
    transform plane;
    bool flipped; // the upright plane mirrors the world, so rings and triangles are given backwards
} query;

// Locks the scene, and builds the layer. After a failure the scene is not locked.
tsz_status query_enter(tsz_scene *scene, tsz_shape handle, int32_t layer, query_scope scope, query *asked);
// The same, for a query that gives a list.
tsz_status query_enter_list(tsz_scene *scene, tsz_shape handle, int32_t layer, query_scope scope, const void *list,
                            uint32_t capacity, const uint32_t *count, query *asked);

// The foot of a position in the shape's plane.
xy query_to_plane(const query *asked, const double position[3]);
// Writes a point of the plane as element `index` of a list of positions, if that has the room.
void query_give_point(const query *asked, xy at, double *xyz, size_t index, uint32_t capacity);
// The BVH of the layer in a geometry, which is the query's or that of one of its chunks.
tsz_status query_get_bvh(const query *asked, shape_geometry *geometry, const segment_bvh **bvh);
tsz_status query_test_point(const query *asked, xy at, bool *inside);

#endif
