// The bars along the top and the bottom of the window.
#include <inttypes.h>
#include <stdio.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

enum { BAR_PADDING = 6, NAME_WIDTH = 220, CLOCK_WIDTH = 60, STATS_WIDTH = 440 };

static const double timeline_seconds = 20;

// A button as wide as its text, cut from the left of a bar if there is room for it.
static bool bar_button(ui *ui, box *bar, const char *text, button_style style, const char *tip)
{
    box area = box_take_left(bar, ui_button_width(ui, text));
    box_take_left(bar, 2);
    return bar->width > -2 && ui_button(ui, area, text, style, tip);
}

static void divide(ui *ui, box *bar)
{
    box gap = box_take_left(bar, 11);
    if (bar->width > 0) {
        sketch_fill(&ui->sketch, box_inset(gap, 5, 4), 0, COLOR_BORDER);
    }
}

static button_style chosen_if(bool chosen)
{
    return chosen ? BUTTON_CHOSEN : BUTTON_FLAT;
}

static void name_or_tabs(workbench *bench, box *bar)
{
    ui *ui = &bench->ui;
    for (size_t i = 0; bench->show.stop && i < TOUR_STOP_COUNT; i++) {
        const tour_stop *stop = &tour_stops[i];
        if (bar_button(ui, bar, stop->title, chosen_if(stop == bench->show.stop), NULL) && stop != bench->show.stop) {
            session_request(bench, &(pending_action){.type = OPEN_STOP, .stop = stop});
        }
    }
    if (!bench->show.stop) {
        const char *name = file_name(bench->document.path);
        float width = fminf(ui_button_width(ui, name), fminf(NAME_WIDTH, bar->width));
        sketch_text(&ui->sketch, box_inset(box_take_left(bar, width), 4, 0), ALIGN_CENTER, name, TEXT_SIZE,
                    COLOR_LABEL);
    }
}

static void file_buttons(workbench *bench, box *bar)
{
    ui *ui = &bench->ui;
    const document *document = &bench->document;
    bool can_undo = document->unrecorded || history_peek(&document->history, -1);
    if (bar_button(ui, bar, "↶", can_undo ? BUTTON_FLAT : BUTTON_DISABLED, "Ctrl+Z: undo")) {
        session_step_history(bench, -1);
    }
    if (bar_button(ui, bar, "↷", history_peek(&document->history, 1) ? BUTTON_FLAT : BUTTON_DISABLED, "Ctrl+Y: redo")) {
        session_step_history(bench, 1);
    }
    if (bar_button(ui, bar, "Save", document_is_dirty(document) ? BUTTON_PRIMARY : BUTTON_FLAT,
                   document->imported || document->borrowed ? "Ctrl+S. It goes to a new scene file." : "Ctrl+S")) {
        session_save(bench);
    }
}

static void view_buttons(workbench *bench, box *bar)
{
    ui *ui = &bench->ui;
    bench->overlays_shown ^= bar_button(ui, bar, "Overlays", chosen_if(bench->overlays_shown),
                                        "O: beams' frames, the terrain map, layer outlines and chunks");
    if (bar_button(ui, bar, "Frame", BUTTON_FLAT, "F: brings the selection, or all, into view")) {
        command_frame(bench);
    }
    if (bar_button(ui, bar, "3D", chosen_if(bench->camera_control.camera.type == TSZ_CAMERA_3D),
                   "V: a 2D or a 3D camera")) {
        command_switch_camera(bench);
    }
    if (find_object(bench->scene, TSZ_KIND_TERRAIN, NULL) &&
        bar_button(ui, bar, "Walk", chosen_if(bench->camera_control.on_foot), "G: walk or fly")) {
        command_toggle_walk(bench);
    }
    bench->keys_shown |= bar_button(ui, bar, "Keys", BUTTON_FLAT, "H");
}

static void top_bar(workbench *bench)
{
    ui *ui = &bench->ui;
    float room = ui->size.x - 2 * MARGIN;
    ui_plate(ui, (box){MARGIN, MARGIN, fminf(bench->top_bar_width, room), BAR_HEIGHT});
    ui_scope(ui, "top bar", 0);
    box bar = box_inset((box){MARGIN, MARGIN, room, BAR_HEIGHT}, BAR_PADDING, BAR_PADDING);
    menu_button(bench, box_take_left(&bar, ui_button_width(ui, "File")), "File", MENU_FILE, NULL);
    name_or_tabs(bench, &bar);
    divide(ui, &bar);
    file_buttons(bench, &bar);
    divide(ui, &bar);
    view_buttons(bench, &bar);
    bench->top_bar_width = bar.x - 2 + BAR_PADDING - MARGIN;
}

static void play_button(workbench *bench, box area)
{
    ui *ui = &bench->ui;
    bench->paused ^= ui_button(ui, area, bench->paused ? "▶" : "", chosen_if(bench->paused), "Space: pause or play");
    for (int side = -1; side <= 1 && !bench->paused; side += 2) {
        box stroke = {area.x + area.width / 2 + 3.0f * (float)side - 1.5f, area.y + 7, 3, area.height - 14};
        sketch_fill(&ui->sketch, stroke, 1, COLOR_TEXT);
    }
}

static void timeline(workbench *bench, box area)
{
    ui *ui = &bench->ui;
    touch touch = ui_touch(ui, box_inset(area, -6, 0), NULL);
    if (touch.held) {
        bench->paused = true;
        bench->time =
            bench->timeline_start + clamp((ui->input->pointer.x - area.x) / area.width, 0, 1) * timeline_seconds;
    } else if (bench->time < bench->timeline_start || bench->time > bench->timeline_start + timeline_seconds) {
        bench->timeline_start = floor(bench->time / timeline_seconds) * timeline_seconds;
    }
    float share = (float)clamp((bench->time - bench->timeline_start) / timeline_seconds, 0, 1);
    box track = {area.x, area.y + area.height / 2 - 2, area.width, 4};
    sketch_fill(&ui->sketch, track, 2, COLOR_HOVER);
    track.width *= share;
    sketch_fill(&ui->sketch, track, 2, color_with_alpha(COLOR_ACCENT, 0xa0));
    sketch_disc(&ui->sketch, (point){track.x + track.width, track.y + 2}, touch.hovered ? 7 : 5.5f, COLOR_ACCENT);
}

static void statistics(workbench *bench, box area)
{
    const frame_stats *stats = &bench->stats;
    uint64_t bytes = stats->renderer.uploaded_bytes;
    bool large = bytes >= 10000;
    char values[4][32];
    snprintf(values[0], sizeof values[0], "%.1f ms", stats->frame_seconds * 1000);
    snprintf(values[1], sizeof values[1], "%.2f ms", stats->draw_seconds * 1000);
    snprintf(values[2], sizeof values[2], "%" PRIu32, stats->renderer.draw_calls);
    snprintf(values[3], sizeof values[3], "%" PRIu64 " %s", large ? bytes / 1000 : bytes, large ? "kB" : "B");
    static const char *const labels[][2] = {
        {"frame", "The whole frame, with this interface and any wait for the display"},
        {"CPU", "The time inside tsz_renderer_draw"},
        {"draws", "The plugin's draw calls in the last frame"},
        {"upload", "What the plugin uploaded in the last frame"},
    };
    static const float shares[] = {0.27f, 0.26f, 0.19f, 0.28f};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        box cell = box_take_left(&area, STATS_WIDTH * shares[i]);
        ui_touch(&bench->ui, cell, labels[i][1]);
        float label_width = sketch_text_width(&bench->ui.sketch, labels[i][0], SMALL_TEXT_SIZE) + 6;
        sketch_text(&bench->ui.sketch, box_take_left(&cell, label_width), ALIGN_LEFT, labels[i][0], SMALL_TEXT_SIZE,
                    COLOR_FAINT);
        sketch_text(&bench->ui.sketch, cell, ALIGN_LEFT, values[i], SMALL_TEXT_SIZE, COLOR_TEXT);
    }
}

static void bottom_bar(workbench *bench)
{
    ui *ui = &bench->ui;
    box plate = {MARGIN, ui->size.y - MARGIN - BAR_HEIGHT, ui->size.x - 2 * MARGIN, BAR_HEIGHT};
    ui_plate(ui, plate);
    ui_scope(ui, "bottom bar", 0);
    box bar = box_inset(plate, BAR_PADDING, BAR_PADDING);
    play_button(bench, box_take_left(&bar, 30));
    box_take_left(&bar, 4);
    double shown = round(bench->time * 100) / 100;
    if (ui_number(ui, box_take_left(&bar, CLOCK_WIDTH), &shown, -INFINITY, INFINITY, false)) {
        bench->time = shown;
        bench->paused = true;
    }
    if (bar.width > STATS_WIDTH + 60) {
        statistics(bench, box_take_right(&bar, STATS_WIDTH));
    }
    timeline(bench, box_inset(bar, 18, 0));
}

// The keys that matter just now, above the bottom bar.
static void hint_strip(workbench *bench)
{
    static const hint flat[] = {{"Click", "select"}, {"Drag", "pan"}, {"Wheel", "zoom"}, {"H", "all keys"}, {0}};
    static const hint solid[] = {{"Click", "select"}, {"Drag", "orbit"}, {"Shift+drag", "pan"},
                                 {"WASD", "fly"},     {"H", "all keys"}, {0}};
    static const hint on_foot[] = {{"WASD", "walk"}, {"Drag", "look"}, {"G", "fly"}, {"H", "all keys"}, {0}};
    const hint *hints = tool_hints(bench);
    if (!hints) {
        hints = bench->camera_control.on_foot                        ? on_foot
                : bench->camera_control.camera.type == TSZ_CAMERA_3D ? solid
                                                                     : flat;
    }
    ui *ui = &bench->ui;
    box row = {MARGIN + BAR_PADDING, ui->size.y - MARGIN - BAR_HEIGHT - 36, free_room(bench).width - 3 * MARGIN, 30};
    sketch_fill(&ui->sketch, (box){MARGIN, row.y, bench->hint_width, row.height}, PANEL_RADIUS, COLOR_INK);
    for (; hints->key; hints++) {
        float width = sketch_text_width(&ui->sketch, hints->action, SMALL_TEXT_SIZE) + 16;
        if (row.width < width + sketch_text_width(&ui->sketch, hints->key, SMALL_TEXT_SIZE) + 12) {
            break;
        }
        ui_key_cap(ui, &row, hints->key);
        sketch_text(&ui->sketch, box_inset(box_take_left(&row, width), 5, 0), ALIGN_LEFT, hints->action,
                    SMALL_TEXT_SIZE, COLOR_LABEL);
    }
    bench->hint_width = row.x - MARGIN;
}

static void caption(workbench *bench)
{
    sketch *sketch = &bench->ui.sketch;
    const char *words = bench->show.stop->caption;
    float width = fminf(sketch_text_width(sketch, words, TEXT_SIZE) + 1, free_room(bench).width - 4 * MARGIN);
    box text = {MARGIN + PADDING, MARGIN + BAR_HEIGHT + 12, width, 0};
    text.height = sketch_paragraph(sketch, text, words, TEXT_SIZE, 0);
    sketch_fill(sketch, box_inset(text, -PADDING, -6), PANEL_RADIUS, COLOR_INK);
    sketch_paragraph(sketch, text, words, TEXT_SIZE, COLOR_TEXT);
}

void bars_step(workbench *bench)
{
    if (bench->show.stop) {
        caption(bench);
    }
    hint_strip(bench);
    top_bar(bench);
    bottom_bar(bench);
}
