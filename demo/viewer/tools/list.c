// One set of buttons adds, duplicates, moves and deletes the elements of every list in the panel.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/tools/tool.h"

enum { ROWS_PER_PAGE = 8, SMALL_BUTTON_WIDTH = 24, ICON_WIDTH = 24 };

static bool list_button(ui *ui, box area, const char *text, bool enabled, const char *tip)
{
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, enabled ? 0 : 0xffffff06);
    return ui_button(ui, area, text, enabled ? BUTTON_PLAIN : BUTTON_DISABLED, tip);
}

static box take_button(box *row, float width)
{
    box area = box_take_right(row, width);
    box_take_right(row, ROW_GAP);
    return area;
}

// Cuts two arrows from the right of `row`. The first moves the element by `first_step`.
static void move_buttons(ui *ui, box *row, const char *const arrows[2], int first_step, uint32_t count, list_edit *edit)
{
    for (int i = 2; i--;) {
        const uint32_t to = edit->index + (uint32_t)(i ? -first_step : first_step);
        if (list_button(ui, take_button(row, SMALL_BUTTON_WIDTH), arrows[i], edit->index < count && to < count,
                        "Moves this one past its neighbour.")) {
            edit->action = LIST_MOVE;
            edit->to = to;
        }
    }
}

static list_edit button_row(ui *ui, const list_view *view)
{
    const bool any = view->chosen < view->count;
    list_edit edit = {LIST_KEEP, view->chosen, view->chosen + 1};
    box row = ui_row(ui, ROW_HEIGHT);
    if (list_button(ui, take_button(&row, ui_button_width(ui, "Delete") - 4), "Delete", any, NULL)) {
        edit.action = LIST_DELETE;
    }
    if (!view->fixed_order) {
        move_buttons(ui, &row, (const char *[]){"▲", "▼"}, view->last_on_top ? 1 : -1, view->count, &edit);
    }
    if (list_button(ui, take_button(&row, ui_button_width(ui, "Duplicate") - 4), "Duplicate", any, NULL)) {
        edit.action = LIST_DUPLICATE;
    }
    if (view->add_tip && list_button(ui, row, "+ Add", true, view->add_tip)) {
        edit.action = LIST_ADD;
    }
    return edit;
}

static void element_row(workbench *bench, const list_view *view, uint32_t index, list_edit *edit)
{
    ui *ui = &bench->ui;
    list_row shown = {.icon = ""};
    view->describe(bench, view->context, index, &shown);
    const bool chosen = index == view->chosen;
    box row = ui_row(ui, ROW_HEIGHT);
    if (shown.can_hide && visibility_button(ui, &row, &shown.visible)) {
        *edit = (list_edit){.action = LIST_TOGGLE, .index = index};
    }
    const bool double_clicked = ui->input->double_click && box_holds(row, ui->input->pointer) &&
                                box_holds(ui->sketch.clip, ui->input->pointer) && !ui->blocked;
    if (ui_button(ui, row, "", chosen ? BUTTON_CHOSEN : BUTTON_FLAT, NULL)) {
        *edit = (list_edit){.action = LIST_CHOOSE, .index = index};
    }
    sketch_text(&ui->sketch, box_take_left(&row, ICON_WIDTH), ALIGN_CENTER, shown.icon, TEXT_SIZE,
                chosen ? COLOR_ACCENT : COLOR_LABEL);
    const float detail_width = sketch_text_width(&ui->sketch, shown.detail, SMALL_TEXT_SIZE) + 8;
    sketch_text(&ui->sketch, box_take_right(&row, detail_width), ALIGN_LEFT, shown.detail, SMALL_TEXT_SIZE,
                COLOR_FAINT);
    sketch_text(&ui->sketch, row, ALIGN_LEFT, shown.label, TEXT_SIZE, chosen ? COLOR_ACCENT : COLOR_TEXT);
    char name[ENTRY_SIZE];
    snprintf(name, sizeof name, "%s", shown.name ? shown.name : "");
    if (shown.name && ui_rename(ui, box_inset(row, -4, 0), name, double_clicked && chosen)) {
        *edit = (list_edit){.action = LIST_RENAME, .index = index};
        memcpy(view->new_name, name, sizeof name);
    }
}

list_edit list_rows(workbench *bench, const list_view *view)
{
    ui *ui = &bench->ui;
    uint32_t *page = &bench->focus.list_places[view->slot];
    uint32_t *last_chosen = &bench->focus.last_chosen[view->slot];
    if (view->chosen < view->count && view->chosen + 1 != *last_chosen) {
        *page = (view->last_on_top ? view->count - 1 - view->chosen : view->chosen) / ROWS_PER_PAGE;
    }
    *last_chosen = view->chosen + 1;
    // The buttons come first, so that they stay under the pointer as the list grows and shrinks.
    list_edit edit = button_row(ui, view);
    const uint32_t first = page_turner(ui, page, view->count, ROWS_PER_PAGE);
    for (uint32_t i = first; i < view->count && i < first + ROWS_PER_PAGE; i++) {
        element_row(bench, view, view->last_on_top ? view->count - 1 - i : i, &edit);
    }
    return edit;
}

bool list_apply(list_edit edit, void *elements, size_t stride, uint32_t *count)
{
    if (edit.action < LIST_DUPLICATE) {
        return false;
    }
    char *element = (char *)elements + edit.index * stride;
    if (edit.action == LIST_DUPLICATE) {
        memmove(element + stride, element, ((*count)++ - edit.index) * stride);
    } else if (edit.action == LIST_DELETE) {
        memmove(element, element + stride, (--*count - edit.index) * stride);
    } else {
        char *neighbour = (char *)elements + edit.to * stride;
        char *moved = memcpy(allocate(1, stride), element, stride);
        memcpy(element, neighbour, stride);
        memcpy(neighbour, moved, stride);
        free(moved);
    }
    return true;
}

bool list_follow(list_edit edit, uint32_t *index)
{
    const uint32_t before = *index;
    if (edit.action == LIST_MOVE && (before == edit.index || before == edit.to)) {
        *index = edit.index + edit.to - before;
    } else if (before > edit.index) {
        *index += (uint32_t)((edit.action == LIST_DUPLICATE) - (edit.action == LIST_DELETE));
    }
    return edit.action != LIST_DELETE || before != edit.index;
}

uint32_t list_chosen_after(list_edit edit, uint32_t count)
{
    if (edit.action == LIST_DUPLICATE || edit.action == LIST_MOVE) {
        return edit.to;
    }
    return edit.action == LIST_DELETE && edit.index == count && count ? count - 1 : edit.index;
}

static void sketch_thumbnail(workbench *bench, tsz_image image, const uint32_t region[4], box area, color tint)
{
    sketch *sketch = &bench->ui.sketch;
    uint32_t size[2];
    const uint8_t *rgba;
    if (tsz_image_get_pixels(bench->scene, image, &size[0], &size[1], &rgba) != TSZ_OK) {
        return;
    }
    uint32_t part[4] = {region[0], region[1]};
    for (int axis = 0; axis < 2; axis++) {
        if (part[axis] >= size[axis] || region[2 + axis] > size[axis] - part[axis]) {
            return;
        }
        part[2 + axis] = region[2 + axis] ? region[2 + axis] : size[axis] - part[axis];
    }
    const sprite thumbnail = atlas_thumbnail(bench->atlas, rgba, size[0], part, (int)(THUMBNAIL_SIDE * sketch->scale));
    const point corner = {area.x + (area.width - (float)thumbnail.width / sketch->scale) / 2,
                          area.y + (area.height - (float)thumbnail.height / sketch->scale) / 2};
    sketch_sprite(sketch, corner, thumbnail, tint);
}

bool palette_button(workbench *bench, box area, const swatch *swatch, bool chosen, const char *tip)
{
    ui *ui = &bench->ui;
    const bool clicked = ui_button(ui, area, "", chosen ? BUTTON_CHOSEN : BUTTON_PLAIN, tip);
    const color tint = swatch->tint ? color_of_floats(swatch->tint) : COLOR_WHITE;
    if (swatch->image) {
        sketch_thumbnail(bench, swatch->image, swatch->region ? swatch->region : (uint32_t[4]){0}, area, tint);
    } else if (swatch->tint) {
        sketch_fill(&ui->sketch, box_inset(area, 4, 4), 3, tint);
    }
    if (chosen) {
        sketch_outline(&ui->sketch, area, WIDGET_RADIUS, 2, COLOR_ACCENT);
    }
    return clicked;
}

bool edit_list(workbench *bench, edited_list *list, bool open_at_first)
{
    ui *ui = &bench->ui;
    if (!ui_section(ui, list->title, open_at_first)) {
        return false;
    }
    if (!list->count) {
        list->count = list_button(ui, ui_row(ui, ROW_HEIGHT), "+ Add", true, NULL);
        return list->count;
    }
    uint32_t *place = &bench->focus.list_places[list->slot];
    *place = *place < list->count ? *place : list->count - 1;
    list_edit *edit = &list->edit;
    *edit = (list_edit){LIST_KEEP, *place, *place + 1};
    box row = ui_row(ui, ROW_HEIGHT);
    if (list_button(ui, take_button(&row, SMALL_BUTTON_WIDTH), "−", list->count > list->least, "Deletes this one.")) {
        edit->action = LIST_DELETE;
    }
    if (list_button(ui, take_button(&row, SMALL_BUTTON_WIDTH), "+", list->count < list->capacity,
                    "Adds a copy after this one.")) {
        edit->action = LIST_DUPLICATE;
    }
    if (list->movable) {
        move_buttons(ui, &row, (const char *[]){"▲", "▼"}, -1, list->count, edit);
    }
    char label[ENTRY_SIZE];
    snprintf(label, sizeof label, "%" PRIu32 " of %" PRIu32, *place + 1, list->count);
    *place = (*place + list->count + (uint32_t)ui_stepper(ui, row, label)) % list->count;
    const bool changed = edit_fields(bench, list->struct_name, (char *)list->elements + *place * list->stride);
    if (!list_apply(*edit, list->elements, list->stride, &list->count)) {
        return changed;
    }
    *place = list_chosen_after(*edit, list->count);
    return true;
}
