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

void write_json(writer *writer, json_object *parent, const char *key, const char *text)
{
    json_tokener *tokener = json_tokener_new_ex(JSON_DEPTH_LIMIT + 1);
    add(writer, parent, key, tokener ? json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1) : NULL);
    if (tokener) {
        json_tokener_free(tokener);
    }
}

void writer_check(writer *writer, tsz_status status)
{
    writer->status = writer->status == TSZ_OK ? status : writer->status;
}

void writer_free(writer *writer)
{
    for (size_t i = 0; i < writer->attachments.count; i++) {
        memory_release(writer->attachments.items[i].name);
        ARRAY_FREE(&writer->attachments.items[i].bytes);
    }
    ARRAY_FREE(&writer->attachments);
    json_object_put(writer->root);
    writer->root = NULL;
    format_caches_free(&writer->caches);
    hash_map_free(&writer->names);
    hash_map_free(&writer->written_names);
    hash_map_free(&writer->numbers);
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
        bool differs = writer->comparing;
        for (uint32_t i = 0; i < field_count(row); i++) {
            differs = differs || !is_default(row, whole, i);
        }
        if (differs && !(row->flags & FIELD_NOT_IN_FILES)) {
            write_field(writer, target, row, whole);
        }
    }
}
