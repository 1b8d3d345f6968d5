// Brings a frame's camera into a terrain's own coordinates.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "terrain/draw/mirror.h"

// A repeat of the grain that is smaller than this shows as a pattern, if at all.
#define LEAST_GRAIN_PIXELS 20
#define SINK_PER_ERROR 1.5
#define SINK_PER_CELL 4.0
// So that tiers which do not differ at all are still apart in the depth buffer.
#define SINK_PER_DISTANCE 0.002

// The most pixels that a point anywhere in the picture moves as it rises by one unit, at a clip w of 1.
static double pixels_per_rise(const frame *frame)
{
    const double *rise = frame->relative_to_clip + 4;
    double across = (fabs(rise[0]) + fabs(rise[3])) * frame->view.viewport[2];
    double up = (fabs(rise[1]) + fabs(rise[3])) * frame->view.viewport[3];
    // Seen from straight above an error hardly moves a pixel, but it still shows where things meet the ground.
    return fmax(0.5 * hypot(across, up), frame->pixels_per_unit);
}

static double least_w_per_unit(const frame *frame)
{
    double farthest = 0;
    for (int corner = 0; corner < 4 && frame->perspective; corner++) {
        double point[4] = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1, 0.5, 1};
        matrix_apply(frame->clip_to_relative, point, point);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] -= frame->eye[axis] * point[3];
        }
        farthest = fmax(farthest, vector_dot(point, point));
    }
    return farthest > 0 ? 1 / sqrt(farthest) : 0;
}

static void find_shadows(const tsz_terrain_desc *desc, const frame *frame, terrain_view *view)
{
    double sun[3] = {desc->sun_direction[0], desc->sun_direction[1], desc->sun_direction[2]};
    vector_normalize(sun);
    float within;
    view->sun_direction = terrain_sun_sector(desc, &within);
    view->has_shadows = desc->shadows > 0 && !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    view->lit_horizon = view->has_shadows ? 255 * (sun[1] - 0.5 / SHADOW_SHARPNESS) : INFINITY;
}

// At the edge of a band, the tier that ends there must lie under the other. They differ by the errors of their levels,
// and by what the coarser one's cells leave out of steep ground.
static double find_sink(const terrain_view *view, const frame *frame, tier_handover handover)
{
    if (handover.distance == 0) {
        return 0;
    }
    const double *to_clip = frame->relative_to_clip;
    const double forward[3] = {to_clip[3], to_clip[7], to_clip[11]};
    const double to_player[3] = {view->center[0] - view->eye[0], view->eye[1], view->center[1] - view->eye[2]};
    double farthest = sqrt(vector_dot(to_player, to_player)) + handover.distance * (1 + TIER_BAND);
    double clip_w = frame->perspective ? farthest * sqrt(vector_dot(forward, forward)) : fabs(to_clip[15]);
    double error = view->error_per_w * clip_w * far_error_scale(view, handover.distance);
    return SINK_PER_ERROR * error + SINK_PER_CELL * handover.coarseness + SINK_PER_DISTANCE * handover.distance;
}

terrain_view terrain_find_view(const terrain_mirror *mirror, const tier_mirror *tier, const frame *frame)
{
    terrain_view view = {0};
    for (int axis = 0; axis < 3; axis++) {
        view.eye[axis] = frame->view.origin[axis] - mirror->transform.position[axis] + frame->eye[axis];
    }
    double nearest = INFINITY;
    for (uint32_t i = 0; i < mirror->players.count; i++) {
        const double *player = mirror->players.at[i];
        double distance = hypot(player[0] - view.eye[0], player[1] - view.eye[2]);
        if (i == 0 || distance < nearest) {
            nearest = distance;
            memcpy(view.center, player, sizeof view.center);
        }
    }
    const chunk_layout *layout = &tier->atlas.layout;
    double size = layout->size;
    view.anchor_key = layout_find_chunk(layout, view.center[0], view.center[1]);
    view.anchor[0] = (double)view.anchor_key.x * size;
    view.anchor[2] = (double)view.anchor_key.z * size;
    frame_item_to_clip(frame, &mirror->transform, view.anchor, view.anchor_to_clip);
    view.frustum = frustum_from_matrix(frame, view.anchor_to_clip, NULL, 0);
    for (uint32_t i = 0; i < COUNT_OF(view.grain_ends); i++) {
        view.grain_ends[i] = terrain_grain_repeat(&mirror->desc, i + 1) * frame->pixels_per_unit / LEAST_GRAIN_PIXELS;
    }
    find_shadows(&mirror->desc, frame, &view);
    view.least_w_per_unit = least_w_per_unit(frame);
    view.error_per_w = mirror->desc.pixel_error / pixels_per_rise(frame);
    view.reach[0] = tier->ring.nearest;
    view.reach[1] = tier->ring.farthest;
    view.fog_reach = mirror->desc.fog_start < 1 ? mirror->desc.fog_start * mirror->desc.view_distance : INFINITY;
    view.per_fog_width = mirror->desc.fog_start < 1 ? 1 / (mirror->desc.view_distance - view.fog_reach) : 0;
    view.sinks[0] = find_sink(&view, frame, tier->ring.inner);
    view.sinks[1] = find_sink(&view, frame, tier->ring.outer);
    view.detail_distance = mirror->desc.detail_distance;
    view.pixels_per_cell = frame->pixels_per_unit * size / layout->resolution;
    view.atlas_revision = tier->atlas.revision;
    return view;
}
