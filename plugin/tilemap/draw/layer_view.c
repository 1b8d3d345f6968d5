#include "tilemap/draw/layer_view.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"

enum { CLIP_PLANES = 6, POLYGON_LIMIT = 4 + 2 * CLIP_PLANES };

typedef struct polygon {
    double points[POLYGON_LIMIT][2];
    int count;
} polygon;

double layer_view_round_like_tiled(double position)
{
    return fabs(position - floor(position) - 0.5) < TIE_BREAK ? position + 2 * TIE_BREAK : position;
}

void layer_view_to_clip(const layer_view *view, const double point[2], double clip[4])
{
    for (int i = 0; i < 4; i++) {
        clip[i] = point[0] * view->to_clip[0][i] + point[1] * view->to_clip[1][i] + view->to_clip[2][i];
    }
}

static void aim(layer_view *view, const render_context *context, const frame *frame, const map_mirror *map,
                const double shift[2])
{
    double sign = tilemap_y_sign(context->y_axis);
    double matrix[16];
    frame_item_to_clip(frame, &map->transform, (double[3]){shift[0], sign * shift[1], 0}, matrix);
    for (int i = 0; i < 4; i++) {
        view->to_clip[0][i] = matrix[i];
        view->to_clip[1][i] = sign * matrix[4 + i];
        view->to_clip[2][i] = matrix[12 + i];
        view->viewport[i] = frame->view.viewport[i];
    }
    view->perspective = view->to_clip[0][3] != 0 || view->to_clip[1][3] != 0;
}

// The homography from pixels to points less `anchor`, by columns. False if the layer is seen edge on.
static bool invert(const layer_view *view, const double anchor[2], double inverse[3][3])
{
    double origin[4];
    double columns[3][3];
    layer_view_to_clip(view, anchor, origin);
    for (int i = 0; i < 3; i++) {
        const double *clip = i < 2 ? view->to_clip[i] : origin;
        for (int axis = 0; axis < 2; axis++) {
            double half = view->viewport[2 + axis] / 2.0;
            columns[i][axis] = clip[axis] * half + clip[3] * (view->viewport[axis] + half);
        }
        columns[i][2] = clip[3];
    }
    double rows[3][3];
    for (int i = 0; i < 3; i++) {
        vector_cross(columns[(i + 1) % 3], columns[(i + 2) % 3], rows[i]);
    }
    // Any multiple of it serves. With this one, the third coordinate of the anchor's pixel is 1.
    double scale = origin[3] / vector_dot(rows[0], columns[0]);
    for (int i = 0; i < 9; i++) {
        inverse[i / 3][i % 3] = rows[i % 3][i / 3] * scale;
    }
    return isfinite(scale) && scale != 0;
}

void layer_view_find_shift(const render_context *context, const frame *frame, const map_mirror *map,
                           const tsz_tilemap_layer *layer, double shift[2])
{
    double middle[3] = {0, 0, 0};
    bool moves = map->desc.parallax && (layer->parallax[0] != 1 || layer->parallax[1] != 1);
    if (moves) {
        // In 3D, the middle of the view may be the sky: take the point under the eye.
        transform flat = map->transform;
        for (int i = 0; i < 3; i++) {
            flat.position[i] -= frame->view.origin[i];
        }
        moves = transform_point_back(&flat, frame->eye, middle);
        middle[1] *= tilemap_y_sign(context->y_axis);
    }
    for (int i = 0; i < 2; i++) {
        shift[i] = layer_view_round_like_tiled(layer->offset[i]);
        shift[i] += moves ? (1.0 - layer->parallax[i]) * (middle[i] - map->desc.parallax_origin[i]) : 0;
    }
}

// Sutherland and Hodgman's clipping against one side of the view. Plane 2n is where coordinate n is -w.
static polygon clip_polygon(const layer_view *view, const polygon *from, int plane_number)
{
    polygon to = {.count = 0};
    double distances[POLYGON_LIMIT];
    for (int i = 0; i < from->count; i++) {
        double clip[4];
        layer_view_to_clip(view, from->points[i], clip);
        distances[i] = clip[3] + (plane_number % 2 ? -clip[plane_number / 2] : clip[plane_number / 2]);
    }
    for (int i = 0; i < from->count && to.count + 2 <= POLYGON_LIMIT; i++) {
        int next = (i + 1) % from->count;
        if (distances[i] >= 0) {
            memcpy(to.points[to.count++], from->points[i], sizeof to.points[0]);
        }
        if ((distances[i] >= 0) != (distances[next] >= 0)) {
            double part = distances[i] / (distances[i] - distances[next]);
            for (int axis = 0; axis < 2; axis++) {
                to.points[to.count][axis] =
                    from->points[i][axis] + part * (from->points[next][axis] - from->points[i][axis]);
            }
            to.count++;
        }
    }
    return to;
}

static bool find_seen(layer_view *view, extent limits)
{
    polygon seen = {{{limits.low[0], limits.low[1]},
                     {limits.high[0], limits.low[1]},
                     {limits.high[0], limits.high[1]},
                     {limits.low[0], limits.high[1]}},
                    4};
    // A flat view may lie right on its near or far plane, which is for GL to judge.
    for (int i = 0; i < (view->perspective ? CLIP_PLANES : 4); i++) {
        seen = clip_polygon(view, &seen, i);
    }
    view->seen = extent_empty();
    double nearest = INFINITY;
    for (int i = 0; i < seen.count; i++) {
        extent_add_quad(&view->seen, &(sprite_quad){.corner = {seen.points[i][0], seen.points[i][1]}});
        double clip[4];
        layer_view_to_clip(view, seen.points[i], clip);
        if (clip[3] < nearest) {
            nearest = clip[3];
            memcpy(view->focus, seen.points[i], sizeof view->focus);
        }
    }
    for (int i = 0; i < 2 && !view->perspective; i++) {
        view->focus[i] = (view->seen.low[i] + view->seen.high[i]) / 2;
    }
    return seen.count >= 3 && nearest > 0 && view->seen.low[0] < view->seen.high[0] &&
           view->seen.low[1] < view->seen.high[1];
}

// At a whole-number zoom, texels are even without a filter, which would only blur them while the camera is between
// two pixels. Matrices come as floats, so the number is never quite whole.
static bool is_whole_zoom(double texels_per_pixel)
{
    double zoom = 1 / texels_per_pixel;
    return fabs(zoom - round(zoom)) < 1e-5 * zoom;
}

bool layer_view_init(layer_view *view, const render_context *context, const frame *frame, const map_mirror *map,
                     const double shift[2], extent limits)
{
    double inverse[3][3];
    aim(view, context, frame, map, shift);
    if (!find_seen(view, limits) || !invert(view, view->focus, inverse)) {
        return false;
    }
    bool whole = true;
    view->aligned = !view->perspective;
    for (int i = 0; i < 2; i++) {
        double across = fabs(inverse[0][i]);
        double down = fabs(inverse[1][i]);
        view->texels_per_pixel[i] = sqrt(across * across + down * down);
        view->aligned &= fmin(across, down) < 1e-6 * fmax(across, down);
        whole &= is_whole_zoom(view->texels_per_pixel[i]);
    }
    uint32_t filter = map->desc.filter;
    view->filtered =
        filter == TSZ_TILEMAP_FILTER_SMOOTH || (filter == TSZ_TILEMAP_FILTER_SHARP && !(view->aligned && whole));
    // A rim of one pixel keeps the edges of what is drawn out of the viewport, but for the layer's own.
    for (int i = 0; i < 2; i++) {
        view->seen.low[i] = fmax(view->seen.low[i] - view->texels_per_pixel[i], limits.low[i]);
        view->seen.high[i] = fmin(view->seen.high[i] + view->texels_per_pixel[i], limits.high[i]);
    }
    return true;
}

layer_view layer_view_of_samples(const double corner[2], const double step[2], const int32_t viewport[4], bool filtered)
{
    layer_view made = {.aligned = true, .filtered = filtered};
    memcpy(made.viewport, viewport, sizeof made.viewport);
    for (int i = 0; i < 2; i++) {
        double length = viewport[2 + i] * step[i];
        made.to_clip[i][i] = 2 / length;
        made.to_clip[2][i] = -1 - corner[i] * made.to_clip[i][i];
        made.texels_per_pixel[i] = step[i];
        made.seen.low[i] = corner[i];
        made.seen.high[i] = corner[i] + length;
        made.focus[i] = corner[i] + length / 2;
    }
    made.to_clip[2][3] = 1;
    return made;
}

pixel_axis layer_view_pixel_axis(const layer_view *view, int axis)
{
    const double *direction = view->to_clip[axis];
    int on_screen = fabs(direction[1]) * view->viewport[3] > fabs(direction[0]) * view->viewport[2];
    double clip[4];
    layer_view_to_clip(view, view->focus, clip);
    pixel_axis made = {.step = view->texels_per_pixel[axis], .count = view->viewport[2 + on_screen]};
    made.start = view->focus[axis] - clip[on_screen] / direction[on_screen] - made.step * made.count / 2;
    return made;
}

void layer_view_from_pixels(const layer_view *view, const double anchor[2], float matrix[9])
{
    // The focus is in front of the eye, which the anchor need not be.
    double inverse[3][3];
    invert(view, view->focus, inverse);
    for (int column = 0; column < 3; column++) {
        for (int i = 0; i < 2; i++) {
            double bias = view->filtered ? 0 : TIE_BREAK * view->texels_per_pixel[i];
            matrix[3 * column + i] =
                (float)(inverse[column][i] + (view->focus[i] - anchor[i] + bias) * inverse[column][2]);
        }
        matrix[3 * column + 2] = (float)inverse[column][2];
    }
}
