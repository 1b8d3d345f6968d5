#include "viewer/workbench/browser.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "viewer/paths.h"
#include "viewer/system.h"

enum { BROWSER_WIDTH = 660, BROWSER_HEIGHT = 430, PLACES_WIDTH = 124, ICON_WIDTH = 28, NO_ROW = -1 };

typedef struct browser {
    browser_task task;
    char folder[PATH_SIZE];
    listing listing;
    listing drives;
    panel list;
    ptrdiff_t row;
    bool shows_all;
    bool names_folder; // The field is for the name of a new folder.
    char name[PATH_SIZE];
    char suggested_name[PATH_SIZE];
    char replaced[PATH_SIZE]; // While it is set, a question asks whether to replace this file.
    char problem[PATH_SIZE + MESSAGE_SIZE];
} browser;

// `folder` may be relative to the one that is shown.
static void go_to(browser *browser, const char *folder)
{
    char joined[PATH_SIZE];
    listing found;
    if (!folder_join(browser->folder, folder, joined) ||
        !listing_read(&found, joined, browser->shows_all ? NULL : browser->task.endings)) {
        snprintf(browser->problem, sizeof browser->problem, "The folder %s cannot be read.", folder);
        return;
    }
    listing_free(&browser->listing);
    browser->listing = found;
    memcpy(browser->folder, joined, PATH_SIZE);
    memcpy(browser->name, browser->suggested_name, PATH_SIZE);
    browser->list = (panel){0};
    browser->row = NO_ROW;
    browser->problem[0] = '\0';
}

void browser_open(workbench *bench, const browser_task *task, const char *suggestion)
{
    browser_close(bench);
    browser *browser = bench->browser = allocate(1, sizeof *browser);
    browser->task = *task;
    browser->row = NO_ROW;
    listing_read_drives(&browser->drives);
    if (suggestion) {
        folder_of(suggestion, browser->folder);
        snprintf(browser->suggested_name, PATH_SIZE, "%s", file_name(suggestion));
    } else {
        document_folder(&bench->document, browser->folder);
    }
    go_to(browser, browser->folder);
    bench->busy = true;
}

void browser_close(workbench *bench)
{
    if (bench->browser) {
        listing_free(&bench->browser->listing);
        listing_free(&bench->browser->drives);
        free(bench->browser);
        bench->browser = NULL;
    }
}

const char *browser_title(const workbench *bench)
{
    return *bench->browser->replaced ? "Replace the file?" : bench->browser->task.title;
}

// Returns whether the browser's work is done, as do the next two.
static bool accept(workbench *bench, browser *browser, const char *path)
{
    bench->browser = NULL; // The task may close all dialogs.
    const char *problem = browser->task.accept(bench, path);
    bench->browser = browser;
    snprintf(browser->problem, sizeof browser->problem, "%s", problem ? problem : "");
    return !problem;
}

static bool enter_file(workbench *bench, browser *browser, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    const size_t length = strlen(path);
    if (browser->task.saves && !has_ending(path, browser->task.endings)) {
        snprintf(path + length, PATH_SIZE - length, "%s", browser->task.endings);
    }
    folder_of(path, folder);
    const bool exists = access(path, F_OK) == 0;
    if (!system_is_folder(folder)) {
        snprintf(browser->problem, sizeof browser->problem, "There is no folder %s", folder);
    } else if (!exists && !browser->task.saves) {
        snprintf(browser->problem, sizeof browser->problem, "There is no file %s", path);
    } else if (exists && browser->task.saves) {
        memcpy(browser->replaced, path, PATH_SIZE);
    } else {
        return accept(bench, browser, path);
    }
    return false;
}

// The name may be a whole path, or start from "~".
static bool enter_name(workbench *bench, browser *browser)
{
    char path[PATH_SIZE];
    char home[PATH_SIZE];
    system_tidy_path(browser->name);
    const char *name = browser->name;
    const bool from_home = name[0] == '~' && (name[1] == '/' || !name[1]) && system_home_folder(home);
    if (!*name ||
        !path_join(from_home ? home : browser->folder, from_home ? name + 1 + (name[1] == '/') : name, path)) {
        snprintf(browser->problem, sizeof browser->problem, *name ? "The path is too long." : "Give a name first.");
    } else if (system_is_folder(path) || (browser->names_folder && system_make_folder(path))) {
        browser->names_folder = false;
        go_to(browser, path);
    } else if (browser->names_folder) {
        snprintf(browser->problem, sizeof browser->problem, "The folder %s cannot be made: %s", path, strerror(errno));
    } else if (!*file_name(name)) {
        snprintf(browser->problem, sizeof browser->problem, "There is no folder %s", path);
    } else {
        return enter_file(bench, browser, path);
    }
    return false;
}

static void choose_row(browser *browser, ptrdiff_t row)
{
    const folder_entry *entry = &browser->listing.entries[row];
    browser->row = row;
    browser->names_folder = false;
    browser->problem[0] = '\0';
    snprintf(browser->name, PATH_SIZE, "%s%s", entry->name, entry->is_folder ? "/" : "");
}

static void step_row(browser *browser, int key, float height)
{
    const int page = (int)(height / ROW_HEIGHT);
    const int step = (key == GLFW_KEY_DOWN) - (key == GLFW_KEY_UP) +
                     page * ((key == GLFW_KEY_PAGE_DOWN) - (key == GLFW_KEY_PAGE_UP));
    if (step && browser->listing.count) {
        choose_row(browser, (ptrdiff_t)clamp((double)(browser->row + step), 0, (double)browser->listing.count - 1));
        ui_scroll_to(&browser->list, (float)browser->row * ROW_HEIGHT, ROW_HEIGHT, height);
    }
}

static void sketch_icon(sketch *sketch, box area, bool is_folder)
{
    const point middle = {area.x + area.width / 2, area.y + area.height / 2};
    if (is_folder) {
        sketch_fill(sketch, (box){middle.x - 7, middle.y - 6, 7, 5}, 1.5f, 0xc9954affu);
        sketch_fill(sketch, (box){middle.x - 7, middle.y - 4, 14, 10}, 2, COLOR_ACCENT);
        return;
    }
    sketch_outline(sketch, (box){middle.x - 5, middle.y - 7, 11, 14}, 2, 1, COLOR_LABEL);
    for (int line = -1; line <= 1; line++) {
        sketch_fill(sketch, (box){middle.x - 2, middle.y + 3 * (float)line - 1, 5, 1}, 0, COLOR_FAINT);
    }
}

// Returns whether a row was double-clicked.
static bool file_list(ui *ui, browser *browser, box area)
{
    bool entered = false;
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, COLOR_INK);
    step_row(browser, ui->input->key, area.height - 2 * PADDING);
    ui_scroll_begin(ui, &browser->list, area);
    for (size_t i = 0; i < browser->listing.count; i++) {
        box row = ui_row(ui, ROW_HEIGHT - ROW_GAP);
        row.height = ROW_HEIGHT;
        if (box_overlap(row, area).height <= 0) {
            continue;
        }
        const bool chosen = (ptrdiff_t)i == browser->row;
        ui_scope(ui, "file", (uint32_t)i);
        const touch touch = ui_touch(ui, row, NULL);
        if (touch.pressed) {
            entered = chosen && ui->input->double_click;
            choose_row(browser, (ptrdiff_t)i);
        }
        sketch_fill(&ui->sketch, row, WIDGET_RADIUS, chosen ? COLOR_ACCENT_WASH : touch.hovered ? COLOR_WELL : 0);
        sketch_icon(&ui->sketch, box_take_left(&row, ICON_WIDTH), browser->listing.entries[i].is_folder);
        sketch_text(&ui->sketch, row, ALIGN_LEFT, browser->listing.entries[i].name, TEXT_SIZE,
                    chosen ? COLOR_ACCENT : COLOR_TEXT);
    }
    if (!browser->listing.count) {
        sketch_text(&ui->sketch, area, ALIGN_CENTER,
                    browser->shows_all ? "This folder is empty." : "No such files are here.", TEXT_SIZE, COLOR_FAINT);
    }
    ui_scroll_end(ui, &browser->list);
    return entered;
}

static void place_button(ui *ui, browser *browser, const char *label, const char *folder)
{
    const bool here = strcmp(folder, browser->folder) == 0;
    box row = ui_row(ui, ROW_HEIGHT + 2);
    if (ui_button(ui, row, "", here ? BUTTON_CHOSEN : BUTTON_FLAT, folder)) {
        go_to(browser, folder);
    }
    sketch_text(&ui->sketch, box_inset(row, 8, 0), ALIGN_LEFT, label, TEXT_SIZE, here ? COLOR_ACCENT : COLOR_TEXT);
}

static void places(workbench *bench, browser *browser, box area)
{
    ui *ui = &bench->ui;
    char folder[PATH_SIZE];
    ui->column = area;
    ui_scope(ui, "places", 0);
    document_folder(&bench->document, folder);
    place_button(ui, browser, "This scene", folder);
    if (system_home_folder(folder)) {
        place_button(ui, browser, "Home", folder);
    }
    if (!browser->task.saves) {
        shipped_path("", folder);
        place_button(ui, browser, "Examples", folder);
    }
    for (size_t i = 0; i < browser->drives.count && ui->column.y + ROW_HEIGHT < area.y + area.height; i++) {
        const char *drive = browser->drives.entries[i].name;
        place_button(ui, browser, drive[1] ? drive : "Computer", drive);
    }
}

// A button for each folder on the way here. Those at the start give way if there is no room.
static void path_bar(ui *ui, browser *browser, box row)
{
    char folder[PATH_SIZE];
    memcpy(folder, browser->folder, PATH_SIZE);
    ui_scope(ui, "path", 0);
    if (ui_button(ui, box_take_left(&row, ICON_WIDTH), "↑", BUTTON_PLAIN, "The folder above")) {
        go_to(browser, "..");
    }
    box_take_left(&row, ROW_GAP);
    const float gap = 12;
    for (char *part = folder, *slash; (slash = strchr(part, '/')); part = slash + 1) {
        float needed = sketch_text_width(&ui->sketch, part, TEXT_SIZE);
        for (const char *rest = part; (rest = strchr(rest, '/')); rest++) {
            needed += 2 * gap;
        }
        const char after = slash[1];
        if (after && (needed > row.width || slash == part)) {
            continue;
        }
        *slash = '\0';
        const char *label = *part ? part : "/";
        box area = box_take_left(&row, fminf(sketch_text_width(&ui->sketch, label, TEXT_SIZE) + gap, row.width));
        const bool clicked = ui_button(ui, area, label, after ? BUTTON_FLAT : BUTTON_CHOSEN, NULL);
        *slash = '/';
        if (clicked) {
            slash[1] = '\0';
            go_to(browser, folder);
        } else if (after) {
            sketch_text(&ui->sketch, box_take_left(&row, gap), ALIGN_CENTER, "›", TEXT_SIZE, COLOR_FAINT);
        }
    }
}

// A file name that is typed for a save goes along into other folders.
static void name_row(ui *ui, browser *browser, box row)
{
    sketch_text(&ui->sketch, box_inset(box_take_left(&row, PLACES_WIDTH + PADDING), PADDING, 0), ALIGN_RIGHT,
                browser->names_folder ? "New folder" : "Name", TEXT_SIZE, COLOR_LABEL);
    ui_scope(ui, "file name", 0);
    if (ui_prompt(ui, row, browser->name, PATH_SIZE)) {
        browser->row = NO_ROW;
        browser->problem[0] = '\0';
        if (browser->task.saves && !browser->names_folder && has_ending(browser->name, browser->task.endings)) {
            snprintf(browser->suggested_name, PATH_SIZE, "%s", file_name(browser->name));
        }
    }
}

static void option_button(ui *ui, browser *browser, box area)
{
    if (!browser->task.saves) {
        if (ui_button(ui, area, "All files", browser->shows_all ? BUTTON_CHOSEN : BUTTON_PLAIN,
                      browser->task.endings)) {
            browser->shows_all ^= true;
            go_to(browser, "");
        }
    } else if (ui_button(ui, area, "New folder", browser->names_folder ? BUTTON_CHOSEN : BUTTON_PLAIN, NULL)) {
        browser->names_folder ^= true;
        snprintf(browser->name, PATH_SIZE, "%s", browser->names_folder ? "" : browser->suggested_name);
    }
}

static bool browse(workbench *bench, browser *browser)
{
    ui *ui = &bench->ui;
    box inside = ui_dialog(ui, BROWSER_WIDTH, BROWSER_HEIGHT);
    box top = box_take_top(&inside, ROW_HEIGHT + 4);
    box buttons = box_take_bottom(&inside, DIALOG_BUTTON_HEIGHT);
    box_take_bottom(&inside, PADDING);
    if (*browser->problem) {
        box note = {.x = inside.x + PLACES_WIDTH + PADDING, .width = inside.width - PLACES_WIDTH - PADDING};
        note.y =
            box_take_bottom(&inside, sketch_paragraph(&ui->sketch, note, browser->problem, TEXT_SIZE, 0) + 6).y + 6;
        sketch_paragraph(&ui->sketch, note, browser->problem, TEXT_SIZE, COLOR_ERROR);
    }
    const box name = box_take_bottom(&inside, ROW_HEIGHT + 4);
    inside = box_inset(inside, 0, PADDING);
    sketch_text(&ui->sketch, box_take_left(&top, PLACES_WIDTH + PADDING), ALIGN_LEFT, browser->task.title,
                TITLE_TEXT_SIZE, COLOR_TEXT);
    path_bar(ui, browser, top);
    places(bench, browser, box_take_left(&inside, PLACES_WIDTH));
    box_take_left(&inside, PADDING);
    bool entered = file_list(ui, browser, inside) || input_is_enter(ui->input);
    name_row(ui, browser, name);

    ui_scope(ui, "browser", 0);
    option_button(ui, browser, box_take_left(&buttons, PLACES_WIDTH));
    entered |= ui_button(ui, box_take_right(&buttons, DIALOG_BUTTON_WIDTH),
                         browser->names_folder ? "Make" : browser->task.verb, BUTTON_PRIMARY, NULL);
    box_take_right(&buttons, 2 * ROW_GAP);
    return ui_button(ui, box_take_right(&buttons, DIALOG_BUTTON_WIDTH), "Cancel", BUTTON_PLAIN, NULL) ||
           ui->input->key == GLFW_KEY_ESCAPE || (entered && enter_name(bench, browser));
}

static bool ask_to_replace(workbench *bench, browser *browser)
{
    static const answer answers[] = {{"Replace (R)", GLFW_KEY_R}, {"Cancel (Esc)", GLFW_KEY_ESCAPE}};
    char message[PATH_SIZE + MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s exists already. If you replace it, what it holds now is lost.",
             file_name(browser->replaced));
    const int chosen = ui_question(&bench->ui, browser_title(bench), message, answers, COUNT_OF(answers));
    const bool done = chosen == 0 && accept(bench, browser, browser->replaced);
    if (chosen != NO_ANSWER) {
        browser->replaced[0] = '\0';
    }
    return done;
}

void browser_step(workbench *bench)
{
    browser *browser = bench->browser;
    if (*browser->replaced ? ask_to_replace(bench, browser) : browse(bench, browser)) {
        browser_close(bench);
    }
}
