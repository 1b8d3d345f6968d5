// Which shapes are drawn together, layer by layer, and so merge.
//
// A group is a run of entries of one order. A shape joins the last batch of its design in the group, unless that would
// take it under a shape of another design that it overlaps.
#ifndef RENDER_SHAPE_BATCHES_H
#define RENDER_SHAPE_BATCHES_H

#include "render/shape/pool.h"

typedef struct batch_member {
    bounds box;
    double coarse_error;
    uint32_t slot;
} batch_member;

typedef struct shape_batch {
    const shape_mirror *leader; // its first shape
    uint32_t layers;            // as bits
    uint32_t first_entry;       // within the group
    uint32_t first_member;
    uint32_t member_count;
} shape_batch;

typedef struct planned_entry {
    xy_box box;
    uint32_t batch;
} planned_entry;

typedef struct batch_planner {
    uint64_t revision;
    uint64_t group_number;
    ARRAY(shape_batch) batches;
    ARRAY(batch_member) members;
    ARRAY(planned_entry) entries;
} batch_planner;

// Drops all plans. Call it before the first plan too.
void planner_reset(batch_planner *planner);
// The plan of the group that starts at `entries`, whose `part` are their layers as bits.
tsz_status planner_get(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count, group_plan *plan);
void planner_free(batch_planner *planner);

#endif
