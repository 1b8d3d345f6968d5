// The side panel: the list of items, then the selected one's numbers, or the scene's.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/items.h"

enum { ITEM_BUTTON_WIDTH = 26 };

static void item_row(workbench *bench, tsz_item item, uint32_t place)
{
    ui *ui = &bench->ui;
    tsz_placement placement = placement_of(bench->scene, item);
    bool selected = item == bench->selected;
    ui_scope(ui, "item", place);
    box row = ui_row(ui, ROW_HEIGHT);
    if (visibility_button(ui, &row, &placement.visible)) {
        session_edit(bench, tsz_item_set_placement(bench->scene, item, &placement));
    }
    if (ui_button(ui, row, "", selected ? BUTTON_CHOSEN : BUTTON_FLAT, NULL)) {
        session_select(bench, selected ? 0 : item);
    }
    const bool double_clicked = ui->input->double_click && ui->active == ui->next_id && ui->typing != ui->next_id + 1;
    if (double_clicked) {
        session_select(bench, item);
    }
    char label[ENTRY_SIZE];
    snprintf(label, sizeof label, "%s %" PRIu32, type_of(bench->scene, item), place + 1);
    const char *name = name_of(bench->scene, item);
    sketch_text(&ui->sketch, box_take_left(&row, 26), ALIGN_CENTER, tool_for(bench, item)->icon, TEXT_SIZE,
                color_of_index(kind_of(bench->scene, item)));
    sketch_text(&ui->sketch, row, ALIGN_LEFT, *name ? name : label, TEXT_SIZE, selected ? COLOR_ACCENT : COLOR_TEXT);
    snprintf(label, sizeof label, "%s", name);
    if (ui_rename(ui, box_inset(row, -4, 0), label, double_clicked || (selected && bench->renames))) {
        session_edit(bench, tsz_object_set_name(bench->scene, item, label));
    }
}

static void item_buttons(workbench *bench)
{
    ui *ui = &bench->ui;
    box row = ui_row(ui, ROW_HEIGHT);
    const button_style style = bench->selected ? BUTTON_FLAT : BUTTON_DISABLED;
    ui_scope(ui, "item buttons", 0);
    menu_button(bench, box_take_left(&row, LABEL_WIDTH - ROW_GAP), "+  Add an item", MENU_ADD, "Ctrl+A");
    if (ui_button(ui, box_take_right(&row, ITEM_BUTTON_WIDTH), "✕", style, "Ctrl+Delete: delete the item")) {
        items_delete(bench);
    }
    if (ui_button(ui, box_take_right(&row, ITEM_BUTTON_WIDTH), "↓", style, "Ctrl+↓: draw it later")) {
        items_move(bench, 1);
    }
    if (ui_button(ui, box_take_right(&row, ITEM_BUTTON_WIDTH), "↑", style, "Ctrl+↑: draw it earlier")) {
        items_move(bench, -1);
    }
    if (ui_button(ui, box_take_right(&row, ITEM_BUTTON_WIDTH), "❐", style, "Ctrl+D: duplicate the item")) {
        items_duplicate(bench);
    }
    bench->renames |= ui_button(ui, box_take_right(&row, ITEM_BUTTON_WIDTH), "✎", style, "F2: rename the item");
}

static void item_list(workbench *bench)
{
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; bench->renames && i < count; i++) {
        bench->item_page = items[i] == bench->selected ? i / ITEMS_PER_PAGE : bench->item_page;
    }
    ui_scope(&bench->ui, "items", 0);
    uint32_t first = page_turner(&bench->ui, &bench->item_page, count, ITEMS_PER_PAGE);
    for (uint32_t i = first; i < count && i < first + ITEMS_PER_PAGE; i++) {
        item_row(bench, items[i], i);
    }
    bench->renames = false;
    free(items);
}

static void placement_section(workbench *bench, tsz_item item)
{
    ui *ui = &bench->ui;
    if (!ui_section(ui, "Name and place", false)) {
        return;
    }
    char name[ENTRY_SIZE];
    snprintf(name, sizeof name, "%s", name_of(bench->scene, item));
    if (ui_text(ui, ui_labelled_row(ui, "name", "What the game finds it by."), name)) {
        session_edit(bench, tsz_object_set_name(bench->scene, item, name));
    }
    tsz_placement placement = placement_of(bench->scene, item);
    if (edit_fields(bench, "tsz_placement", &placement)) {
        session_edit(bench, tsz_item_set_placement(bench->scene, item, &placement));
    }
}

static void shading_section(workbench *bench, tsz_item item)
{
    tsz_shading shading = {.struct_size = sizeof shading};
    if (ui_section(&bench->ui, "Tint and shader", false) &&
        tsz_item_get_shading(bench->scene, item, &shading) == TSZ_OK && edit_fields(bench, "tsz_shading", &shading)) {
        session_edit(bench, tsz_item_set_shading(bench->scene, item, &shading));
    }
}

static void scene_section(workbench *bench)
{
    ui *ui = &bench->ui;
    if (!ui_section(ui, "Scene", false)) {
        return;
    }
    tsz_scene_settings settings = settings_of(bench->scene);
    if (edit_fields(bench, "tsz_scene_settings", &settings)) {
        session_edit(bench, tsz_scene_set_settings(bench->scene, &settings));
    }
    if (ui_button(ui, ui_labelled_row(ui, "camera", NULL), "Keep this view", BUTTON_PLAIN, "K")) {
        command_keep_view(bench);
    }
}

void inspector_step(workbench *bench)
{
    ui *ui = &bench->ui;
    if (free_room(bench).width == bench->size.x) {
        return; // The window is too small for a panel.
    }
    float left = ui->size.x - MARGIN - SIDE_PANEL_WIDTH;
    float top = left < bench->top_bar_width + 2 * MARGIN ? BAR_HEIGHT + 2 * MARGIN : MARGIN;
    ui_panel_begin(ui, &bench->inspector,
                   (box){left, top, SIDE_PANEL_WIDTH, ui->size.y - top - BAR_HEIGHT - 2 * MARGIN});
    item_buttons(bench);
    item_list(bench);
    if (bench->selected) {
        tool_for(bench, bench->selected)->panel(bench, bench->selected);
        placement_section(bench, bench->selected);
        shading_section(bench, bench->selected);
    } else {
        scene_section(bench);
    }
    ui_scroll_end(ui, &bench->inspector);
}
