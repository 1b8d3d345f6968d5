// Beams: their points are dragged, added and removed, and the overlay shows the polyline and the frames.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

enum { MAX_FRAMES_SHOWN = 64, FRAME_SPACING = 44, AXIS_LENGTH = 18 };

// Looking down more steeply than this sine, points are dragged over the floor.
static const double floor_view = 0.2;

typedef struct path {
    float *xyz;
    uint32_t count;
    double matrix[16];
    vector lift;
} path;

static tsz_beam_desc desc_of(workbench *bench, tsz_beam beam)
{
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    tsz_beam_get_desc(bench->scene, beam, &desc);
    return desc;
}

static path read_path(workbench *bench, tsz_beam beam)
{
    path path = {.lift.y = desc_of(bench, beam).lift * (settings_of(bench->scene).y_axis == TSZ_Y_UP ? 1.0 : -1.0)};
    path.xyz = beam_path(bench->scene, beam, &path.count);
    tsz_item_get_matrix(bench->scene, beam, path.matrix);
    return path;
}

static void write_path(workbench *bench, tsz_beam beam, const path *path)
{
    bench->show.user_routes |= session_edit(bench, tsz_beam_set_path(bench->scene, beam, path->xyz, path->count));
}

// Lifted, so that the handle is on the beam that is seen.
static vector point_at(const path *path, uint32_t index)
{
    return vector_add(transform_point(path->matrix, vector_of_floats(&path->xyz[3 * index])), path->lift);
}

// Rounds only the coordinates that move, so that a flat path stays exactly flat.
static void move_point(workbench *bench, path *path, uint32_t index, vector world)
{
    double local[3];
    vector_store(untransform_point(path->matrix, vector_subtract(world, path->lift)), local);
    for (int axis = 0; axis < 3; axis++) {
        double size = pointer_precision(bench, world) / vector_length(matrix_column(path->matrix, axis));
        float *coordinate = &path->xyz[3 * index + axis];
        if (isfinite(size) && fabs(local[axis] - *coordinate) > size / 100) {
            *coordinate = (float)tidy_coordinate(local[axis], size);
        }
    }
}

static int point_under_pointer(workbench *bench, const path *path)
{
    int found = NO_HANDLE;
    float least = HANDLE_REACH;
    for (uint32_t i = 0; i < path->count; i++) {
        float distance = pointer_distance(bench, point_at(path, i));
        if (distance < least) {
            least = distance;
            found = (int)i;
        }
    }
    return found;
}

// The leg that ends at the point whose index is returned; 0 for none within `reach`.
static uint32_t leg_under_pointer(workbench *bench, const path *path, float reach, double *share)
{
    uint32_t found = 0;
    for (uint32_t i = 1; i < path->count; i++) {
        double along;
        float distance = pointer_distance_to_line(bench, point_at(path, i - 1), point_at(path, i), &along);
        if (distance < reach) {
            reach = distance;
            found = i;
            *share = along;
        }
    }
    return found;
}

static pick hit_test_beam(workbench *bench, tsz_beam beam)
{
    path path = read_path(bench, beam);
    double share;
    pick pick = point_under_pointer(bench, &path) != NO_HANDLE            ? PICK_HANDLE
                : leg_under_pointer(bench, &path, 2 * LINE_REACH, &share) ? PICK_LINE
                                                                          : PICK_NONE;
    free(path.xyz);
    return pick;
}

static vector drag_normal(const workbench *bench)
{
    const viewport *viewport = &bench->viewport;
    bool over_floor = viewport->perspective && fabs(viewport->forward.y) > floor_view;
    if (over_floor && !(bench->input.modifiers & GLFW_MOD_SHIFT)) {
        return (vector){0, 1, 0};
    }
    return fabs(viewport->up.y) > floor_view ? (vector){viewport->forward.x, 0, viewport->forward.z}
                                             : viewport->forward;
}

// `like` is the point that the new one starts as a copy of.
static void insert_point(workbench *bench, tsz_beam beam, path *path, uint32_t index, uint32_t like, vector world)
{
    float copy[3];
    memcpy(copy, &path->xyz[3 * like], sizeof copy);
    memmove(&path->xyz[3 * index + 3], &path->xyz[3 * index], (path->count++ - index) * sizeof copy);
    memcpy(&path->xyz[3 * index], copy, sizeof copy);
    move_point(bench, path, index, world);
    write_path(bench, beam, path);
    bench->focus.handle = (int)index;
}

static void add_point(workbench *bench, tsz_beam beam, path *path)
{
    double share = 0;
    uint32_t leg = leg_under_pointer(bench, path, 2 * LINE_REACH, &share);
    vector world;
    if (leg) {
        insert_point(bench, beam, path, leg, leg, vector_mix(point_at(path, leg - 1), point_at(path, leg), share));
    } else if (path->count == 0) {
        memset(path->xyz, 0, 3 * sizeof *path->xyz);
        if (pointer_on_plane(bench, point_at(path, 0), drag_normal(bench), &world)) {
            insert_point(bench, beam, path, 0, 0, world);
        }
    } else if (pointer_on_plane(bench, point_at(path, path->count - 1), drag_normal(bench), &world)) {
        insert_point(bench, beam, path, path->count, path->count - 1, world);
    }
}

static bool press_beam(workbench *bench, tsz_beam beam)
{
    const input *input = &bench->input;
    if (input->pressed != BUTTON_LEFT) {
        return false;
    }
    path path = read_path(bench, beam);
    bench->focus.handle = point_under_pointer(bench, &path);
    if (bench->focus.handle == NO_HANDLE && (input->double_click || (input->modifiers & GLFW_MOD_CONTROL))) {
        add_point(bench, beam, &path);
    }
    if (bench->focus.handle != NO_HANDLE) {
        handle_grab(bench, point_at(&path, (uint32_t)bench->focus.handle), drag_normal(bench));
    }
    free(path.xyz);
    return bench->focus.handle != NO_HANDLE;
}

static void drag_beam(workbench *bench, tsz_beam beam)
{
    path path = read_path(bench, beam);
    uint32_t index = (uint32_t)bench->focus.handle;
    vector moved;
    if (index < path.count && handle_follow(bench, &moved)) {
        move_point(bench, &path, index, moved);
        write_path(bench, beam, &path);
    }
    free(path.xyz);
}

static void key_beam(workbench *bench, tsz_beam beam)
{
    if (bench->focus.handle == NO_HANDLE || !take_delete_key(bench)) {
        return;
    }
    path path = read_path(bench, beam);
    uint32_t index = (uint32_t)bench->focus.handle;
    if (index >= path.count || path.count <= 2) {
        session_notify(bench, "%s", path.count <= 2 ? "A beam needs two points" : "Click a point first");
    } else {
        memmove(&path.xyz[3 * index], &path.xyz[3 * index + 3], (--path.count - index) * 3 * sizeof *path.xyz);
        write_path(bench, beam, &path);
        bench->focus.handle = NO_HANDLE;
    }
    free(path.xyz);
}

static void sketch_polyline(workbench *bench, const path *path, color color)
{
    for (uint32_t i = 1; i < path->count; i++) {
        overlay_line(bench, point_at(path, i - 1), point_at(path, i), 1.2f, color);
    }
}

static void sketch_beam_handles(workbench *bench, tsz_beam beam)
{
    bool selected = beam == bench->selected;
    path path = read_path(bench, beam);
    if (!bench->overlays_shown) {
        sketch_polyline(bench, &path, color_with_alpha(COLOR_WHITE, selected ? 0x90 : 0x40));
    }
    for (uint32_t i = 0; i < path.count; i++) {
        overlay_handle(bench, point_at(&path, i), selected ? 4 : 3, false, selected && (int)i == bench->focus.handle);
    }
    free(path.xyz);
}

static void sketch_frames(workbench *bench, tsz_beam beam)
{
    double length = 0;
    tsz_beam_get_length(bench->scene, beam, &length);
    tsz_beam_frame frame;
    for (double distance = 0;
         distance <= length && tsz_beam_get_frame(bench->scene, beam, distance, &frame) == TSZ_OK;) {
        vector at = vector_of(frame.position);
        double size = viewport_point_size(&bench->viewport, at);
        const float *axes[] = {frame.side, frame.normal, frame.binormal};
        const color colors[] = {COLOR_AXIS_X, COLOR_AXIS_Y, COLOR_AXIS_Z};
        for (size_t i = 0; i < COUNT_OF(axes); i++) {
            overlay_stroke(bench, at, vector_step(at, vector_of_floats(axes[i]), AXIS_LENGTH * size), colors[i]);
        }
        distance += fmax(FRAME_SPACING * size, length / MAX_FRAMES_SHOWN);
    }
}

static void sketch_beam_overlay(workbench *bench, tsz_beam beam)
{
    path path = read_path(bench, beam);
    sketch_polyline(bench, &path, color_with_alpha(COLOR_ACCENT, 0xc0));
    free(path.xyz);
    uint32_t count;
    tsz_beam_frame *line = beam_centerline(bench->scene, beam, &count);
    for (uint32_t i = 1; i < count; i++) {
        overlay_line(bench, vector_of(line[i - 1].position), vector_of(line[i].position), 1.2f, COLOR_WHITE);
    }
    free(line);
    sketch_frames(bench, beam);
}

static void gradient_section(workbench *bench, tsz_beam_material material)
{
    ui *ui = &bench->ui;
    float stops[TSZ_BEAM_COLOR_LIMIT][4];
    uint32_t count = 0;
    tsz_beam_material_get_colors(bench->scene, material, stops[0], TSZ_BEAM_COLOR_LIMIT, &count);
    if (!count || !ui_section(ui, "Colours", true)) {
        return;
    }
    box row = ui_row(ui, ROW_HEIGHT);
    bool remove = ui_button(ui, box_take_right(&row, 28), "−", count > 1 ? BUTTON_FLAT : BUTTON_DISABLED,
                            "Removes the last stop.");
    bool add = ui_button(ui, box_take_right(&row, 28), "+",
                         count < TSZ_BEAM_COLOR_LIMIT ? BUTTON_FLAT : BUTTON_DISABLED, "Adds a stop at the target.");
    uint32_t spans = count > 1 ? count - 1 : 1;
    box bar = box_inset(row, 0, 5);
    for (uint32_t i = 0; i < spans; i++) {
        sketch_gradient(&ui->sketch, box_take_left(&bar, row.width / (float)spans), 0, false, color_of_floats(stops[i]),
                        color_of_floats(stops[count > 1 ? i + 1 : i]));
    }
    bool changed = add || remove;
    for (uint32_t i = 0; i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, i == 0 ? "source" : i + 1 == count ? "target" : "stop %u", i + 1);
        changed |= ui_color(ui, ui_labelled_row(ui, label, NULL), stops[i]);
    }
    if (add) {
        memcpy(stops[count], stops[count - 1], sizeof stops[0]);
    }
    if (changed) {
        session_edit(bench, tsz_beam_material_set_colors(bench->scene, material, stops[0], count + add - remove));
    }
}

static void path_section(workbench *bench, tsz_beam beam)
{
    ui *ui = &bench->ui;
    double length = 0;
    double repeats = 0;
    tsz_beam_get_length(bench->scene, beam, &length);
    tsz_beam_get_uv_repeats(bench->scene, beam, &repeats);
    char text[ENTRY_SIZE];
    snprintf(text, sizeof text, "%.4g, %.3g turns", length, repeats);
    ui_readout(ui, "length", text);

    path path = read_path(bench, beam);
    uint32_t index = (uint32_t)bench->focus.handle;
    if (index < path.count && edit_floats(bench, "point", &path.xyz[3 * index], 3)) {
        write_path(bench, beam, &path);
    }
    free(path.xyz);
    tsz_beam_desc desc = desc_of(bench, beam);
    if (edit_fields(bench, "tsz_beam_desc", &desc)) {
        session_edit(bench, tsz_beam_set_desc(bench->scene, beam, &desc));
    }
}

static void beam_panel(workbench *bench, tsz_beam beam)
{
    tsz_beam_material material = desc_of(bench, beam).material;
    tsz_beam_material_desc look = {.struct_size = sizeof look};
    if (material && tsz_beam_material_get_desc(bench->scene, material, &look) == TSZ_OK) {
        gradient_section(bench, material);
        if (ui_section(&bench->ui, "Look", true) && edit_fields(bench, "tsz_beam_material_desc", &look)) {
            session_edit(bench, tsz_beam_material_set_desc(bench->scene, material, &look));
        }
    }
    if (ui_section(&bench->ui, "Path", true)) {
        path_section(bench, beam);
    }
}

static const hint hints[] = {
    {"Drag", "move a point"},
    {"Shift+drag", "raise it, in 3D"},
    {"Ctrl+click", "add a point"},
    {"Delete", "remove it"},
    {0},
};

const tool beam_tool = {
    .icon = "∿",
    .hints = hints,
    .snaps = true,
    .hit_test = hit_test_beam,
    .panel = beam_panel,
    .sketch_overlay = sketch_beam_overlay,
    .sketch_handles = sketch_beam_handles,
    .press = press_beam,
    .drag = drag_beam,
    .key = key_beam,
};
