#include "viewer/workbench/workbench.h"

#include <stdio.h>
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/browser.h"
#include "viewer/workbench/picker.h"

static const double poll_seconds = 0.1;
static const double longest_stride = 0.25; // Seconds of travel in one frame, however long it took.
static const double longest_tick = 1;      // The same for the clock, which would leap while shaders compile.
static const double terrain_wait_after_edit = 0.25;

workbench *workbench_create(const char *path, const tour_stop *stop, double time)
{
    workbench *bench = allocate(1, sizeof *bench);
    if (!session_open(bench, path, stop)) {
        complain("%s", bench->problem);
        free(bench);
        return NULL;
    }
    bench->atlas = atlas_create();
    bench->time = time;
    bench->input.dragged = true;
    return bench;
}

void workbench_destroy(workbench *bench)
{
    tile_dialog_close(bench);
    document_close(&bench->document);
    input_free(&bench->input);
    browser_close(bench);
    picker_close(bench);
    ui_free(&bench->ui);
    sketch_free(&bench->overlay);
    atlas_destroy(bench->atlas);
    free(bench);
}

const char *workbench_question(const workbench *bench)
{
    return bench->pending_action.type != STAY ? "Save your edits?"
           : *bench->dropped                  ? "Open or add?"
           : bench->browser                   ? browser_title(bench)
           : bench->picker                    ? picker_title(bench)
           : bench->tile_dialog               ? "Make tiles"
                                              : NULL;
}

static bool is_covered(const workbench *bench)
{
    return workbench_question(bench) || bench->menu.type != MENU_NONE || bench->keys_shown;
}

void workbench_watch(workbench *bench, double now)
{
    const bool holds_handles = bench->picker || bench->picked.widget || bench->browser || bench->tile_dialog;
    if (now >= bench->next_poll && bench->mouse != MOUSE_ON_TOOL && !bench->ui.active && !holds_handles) {
        bench->next_poll = now + poll_seconds;
        session_refresh(bench);
    }
}

box free_room(const workbench *bench)
{
    box room = {0, 0, bench->size.x, bench->size.y};
    if (!bench->panels_hidden && room.width > 2 * SIDE_PANEL_WIDTH && room.height > 6 * BAR_HEIGHT) {
        room = box_inset(room, 0, BAR_HEIGHT + MARGIN);
        room.height -= BAR_HEIGHT; // The hints.
        box_take_right(&room, SIDE_PANEL_WIDTH + MARGIN);
    }
    return room;
}

static void aim(workbench *bench)
{
    tsz_camera *camera = &bench->camera_control.camera;
    if (bench->show.stop && !bench->show.user_steers && bench->file_camera.type == TSZ_CAMERA_2D) {
        camera->zoom = bench->file_camera.zoom * tour_zoom(bench->size.x, bench->size.y);
    }
    if (camera->type == TSZ_CAMERA_AUTOMATIC) {
        tsz_scene_fit_camera(bench->scene, (uint32_t)ceilf(bench->size.x), (uint32_t)ceilf(bench->size.y), camera);
        // The plugin's framing knows nothing of the panels.
        viewport_update(&bench->viewport, bench->scene, camera, bench->size, bench->scale);
        if (!find_object(bench->scene, TSZ_KIND_TERRAIN, NULL)) {
            frame_items(bench, 0);
        }
    }
    viewport_update(&bench->viewport, bench->scene, camera, bench->size, bench->scale);
}

// Only the foremost of them is shown.
static void dialog_step(workbench *bench)
{
    if (bench->pending_action.type != STAY) {
        unsaved_dialog_step(bench);
    } else if (*bench->dropped) {
        drop_dialog_step(bench);
    } else if (bench->browser) {
        browser_step(bench);
    } else if (bench->picker) {
        picker_step(bench);
    } else if (bench->tile_dialog) {
        tile_dialog_step(bench);
    } else if (bench->menu.type != MENU_NONE) {
        menu_step(bench);
    } else {
        key_list_step(bench);
    }
    input_spend_keys(&bench->input);
}

static void step(workbench *bench)
{
    ui *ui = &bench->ui;
    input_step(&bench->input, bench->focus.mode && bench->mouse == MOUSE_ON_TOOL);
    aim(bench);
    ui_begin(ui, &bench->input, bench->atlas, bench->size, bench->scale);
    const bool covered = is_covered(bench);
    ui->blocked = covered;
    bench->inset.scene = NULL;
    if (!bench->panels_hidden) {
        if (!find_object(bench->scene, TSZ_KIND_ANY_ITEM, NULL) && !workbench_question(bench)) {
            welcome_step(bench);
        }
        bars_step(bench);
        toolbar_step(bench);
        inspector_step(bench);
    }
    bench->picked.widget = 0;
    messages_step(bench);
    ui->blocked = false;
    ui->over_panel |= covered;
    if (covered) {
        dialog_step(bench);
    }
    pointer_step(bench);
    if (!covered && !bench->input.buttons) {
        commands_handle_key(bench);
    }
    ui_end(ui);
    if (!bench->input.buttons) {
        session_commit(bench);
    }
}

static void sketch_overlays(workbench *bench)
{
    sketch_begin(&bench->overlay, bench->atlas, bench->size, bench->scale);
    sketch_snap_grid(bench);
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; i < count; i++) {
        const tool *tool = tool_for(bench, items[i]);
        if (tool->set_overlay) {
            tool->set_overlay(bench, items[i], bench->overlays_shown);
        } else if (bench->overlays_shown && placement_of(bench->scene, items[i]).visible) {
            tool->sketch_overlay(bench, items[i]);
        }
    }
    free(items);
    const tsz_item with_handles[] = {bench->hovered == bench->selected ? 0 : bench->hovered, bench->selected};
    for (size_t i = 0; i < COUNT_OF(with_handles); i++) {
        if (with_handles[i] && tool_for(bench, with_handles[i])->sketch_handles) {
            tool_for(bench, with_handles[i])->sketch_handles(bench, with_handles[i]);
        }
    }
}

// A terrain with no chunks would flash the background, so a new or changed one gets a moment to fill.
static void stream(workbench *bench)
{
    uint32_t chunks = 0;
    uint32_t missing = 0;
    tsz_terrain terrain = find_object(bench->scene, TSZ_KIND_TERRAIN, NULL);
    if (!terrain) {
        return;
    }
    tsz_terrain_list_chunks(bench->scene, terrain, NULL, 0, &chunks);
    if (stream_terrain(bench->scene, &bench->camera_control.camera, chunks ? 0 : terrain_wait_after_edit, &missing) !=
        TSZ_OK) {
        session_notify(bench, "%s", tsz_scene_get_error(bench->scene));
    }
    bench->busy |= missing > 0;
}

void workbench_advance(workbench *bench, double now, point size, float scale)
{
    double seconds = bench->now > 0 ? now - bench->now : 0;
    bench->now = now;
    bench->time += bench->paused ? 0 : fmin(seconds, longest_tick);
    if (!bench->show.user_steers && (size.x != bench->size.x || size.y != bench->size.y)) {
        bench->camera_control.camera = bench->file_camera;
    }
    bench->size = size;
    bench->scale = scale;
    bench->busy = false;
    atlas_tidy(bench->atlas);

    // Travel counts the keys as they were held during the time that has passed.
    aim(bench);
    if (!bench->ui.typing && !is_covered(bench) &&
        camera_control_move(&bench->camera_control, &bench->viewport, &bench->input, fmin(seconds, longest_stride))) {
        bench->show.user_steers = bench->busy = true;
        camera_control_clamp_to_ground(&bench->camera_control, bench->scene);
    }
    while (input_is_waiting(&bench->input) && !bench->finished) {
        step(bench);
        bench->busy = true;
    }
    show_play(&bench->show, bench->scene, &bench->camera_control.camera, bench->time);
    // A panel takes its height from the step before, so it needs two in which nothing happens.
    step(bench);
    step(bench);
    stream(bench);
    sketch_overlays(bench);
    bench->viewport.view.time = bench->time;
    bench->busy |= *bench->notice != '\0' || atlas_is_full(bench->atlas);
}
