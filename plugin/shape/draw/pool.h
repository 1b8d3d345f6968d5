// The buffers of all shapes that have one design. Shapes lie in them in the order of their creation, so that any run
// of them is one draw call for each part of the design. An edit rewrites its own shape's place and no more, unless it
// has outgrown it.
#ifndef SHAPE_DRAW_POOL_H
#define SHAPE_DRAW_POOL_H

#include "shape/draw/instances.h"

// A shape's place in a buffer, in elements. Indices past `used` make triangles without area.
typedef struct pool_span {
    uint32_t first;
    uint32_t capacity;
    uint32_t used;
} pool_span;

typedef struct pool_buffer {
    mesh_key key; // for indices
    gl_buffer buffer;
    uint32_t end;
    uint32_t capacity;
    ARRAY(pool_span) spans; // by slot
} pool_buffer;

typedef struct pool_slot {
    shape_mirror *shape; // null once it has left
    uint64_t serial;
    bool edited; // it gets room to grow
} pool_slot;

typedef struct shape_pool {
    const design_data *design;
    ARRAY(pool_slot) slots;
    uint32_t shape_count;
    pool_buffer vertices;
    ARRAY(pool_buffer) parts; // of indices, in the order of drawing
    instance_table instances;
    gl_texture pictures;
    bool must_pack;
    bool growing; // shapes have joined since it was first packed

    // Whether each layer's image has holes, as of these pixels.
    const pixels *seen_pixels[TSZ_SHAPE_LAYER_LIMIT];
    bool see_through[TSZ_SHAPE_LAYER_LIMIT];

    // For batches.c.
    uint64_t group_number;
    uint32_t last_batch;
} shape_pool;

typedef struct pool_scratch {
    ARRAY(shape_vertex) vertices;
    uint32_array indices;
} pool_scratch;

tsz_status pool_join(owner *owner, shape_pool *pool, shape_mirror *shape);
// Takes a shape out of its pool, if it has one. It makes no GL call.
void pool_leave(shape_mirror *shape);
// Uploads what changed in a shape, or leaves that to pool_flush.
tsz_status pool_update(render_context *context, shape_mirror *shape, pool_scratch *scratch);
// Finishes a round of the three calls above.
tsz_status pool_flush(render_context *context, shape_pool *pool, pool_scratch *scratch);
void pool_destroy(gl_device *device, shape_pool *pool);

#endif
