// Describes a whole scene as JSON, and compares two such descriptions.
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"
#include "scene/shader.h"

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
    write_fields(writer, target, &shading_fields, &((item *)written)->shading);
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

static tsz_status write_root(writer *writer, const object_array *objects, uint32_array *items)
{
    if (!writer->as_typed) {
        write_double(writer, writer->root, "tsuzura", SCENE_FORMAT_VERSION);
    }
    // The shader may need its section.
    tsz_scene_settings settings = writer->scene->settings;
    settings.shader = 0;
    write_fields(writer, writer->root, &settings_fields, &settings);
    write_camera(writer, &writer->scene->camera);
    for (const object_format *const *format = object_formats; *format; format++) {
        if ((*format)->section) {
            write_object(writer, writer->root, (*format)->section);
        }
    }
    write_resource(writer, writer->root, "shader", writer->scene->settings.shader);
    json_object *list = write_array(writer, writer->root, "items");
    for (size_t i = 0; i < objects->count; i++) {
        write_named_resource(writer, objects->items[i], false);
    }
    for (size_t i = 0; i < objects->count && writer->status == TSZ_OK; i++) {
        object *written = objects->items[i];
        if (kind_is_item(written->type->kind) && !((item *)written)->placement.transient) {
            TRY(write_item(writer, list, written));
            if (items) {
                TRY(ARRAY_PUSH(writer->owner, items, written->handle));
            }
        }
    }
    for (size_t i = objects->count; i-- > 0;) {
        write_named_resource(writer, objects->items[i], true);
    }
    TRY(writer->status);
    drop_if_empty(writer->root, "camera");
    for (const object_format *const *format = object_formats; *format && !writer->comparing; format++) {
        if ((*format)->section) {
            drop_if_empty(writer->root, (*format)->section);
        }
    }
    return TSZ_OK;
}

tsz_status describe_scene(writer *writer, uint32_array *items)
{
    writer->root = json_object_new_object();
    if (!writer->root) {
        return FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    object_array objects = {0};
    tsz_status status = scene_collect(writer->scene, KIND_ANY, &objects);
    if (status == TSZ_OK) {
        status = writer_list_names(writer, &objects);
    }
    if (status == TSZ_OK) {
        status = write_root(writer, &objects, items);
    }
    ARRAY_FREE(&objects);
    return status;
}

tsz_status description_text(const writer *writer, char **text)
{
    const char *printed = json_object_to_json_string_ext(writer->root, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!printed) {
        return FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    *text = text_copy(writer->owner, printed);
    return *text ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

// ---- Comparing ----

static bool is_number(json_object *value)
{
    return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

// A value that a reader works out again, such as a smooth node's handle, may differ in a float's last bits.
static bool scalars_match(json_object *expected, json_object *actual)
{
    if (!is_number(expected) || !is_number(actual)) {
        return json_object_equal(expected, actual);
    }
    const double rounding = 1e-6;
    const double wanted = json_object_get_double(expected);
    const bool whole = json_object_is_type(expected, json_type_int) && json_object_is_type(actual, json_type_int);
    return fabs(json_object_get_double(actual) - wanted) <= (whole ? 0 : rounding * fmax(fabs(wanted), 1));
}

static bool is_section(const char *key)
{
    const object_format *const *format = object_formats;
    while (*format && !((*format)->section && strcmp((*format)->section, key) == 0)) {
        format++;
    }
    return *format != NULL;
}

static bool values_match(owner *owner, json_object *expected, json_object *actual, int depth, bool may_have_more);

static bool members_match(owner *owner, json_object *expected, json_object *actual, int depth)
{
    for (struct lh_entry *at = lh_table_head(json_object_get_object(expected)); at; at = lh_entry_next(at)) {
        // A section also holds the names that the save made up.
        const char *key = lh_entry_k(at);
        if (!values_match(owner, lh_entry_v(at), json_object_object_get(actual, key), depth + 1,
                          depth == 0 && is_section(key))) {
            owner_prefix(owner, "%s%.100s", depth > 0 ? "." : "", key);
            return false;
        }
    }
    return true;
}

static bool values_match(owner *owner, json_object *expected, json_object *actual, int depth, bool may_have_more)
{
    bool same;
    if (json_object_is_type(expected, json_type_object) && json_object_is_type(actual, json_type_object)) {
        if (!members_match(owner, expected, actual, depth)) {
            return false;
        }
        same = may_have_more || json_object_object_length(expected) == json_object_object_length(actual);
    } else if (json_object_is_type(expected, json_type_array) && json_object_is_type(actual, json_type_array)) {
        same = json_object_array_length(expected) == json_object_array_length(actual);
        for (size_t i = 0; same && i < json_object_array_length(expected); i++) {
            if (!values_match(owner, json_object_array_get_idx(expected, i), json_object_array_get_idx(actual, i),
                              depth + 1, false)) {
                owner_prefix(owner, "[%zu]", i);
                return false;
            }
        }
    } else {
        same = scalars_match(expected, actual);
    }
    if (!same) {
        owner_say(owner, " would not load as it is in the scene");
    }
    return same;
}

bool descriptions_match(owner *owner, json_object *expected, json_object *actual)
{
    return values_match(owner, expected, actual, 0, false);
}
