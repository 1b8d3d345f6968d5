// The calls that add points to a path and let them expire.
#include <math.h>

#include "beam/api/objects.h"

// Points that have sides are kept closer together, since jitter does not turn the strands there.
#define ORIENTED_SPACING_SHARE 0.0625f

static trail_rules rules_of(const beam *held, const transform *placed, line_axes *axes)
{
    return (trail_rules){.rounding = {held->desc.corner_radius, held->desc.max_deviation},
                         .axes = line_axes_from(placed->axes, axes),
                         .upright = held->desc.frames == TSZ_BEAM_FRAMES_UPRIGHT,
                         .spacing = fminf(beam_size(held), held->desc.max_deviation)};
}

static void note_change(beam *changed)
{
    beam_mark_line(changed);
    if (changed->trail->rearranged) {
        changed->trail_revision = world_paths(changed->item.object.world)->revision;
        changed->trail->rearranged = false;
    }
}

void beam_reshape(beam *changed, const transform *placed)
{
    if (beam_trail(changed)) {
        line_axes axes;
        const trail_rules rules = rules_of(changed, placed, &axes);
        trail_solve(changed->trail, beam_path(changed), &rules);
        note_change(changed);
    } else {
        beam_mark_line(changed);
    }
}

static tsz_status check_points(owner *owner, const beam *held, const tsz_beam_point *points, uint32_t count)
{
    const uint32_t had = beam_path(held)->count;
    if (count > TSZ_BEAM_POINT_LIMIT - had) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "%u points and %u more are over the limit of %d in a path; let old ones expire", had, count,
                    TSZ_BEAM_POINT_LIMIT);
    }
    TRY(REQUIRE(owner, points));
    const trail *grown = beam_trail(held);
    double last = grown && had > 0 ? grown->times.items[grown->first + had - 1] : -INFINITY;
    for (uint32_t i = 0; i < count; last = points[i++].time) {
        if (!isfinite(points[i].time) || find_bad_coordinate(points[i].position, 3) < 3 ||
            find_bad_coordinate(points[i].side, 3) < 3) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "point %u is not finite, or lies past the limit of %d from 0", i,
                        TSZ_BEAM_COORDINATE_LIMIT);
        }
        if (points[i].time < last) {
            return FAIL(owner, TSZ_BAD_ARGUMENT,
                        "point %u has an earlier time than the one before it; to start again, set an empty path", i);
        }
    }
    return TSZ_OK;
}

static tsz_status add_points(tsz_scene *scene, beam *changed, const tsz_beam_point *points, uint32_t count)
{
    if (count == 0) {
        return TSZ_OK;
    }
    TRY(check_points(&scene->owner, changed, points, count));
    changed->trail = changed->trail ? changed->trail : memory_zeroed(&scene->owner, 1, sizeof *changed->trail);
    if (!changed->trail) {
        return TSZ_OUT_OF_MEMORY;
    }
    path *held = beam_path(changed);
    TRY(trail_reserve(&scene->owner, changed->trail, held, count));
    line_axes axes;
    trail_rules rules = rules_of(changed, &changed->item.transform, &axes);
    const float spacing = rules.spacing;
    if (!held->is_trail) {
        trail_begin(changed->trail, held, &changed->sides, points[0].time, &rules);
        ARRAY_FREE(&changed->sides);
    }
    path_store *store = world_paths(&scene->world);
    store->point_count -= held->count;
    for (uint32_t i = 0; i < count; i++) {
        rules.spacing = changed->trail->oriented ? ORIENTED_SPACING_SHARE * spacing : spacing;
        trail_add(changed->trail, held, &points[i], &rules);
    }
    store->point_count += held->count;
    note_change(changed);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

static tsz_status expire_points(tsz_scene *scene, beam *changed, double time)
{
    if (!isfinite(time)) {
        return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "time is not finite");
    }
    path *held = beam_path(changed);
    if (held->is_trail && held->count > 0 && changed->trail->times.items[changed->trail->first] < time) {
        path_store *store = world_paths(&scene->world);
        store->point_count -= held->count;
        trail_expire(changed->trail, held, time);
        store->point_count += held->count;
        note_change(changed);
        scene_touch(scene, &changed->item.object);
    }
    return TSZ_OK;
}

tsz_status tsz_beam_add_points(tsz_scene *scene, tsz_beam handle, const tsz_beam_point *points, uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, add_points(scene, (beam *)found, points, count));
}

tsz_status tsz_beam_expire_points(tsz_scene *scene, tsz_beam handle, double time)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, expire_points(scene, (beam *)found, time));
}
