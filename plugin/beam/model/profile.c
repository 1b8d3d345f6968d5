#include "beam/model/profile.h"

#include <math.h>

#include <cglm/vec3.h>

#include "base/matrix.h"
#include "base/placement.h"

float profile_at(const float_array *values, double share)
{
    if (values->count == 0) {
        return 0;
    }
    const double at = fmin(fmax(share, 0), 1) * (double)(values->count - 1);
    const size_t index = (size_t)at;
    const float next = values->items[index + 1 < values->count ? index + 1 : index];
    return glm_lerp(values->items[index], next, (float)(at - (double)index));
}

float profile_widest(const float_array *widths)
{
    float widest = 1;
    for (size_t i = 0; i < widths->count; i++) {
        widest = fmaxf(widest, widths->items[i]);
    }
    return widest;
}

void sides_place(const side_key *given, size_t count, const line_axes *axes, side_key *placed)
{
    for (size_t i = 0; i < count; i++) {
        placed[i].distance = given[i].distance;
        line_axes_apply(axes, given[i].side, placed[i].side);
        double unit[3] = {placed[i].side[0], placed[i].side[1], placed[i].side[2]};
        vector_normalize(unit);
        glm_vec3_copy((vec3){(float)unit[0], (float)unit[1], (float)unit[2]}, placed[i].side);
    }
}

void sides_spread(const float *xyz, uint32_t point_count, const line_axes *axes, float length, side_key *keys,
                  size_t count)
{
    double total = 0;
    for (size_t i = 0; i < point_count; i++) {
        total += i > 0 ? line_leg_length(axes, xyz + 3 * (i - 1), xyz + 3 * i) : 0;
        if (i < count) {
            keys[i].distance = (float)total;
        }
    }
    for (size_t i = 0; i < count && total > 0; i++) {
        keys[i].distance = (float)(keys[i].distance * (length / total));
    }
}

static void find_side(const side_array *keys, double distance, vec3 side)
{
    size_t low = 0;
    size_t high = keys->count - 1;
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        *(keys->items[middle].distance <= distance ? &low : &high) = middle;
    }
    side_key *from = &keys->items[low];
    side_key *to = &keys->items[high];
    const double share = (distance - from->distance) / fmaxf(to->distance - from->distance, 1e-20f);
    glm_vec3_lerp(from->side, to->side, (float)fmin(fmax(share, 0), 1), side);
}

void frame_orient(tsz_beam_frame *frame, const side_array *keys, float roll)
{
    float angle = roll * (float)RADIANS_PER_DEGREE;
    if (keys->count > 0) {
        vec3 side;
        find_side(keys, frame->distance, side);
        angle += atan2f(-glm_vec3_dot(side, frame->normal), glm_vec3_dot(side, frame->side) + 1e-6f);
    }
    if (angle != 0) {
        glm_vec3_scale(frame->normal, cosf(angle), frame->normal);
        glm_vec3_muladds(frame->side, sinf(angle), frame->normal);
        glm_vec3_cross(frame->binormal, frame->normal, frame->side);
    }
}
