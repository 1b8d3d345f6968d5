#include "beam/draw/repeats.h"

#include <math.h>

#include <cglm/vec3.h>

#include "beam/model/frames.h"

enum {
    // A run of more repeats is halved if part of it is out of view, or may be much nearer than the rest.
    SHORT_RUN = 8,
    INSTANCE_LIMIT = 4000000,
};
// Repeats that are shorter on screen cannot be told apart, so one is stretched over several.
#define MIN_REPEAT_PIXELS 1.0f
// A last repeat of less than this share is what rounding has left.
#define SLIVER 1e-4

typedef struct repeater {
    owner *owner;
    const beam_view *view;
    beam_instance_array *list;
    instance_range *range;
    float material_reach;

    // Of the beam in hand.
    const line_corner *corners;
    uint32_t corner_count;
    beam_instance instance;
    float reach;
    double origin;
    double repeat_length;
} repeater;

// For numbers that are not negative. Without SSE4.1 the C library's are slow, and each beam needs several.
static inline double round_down(double value)
{
    return value < 1e18 ? (double)(int64_t)value : value;
}

static inline double round_up(double value)
{
    return round_down(value) + (round_down(value) < value);
}

static tsz_status append_run(repeater *chooser, double first, double end, double step)
{
    beam_instance_array *list = chooser->list;
    const double count = step > 1 ? round_up((end - first) / step) : end - first;
    if ((double)list->count + count > INSTANCE_LIMIT) {
        return FAIL(chooser->owner, TSZ_OVER_LIMIT,
                    "the view shows more than the limit of %d repeats of meshes; raise a beam's reference_length",
                    INSTANCE_LIMIT);
    }
    TRY(ARRAY_RESERVE(chooser->owner, list, list->count + (size_t)count));
    beam_instance *added = list->items + list->count;
    list->count += (size_t)count;
    float from = (float)(chooser->origin + first * chooser->repeat_length);
    for (size_t i = 0; i < (size_t)count; i++) {
        const double next = first + (double)(i + 1) * step;
        added[i] = chooser->instance;
        added[i].counts[0] = from;
        added[i].counts[1] = from = (float)(chooser->origin + (next < end ? next : end) * chooser->repeat_length);
    }
    return TSZ_OK;
}

static void find_middle(const repeater *chooser, double distance, vec3 middle)
{
    const line_corner *corner =
        &chooser->corners[line_find_corner(chooser->corners, chooser->corner_count, (float)distance)];
    const tsz_beam_frame place = corner_frame_at(corner, distance - corner->distance);
    glm_vec3_copy((vec3){(float)place.position[0], (float)place.position[1], (float)place.position[2]}, middle);
}

// The repeats from `first` to `end` lie within `half` of `middle`, which is relative to the beam's position.
static tsz_status choose_run(repeater *chooser, double first, double end, const float middle[3], float half)
{
    const beam_view *view = chooser->view;
    vec3 center;
    glm_vec3_add((float *)middle, chooser->instance.offset, center);
    const float radius = half + chooser->reach;
    float inside = INFINITY;
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        inside = glm_min(inside, glm_vec3_dot((float *)view->planes[side], center) + view->planes[side][3]);
    }
    if (!(inside > -radius)) {
        return TSZ_OK;
    }
    const float *to_clip = view->to_clip;
    const float depth = glm_vec3_dot((vec3){to_clip[3], to_clip[7], to_clip[11]}, center) + to_clip[15];
    const float spread = radius * view->depth_slope;
    const float nearest =
        glm_max(glm_max(depth - spread, chooser->reach * view->depth_slope), 1e-9f * view->pixels_per_unit);
    const float pixels = view->pixels_per_unit / nearest;
    const double repeat_pixels = chooser->repeat_length * pixels;
    const double step = repeat_pixels < MIN_REPEAT_PIXELS ? floor(MIN_REPEAT_PIXELS / repeat_pixels) : 1;
    const double halfway = round_down(0.5 * (first + end));
    if (end - first <= SHORT_RUN * step || halfway <= first || half < chooser->reach ||
        (inside > radius && depth > 3 * spread)) {
        chooser->range->max_pixels = glm_max(chooser->range->max_pixels, pixels);
        return append_run(chooser, first, end, step);
    }
    const double ends[3] = {first, halfway, end};
    for (int i = 0; i < 2; i++) {
        vec3 own_middle;
        find_middle(chooser, chooser->origin + 0.5 * (ends[i] + ends[i + 1]) * chooser->repeat_length, own_middle);
        TRY(choose_run(chooser, ends[i], ends[i + 1], own_middle,
                       (float)(0.5 * (ends[i + 1] - ends[i]) * chooser->repeat_length)));
    }
    return TSZ_OK;
}

static tsz_status choose_beam(repeater *chooser, const beam_lines *lines, const beam_group *group, uint32_t member)
{
    const uint32_t index = group->members[member];
    const beam_proxy *proxy = &lines->proxies.items[index];
    const profile_block *profile = beam_lines_profile(lines, index);
    beam_lines_prefetch(lines, index);
    const tsz_beam_material_desc *desc = &group->material->desc;
    beam_instance *instance = &chooser->instance;
    *instance = (beam_instance){.thickness = proxy->thickness,
                                .per_unit = 1,
                                .length = proxy->length,
                                .first_corner = proxy->first_corner,
                                .corners_and_flags = proxy->corner_count,
                                .phase_and_roll = proxy->phase_and_roll,
                                .profile = proxy->profiled ? profile->header + 1 : 0,
                                .member = member};
    beam_visible_distances(proxy, profile, instance->visible);
    if (!(instance->visible[0] < instance->visible[1]) || proxy->thickness == 0 ||
        (proxy->profiled && !(profile->start < proxy->length))) {
        return TSZ_OK;
    }
    memcpy(instance->tint, proxy->tint, sizeof instance->tint);
    beam_offset(lines, index, chooser->view, instance->offset);
    const float start = proxy->profiled ? profile->start : 0;
    const double span = (double)proxy->length - start;
    chooser->range->has_profiles |= proxy->profiled;
    chooser->corners = lines->corners.items + proxy->first_corner;
    chooser->corner_count = proxy->corner_count;
    chooser->reach = proxy->thickness * chooser->material_reach;
    chooser->origin = proxy->profiled && !desc->snap ? profile->origin : start;
    const double rate = beam_uv_repeats(desc, span) / span;
    chooser->repeat_length = desc->snap ? 1 / rate : desc->reference_length;
    const double first = round_down((instance->visible[0] - chooser->origin) * rate);
    const double last = (instance->visible[1] - chooser->origin) * rate - SLIVER;
    return choose_run(chooser, first, last > first ? round_up(last) : first + 1, proxy->center, (float)(0.5 * span));
}

tsz_status beam_choose_repeats(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                               beam_instance_array *list, instance_range *range)
{
    const float reach = beam_material_reach(group->material);
    repeater chooser = {.owner = owner, .view = view, .list = list, .range = range, .material_reach = reach};
    range->first = list->count;
    uint32_t block = UINT32_MAX;
    bool seen = false;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (group->members[i] / CULL_BLOCK_SIZE != block) {
            block = group->members[i] / CULL_BLOCK_SIZE;
            seen = cull_blocks_may_show(&lines->blocks, group->members[i], &view->frustum, reach);
        }
        if (seen) {
            TRY(choose_beam(&chooser, lines, group, i));
        }
    }
    range->count = list->count - range->first;
    return TSZ_OK;
}
