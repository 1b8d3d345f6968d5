// Widgets that take typing.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"
#include "viewer/ui/ui.h"

// A range up to this wide is a slider. In a wider one, a drag changes a number in proportion to its size.
static const double widest_slider = 1000;
static const double slider_steps = 100;
static const double points_per_whole_step = 8;

static void start_typing(ui *ui, uint32_t id, const char *text)
{
    ui->typing = id;
    ui->typing_seen = ui->entry_selected = true;
    snprintf(ui->entry, sizeof ui->entry, "%s", text);
}

static void append_character(char *text, uint32_t code_point)
{
    static const uint8_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    size_t length = strlen(text);
    if (length + more + 1 < ENTRY_SIZE) {
        text[length++] = (char)(lead_bits[more] | code_point >> 6 * more);
        while (more--) {
            text[length++] = (char)(0x80 | (code_point >> 6 * more & 0x3f));
        }
        text[length] = '\0';
    }
}

static void remove_character(char *text)
{
    size_t length = strlen(text);
    while (length && (text[--length] & 0xc0) == 0x80) {
    }
    text[length] = '\0';
}

static void sketch_entry(ui *ui, box area)
{
    box text = box_inset(area, 5, 0);
    float width = fminf(sketch_text_width(&ui->sketch, ui->entry, TEXT_SIZE), text.width);
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, COLOR_INK);
    sketch_outline(&ui->sketch, area, WIDGET_RADIUS, 1, COLOR_ACCENT);
    if (ui->entry_selected) {
        sketch_fill(&ui->sketch, (box){text.x - 1, text.y + 3, width + 2, text.height - 6}, 2, 0xffc26655);
    } else {
        sketch_fill(&ui->sketch, (box){text.x + width, text.y + 4, 1, text.height - 8}, 0, COLOR_ACCENT);
    }
    sketch_text(&ui->sketch, text, ALIGN_LEFT, ui->entry, TEXT_SIZE, COLOR_TEXT);
}

static void use_clipboard(ui *ui, int key)
{
    const char *pasted = key == GLFW_KEY_V ? glfwGetClipboardString(NULL) : NULL;
    if (pasted) {
        size_t kept = ui->entry_selected ? 0 : strlen(ui->entry);
        size_t length = strcspn(pasted, "\r\n");
        if (kept + length < ENTRY_SIZE) {
            memcpy(ui->entry + kept, pasted, length);
            ui->entry[kept + length] = '\0';
        }
        ui->entry_selected = false;
    } else if (key == GLFW_KEY_C) {
        glfwSetClipboardString(NULL, ui->entry);
    }
    ui->entry_selected |= key == GLFW_KEY_A;
}

// Returns true when the user accepts what is in `ui->entry`: by Enter, Tab, a click or a save.
static bool keep_typing(ui *ui, box area)
{
    input *input = ui->input;
    int key = input->key;
    bool with_control = input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER);
    bool saving = with_control && key == GLFW_KEY_S;
    input->key = saving ? key : 0;
    if (with_control) {
        use_clipboard(ui, key);
    }
    if (input->character || key == GLFW_KEY_BACKSPACE || key == GLFW_KEY_DELETE) {
        if (ui->entry_selected) {
            ui->entry[0] = '\0';
        }
        if (input->character) {
            append_character(ui->entry, input->character);
        } else {
            remove_character(ui->entry);
        }
        ui->entry_selected = false;
    }
    ui->entry_selected &= key != GLFW_KEY_RIGHT && key != GLFW_KEY_END;
    bool accepted =
        key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER || key == GLFW_KEY_TAB || input->pressed || saving;
    ui->typing_seen = !accepted && key != GLFW_KEY_ESCAPE;
    sketch_entry(ui, area);
    return accepted;
}

bool ui_text(ui *ui, box area, char text[ENTRY_SIZE])
{
    touch touch = ui_touch(ui, area, NULL);
    if (ui->typing == touch.id) {
        bool changed = keep_typing(ui, area) && strcmp(text, ui->entry) != 0;
        if (changed) {
            memcpy(text, ui->entry, ENTRY_SIZE);
        }
        return changed;
    }
    if (touch.clicked) {
        start_typing(ui, touch.id, text);
    }
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, touch.hovered ? COLOR_HOVER : COLOR_WELL);
    sketch_text(&ui->sketch, box_inset(area, 5, 0), ALIGN_LEFT, text, TEXT_SIZE, COLOR_TEXT);
    return false;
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
        if (keep_typing(ui, area) && strcmp(text, ui->entry) != 0) {
            char *end;
            double typed = strtod(ui->entry, &end);
            wanted = end != ui->entry && !*end && isfinite(typed) ? typed : wanted;
        }
    } else {
        if (touch.clicked && !ui->input->dragged) {
            start_typing(ui, touch.id, text);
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
