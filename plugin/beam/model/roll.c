#include "beam/model/roll.h"

#include <math.h>

#include <cglm/vec3.h>

#include "base/placement.h"
#include "beam/model/frames.h"
#include "beam/model/smoothing.h"

enum { POINT_LIMIT = ROLL_CORNER_LIMIT + 3 };

// The frame at the end of a short path, as the queries would give it. False if it has no length.
static bool last_frame(const float *xyz, uint32_t count, const line_axes *axes, tsz_beam_frame *frame)
{
    line_corner corners[POINT_LIMIT];
    line_batch batch = {.point_count = count};
    xyz = line_clean_points(xyz, &batch.point_count, axes, corners);
    if (batch.point_count < 2) {
        return false;
    }
    line_batch_add(&batch, xyz, (line_rounding){0}, corners);
    line_solve(&batch, false);
    *frame = corner_frame_at(&corners[line_corner_capacity(batch.point_count) - 1], 1.0);
    return true;
}

static float distance_between(const float *a, const float *b)
{
    return glm_vec3_distance((float *)a, (float *)b);
}

// How many of the old corners the new source has passed, if its first corner is one of the old path's points.
static uint32_t corners_passed(const path_change *change)
{
    for (uint32_t passed = 1; passed <= ROLL_CORNER_LIMIT && passed + 1 < change->old_count; passed++) {
        if (distance_between(change->old_xyz + 3 * (passed + 1), change->new_xyz + 3) == 0.0f) {
            return passed;
        }
    }
    return 0;
}

float roll_after_change(float roll, const path_change *change, const line_axes *axes, float size)
{
    if (change->old_count < 2 || change->new_count < 2) {
        return 0.0f;
    }
    const float *old_target = change->old_xyz + 3 * ((size_t)change->old_count - 1);
    const float *new_target = change->new_xyz + 3 * ((size_t)change->new_count - 1);
    float step = distance_between(change->old_xyz, change->new_xyz);
    float near = 0.25f * distance_between(change->new_xyz, new_target);
    uint32_t passed = corners_passed(change);
    if (passed == 0 && (step > near || distance_between(old_target, new_target) > near)) {
        return 0.0f;
    }
    // A source that stands still has passed nothing, and a smoothed path has no corner to speak of.
    line_corner room[2];
    uint32_t start_count = change->new_count < 4 ? change->new_count : 4;
    const float *start = line_clean_points(change->new_xyz, &start_count, axes, room);
    if (step == 0.0f || line_needs_smoothing(start, start_count, size)) {
        return roll;
    }

    // The old frame goes along the legs that were passed, and then turns into the new first leg.
    vec3 joined[POINT_LIMIT];
    for (size_t i = 0; i < passed + 2; i++) {
        glm_vec3_sub((float *)change->old_xyz + 3 * i, (float *)change->old_xyz + 3 * (passed + 1), joined[i]);
    }
    glm_vec3_sub((float *)change->new_xyz + 3, (float *)change->new_xyz, joined[passed + 2]);
    tsz_beam_frame carried;
    tsz_beam_frame fresh;
    if (!last_frame(joined[0], passed + 3, axes, &carried) || !last_frame(joined[passed + 1], 2, axes, &fresh)) {
        return roll;
    }
    roll += atan2f(glm_vec3_dot(carried.normal, fresh.side), glm_vec3_dot(carried.normal, fresh.normal)) /
            (2.0f * (float)PI);
    return roll - roundf(roll);
}
