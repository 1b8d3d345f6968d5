// The terrain's parameter tables, and what it looks like when the game says nothing.
#ifndef TERRAIN_LOOK_H
#define TERRAIN_LOOK_H

#include "base/fields.h"
#include "tsuzura/terrain.h"

extern const field_table terrain_desc_fields;
extern const field_table terrain_layer_fields;
extern const field_table terrain_scatter_fields;

// What the tables cannot check: how the members of an accepted struct go together.
tsz_status terrain_check_desc(owner *owner, const tsz_terrain_desc *desc);
tsz_status terrain_check_ranges(owner *owner, const float heights[2], const float slopes[2]);

typedef struct terrain_layers {
    tsz_terrain_layer items[TSZ_TERRAIN_LAYER_LIMIT];
    uint32_t count;
} terrain_layers;

terrain_layers terrain_built_in_layers(const tsz_terrain_desc *desc);

enum { GRAIN_SIDE = 256, GRAIN_LEVELS = 9 };

// A square of noise that tiles, with 128 for zero: its slopes along u and v, its value, and a second, unrelated value.
void terrain_make_grain(uint8_t *rgba);

#endif
