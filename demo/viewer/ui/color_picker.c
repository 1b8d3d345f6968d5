#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"
#include "viewer/ui/ui.h"

enum { SQUARE_HEIGHT = 84, BAR_THICKNESS = 12, HUE_SECTORS = 6, SWATCH_WIDTH = 54 };

static void hsv_of(const float rgb[3], float hsv[3])
{
    int top = rgb[0] >= rgb[1] && rgb[0] >= rgb[2] ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    float chroma = rgb[top] - fminf(rgb[0], fminf(rgb[1], rgb[2]));
    if (chroma > 0) { // Grey has no hue, so the picker keeps the last one.
        float sector = 2 * (float)top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
        hsv[0] = fmodf(sector + HUE_SECTORS, HUE_SECTORS) / HUE_SECTORS;
    }
    hsv[1] = rgb[top] > 0 ? chroma / rgb[top] : 0;
    hsv[2] = rgb[top];
}

static color pure_hue(float hue)
{
    float rgba[4] = {0, 0, 0, 1};
    color_from_hsv((float[3]){hue, 1, 1}, rgba);
    return color_of_floats(rgba);
}

// Drags a knob over an area. `up` is null for a bar.
static bool drag_knob(ui *ui, box area, float *across, float *up)
{
    bool held = ui_touch(ui, area, NULL).held;
    point pointer = ui->input->pointer;
    if (held) {
        *across = (float)clamp((pointer.x - area.x) / area.width, 0, 1);
    }
    if (held && up) {
        *up = (float)clamp(1 - (pointer.y - area.y) / area.height, 0, 1);
    }
    point knob = {area.x + *across * area.width, area.y + (up ? 1 - *up : 0.5f) * area.height};
    sketch_outline(&ui->sketch, box_around(knob, 7), 7, 4, COLOR_INK);
    sketch_outline(&ui->sketch, box_around(knob, 6), 6, 2, COLOR_WHITE);
    return held && (ui->input->pressed || ui->input->motion.x != 0 || ui->input->motion.y != 0);
}

static bool pick(ui *ui, float rgba[4])
{
    sketch *sketch = &ui->sketch;
    box square = ui_row(ui, SQUARE_HEIGHT);
    sketch_gradient(sketch, square, WIDGET_RADIUS, false, COLOR_WHITE, pure_hue(ui->hsv[0]));
    sketch_gradient(sketch, square, WIDGET_RADIUS - 1, true, 0, 0x000000ff);
    bool changed = drag_knob(ui, square, &ui->hsv[1], &ui->hsv[2]);

    box hues = box_inset(ui_row(ui, BAR_THICKNESS + 4), 0, 2);
    for (int i = 0; i < HUE_SECTORS; i++) {
        box sector = {hues.x + hues.width * (float)i / HUE_SECTORS, hues.y, hues.width / HUE_SECTORS, hues.height};
        sketch_gradient(sketch, sector, 0, false, pure_hue((float)i / HUE_SECTORS),
                        pure_hue((float)(i + 1) / HUE_SECTORS));
    }
    changed |= drag_knob(ui, hues, &ui->hsv[0], NULL);
    if (changed) {
        color_from_hsv(ui->hsv, rgba);
    }

    box alphas = box_inset(ui_row(ui, BAR_THICKNESS + 4), 0, 2);
    sketch_gradient(sketch, alphas, 3, false, COLOR_WELL, color_with_alpha(color_of_floats(rgba), 0xff));
    changed |= drag_knob(ui, alphas, &rgba[3], NULL);
    // A scene file holds 8 bits a channel, and what is shown should be what is saved.
    for (int channel = 0; changed && channel < 4; channel++) {
        rgba[channel] = roundf(rgba[channel] * 255) / 255;
    }
    return changed;
}

static bool type_hex(ui *ui, box area, float rgba[4])
{
    color packed = color_of_floats(rgba);
    bool opaque = (packed & 0xff) == 0xff;
    char text[ENTRY_SIZE];
    snprintf(text, sizeof text, opaque ? "#%06x" : "#%08x", opaque ? packed >> 8 : packed);
    if (!ui_text(ui, area, text)) {
        return false;
    }
    const char *digits = text + (text[0] == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        return false;
    }
    packed = (color)strtoul(digits, NULL, 16);
    packed = length == 6 ? packed << 8 | 0xff : packed;
    for (int channel = 0; channel < 4; channel++) {
        rgba[channel] = (float)(packed >> (24 - 8 * channel) & 0xff) / 255;
    }
    return true;
}

bool ui_color(ui *ui, box area, float rgba[4])
{
    box swatch = box_take_left(&area, SWATCH_WIDTH);
    box_take_left(&area, ROW_GAP);
    touch touch = ui_touch(ui, swatch, NULL);
    if (touch.clicked) {
        ui->expanded = ui->expanded == touch.id ? 0 : touch.id;
    }
    bool open = ui->expanded == touch.id;
    sketch_fill(&ui->sketch, swatch, WIDGET_RADIUS, color_of_floats(rgba));
    sketch_outline(&ui->sketch, swatch, WIDGET_RADIUS, 1, open || touch.hovered ? COLOR_WHITE : COLOR_HOVER);
    bool changed = type_hex(ui, area, rgba);
    if (open && !ui->active) {
        hsv_of(rgba, ui->hsv);
    }
    return (open && pick(ui, rgba)) || changed;
}
