// Saves a scene. The scene is written as plain JSON once when its file is loaded and again when it is saved, and
// only the differences between the two are carried into the file's text.
#include <stdio.h>
#include <string.h>

#include "formats/patch.h"
#include "formats/scene_file.h"

typedef struct scene_document {
    const char *typed; // null if the scene did not come from a scene file
    size_t typed_size;
    char *as_loaded;
    uint32_array items; // the handles of the file's items, in its order
    char_array last_text;
} scene_document;

static void free_document(scene_document *document)
{
    memory_release(document->typed);
    memory_release(document->as_loaded);
    ARRAY_FREE(&document->items);
    ARRAY_FREE(&document->last_text);
    memory_release(document);
}

// The keys that say which type a camera is are written even at their defaults, and those of the other type never.
static void write_camera(writer *writer, const tsz_camera *camera)
{
    tsz_camera rest;
    fields_init(&camera_fields, &rest, sizeof rest);
    json_object *target = write_object(writer, writer->root, "camera");
    for (const field *row = camera_fields.fields; row < camera_fields.fields + camera_fields.count; row++) {
        bool is_2d = row->offset == offsetof(tsz_camera, center) || row->offset == offsetof(tsz_camera, zoom);
        bool is_3d = row->offset == offsetof(tsz_camera, eye) || row->offset == offsetof(tsz_camera, target);
        if (camera->type == (is_2d ? TSZ_CAMERA_2D : TSZ_CAMERA_3D) && (is_2d || is_3d)) {
            write_field(writer, target, row, camera);
        } else if (!is_2d && !is_3d) {
            field_set(row, &rest, 0, field_get(row, camera, 0));
        }
    }
    write_fields(writer, target, &camera_fields, &rest);
}

static tsz_status write_item(writer *writer, json_object *list, object *written)
{
    const object_format *format = format_of_kind(written->type->kind);
    json_object *target = write_object(writer, list, NULL);
    write_string(writer, target, "type", format->type);
    if (written->name) {
        write_string(writer, target, "name", written->name);
    }
    write_fields(writer, target, &placement_fields, &((item *)written)->placement);
    TRY(writer->status);
    TRY(format->write(writer, written, target));
    return writer->status;
}

static void drop_if_empty(json_object *root, const char *key)
{
    json_object *member = NULL;
    if (json_object_object_get_ex(root, key, &member) && json_object_object_length(member) == 0) {
        json_object_object_del(root, key);
    }
}

static tsz_status write_root(writer *writer, const object_array *objects)
{
    if (!writer->as_typed) {
        write_double(writer, writer->root, "tsuzura", SCENE_FORMAT_VERSION);
    }
    write_fields(writer, writer->root, &settings_fields, &writer->scene->settings);
    write_camera(writer, &writer->scene->camera);
    for (const object_format *const *format = object_formats; *format; format++) {
        if ((*format)->section) {
            write_object(writer, writer->root, (*format)->section);
        }
    }
    json_object *list = write_array(writer, writer->root, "items");
    for (size_t i = 0; i < objects->count && writer->status == TSZ_OK; i++) {
        object *written = objects->items[i];
        if (kind_is_item(written->type->kind)) {
            TRY(write_item(writer, list, written));
        } else if (written->name && !written->automatic) {
            write_to_section(writer, written, written->name);
        }
    }
    TRY(writer->status);
    drop_if_empty(writer->root, "camera");
    for (const object_format *const *format = object_formats; *format; format++) {
        if ((*format)->section) {
            drop_if_empty(writer->root, (*format)->section);
        }
    }
    return TSZ_OK;
}

// Gives the scene as JSON without spaces, and the handles of its items.
static tsz_status describe_scene(tsz_scene *scene, const char *path, bool as_typed, char **json, uint32_array *items)
{
    writer writer = {
        .scene = scene, .owner = &scene->owner, .path = path, .as_typed = as_typed, .root = json_object_new_object()};
    object_array objects = {0};
    tsz_status status = writer.root ? scene_collect(scene, KIND_ANY, &objects)
                                    : FAIL(&scene->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    for (size_t i = 0; i < objects.count && status == TSZ_OK; i++) {
        if (kind_is_item(objects.items[i]->type->kind)) {
            status = ARRAY_PUSH(&scene->owner, items, objects.items[i]->handle);
        }
    }
    status = status == TSZ_OK ? write_root(&writer, &objects) : status;
    if (status == TSZ_OK) {
        const char *text = json_object_to_json_string_ext(writer.root, JSON_C_TO_STRING_NOSLASHESCAPE);
        owner_say(&scene->owner, "out of memory");
        *json = text ? text_copy(&scene->owner, text) : NULL;
        status = *json ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    }
    json_object_put(writer.root);
    format_caches_free(&writer.caches);
    hash_map_free(&writer.named);
    hash_map_free(&writer.taken);
    ARRAY_FREE(&objects);
    return status;
}

static void install_document(tsz_scene *scene, scene_document *document)
{
    if (scene->document) {
        free_document(scene->document);
    }
    scene->document = document;
    scene->free_document = free_document;
}

tsz_status keep_document(tsz_scene *scene, const source *file)
{
    scene_document *document = memory_zeroed(&scene->owner, 1, sizeof *document);
    if (!document) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = describe_scene(scene, file->path, true, &document->as_loaded, &document->items);
    if (status == TSZ_OUT_OF_MEMORY) {
        free_document(document);
        return status;
    }
    // A scene that cannot be written still loads. Its save will say why.
    document->typed = memory_retain(file->data);
    document->typed_size = file->size;
    install_document(scene, document);
    return TSZ_OK;
}

static span span_of(const char *text, size_t size)
{
    return text ? (span){text, text + size} : (span){0};
}

// The file's items are the oldest, so those that are left come first, in their order.
static tsz_status patch_document(tsz_scene *scene, const char *json, const uint32_array *items, char_array *text)
{
    const scene_document *document = scene->document;
    bool *kept = memory_uninitialized(&scene->owner, document->items.count, sizeof *kept);
    if (!kept) {
        return TSZ_OUT_OF_MEMORY;
    }
    size_t next = 0;
    for (size_t i = 0; i < document->items.count; i++) {
        kept[i] = next < items->count && items->items[next] == document->items.items[i];
        next += kept[i];
    }
    revision file = {
        span_of(document->typed, document->typed_size),
        span_of(document->as_loaded, document->as_loaded ? strlen(document->as_loaded) : 0),
        span_of(json, strlen(json)),
    };
    tsz_status status = patch_file(&scene->owner, file, kept, text);
    memory_release(kept);
    return status;
}

// A scene made through the API can outgrow what a load accepts.
static tsz_status check_loadable(owner *owner, const char *path, const char_array *text)
{
    if (text->count > FILE_SIZE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, FILE_SIZE_MESSAGE, path);
    }
    json_survey survey = {0};
    json_survey_add(&survey, span_of(text->items, text->count));
    return json_survey_check(owner, &survey, path, text->items);
}

static tsz_status make_text(tsz_scene *scene, const char *path, char_array *text)
{
    TRY(REQUIRE(&scene->owner, path));
    if (!scene->document) {
        scene_document *blank = memory_zeroed(&scene->owner, 1, sizeof *blank);
        if (!blank) {
            return TSZ_OUT_OF_MEMORY;
        }
        install_document(scene, blank);
    }
    const owner before = scene->owner;
    char *json = NULL;
    uint32_array items = {0};
    tsz_status status = describe_scene(scene, path, false, &json, &items);
    status = status == TSZ_OK ? patch_document(scene, json, &items, text) : status;
    if (status != TSZ_OK) {
        owner_prefix(&scene->owner, "%s: ", path);
    }
    status = status == TSZ_OK ? check_loadable(&scene->owner, path, text) : status;
    if (status == TSZ_OK) {
        scene->owner = before;
    } else {
        ARRAY_FREE(text);
    }
    memory_release(json);
    ARRAY_FREE(&items);
    return status;
}

static tsz_status get_text(tsz_scene *scene, const char *path, const char **text)
{
    char_array made = {0};
    TRY(REQUIRE(&scene->owner, text));
    TRY(make_text(scene, path, &made));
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

// Resources and imported files are JSON too, so a scene file is known by its items, or by having only a scene's keys.
static bool may_overwrite(const source *file)
{
    span root = json_first_value(file->data, file->size);
    if (span_size(root) == 0 || *root.start != '{') {
        return span_size(root) == 0;
    }
    bool only_scene_keys = true;
    for (json_part part = {0}; json_next_part(root, &part);) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)span_size(part.key), part.key.start);
        only_scene_keys = only_scene_keys && record_has_key(&scene_record, key);
    }
    return only_scene_keys || json_find_member(root, "items").start;
}

static tsz_status check_target(tsz_scene *scene, const char *path)
{
    const owner before = scene->owner;
    loader loader = {.scene = scene, .owner = &scene->owner};
    source file = {.path = (char *)path};
    char *data;
    tsz_status status = disk_read(&scene->owner, path, &data, &file.size);
    if (status == TSZ_NOT_FOUND) {
        scene->owner = before;
        return TSZ_OK;
    }
    TRY(status);
    file.data = data;
    status = source_decode_text(&loader, &file);
    if (status == TSZ_OK && !may_overwrite(&file)) {
        status = FAIL(&scene->owner, TSZ_IO_ERROR,
                      "%s: this is not a scene file, so it is not overwritten; save under another name", path);
    }
    memory_release(file.data);
    return status;
}

// The disk is used with the scene unlocked, so that no renderer waits for it.
tsz_status tsz_scene_save(tsz_scene *scene, const char *path)
{
    char_array text = {0};
    TRY(scene_enter(scene));
    TRY(scene_leave(scene, make_text(scene, path, &text)));
    tsz_status status = check_target(scene, path);
    status = status == TSZ_OK ? disk_write(&scene->owner, path, text.items, text.count) : status;
    ARRAY_FREE(&text);
    return status;
}
