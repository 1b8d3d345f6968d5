#include "formats/writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"

static json_object *add(writer *writer, json_object *parent, const char *key, json_object *value)
{
    if (writer->status == TSZ_OK && value &&
        (key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) == 0) {
        return value;
    }
    json_object_put(value);
    if (writer->status == TSZ_OK) {
        writer->status = FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    return NULL;
}

json_object *write_object(writer *writer, json_object *parent, const char *key)
{
    return add(writer, parent, key, json_object_new_object());
}

json_object *write_array(writer *writer, json_object *parent, const char *key)
{
    return add(writer, parent, key, json_object_new_array_ext(4));
}

void write_string(writer *writer, json_object *parent, const char *key, const char *text)
{
    add(writer, parent, key, json_object_new_string(text));
}

void write_bool(writer *writer, json_object *parent, const char *key, bool value)
{
    add(writer, parent, key, json_object_new_boolean(value));
}

static void write_number(writer *writer, json_object *parent, const char *key, double value, bool single)
{
    char text[NUMBER_TEXT_CAPACITY];
    if (value == floor(value) && fabs(value) < 1e15) {
        add(writer, parent, key, json_object_new_int64((int64_t)value));
    } else {
        const char *digits = single ? text_from_float(text, (float)value) : text_from_double(text, value);
        add(writer, parent, key, json_object_new_double_s(value, digits));
    }
}

void write_double(writer *writer, json_object *parent, const char *key, double value)
{
    write_number(writer, parent, key, value, false);
}

void write_float(writer *writer, json_object *parent, const char *key, float value)
{
    write_number(writer, parent, key, value, true);
}

void write_floats(writer *writer, json_object *parent, const char *key, const float *values, size_t count)
{
    json_object *list = write_array(writer, parent, key);
    for (size_t i = 0; i < count; i++) {
        write_float(writer, list, NULL, values[i]);
    }
}

void write_color(writer *writer, json_object *parent, const char *key, const float color[4])
{
    char text[16];
    unsigned long bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 8 | (unsigned long)lroundf(fminf(1, fmaxf(0, color[i])) * 255);
    }
    snprintf(text, sizeof text, "#%08lx", bits & 0xFFFFFFFFu);
    text[(bits & 0xFF) == 0xFF ? 7 : 9] = '\0';
    write_string(writer, parent, key, text);
}

static tsz_status make_absolute(owner *owner, const char *path, char absolute[PATH_LIMIT])
{
    char here[PATH_LIMIT + 1] = "";
    if (path_root_length(path) == 0 && disk_real_path(".", here)) {
        memcpy(here + strlen(here), "/", 2);
    }
    return path_resolve(owner, here, path, absolute);
}

static tsz_status find_way(const writer *writer, const char *file, char way[PATH_LIMIT])
{
    char from[PATH_LIMIT];
    char to[PATH_LIMIT];
    TRY(make_absolute(writer->owner, writer->path, from));
    TRY(make_absolute(writer->owner, file, to));
    return path_relative(writer->owner, from, to, way);
}

void write_path(writer *writer, json_object *parent, const char *key, const char *file)
{
    char way[PATH_LIMIT] = "";
    if (writer->status == TSZ_OK) {
        writer->status = find_way(writer, file, way);
    }
    write_string(writer, parent, key, way);
}

static bool matches_its_file(const object *resource)
{
    return resource->file && resource->file_revision == resource->revision;
}

static void write_definition(writer *writer, json_object *parent, const char *key, object *resource)
{
    const object_format *format = format_of_kind(resource->type->kind);
    if (matches_its_file(resource)) {
        write_path(writer, parent, key, resource->file);
        return;
    }
    json_object *target = write_object(writer, parent, key);
    if (writer->status != TSZ_OK) {
        return;
    }
    tsz_status status = format->write ? format->write(writer, resource, target)
                                      : FAIL(writer->owner, TSZ_UNSUPPORTED,
                                             "a scene file refers to images by their files, but the pixels of image %u "
                                             "did not come from one",
                                             resource->handle);
    writer->status = writer->status != TSZ_OK ? writer->status : status;
}

static json_object *find_section(const writer *writer, const object *resource)
{
    json_object *section = NULL;
    json_object_object_get_ex(writer->root, format_of_kind(resource->type->kind)->section, &section);
    return section;
}

void write_to_section(writer *writer, object *resource, const char *name)
{
    json_object *section = find_section(writer, resource);
    if (writer->status == TSZ_OK && json_object_object_get_ex(section, name, NULL)) {
        writer->status = FAIL(writer->owner, TSZ_UNSUPPORTED, "two of the scene's %s are named \"%s\"",
                              format_of_kind(resource->type->kind)->section, name);
    }
    write_definition(writer, section, name, resource);
}

static tsz_status list_taken_names(writer *writer)
{
    uint32_t cursor = 0;
    for (const object *at; (at = scene_next(writer->scene, KIND_ANY, &cursor));) {
        if (at->name) {
            TRY(hash_map_set(writer->owner, &writer->taken, at->name, strlen(at->name), 0));
        }
    }
    return TSZ_OK;
}

// A resource that is shared needs a name, or each user would read back a copy of its own.
static void write_made_up_name(writer *writer, json_object *parent, const char *key, object *resource)
{
    const char *handle = (const char *)&resource->handle;
    const uint32_t *known = hash_map_find(&writer->named, handle, sizeof resource->handle);
    const uint32_t first = known ? *known : (uint32_t)writer->named.entries.count + 1;
    writer->status = writer->named.entries.count == 0 ? list_taken_names(writer) : TSZ_OK;
    char name[64];
    size_t number = first;
    do {
        snprintf(name, sizeof name, "%s-%zu", format_of_kind(resource->type->kind)->type, number);
        number += SLOT_LIMIT;
    } while (hash_map_find(&writer->taken, name, strlen(name)));
    if (!known && writer->status == TSZ_OK) {
        writer->status = hash_map_set(writer->owner, &writer->named, handle, sizeof resource->handle, first);
        write_to_section(writer, resource, name);
    }
    write_string(writer, parent, key, name);
}

void write_resource(writer *writer, json_object *parent, const char *key, tsz_handle handle)
{
    object *resource = slots_find(&writer->scene->slots, handle);
    if (!resource || writer->status != TSZ_OK) {
        return;
    }
    if (resource->name && !resource->automatic) {
        write_string(writer, parent, key, resource->name);
    } else if (resource->users > 1 && !matches_its_file(resource)) {
        write_made_up_name(writer, parent, key, resource);
    } else {
        write_definition(writer, parent, key, resource);
    }
}

static bool is_default(const field *row, const void *whole, uint32_t index)
{
    double initial = row->initial[index % COUNT_OF(row->initial)];
    bool single = row->type == TSZ_FIELD_FLOAT || row->type == TSZ_FIELD_COLOR;
    return field_get(row, whole, index) == (single ? (float)initial : initial);
}

static void write_numbers(writer *writer, json_object *target, const field *row, const void *whole)
{
    uint32_t count = field_count(row);
    bool single = row->type == TSZ_FIELD_FLOAT;
    bool all_equal = true;
    bool only_last = true;
    for (uint32_t i = 0; i + 1 < count; i++) {
        all_equal = all_equal && field_get(row, whole, i) == field_get(row, whole, count - 1);
        only_last = only_last && is_default(row, whole, i);
    }
    if (count == 1 || (all_equal && (row->flags & FIELD_ONE_FOR_ALL)) ||
        (only_last && (row->flags & FIELD_ONE_FOR_LAST))) {
        write_number(writer, target, row->key, field_get(row, whole, count - 1), single);
        return;
    }
    json_object *list = write_array(writer, target, row->key);
    count -= (row->flags & FIELD_LAST_OPTIONAL) && is_default(row, whole, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        write_number(writer, list, NULL, field_get(row, whole, i), single);
    }
}

void write_field(writer *writer, json_object *target, const field *row, const void *whole)
{
    size_t length;
    const char *choice;
    switch (row->type) {
    case TSZ_FIELD_COLOR:
        write_color(writer, target, row->key, (const float *)((const char *)whole + row->offset));
        break;
    case TSZ_FIELD_HANDLE:
        write_resource(writer, target, row->key, (tsz_handle)field_get(row, whole, 0));
        break;
    case TSZ_FIELD_BOOL:
        write_bool(writer, target, row->key, field_get(row, whole, 0) != 0);
        break;
    case TSZ_FIELD_CHOICE:
        choice = field_choice(row, (uint32_t)field_get(row, whole, 0), &length);
        add(writer, target, row->key, json_object_new_string_len(choice, (int)length));
        break;
    default:
        write_numbers(writer, target, row, whole);
    }
}

void write_fields(writer *writer, json_object *target, const field_table *table, const void *whole)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        bool differs = false;
        for (uint32_t i = 0; i < field_count(row); i++) {
            differs = differs || !is_default(row, whole, i);
        }
        if (differs && !(row->flags & FIELD_NOT_IN_FILES)) {
            write_field(writer, target, row, whole);
        }
    }
}
