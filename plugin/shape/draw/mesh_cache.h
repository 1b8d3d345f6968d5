// Builds a shape's meshes when a view first needs them, and lets go of those that no view has needed for a while.
// The geometry that they are built from is kept only for the shapes that were built last.
#ifndef SHAPE_DRAW_MESH_CACHE_H
#define SHAPE_DRAW_MESH_CACHE_H

#include "shape/draw/pool.h"

typedef struct mesh_cache {
    pool_array pools;
    store_scratch scratch;
    size_t input_size; // the nodes and props of all shapes
    size_t slow_nodes; // those of the large shapes
    size_t vertex_count;
    size_t vertices_after_eviction;
    size_t point_count;
    shape_mirror *oldest;
    shape_mirror *newest;
} mesh_cache;

// Retains the snapshot, and lets go of the one before. It makes no GL call and builds nothing.
void mesh_cache_take_snapshot(mesh_cache *cache, shape_mirror *shape, const shape_snapshot *snapshot);
// Finds the box of a shape that has a new snapshot, and puts it into its pool if it draws anything.
tsz_status mesh_cache_measure(render_context *context, mesh_cache *cache, shape_mirror *shape);

typedef ARRAY(xy_box) box_array;

// In place of that, for a shape in a pool that has only new carved rings or props. It drops the meshes that those
// change, and lists where in the shape's plane the rings change the picture. After a failure, measure the shape.
tsz_status mesh_cache_carve(render_context *context, mesh_cache *cache, shape_mirror *shape, box_array *damage);
void mesh_cache_forget(mesh_cache *cache, shape_mirror *shape);

// Gives a mesh that is in its store, which must be flushed before it is drawn. It lasts at least for this frame.
tsz_status mesh_cache_get(render_context *context, mesh_cache *cache, shape_mirror *shape, mesh_kind kind,
                          stored_mesh **found);
// The same for a chunk, whose mesh is then in its mirror.
tsz_status mesh_cache_get_chunk(render_context *context, mesh_cache *cache, shape_mirror *shape, uint32_t chunk,
                                mesh_kind kind);
// The same for details, in two steps. A window is in the shape's plane, and may be empty. Null if none is built yet.
stored_mesh *mesh_cache_find_details(const render_context *context, shape_mirror *shape, xy_box window);
tsz_status mesh_cache_build_details(render_context *context, mesh_cache *cache, shape_mirror *shape, xy_box window,
                                    stored_mesh **built);

// After every shape has been forgotten.
void mesh_cache_free(gl_device *device, mesh_cache *cache);

#endif
