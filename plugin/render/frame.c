#include "render/frame.h"

#include <math.h>

#include "base/matrix.h"

enum { KNOWN_VIEW_FLAGS = 2 * TSZ_VIEW_NO_CACHE - 1, VIEWPORT_LIMIT = 1 << 20 };
#define TIME_LIMIT 1e12

void tsz_view_init(tsz_view *view, size_t size)
{
    static const tsz_view defaults = {
        .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
        .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1},
        .first_order = INT32_MIN,
        .last_order = INT32_MAX,
        .first_y = -INFINITY,
        .last_y = INFINITY,
        .tint = {1, 1, 1, 1},
    };
    struct_init(view, size, &defaults, sizeof defaults);
}

static tsz_status check_view(owner *owner, const tsz_view *view)
{
    if (view->flags & ~(uint32_t)KNOWN_VIEW_FLAGS) {
        return FAIL(owner, TSZ_UNSUPPORTED, "the view's flags 0x%X need a newer tsuzura", view->flags);
    }
    for (int i = 0; i < 3; i++) {
        if (!(fabs(view->origin[i]) <= 2 * WORLD_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's origin is not finite, or lies beyond the limit of 1e12");
        }
    }
    if (!(fabs(view->time) <= TIME_LIMIT)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's time is not finite, or is beyond the limit of 1e12 seconds");
    }
    if (isnan(view->first_y) || isnan(view->last_y)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's first_y or last_y is not a number");
    }
    for (int i = 0; i < 4; i++) {
        if (!(view->tint[i] >= 0 && view->tint[i] <= 1)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's tint must have numbers from 0 to 1");
        }
    }
    const int32_t *box = view->viewport;
    for (int i = 0; i < 4; i++) {
        if (box[i] < (i < 2 ? -VIEWPORT_LIMIT : 1) || box[i] > VIEWPORT_LIMIT) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's viewport of %d x %d at %d, %d is empty or too large",
                        box[2], box[3], box[0], box[1]);
        }
    }
    if (view->depth_texture != 0 && view->color_texture == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the view has a depth_texture but no color_texture");
    }
    return TSZ_OK;
}

static void matrix_row(const double matrix[16], int row, double values[3])
{
    for (int i = 0; i < 3; i++) {
        values[i] = matrix[4 * i + row];
    }
}

// All of this is read off the combined matrix, so it holds however a host splits it into view and projection.
static void locate_eye(frame *frame)
{
    double right[3];
    double up[3];
    double deeper[3];
    double normal[3];
    matrix_row(frame->relative_to_clip, 0, right);
    matrix_row(frame->relative_to_clip, 1, up);
    matrix_row(frame->relative_to_clip, 3, deeper);
    frame->perspective = vector_dot(deeper, deeper) > 0;
    if (!frame->perspective) {
        matrix_row(frame->relative_to_clip, 2, deeper);
    }
    bool reversed = !frame->perspective && (frame->view.flags & TSZ_VIEW_REVERSED_Z);
    vector_cross(right, up, normal);
    frame->mirrored = (vector_dot(normal, deeper) > 0) != reversed;

    // The eye of a perspective is the point that no ray leaves: clip (0, 0, z, 0).
    double point[4];
    matrix_apply(frame->clip_to_relative, (double[]){0, 0, frame->perspective, !frame->perspective}, point);
    vector_normalize(normal);
    vector_normalize(deeper);
    for (int i = 0; i < 3; i++) {
        frame->eye[i] = point[3] != 0 ? point[i] / point[3] : 0;
        frame->toward_eye[i] = frame->perspective ? -deeper[i] : frame->mirrored ? -normal[i] : normal[i];
    }
    // Of a parallel projection's line, take the point nearest to the origin: its depth range may be vast.
    double along = frame->perspective ? 0 : vector_dot(frame->eye, frame->toward_eye);
    double slant = vector_dot(up, frame->toward_eye);
    for (int i = 0; i < 3; i++) {
        frame->eye[i] -= along * frame->toward_eye[i];
        up[i] -= slant * frame->toward_eye[i];
    }
    frame->pixels_per_unit = 0.5 * frame->view.viewport[3] * sqrt(vector_dot(up, up));
}

tsz_status frame_init(owner *owner, frame *frame, const tsz_view *given)
{
    tsz_view *view = &frame->view;
    tsz_view_init(view, sizeof *view);
    TRY(struct_accept(owner, "tsz_view", given, view, sizeof *view));
    TRY(check_reserved(owner, "tsz_view", view->reserved));
    TRY(check_view(owner, view));
    double relative_to_eye[16];
    double projection[16];
    matrix_from_floats(view->view, relative_to_eye);
    matrix_from_floats(view->projection, projection);
    for (int i = 1; i < 16 && (view->flags & TSZ_VIEW_FLIP_Y); i += 4) {
        projection[i] = -projection[i];
    }
    // Some 2D engines flatten z altogether. A trace of it gives their matrix an inverse and changes no pixel.
    if (projection[2] == 0 && projection[6] == 0 && projection[10] == 0 && projection[11] == 0) {
        projection[10] = (view->flags & TSZ_VIEW_REVERSED_Z ? 0.5 : -0.5) / WORLD_LIMIT;
    }
    matrix_multiply(projection, relative_to_eye, frame->relative_to_clip);
    if (!matrix_invert(frame->relative_to_clip, frame->clip_to_relative)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the view's matrices are not finite, or have no inverse");
    }
    frame->linear = view->flags & TSZ_VIEW_LINEAR;
    locate_eye(frame);
    return TSZ_OK;
}

void frame_item_to_clip(const frame *frame, const transform *transform, const double anchor[3], double matrix[16])
{
    struct transform relative = *transform;
    for (int i = 0; i < 3; i++) {
        relative.position[i] -= frame->view.origin[i];
    }
    if (anchor) {
        transform_point(&relative, anchor, relative.position);
    }
    transform_to_matrix(&relative, matrix);
    matrix_multiply(frame->relative_to_clip, matrix, matrix);
}

void frame_color(const frame *frame, const float color[4], float target[4])
{
    float alpha = color[3];
    for (int i = 0; i < 3; i++) {
        float value = color[i];
        if (frame->linear) {
            value = value < 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
        }
        target[i] = value * alpha;
    }
    target[3] = alpha;
}
