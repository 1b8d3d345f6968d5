// Sprites are picked by their rectangles, and dragged by their feet.
#include "viewer/queries.h"
#include "viewer/tools/tool.h"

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

static pick hit_test_sprite(workbench *bench, tsz_sprite sprite)
{
    if (sprite == bench->selected && pointer_distance(bench, foot_of(bench, sprite)) < HANDLE_REACH) {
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
    bool over_floor = bench->viewport.perspective && fabs(bench->viewport.forward.y) > 0.2;
    handle_grab(bench, foot_of(bench, sprite), over_floor ? (vector){0, 1, 0} : bench->viewport.forward);
    return true;
}

static void drag_sprite(workbench *bench, tsz_sprite sprite)
{
    vector to;
    if (handle_follow(bench, &to)) {
        double point_size = viewport_point_size(&bench->viewport, to);
        double position[3];
        vector_store(to, position);
        tsz_placement placement = placement_of(bench->scene, sprite);
        for (int i = 0; i < 3; i++) {
            bool moved = fabs(position[i] - placement.position[i]) > point_size / 2;
            position[i] = moved ? tidy_coordinate(position[i], point_size) : placement.position[i];
        }
        session_edit(bench, tsz_scene_move_sprites(bench->scene, &sprite, position, 1));
    }
}

static void sketch_foot(workbench *bench, tsz_sprite sprite)
{
    overlay_handle(bench, foot_of(bench, sprite), 4, false, sprite == bench->selected);
}

static void sprite_panel(workbench *bench, tsz_sprite sprite)
{
    tsz_sprite_desc desc = {.struct_size = sizeof desc};
    tsz_sprite_get_desc(bench->scene, sprite, &desc);
    if (ui_section(&bench->ui, "Picture", true) && edit_fields(bench, "tsz_sprite_desc", &desc)) {
        session_edit(bench, tsz_sprite_set_desc(bench->scene, sprite, &desc));
    }
}

static const hint sprite_hints[] = {{"Drag", "move the sprite"}, {0}};

const tool sprite_tool = {
    .icon = "☺",
    .hints = sprite_hints,
    .hit_test = hit_test_sprite,
    .panel = sprite_panel,
    .sketch_overlay = sketch_foot,
    .sketch_handles = sketch_foot,
    .press = press_sprite,
    .drag = drag_sprite,
};
