// A shape as a renderer last saw it.
#ifndef SHAPE_DRAW_MIRROR_H
#define SHAPE_DRAW_MIRROR_H

#include "render/pass.h"
#include "shape/model/mesh.h"

// The batches of a group of entries: see batches.h.
typedef struct group_plan {
    uint64_t revision;
    uint32_t first_batch;
    uint32_t batch_count;
    size_t entry_count;
} group_plan;

typedef struct shape_mirror {
    const shape_mesh *mesh; // null if it is not drawn
    const design_data *design;
    uint64_t serial;
    int32_t order;
    bool visible;
    transform plane;
    xy_basis anchor; // from the plane to the shape's own coordinates with y up, less `anchor_center`
    xy anchor_center;

    struct shape_pool *pool;
    uint32_t slot;
    bool mesh_dirty;
    size_t queue_place; // counted from 1; 0 if it waits for no upload

    // Of the groups that start with one of its entries, by the entry's top layer.
    group_plan plans[TSZ_SHAPE_LAYER_LIMIT];
    uint64_t planned; // the planner's revision, if it has a member
    uint32_t member;  // the last that was planned, counted from 1
} shape_mirror;

#endif
