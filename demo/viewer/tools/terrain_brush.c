// Brushes that sculpt and paint a terrain, and cut holes in it.
#include <inttypes.h>
#include <stdio.h>

#include "viewer/queries.h"
#include "viewer/tools/terrain_tool.h"

enum { RING_STEPS = 64, MAX_DABS_IN_A_MOVE = 64, MAX_RADIUS_IN_CELLS = 256, LAYER_COLUMNS = 6 };

static const double dab_spacing = 0.25; // Of the radius.
static const double radius_per_key = 1.25;

static const hint hints[] = {
    {"Drag", "brush"}, {"Ctrl+drag", "the opposite"}, {"[  ]", "size"}, {"Right drag", "look"}, {"M", "done"}, {0},
};

// Mode 1 + n is the brush's action n.
const mode terrain_modes[] = {
    {"↖", "Select", GLFW_KEY_M, "moves the camera", NULL},
    [1 + TSZ_TERRAIN_BRUSH_RAISE] = {"▲", "Raise", GLFW_KEY_1, "builds the ground up", hints},
    [1 + TSZ_TERRAIN_BRUSH_LOWER] = {"▼", "Lower", GLFW_KEY_2, "digs", hints},
    [1 + TSZ_TERRAIN_BRUSH_FLATTEN] = {"▬", "Flatten", GLFW_KEY_3, "levels to the height where a stroke starts", hints},
    [1 + TSZ_TERRAIN_BRUSH_SMOOTH] = {"≈", "Smooth", GLFW_KEY_4, "evens out bumps", hints},
    [1 + TSZ_TERRAIN_BRUSH_RESTORE] = {"↺", "Restore", GLFW_KEY_5, "brings back the unedited heights", hints},
    [1 + TSZ_TERRAIN_BRUSH_PAINT] = {"✎", "Paint", GLFW_KEY_6, "lays a ground layer", hints},
    [1 + TSZ_TERRAIN_BRUSH_ERASE] = {"✕", "Erase", GLFW_KEY_7, "removes paint", hints},
    [1 + TSZ_TERRAIN_BRUSH_CUT] = {"◌", "Cut", GLFW_KEY_8, "cuts holes", hints},
    [1 + TSZ_TERRAIN_BRUSH_FILL] = {"●", "Fill", GLFW_KEY_9, "closes holes", hints},
    {0},
};

static const uint32_t opposites[] = {
    [TSZ_TERRAIN_BRUSH_RAISE] = TSZ_TERRAIN_BRUSH_LOWER,     [TSZ_TERRAIN_BRUSH_LOWER] = TSZ_TERRAIN_BRUSH_RAISE,
    [TSZ_TERRAIN_BRUSH_FLATTEN] = TSZ_TERRAIN_BRUSH_RESTORE, [TSZ_TERRAIN_BRUSH_SMOOTH] = TSZ_TERRAIN_BRUSH_RESTORE,
    [TSZ_TERRAIN_BRUSH_RESTORE] = TSZ_TERRAIN_BRUSH_SMOOTH,  [TSZ_TERRAIN_BRUSH_PAINT] = TSZ_TERRAIN_BRUSH_ERASE,
    [TSZ_TERRAIN_BRUSH_ERASE] = TSZ_TERRAIN_BRUSH_PAINT,     [TSZ_TERRAIN_BRUSH_CUT] = TSZ_TERRAIN_BRUSH_FILL,
    [TSZ_TERRAIN_BRUSH_FILL] = TSZ_TERRAIN_BRUSH_CUT,
};

static double cell_size(workbench *bench, tsz_terrain terrain)
{
    const tsz_terrain_desc desc = terrain_desc_of(bench, terrain);
    return (double)desc.chunk_size / desc.resolution;
}

void enter_brush_mode(workbench *bench, tsz_terrain terrain)
{
    tsz_terrain_brush *brush = &bench->focus.ground_brush;
    if (!brush->struct_size) {
        tsz_terrain_brush_init(brush, sizeof *brush);
        brush->radius *= cell_size(bench, terrain);
        brush->height *= cell_size(bench, terrain);
        brush->softness = 0.75f;
        brush->strength = 0.5f;
    }
    brush->action = bench->focus.mode - (bench->focus.mode > 0);
}

// The height in the world that the ground has, or in a hole would have.
static double ground_height(workbench *bench, tsz_terrain terrain, double x, double z)
{
    float xyz[3] = {0};
    tsz_terrain_drape(bench->scene, terrain, (double[]){x, z}, 1, 0, 0, (double[]){x, 0, z}, xyz, 1, &(uint32_t){0});
    return xyz[1];
}

// A cast ray passes through holes, which the brush must not. So the ray is marched up to its hit, and halved where it
// first comes under the ground that would be there.
static bool brush_place(workbench *bench, tsz_terrain terrain, vector *place)
{
    const ray ray = viewport_ray(&bench->viewport, bench->input.pointer);
    const bool hit = ground_under_pointer(bench, terrain, place);
    const double end = hit ? vector_distance(ray.origin, *place) : terrain_desc_of(bench, terrain).view_distance;
    const double least_step = cell_size(bench, terrain) / 2;
    double above = 0;
    double below = INFINITY;
    while (below - above > least_step / 100) {
        const double along = isfinite(below) ? (above + below) / 2 : above + fmax(least_step, above / 64);
        if (along >= end) {
            return hit;
        }
        const vector at = vector_step(ray.origin, ray.direction, along);
        *(at.y < ground_height(bench, terrain, at.x, at.z) ? &below : &above) = along;
    }
    *place = vector_step(ray.origin, ray.direction, below);
    return true;
}

static void dab(workbench *bench, tsz_terrain terrain, vector place)
{
    focus *focus = &bench->focus;
    tsz_terrain_brush brush = focus->ground_brush;
    brush.action = bench->input.modifiers & GLFW_MOD_CONTROL ? opposites[brush.action] : brush.action;
    focus->last_dab = place;
    session_edit(
        bench, tsz_terrain_apply_brush(bench->scene, terrain, &brush, (double[]){place.x, focus->held.y, place.z}, 1));
}

bool press_brush(workbench *bench, tsz_terrain terrain)
{
    focus *focus = &bench->focus;
    if (!focus->mode || bench->input.pressed != BUTTON_LEFT || (bench->input.modifiers & GLFW_MOD_SHIFT) ||
        !brush_place(bench, terrain, &focus->held)) {
        return false;
    }
    bench->show.user_steers = true;
    dab(bench, terrain, focus->held);
    return true;
}

// Dabs are spaced along the way, so a stroke does the same at any speed and any frame rate.
void drag_brush(workbench *bench, tsz_terrain terrain)
{
    focus *focus = &bench->focus;
    vector place;
    if (!brush_place(bench, terrain, &place)) {
        return;
    }
    vector way = vector_subtract(place, focus->last_dab);
    way.y = 0;
    const double spacing = dab_spacing * focus->ground_brush.radius;
    const double count = floor(vector_length(way) / spacing);
    if (count > MAX_DABS_IN_A_MOVE) { // The pointer has slipped over a ridge, onto land far behind it.
        dab(bench, terrain, place);
        return;
    }
    for (int i = 0; i < count; i++) {
        dab(bench, terrain, vector_step(focus->last_dab, vector_unit(way), spacing));
    }
}

static void set_radius(workbench *bench, tsz_terrain terrain, double radius)
{
    const double cell = cell_size(bench, terrain);
    bench->focus.ground_brush.radius = clamp(radius, cell, MAX_RADIUS_IN_CELLS * cell);
}

void key_brush(workbench *bench, tsz_terrain terrain)
{
    input *input = &bench->input;
    if (!bench->focus.mode) {
        return;
    }
    take_delete_key(bench); // While the user sculpts, it must not take the whole terrain.
    const int change = input_take_key(input, GLFW_KEY_RIGHT_BRACKET) - input_take_key(input, GLFW_KEY_LEFT_BRACKET);
    if (change) {
        const double radius = bench->focus.ground_brush.radius * pow(radius_per_key, change);
        set_radius(bench, terrain, tidy_coordinate(radius, radius / 10));
    }
}

static void sketch_ring(workbench *bench, tsz_terrain terrain, vector center, double radius, color color)
{
    vector points[RING_STEPS + 1];
    for (int i = 0; i <= RING_STEPS; i++) {
        const double angle = 2 * PI * i / RING_STEPS;
        points[i] = (vector){center.x + radius * cos(angle), 0, center.z + radius * sin(angle)};
        points[i].y = ground_height(bench, terrain, points[i].x, points[i].z);
    }
    overlay_polyline(bench, points, COUNT_OF(points), color);
}

static bool makes_holes(const tsz_terrain_brush *brush)
{
    return brush->action >= TSZ_TERRAIN_BRUSH_CUT;
}

// The inner ring is where the brush starts to fade.
void sketch_brush(workbench *bench, tsz_terrain terrain)
{
    const tsz_terrain_brush *brush = &bench->focus.ground_brush;
    vector place;
    if (!bench->focus.mode || bench->ui.over_panel || bench->mouse == MOUSE_ON_CAMERA ||
        !brush_place(bench, terrain, &place)) {
        return;
    }
    sketch_ring(bench, terrain, place, brush->radius, COLOR_ACCENT);
    if (!makes_holes(brush)) {
        sketch_ring(bench, terrain, place, brush->radius * (1 - brush->softness), 0xffffffc0);
    }
    overlay_handle(bench, place, 0.5f, false, true);
}

static void layer_palette(workbench *bench, tsz_terrain terrain)
{
    ui *ui = &bench->ui;
    tsz_terrain_layer layers[TSZ_TERRAIN_LAYER_LIMIT] = {{.struct_size = sizeof layers[0]}};
    uint32_t count = 0;
    tsz_terrain_get_layers(bench->scene, terrain, layers, COUNT_OF(layers), &count);
    uint32_t *chosen = &bench->focus.ground_brush.layer;
    *chosen = *chosen < count ? *chosen : 0;
    box row = {0};
    for (uint32_t i = 0; i < count; i++) {
        row = i % LAYER_COLUMNS ? row : ui_row(ui, THUMBNAIL_SIDE + 8);
        char tip[32];
        snprintf(tip, sizeof tip, "Ground layer %" PRIu32, i + 1);
        const box area = ui_split(row, i % LAYER_COLUMNS, LAYER_COLUMNS);
        *chosen = palette_button(bench, area, &(swatch){layers[i].image, NULL, layers[i].color}, i == *chosen, tip)
                      ? i
                      : *chosen;
    }
}

static void share_row(ui *ui, const char *label, const char *tip, float *share)
{
    double value = *share;
    ui_number(ui, ui_labelled_row(ui, label, tip), &value, 0, 1, false);
    *share = (float)value;
}

void brush_section(workbench *bench, tsz_terrain terrain)
{
    ui *ui = &bench->ui;
    tsz_terrain_brush *brush = &bench->focus.ground_brush;
    if (!bench->focus.mode || !ui_section(ui, "Brush", true)) {
        return;
    }
    double radius = brush->radius;
    if (ui_number(ui, ui_labelled_row(ui, "radius", "[ and ]"), &radius, 0,
                  MAX_RADIUS_IN_CELLS * cell_size(bench, terrain), false)) {
        set_radius(bench, terrain, radius);
    }
    if (!makes_holes(brush)) {
        share_row(ui, "strength", "How much of the whole change one dab makes.", &brush->strength);
        share_row(ui, "softness", "The outer share of the radius over which it fades.", &brush->softness);
    }
    if (brush->action <= TSZ_TERRAIN_BRUSH_LOWER) {
        ui_number(ui, ui_labelled_row(ui, "height", "How far a dab of full strength moves the ground."), &brush->height,
                  0, 1e6, false);
    } else if (brush->action == TSZ_TERRAIN_BRUSH_PAINT) {
        layer_palette(bench, terrain);
    }
}
