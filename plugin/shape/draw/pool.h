// What all shapes of one design share on the GPU. Designs are compared by content, so shapes that each spell out the
// same design share a pool too.
#ifndef SHAPE_DRAW_POOL_H
#define SHAPE_DRAW_POOL_H

#include "shape/draw/instances.h"

typedef struct shape_pool {
    const design_data *design;
    uint32_t shape_count;
    mesh_store stores[MESH_KIND_COUNT];
    instance_table instances;
    gl_texture pictures;
    double pixel_size;   // in the last direct draw
    double rim_art_size; // the widest; 0 if it has none

    // Whether each layer's image has holes, as of these pixels.
    const pixels *seen_pixels[TSZ_SHAPE_LAYER_LIMIT];
    bool see_through[TSZ_SHAPE_LAYER_LIMIT];

    // For batches.c.
    uint64_t group_number;
    uint32_t last_batch;
} shape_pool;

typedef ARRAY(shape_pool *) pool_array;

// Puts a shape into the pool of its design, which it makes if there is none.
tsz_status pool_join(owner *owner, pool_array *pools, shape_mirror *shape);
// Takes a shape out of its pool, if it has one. It makes no GL call.
void pool_leave(shape_mirror *shape);
// Frees the pools and the stores that have become empty.
void pools_trim(gl_device *device, pool_array *pools);
// Uploads the instance records that have changed, and at first the pictures.
tsz_status pool_upload(gl_device *device, shape_pool *pool);
// Whether a layer's fill lets anything show through.
bool pool_is_translucent(shape_pool *pool, const image_cache *images, uint32_t layer);

// The store for one of a shape's `meshes`.
static inline mesh_store *pool_store(shape_pool *pool, size_t mesh)
{
    return &pool->stores[mesh < MESH_DETAILS ? mesh : MESH_DETAILS];
}

#endif
