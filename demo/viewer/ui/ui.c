#include "viewer/ui/ui.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "viewer/support.h"

enum { TIP_WIDTH = 260, SHADOW_BLUR = 14, SCROLL_STEP = 48, SWITCH_WIDTH = 30, SWITCH_HEIGHT = 16 };

void ui_begin(ui *ui, input *input, atlas *atlas, point size, float scale)
{
    sketch_begin(&ui->sketch, atlas, size, scale);
    ui->input = input;
    ui->size = size;
    ui->blocked = ui->over_panel = ui->typing_seen = false;
    ui->tip[0] = '\0';
}

static void show_tip(ui *ui)
{
    point pointer = ui->input->pointer;
    box text = {0, 0, fminf(sketch_text_width(&ui->sketch, ui->tip, SMALL_TEXT_SIZE) + 1, TIP_WIDTH), 0};
    text.height = sketch_paragraph(&ui->sketch, text, ui->tip, SMALL_TEXT_SIZE, 0);
    text.x = (float)clamp(pointer.x - text.width / 2, 2 * MARGIN, ui->size.x - text.width - 2 * MARGIN);
    bool fits_below = pointer.y + text.height + 2 * ROW_HEIGHT < ui->size.y;
    text.y = fits_below ? pointer.y + ROW_HEIGHT + 8 : pointer.y - text.height - ROW_HEIGHT - 4;
    box plate = box_inset(text, -8, -5);
    sketch_fill(&ui->sketch, plate, WIDGET_RADIUS, 0x2c3044ff);
    sketch_outline(&ui->sketch, plate, WIDGET_RADIUS, 1, COLOR_BORDER);
    sketch_paragraph(&ui->sketch, text, ui->tip, SMALL_TEXT_SIZE, COLOR_TEXT);
}

void ui_end(ui *ui)
{
    if (*ui->tip && !ui->input->buttons) {
        show_tip(ui);
    }
    if (!(ui->input->buttons & BUTTON_LEFT)) {
        ui->active = 0;
    }
    if (!ui->typing_seen) {
        ui->typing = 0;
    }
}

void ui_free(ui *ui)
{
    sketch_free(&ui->sketch);
    free(ui->text_field);
}

void ui_plate(ui *ui, box area)
{
    sketch_shadow(&ui->sketch, (box){area.x, area.y + 3, area.width, area.height}, SHADOW_BLUR, COLOR_SHADOW);
    sketch_fill(&ui->sketch, area, PANEL_RADIUS, COLOR_PANEL);
    sketch_outline(&ui->sketch, area, PANEL_RADIUS, 1, COLOR_BORDER);
    ui->over_panel |= box_holds(area, ui->input->pointer);
}

// The thumb's middle follows the pointer.
static void scroll_bar(ui *ui, panel *panel, box room)
{
    const float share = (room.height - 2 * PADDING) / panel->content_height;
    const float length = room.height * share;
    ui_scope(ui, "scroll bar", (uint32_t)room.height);
    const touch touch = ui_touch(ui, box_take_right(&room, PADDING), NULL);
    if (touch.held) {
        const float wanted = (ui->input->pointer.y - room.y - PADDING - length / 2) / share;
        panel->scroll = (float)clamp(wanted, 0, panel->content_height - room.height);
    }
    box thumb = {room.x + room.width + 4, room.y + PADDING + panel->scroll * share, 3, length};
    sketch_fill(&ui->sketch, box_inset(thumb, 0, fminf(length - PADDING, 0) / 2), 2,
                touch.hovered || touch.held ? COLOR_TEXT : COLOR_FAINT);
}

void ui_scroll_begin(ui *ui, panel *panel, box area)
{
    if (box_holds(area, ui->input->pointer) && !ui->blocked) {
        panel->scroll -= ui->input->wheel * SCROLL_STEP;
    }
    const float hidden = fmaxf(panel->content_height - area.height, 0);
    if (panel->content_height > 0) {
        panel->scroll = (float)clamp(panel->scroll, 0, hidden);
    }
    if (hidden > 0) {
        scroll_bar(ui, panel, area);
    }
    panel->top = area.y - panel->scroll;
    ui->column = (box){area.x + PADDING, panel->top + PADDING, area.width - 2 * PADDING, 0};
    ui->sketch.clip = box_inset(area, 1, 2);
}

void ui_scroll_end(ui *ui, panel *panel)
{
    panel->content_height = ui->column.y - ROW_GAP + PADDING - panel->top;
    ui->sketch.clip = (box){0, 0, ui->size.x, ui->size.y};
}

void ui_scroll_to(panel *panel, float top, float height, float room)
{
    panel->scroll = (float)clamp(panel->scroll, top + height - room, top);
}

void ui_panel_begin(ui *ui, panel *panel, box room)
{
    room.height = fminf(room.height, panel->content_height);
    ui_plate(ui, room);
    ui_scroll_begin(ui, panel, room);
}

static uint32_t hash_text(uint32_t seed, const char *text)
{
    uint32_t hash = seed * 2654435761U + 1;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    return hash * 2654435761U;
}

void ui_scope(ui *ui, const char *name, uint32_t number)
{
    ui->next_id = ui->scope = hash_text(number, name);
}

box ui_row(ui *ui, float height)
{
    box row = {ui->column.x, ui->column.y, ui->column.width, height};
    ui->column.y += height + ROW_GAP;
    return row;
}

static bool is_hovered(const ui *ui, box area)
{
    return !ui->blocked && box_holds(area, ui->input->pointer) && box_holds(ui->sketch.clip, ui->input->pointer);
}

static void set_tip(ui *ui, const char *tip)
{
    snprintf(ui->tip, sizeof ui->tip, "%s", tip ? tip : "");
}

box ui_labelled_row(ui *ui, const char *label, const char *tip)
{
    box row = ui_row(ui, ROW_HEIGHT);
    box name = box_take_left(&row, LABEL_WIDTH);
    name.width -= ROW_GAP;
    sketch_text(&ui->sketch, name, ALIGN_LEFT, label, TEXT_SIZE, COLOR_LABEL);
    if (is_hovered(ui, name)) {
        set_tip(ui, tip);
    }
    ui->next_id = hash_text(ui->scope, label);
    return row;
}

box ui_split(box row, uint32_t index, uint32_t count)
{
    float pitch = (row.width + ROW_GAP) / (float)count;
    return (box){row.x + pitch * (float)index, row.y, pitch - ROW_GAP, row.height};
}

touch ui_touch(ui *ui, box area, const char *tip)
{
    const input *input = ui->input;
    touch touch = {.id = ++ui->next_id};
    bool mine = ui->active == touch.id;
    touch.hovered = is_hovered(ui, area) && (mine || !(input->buttons & ~input->pressed));
    touch.pressed = touch.hovered && input->pressed == BUTTON_LEFT;
    touch.held = touch.pressed || (mine && (input->buttons & BUTTON_LEFT));
    touch.clicked = mine && touch.hovered && input->released == BUTTON_LEFT;
    if (touch.pressed) {
        ui->active = touch.id;
    }
    if (touch.hovered) {
        set_tip(ui, tip);
    }
    return touch;
}

static bool *section_state(ui *ui, bool open_at_first)
{
    size_t i = 0;
    while (i + 1 < MAX_SECTIONS && ui->sections[i].scope && ui->sections[i].scope != ui->scope) {
        i++;
    }
    if (ui->sections[i].scope != ui->scope) {
        ui->sections[i].scope = ui->scope;
        ui->sections[i].open = open_at_first;
    }
    return &ui->sections[i].open;
}

bool ui_section(ui *ui, const char *title, bool open_at_first)
{
    ui_scope(ui, title, 0);
    bool *open = section_state(ui, open_at_first);
    box rule = ui_row(ui, 4);
    sketch_fill(&ui->sketch, (box){rule.x - PADDING, rule.y + 3, rule.width + 2 * PADDING, 1}, 0, COLOR_WELL);
    box row = ui_row(ui, ROW_HEIGHT - 2);
    touch touch = ui_touch(ui, row, NULL);
    *open ^= touch.clicked;
    sketch_text(&ui->sketch, box_take_left(&row, 14), ALIGN_LEFT, *open ? "▾" : "▸", TEXT_SIZE, COLOR_LABEL);
    sketch_text(&ui->sketch, row, ALIGN_LEFT, title, TEXT_SIZE, touch.hovered ? COLOR_ACCENT : COLOR_TEXT);
    return *open;
}

void ui_note(ui *ui, const char *text)
{
    ui_row(ui, sketch_paragraph(&ui->sketch, ui->column, text, SMALL_TEXT_SIZE, COLOR_LABEL));
}

void ui_readout(ui *ui, const char *label, const char *text)
{
    sketch_text(&ui->sketch, ui_labelled_row(ui, label, NULL), ALIGN_LEFT, text, TEXT_SIZE, COLOR_TEXT);
}

float ui_button_width(ui *ui, const char *text)
{
    return sketch_text_width(&ui->sketch, text, TEXT_SIZE) + 2 * PADDING;
}

bool ui_button(ui *ui, box area, const char *text, button_style style, const char *tip)
{
    static const struct {
        color fill, hovered_fill, text;
    } looks[] = {
        [BUTTON_FLAT] = {0, COLOR_HOVER, COLOR_TEXT},
        [BUTTON_PLAIN] = {COLOR_WELL, COLOR_HOVER, COLOR_TEXT},
        [BUTTON_CHOSEN] = {COLOR_ACCENT_WASH, 0xffc26644, COLOR_ACCENT},
        [BUTTON_PRIMARY] = {COLOR_ACCENT, 0xffd699ff, COLOR_ON_ACCENT},
        [BUTTON_DISABLED] = {0, 0, COLOR_FAINT},
    };
    touch touch = ui_touch(ui, area, tip);
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, touch.hovered ? looks[style].hovered_fill : looks[style].fill);
    sketch_text(&ui->sketch, box_inset(area, 2, 0), ALIGN_CENTER, text, TEXT_SIZE, looks[style].text);
    return touch.clicked && style != BUTTON_DISABLED;
}

bool ui_switch(ui *ui, box area, bool *on)
{
    box track = {area.x, area.y + (area.height - SWITCH_HEIGHT) / 2, SWITCH_WIDTH, SWITCH_HEIGHT};
    touch touch = ui_touch(ui, area, NULL);
    *on ^= touch.clicked;
    float radius = SWITCH_HEIGHT / 2.0f;
    point knob = {*on ? track.x + track.width - radius : track.x + radius, track.y + radius};
    sketch_fill(&ui->sketch, track, radius, *on ? COLOR_ACCENT : COLOR_HOVER);
    sketch_disc(&ui->sketch, knob, radius - (touch.hovered ? 2 : 3), *on ? COLOR_ON_ACCENT : COLOR_LABEL);
    return touch.clicked;
}

int ui_stepper(ui *ui, box area, const char *text)
{
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, COLOR_WELL);
    bool back = ui_button(ui, box_take_left(&area, ROW_HEIGHT - 2), "‹", BUTTON_FLAT, NULL);
    bool on = ui_button(ui, box_take_right(&area, ROW_HEIGHT - 2), "›", BUTTON_FLAT, NULL);
    on |= ui_button(ui, area, text, BUTTON_FLAT, NULL);
    return on - back;
}

void ui_key_cap(ui *ui, box *row, const char *key)
{
    box cap = box_take_left(row, sketch_text_width(&ui->sketch, key, SMALL_TEXT_SIZE) + 12);
    cap = box_inset(cap, 0, (cap.height - 18) / 2);
    sketch_fill(&ui->sketch, cap, 4, COLOR_HOVER);
    sketch_text(&ui->sketch, cap, ALIGN_CENTER, key, SMALL_TEXT_SIZE, COLOR_TEXT);
}
