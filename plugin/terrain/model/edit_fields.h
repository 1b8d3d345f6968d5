// The parameter tables of brushes and heightmaps.
#ifndef TERRAIN_MODEL_EDIT_FIELDS_H
#define TERRAIN_MODEL_EDIT_FIELDS_H

#include "base/fields.h"

extern const field_table terrain_brush_fields;
extern const field_table terrain_heightmap_fields;

#endif
