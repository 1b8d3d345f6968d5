#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "viewer/tools/tool.h"
#include "viewer/workbench/picker.h"

static double read_number(const tsz_field *field, const void *member, uint32_t index)
{
    switch (field->type) {
    case TSZ_FIELD_FLOAT:
        return ((const float *)member)[index];
    case TSZ_FIELD_DOUBLE:
        return ((const double *)member)[index];
    case TSZ_FIELD_INT:
        return ((const int32_t *)member)[index];
    default:
        return ((const uint32_t *)member)[index];
    }
}

static void write_number(const tsz_field *field, void *member, uint32_t index, double value)
{
    switch (field->type) {
    case TSZ_FIELD_FLOAT:
        ((float *)member)[index] = (float)value;
        break;
    case TSZ_FIELD_DOUBLE:
        ((double *)member)[index] = value;
        break;
    case TSZ_FIELD_INT:
        ((int32_t *)member)[index] = (int32_t)clamp(value, INT32_MIN, INT32_MAX);
        break;
    default:
        ((uint32_t *)member)[index] = (uint32_t)clamp(value, 0, UINT32_MAX);
    }
}

// The name of choice number `index`. Returns how many there are.
static uint32_t name_choice(const char *choices, uint32_t index, char name[ENTRY_SIZE])
{
    for (uint32_t count = 1;; count++) {
        int length = (int)strcspn(choices, "|");
        if (count == index + 1) {
            snprintf(name, ENTRY_SIZE, "%.*s", length, choices);
        }
        if (!choices[length]) {
            return count;
        }
        choices += length + 1;
    }
}

// Two choices stand side by side, and more are stepped through.
bool edit_choice(ui *ui, box area, const char *choices, uint32_t *choice)
{
    char name[ENTRY_SIZE] = "";
    uint32_t before = *choice;
    uint32_t count = name_choice(choices, before, name);
    if (count != 2) {
        *choice = (before + count + (uint32_t)ui_stepper(ui, area, name)) % count;
    }
    for (uint32_t i = 0; count == 2 && i < count; i++) {
        name_choice(choices, i, name);
        if (ui_button(ui, ui_split(area, i, count), name, i == before ? BUTTON_CHOSEN : BUTTON_PLAIN, NULL)) {
            *choice = i;
        }
    }
    return *choice != before;
}

static bool edit_value(workbench *bench, box area, const tsz_field *field, void *member, uint32_t index)
{
    ui *ui = &bench->ui;
    double value = read_number(field, member, index);
    uint32_t word = field->type >= TSZ_FIELD_BOOL ? (uint32_t)value : 0;
    bool on = word;
    bool changed;
    switch (field->type) {
    case TSZ_FIELD_BOOL:
        changed = ui_switch(ui, area, &on);
        value = on;
        break;
    case TSZ_FIELD_CHOICE:
        changed = edit_choice(ui, area, field->choices, &word);
        value = word;
        break;
    case TSZ_FIELD_HANDLE:
        changed = picker_field(bench, area, field->kind, &word);
        value = word;
        break;
    default:
        changed = ui_number(ui, area, &value, field->minimum, field->maximum, field->type >= TSZ_FIELD_INT);
    }
    if (changed) {
        write_number(field, member, index, value);
    }
    return changed;
}

bool edit_floats(workbench *bench, const char *label, float *values, uint32_t count)
{
    const tsz_field field = {.type = TSZ_FIELD_FLOAT, .minimum = -FLT_MAX, .maximum = FLT_MAX};
    box row = ui_labelled_row(&bench->ui, label, NULL);
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        changed |= edit_value(bench, ui_split(row, i, count), &field, values, i);
    }
    return changed;
}

bool edit_fields(workbench *bench, const char *name, void *data)
{
    bool changed = false;
    tsz_field field = {.struct_size = sizeof field};
    for (uint32_t number = 0; tsz_field_get(name, number, &field) == TSZ_OK; number++) {
        // The overlay has its own button.
        if (field.type > TSZ_FIELD_COLOR || strcmp(field.key, "overlay") == 0 || strcmp(field.key, "transient") == 0) {
            continue;
        }
        char label[ENTRY_SIZE];
        snprintf(label, sizeof label, "%s", field.key);
        for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) {
            *gap = ' ';
        }
        box row = ui_labelled_row(&bench->ui, label, field.help);
        void *member = (char *)data + field.offset;
        if (field.type == TSZ_FIELD_COLOR) {
            changed |= ui_color(&bench->ui, row, member);
            continue;
        }
        for (uint32_t i = 0; i < field.count; i++) {
            changed |= edit_value(bench, ui_split(row, i, field.count), &field, member, i);
        }
    }
    return changed;
}

bool visibility_button(ui *ui, box *row, uint32_t *visible)
{
    box area = box_take_right(row, 24);
    bool clicked = ui_button(ui, area, "", BUTTON_FLAT, *visible ? "Hide" : "Show");
    *visible ^= clicked;
    sketch_text(&ui->sketch, area, ALIGN_CENTER, *visible ? "◉" : "○", TEXT_SIZE, *visible ? COLOR_LABEL : COLOR_FAINT);
    return clicked;
}

uint32_t page_turner(ui *ui, uint32_t *page, uint32_t count, uint32_t per_page)
{
    uint32_t pages = (count + per_page - 1) / per_page;
    *page = *page < pages ? *page : 0;
    if (pages > 1) {
        char label[ENTRY_SIZE];
        uint32_t last = (*page + 1) * per_page;
        snprintf(label, sizeof label, "%" PRIu32 " to %" PRIu32 " of %" PRIu32, *page * per_page + 1,
                 last < count ? last : count, count);
        *page = (*page + pages + (uint32_t)ui_stepper(ui, ui_row(ui, ROW_HEIGHT), label)) % pages;
    }
    return *page * per_page;
}
