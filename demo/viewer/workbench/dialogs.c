// What floats over the middle of the window: errors, notices, the key list, and questions about files.
#include <stdio.h>
#include <string.h>

#include "viewer/tools/tool.h"
#include "viewer/workbench/items.h"

enum { MESSAGE_WIDTH = 720, KEY_COLUMN_WIDTH = 300, KEY_WIDTH = 116 };

static const double least_notice_seconds = 1.5;
static const double seconds_per_letter = 0.06;

// Returns the bottom of the banner.
static float banner(workbench *bench, float top, const char *title, const char *message, color color)
{
    ui *ui = &bench->ui;
    box room = free_room(bench);
    box_take_left(&room, bench->selected && room.width < bench->size.x ? MARGIN + TOOLBAR_WIDTH : 0);
    float width = fminf(MESSAGE_WIDTH, room.width - 2 * MARGIN);
    box text = {room.x + (room.width - width) / 2 + DIALOG_PADDING, top + 34, width - 2 * DIALOG_PADDING, 0};
    box plate = {text.x - DIALOG_PADDING, top, width, sketch_paragraph(&ui->sketch, text, message, TEXT_SIZE, 0) + 48};
    ui_plate(ui, plate);
    sketch_fill(&ui->sketch, plate, PANEL_RADIUS, color_with_alpha(color, 0x1c));
    sketch_outline(&ui->sketch, plate, PANEL_RADIUS, 2, color);
    sketch_text(&ui->sketch, (box){text.x, top + 10, text.width, ROW_HEIGHT}, ALIGN_LEFT, title, TEXT_SIZE, color);
    sketch_paragraph(&ui->sketch, text, message, TEXT_SIZE, COLOR_TEXT);
    return top + plate.height;
}

static void notice(workbench *bench)
{
    ui *ui = &bench->ui;
    if (bench->notice_end == 0) {
        bench->notice_end = bench->now + least_notice_seconds + seconds_per_letter * (double)strlen(bench->notice);
    }
    if (bench->now > bench->notice_end) {
        bench->notice[0] = '\0';
        return;
    }
    box room = free_room(bench);
    box text = {0, 0, fminf(sketch_text_width(&ui->sketch, bench->notice, TEXT_SIZE) + 1, room.width - 6 * MARGIN), 0};
    text.height = sketch_paragraph(&ui->sketch, text, bench->notice, TEXT_SIZE, 0);
    text.x = (room.width - text.width) / 2;
    text.y = room.y + room.height - 2 * MARGIN - text.height;
    sketch_fill(&ui->sketch, box_inset(text, -14, -7), 15, COLOR_ACCENT);
    sketch_paragraph(&ui->sketch, text, bench->notice, TEXT_SIZE, COLOR_ON_ACCENT);
}

static void show_first_warning(workbench *bench, float top)
{
    const char *warnings = bench->document.warnings;
    const int length = (int)strcspn(warnings, "\n");
    char first[MESSAGE_SIZE];
    snprintf(first, sizeof first, "%.*s", length, warnings);
    bool more = warnings[length] && warnings[length + 1];
    banner(bench, top, more ? "⚠  Warnings; the terminal lists them all" : "⚠  Warning", first, COLOR_ACCENT);
}

void messages_step(workbench *bench)
{
    float top = MARGIN + BAR_HEIGHT + (bench->show.stop ? 5 * MARGIN : MARGIN);
    if (*bench->problem) {
        top = banner(bench, top, "⚠  The last good scene is still shown", bench->problem, COLOR_ERROR) + MARGIN;
    }
    if (*bench->draw_problem) {
        top = banner(bench, top, "⚠  The scene cannot be drawn", bench->draw_problem, COLOR_ERROR) + MARGIN;
    }
    if (*bench->document.warnings && !bench->panels_hidden) {
        show_first_warning(bench, top);
    }
    if (*bench->notice) {
        notice(bench);
    }
}

static const hint file_keys[] = {
    {"Ctrl+N", "new scene"},
    {"Ctrl+O", "open"},
    {"Ctrl+S", "save; with Shift, save as"},
    {"Ctrl+Z", "undo"},
    {"Ctrl+Y", "redo"},
    {"O", "overlays"},
    {"Tab", "hide the panels"},
    {"N, PgUp", "next and last tour scene"},
    {"Esc", "quit"},
    {0},
};

static const hint item_keys[] = {
    {"Click, ↑ ↓", "select"},  {"Ctrl+A", "add"},
    {"Ctrl+I", "add a file"},  {"Ctrl+D", "duplicate"},
    {"F2", "rename"},          {"Ctrl+↑ ↓", "move in the list"},
    {"Ctrl+Delete", "delete"}, {0},
};

static const hint camera_keys[] = {
    {"Drag", "pan in 2D, orbit in 3D"},
    {"Middle drag", "pan; so does Shift+drag"},
    {"Right drag", "look around"},
    {"Wheel", "zoom"},
    {"WASD, Q E", "move; Shift hurries"},
    {"G", "walk or fly"},
    {"V", "2D or 3D"},
    {"F", "frame the selection"},
    {"R", "back to the scene's camera"},
    {"K", "keep this view in the scene"},
    {0},
};

static const hint clock_keys[] = {{"Space", "pause"}, {"← →", "step; Shift, a second"}, {"Home", "back to 0"}, {0}};

static const hint number_keys[] = {{"Drag", "change; Shift is finer"}, {"Click", "type a value"}, {0}};

static const hint snap_keys[] = {{"X", "snap to a grid"}, {"Shift+X", "snap to a map's cells"}, {0}};

typedef struct key_group {
    const char *title;
    const hint *hints; // Either may be null.
    const mode *modes;
} key_group;

static void key_row(ui *ui, box *row, const char *key, const char *action, bool shown)
{
    box words = box_take_top(row, ROW_HEIGHT);
    box cap = box_take_left(&words, KEY_WIDTH);
    if (shown) {
        ui_key_cap(ui, &cap, key);
        sketch_text(&ui->sketch, words, ALIGN_LEFT, action, TEXT_SIZE, COLOR_LABEL);
    }
}

// Returns the group's height.
static float list_group(ui *ui, const key_group *group, point corner, bool shown)
{
    box row = {corner.x, corner.y, KEY_COLUMN_WIDTH, 0};
    const box title = box_take_top(&row, ROW_HEIGHT);
    if (shown) {
        sketch_text(&ui->sketch, title, ALIGN_LEFT, group->title, TEXT_SIZE, COLOR_ACCENT);
    }
    for (const hint *hint = group->hints; hint && hint->key; hint++) {
        key_row(ui, &row, hint->key, hint->action, shown);
    }
    for (const mode *mode = group->modes; mode && mode->title; mode++) {
        char action[ENTRY_SIZE];
        snprintf(action, sizeof action, "the %s tool", mode->title);
        key_row(ui, &row, (const char[]){(char)mode->key, '\0'}, action, shown);
    }
    return row.y - corner.y;
}

// Flows the groups down columns of a given height, and returns the size that they take. Sketches only if `shown`.
static point flow_keys(ui *ui, box area, bool shown)
{
    const key_group groups[] = {
        {"Workbench", file_keys, NULL},
        {"Items", item_keys, NULL},
        {"Clock", clock_keys, NULL},
        {"Numbers", number_keys, NULL},
        {"Camera", camera_keys, NULL},
        {"Snapping", snap_keys, NULL},
        {"Beams", beam_tool.hints, beam_tool.modes},
        {"Shapes", shape_tool.hints, shape_tool.modes},
        {"Tile maps", map_tool.hints, NULL},
        {"Sprites", sprite_tool.hints, sprite_tool.modes},
        {"Terrain", terrain_tool.hints, terrain_tool.modes},
    };
    point pen = {0};
    float height = 0;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (pen.y > 0 && pen.y + list_group(ui, &groups[i], pen, false) > area.height) {
            pen = (point){pen.x + KEY_COLUMN_WIDTH, 0};
        }
        pen.y += list_group(ui, &groups[i], (point){area.x + pen.x, area.y + pen.y}, shown);
        height = fmaxf(height, pen.y);
        pen.y += PADDING;
    }
    return (point){pen.x + KEY_COLUMN_WIDTH, height};
}

// It has as many columns as fit, and scrolls if they are too long.
void key_list_step(workbench *bench)
{
    ui *ui = &bench->ui;
    box area = {.height = 17 * ROW_HEIGHT};
    point size = flow_keys(ui, area, false);
    while (size.x > fmaxf(ui->size.x - 2 * (DIALOG_PADDING + MARGIN), KEY_COLUMN_WIDTH)) {
        area.height += ROW_HEIGHT;
        size = flow_keys(ui, area, false);
    }
    ui_scroll_begin(ui, &bench->key_list, box_inset(ui_dialog(ui, size.x, size.y), -PADDING, -PADDING));
    const box rows = ui_row(ui, size.y);
    flow_keys(ui, (box){rows.x, rows.y, size.x, area.height}, true);
    ui_scroll_end(ui, &bench->key_list);
    if ((ui->input->pressed && !ui->active) || (ui->input->key && ui->input->key < GLFW_KEY_LEFT_SHIFT)) {
        bench->keys_shown = false;
    }
}

void unsaved_dialog_step(workbench *bench)
{
    enum { DISCARD, CANCEL, SAVE };
    static const answer answers[] = {
        {"Discard (D)", GLFW_KEY_D}, {"Cancel (Esc)", GLFW_KEY_ESCAPE}, {"Save (Enter)", GLFW_KEY_S}};
    char path[PATH_SIZE];
    char message[PATH_SIZE + MESSAGE_SIZE];
    document_save_path(&bench->document, path);
    const bool reverts = bench->pending_action.type == REVERT;
    snprintf(message, sizeof message, "%sYour edits are lost unless you save them to %s.%s",
             reverts ? "Another program has changed the scene file. " : "",
             bench->document.untitled ? "a file" : file_name(path), reverts ? " Cancel keeps them in the window." : "");
    const int given = ui_question(&bench->ui, workbench_question(bench), message, answers, COUNT_OF(answers));
    // After a save the document is the new file, so there is nothing to reload.
    if (given == DISCARD || (given == SAVE && session_save(bench) && !reverts)) {
        session_run_pending(bench);
    } else if (given != NO_ANSWER) {
        bench->pending_action.type = STAY;
    }
}

void drop_dialog_step(workbench *bench)
{
    enum { OPEN, CANCEL, ADD };
    static const answer answers[] = {
        {"Open (O)", GLFW_KEY_O}, {"Cancel (Esc)", GLFW_KEY_ESCAPE}, {"Add (Enter)", GLFW_KEY_ENTER}};
    char message[PATH_SIZE + MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s can be opened by itself, or added to this scene as an item.",
             file_name(bench->dropped));
    const int given = ui_question(&bench->ui, workbench_question(bench), message, answers, COUNT_OF(answers));
    if (given == OPEN) {
        session_request_file(bench, bench->dropped);
    } else if (given == ADD) {
        items_drop(bench, bench->dropped);
    }
    if (given != NO_ANSWER) {
        bench->dropped[0] = '\0';
    }
}
