#include "shape/draw/batches.h"

#include "shape/model/shape.h"

// A shape looks back over this many others at most, which keeps planning linear.
enum { LOOK_BACK_LIMIT = 2048 };

void planner_reset(owner *owner, batch_planner *planner)
{
    planner->revision++;
    planner->batches.count = 0;
    planner->members.count = 0;
    planner->entries.count = 0;
    cull_blocks_resize(owner, &planner->blocks, 0);
}

bool planes_agree(const transform *first, const transform *second, xy *apart)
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
    if (!planes_agree(plane, &shape->plane, &apart)) {
        return (xy_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    }
    return xy_box_move(shape->box, apart);
}

static bool may_join(const batch_planner *planner, const shape_mirror *shape, uint32_t entry)
{
    const shape_pool *pool = shape->pool;
    if (pool->group_number != planner->group_number) {
        return false;
    }
    const shape_batch *batch = &planner->batches.items[pool->last_batch];
    // A merged layer is tested against the depth of one plane.
    xy apart;
    if (batch->leader->order != shape->order ||
        (design_tests_depth(pool->design) && !planes_agree(&batch->leader->plane, &shape->plane, &apart))) {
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
    for (uint32_t i = 0; i < count && entries[i].order == entries[0].order; i++) {
        const shape_mirror *shape = entries[i].mirror;
        shape_pool *pool = shape->pool;
        uint32_t entry = (uint32_t)planner->entries.count;
        TRY(ARRAY_PUSH(owner, &planner->entries, (planned_entry){.box = box_in_plane(plane, shape)}));
        if (!may_join(planner, shape, entry)) {
            shape_batch batch = {.leader = shape,
                                 .layers = entries[i].part,
                                 .first_entry = entry,
                                 .box = xy_box_empty(),
                                 .plane = *plane};
            TRY(ARRAY_PUSH(owner, &planner->batches, batch));
            pool->group_number = planner->group_number;
            pool->last_batch = (uint32_t)planner->batches.count - 1;
        }
        planner->entries.items[entry].batch = pool->last_batch;
        planner->batches.items[pool->last_batch].member_count++;
    }
    return TSZ_OK;
}

static void place_member(batch_member *member)
{
    member->box = plane_bounds(&member->shape->plane, member->shape->box);
    member->coarse_error = member->shape->coarse_error;
}

static void add_member(batch_planner *planner, shape_mirror *shape, uint32_t entry)
{
    shape_batch *batch = &planner->batches.items[planner->entries.items[entry].batch];
    uint32_t index = batch->first_member + batch->member_count++;
    batch_member *member = &planner->members.items[index];
    *member = (batch_member){.shape = shape, .entry = entry};
    place_member(member);
    batch->box = xy_box_unite(batch->box, planner->entries.items[entry].box);
    member->next = shape->planned == planner->revision ? shape->member : 0;
    shape->planned = planner->revision;
    shape->member = index + 1;
}

static tsz_status make_plan(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count,
                            group_plan *plan)
{
    uint32_t first_batch = (uint32_t)planner->batches.count;
    uint32_t first_entry = (uint32_t)planner->entries.count;
    TRY(assign_batches(owner, planner, entries, count));
    uint32_t end_entry = (uint32_t)planner->entries.count;
    uint32_t batch_count = (uint32_t)planner->batches.count - first_batch;
    TRY(ARRAY_RESERVE(owner, &planner->members, end_entry));
    TRY(cull_blocks_resize(owner, &planner->blocks, end_entry));
    for (size_t i = first_batch; i < planner->batches.count; i++) {
        shape_batch *batch = &planner->batches.items[i];
        batch->group_first_entry = first_entry;
        batch->group_end_entry = end_entry;
        batch->alone = batch_count == 1;
        batch->first_member = (uint32_t)planner->members.count;
        planner->members.count += batch->member_count;
        batch->member_count = 0;
    }
    for (uint32_t i = first_entry; i < end_entry; i++) {
        add_member(planner, entries[i - first_entry].mirror, i);
    }
    *plan = (group_plan){planner->revision, first_batch, batch_count, end_entry - first_entry};
    return TSZ_OK;
}

static void measure_member(const void *user, size_t member, cull_block *block)
{
    bounds_unite(&block->box, &((const batch_planner *)user)->members.items[member].box);
}

tsz_status planner_get(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count, group_plan *plan)
{
    uint32_t top_layer = 0;
    while (!(entries[0].part >> top_layer & 1)) {
        top_layer++;
    }
    group_plan *kept = &((shape_mirror *)entries[0].mirror)->plans[top_layer];
    tsz_status status = kept->revision == planner->revision ? TSZ_OK : make_plan(owner, planner, entries, count, kept);
    if (status != TSZ_OK) {
        planner_reset(owner, planner);
    }
    cull_blocks_update(&planner->blocks, measure_member, planner);
    *plan = *kept;
    return status;
}

// Whether the plan depends on two entries meeting: the later is drawn under the earlier, or may have started a batch
// so as not to be.
static bool overlap_matters(const batch_planner *planner, uint32_t earlier, uint32_t later)
{
    uint32_t batch = planner->entries.items[later].batch;
    return planner->entries.items[earlier].batch > batch || planner->batches.items[batch].first_entry == later;
}

static bool keeps_plan(const batch_planner *planner, const shape_batch *batch, uint32_t moved, xy_box after)
{
    const planned_entry *entries = planner->entries.items;
    xy_box before = entries[moved].box;
    if (design_tests_depth(batch->leader->pool->design) && (isinf(before.low.x) || isinf(after.low.x))) {
        return false;
    }
    if (batch->alone) {
        return true;
    }
    uint32_t first =
        moved - batch->group_first_entry > LOOK_BACK_LIMIT ? moved - LOOK_BACK_LIMIT : batch->group_first_entry;
    uint32_t end =
        batch->group_end_entry - moved > LOOK_BACK_LIMIT ? moved + LOOK_BACK_LIMIT + 1 : batch->group_end_entry;
    xy_box swept = xy_box_unite(before, after);
    for (uint32_t i = first; i < end; i++) {
        if (xy_boxes_meet(entries[i].box, swept) && i != moved &&
            xy_boxes_meet(entries[i].box, before) != xy_boxes_meet(entries[i].box, after) &&
            overlap_matters(planner, i < moved ? i : moved, i < moved ? moved : i)) {
            return false;
        }
    }
    return true;
}

bool planner_refit(batch_planner *planner, const shape_mirror *shape)
{
    batch_member *members = planner->members.items;
    for (uint32_t at = shape->planned == planner->revision ? shape->member : 0; at != 0; at = members[at - 1].next) {
        batch_member *member = &members[at - 1];
        planned_entry *entry = &planner->entries.items[member->entry];
        shape_batch *batch = &planner->batches.items[entry->batch];
        xy_box after = box_in_plane(&batch->plane, shape);
        if (!keeps_plan(planner, batch, member->entry, after)) {
            return false;
        }
        entry->box = after;
        batch->box = xy_box_unite(batch->box, after);
        place_member(member);
        cull_blocks_mark_dirty(&planner->blocks, at - 1);
    }
    return true;
}

void planner_free(batch_planner *planner)
{
    ARRAY_FREE(&planner->batches);
    ARRAY_FREE(&planner->members);
    cull_blocks_free(&planner->blocks);
    ARRAY_FREE(&planner->entries);
}
