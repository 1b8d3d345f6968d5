// The field tables of the tile map system's descriptions.
#ifndef TILEMAP_MODEL_FIELDS_H
#define TILEMAP_MODEL_FIELDS_H

#include "base/fields.h"

enum { DEFAULT_TILE_SIZE = 16 };

extern const field_table tileset_fields;
extern const field_table tile_fields;
extern const field_table tilemap_fields;
extern const field_table tilemap_layer_fields;
extern const field_table map_object_fields;
extern const field_table map_property_fields;

#endif
