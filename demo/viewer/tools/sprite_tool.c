// Sprites are picked by their rectangles, dragged by their feet, and scaled and turned by handles.
#include "viewer/queries.h"
#include "viewer/tools/tool.h"

enum { PART_FOOT, PART_SCALE, PART_TURN, PART_COUNT };
enum { TURN_HANDLE_GAP = 22 };

static const double snapped_turn = 15;
static const double snapped_scale = 0.25;

static vector foot_of(workbench *bench, tsz_sprite sprite)
{
    tsz_placement placement = placement_of(bench->scene, sprite);
    return vector_of(placement.position);
}

// The rectangle in the window around its box. False if that is out of sight.
static bool find_rectangle(workbench *bench, tsz_sprite sprite, point *low, point *high)
{
    double ends[2][3];
    *low = (point){INFINITY, INFINITY};
    *high = (point){-INFINITY, -INFINITY};
    bool seen = tsz_item_get_bounds(bench->scene, sprite, ends[0], ends[1]) == TSZ_OK;
    for (int corner = 0; seen && corner < 8; corner++) {
        point at = {0};
        seen = viewport_project(&bench->viewport,
                                (vector){ends[corner & 1][0], ends[corner >> 1 & 1][1], ends[corner >> 2][2]}, &at);
        *low = (point){fminf(low->x, at.x), fminf(low->y, at.y)};
        *high = (point){fmaxf(high->x, at.x), fmaxf(high->y, at.y)};
    }
    return seen;
}

// A sprite that faces the camera has no plane of its own, and so only its foot.
typedef struct frame {
    int part_count;
    vector parts[PART_COUNT];
    vector corners[4]; // Clockwise from the top left.
    vector normal;
} frame;

static frame frame_of(workbench *bench, tsz_sprite sprite)
{
    frame frame = {.part_count = 1, .parts = {foot_of(bench, sprite)}};
    tsz_sprite_desc desc = {.struct_size = sizeof desc};
    uint32_t size[2];
    tsz_sprite_get_desc(bench->scene, sprite, &desc);
    if (sprite != bench->selected || desc.facing != TSZ_SPRITE_FACING_FIXED || !desc.image ||
        tsz_image_get_pixels(bench->scene, desc.image, &size[0], &size[1], NULL) != TSZ_OK) {
        return frame;
    }
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = desc.region[2 + axis] ? desc.region[2 + axis] : size[axis] - desc.region[axis];
    }
    double matrix[16];
    tsz_item_get_matrix(bench->scene, sprite, matrix);
    const double y_sign = settings_of(bench->scene).y_axis == TSZ_Y_UP ? -1 : 1;
    for (int i = 0; i < 4; i++) {
        const double across = (i == 1 || i == 2) - (double)desc.pivot[0];
        const double down = (i >= 2) - (double)desc.pivot[1];
        frame.corners[i] = transform_point(matrix, (vector){across * size[0], down * size[1] * y_sign, 0});
    }
    // The handles are on the sides that are far from the foot.
    const int far = desc.pivot[1] >= 0.5f ? 0 : 3;
    const vector middle = vector_mix(frame.corners[far], frame.corners[far ^ 1], 0.5);
    const vector outward = vector_unit(vector_subtract(frame.corners[far], frame.corners[3 - far]));
    frame.parts[PART_SCALE] = frame.corners[desc.pivot[0] > 0.5f ? far : far ^ 1];
    frame.parts[PART_TURN] =
        vector_step(middle, outward, TURN_HANDLE_GAP * viewport_point_size(&bench->viewport, middle));
    frame.normal = vector_unit(vector_cross(matrix_column(matrix, 0), matrix_column(matrix, 1)));
    const bool has_room = vector_distance(frame.parts[PART_SCALE], frame.parts[PART_FOOT]) >
                          2 * HANDLE_REACH * viewport_point_size(&bench->viewport, middle);
    frame.part_count = has_room ? PART_COUNT : 1;
    return frame;
}

static int part_under_pointer(workbench *bench, const frame *frame)
{
    for (int part = 0; part < frame->part_count; part++) {
        if (pointer_distance(bench, frame->parts[part]) < HANDLE_REACH) {
            return part;
        }
    }
    return NO_HANDLE;
}

static pick hit_test_sprite(workbench *bench, tsz_sprite sprite)
{
    const frame frame = frame_of(bench, sprite);
    if (sprite == bench->selected && part_under_pointer(bench, &frame) != NO_HANDLE) {
        return PICK_HANDLE;
    }
    point low;
    point high;
    point at = bench->input.pointer;
    bool inside = find_rectangle(bench, sprite, &low, &high) && at.x >= low.x && at.x <= high.x && at.y >= low.y &&
                  at.y <= high.y;
    return inside ? PICK_LINE : PICK_NONE;
}

static bool press_sprite(workbench *bench, tsz_sprite sprite)
{
    if (bench->input.pressed != BUTTON_LEFT || hit_test_sprite(bench, sprite) == PICK_NONE) {
        return false;
    }
    const frame frame = frame_of(bench, sprite);
    const int part = part_under_pointer(bench, &frame);
    bench->focus.part = part == NO_HANDLE ? PART_FOOT : part;
    bench->focus.placement = placement_of(bench->scene, sprite);
    bool over_floor = bench->viewport.perspective && fabs(bench->viewport.forward.y) > 0.2;
    const vector slide = over_floor ? (vector){0, 1, 0} : bench->viewport.forward;
    handle_grab(bench, frame.parts[bench->focus.part], part > PART_FOOT ? frame.normal : slide);
    return true;
}

static void scale_or_turn(workbench *bench, tsz_sprite sprite)
{
    const focus *focus = &bench->focus;
    tsz_placement placement = focus->placement;
    vector hit;
    if (!viewport_hit_plane(&bench->viewport, bench->input.pointer, focus->held, focus->normal, &hit)) {
        return;
    }
    const vector from = vector_subtract(focus->held, vector_of(placement.position));
    const vector to = vector_subtract(vector_add(hit, focus->grab), vector_of(placement.position));
    const bool snapped = bench->snapping.target != SNAP_OFF;
    if (focus->part == PART_TURN) {
        const double sign = placement.scale[0] * placement.scale[1] < 0 ? -1 : 1;
        const double turn = sign * atan2(vector_dot(vector_cross(from, to), focus->normal), vector_dot(from, to));
        const double step = snapped ? snapped_turn : 1;
        placement.rotation[2] =
            (float)(round(remainder(placement.rotation[2] + turn * 180 / PI, 360) / step) * step + 0.0);
    } else {
        const double factor = vector_dot(from, to) / vector_dot(from, from);
        const double stepped = fmax(round(factor / snapped_scale), 1) * snapped_scale;
        for (int axis = 0; axis < 2; axis++) {
            const double scale = placement.scale[axis] * (snapped ? stepped : fmax(factor, 0.01));
            placement.scale[axis] = (float)(snapped ? scale : tidy_coordinate(scale, fabs(scale) / 100));
        }
    }
    session_edit(bench, tsz_item_set_placement(bench->scene, sprite, &placement));
}

static void drag_sprite(workbench *bench, tsz_sprite sprite)
{
    vector to;
    if (bench->focus.part != PART_FOOT) {
        scale_or_turn(bench, sprite);
    } else if (handle_follow(bench, &to)) {
        move_item(bench, sprite, to);
    }
}

static void sketch_foot(workbench *bench, tsz_sprite sprite)
{
    overlay_handle(bench, foot_of(bench, sprite), 4, false, sprite == bench->selected);
}

static void sketch_sprite_handles(workbench *bench, tsz_sprite sprite)
{
    const frame frame = frame_of(bench, sprite);
    for (int i = 0; i < 4 && frame.part_count == PART_COUNT; i++) {
        overlay_stroke(bench, frame.corners[i], frame.corners[(i + 1) % 4], 0xffffffb0);
    }
    for (int part = PART_SCALE; part < frame.part_count; part++) {
        overlay_handle(bench, frame.parts[part], 3.5f, part == PART_SCALE, false);
    }
    sketch_foot(bench, sprite);
}

static void sprite_panel(workbench *bench, tsz_sprite sprite)
{
    tsz_sprite_desc desc = {.struct_size = sizeof desc};
    tsz_sprite_get_desc(bench->scene, sprite, &desc);
    if (ui_section(&bench->ui, "Picture", true) && edit_fields(bench, "tsz_sprite_desc", &desc)) {
        session_edit(bench, tsz_sprite_set_desc(bench->scene, sprite, &desc));
    }
}

static const hint sprite_hints[] = {
    {"Drag", "move the sprite"}, {"■", "scale it"}, {"●", "turn it"}, {"X", "snap"}, {0}};

const tool sprite_tool = {
    .icon = "☺",
    .hints = sprite_hints,
    .snaps = true,
    .hit_test = hit_test_sprite,
    .panel = sprite_panel,
    .sketch_overlay = sketch_foot,
    .sketch_handles = sketch_sprite_handles,
    .press = press_sprite,
    .drag = drag_sprite,
};
