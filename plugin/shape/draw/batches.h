// Which shapes are drawn together, layer by layer, and so merge.
//
// A group is a run of entries of one order. A shape joins the last batch of its design in the group, unless that would
// take it under a shape of another design that it overlaps.
#ifndef SHAPE_DRAW_BATCHES_H
#define SHAPE_DRAW_BATCHES_H

#include "shape/draw/pool.h"

// Members are culled in blocks of so many first. Shapes that were made one after another mostly lie together.
enum { MEMBER_BLOCK = 32 };

typedef struct batch_member {
    bounds box;
    double coarse_error;
    uint32_t slot;
    uint32_t batch;
    uint32_t next;   // the shape's member in another group, counted from 1, or 0
    xy_box in_plane; // the group's
} batch_member;

typedef struct shape_batch {
    const shape_mirror *leader; // its first shape
    uint32_t layers;            // as bits
    uint32_t first_entry;       // within the group
    uint32_t first_member;
    uint32_t member_count;

    // Of its group.
    transform plane;
    uint32_t group_first_member;
    uint32_t group_member_count;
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
    ARRAY(bounds) blocks;
    ARRAY(planned_entry) entries;
} batch_planner;

// Drops all plans. Call it before the first plan too.
void planner_reset(batch_planner *planner);
// The plan of the group that starts at `entries`, whose `part` are their layers as bits.
tsz_status planner_get(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count, group_plan *plan);
// Follows a shape that has moved or has a new mesh, but is listed as before. False if the plans must be dropped.
bool planner_refit(batch_planner *planner, const shape_mirror *shape);
void planner_free(batch_planner *planner);

#endif
