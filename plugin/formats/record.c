// Reading a JSON object by its record and its field tables.
#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"

typedef struct key_search {
    const char *key;
    bool from_host;
    bool found;
    bool wants_nearest;
    const char *nearest;
    size_t distance;
} key_search;

static void consider(key_search *search, const char *candidate)
{
    search->found = search->found || strcmp(search->key, candidate) == 0;
    size_t distance = search->wants_nearest ? text_edit_distance(search->key, candidate) : SIZE_MAX;
    if (distance < search->distance) {
        search->nearest = candidate;
        search->distance = distance;
    }
}

static void search_record(key_search *search, const record *record)
{
    for (size_t t = 0; record && t < COUNT_OF(record->tables) && record->tables[t]; t++) {
        for (uint32_t i = 0; i < record->tables[t]->count; i++) {
            if (search->from_host || !(record->tables[t]->fields[i].flags & FIELD_NOT_IN_FILES)) {
                consider(search, record->tables[t]->fields[i].key);
            }
        }
    }
    for (const record_key *key = record ? record->keys : NULL; key && key->key; key++) {
        consider(search, key->key);
    }
    for (const object_format *const *format = object_formats; record == &scene_record && *format; format++) {
        if ((*format)->section) {
            consider(search, (*format)->section);
        }
    }
}

bool record_has_key(const record *record, const char *key)
{
    key_search search = {.key = key, .found = strcmp(key, "comment") == 0};
    search_record(&search, record);
    return search.found;
}

bool record_has_similar_key(const record *record, const char *key)
{
    key_search search = {.key = key, .wants_nearest = true, .distance = text_edit_distance(key, "comment")};
    search_record(&search, record);
    return search.distance <= 2;
}

tsz_status record_refuse_key(const node *member, const record *first, const record *second)
{
    key_search search = {member->key, node_is_from_host(member), false, true, "comment", SIZE_MAX};
    search_record(&search, first);
    search_record(&search, second);
    return NODE_FAIL(member, "unknown key; did you mean \"%s\"?", search.nearest);
}

tsz_status records_check(const node *at, const record *first, const record *second)
{
    TRY(node_object(at));
    for (member_walk walk = node_members(at); node_next_member(&walk);) {
        key_search search = {.key = walk.member.key, .from_host = node_is_from_host(at)};
        search_record(&search, first);
        search_record(&search, second);
        if (!search.found && strcmp(search.key, "comment") != 0) {
            return record_refuse_key(&walk.member, first, second);
        }
        if (!walk.member.value) {
            return NODE_FAIL(&walk.member, "may not be null; leave the key out for its default");
        }
    }
    return TSZ_OK;
}

tsz_status record_check(const node *at, const record *record)
{
    return records_check(at, record, NULL);
}

static tsz_status read_choice(const node *at, const field *row, double *value)
{
    const char *text;
    const char *name;
    size_t length;
    char list[256] = "";
    size_t used = 0;
    TRY(node_string(at, &text));
    for (uint32_t i = 0; (name = field_choice(row, i, &length)) && used + length + 5 < sizeof list; i++) {
        memcpy(list + used, i > 0 ? ", \"" : "\"", i > 0 ? 3 : 1);
        used += i > 0 ? 3 : 1;
        memcpy(list + used, name, length);
        if (text_equal_any_case(list + used, text)) {
            *value = i;
            return TSZ_OK;
        }
        used += length;
        list[used++] = '"';
    }
    return NODE_FAIL(at, "must be one of %s, but is \"%.60s\"", list, text);
}

tsz_status read_color_value(const node *at, float color[4])
{
    static const field row = {.type = TSZ_FIELD_COLOR, .size = 4 * sizeof(float)};
    if (!node_is_from_host(at) || !node_is(at, json_type_array)) {
        return node_color(at, color);
    }
    double channels[4] = {0, 0, 0, 1};
    TRY(node_numbers(at, 3, 4, channels));
    return node_locate_error(at, field_store(at->loader->owner, &row, channels, 4, color));
}

static tsz_status read_numbers(const node *at, const field *row, double *values, size_t *count)
{
    uint32_t full = field_count(row);
    if (full == 1 || (!node_is(at, json_type_array) && (row->flags & (FIELD_ONE_FOR_ALL | FIELD_ONE_FOR_LAST)))) {
        return node_number(at, values);
    }
    TRY(node_numbers(at, row->flags & FIELD_LAST_OPTIONAL ? full - 1 : full, full, values));
    return node_array(at, count);
}

tsz_status read_field(const node *at, const field *row, void *whole)
{
    double values[FIELD_NUMBER_LIMIT];
    size_t count = 1;
    bool yes;
    switch (row->type) {
    case TSZ_FIELD_COLOR:
        return read_color_value(at, (float *)((char *)whole + row->offset));
    case TSZ_FIELD_HANDLE:
        return read_resource(at, row->kind, (tsz_handle *)((char *)whole + row->offset));
    case TSZ_FIELD_BOOL:
        TRY(node_bool(at, &yes));
        values[0] = yes;
        break;
    case TSZ_FIELD_CHOICE:
        TRY(read_choice(at, row, &values[0]));
        break;
    default:
        TRY(read_numbers(at, row, values, &count));
    }
    return node_locate_error(at, field_store(at->loader->owner, row, values, count, whole));
}

tsz_status read_fields(const node *at, const field_table *table, void *whole)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        node member = node_member(at, row->key);
        // Where files have a name in place of such a field's number, the format's own code reads it.
        bool host_gives_number =
            node_is_from_host(at) && !node_is(&member, json_type_string) && !node_is(&member, json_type_object);
        if (member.value && (!(row->flags & FIELD_NOT_IN_FILES) || host_gives_number)) {
            TRY(read_field(&member, row, whole));
        }
    }
    return TSZ_OK;
}
