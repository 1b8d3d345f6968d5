// The terrain's parameter tables, and what it looks like when the game says nothing.
#ifndef TERRAIN_MODEL_FIELDS_H
#define TERRAIN_MODEL_FIELDS_H

#include "base/fields.h"
#include "terrain/model/climate.h"
#include "terrain/model/heightmap.h"
#include "tsuzura/terrain.h"

extern const field_table terrain_desc_fields;
extern const field_table terrain_layer_fields;
extern const field_table terrain_scatter_fields;

// What the tables cannot check: how the members of an accepted struct go together.
tsz_status terrain_check_desc(owner *owner, const tsz_terrain_desc *desc);
tsz_status terrain_check_ranges(owner *owner, const float heights[2], const float slopes[2]);
tsz_status terrain_check_climate(owner *owner, const float moisture[2], const float temperature[2]);
tsz_status terrain_check_scatter(owner *owner, const tsz_terrain_scatter_desc *desc);
tsz_status terrain_check_layer(owner *owner, const tsz_terrain_layer *layer);

typedef struct terrain_layers {
    tsz_terrain_layer items[TSZ_TERRAIN_LAYER_LIMIT];
    uint32_t count;
} terrain_layers;

// What the built-in layers and the patchiness go by. Without a heightmap, that is 0 and the terrain's `height`.
typedef struct terrain_relief {
    double middle;
    double height;
} terrain_relief;

terrain_relief terrain_find_relief(const tsz_terrain_desc *desc, const heightmap *map);
terrain_layers terrain_built_in_layers(terrain_relief relief);
// Each layer's share of a point by its ranges, before paint, and before `patchiness` moves the edges. They sum to 1.
void layers_rule_shares(const terrain_layers *layers, climate at, double height, const double normal[3],
                        float shares[TSZ_TERRAIN_LAYER_LIMIT]);

static inline bool layer_follows_climate(const tsz_terrain_layer *layer)
{
    return layer->moisture[0] > 0 || layer->moisture[1] < 1 || layer->temperature[0] > 0 || layer->temperature[1] < 1;
}

enum { PALETTE_COLUMNS = 512, PALETTE_ROWS = 91 };

// A palette has a column for each height from the lowest to the highest, and a row for each degree of slope. It is one
// page with the layers' mixed colour and grain, so that a pixel costs the same for any number of them. Where images,
// the climate or paint must keep the layers separate, it is two pages with the coverage of four layers each.
typedef struct palette_shape {
    double lowest;
    double highest;
    bool is_separate;
    bool has_climate; // the shader applies it; if not, it is the same everywhere
} palette_shape;

// No look-up will have a height of a magnitude over `extent`.
palette_shape palette_measure(const terrain_layers *layers, double extent);
void palette_bake(const terrain_layers *layers, const palette_shape *shape, uint8_t *rgba);

enum { GRAIN_SIDE = 256, GRAIN_LEVELS = 9 };

// A square of noise that tiles, with 128 for zero: its slopes along u and v, its value, and a second, unrelated value.
void terrain_make_grain(uint8_t *rgba);

#endif
