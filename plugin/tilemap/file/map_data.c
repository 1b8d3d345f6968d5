#include "tilemap/file/map_data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/cell_text.h"
#include "tilemap/model/fields.h"

static const record_key object_keys[] = {
    {"name", STRING_SCHEMA, "What the game finds the object by"},
    {"class", STRING_SCHEMA, "What kind of thing it is to the game"},
    {"text", STRING_SCHEMA, "The words of a text object"},
    {"tile", "{\"type\": [\"integer\", \"string\"]}", "A tile object's tile, as one of a layer's \"cells\""},
    {"points", "{\"type\": \"array\", \"items\": " PAIR_SCHEMA("number") "}",
     "The corners of a polygon or a polyline, from its position"},
    PROPERTIES_KEY,
    {0},
};
const record map_object_record = {.name = "map_object", .tables = {&map_object_fields}, .keys = object_keys};

static const char *const type_names[] = {
    [TSZ_MAP_PROPERTY_STRING] = "string", [TSZ_MAP_PROPERTY_FILE] = "file", [TSZ_MAP_PROPERTY_COLOR] = "color",
    [TSZ_MAP_PROPERTY_FLOAT] = "float",   [TSZ_MAP_PROPERTY_INT] = "int",   [TSZ_MAP_PROPERTY_BOOL] = "bool",
    [TSZ_MAP_PROPERTY_OBJECT] = "object",
};

bool map_property_find_type(const char *name, uint32_t *type)
{
    for (uint32_t i = 0; i < COUNT_OF(type_names); i++) {
        if (strcmp(name, type_names[i]) == 0) {
            *type = i;
            return true;
        }
    }
    return false;
}

tsz_status read_optional_string(const node *at, const char *key, const char **text)
{
    node member = node_member(at, key);
    return member.value ? node_string(&member, text) : TSZ_OK;
}

tsz_status read_optional_pair(const node *at, const char *key, int32_t minimum, int32_t maximum, int32_t pair[2])
{
    node member = node_member(at, key);
    double numbers[2];
    if (member.value) {
        TRY(node_numbers(&member, 2, 2, numbers));
    }
    for (size_t axis = 0; axis < 2 && member.value; axis++) {
        node number = node_element(&member, axis);
        int64_t value;
        TRY(node_integer(&number, minimum, maximum, &value));
        pair[axis] = (int32_t)value;
    }
    return TSZ_OK;
}

void write_pair(writer *writer, json_object *target, const char *key, double first, double second)
{
    json_object *pair = write_array(writer, target, key);
    write_double(writer, pair, NULL, first);
    write_double(writer, pair, NULL, second);
}

tsz_status node_copy_text(const node *at, char **text)
{
    const char *printed = json_object_to_json_string_ext(at->value, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!printed) {
        return FAIL(at->loader->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    *text = text_copy(at->loader->owner, printed);
    return *text ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

void lost_objects_free(lost_objects *lost)
{
    for (size_t i = 0; i < lost->count; i++) {
        memory_release(lost->items[i].text);
    }
    ARRAY_FREE(lost);
}

void path_origin_free(path_origin *paths)
{
    memory_release(paths->file);
    hash_map_free(&paths->imported);
}

static tsz_status read_typed_value(const node *value, tsz_map_property *property)
{
    if (property->type < TSZ_MAP_PROPERTY_FLOAT) {
        return node_string(value, &property->text);
    }
    if (!node_is(value, json_type_boolean)) {
        return node_number(value, &property->number);
    }
    property->number = json_object_get_boolean(value->value);
    return TSZ_OK;
}

static tsz_status read_value(const node *at, tsz_map_property *property)
{
    if (node_is(at, json_type_object) || node_is(at, json_type_array) || !at->value) {
        if (node_is(at, json_type_object) && json_object_object_length(at->value) == 1) {
            member_walk walk = node_members(at);
            if (node_next_member(&walk) && map_property_find_type(walk.member.key, &property->type)) {
                return read_typed_value(&walk.member, property);
            }
        }
        return NODE_FAIL(at, "expected a string, a number, true or false, or one of {\"file\": ...}, {\"color\": ...}, "
                             "{\"float\": ...} and {\"object\": ...}");
    }
    property->type = node_is(at, json_type_string)    ? TSZ_MAP_PROPERTY_STRING
                     : node_is(at, json_type_boolean) ? TSZ_MAP_PROPERTY_BOOL
                     : node_is(at, json_type_int)     ? TSZ_MAP_PROPERTY_INT
                                                      : TSZ_MAP_PROPERTY_FLOAT;
    return read_typed_value(at, property);
}

tsz_status read_map_properties(const node *at, tsz_handle holder, uint32_t part, uint32_t index)
{
    node properties = node_member(at, "properties");
    if (!properties.value) {
        return TSZ_OK;
    }
    TRY(node_object(&properties));
    for (member_walk walk = node_members(&properties); node_next_member(&walk);) {
        tsz_map_property property = {.struct_size = sizeof property, .name = walk.member.key};
        TRY(read_value(&walk.member, &property));
        TRY(node_locate_error(&walk.member, tsz_map_property_set(at->loader->scene, holder, part, index, &property)));
    }
    return TSZ_OK;
}

// Whether a bare JSON value reads back with the property's type.
static bool type_shows(const tsz_map_property *property)
{
    bool whole = property->number == floor(property->number);
    return property->type == TSZ_MAP_PROPERTY_STRING || property->type == TSZ_MAP_PROPERTY_BOOL ||
           (property->type == TSZ_MAP_PROPERTY_INT && whole && fabs(property->number) <= INT32_MAX) ||
           (property->type == TSZ_MAP_PROPERTY_FLOAT && !whole);
}

// A URL, an absolute path and a path that is saved to its own folder stay as they are.
static void write_path_property(const data_writer *output, json_object *parent, const char *key, const char *text)
{
    writer *writer = output->writer;
    const path_origin *paths = output->paths;
    char path[PATH_LIMIT] = "";
    const char *base = paths ? paths->file : NULL;
    if (base && *text && path_root_length(text) == 0 && !strchr(text, ':') &&
        !hash_map_find(&paths->imported, text, strlen(text))) {
        writer_check(writer, writer_relative_path(writer, base, path));
    }
    if (base && strchr(path, '/') && path_resolve(writer->owner, base, text, path) == TSZ_OK) {
        write_path(writer, parent, key, path);
    } else {
        write_string(writer, parent, key, text);
    }
}

void write_map_properties(const data_writer *output, json_object *target, const property_list *list, bool always)
{
    writer *writer = output->writer;
    json_object *properties = list->count > 0 || always ? write_object(writer, target, "properties") : NULL;
    for (size_t i = 0; i < list->count; i++) {
        const tsz_map_property *property = list->items[i];
        bool bare = type_shows(property);
        json_object *parent = bare ? properties : write_object(writer, properties, property->name);
        const char *key = bare ? property->name : type_names[property->type];
        if (property->type == TSZ_MAP_PROPERTY_FILE) {
            write_path_property(output, parent, key, property->text);
        } else if (property->type < TSZ_MAP_PROPERTY_FLOAT) {
            write_string(writer, parent, key, property->text);
        } else if (property->type == TSZ_MAP_PROPERTY_BOOL) {
            write_bool(writer, parent, key, property->number != 0);
        } else {
            write_double(writer, parent, key, property->number);
        }
    }
}

static tsz_status read_points(const node *at, float_array *points)
{
    size_t count;
    TRY(node_array(at, &count));
    for (size_t i = 0; i < count; i++) {
        node point = node_element(at, i);
        double pair[2];
        TRY(node_numbers(&point, 2, 2, pair));
        if (fabs(pair[0]) > WORLD_LIMIT || fabs(pair[1]) > WORLD_LIMIT) {
            return NODE_FAIL(&point, "the point lies farther out than the limit of %g", WORLD_LIMIT);
        }
        const float narrowed[2] = {(float)pair[0], (float)pair[1]};
        TRY(ARRAY_APPEND(at->loader->owner, points, narrowed, 2));
    }
    return TSZ_OK;
}

static tsz_status read_tile(const node *at, uint32_t *cell)
{
    if (!node_is(at, json_type_string)) {
        int64_t number;
        TRY(node_integer(at, 0, TSZ_CELL_TILE_MASK, &number));
        *cell = (uint32_t)number;
        return TSZ_OK;
    }
    const char *text;
    TRY(node_string(at, &text));
    cell_token token = {.end = text};
    if (!cell_text_next(NOTATION_TILES, NULL, &token) || token.kind != TOKEN_CELL ||
        cell_text_count(text, NOTATION_TILES) != 1) {
        return NODE_FAIL(at, "expected one tile, like 12 or \"12x\"");
    }
    *cell = token.cell;
    return TSZ_OK;
}

tsz_status read_map_object_keys(const node *at, bool is_new, tsz_map_object *desc, float_array *points)
{
    node tile = node_member(at, "tile");
    node corners = node_member(at, "points");
    if (is_new) {
        desc->type = tile.value ? TSZ_MAP_OBJECT_TILE : corners.value ? TSZ_MAP_OBJECT_POLYGON : desc->type;
    }
    TRY(read_fields(at, &map_object_fields, desc));
    TRY(read_optional_string(at, "name", &desc->name));
    TRY(read_optional_string(at, "class", &desc->class_name));
    TRY(read_optional_string(at, "text", &desc->text));
    if (tile.value) {
        TRY(read_tile(&tile, &desc->cell));
    }
    if (corners.value) {
        points->count = 0;
        TRY(read_points(&corners, points));
        desc->points = points->items;
        desc->point_count = (uint32_t)(points->count / 2);
    }
    return TSZ_OK;
}

static tsz_status keep_lost_object(const node *at, lost_objects *lost)
{
    TRY(ARRAY_PUSH(at->loader->owner, lost, (lost_object){.index = at->index}));
    TRY(node_copy_text(at, &lost->items[lost->count - 1].text));
    return NODE_WARN(at, "the map no longer has this object's tile; the object is left out, but stays in the file");
}

static tsz_status read_object(const node *at, tsz_handle holder, uint32_t parent, const tile_ids *ids,
                              lost_objects *lost, float_array *points)
{
    TRY(record_check(at, &map_object_record));
    tsz_map_object desc;
    tsz_map_object_init(&desc, sizeof desc);
    TRY(read_map_object_keys(at, true, &desc, points));
    if (!tile_ids_to_scene(ids, desc.cell, &desc.cell)) {
        if (lost) {
            return keep_lost_object(at, lost);
        }
        desc.cell = 0;
    }
    desc.parent = parent;
    uint32_t index;
    TRY(node_locate_error(at, tsz_map_object_add(at->loader->scene, holder, &desc, &index)));
    return read_map_properties(at, holder, TSZ_MAP_PART_OBJECT, index);
}

tsz_status read_map_objects(const node *at, tsz_handle holder, uint32_t parent, const tile_ids *ids, lost_objects *lost)
{
    node objects = node_member(at, "objects");
    if (lost && objects.value) {
        lost_objects_free(lost);
    }
    size_t count = 0;
    tsz_status status = objects.value ? node_array(&objects, &count) : TSZ_OK;
    float_array points = {0};
    for (size_t i = 0; i < count && status == TSZ_OK; i++) {
        node entry = node_element(&objects, i);
        status = read_object(&entry, holder, parent, ids, lost, &points);
    }
    ARRAY_FREE(&points);
    return status;
}

void write_unless_empty(writer *writer, json_object *target, const char *key, const char *text)
{
    if (text && *text) {
        write_string(writer, target, key, text);
    }
}

// "tile" and "points" imply a type, so they stay for as long as it does.
static void write_map_object(const data_writer *output, json_object *list, const map_object *written)
{
    writer *writer = output->writer;
    const tsz_map_object *desc = written->desc;
    json_object *target = write_object(writer, list, NULL);
    write_unless_empty(writer, target, "name", desc->name);
    write_unless_empty(writer, target, "class", desc->class_name);
    if (desc->type == TSZ_MAP_OBJECT_RECTANGLE && (desc->cell || desc->point_count)) {
        write_string(writer, target, "type", "rectangle");
    }
    write_fields(writer, target, &map_object_fields, desc);
    write_unless_empty(writer, target, "text", desc->text);
    const tsz_cell cell = tile_ids_to_file(writer, output->ids, desc->cell);
    if (cell > TSZ_CELL_TILE_MASK) {
        char_array text = {0};
        writer_check(writer, cell_text_append(writer->owner, &text, cell, NOTATION_TILES));
        write_unless_empty(writer, target, "tile", text.items);
        ARRAY_FREE(&text);
    } else if (desc->cell || desc->type == TSZ_MAP_OBJECT_TILE) {
        write_double(writer, target, "tile", cell);
    }
    bool has_points = desc->point_count > 0 || desc->type == TSZ_MAP_OBJECT_POLYGON;
    json_object *points = has_points ? write_array(writer, target, "points") : NULL;
    for (size_t i = 0; i < desc->point_count; i++) {
        write_floats(writer, points, NULL, &desc->points[2 * i], 2);
    }
    write_map_properties(output, target, &written->properties, false);
}

static int compare_parents(const void *first, const void *second)
{
    const map_object *a = *(const map_object *const *)first;
    const map_object *b = *(const map_object *const *)second;
    return a->desc->parent != b->desc->parent ? (a->desc->parent > b->desc->parent ? 1 : -1) : (a > b) - (a < b);
}

tsz_status data_writer_sort_objects(data_writer *output, const map_data *data)
{
    TRY(ARRAY_RESIZE(output->writer->owner, &output->objects, data->objects.count));
    for (size_t i = 0; i < data->objects.count; i++) {
        output->objects.items[i] = &data->objects.items[i];
    }
    if (output->objects.count > 0) {
        qsort(output->objects.items, output->objects.count, sizeof(const map_object *), compare_parents);
    }
    return TSZ_OK;
}

// The index of the first object whose parent is this one or a later one.
static size_t first_object_of(const data_writer *output, uint32_t parent)
{
    size_t low = 0;
    for (size_t high = output->objects.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (output->objects.items[middle]->desc->parent < parent) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void write_map_objects(const data_writer *output, json_object *target, uint32_t parent, const lost_objects *lost,
                       bool always)
{
    size_t next = first_object_of(output, parent);
    const size_t end = first_object_of(output, parent + 1);
    const size_t lost_count = lost ? lost->count : 0;
    json_object *list = always || next < end || lost_count > 0 ? write_array(output->writer, target, "objects") : NULL;
    for (size_t index = 0, next_lost = 0; next < end || next_lost < lost_count; index++) {
        if (next_lost < lost_count && (next == end || lost->items[next_lost].index <= index)) {
            write_json(output->writer, list, NULL, lost->items[next_lost++].text);
        } else {
            write_map_object(output, list, output->objects.items[next++]);
        }
    }
}
