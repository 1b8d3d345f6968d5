#include "render/shape/batches.h"

// A shape looks back over this many others at most, which keeps planning linear.
enum { LOOK_BACK_LIMIT = 2048 };

void planner_reset(batch_planner *planner)
{
    planner->revision++;
    planner->batches.count = 0;
    planner->members.count = 0;
}

// Whether two shapes lie in one plane, with the same axes. If so, `apart` is where the second is from the first.
static bool share_plane(const shape_mirror *first, const shape_mirror *second, xy *apart)
{
    const double thickness = 1e-4;
    double along[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < 3; k++) {
            if (first->plane.axes[axis][k] != second->plane.axes[axis][k]) {
                return false;
            }
            along[axis] += first->plane.axes[axis][k] * (second->plane.position[k] - first->plane.position[k]);
        }
    }
    *apart = (xy){along[0], along[1]};
    return fabs(along[2]) <= thickness;
}

// A shape outside the group's plane may cover any other, depending on the camera.
static xy_box box_in_plane(const shape_mirror *first, const shape_mirror *shape)
{
    xy apart;
    if (!share_plane(first, shape, &apart)) {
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
    if (batch->leader->order != shape->order || (tests_depth && !share_plane(batch->leader, shape, &apart))) {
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
    planner->group_number++;
    planner->entries.count = 0;
    for (uint32_t i = 0; i < count && entries[i].order == entries[0].order; i++) {
        const shape_mirror *shape = entries[i].mirror;
        shape_pool *pool = shape->pool;
        TRY(ARRAY_PUSH(owner, &planner->entries, (planned_entry){.box = box_in_plane(entries[0].mirror, shape)}));
        if (!may_join(planner, shape, i)) {
            shape_batch batch = {.leader = shape, .layers = entries[i].part, .first_entry = i};
            TRY(ARRAY_PUSH(owner, &planner->batches, batch));
            pool->group_number = planner->group_number;
            pool->last_batch = (uint32_t)planner->batches.count - 1;
        }
        planner->entries.items[i].batch = pool->last_batch;
        planner->batches.items[pool->last_batch].member_count++;
    }
    return TSZ_OK;
}

static tsz_status make_plan(owner *owner, batch_planner *planner, const draw_entry *entries, size_t count,
                            group_plan *plan)
{
    uint32_t first_batch = (uint32_t)planner->batches.count;
    TRY(assign_batches(owner, planner, entries, count));
    TRY(ARRAY_RESERVE(owner, &planner->members, planner->members.count + planner->entries.count));
    for (size_t i = first_batch; i < planner->batches.count; i++) {
        shape_batch *batch = &planner->batches.items[i];
        batch->first_member = (uint32_t)planner->members.count;
        planner->members.count += batch->member_count;
        batch->member_count = 0;
    }
    for (size_t i = 0; i < planner->entries.count; i++) {
        const shape_mirror *shape = entries[i].mirror;
        shape_batch *batch = &planner->batches.items[planner->entries.items[i].batch];
        planner->members.items[batch->first_member + batch->member_count++] =
            (batch_member){shape_mesh_bounds(shape->mesh, &shape->plane), shape->mesh->coarse_error, shape->slot};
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
    TRY(kept->revision == planner->revision ? TSZ_OK : make_plan(owner, planner, entries, count, kept));
    *plan = *kept;
    return TSZ_OK;
}

void planner_free(batch_planner *planner)
{
    ARRAY_FREE(&planner->batches);
    ARRAY_FREE(&planner->members);
    ARRAY_FREE(&planner->entries);
}
