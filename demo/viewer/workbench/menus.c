// The menus that drop from buttons, and the card that stands in an empty scene.
#include "viewer/queries.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/items.h"

enum { MENU_WIDTH = 210, MENU_PADDING = 5, MENU_ROW_HEIGHT = 26, WELCOME_WIDTH = 460, STARTER_HEIGHT = 76 };

typedef struct menu_entry {
    const char *label;
    const char *keys;
    void (*run)(workbench *bench);
} menu_entry;

static void save(workbench *bench)
{
    session_save(bench);
}

static void open_tour(workbench *bench)
{
    session_request(bench, &(pending_action){.type = OPEN_STOP, .stop = &tour_stops[0]});
}

static const menu_entry file_entries[] = {
    {"New", "Ctrl+N", session_new},
    {"Open…", "Ctrl+O", session_browse},
    {"Save", "Ctrl+S", save},
    {"Save as…", "Ctrl+Shift+S", session_save_as},
    {"Tour of the examples", "", open_tour},
    {"Quit", "Ctrl+Q", session_quit},
};

// It follows the starters.
static const menu_entry add_entries[] = {{"From a file…", "Ctrl+I", items_browse}};

void menu_open(workbench *bench, menu_type type)
{
    bench->menu.type = type;
    bench->menu.row = -1;
}

void menu_button(workbench *bench, box area, const char *text, menu_type type, const char *tip)
{
    bench->menu.buttons[type] = area;
    const button_style style = bench->menu.type == type ? BUTTON_CHOSEN : type == MENU_ADD ? BUTTON_PLAIN : BUTTON_FLAT;
    if (ui_button(&bench->ui, area, text, style, tip)) {
        menu_open(bench, type);
    }
}

static void sketch_kind(sketch *sketch, box area, uint32_t kind, float size)
{
    sketch_text(sketch, area, ALIGN_CENTER, tool_of_kind(kind)->icon, size, color_of_index(kind));
}

// Returns whether the row is chosen, by a click or by Enter. `kind` is 0 for a row without an icon.
static bool menu_row(workbench *bench, int index, const menu_entry *entry, uint32_t kind, const char *tip)
{
    ui *ui = &bench->ui;
    box row = box_take_top(&ui->column, MENU_ROW_HEIGHT);
    const touch touch = ui_touch(ui, row, tip);
    if (touch.hovered && (ui->input->motion.x != 0 || ui->input->motion.y != 0)) {
        bench->menu.row = index;
    }
    sketch_fill(&ui->sketch, row, WIDGET_RADIUS, bench->menu.row == index ? COLOR_HOVER : 0);
    const box icon = box_take_left(&row, bench->menu.type == MENU_ADD ? 30 : PADDING);
    if (kind) {
        sketch_kind(&ui->sketch, icon, kind, TEXT_SIZE);
    }
    box_take_right(&row, PADDING);
    sketch_text(&ui->sketch, row, ALIGN_LEFT, entry->label, TEXT_SIZE, COLOR_TEXT);
    sketch_text(&ui->sketch, row, ALIGN_RIGHT, entry->keys, SMALL_TEXT_SIZE, COLOR_LABEL);
    return touch.clicked || (bench->menu.row == index && input_is_enter(ui->input));
}

void menu_step(workbench *bench)
{
    ui *ui = &bench->ui;
    const input *input = ui->input;
    const bool adds = bench->menu.type == MENU_ADD;
    const menu_entry *entries = adds ? add_entries : file_entries;
    const int first_entry = adds ? STARTER_COUNT : 0;
    const int count = first_entry + (int)(adds ? COUNT_OF(add_entries) : COUNT_OF(file_entries));
    const box button = bench->menu.buttons[bench->menu.type];
    box plate = {.width = MENU_WIDTH, .height = (float)count * MENU_ROW_HEIGHT + 2 * MENU_PADDING};
    plate.x = fmaxf(fminf(button.x, ui->size.x - MARGIN - plate.width), MARGIN);
    plate.y = fmaxf(button.y + button.height + MENU_PADDING, MARGIN);
    ui_plate(ui, plate);
    ui->column = box_inset(plate, MENU_PADDING, MENU_PADDING);
    ui_scope(ui, "menu", 0);
    if (input->key == GLFW_KEY_DOWN || input->key == GLFW_KEY_UP) {
        const int row = bench->menu.row;
        bench->menu.row = input->key == GLFW_KEY_DOWN ? (row + 1) % count : (row > 0 ? row : count) - 1;
    }
    int chosen = -1;
    for (int i = 0; i < count; i++) {
        const bool taken = i < first_entry ? menu_row(bench, i, &(menu_entry){starters[i].title, "", NULL},
                                                      starters[i].kind, starters[i].summary)
                                           : menu_row(bench, i, &entries[i - first_entry], 0, NULL);
        chosen = taken ? i : chosen;
    }
    if (chosen >= 0 || input->key == GLFW_KEY_ESCAPE || (input->pressed && !box_holds(plate, input->pointer))) {
        bench->menu.type = MENU_NONE;
    }
    if (chosen >= first_entry) {
        entries[chosen - first_entry].run(bench);
    } else if (chosen >= 0) {
        items_add(bench, &starters[chosen]);
    }
}

void welcome_step(workbench *bench)
{
    static const char words[] = "Start with an item. You can also drop a file on this window: a Tiled or LDtk map, a "
                                "spreadsheet, an SVG drawing or an image.";
    ui *ui = &bench->ui;
    const box room = free_room(bench);
    box inside = {.width = fminf(WELCOME_WIDTH, room.width - 2 * (MARGIN + DIALOG_PADDING))};
    const float text_height = sketch_paragraph(&ui->sketch, inside, words, TEXT_SIZE, 0) + PADDING;
    inside.height = 28 + text_height + STARTER_HEIGHT + DIALOG_BUTTON_HEIGHT + 5 * ROW_GAP;
    inside.x = room.x + (room.width - inside.width) / 2;
    inside.y = room.y + (room.height - inside.height) / 2;
    ui_plate(ui, box_inset(inside, -DIALOG_PADDING, -DIALOG_PADDING));
    ui->column = inside;
    ui_scope(ui, "welcome", 0);
    sketch_text(&ui->sketch, ui_row(ui, 28), ALIGN_LEFT, "This scene is empty", TITLE_TEXT_SIZE, COLOR_TEXT);
    sketch_paragraph(&ui->sketch, ui_row(ui, text_height), words, TEXT_SIZE, COLOR_LABEL);
    box row = ui_row(ui, STARTER_HEIGHT);
    for (uint32_t i = 0; i < STARTER_COUNT; i++) {
        box card = ui_split(row, i, STARTER_COUNT);
        if (ui_button(ui, card, "", BUTTON_PLAIN, starters[i].summary)) {
            items_add(bench, &starters[i]);
        }
        sketch_text(&ui->sketch, box_take_bottom(&card, 30), ALIGN_CENTER, starters[i].title, TEXT_SIZE, COLOR_TEXT);
        box_take_top(&card, PADDING);
        sketch_kind(&ui->sketch, card, starters[i].kind, 2 * TEXT_SIZE);
    }
    ui_row(ui, ROW_GAP);
    const menu_entry others[] = {{"Add a file…", "Ctrl+I", items_browse},
                                 {"Open a scene…", "Ctrl+O", session_browse},
                                 {"See the examples", NULL, open_tour}};
    row = ui_row(ui, DIALOG_BUTTON_HEIGHT);
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        if (ui_button(ui, ui_split(row, i, COUNT_OF(others)), others[i].label, BUTTON_FLAT, others[i].keys)) {
            others[i].run(bench);
        }
    }
}
