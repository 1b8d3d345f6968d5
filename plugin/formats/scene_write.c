// Saves a scene, so that what a save accepts loads again as the scene was.
//
// The scene is described as plain JSON once when its file is loaded and again when it is saved, and only the
// differences between the two are patched into the file's text. That text is then loaded into a second scene, and the
// two scenes are compared. If they differ, the description itself is tried in the same way, and the old file is kept
// beside it. If that differs too, nothing is written. Every kind of object takes part through its format's `read` and
// `write` alone.
#include <stdio.h>
#include <string.h>

#include "formats/document.h"
#include "formats/patch.h"
#include "formats/scene_file.h"

enum { BACKUP_LIMIT = 1000 };

static span span_of(const char *text, size_t size)
{
    return text ? (span){text, text + size} : (span){0};
}

// ---- The text ----

// Gives each of the file's items its place among those that are saved. Both lists are in the order of creation.
static tsz_status follow_items(owner *owner, const uint32_array *typed, const uint32_array *saved,
                               uint32_array *successors)
{
    uint32_t next = 0;
    for (size_t i = 0; i < typed->count; i++) {
        bool kept = next < saved->count && saved->items[next] == typed->items[i];
        TRY(ARRAY_PUSH(owner, successors, kept ? next++ : PATCH_GONE));
    }
    return TSZ_OK;
}

// Lays a description out: within the typed text if there are `items`, and else afresh.
static tsz_status lay_out(tsz_scene *scene, const char *path, const char *description, const uint32_array *items,
                          char_array *text)
{
    const scene_document *document = scene->document;
    revision file = {.after = span_of(description, strlen(description))};
    uint32_array successors = {0};
    tsz_status status = TSZ_OK;
    if (items && document->as_loaded) {
        file.typed = span_of(document->typed, document->typed_size);
        file.before = span_of(document->as_loaded, strlen(document->as_loaded));
        status = follow_items(&scene->owner, &document->items, items, &successors);
    }
    if (status == TSZ_OK) {
        status = patch_file(&scene->owner, file, &successors, text);
    }
    ARRAY_FREE(&successors);
    TRY(status);
    // A scene made through the API can outgrow what a load accepts.
    if (text->count > FILE_SIZE_LIMIT) {
        return FAIL(&scene->owner, TSZ_OVER_LIMIT, FILE_SIZE_MESSAGE, path);
    }
    json_survey survey = {0};
    json_survey_add(&survey, span_of(text->items, text->count));
    return json_survey_check(&scene->owner, &survey, path, text->items);
}

// Gives the scene's description, for memory_release, and the patched text.
static tsz_status make_text(writer *writer, char **description, char_array *text)
{
    const scene_document *document = document_get(writer->scene);
    if (!document) {
        return TSZ_OUT_OF_MEMORY;
    }
    uint32_array items = {0};
    writer->first_serial = document->first_serial;
    tsz_status status = describe_scene(writer, &items);
    if (status == TSZ_OK) {
        status = description_text(writer, description);
    }
    json_object_put(writer->root);
    writer->root = NULL;
    if (status == TSZ_OK) {
        status = lay_out(writer->scene, writer->path, *description, &items, text);
    } else {
        owner_prefix(writer->owner, "%s: ", writer->path);
    }
    ARRAY_FREE(&items);
    return status;
}

static tsz_status get_text(tsz_scene *scene, const char *path, const char **text)
{
    TRY(REQUIRE(&scene->owner, path));
    TRY(REQUIRE(&scene->owner, text));
    const owner before = scene->owner;
    writer writer = {.scene = scene, .owner = &scene->owner, .path = path, .embeds = true};
    char *description = NULL;
    char_array made = {0};
    tsz_status status = make_text(&writer, &description, &made);
    writer_free(&writer);
    memory_release(description);
    if (status != TSZ_OK) {
        ARRAY_FREE(&made);
        return status;
    }
    scene->owner = before;
    ARRAY_FREE(&scene->document->last_text);
    scene->document->last_text = made;
    *text = made.items;
    return TSZ_OK;
}

tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, get_text(scene, path, text));
}

// ---- Reading back ----

// A text that may be saved, and what came of reading it back.
typedef struct candidate {
    char_array text;
    writer loaded;      // the description of the scene that it gave; the root is null if it gave none
    bool files_changed; // since the saved scene read them
    bool matches;
    char needs_options[MESSAGE_CAPACITY]; // why a load without options refuses it, or ""
} candidate;

typedef struct saver {
    tsz_scene *scene;
    owner *owner;
    tsz_save_options options;
    char path[PATH_LIMIT];
    char real_path[PATH_LIMIT];
    const char *target; // one of the two
    writer writer;      // which holds the attachments
    char *description;
    writer expected; // the scene, described for comparing
    source old;      // the file that is replaced; its data is null if there is none
    bool keeps_old;
    candidate patched;
    candidate fresh;
} saver;

static writer comparing_writer(const saver *saver, tsz_scene *scene)
{
    return (writer){.scene = scene,
                    .owner = &scene->owner,
                    .path = saver->path,
                    .real_path = saver->writer.real_path,
                    .comparing = true,
                    .first_serial = scene == saver->scene ? scene->document->first_serial : 0};
}

static tsz_status load_copy(const saver *saver, candidate *tried, tsz_scene *copy)
{
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.flags = TSZ_LOAD_SHADERS; // the copy is never drawn
    options.data = tried->text.items;
    options.size = tried->text.count;
    options.flags |= saver->scene->document && saver->scene->document->has_markers ? TSZ_LOAD_MARK_MISSING_ART : 0;
    options.read = saver->options.read;
    options.user = saver->options.user;
    tsz_status status = tsz_scene_load(copy, saver->path, &options, NULL);
    if (status == TSZ_IO_ERROR || status == TSZ_OVER_LIMIT) {
        // The game may load with options that lift the limits on files from strangers.
        memcpy(tried->needs_options, copy->owner.message, MESSAGE_CAPACITY);
        options.root = "/";
        options.memory_limit = UINT64_MAX;
        status = tsz_scene_load(copy, saver->path, &options, NULL);
    }
    TRY(status);
    tried->files_changed = documents_saw_other_files(saver->scene->document, copy->document);
    tried->loaded = comparing_writer(saver, copy);
    return describe_scene(&tried->loaded, NULL);
}

// Fails if the text does not load. If it loads as another scene, the message names the difference.
static tsz_status read_back(saver *saver, candidate *tried)
{
    const memory *account = &saver->scene->memory;
    const tsz_scene_desc desc = {.struct_size = sizeof desc,
                                 .memory_limit = account->limit,
                                 .reallocate = account->reallocate,
                                 .user = account->user};
    tsz_scene *copy;
    if (tsz_scene_create(&desc, &copy) != TSZ_OK) {
        return FAIL(saver->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    tsz_status status = load_copy(saver, tried, copy);
    json_object *root = status == TSZ_OK ? json_object_get(tried->loaded.root) : NULL;
    writer_free(&tried->loaded);
    tried->loaded = (writer){.root = root};
    if (status == TSZ_OK) {
        tried->matches = descriptions_match(saver->owner, saver->expected.root, root);
    } else {
        owner_say(saver->owner, "the new text would not load: %.900s", copy->owner.message);
    }
    tsz_scene_destroy(copy);
    return status;
}

// ---- Files ----

static tsz_status read_file(saver *saver, const char *path, source *file)
{
    const void *data = NULL;
    uint64_t size = 0;
    if (!saver->options.read) {
        char *bytes;
        TRY(disk_read(saver->owner, path, &bytes, &file->size));
        file->data = bytes;
        return TSZ_OK;
    }
    tsz_status status = saver->options.read(saver->options.user, path, &data, &size);
    if (status != TSZ_OK || size > FILE_SIZE_LIMIT || (!data && size > 0)) {
        return FAIL(saver->owner, status == TSZ_NOT_FOUND ? status : TSZ_IO_ERROR, "%s: the host cannot read the file",
                    path);
    }
    file->size = (size_t)size;
    file->data = text_copy_part(saver->owner, data ? data : "", file->size);
    return file->data ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

// Null data removes the file.
static tsz_status write_file(saver *saver, const char *path, const void *data, size_t size)
{
    if (saver->options.write) {
        bool stored = saver->options.write(saver->options.user, path, data, size) == TSZ_OK;
        return stored || !data ? TSZ_OK : FAIL(saver->owner, TSZ_IO_ERROR, "%s: the host cannot write the file", path);
    }
    if (data) {
        return disk_write(saver->owner, path, data, size);
    }
    disk_remove(path);
    return TSZ_OK;
}

static bool is_item(span value)
{
    span type = json_find_member(value, "type");
    char name[64];
    snprintf(name, sizeof name, "%.*s", span_size(type) > 2 ? (int)span_size(type) - 2 : 0,
             type.start ? type.start + 1 : "");
    const object_format *const *format = object_formats;
    while (*format && !(kind_is_item((*format)->kind) && text_equal_any_case(name, (*format)->type))) {
        format++;
    }
    return *format != NULL;
}

// Resources, maps and a game's own files are JSON too, and may have "items". A scene file is known by its items with
// its version, or else by having nothing that a scene could not have.
static bool is_scene_text(span text)
{
    span root = json_first_value(text.start, span_size(text));
    if (span_size(root) == 0 || *root.start != '{') {
        return span_size(root) == 0;
    }
    span items = json_find_member(root, "items");
    bool has_version = json_find_member(root, "tsuzura").start != NULL;
    bool plausible = has_version || (items.start && *items.start == '[') || !json_next_part(root, &(json_part){0});
    for (json_part part = {0}; json_next_part(root, &part);) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)span_size(part.key), part.key.start);
        plausible = plausible && record_has_key(&scene_record, key);
    }
    for (json_part part = {0}; plausible && json_next_part(items, &part);) {
        plausible = is_item(part.value);
    }
    return plausible || (has_version && items.start);
}

static tsz_status check_target(saver *saver)
{
    const scene_document *document = saver->scene->document;
    saver->old.path = saver->path;
    tsz_status status = read_file(saver, saver->path, &saver->old);
    if (status != TSZ_OK) {
        return status == TSZ_NOT_FOUND ? TSZ_OK : status;
    }
    loader loader = {.scene = saver->scene, .owner = saver->owner};
    source decoded = saver->old;
    memory_retain(decoded.data);
    status = source_apply_bom(&loader, &decoded);
    span text = span_of(decoded.data, decoded.size);
    if (status == TSZ_OK && !is_scene_text(text) && !span_equal(text, span_of(document->typed, document->typed_size))) {
        status = FAIL(saver->owner, TSZ_IO_ERROR,
                      "%s: this is not a scene file, so it is not overwritten; save under another name", saver->path);
    }
    memory_release(decoded.data);
    return status;
}

static tsz_status write_attachments(saver *saver)
{
    for (size_t i = 0; i < saver->writer.attachments.count; i++) {
        const attachment *added = &saver->writer.attachments.items[i];
        char path[PATH_LIMIT];
        TRY(path_resolve(saver->owner, saver->target, added->name, path));
        TRY(write_file(saver, path, added->bytes.items, added->bytes.count));
    }
    return TSZ_OK;
}

// Removes each of this file's attachments that `mentions` names, unless `kept` or an old file that stays names it too.
static void remove_attachments(saver *saver, const char *mentions, const char *kept)
{
    const char *scene_name = path_file_name(saver->target);
    for (const char *at = mentions; *scene_name && at && (at = strstr(at, scene_name)); at++) {
        owner unheard;
        char name[PATH_LIMIT];
        char path[PATH_LIMIT];
        snprintf(name, sizeof name, "%.*s", (int)attachment_name_length(at, scene_name), at);
        bool needed =
            (kept && strstr(kept, name)) || (saver->keeps_old && saver->old.data && strstr(saver->old.data, name));
        if (*name && at > mentions && at[-1] == '"' && !needed &&
            path_resolve(&unheard, saver->target, name, path) == TSZ_OK) {
            write_file(saver, path, NULL, 0);
        }
    }
}

// Keeps the old file, unless it is only what the last such save wrote. The owner's message says why.
static tsz_status back_up(saver *saver)
{
    const owner cause = *saver->owner;
    char path[PATH_LIMIT + 16] = "";
    saver->keeps_old =
        saver->old.data && hash_bytes(0, saver->old.data, saver->old.size) != saver->scene->document->fresh_digest;
    for (int number = 1; saver->keeps_old; number++) {
        source taken = {0};
        snprintf(path, sizeof path, number == 1 ? "%s.bak" : "%s.%d.bak", saver->target, number);
        tsz_status status = read_file(saver, path, &taken);
        memory_release(taken.data);
        if (status == TSZ_NOT_FOUND) {
            TRY(write_file(saver, path, saver->old.data, saver->old.size));
            break;
        }
        TRY(status);
        if (number == BACKUP_LIMIT) {
            return FAIL(saver->owner, TSZ_IO_ERROR, "%s: there are too many backups to make another", saver->path);
        }
    }
    saver->scene->document->fresh_digest = hash_bytes(0, saver->fresh.text.items, saver->fresh.text.count);
    owner_say(saver->owner, "%s: the file was written afresh, without its comments%s%s, since otherwise %.500s",
              saver->path, saver->keeps_old ? "; the old one is " : "", path, cause.message);
    return scene_warn(saver->scene);
}

// ---- The course of a save ----

// Where a map or a picture has been edited since it was loaded, no text gives the scene as it is. A patched text then
// only has to say what a fresh one says.
static tsz_status choose_text(saver *saver, const candidate **chosen)
{
    const scene_document *document = saver->scene->document;
    candidate *patched = &saver->patched;
    candidate *fresh = &saver->fresh;
    *chosen = patched;
    tsz_status status = read_back(saver, patched);
    if (patched->matches || status == TSZ_OUT_OF_MEMORY) {
        return status;
    }
    const owner cause = *saver->owner;
    TRY(lay_out(saver->scene, saver->path, saver->description, NULL, &fresh->text));
    status = read_back(saver, fresh);
    if (status == TSZ_NOT_FOUND && document->uses_host_files && !saver->options.read) {
        owner_say(saver->owner,
                  "%s: the file was not read back, since the disk lacks files that the host supplied; "
                  "tsz_scene_save_with takes a function that reads them",
                  saver->path);
        return scene_warn(saver->scene);
    }
    if (!fresh->matches && !(status == TSZ_OK && fresh->files_changed)) {
        owner_prefix(saver->owner, "%s: the scene is not saved, since ", saver->path);
        return status == TSZ_OK                                    ? TSZ_UNSUPPORTED
               : status == TSZ_NOT_FOUND || status == TSZ_BAD_FILE ? TSZ_IO_ERROR
                                                                   : status;
    }
    if (patched->loaded.root && descriptions_match(saver->owner, fresh->loaded.root, patched->loaded.root)) {
        return TSZ_OK;
    }
    *chosen = fresh;
    *saver->owner = cause;
    return back_up(saver);
}

static tsz_status describe(saver *saver)
{
    TRY(make_text(&saver->writer, &saver->description, &saver->patched.text));
    saver->expected = comparing_writer(saver, saver->scene);
    return describe_scene(&saver->expected, NULL);
}

static tsz_status replace_file(saver *saver)
{
    const candidate *chosen;
    TRY(write_attachments(saver));
    TRY(choose_text(saver, &chosen));
    if (*chosen->needs_options && chosen->loaded.root) {
        owner_say(saver->owner, "the saved file loads only with options: %.900s", chosen->needs_options);
        TRY(scene_warn(saver->scene));
    }
    TRY(write_file(saver, saver->target, chosen->text.items, chosen->text.count));
    remove_attachments(saver, saver->old.data, chosen->text.items);
    remove_attachments(saver, saver->description, chosen->text.items);
    return TSZ_OK;
}

// The scene is locked only while it is described, so that no renderer waits for the disk.
static tsz_status save(saver *saver, const char *path, const tsz_save_options *options)
{
    TRY(REQUIRE(saver->owner, path));
    if (options) {
        TRY(struct_accept(saver->owner, "tsz_save_options", options, &saver->options, sizeof saver->options));
    }
    TRY(check_reserved(saver->owner, "tsz_save_options", saver->options.reserved || saver->options.reserved_2));
    TRY(path_resolve(saver->owner, "", path, saver->path));
    const bool through_link = !saver->options.write && disk_path_through_links(saver->path, saver->real_path);
    saver->target = through_link ? saver->real_path : saver->path;
    saver->writer = (writer){.scene = saver->scene,
                             .owner = saver->owner,
                             .path = saver->path,
                             .real_path = through_link ? saver->real_path : NULL};
    TRY(scene_enter(saver->scene));
    TRY(scene_leave(saver->scene, describe(saver)));
    TRY(check_target(saver));
    tsz_status status = replace_file(saver);
    if (status != TSZ_OK) {
        remove_attachments(saver, saver->description, saver->old.data);
    }
    return status;
}

void tsz_save_options_init(tsz_save_options *options, size_t size)
{
    struct_init(options, size, "", 0);
}

tsz_status tsz_scene_save_with(tsz_scene *scene, const char *path, const tsz_save_options *options)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    const owner before = scene->owner;
    saver saver = {.scene = scene, .owner = &scene->owner};
    ARRAY_FREE(&scene->warnings);
    tsz_status status = save(&saver, path, options);
    if (status == TSZ_OK) {
        scene->owner = before;
    } else {
        ARRAY_FREE(&scene->warnings);
    }
    writer_free(&saver.writer);
    writer_free(&saver.expected);
    memory_release(saver.description);
    memory_release(saver.old.data);
    for (int i = 0; i < 2; i++) {
        candidate *tried = i == 0 ? &saver.patched : &saver.fresh;
        ARRAY_FREE(&tried->text);
        writer_free(&tried->loaded);
    }
    return status;
}

tsz_status tsz_scene_save(tsz_scene *scene, const char *path)
{
    return tsz_scene_save_with(scene, path, NULL);
}
