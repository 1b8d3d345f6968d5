#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/tools/tool.h"

void session_notify(workbench *bench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->notice, sizeof bench->notice, format, arguments);
    va_end(arguments);
    bench->notice_end = 0; // It starts when it is first shown.
    bench->busy = true;
}

static void show_problem(workbench *bench, const char *problem)
{
    snprintf(bench->problem, sizeof bench->problem, "%s", problem);
    bench->busy = true;
}

// A selection outlives its scene as a place in the list of items, from 1, and a kind.
typedef struct selection_index {
    uint32_t place;
    uint32_t kind;
} selection_index;

static selection_index mark_selection(workbench *bench)
{
    uint32_t place;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &place);
    while (place && items[place - 1] != bench->selected) {
        place--;
    }
    free(items);
    return (selection_index){place, place ? kind_of(bench->scene, bench->selected) : 0};
}

void session_select(workbench *bench, tsz_item item)
{
    if (item != bench->selected) {
        bench->selected = item;
        bench->focus = (focus){.handle = NO_HANDLE};
        bench->inspector.scroll = 0;
        bench->item_page = item ? (mark_selection(bench).place - 1) / ITEMS_PER_PAGE : bench->item_page;
    }
}

static void adopt_scene(workbench *bench, selection_index selection)
{
    bench->scene = bench->document.scene;
    bench->scene_number++;
    bench->busy = true;
    bench->hovered = 0;
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    bool found = selection.place && selection.place <= count &&
                 kind_of(bench->scene, items[selection.place - 1]) == selection.kind;
    bench->selected = found ? items[selection.place - 1] : 0;
    free(items);
    if (!found) {
        bench->focus = (focus){.handle = NO_HANDLE};
    }
}

bool session_open(workbench *bench, const char *path, const tour_stop *stop)
{
    char tour_path[PATH_SIZE];
    if (stop) {
        tour_scene_path(stop, tour_path);
    }
    document opened;
    if (!document_open(&opened, stop ? tour_path : path)) {
        show_problem(bench, opened.error);
        return false;
    }
    document_close(&bench->document);
    bench->document = opened;
    bench->document.borrowed = stop != NULL;
    adopt_scene(bench, (selection_index){0});
    show_problem(bench, "");
    bench->show = (show){.stop = stop};
    bench->time = 0;
    bench->item_page = 0;
    bench->file_camera = camera_of(bench->scene);
    bench->camera_control = (camera_control){bench->file_camera, stop && stop->on_foot};
    return true;
}

void session_request(workbench *bench, const pending_action *pending_action)
{
    session_commit(bench);
    bench->pending_action = *pending_action;
    bench->busy = true;
    if (!document_is_dirty(&bench->document)) {
        session_run_pending(bench);
    }
}

static bool take_design(workbench *bench, const char *path)
{
    tsz_load_options options = document_load_options(&bench->document);
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    return bench->selected && tsz_shape_get_desc(bench->scene, bench->selected, &desc) == TSZ_OK &&
           tsz_shape_design_load(bench->scene, path, &options, &desc.design) == TSZ_OK &&
           session_edit(bench, tsz_shape_set_desc(bench->scene, bench->selected, &desc));
}

void session_drop(workbench *bench, const char *path)
{
    if (tile_dialog_take_file(bench, path)) {
        return;
    }
    if (take_design(bench, path)) {
        bench->show.user_designs = bench->busy = true;
        return;
    }
    pending_action pending_action = {.type = OPEN_FILE};
    snprintf(pending_action.path, sizeof pending_action.path, "%s", path);
    session_request(bench, &pending_action);
}

bool session_edit(workbench *bench, tsz_status status)
{
    if (status != TSZ_OK) {
        session_notify(bench, "%s", tsz_scene_get_error(bench->scene));
        return false;
    }
    bench->document.unrecorded = bench->gesture_edited = true;
    return true;
}

void session_commit(workbench *bench)
{
    if (bench->gesture_edited && !document_record(&bench->document)) {
        session_notify(bench, "This edit cannot be saved: %s", bench->document.error);
    }
    bench->gesture_edited = false;
}

void session_step_history(workbench *bench, int steps)
{
    selection_index selection = mark_selection(bench);
    if (document_step_history(&bench->document, steps)) {
        adopt_scene(bench, selection);
        bench->file_camera = camera_of(bench->scene);
    } else {
        session_notify(bench, "%s", bench->document.error);
    }
}

static bool cameras_differ(const tsz_camera *a, const tsz_camera *b)
{
    return a->type != b->type || a->zoom != b->zoom || a->fov != b->fov || a->center[0] != b->center[0] ||
           a->center[1] != b->center[1] || a->near_distance != b->near_distance || a->far_distance != b->far_distance ||
           vector_distance(vector_of(a->eye), vector_of(b->eye)) > 0 ||
           vector_distance(vector_of(a->target), vector_of(b->target)) > 0;
}

static void show_reloaded(workbench *bench, selection_index selection)
{
    adopt_scene(bench, selection);
    show_problem(bench, "");
    session_notify(bench, "Reloaded");
    // The view is the user's, unless the camera is what they changed in the file.
    tsz_camera camera = camera_of(bench->scene);
    if (cameras_differ(&camera, &bench->file_camera)) {
        bench->camera_control.camera = bench->file_camera = camera;
    }
}

static void show_failure(workbench *bench)
{
    show_problem(bench, bench->document.error);
    complain("%s", bench->problem);
}

void session_refresh(workbench *bench)
{
    selection_index selection = mark_selection(bench);
    reload result = document_refresh(&bench->document);
    if (result == RELOAD_FAILED) {
        show_failure(bench);
    } else if (result == RELOAD_DONE) {
        show_reloaded(bench, selection);
    } else if (result == RELOAD_WOULD_DROP_EDITS && bench->pending_action.type == STAY) {
        show_problem(bench, "");
        session_request(bench, &(pending_action){.type = REVERT});
    }
}

static void revert(workbench *bench)
{
    selection_index selection = mark_selection(bench);
    if (document_revert(&bench->document)) {
        show_reloaded(bench, selection);
    } else {
        show_failure(bench);
    }
}

void session_run_pending(workbench *bench)
{
    const pending_action *pending_action = &bench->pending_action;
    if (pending_action->type == QUIT) {
        bench->finished = true;
    } else if (pending_action->type == REVERT) {
        revert(bench);
    } else if (!session_open(bench, pending_action->path,
                             pending_action->type == OPEN_STOP ? pending_action->stop : NULL)) {
        complain("%s", bench->problem);
    }
    bench->pending_action.type = STAY;
}

bool session_save(workbench *bench)
{
    session_commit(bench);
    if (!document_save(&bench->document)) {
        show_failure(bench);
        return false;
    }
    show_problem(bench, "");
    session_notify(bench, "Saved %s", bench->document.path);
    return true;
}
