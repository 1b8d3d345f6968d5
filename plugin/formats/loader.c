// The course of a load, and what it shares between its files.
#include "formats/loader.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/document.h"
#include "formats/missing_files.h"
#include "registry.h"

#define DECLARE(name) extern const importer name;
#define ADDRESS(name) &(name),
IMPORTERS(DECLARE)

static const importer *const importers[] = {IMPORTERS(ADDRESS) NULL};

enum { SHARED_KEY_CAPACITY = PATH_LIMIT + 16 };

void tsz_load_options_init(tsz_load_options *options, size_t size)
{
    struct_init(options, size, "", 0);
}

tsz_handle loader_find_shared(const loader *loader, uint32_t kind, char space, const char *key)
{
    char whole[SHARED_KEY_CAPACITY];
    json_object *found = NULL;
    snprintf(whole, sizeof whole, "%u%c%s", kind, space, key);
    json_object_object_get_ex(loader->shared, whole, &found);
    tsz_handle handle = (tsz_handle)json_object_get_int64(found);
    return slots_find(&loader->scene->slots, handle) ? handle : 0;
}

tsz_status loader_add_shared(loader *loader, uint32_t kind, char space, const char *key, tsz_handle handle)
{
    char whole[SHARED_KEY_CAPACITY];
    snprintf(whole, sizeof whole, "%u%c%s", kind, space, key);
    loader->shared = loader->shared ? loader->shared : json_object_new_object();
    json_object *value = json_object_new_int64(handle);
    if (!loader->shared || !value || json_object_object_add(loader->shared, whole, value) != 0) {
        json_object_put(value);
        return FAIL(loader->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    return TSZ_OK;
}

tsz_status loader_keep_json(loader *loader, const char *path, json_object *root)
{
    json_object_put(loader->kept_json);
    memory_release(loader->kept_json_path);
    loader->kept_json = json_object_get(root);
    loader->kept_json_path = text_copy(loader->owner, path);
    return loader->kept_json_path ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

json_object *loader_find_json(const loader *loader, const char *path)
{
    return loader->kept_json_path && strcmp(loader->kept_json_path, path) == 0 ? loader->kept_json : NULL;
}

void loader_adopt(loader *loader, tsz_handle resource)
{
    object *adopted = slots_find(&loader->scene->slots, resource);
    if (adopted) {
        adopted->automatic = true;
        object_use(adopted);
        object_unuse(adopted);
    }
}

tsz_status loader_set_file(loader *loader, tsz_handle handle, const char *path)
{
    object *found;
    TRY(scene_lookup(loader->scene, handle, KIND_ANY, &found));
    char *copy;
    TRY(loader_keep_path(loader, path, &copy));
    if (loader->options.data && loader->depth == 1 && path == loader->innermost->path) {
        loader->scene->document->uses_host_files = true;
    }
    memory_release(found->file);
    found->file = copy;
    found->file_revision = found->revision;
    return TSZ_OK;
}

tsz_status loader_resource(loader *loader, const char *base, const char *reference, uint32_t kind, source_reader read,
                           tsz_handle *handle)
{
    char path[PATH_LIMIT];
    TRY(path_resolve(loader->owner, base, reference, path));
    if (!loader_find_shared(loader, kind, 'f', path)) {
        TRY(source_find(loader, base, reference, path));
    }
    *handle = loader_find_shared(loader, kind, 'f', path);
    if (*handle != 0) {
        return TSZ_OK;
    }
    source file;
    TRY(source_open(loader, base, reference, &file));
    tsz_status status = read(loader, &file, handle);
    source_close(loader, &file);
    TRY(status);
    loader_adopt(loader, *handle);
    return loader_add_shared(loader, kind, 'f', path, *handle);
}

const importer *loader_find_importer(const source *file, int *certainty)
{
    const importer *best = NULL;
    *certainty = 0;
    for (const importer *const *format = importers; *format; format++) {
        int score = (*format)->recognize(file);
        if (score > *certainty) {
            best = *format;
            *certainty = score;
        }
    }
    return best;
}

tsz_status loader_refuse_kind(loader *loader, const source *file, const char *first_noun)
{
    char known[256];
    snprintf(known, sizeof known, "%s", first_noun ? first_noun : "");
    for (const importer *const *format = importers; *format; format++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s",
                 used == 0   ? ""
                 : format[1] ? ", "
                             : " or ",
                 (*format)->noun);
    }
    return FAIL(loader->owner, TSZ_BAD_FILE, "%s: this is no %s", file->path, known);
}

tsz_status loader_import(loader *loader, source *file, tsz_handle *imported)
{
    int certainty;
    TRY(source_apply_bom(loader, file));
    const importer *format = loader_find_importer(file, &certainty);
    if (!format) {
        return loader_refuse_kind(loader, file, NULL);
    }
    TRY(format->read(loader, file, imported));
    const object *made = slots_find(&loader->scene->slots, *imported);
    return made && !made->file ? loader_set_file(loader, *imported, file->path) : TSZ_OK;
}

// A load within a load, such as of an embedded image, spends the outer one's budget.
static void start_budget(loader *loader)
{
    memory *account = loader->owner->memory;
    uint64_t bytes = loader->options.memory_limit;
    if (loader->owner->budget || (bytes == 0 && account->limit != 0)) {
        return;
    }
    loader->budget = (memory_budget){
        .bytes = bytes ? bytes : (uint64_t)TSZ_LOAD_DEFAULT_MEBIBYTES << 20,
        .start = (uint64_t)counter_read(&account->used),
        .advice = " for a load; raise it with the load option memory_limit, or --memory-limit in the viewer",
    };
    loader->owner->budget = &loader->budget;
}

static tsz_status run(loader *loader, const char *path, const tsz_load_options *options, source_reader read,
                      tsz_handle *result)
{
    TRY(REQUIRE(loader->owner, path));
    if (options) {
        TRY(struct_accept(loader->owner, "tsz_load_options", options, &loader->options, sizeof loader->options));
        TRY(check_reserved(loader->owner, "tsz_load_options", loader->options.reserved || loader->options.reserved_2));
    }
    if (loader->options.flags & ~(uint32_t)(TSZ_LOAD_KEEP_SETTINGS | TSZ_LOAD_MARK_MISSING_ART | TSZ_LOAD_SHADERS)) {
        return FAIL(loader->owner, TSZ_UNSUPPORTED, "the load flags 0x%X need a newer tsuzura", loader->options.flags);
    }
    if (loader->options.encoding) {
        TRY(text_encoding_find(loader->owner, loader->options.encoding, &loader->encoding));
    }
    start_budget(loader);
    source file;
    TRY(source_open_first(loader, path, &file));
    tsz_status status = read(loader, &file, result);
    if (status == TSZ_OUT_OF_MEMORY && !strstr(loader->owner->message, file.path)) {
        owner_prefix(loader->owner, "%s: ", file.path);
    }
    loader_report_missing_files(loader, &file, status);
    source_close(loader, &file);
    return status == TSZ_OK ? missing_art_report(loader) : status;
}

// A message about a file is one line of UTF-8, whatever bytes it quotes.
static void make_one_line(char *message)
{
    for (char *at = message; *at; at++) {
        *at = (char)(*at == '\n' ? ' ' : *at);
    }
    for (char *at = message; *(at += text_valid_length(at, strlen(at)));) {
        *at = '?';
    }
}

// A load is one group of edits, so renderers neither wait for it nor see a part of it.
tsz_status loader_run_with(tsz_scene *scene, const char *path, const tsz_load_options *options, source_reader read,
                           void *context, tsz_handle *result)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    bool outermost = scene->call_depth == 0; // else the caller has shut renderers out already
    if (outermost) {
        TRY(tsz_scene_begin_edits(scene));
        ARRAY_FREE(&scene->warnings);
    }
    TRY(scene_enter(scene));
    loader loader = {.scene = scene, .owner = &scene->owner, .context = context};
    const uint64_t first_serial = scene->next_serial;
    const tsz_scene_settings settings = scene->settings;
    const tsz_camera camera = scene->camera;
    const owner before = scene->owner;
    tsz_handle made = 0;
    tsz_status status = run(&loader, path, options, read, &made);
    scene->owner.budget = before.budget;
    if (status == TSZ_OUT_OF_MEMORY && loader.budget.refused) {
        status = TSZ_OVER_LIMIT;
    }
    if (status != TSZ_OK) {
        make_one_line(scene->owner.message);
        tsz_scene_set_settings(scene, &settings);
        scene_remove_since(scene, first_serial);
        scene->camera = camera;
        if (outermost) {
            ARRAY_FREE(&scene->warnings);
        }
    } else {
        scene->owner = before; // a reader may have tried something that failed and did not matter
    }
    if (status == TSZ_OK && result) {
        *result = made;
    }
    json_object_put(loader.shared);
    json_object_put(loader.kept_json);
    memory_release(loader.kept_json_path);
    missing_art_free(&loader.missing_art);
    format_caches_free(&loader.caches);
    hash_map_free(&loader.folders.places);
    ARRAY_FREE(&loader.folders.names);
    scene_leave(scene, status);
    if (outermost) {
        tsz_scene_end_edits(scene);
    }
    return status;
}

tsz_status loader_run(tsz_scene *scene, const char *path, const tsz_load_options *options, source_reader read,
                      tsz_handle *result)
{
    return loader_run_with(scene, path, options, read, NULL, result);
}
