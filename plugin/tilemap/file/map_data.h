// Custom properties and objects in scene files.
#ifndef TILEMAP_FILE_MAP_DATA_H
#define TILEMAP_FILE_MAP_DATA_H

#include "formats/object_format.h"
#include "tilemap/file/tile_ids.h"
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

// Lays an object's keys, but for its "properties", over `desc`, whose points may then lie in `points`. A new object's
// "tile" or "points" imply its type.
tsz_status read_map_object_keys(const node *at, bool is_new, tsz_map_object *desc, float_array *points);

// A value as JSON text, for memory_release.
tsz_status node_copy_text(const node *at, char **text);

// An object whose tile is gone, as it was typed. It is not in the scene, but a save keeps it.
typedef struct lost_object {
    size_t index; // in its list
    char *text;
} lost_object;

typedef ARRAY(lost_object) lost_objects;

void lost_objects_free(lost_objects *lost);

// These read the member of `at` if it is there, and add to what the part has. `ids` and `lost` may be null. Without
// `lost`, an object whose tile is gone has none.
tsz_status read_map_properties(const node *at, tsz_handle holder, uint32_t part, uint32_t index);
tsz_status read_map_objects(const node *at, tsz_handle holder, uint32_t parent, const tile_ids *ids,
                            lost_objects *lost);

// Where the paths in a holder's properties start from, so that a save to another folder can rewrite them.
typedef struct path_origin {
    char *file;        // the one that described the holder; null if none did
    hash_map imported; // the paths that its imported map gave, which start from that map and stay as they are
} path_origin;

void path_origin_free(path_origin *paths);

// Writes the objects and the properties of one holder.
typedef struct data_writer {
    writer *writer;
    tile_ids *ids;                     // may be null
    const path_origin *paths;          // may be null
    ARRAY(const map_object *) objects; // by their parents
} data_writer;

tsz_status data_writer_sort_objects(data_writer *output, const map_data *data);

// Unless `always`, nothing is written for an empty list. `lost` may be null.
void write_map_properties(const data_writer *output, json_object *target, const property_list *list, bool always);
void write_map_objects(const data_writer *output, json_object *target, uint32_t parent, const lost_objects *lost,
                       bool always);

#endif
