#include "beam/draw/view.h"

#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "base/matrix.h"

#define ANCHOR_GRID 256.0
// A strand may cover part of a pixel this far past its edge.
#define EDGE_PIXELS 2.0
#define MARGIN_PIXELS 32.0
// The share by which a beam's size on screen may differ from that which its LOD was chosen for.
#define SIZE_TOLERANCE 0.04f

static void anchor_to_clip(const beam_view *view, const frame *frame, double matrix[16])
{
    const transform world = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    frame_item_to_clip(frame, &world, view->anchor, matrix);
}

static void set_sides(beam_view *view, const frame *frame, const double matrix[16], double pixels, double distance)
{
    view->frustum = frustum_from_matrix(frame, matrix, view->anchor, pixels);
    memset(view->frustum.planes[FRUSTUM_NEAR], 0, sizeof view->frustum.planes[0]);
    memset(view->frustum.planes[FRUSTUM_FAR], 0, sizeof view->frustum.planes[0]);
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        view->frustum.planes[side][3] += distance;
        for (int i = 0; i < 4; i++) {
            view->planes[side][i] = (float)view->frustum.planes[side][i];
        }
    }
}

static void set_near_plane(beam_view *view, const frame *frame)
{
    frustum whole = frustum_in_world(frame, 0.0);
    const double *plane = whole.planes[FRUSTUM_NEAR];
    double to_anchor[3];
    for (int i = 0; i < 3; i++) {
        to_anchor[i] = view->anchor[i] - frame->view.origin[i];
        view->near_plane[i] = (float)plane[i];
    }
    view->near_plane[3] = (float)(plane[3] + vector_dot(plane, to_anchor));
    // A mirror's camera has a slanted near plane, far from its eye, and what meets that must not fade.
    bool faces_eye = vector_dot(plane, frame->toward_eye) < -0.9999;
    view->near_w = faces_eye ? (float)fmax(-plane[3] - vector_dot(plane, frame->eye), 0.0) * view->depth_slope : 0.0f;
}

beam_view beam_view_from(const frame *frame, uint32_t y_axis)
{
    beam_view view = {.pixels_per_unit = (float)frame->pixels_per_unit,
                      .up = y_axis == TSZ_Y_DOWN ? -1.0f : 1.0f,
                      .depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY};
    for (int i = 0; i < 3; i++) {
        view.anchor[i] = ANCHOR_GRID * floor(frame->view.origin[i] / ANCHOR_GRID + 0.5);
        double eye = frame->eye[i] + (frame->view.origin[i] - view.anchor[i]);
        view.eye[i] = (float)(frame->perspective ? eye : frame->toward_eye[i]);
        view.toward_screen[i] = (float)frame->toward_eye[i];
    }
    view.eye[3] = frame->perspective;
    double matrix[16];
    anchor_to_clip(&view, frame, matrix);
    matrix_to_floats(matrix, view.to_clip);
    view.depth_slope = glm_vec3_norm((vec3){view.to_clip[3], view.to_clip[7], view.to_clip[11]});
    set_near_plane(&view, frame);
    set_sides(&view, frame, matrix, EDGE_PIXELS, 0.0);
    return view;
}

// In perspective the margin in pixels lets the camera turn, and one in units lets it move.
void beam_view_add_margin(beam_view *view, const frame *frame, float max_pixels)
{
    double matrix[16];
    anchor_to_clip(view, frame, matrix);
    set_sides(view, frame, matrix, MARGIN_PIXELS,
              frame->perspective && max_pixels > 0 ? MARGIN_PIXELS / max_pixels : 0);
}

// A view is the hull of its four corner rays. Each must start inside the sides, and never leave them.
static bool holds_view(const beam_view *chosen, const frame *frame)
{
    const double *to_relative = frame->clip_to_relative;
    for (int corner = 0; corner < 4; corner++) {
        double clip[4] = {0, 0, 0.5, 1};
        for (int axis = 0; axis < 2; axis++) {
            clip[axis] = (corner >> axis & 1 ? 1 : -1) * (1 + EDGE_PIXELS / frame->view.viewport[2 + axis]);
        }
        double point[4];
        matrix_apply(to_relative, clip, point);
        double start[3];
        double direction[3];
        double along = vector_dot(point, frame->toward_eye) / point[3];
        for (int i = 0; i < 3; i++) {
            start[i] = frame->perspective ? frame->eye[i] : point[i] / point[3] - along * frame->toward_eye[i];
            start[i] += frame->view.origin[i] - chosen->anchor[i];
            direction[i] = frame->perspective ? point[i] - frame->eye[i] * point[3] : frame->toward_eye[i];
        }
        for (int side = 0; side < FRUSTUM_SIDES; side++) {
            const double *plane = chosen->frustum.planes[side];
            double leaving =
                frame->perspective ? -vector_dot(plane, direction) : fabs(vector_dot(plane, direction)) - 1e-9;
            // Without a margin, the eye lies on all four sides but for rounding.
            if (!(vector_dot(plane, start) + plane[3] >= -1e-9 && leaving <= 0)) {
                return false;
            }
        }
    }
    return true;
}

bool beam_view_serves(const beam_view *chosen, float max_pixels, const beam_view *view, const frame *frame)
{
    bool same_kind = chosen->eye[3] == view->eye[3] && chosen->up == view->up && chosen->depth_only == view->depth_only;
    for (int i = 0; i < 3; i++) {
        same_kind = same_kind && chosen->anchor[i] == view->anchor[i];
    }
    // A parallel projection's clip w is the same everywhere. In perspective the nearest beam changes most.
    float change = frame->perspective ? view->pixels_per_unit / view->depth_slope * chosen->depth_slope
                                      : view->pixels_per_unit / view->to_clip[15] * chosen->to_clip[15];
    change = fabsf(change / chosen->pixels_per_unit - 1.0f);
    change += glm_vec3_distance((float *)chosen->eye, (float *)view->eye) * view->depth_slope * max_pixels /
              view->pixels_per_unit;
    return same_kind && change <= SIZE_TOLERANCE && holds_view(chosen, frame);
}
