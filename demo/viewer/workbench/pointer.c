// Decides who gets the mouse: a panel, the selected item's tool, or the camera.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

// The item with the closest hold on the pointer. Among equals the selected one wins, then the one drawn last.
static tsz_item item_under_pointer(workbench *bench, contact *closest)
{
    tsz_item found = 0;
    int32_t found_order = 0;
    *closest = CONTACT_NONE;
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; i < count; i++) {
        tsz_placement placement = placement_of(bench->scene, items[i]);
        contact contact = placement.visible ? tool_for(bench, items[i])->touch(bench, items[i]) : CONTACT_NONE;
        int32_t order = items[i] == bench->selected && contact >= CONTACT_LINE ? INT32_MAX : placement.order;
        if (contact > *closest || (contact && contact == *closest && order >= found_order)) {
            *closest = contact;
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
    if (bench->ui.over_panel || bench->focus.painting) {
        bench->hovered = 0;
    } else if (input->pressed || input->motion.x != 0 || input->motion.y != 0) {
        contact contact;
        tsz_item item = item_under_pointer(bench, &contact);
        bench->hovered = contact >= CONTACT_LINE ? item : 0;
        // A handle can be dragged without selecting its item first.
        if (input->pressed == BUTTON_LEFT && contact == CONTACT_HANDLE) {
            session_select(bench, item);
        }
    }
}

static void steer(workbench *bench)
{
    input *input = &bench->input;
    bool moved =
        bench->mouse == MOUSE_ON_CAMERA && input->dragged && navigator_drag(&bench->navigator, &bench->lens, input);
    moved |= !bench->ui.over_panel && navigator_zoom(&bench->navigator, &bench->lens, input);
    if (moved) {
        bench->show.user_steers = true;
        navigator_meet_ground(&bench->navigator, bench->scene);
    }
    if (bench->mouse == MOUSE_ON_CAMERA && input->released == BUTTON_LEFT && !input->dragged) {
        contact contact;
        session_select(bench, item_under_pointer(bench, &contact));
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
    if (input->key && tool->key && bench->departure.type == STAY && !input->buttons) {
        tool->key(bench, bench->selected);
    }
    steer(bench);
    if (!input->buttons) {
        bench->mouse = MOUSE_FREE;
    }
}
