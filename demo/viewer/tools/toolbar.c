// The plate at the window's left edge: the modes of the selected item's tool, and snapping.
#include <stdio.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

enum { TOOLBAR_PADDING = 5, ICON_WIDTH = 22, BUTTON_HEIGHT = 24, CAPTION_ROOM = 48 };

static bool toolbar_button(ui *ui, const char *icon, const char *title, bool chosen, const char *tip)
{
    box row = ui_row(ui, BUTTON_HEIGHT);
    bool clicked = ui_button(ui, row, "", chosen ? BUTTON_CHOSEN : BUTTON_FLAT, tip);
    sketch_text(&ui->sketch, box_take_left(&row, ICON_WIDTH), ALIGN_CENTER, icon, TEXT_SIZE + 1,
                chosen ? COLOR_ACCENT : COLOR_LABEL);
    sketch_text(&ui->sketch, row, ALIGN_LEFT, title, TEXT_SIZE, chosen ? COLOR_ACCENT : COLOR_TEXT);
    return clicked;
}

static void snap_buttons(workbench *bench, bool with_cells)
{
    ui *ui = &bench->ui;
    snapping *snapping = &bench->snapping;
    const bool with_step = snapping->target == SNAP_TO_GRID;
    sketch_text(&ui->sketch, box_inset(ui_row(ui, BUTTON_HEIGHT), 6, 0), ALIGN_LEFT, "Snap to", SMALL_TEXT_SIZE,
                COLOR_FAINT);
    if (with_cells && toolbar_button(ui, "▦", "Cells", snapping->target == SNAP_TO_CELLS,
                                     "Shift+X: the middles, corners and sides of a map's cells")) {
        snap_toggle(bench, SNAP_TO_CELLS);
    }
    if (toolbar_button(ui, "⊞", "Grid", with_step, "X: whole multiples of a step")) {
        snap_toggle(bench, SNAP_TO_GRID);
    }
    double step = snapping->step;
    if (with_step && ui_number(ui, ui_row(ui, BUTTON_HEIGHT), &step, 0, 1e9, false) && step > 0) {
        snapping->step = step;
    }
}

void toolbar_step(workbench *bench)
{
    ui *ui = &bench->ui;
    const tool *tool = tool_for(bench, bench->selected);
    uint32_t mode_count = 0;
    while (tool->modes && tool->modes[mode_count].title) {
        mode_count++;
    }
    const bool with_cells =
        bench->snapping.target == SNAP_TO_CELLS || find_object(bench->scene, TSZ_KIND_TILEMAP, NULL);
    const uint32_t rows = mode_count + (tool->snaps ? 2U + with_cells + (bench->snapping.target == SNAP_TO_GRID) : 0);
    if (!rows || free_room(bench).width == bench->size.x) {
        return;
    }
    const box plate = {MARGIN, 2 * MARGIN + BAR_HEIGHT + (bench->show.stop ? CAPTION_ROOM : 0), TOOLBAR_WIDTH,
                       (float)rows * (BUTTON_HEIGHT + ROW_GAP) - ROW_GAP + 2 * TOOLBAR_PADDING};
    ui_plate(ui, plate);
    ui_scope(ui, "toolbar", 0);
    ui->column = box_inset(plate, TOOLBAR_PADDING, TOOLBAR_PADDING);
    for (uint32_t i = 0; i < mode_count; i++) {
        const mode *mode = &tool->modes[i];
        char tip[ENTRY_SIZE];
        snprintf(tip, sizeof tip, "%c: %s", mode->key, mode->tip);
        if (toolbar_button(ui, mode->icon, mode->title, i == bench->focus.mode, tip)) {
            tool_set_mode(bench, i);
        }
    }
    if (tool->snaps) {
        snap_buttons(bench, with_cells);
    }
}
