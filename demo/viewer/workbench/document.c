#include "viewer/workbench/document.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "viewer/options.h"
#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/system.h"

static const char empty_scene[] = "{\n"
                                  "  \"tsuzura\": 2,\n"
                                  "  \"background\": \"#14202c\",\n"
                                  "  \"camera\": {\"center\": [0, 0], \"zoom\": 2},\n"
                                  "  \"items\": []\n"
                                  "}\n";

bool (*document_check_shaders)(tsz_scene *scene, char error[MESSAGE_SIZE]);

static bool fail(document *document, tsz_scene *scene)
{
    snprintf(document->error, sizeof document->error, "%s", scene ? tsz_scene_get_error(scene) : "out of memory");
    return false;
}

// The name under which the history's texts are written and read. An imported map is a file that they refer to, so
// they need another name in the same folder.
static const char *text_path(const document *document, char buffer[PATH_SIZE])
{
    return document->imported && snprintf(buffer, PATH_SIZE, "%s.scene.json", document->path) < PATH_SIZE
               ? buffer
               : document->path;
}

tsz_load_options document_load_options(document *document)
{
    tsz_load_options options = options_for_load();
    options.flags |= TSZ_LOAD_MARK_MISSING_ART;
    options.notify = watch_add;
    options.user = &document->watch;
    return options;
}

// FNV-1a. A file that cannot be read counts as an empty one.
static uint64_t digest_of_file(const char *path)
{
    uint64_t digest = 0xcbf29ce484222325u;
    FILE *file = fopen(path, "rb");
    for (int byte; file && (byte = getc(file)) != EOF;) {
        digest = (digest ^ (uint64_t)byte) * 0x100000001b3u;
    }
    if (file) {
        fclose(file);
    }
    return digest;
}

void document_note_warnings(document *document)
{
    const char *text = "";
    tsz_scene_get_warnings(document->scene, &text);
    if (strncmp(document->warnings, text, sizeof document->warnings - 1) != 0) {
        snprintf(document->warnings, sizeof document->warnings, "%s", text);
        report_warnings(document->scene);
    }
}

// A new scene from `text` as if it lay at `path`, or from the file if both are null. Null after a failure.
static tsz_scene *read_scene(document *document, const char *text, const char *path)
{
    tsz_load_options options = document_load_options(document);
    options.data = text;
    options.size = text ? strlen(text) : 0;
    tsz_scene *scene = NULL;
    if (options_create_scene(&scene) != TSZ_OK ||
        tsz_scene_load(scene, text ? path : document->path, &options, NULL) != TSZ_OK) {
        fail(document, scene);
        tsz_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

// Replaces the scene by that of `text`, or of the file if that is null.
static bool load(document *document, const char *text, const char *path)
{
    const uint64_t digest = text || document->imported ? document->file_digest : digest_of_file(document->path);
    tsz_scene *scene = read_scene(document, text, path);
    if (!scene) {
        return false;
    }
    if (document->scene && document_check_shaders && !document_check_shaders(scene, document->error)) {
        tsz_scene_destroy(scene);
        return false;
    }
    tsz_scene_destroy(document->scene);
    document->scene = scene;
    document->file_digest = digest;
    document->unrecorded = false;
    document_note_warnings(document);
    return true;
}

bool document_load_text(document *document, const char *text)
{
    char buffer[PATH_SIZE];
    return load(document, text, text_path(document, buffer));
}

// Texts can be long, so they are compared once and not in every frame.
static void compare_with_saved(document *document)
{
    char buffer[PATH_SIZE];
    const history_state *state = history_peek(&document->history, 0);
    document->differs = state && (!document->saved_text || strcmp(state->text, document->saved_text) != 0 ||
                                  strcmp(state->path, text_path(document, buffer)) != 0);
}

const char *document_text(document *document)
{
    char buffer[PATH_SIZE];
    const char *text;
    const bool made = tsz_scene_get_text(document->scene, text_path(document, buffer), &text) == TSZ_OK;
    return made || fail(document, document->scene) ? text : NULL;
}

bool document_can_lie_beside(document *document, const char *path)
{
    char trial_path[PATH_SIZE];
    folder_of(path, trial_path);
    path_join(trial_path, "this scene", trial_path);
    tsz_load_options options = options_for_load();
    options.flags |= TSZ_LOAD_MARK_MISSING_ART;
    const char *text;
    tsz_scene *trial = NULL;
    bool refused = false;
    if (!options.root && tsz_scene_get_text(document->scene, trial_path, &text) == TSZ_OK &&
        options_create_scene(&trial) == TSZ_OK) {
        options.data = text;
        options.size = strlen(text);
        refused = tsz_scene_load(trial, trial_path, &options, NULL) == TSZ_IO_ERROR;
    }
    if (refused) {
        snprintf(document->error, sizeof document->error,
                 "The scene would not open again. Keep it and its workbooks within one folder. %.900s",
                 tsz_scene_get_error(trial));
    }
    tsz_scene_destroy(trial);
    return !refused;
}

bool document_record(document *document)
{
    char buffer[PATH_SIZE];
    const char *text = document_text(document);
    if (!text) {
        return false;
    }
    history_push(&document->history, text, text_path(document, buffer));
    compare_with_saved(document);
    document->unrecorded = false;
    return true;
}

// Notes that the scene is what the file holds.
static void mark_clean(document *document)
{
    free(document->saved_text);
    document->saved_text = NULL;
    if (document_record(document)) {
        document->saved_text = copy_text(history_peek(&document->history, 0)->text);
    }
    document->unrecorded = document->differs = false;
}

// The text of a scene that was read from a map names that map as a file of its own, with JSON's escapes.
static bool is_imported(document *document)
{
    document->imported = true;
    char buffer[PATH_SIZE];
    const char *text;
    const char *dot = strrchr(file_name(document->path), '.');
    if (!dot || strncmp(dot, ".json", strlen(".json")) != 0 ||
        tsz_scene_get_text(document->scene, text_path(document, buffer), &text) != TSZ_OK) {
        return true;
    }
    json_object *name = json_object_new_string(file_name(document->path));
    snprintf(buffer, sizeof buffer, "\"file\": %s", json_object_to_json_string(name));
    json_object_put(name);
    return strstr(text, buffer) != NULL;
}

bool document_open(document *document, const char *path)
{
    *document = (struct document){0};
    snprintf(document->path, sizeof document->path, "%s", path);
    watch_add(&document->watch, document->path);
    if (!load(document, NULL, NULL)) {
        watch_free(&document->watch);
        return false;
    }
    document->imported = is_imported(document);
    mark_clean(document);
    return true;
}

bool document_create(document *document, const char *path, bool untitled)
{
    *document = (struct document){.unwritten = true, .untitled = untitled, .imported = !has_ending(path, ".json")};
    snprintf(document->path, sizeof document->path, "%s", path);
    if (!untitled) {
        watch_add(&document->watch, document->path);
    }
    if (!document_load_text(document, empty_scene)) {
        watch_free(&document->watch);
        return false;
    }
    mark_clean(document);
    return true;
}

void document_close(document *document)
{
    tsz_scene_destroy(document->scene);
    history_free(&document->history);
    watch_free(&document->watch);
    free(document->saved_text);
}

bool document_step_history(document *document, int steps)
{
    // Edits that could not be recorded are a step of their own, which only undo can take.
    steps = document->unrecorded && steps < 0 ? steps + 1 : steps;
    const history_state *state = history_peek(&document->history, steps);
    if (!state) {
        snprintf(document->error, sizeof document->error, "Nothing to %s", steps > 0 ? "redo" : "undo");
        return false;
    }
    if (!load(document, state->text, state->path)) {
        return false;
    }
    document->history.current += (size_t)steps;
    compare_with_saved(document);
    return true;
}

bool document_is_dirty(const document *document)
{
    return document->unrecorded || document->differs;
}

bool document_revert(document *document)
{
    if (!load(document, NULL, NULL)) {
        return false;
    }
    document->outdated = document->unwritten = false;
    mark_clean(document);
    return true;
}

// A scene file that has gone holds nobody's work.
static bool has_new_content(const document *document)
{
    return !document->imported && !document->untitled && access(document->path, F_OK) == 0 &&
           digest_of_file(document->path) != document->file_digest;
}

reload document_refresh(document *document)
{
    const bool was_outdated = document->outdated;
    const bool touched = !document->imported && watch_poll(&document->watch, document->path);
    const bool others_changed = watch_poll(&document->watch, NULL);
    if (!touched && !others_changed) {
        return RELOAD_NOT_NEEDED;
    }
    document->outdated = touched ? has_new_content(document) : was_outdated;
    const bool has_file = !document->unwritten || (!document->untitled && access(document->path, F_OK) == 0);
    if (!document_is_dirty(document) && has_file) {
        return document_revert(document) ? RELOAD_DONE : RELOAD_FAILED;
    }
    if (touched && document->outdated) {
        tsz_scene *theirs = read_scene(document, NULL, NULL);
        const bool loads = theirs != NULL;
        tsz_scene_destroy(theirs);
        return loads ? RELOAD_WOULD_DROP_EDITS : RELOAD_FAILED;
    }
    // A gesture may be under way, and its edits must be in the text that is loaded.
    if (document->unrecorded && !document_record(document)) {
        return RELOAD_FAILED;
    }
    const history_state *state = history_peek(&document->history, 0);
    return state && load(document, state->text, state->path) ? RELOAD_DONE : RELOAD_FAILED;
}

// The tour's own folder is not the user's, so its scenes go to the current one.
static void unused_path(const document *document, const char *label, char path[PATH_SIZE])
{
    const char *stem = document->borrowed ? file_name(document->path) : document->path;
    const char *dot = strrchr(file_name(stem), '.');
    int length = (int)(dot ? (size_t)(dot - stem) : strlen(stem));
    snprintf(path, PATH_SIZE, "%.*s-%s.json", length, stem, label);
    for (int number = 2; access(path, F_OK) == 0; number++) {
        snprintf(path, PATH_SIZE, "%.*s-%s-%d.json", length, stem, label, number);
    }
}

void document_folder(const document *document, char folder[PATH_SIZE])
{
    folder_of(document->borrowed ? "./scene" : document->path, folder);
}

void document_save_path(const document *document, char path[PATH_SIZE])
{
    if (document->imported || document->borrowed || document->outdated) {
        unused_path(document, "scene", path);
    } else {
        memcpy(path, document->path, PATH_SIZE);
    }
}

bool document_save_as(document *document, const char *path)
{
    if (tsz_scene_save(document->scene, path) != TSZ_OK) {
        return fail(document, document->scene);
    }
    const bool moved = strcmp(path, document->path) != 0;
    if (moved) {
        watch_remove(&document->watch, document->imported ? "" : document->path);
        snprintf(document->path, PATH_SIZE, "%s", path);
    }
    document->imported = document->borrowed = document->outdated = document->unwritten = document->untitled = false;
    watch_add(&document->watch, path);
    watch_poll(&document->watch, path);
    document->file_digest = digest_of_file(path);
    document_note_warnings(document);
    const char *text = moved ? document_text(document) : NULL;
    if (text) {
        history_replace(&document->history, text, path);
    }
    mark_clean(document);
    return true;
}

bool document_save(document *document)
{
    char path[PATH_SIZE];
    // The file may have changed since the last poll.
    document->outdated = document->outdated || has_new_content(document);
    document_save_path(document, path);
    return document_save_as(document, path);
}

// A save is refused while a file that the scene needs is broken, but the text will load once that is mended.
static bool write_unchecked(document *document, const char *path)
{
    const char *text;
    FILE *file = tsz_scene_get_text(document->scene, path, &text) == TSZ_OK ? fopen(path, "wb") : NULL;
    bool written = file && fputs(text, file) >= 0;
    return file && fclose(file) == 0 && written;
}

void document_save_recovery(document *document)
{
    char path[PATH_SIZE];
    unused_path(document, "unsaved", path);
    bool saved = tsz_scene_save(document->scene, path) == TSZ_OK || write_unchecked(document, path);
    if (!saved && system_home_folder(path)) { // The scene's own folder may be one that cannot be written.
        path_join(path, file_name(document->path), document->path);
        document->borrowed = false;
        unused_path(document, "unsaved", path);
        saved = tsz_scene_save(document->scene, path) == TSZ_OK || write_unchecked(document, path);
    }
    if (saved) {
        complain("the unsaved edits are in %s", path);
    } else {
        complain("the unsaved edits are lost: %s", tsz_scene_get_error(document->scene));
    }
}
