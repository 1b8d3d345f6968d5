#include "render/plane_view.h"

#include <string.h>

enum { CLIP_PLANES = 6, POLYGON_LIMIT = 4 + 2 * (CLIP_PLANES + 1) };

typedef struct polygon {
    xy points[POLYGON_LIMIT];
    int count;
} polygon;

xy_box xy_map_box(const xy_mapping *mapping, xy_box box)
{
    xy low = xy_subtract(box.low, mapping->from);
    xy high = xy_subtract(box.high, mapping->from);
    xy_box along_x = {xy_scale(mapping->basis.x, low.x), xy_scale(mapping->basis.x, low.x)};
    xy_box along_y = {xy_scale(mapping->basis.y, low.y), xy_scale(mapping->basis.y, low.y)};
    along_x = xy_box_add(along_x, xy_scale(mapping->basis.x, high.x));
    along_y = xy_box_add(along_y, xy_scale(mapping->basis.y, high.y));
    return xy_box_move((xy_box){xy_add(along_x.low, along_y.low), xy_add(along_x.high, along_y.high)}, mapping->to);
}

xy_mapping xy_mapping_invert(const xy_mapping *mapping)
{
    return (xy_mapping){xy_invert(mapping->basis), mapping->to, mapping->from};
}

xy_mapping xy_mapping_chain(const xy_mapping *first, const xy_mapping *second)
{
    xy_basis basis = {xy_apply(second->basis, first->basis.x), xy_apply(second->basis, first->basis.y)};
    return (xy_mapping){basis, first->from, xy_map(second, first->to)};
}

void plane_view_to_clip(const plane_view *view, xy point, double clip[4])
{
    xy away = xy_subtract(point, view->focus);
    for (int i = 0; i < 4; i++) {
        clip[i] = away.x * view->to_clip[0][i] + away.y * view->to_clip[1][i] + view->to_clip[2][i];
    }
}

static void move_focus(plane_view *view, xy focus)
{
    double clip[4];
    plane_view_to_clip(view, focus, clip);
    memcpy(view->to_clip[2], clip, sizeof clip);
    view->focus = focus;
}

// The derivative of the projection at the focus, which without perspective holds everywhere.
static xy_mapping linearize(const plane_view *view)
{
    const double *at = view->to_clip[2];
    xy half = {view->viewport[2] / 2.0, view->viewport[3] / 2.0};
    xy columns[2];
    for (int i = 0; i < 2; i++) {
        const double *axis = view->to_clip[i];
        columns[i] = (xy){half.x * (axis[0] - axis[3] * at[0] / at[3]) / at[3],
                          half.y * (axis[1] - axis[3] * at[1] / at[3]) / at[3]};
    }
    return (xy_mapping){
        {columns[0], columns[1]}, view->focus, {half.x * (at[0] / at[3] + 1), half.y * (at[1] / at[3] + 1)}};
}

// Matrices come as floats, so the number is never quite whole.
static bool is_whole(double zoom)
{
    return fabs(zoom - round(zoom)) < 1e-5 * zoom;
}

static bool lies_along_an_axis(xy direction)
{
    return fmin(fabs(direction.x), fabs(direction.y)) < 1e-6 * fmax(fabs(direction.x), fabs(direction.y));
}

// False if the plane is seen edge on.
static bool measure_pixels(plane_view *view)
{
    view->to_pixels = linearize(view);
    xy_basis to_plane = xy_invert(view->to_pixels.basis);
    xy size = {xy_length((xy){to_plane.x.x, to_plane.y.x}), xy_length((xy){to_plane.x.y, to_plane.y.y})};
    view->units_per_pixel = size;
    view->aligned = !view->perspective && lies_along_an_axis(to_plane.x) && lies_along_an_axis(to_plane.y);
    view->whole_zoom = view->aligned && is_whole(1 / size.x) && is_whole(1 / size.y);
    return size.x > 0 && size.y > 0 && isfinite(size.x + size.y);
}

// Sutherland and Hodgman's clipping. It keeps the part where the product of `side` and the clip position is at least
// `least`.
static polygon clip_polygon(const plane_view *view, const polygon *from, const double side[4], double least)
{
    polygon to = {.count = 0};
    double distances[POLYGON_LIMIT];
    for (int i = 0; i < from->count; i++) {
        double clip[4];
        plane_view_to_clip(view, from->points[i], clip);
        distances[i] = side[0] * clip[0] + side[1] * clip[1] + side[2] * clip[2] + side[3] * clip[3] - least;
    }
    for (int i = 0; i < from->count && to.count + 2 <= POLYGON_LIMIT; i++) {
        int next = (i + 1) % from->count;
        if (distances[i] >= 0) {
            to.points[to.count++] = from->points[i];
        }
        if ((distances[i] >= 0) != (distances[next] >= 0)) {
            double share = distances[i] / (distances[i] - distances[next]);
            to.points[to.count++] = xy_mix(from->points[i], from->points[next], share);
        }
    }
    return to;
}

static polygon clip_to_frustum(const plane_view *view, xy_box box)
{
    polygon inside = {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, 4};
    for (int i = 0; i < CLIP_PLANES; i++) {
        double side[4] = {0, 0, 0, 1};
        side[i / 2] = i % 2 ? -1 : 1;
        inside = clip_polygon(view, &inside, side, 0);
    }
    return inside;
}

static xy_box polygon_box(const polygon *outline)
{
    xy_box box = xy_box_empty();
    for (int i = 0; i < outline->count; i++) {
        box = xy_box_add(box, outline->points[i]);
    }
    return box;
}

static bool find_seen_in_perspective(plane_view *view, xy_box limits)
{
    polygon seen = clip_to_frustum(view, limits);
    double nearest = INFINITY;
    xy focus = {0, 0};
    for (int i = 0; i < seen.count; i++) {
        double clip[4];
        plane_view_to_clip(view, seen.points[i], clip);
        if (clip[3] < nearest) {
            nearest = clip[3];
            focus = seen.points[i];
        }
    }
    move_focus(view, focus);
    view->seen = polygon_box(&seen);
    return seen.count >= 3 && nearest > 0 && measure_pixels(view);
}

// A flat view may lie right on its near or far plane, which is for GL to judge.
static bool find_seen_flat(plane_view *view, xy_box limits)
{
    if (!(view->to_clip[2][3] > 0) || !measure_pixels(view)) {
        return false;
    }
    xy size = {view->viewport[2], view->viewport[3]};
    xy_mapping to_plane = xy_mapping_invert(&view->to_pixels);
    move_focus(view, xy_map(&to_plane, xy_scale(size, 0.5)));
    view->to_pixels = linearize(view);
    to_plane = xy_mapping_invert(&view->to_pixels);
    // A rim of half a pixel leaves room to snap.
    view->seen = xy_box_intersect(xy_map_box(&to_plane, xy_box_grow((xy_box){{0, 0}, size}, 0.5)), limits);
    return true;
}

bool plane_view_init(plane_view *view, const frame *frame, const world_plane *plane, xy_box limits)
{
    const double *matrix = frame->relative_to_clip;
    *view = (plane_view){.plane = *plane};
    memcpy(view->viewport, frame->view.viewport, sizeof view->viewport);
    for (int row = 0; row < 4; row++) {
        view->to_clip[2][row] = matrix[12 + row];
        for (int i = 0; i < 3; i++) {
            view->to_clip[0][row] += matrix[4 * i + row] * plane->axes[0][i];
            view->to_clip[1][row] += matrix[4 * i + row] * plane->axes[1][i];
            view->to_clip[2][row] += matrix[4 * i + row] * (plane->origin[i] - frame->view.origin[i]);
        }
    }
    view->perspective = view->to_clip[0][3] != 0 || view->to_clip[1][3] != 0;
    return !xy_box_is_empty(limits) &&
           (view->perspective ? find_seen_in_perspective(view, limits) : find_seen_flat(view, limits)) &&
           view->seen.low.x < view->seen.high.x && view->seen.low.y < view->seen.high.y;
}

plane_view plane_view_from_mapping(const world_plane *plane, const xy_mapping *to_pixels, const int32_t viewport[4])
{
    xy half = {viewport[2] / 2.0, viewport[3] / 2.0};
    xy_mapping to_plane = xy_mapping_invert(to_pixels);
    const xy_basis *basis = &to_pixels->basis;
    plane_view view = {
        .plane = *plane,
        .focus = xy_map(&to_plane, half),
        .to_clip = {{basis->x.x / half.x, basis->x.y / half.y},
                    {basis->y.x / half.x, basis->y.y / half.y},
                    {0, 0, 0, 1}},
        .seen = xy_map_box(&to_plane, (xy_box){{0, 0}, xy_scale(half, 2)}),
    };
    memcpy(view.viewport, viewport, sizeof view.viewport);
    measure_pixels(&view);
    return view;
}

void plane_view_snap(plane_view *view)
{
    xy at = xy_map(&view->to_pixels, (xy){round(view->focus.x), round(view->focus.y)});
    xy direction = xy_add(view->to_pixels.basis.x, view->to_pixels.basis.y);
    xy moved = {snap_border(at.x, direction.x) - at.x, snap_border(at.y, direction.y) - at.y};
    view->to_pixels.to = xy_add(view->to_pixels.to, moved);
    view->to_clip[2][0] += 2 * moved.x / view->viewport[2] * view->to_clip[2][3];
    view->to_clip[2][1] += 2 * moved.y / view->viewport[3] * view->to_clip[2][3];
}

xy_box plane_view_magnified(const plane_view *view, double pixels)
{
    double at_focus = fabs(xy_cross(view->to_pixels.basis.x, view->to_pixels.basis.y));
    if (!view->perspective) {
        return at_focus >= pixels ? view->seen : xy_box_empty();
    }
    // A projection shrinks areas by the cube of w.
    polygon seen = clip_to_frustum(view, view->seen);
    seen = clip_polygon(view, &seen, (double[4]){0, 0, 0, -1}, -view->to_clip[2][3] * cbrt(at_focus / pixels));
    return polygon_box(&seen);
}
