// The calls on paths. They work on the store alone, and leave the beams' objects out of the cache.
#include <math.h>

#include "base/processor.h"
#include "beam/api/objects.h"
#include "beam/model/roll.h"

enum { PREFETCH_AHEAD = 32 };

// Checks the handles and the counts, and finds whether any path lacks room.
static tsz_status check_counts(tsz_scene *scene, const tsz_beam *beams, const uint32_t *point_counts, uint32_t count,
                               uint64_t *total, bool *must_grow)
{
    const path_store *store = world_paths(&scene->world);
    const path *paths = store ? store->paths.items : NULL;
    size_t path_count = store ? store->paths.count : 0;
    uint64_t sum = 0;
    bool grow = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = handle_index(&scene->slots, beams[i]);
        if (beams[i] == 0 || index >= path_count || paths[index].handle != beams[i]) {
            scene_refuse_handle(scene, beams[i], TSZ_KIND_BEAM);
            return TSZ_BAD_HANDLE;
        }
        // Beams mostly come in the order in which they were made.
        PREFETCH(&paths[index + PREFETCH_AHEAD < path_count ? index + PREFETCH_AHEAD : index]);
        if (point_counts[i] > TSZ_BEAM_POINT_LIMIT) {
            return FAIL(&scene->owner, TSZ_OVER_LIMIT, "%u points are more than the limit of %d in a path",
                        point_counts[i], TSZ_BEAM_POINT_LIMIT);
        }
        grow |= point_counts[i] > path_capacity(&paths[index]);
        sum += point_counts[i];
    }
    *total = sum;
    *must_grow = grow;
    return TSZ_OK;
}

static tsz_status check_points(owner *owner, const uint32_t *point_counts, uint32_t count, const float *xyz,
                               uint64_t total)
{
    if (total == 0) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, xyz));
    if (total > SIZE_MAX / (3 * sizeof *xyz)) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the points pass the limit of the address space");
    }
    size_t bad = find_bad_coordinate(xyz, 3 * (size_t)total);
    if (bad == 3 * total) {
        return TSZ_OK;
    }
    size_t point = bad / 3;
    uint32_t culprit = 0;
    for (; point >= point_counts[culprit]; culprit++) {
        point -= point_counts[culprit];
    }
    if (isfinite(xyz[bad])) {
        owner_say(owner, "point %zu lies past the limit of %d from 0", point, TSZ_BEAM_COORDINATE_LIMIT);
    } else {
        owner_say(owner, "point %zu is not finite", point);
    }
    if (count > 1) {
        owner_prefix(owner, "path %u: ", culprit);
    }
    return TSZ_BAD_ARGUMENT;
}

static tsz_status make_room(tsz_scene *scene, path_store *store, const tsz_beam *beams, const uint32_t *point_counts,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        path *held = &store->paths.items[handle_index(&scene->slots, beams[i])];
        if (point_counts[i] > path_capacity(held)) {
            TRY(path_grow(&scene->owner, held, point_counts[i]));
        }
    }
    return TSZ_OK;
}

static void update_roll(tsz_scene *scene, tsz_beam handle, const path *old, const float *xyz, uint32_t count)
{
    const path_change *change = &(path_change){path_points(old), old->count, xyz, count};
    beam *changed = (beam *)scene->slots.all.items[handle_index(&scene->slots, handle)].object;
    const transform *placed = &changed->item.transform;
    line_axes axes;
    float roll = roll_after_change(changed->roll, change, line_axes_from(placed->axes, &axes), beam_size(changed));
    if (roll != changed->roll) {
        changed->roll = roll;
        scene_touch(scene, &changed->item.object);
    }
}

static tsz_status set_paths(tsz_scene *scene, const tsz_beam *beams, const uint32_t *point_counts, const float *xyz,
                            uint32_t count)
{
    owner *owner = &scene->owner;
    if (count == 0) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, beams));
    TRY(REQUIRE(owner, point_counts));
    if (count > SLOT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u beams are more than the limit of %d objects in a scene", count,
                    SLOT_LIMIT);
    }
    uint64_t total;
    bool must_grow;
    TRY(check_counts(scene, beams, point_counts, count, &total, &must_grow));
    TRY(check_points(owner, point_counts, count, xyz, total));
    path_store *store = world_paths(&scene->world);
    if (must_grow) {
        TRY(make_room(scene, store, beams, point_counts, count));
    }

    store->revision++;
    size_t at = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = handle_index(&scene->slots, beams[i]);
        const path *old = &store->paths.items[index];
        path_change change = {path_points(old), old->count, total > 0 ? xyz + at : NULL, point_counts[i]};
        if (roll_may_change(&change)) {
            update_roll(scene, beams[i], old, change.new_xyz, change.new_count);
        }
        path_store_write(store, index, change.new_xyz, change.new_count);
        at += 3 * (size_t)point_counts[i];
    }
    // One changed object brings renderers to look, and the store tells them the rest.
    scene_touch(scene, slots_find(&scene->slots, beams[0]));
    return TSZ_OK;
}

tsz_status tsz_beam_set_paths(tsz_scene *scene, const tsz_beam *beams, const uint32_t *point_counts, const float *xyz,
                              uint32_t count)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, set_paths(scene, beams, point_counts, xyz, count));
}

tsz_status tsz_beam_set_path(tsz_scene *scene, tsz_beam handle, const float *xyz, uint32_t count)
{
    return tsz_beam_set_paths(scene, &handle, &count, xyz, 1);
}

tsz_status tsz_beam_get_path(tsz_scene *scene, tsz_beam handle, float *xyz, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    const path *held = beam_path((beam *)found);
    return scene_leave(
        scene, array_give(&scene->owner, path_points(held), held->count, 3 * sizeof *xyz, xyz, capacity, count));
}
