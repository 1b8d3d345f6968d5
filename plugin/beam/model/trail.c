#include "beam/model/trail.h"

#include <math.h>

#include <cglm/vec3.h>

#include "beam/model/frames.h"
#include "beam/model/upright.h"

enum { MIN_CAPACITY = 16 };
// A shorter leg has no direction, and is given this length along the one before.
#define MIN_LEG 1e-12f

static float *point_at(const trail *held, const path *points, size_t index)
{
    return (float *)path_points(points) + 3 * (index - held->first);
}

static float arc_length(const line_corner *corner)
{
    return corner->radius * corner->turn;
}

// ---- The line ----

// Solves the legs into and out of a point at 0. With two points there is only the second leg.
static void solve_legs(const vec3 xyz[], uint32_t count, line_rounding rounding, line_corner *corner)
{
    line_batch batch = {.point_count = count};
    line_batch_add(&batch, xyz[0], rounding, corner);
    line_solve(&batch, false);
}

static void continue_line(const line_corner *before, const vec3 point, const vec3 out, line_rounding rounding,
                          line_corner *corner)
{
    tsz_beam_frame carried = corner_exit_frame(before);
    const float leg = glm_vec3_distance((float *)before->point, (float *)point);
    vec3 xyz[3] = {{0}};
    glm_vec3_scale(carried.binormal, -fmaxf(leg, MIN_LEG), xyz[0]);
    glm_vec3_scale(carried.binormal, MIN_LEG, xyz[2]);
    if (glm_vec3_norm((float *)out) > MIN_LEG) {
        glm_vec3_copy((float *)out, xyz[2]);
    }
    solve_legs((const vec3 *)xyz, 3, rounding, corner);
    vec3 axis;
    glm_vec3_cross(corner->heading, corner->bend, axis);
    const float roll = atan2f(glm_vec3_dot(carried.normal, axis), glm_vec3_dot(carried.normal, corner->bend));
    corner->normal[0] = cosf(roll);
    corner->normal[1] = sinf(roll);
    corner->distance = before->distance + arc_length(before) + fmaxf(leg - fabsf(before->cut) - fabsf(corner->cut), 0);
    corner->turn_before = before->turn_before + before->turn;
}

// Solves the corner at a point that has another after it, and sets the distances of both.
static void solve_corner(trail *held, const path *points, size_t index, const trail_rules *rules)
{
    line_corner *corner = &held->corners.items[index];
    line_corner *before = index > held->first ? corner - 1 : NULL;
    side_key *keys = &held->sides.items[index];
    vec3 point;
    vec3 xyz[2] = {{0}};
    line_axes_apply(rules->axes, point_at(held, points, index), point);
    line_axes_apply(rules->axes, point_at(held, points, index + 1), xyz[1]);
    glm_vec3_sub(xyz[1], point, xyz[1]);
    const float leg = glm_vec3_norm(xyz[1]);
    if (before) {
        continue_line(before, point, xyz[1], rules->rounding, corner);
        held->min_radius = fminf(held->min_radius, corner->radius);
    } else {
        xyz[1][0] += leg > MIN_LEG ? 0 : 1;
        solve_legs((const vec3 *)xyz, 2, rules->rounding, corner);
    }
    glm_vec3_copy(point, corner->point);
    if (rules->upright) {
        corner_make_upright(before, corner);
    }
    keys[0].distance = fmaxf(corner->distance + 0.5f * arc_length(corner), before ? keys[-1].distance : 0);
    keys[1].distance = fmaxf(corner->distance + arc_length(corner) + leg - fabsf(corner->cut), keys[0].distance);
}

void trail_solve(trail *held, const path *points, const trail_rules *rules)
{
    held->rearranged = true;
    held->min_radius = rules->rounding.radius;
    for (size_t i = 0; i + 1 < points->count; i++) {
        solve_corner(held, points, held->first + i, rules);
    }
}

// ---- Room ----

static void move_to_start(trail *held, size_t count)
{
    memmove(held->times.items, held->times.items + held->first, count * sizeof *held->times.items);
    memmove(held->sides.items, held->sides.items + held->first, count * sizeof *held->sides.items);
    memmove(held->corners.items, held->corners.items + held->first, count * sizeof *held->corners.items);
    held->first = 0;
    held->rearranged = true;
    if (count < 2) {
        return;
    }
    const line_corner oldest = held->corners.items[0];
    held->lost_distance += oldest.distance;
    held->min_radius = TSZ_BEAM_COORDINATE_LIMIT;
    for (size_t i = 0; i < count; i++) {
        line_corner *corner = &held->corners.items[i];
        held->sides.items[i].distance -= oldest.distance;
        if (i + 1 < count) {
            corner->distance -= oldest.distance;
            corner->turn_before -= oldest.turn_before;
            held->min_radius = corner->turn > 0 ? fminf(held->min_radius, corner->radius) : held->min_radius;
        }
    }
}

tsz_status trail_reserve(owner *owner, trail *held, path *points, uint32_t added)
{
    const size_t needed = (size_t)points->count + added;
    if (points->is_trail && held->first + needed <= held->capacity) {
        return TSZ_OK;
    }
    // With as much again to spare, the entries move once in as many points as there are.
    const size_t capacity = 2 * needed + MIN_CAPACITY;
    if (2 * needed > held->capacity || held->capacity == 0) {
        TRY(ARRAY_RESIZE(owner, &held->times, capacity));
        TRY(ARRAY_RESIZE(owner, &held->sides, capacity));
        TRY(ARRAY_RESIZE(owner, &held->corners, capacity));
        TRY(path_make_room(owner, points, (uint32_t)capacity));
        held->capacity = capacity;
    } else {
        TRY(path_make_room(owner, points, (uint32_t)held->capacity));
    }
    move_to_start(held, points->is_trail ? points->count : 0);
    return TSZ_OK;
}

void trail_free(trail *held)
{
    if (held) {
        ARRAY_FREE(&held->times);
        ARRAY_FREE(&held->sides);
        ARRAY_FREE(&held->corners);
        memory_release(held);
    }
}

// ---- Points ----

void trail_begin(trail *held, path *points, const side_array *sides, double time, const trail_rules *rules)
{
    points->is_trail = 1;
    held->oriented = sides->count > 0 && points->count > 0;
    held->lost_distance = 0;
    for (size_t i = 0; i < points->count; i++) {
        held->times.items[i] = time;
        held->sides.items[i] = held->oriented ? sides->items[i < sides->count ? i : sides->count - 1] : (side_key){0};
    }
    trail_solve(held, points, rules);
}

static void set_side(trail *held, size_t index, const float side[3])
{
    side_key *keys = held->sides.items;
    const bool given = side[0] != 0 || side[1] != 0 || side[2] != 0;
    const bool was_oriented = held->oriented && index > held->first;
    glm_vec3_copy(given || !was_oriented ? (float *)side : keys[index - 1].side, keys[index].side);
    for (size_t i = held->first; given && !was_oriented && i < index; i++) {
        glm_vec3_copy((float *)side, keys[i].side);
    }
    held->rearranged |= held->oriented != (given || was_oriented);
    held->oriented = given || was_oriented;
}

void trail_add(trail *held, path *points, const tsz_beam_point *added, const trail_rules *rules)
{
    size_t index = held->first + points->count;
    const float *newest = points->count > 0 ? point_at(held, points, index - 1) : NULL;
    if (newest && glm_vec3_eqv((float *)newest, (float *)added->position)) {
        set_side(held, index - 1,
                 glm_vec3_norm2((float *)added->side) > 0 ? added->side : held->sides.items[index - 1].side);
        return;
    }
    if (points->count > 2 && line_leg_length(rules->axes, newest - 3, newest) < rules->spacing) {
        index--;
    } else {
        points->count++;
    }
    glm_vec3_copy((float *)added->position, point_at(held, points, index));
    held->times.items[index] = added->time;
    set_side(held, index, added->side);
    if (points->count == 2) {
        trail_solve(held, points, rules);
    } else if (points->count > 2) {
        solve_corner(held, points, index - 1, rules);
    }
}

void trail_expire(trail *held, path *points, double time)
{
    const double *times = held->times.items + held->first;
    uint32_t dropped = 0;
    while (dropped < points->count && times[dropped] < time &&
           (dropped + 1 == points->count || times[dropped + 1] <= time)) {
        dropped++;
    }
    path_drop(points, dropped);
    held->first += dropped;
    times += dropped;
    if (points->count < 2 || times[0] >= time) {
        return;
    }
    const float share = (float)((0.5 * time - 0.5 * times[0]) / (0.5 * times[1] - 0.5 * times[0]));
    float *source = point_at(held, points, held->first);
    side_key *keys = &held->sides.items[held->first];
    glm_vec3_lerp(source, source + 3, glm_clamp_zo(share), source);
    vec3 side;
    glm_vec3_lerp(keys[0].side, keys[1].side, glm_clamp_zo(share), side);
    if (glm_vec3_norm2(side) > 0) {
        glm_vec3_copy(side, keys[0].side);
    }
    keys[0].distance = glm_lerp(keys[0].distance, keys[1].distance, glm_clamp_zo(share));
    held->times.items[held->first] = time;
}
