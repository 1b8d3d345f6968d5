// Custom properties and objects in scene files.
#ifndef TILEMAP_FILE_MAP_DATA_H
#define TILEMAP_FILE_MAP_DATA_H

#include "formats/object_format.h"
#include "tilemap/model/map_data.h"

#define PROPERTIES_SCHEMA                                                                                              \
    "{\"type\": \"object\", \"additionalProperties\": {\"type\": [\"string\", \"number\", \"boolean\", \"object\"]}}"
#define PROPERTIES_KEY                                                                                                 \
    {                                                                                                                  \
        "properties", PROPERTIES_SCHEMA,                                                                               \
            "Values for the game, by name. {\"file\": ...}, \"color\", \"float\" or \"object\" gives one that type"    \
    }
#define LIST_OF(name) "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/" name "\"}}"
#define STRING_SCHEMA "{\"type\": \"string\"}"
#define PAIR_SCHEMA(type) "{\"type\": \"array\", \"items\": {\"type\": \"" type "\"}, \"minItems\": 2, \"maxItems\": 2}"

extern const record map_object_record;

// A TSZ_MAP_PROPERTY_* by its name, which is the same in Tiled.
bool map_property_find_type(const char *name, uint32_t *type);

// Reads a string member if it is there.
tsz_status read_optional_string(const node *at, const char *key, const char **text);
// Reads a member like [3, 4] if it is there.
tsz_status read_optional_pair(const node *at, const char *key, int32_t minimum, int32_t maximum, int32_t pair[2]);
void write_pair(writer *writer, json_object *target, const char *key, double first, double second);
void write_unless_empty(writer *writer, json_object *target, const char *key, const char *text);
// Keeps the first failure.
void writer_check(writer *writer, tsz_status status);

// Lays an object's keys, but for its "properties", over `desc`, whose points may then lie in `points`. A new object's
// "tile" or "points" imply its type.
tsz_status read_map_object_keys(const node *at, bool is_new, tsz_map_object *desc, float_array *points);

// These read the member of `at` if it is there, and add to what the part has.
tsz_status read_map_properties(const node *at, tsz_handle holder, uint32_t part, uint32_t index);
tsz_status read_map_objects(const node *at, tsz_handle holder, uint32_t parent);

// A holder's objects by their parents, which must be written in ascending order.
typedef struct object_order {
    ARRAY(const map_object *) all;
    size_t next;
} object_order;

tsz_status object_order_create(owner *owner, const map_data *data, object_order *order);

// Unless `always`, nothing is written for an empty list.
void write_map_properties(writer *writer, json_object *target, const property_list *list, bool always);
void write_map_objects(writer *writer, json_object *target, object_order *order, uint32_t parent, bool always);

#endif
