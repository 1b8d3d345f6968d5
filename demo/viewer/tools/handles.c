#include "viewer/queries.h"
#include "viewer/tools/tool.h"

float pointer_distance(const workbench *bench, vector world)
{
    point at;
    point pointer = bench->input.pointer;
    return viewport_project(&bench->viewport, world, &at) ? hypotf(at.x - pointer.x, at.y - pointer.y) : INFINITY;
}

float pointer_distance_to_line(const workbench *bench, vector from, vector to, double *share)
{
    // The place on the line that comes nearest to the pointer's ray, seen along that ray.
    ray ray = viewport_ray(&bench->viewport, bench->input.pointer);
    vector along = vector_cross(vector_subtract(to, from), ray.direction);
    vector across = vector_cross(vector_subtract(ray.origin, from), ray.direction);
    double square = vector_dot(along, along);
    double nearest = square > 0 ? clamp(vector_dot(across, along) / square, 0, 1) : 0;
    if (share) {
        *share = nearest;
    }
    return pointer_distance(bench, vector_mix(from, to, nearest));
}

void handle_grab(workbench *bench, vector world, vector normal)
{
    vector hit;
    bool on_plane = viewport_hit_plane(&bench->viewport, bench->input.pointer, world, normal, &hit);
    bench->focus.held = world;
    bench->focus.normal = normal;
    bench->focus.grab = on_plane ? vector_subtract(world, hit) : (vector){0};
}

bool handle_follow(workbench *bench, vector *moved)
{
    vector hit;
    if (!viewport_hit_plane(&bench->viewport, bench->input.pointer, bench->focus.held, bench->focus.normal, &hit)) {
        return false;
    }
    *moved = snap(bench, vector_add(hit, bench->focus.grab), bench->focus.normal);
    return true;
}

bool pointer_on_plane(workbench *bench, vector on_plane, vector normal, vector *place)
{
    if (!viewport_hit_plane(&bench->viewport, bench->input.pointer, on_plane, normal, place)) {
        return false;
    }
    *place = snap(bench, *place, normal);
    return true;
}

double pointer_precision(const workbench *bench, vector world)
{
    return viewport_point_size(&bench->viewport, world) * (bench->snapping.target == SNAP_OFF ? 1 : 1e-3);
}

double tidy_coordinate(double value, double precision)
{
    double steps = pow(10, -floor(log10(precision)));
    return isfinite(steps) && steps > 0 ? round(value * steps) / steps + 0.0 : value;
}

void move_item(workbench *bench, tsz_item item, vector world)
{
    const double precision = pointer_precision(bench, world);
    double position[3];
    vector_store(world, position);
    tsz_placement placement = placement_of(bench->scene, item);
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(position[axis] - placement.position[axis]) > precision / 2) {
            placement.position[axis] = tidy_coordinate(position[axis], precision);
        }
    }
    session_edit(bench, tsz_item_set_placement(bench->scene, item, &placement));
}

void overlay_line(workbench *bench, vector from, vector to, float width, color color)
{
    point ends[2];
    if (bench->overlay.count < MAX_OVERLAY_MARKS && viewport_project_line(&bench->viewport, from, to, ends)) {
        sketch_line(&bench->overlay, ends[0], ends[1], width, color);
    }
}

// All the edges come first, or each would cut into the line before it.
void overlay_polyline(workbench *bench, const vector *points, uint32_t count, color color)
{
    for (uint32_t i = 1; i < count; i++) {
        overlay_line(bench, points[i - 1], points[i], 3, color_with_alpha(COLOR_INK, 0x50));
    }
    for (uint32_t i = 1; i < count; i++) {
        overlay_line(bench, points[i - 1], points[i], 1.5f, color);
    }
}

void overlay_stroke(workbench *bench, vector from, vector to, color color)
{
    overlay_polyline(bench, (vector[]){from, to}, 2, color);
}

void overlay_handle(workbench *bench, vector world, float radius, bool square, bool chosen)
{
    point at;
    if (bench->overlay.count >= MAX_OVERLAY_MARKS || !viewport_project(&bench->viewport, world, &at)) {
        return;
    }
    bool near = bench->mouse == MOUSE_FREE && !bench->ui.over_panel && pointer_distance(bench, world) < HANDLE_REACH;
    radius += near || chosen ? 1.5f : 0;
    sketch_fill(&bench->overlay, box_around(at, radius + 1.5f), square ? 2.5f : 2 * radius, COLOR_INK);
    sketch_fill(&bench->overlay, box_around(at, radius), square ? 1 : radius, chosen ? COLOR_ACCENT : COLOR_WHITE);
}

void overlay_label(workbench *bench, vector world, const char *text, color color)
{
    point at;
    if (*text && bench->overlay.count < MAX_OVERLAY_MARKS && viewport_project(&bench->viewport, world, &at)) {
        float width = fminf(sketch_text_width(&bench->overlay, text, SMALL_TEXT_SIZE) + 10, LABEL_WIDTH);
        box label = {at.x - width / 2, at.y - 25, width, 16};
        sketch_fill(&bench->overlay, label, 4, COLOR_INK);
        sketch_text(&bench->overlay, label, ALIGN_CENTER, text, SMALL_TEXT_SIZE, color);
    }
}
