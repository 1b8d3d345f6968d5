#include "shape/draw/batches.h"

// A shape looks back over this many others at most, which keeps planning linear.
enum { LOOK_BACK_LIMIT = 2048 };

void planner_reset(batch_planner *planner)
{
    planner->revision++;
    planner->batches.count = 0;
    planner->members.count = 0;
    planner->blocks.count = 0;
}

// Whether two planes are one, with the same axes. If so, `apart` is where the second is from the first.
static bool share_plane(const transform *first, const transform *second, xy *apart)
{
    const double thickness = 1e-4;
    double along[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < 3; k++) {
            if (first->axes[axis][k] != second->axes[axis][k]) {
                return false;
            }
            along[axis] += first->axes[axis][k] * (second->position[k] - first->position[k]);
        }
    }
    *apart = (xy){along[0], along[1]};
    return fabs(along[2]) <= thickness;
}

// A shape outside the group's plane may cover any other, depending on the camera.
static xy_box box_in_plane(const transform *plane, const shape_mirror *shape)
{
    xy apart;
    if (!share_plane(plane, &shape->plane, &apart)) {
        return (xy_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    }
    return (xy_box){xy_add(shape->mesh->box.low, apart), xy_add(shape->mesh->box.high, apart)};
}

static bool may_join(const batch_planner *planner, const shape_mirror *shape, uint32_t entry)
{
    const shape_pool *pool = shape->pool;
    if (pool->group_number != planner->group_number) {
        return false;
    }
    const shape_batch *batch = &planner->batches.items[pool->last_batch];
    // A merged layer is tested against the depth of one plane.
    bool tests_depth = pool->design->desc.depth_test || pool->design->desc.depth_write;
    xy apart;
    if (batch->leader->order != shape->order ||
        (tests_depth && !share_plane(&batch->leader->plane, &shape->plane, &apart))) {
        return false;
    }
    uint32_t first_later = pool->last_batch + 1 < planner->batches.count ? batch[1].first_entry : entry;
    if (entry - first_later > LOOK_BACK_LIMIT) {
        return false;
    }
    const planned_entry *entries = planner->entries.items;
    for (uint32_t i = first_later; i < entry; i++) {
        if (xy_boxes_meet(entries[i].box, entries[entry].box) && entries[i].batch > pool->last_batch) {
            return false;
        }
    }
    return true;
}

static tsz_status assign_batches(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count)
{
    const transform *plane = &((const shape_mirror *)entries[0].mirror)->plane;
    planner->group_number++;
    planner->entries.count = 0;
    for (uint32_t i = 0; i < count && entries[i].order == entries[0].order; i++) {
        const shape_mirror *shape = entries[i].mirror;
        shape_pool *pool = shape->pool;
        TRY(ARRAY_PUSH(owner, &planner->entries, (planned_entry){.box = box_in_plane(plane, shape)}));
        if (!may_join(planner, shape, i)) {
            shape_batch batch = {.leader = shape, .layers = entries[i].part, .first_entry = i, .plane = *plane};
            TRY(ARRAY_PUSH(owner, &planner->batches, batch));
            pool->group_number = planner->group_number;
            pool->last_batch = (uint32_t)planner->batches.count - 1;
        }
        planner->entries.items[i].batch = pool->last_batch;
        planner->batches.items[pool->last_batch].member_count++;
    }
    return TSZ_OK;
}

static void place_member(batch_member *member, const shape_mirror *shape, xy_box in_plane)
{
    member->box = shape_mesh_bounds(shape->mesh, &shape->plane);
    member->coarse_error = shape->mesh->coarse_error;
    member->in_plane = in_plane;
}

static void measure_block(batch_planner *planner, size_t block)
{
    bounds box = bounds_empty();
    for (size_t i = block * MEMBER_BLOCK; i < (block + 1) * MEMBER_BLOCK && i < planner->members.count; i++) {
        bounds_unite(&box, &planner->members.items[i].box);
    }
    planner->blocks.items[block] = box;
}

static void add_member(batch_planner *planner, shape_mirror *shape, const planned_entry *entry)
{
    shape_batch *batch = &planner->batches.items[entry->batch];
    uint32_t index = batch->first_member + batch->member_count++;
    batch_member *member = &planner->members.items[index];
    place_member(member, shape, entry->box);
    member->slot = shape->slot;
    member->batch = entry->batch;
    member->next = shape->planned == planner->revision ? shape->member : 0;
    shape->planned = planner->revision;
    shape->member = index + 1;
}

static tsz_status make_plan(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count,
                            group_plan *plan)
{
    uint32_t first_batch = (uint32_t)planner->batches.count;
    size_t first_member = planner->members.count;
    TRY(assign_batches(owner, planner, entries, count));
    size_t end = first_member + planner->entries.count;
    TRY(ARRAY_RESERVE(owner, &planner->members, end));
    TRY(ARRAY_RESIZE(owner, &planner->blocks, (end + MEMBER_BLOCK - 1) / MEMBER_BLOCK));
    for (size_t i = first_batch; i < planner->batches.count; i++) {
        shape_batch *batch = &planner->batches.items[i];
        batch->group_first_member = (uint32_t)first_member;
        batch->group_member_count = (uint32_t)planner->entries.count;
        batch->first_member = (uint32_t)planner->members.count;
        planner->members.count += batch->member_count;
        batch->member_count = 0;
    }
    for (size_t i = 0; i < planner->entries.count; i++) {
        add_member(planner, entries[i].mirror, &planner->entries.items[i]);
    }
    for (size_t block = first_member / MEMBER_BLOCK; block < planner->blocks.count; block++) {
        measure_block(planner, block);
    }
    *plan = (group_plan){planner->revision, first_batch, (uint32_t)planner->batches.count - first_batch,
                         planner->entries.count};
    return TSZ_OK;
}

tsz_status planner_get(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count, group_plan *plan)
{
    uint32_t top_layer = 0;
    while (!(entries[0].part >> top_layer & 1)) {
        top_layer++;
    }
    group_plan *kept = &((shape_mirror *)entries[0].mirror)->plans[top_layer];
    if (kept->revision != planner->revision) {
        TRY(make_plan(owner, planner, entries, count, kept));
    }
    *plan = *kept;
    return TSZ_OK;
}

static bool meet_alike(const batch_member *first, const batch_member *end, xy_box before, xy_box after)
{
    for (const batch_member *other = first; other < end; other++) {
        if (xy_boxes_meet(other->in_plane, before) != xy_boxes_meet(other->in_plane, after)) {
            return false;
        }
    }
    return true;
}

// The plan comes out the same as long as the shape stays in the group's plane, and meets the same shapes of other
// batches.
bool planner_refit(batch_planner *planner, const shape_mirror *shape)
{
    batch_member *members = planner->members.items;
    for (uint32_t at = shape->planned == planner->revision ? shape->member : 0; at != 0; at = members[at - 1].next) {
        batch_member *member = &members[at - 1];
        const shape_batch *batch = &planner->batches.items[member->batch];
        const batch_member *own = members + batch->first_member;
        const batch_member *group = members + batch->group_first_member;
        xy_box before = member->in_plane;
        xy_box after = box_in_plane(&batch->plane, shape);
        if (isinf(before.low.x) || isinf(after.low.x) || !meet_alike(group, own, before, after) ||
            !meet_alike(own + batch->member_count, group + batch->group_member_count, before, after)) {
            return false;
        }
        place_member(member, shape, after);
        measure_block(planner, (at - 1) / MEMBER_BLOCK);
    }
    return true;
}

void planner_free(batch_planner *planner)
{
    ARRAY_FREE(&planner->batches);
    ARRAY_FREE(&planner->members);
    ARRAY_FREE(&planner->blocks);
    ARRAY_FREE(&planner->entries);
}
