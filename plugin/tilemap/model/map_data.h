// What maps and tilesets both hold for the game. Zeroed, it is empty.
#ifndef TILEMAP_MODEL_MAP_DATA_H
#define TILEMAP_MODEL_MAP_DATA_H

#include "tilemap/model/properties.h"

typedef struct map_object {
    tsz_map_object *desc; // one block, with its points and strings
    property_list properties;
} map_object;

typedef struct map_data {
    property_list properties;
    ARRAY(map_object) objects;
    size_t objects_gap; // the places before `objects.items` in its block, which removals near the front have left
} map_data;

// Replaces an object, or with the index after the last adds one.
tsz_status map_data_put_object(owner *owner, map_data *data, uint32_t index, const tsz_map_object *desc);
void map_data_remove_object(map_data *data, uint32_t index);
// Removes a parent's objects, and moves the later parents down by one.
void map_data_remove_parent(map_data *data, uint32_t parent);
void map_data_free(map_data *data);

#endif
