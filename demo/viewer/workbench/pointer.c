// Decides who gets the mouse: a panel, the selected item's tool, or the camera.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

// The item with the closest hold on the pointer. Among equals the selected one wins, then the one drawn last.
static tsz_item item_under_pointer(workbench *bench, pick *closest)
{
    tsz_item found = 0;
    int32_t found_order = 0;
    *closest = PICK_NONE;
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; i < count; i++) {
        tsz_placement placement = placement_of(bench->scene, items[i]);
        pick pick = placement.visible ? tool_for(bench, items[i])->hit_test(bench, items[i]) : PICK_NONE;
        int32_t order = items[i] == bench->selected && pick >= PICK_LINE ? INT32_MAX : placement.order;
        if (pick > *closest || (pick && pick == *closest && order >= found_order)) {
            *closest = pick;
            found = items[i];
            found_order = order;
        }
    }
    free(items);
    return found;
}

static void hover(workbench *bench)
{
    const input *input = &bench->input;
    if (bench->ui.over_panel || bench->focus.mode) {
        bench->hovered = 0;
    } else if (input->pressed || input->motion.x != 0 || input->motion.y != 0) {
        pick pick;
        tsz_item item = item_under_pointer(bench, &pick);
        bench->hovered = pick >= PICK_LINE ? item : 0;
        // A handle can be dragged without selecting its item first.
        if (input->pressed == BUTTON_LEFT && pick == PICK_HANDLE) {
            session_select(bench, item);
        }
    }
}

static void move_camera(workbench *bench)
{
    input *input = &bench->input;
    bool moved = bench->mouse == MOUSE_ON_CAMERA && input->dragged &&
                 camera_control_drag(&bench->camera_control, &bench->viewport, input);
    moved |= !bench->ui.over_panel && camera_control_zoom(&bench->camera_control, &bench->viewport, input);
    if (moved) {
        bench->show.user_steers = true;
        camera_control_clamp_to_ground(&bench->camera_control, bench->scene);
    }
    if (bench->mouse == MOUSE_ON_CAMERA && input->released == BUTTON_LEFT && !input->dragged) {
        pick pick;
        session_select(bench, item_under_pointer(bench, &pick));
    }
}

void pointer_step(workbench *bench)
{
    const input *input = &bench->input;
    const tool *tool;
    if (bench->mouse == MOUSE_FREE) {
        hover(bench);
        if (input->pressed && bench->ui.over_panel) {
            bench->mouse = MOUSE_ON_PANEL;
        } else if (input->pressed) {
            tool = tool_for(bench, bench->selected);
            bench->mouse = tool->press && tool->press(bench, bench->selected) ? MOUSE_ON_TOOL : MOUSE_ON_CAMERA;
        }
    }
    tool = tool_for(bench, bench->selected);
    if (bench->mouse == MOUSE_ON_TOOL && input->dragged && (input->motion.x != 0 || input->motion.y != 0)) {
        tool->drag(bench, bench->selected);
    }
    if (bench->mouse == MOUSE_ON_TOOL && !input->buttons && tool->release) {
        tool->release(bench, bench->selected);
    }
    if (input->key && bench->pending_action.type == STAY && !input->buttons) {
        tool_handle_key(bench);
    }
    move_camera(bench);
    if (!input->buttons) {
        bench->mouse = MOUSE_FREE;
    }
}
