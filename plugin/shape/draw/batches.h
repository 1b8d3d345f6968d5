// Which shapes are drawn together, layer by layer, and so merge.
//
// A group is a run of entries of one order. A shape joins the last batch of its design in the group, unless that would
// take it under a shape of another design that it overlaps.
#ifndef SHAPE_DRAW_BATCHES_H
#define SHAPE_DRAW_BATCHES_H

#include "render/cull_blocks.h"
#include "shape/draw/pool.h"

typedef struct batch_member {
    bounds box;
    double coarse_error;
    shape_mirror *shape;
    uint32_t entry; // among the planner's
    uint32_t next;  // the shape's member in another group, counted from 1, or 0
} batch_member;

typedef struct shape_batch {
    const shape_mirror *leader; // its first shape
    uint32_t layers;            // as bits
    uint32_t first_entry;       // among the planner's
    uint32_t first_member;
    uint32_t member_count;
    xy_box box; // in the group's plane, around all places where its shapes have been; endless if one left the plane

    // Of its group.
    transform plane;
    uint32_t group_first_entry;
    uint32_t group_end_entry;
    bool alone; // in its group
} shape_batch;

typedef struct planned_entry {
    xy_box box; // in the group's plane
    uint32_t batch;
} planned_entry;

typedef struct batch_planner {
    uint64_t revision;
    uint64_t group_number;
    ARRAY(shape_batch) batches;
    ARRAY(planned_entry) entries; // in the order of the shapes
    ARRAY(batch_member) members;  // the same, batch by batch
    cull_blocks blocks;           // of the members
} batch_planner;

// Whether two planes are one, with the same axes. If so, `apart` is where the second is from the first.
bool planes_agree(const transform *first, const transform *second, xy *apart);

// Drops all plans. Call it before the first plan too.
void planner_reset(owner *owner, batch_planner *planner);
// The plan of the group that starts at `entries`, whose `part` are their layers as bits.
tsz_status planner_get(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count, group_plan *plan);
// Follows a shape that has moved or has a new mesh, but is listed as before. False if the plans must be dropped.
bool planner_refit(batch_planner *planner, const shape_mirror *shape);
void planner_free(batch_planner *planner);

#endif
