// The keys that work whatever is selected.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/items.h"

static const double small_time_step = 1.0 / 30;

bool frame_items(workbench *bench, tsz_item only)
{
    vector low = {INFINITY, INFINITY, INFINITY};
    vector high = vector_scale(low, -1);
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; i < count; i++) {
        double a[3], b[3];
        bool wanted = only ? items[i] == only : placement_of(bench->scene, items[i]).visible;
        if (wanted && tsz_item_get_bounds(bench->scene, items[i], a, b) == TSZ_OK) {
            low = (vector){fmin(low.x, a[0]), fmin(low.y, a[1]), fmin(low.z, a[2])};
            high = (vector){fmax(high.x, b[0]), fmax(high.y, b[1]), fmax(high.z, b[2])};
        }
    }
    free(items);
    if (low.x <= high.x) {
        box room = free_room(bench);
        box_take_left(&room, bench->selected && room.width < bench->size.x ? MARGIN + TOOLBAR_WIDTH : 0);
        camera_control_frame(&bench->camera_control, &bench->viewport, low, high, room);
    }
    return low.x <= high.x;
}

void command_frame(workbench *bench)
{
    if (frame_items(bench, bench->selected)) {
        bench->show.user_steers = true;
    } else {
        session_notify(bench, "There is nothing with an edge to frame");
    }
}

void command_switch_camera(workbench *bench)
{
    camera_control_switch_type(&bench->camera_control, &bench->viewport);
    bench->show.user_steers = true;
}

void command_toggle_walk(workbench *bench)
{
    bool wanted = bench->camera_control.on_foot = !bench->camera_control.on_foot;
    camera_control_clamp_to_ground(&bench->camera_control, bench->scene);
    bench->show.user_steers = true;
    session_notify(bench, "%s",
                   bench->camera_control.on_foot ? "Walking"
                   : wanted                      ? "Walking needs a terrain and a 3D camera"
                                                 : "Flying");
}

void command_keep_view(workbench *bench)
{
    if (session_edit(bench, tsz_scene_set_camera(bench->scene, &bench->camera_control.camera))) {
        bench->file_camera = camera_of(bench->scene);
        bench->show.user_steers = true;
        session_notify(bench, "This view is now the scene's camera");
    }
}

static void reset_view(workbench *bench)
{
    bench->camera_control = (camera_control){bench->file_camera, bench->show.stop && bench->show.stop->on_foot};
    bench->show.user_steers = false;
}

static bool is_shifted(const workbench *bench)
{
    return bench->input.modifiers & GLFW_MOD_SHIFT;
}

static void save(workbench *bench)
{
    if (is_shifted(bench)) {
        session_save_as(bench);
    } else {
        session_save(bench);
    }
}

static void add_item(workbench *bench)
{
    bench->panels_hidden = false;
    menu_open(bench, MENU_ADD);
}

static void rename_item(workbench *bench)
{
    bench->panels_hidden = false;
    bench->renames = bench->selected;
}

static void reorder_item(workbench *bench)
{
    items_move(bench, bench->input.key == GLFW_KEY_UP ? -1 : 1);
}

static void undo(workbench *bench)
{
    session_step_history(bench, is_shifted(bench) ? 1 : -1);
}

static void redo(workbench *bench)
{
    session_step_history(bench, 1);
}

static void toggle_pause(workbench *bench)
{
    bench->paused = !bench->paused;
}

static void step_clock(workbench *bench)
{
    bench->paused = true;
    bench->time += (bench->input.key == GLFW_KEY_LEFT ? -1 : 1) * (is_shifted(bench) ? 1 : small_time_step);
}

static void rewind_clock(workbench *bench)
{
    bench->time = 0;
}

static void toggle_overlays(workbench *bench)
{
    bench->overlays_shown = !bench->overlays_shown;
}

static void toggle_panels(workbench *bench)
{
    bench->panels_hidden = !bench->panels_hidden;
}

static void show_keys(workbench *bench)
{
    bench->keys_shown = true;
}

static void step_selection(workbench *bench)
{
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    uint32_t place = 0; // `count` stands for no item.
    while (place < count && items[place] != bench->selected) {
        place++;
    }
    place = (place + (bench->input.key == GLFW_KEY_DOWN ? 1 : count)) % (count + 1);
    session_select(bench, place < count ? items[place] : 0);
    free(items);
}

static void step_tour(workbench *bench)
{
    if (bench->show.stop) {
        ptrdiff_t place =
            bench->show.stop - tour_stops + (bench->input.key == GLFW_KEY_PAGE_UP ? TOUR_STOP_COUNT - 1 : 1);
        session_request(bench, &(pending_action){.type = OPEN_STOP, .stop = &tour_stops[place % TOUR_STOP_COUNT]});
    }
}

static const struct command {
    int key;
    bool with_control;
    void (*run)(workbench *bench);
} commands[] = {
    {GLFW_KEY_ESCAPE, false, session_quit},
    {GLFW_KEY_Q, true, session_quit},
    {GLFW_KEY_N, true, session_new},
    {GLFW_KEY_O, true, session_browse},
    {GLFW_KEY_A, true, add_item},
    {GLFW_KEY_I, true, items_browse},
    {GLFW_KEY_D, true, items_duplicate},
    {GLFW_KEY_F2, false, rename_item},
    {GLFW_KEY_UP, true, reorder_item},
    {GLFW_KEY_DOWN, true, reorder_item},
    {GLFW_KEY_DELETE, false, items_delete},
    {GLFW_KEY_DELETE, true, items_delete},
    {GLFW_KEY_S, true, save},
    {GLFW_KEY_Z, true, undo},
    {GLFW_KEY_Y, true, redo},
    {GLFW_KEY_SPACE, false, toggle_pause},
    {GLFW_KEY_LEFT, false, step_clock},
    {GLFW_KEY_RIGHT, false, step_clock},
    {GLFW_KEY_HOME, false, rewind_clock},
    {GLFW_KEY_UP, false, step_selection},
    {GLFW_KEY_DOWN, false, step_selection},
    {GLFW_KEY_O, false, toggle_overlays},
    {GLFW_KEY_TAB, false, toggle_panels},
    {GLFW_KEY_H, false, show_keys},
    {GLFW_KEY_F1, false, show_keys},
    {GLFW_KEY_F, false, command_frame},
    {GLFW_KEY_R, false, reset_view},
    {GLFW_KEY_V, false, command_switch_camera},
    {GLFW_KEY_G, false, command_toggle_walk},
    {GLFW_KEY_K, false, command_keep_view},
    {GLFW_KEY_N, false, step_tour},
    {GLFW_KEY_PAGE_DOWN, false, step_tour},
    {GLFW_KEY_PAGE_UP, false, step_tour},
};

void commands_handle_key(workbench *bench)
{
    const input *input = &bench->input;
    bool with_control = input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER);
    for (size_t i = 0; i < COUNT_OF(commands) && !(input->modifiers & GLFW_MOD_ALT); i++) {
        if (commands[i].key == input->key && commands[i].with_control == with_control) {
            commands[i].run(bench);
        }
    }
}
