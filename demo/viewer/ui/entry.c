// Widgets that take typing.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"
#include "viewer/ui/text_field.h"

// A range up to this wide is a slider. In a wider one, a drag changes a number in proportion to its size.
static const double widest_slider = 1000;
static const double slider_steps = 100;
static const double points_per_whole_step = 8;

// Returns true, and changes `text`, when the user accepts another: by Enter, Tab, a click elsewhere or a save.
static bool keep_typing(ui *ui, box area, touch touch, char text[ENTRY_SIZE])
{
    input *input = ui->input;
    text_field_step(ui, area, touch);
    const bool saving = input->key == GLFW_KEY_S && input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER);
    const bool accepted = input_is_enter(input) || input->key == GLFW_KEY_TAB || (input->pressed && !touch.hovered) ||
                          saving || ui->blocked;
    if (accepted || input->key == GLFW_KEY_ESCAPE) {
        ui->typing = 0;
    }
    input->key = saving ? input->key : 0;
    const bool changed = accepted && strcmp(text, text_field_text(ui)) != 0;
    if (changed) {
        snprintf(text, ENTRY_SIZE, "%s", text_field_text(ui));
    }
    return changed;
}

bool ui_text(ui *ui, box area, char text[ENTRY_SIZE])
{
    touch touch = ui_touch(ui, area, NULL);
    if (ui->typing == touch.id) {
        return keep_typing(ui, area, touch, text);
    }
    if (touch.clicked) {
        text_field_start(ui, touch.id, text, ENTRY_SIZE);
    }
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, touch.hovered ? COLOR_HOVER : COLOR_WELL);
    sketch_text(&ui->sketch, box_inset(area, 5, 0), ALIGN_LEFT, text, TEXT_SIZE, COLOR_TEXT);
    return false;
}

bool ui_rename(ui *ui, box area, char text[ENTRY_SIZE], bool start)
{
    const uint32_t id = ui->next_id + 1;
    if (ui->typing == id) {
        return keep_typing(ui, area, ui_touch(ui, area, NULL), text);
    }
    ui->next_id = id;
    if (start) {
        text_field_start(ui, id, text, ENTRY_SIZE);
        ui->active = 0; // The click that started it is spent.
    }
    return false;
}

// A text that the dialog has put in is selected, but for its ending.
bool ui_prompt(ui *ui, box area, char *text, size_t size)
{
    const touch touch = ui_touch(ui, area, NULL);
    if (ui->typing != touch.id || strcmp(text, text_field_text(ui)) != 0) {
        const char *dot = strrchr(file_name(text), '.');
        text_field_start(ui, touch.id, text, size);
        text_field_select(ui, 0, dot ? (size_t)(dot - text) : strlen(text));
    }
    text_field_step(ui, area, touch);
    const bool changed = strcmp(text, text_field_text(ui)) != 0;
    snprintf(text, size, "%s", text_field_text(ui));
    return changed;
}

// A power of ten, so that dragged numbers look typed when they are saved.
static double drag_step(double value, double range)
{
    double size = range <= widest_slider ? range : fmax(fabs(value), 1);
    return pow(10, round(log10(fmax(size, 1e-3) / slider_steps)));
}

static double drag(ui *ui, touch touch, double value, double minimum, double maximum, bool whole)
{
    if (touch.pressed) {
        ui->drag_value = value;
        ui->drag_step = whole ? 1 : drag_step(value, maximum - minimum);
    }
    if (!touch.held || !ui->input->dragged || ui->input->motion.x == 0) {
        return value;
    }
    double step = ui->drag_step * (!whole && (ui->input->modifiers & GLFW_MOD_SHIFT) ? 0.1 : 1);
    double steps = ui->input->motion.x / (whole ? points_per_whole_step : 1);
    ui->drag_value = clamp(ui->drag_value + steps * step, minimum, maximum);
    return round(ui->drag_value / step) / (1 / step);
}

bool ui_number(ui *ui, box area, double *value, double minimum, double maximum, bool whole)
{
    touch touch = ui_touch(ui, area, NULL);
    char text[ENTRY_SIZE];
    snprintf(text, sizeof text, whole ? "%.0f" : "%.7g", *value);
    double wanted = *value;
    if (ui->typing == touch.id) {
        if (keep_typing(ui, area, touch, text)) {
            char *end;
            double typed = strtod(text, &end);
            wanted = end != text && !*end && isfinite(typed) ? typed : wanted;
        }
    } else {
        if (touch.clicked && !ui->input->dragged) {
            text_field_start(ui, touch.id, text, sizeof text);
        }
        wanted = drag(ui, touch, wanted, minimum, maximum, whole);
        sketch_fill(&ui->sketch, area, WIDGET_RADIUS, touch.hovered || touch.held ? COLOR_HOVER : COLOR_WELL);
        if (maximum - minimum <= widest_slider && maximum > minimum) {
            box bar = area;
            bar.width *= (float)clamp((*value - minimum) / (maximum - minimum), 0, 1);
            sketch_fill(&ui->sketch, bar, WIDGET_RADIUS, COLOR_ACCENT_WASH);
        }
        snprintf(text, sizeof text, whole || fabs(*value) >= 1e4 ? "%.0f" : "%.4g", *value);
        sketch_text(&ui->sketch, box_inset(area, 2, 0), ALIGN_CENTER, text, TEXT_SIZE, COLOR_TEXT);
    }
    if (wanted == *value) {
        return false;
    }
    *value = clamp(whole ? round(wanted) : wanted, minimum, maximum);
    return true;
}
