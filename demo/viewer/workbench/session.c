#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/system.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/browser.h"
#include "viewer/workbench/items.h"
#include "viewer/workbench/picker.h"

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
    bench->picked.widget = 0;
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

void session_adopt_scene(workbench *bench)
{
    adopt_scene(bench, (selection_index){0});
}

// Takes what came of opening a document.
static bool adopt_document(workbench *bench, bool good, const document *opened, const tour_stop *stop)
{
    show_problem(bench, good ? "" : opened->error);
    if (!good) {
        return false;
    }
    document_close(&bench->document);
    bench->document = *opened;
    bench->document.borrowed = stop != NULL;
    session_adopt_scene(bench);
    bench->show = (show){.stop = stop};
    bench->time = 0;
    bench->item_page = 0;
    bench->file_camera = camera_of(bench->scene);
    bench->camera_control = (camera_control){bench->file_camera, stop && stop->on_foot};
    return true;
}

// A file that is missing from a folder that exists is yet to be written.
bool session_open(workbench *bench, const char *path, const tour_stop *stop)
{
    char buffer[PATH_SIZE];
    document opened;
    if (stop) {
        tour_scene_path(stop, buffer);
    }
    bool good = document_open(&opened, stop ? buffer : path);
    if (!good && !stop && !bench->scene && *file_name(path) && access(path, F_OK) != 0) {
        folder_of(path, buffer);
        good = system_is_folder(buffer) && document_create(&opened, path, false);
        session_notify(bench, "There is no %s yet, so this is a new scene", file_name(path));
    }
    return adopt_document(bench, good, &opened, stop);
}

static void start_untitled(workbench *bench)
{
    char path[PATH_SIZE];
    document_folder(&bench->document, path);
    path_join(path, "untitled.json", path);
    document created;
    adopt_document(bench, document_create(&created, path, true), &created, NULL);
}

static void close_dialogs(workbench *bench)
{
    browser_close(bench);
    picker_close(bench);
    tile_dialog_close(bench);
    bench->dropped[0] = '\0';
    bench->menu.type = MENU_NONE;
    bench->busy = true;
}

void session_request(workbench *bench, const pending_action *pending_action)
{
    session_commit(bench);
    bench->pending_action = *pending_action;
    close_dialogs(bench);
    if (!document_is_dirty(&bench->document)) {
        session_run_pending(bench);
    }
}

void session_request_file(workbench *bench, const char *path)
{
    pending_action pending_action = {.type = OPEN_FILE};
    snprintf(pending_action.path, sizeof pending_action.path, "%s", path);
    session_request(bench, &pending_action);
}

void session_new(workbench *bench)
{
    session_request(bench, &(pending_action){.type = NEW_SCENE});
}

void session_quit(workbench *bench)
{
    session_request(bench, &(pending_action){.type = QUIT});
}

static const char *open_browsed(workbench *bench, const char *path)
{
    session_request_file(bench, path);
    return NULL;
}

void session_browse(workbench *bench)
{
    browser_open(bench, &(browser_task){"Open", "Open", ".json " IMPORTED_ENDINGS, false, open_browsed}, NULL);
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
    close_dialogs(bench);
    bench->pending_action.type = STAY;
    if (tile_dialog_take_file(bench, path)) {
        return;
    }
    if (take_design(bench, path)) {
        bench->show.user_designs = bench->busy = true;
        return;
    }
    const bool is_empty = !find_object(bench->scene, TSZ_KIND_ANY_ITEM, NULL);
    if (is_empty && has_ending(path, IMPORTED_ENDINGS)) {
        items_drop(bench, path);
    } else if (has_ending(path, IMPORTED_ENDINGS) && !bench->show.stop) {
        snprintf(bench->dropped, sizeof bench->dropped, "%s", path);
    } else {
        session_request_file(bench, path);
    }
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
        const tsz_camera camera = camera_of(bench->scene);
        if (camera.type != bench->file_camera.type && camera.type != TSZ_CAMERA_AUTOMATIC) {
            bench->camera_control = (camera_control){.camera = camera};
        }
        bench->file_camera = camera;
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
    } else if (pending_action->type == NEW_SCENE) {
        start_untitled(bench);
    } else if (!session_open(bench, pending_action->path,
                             pending_action->type == OPEN_STOP ? pending_action->stop : NULL)) {
        complain("%s", bench->problem);
    }
    bench->pending_action.type = STAY;
}

static void show_saved(workbench *bench)
{
    show_problem(bench, "");
    session_notify(bench, "Saved %s", bench->document.path);
}

static const char *save_browsed(workbench *bench, const char *path)
{
    if (!document_can_lie_beside(&bench->document, path) || !document_save_as(&bench->document, path)) {
        return bench->document.error;
    }
    show_saved(bench);
    if (bench->after_save.type != STAY) {
        session_request(bench, &bench->after_save);
    }
    return NULL;
}

void session_save_as(workbench *bench)
{
    char path[PATH_SIZE];
    session_commit(bench);
    document_save_path(&bench->document, path);
    bench->after_save = bench->pending_action;
    browser_open(bench, &(browser_task){"Save as", "Save", ".json", true, save_browsed}, path);
}

bool session_save(workbench *bench)
{
    if (bench->document.untitled) {
        session_save_as(bench);
        return false;
    }
    session_commit(bench);
    if ((bench->document.borrowed && !document_can_lie_beside(&bench->document, "scene")) ||
        !document_save(&bench->document)) {
        show_failure(bench);
        return false;
    }
    show_saved(bench);
    return true;
}
