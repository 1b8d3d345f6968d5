// The climate: two slow noises over the land, which layers, scatter and games share.
//
// What stands on a seed's land follows from it, so it is as fixed as the heights: see noise.h.
#ifndef TERRAIN_MODEL_CLIMATE_H
#define TERRAIN_MODEL_CLIMATE_H

#include "base/fields.h"
#include "tsuzura/terrain.h"

// Each is from 0 to 1, and about evenly spread.
typedef struct climate {
    float moisture;
    float temperature;
} climate;

#define MIDDLING_CLIMATE ((climate){0.5f, 0.5f})

// At a position in the terrain's own coordinates. Without a `climate_wavelength`, it is middling.
climate climate_at(const tsz_terrain_desc *desc, double x, double z);
// From 0 to 1: how far a climate lies within two ranges, with a fade of `blend` across each end but 0 and 1.
float climate_coverage(climate at, const float moisture[2], const float temperature[2], float blend);

// No fade is sharper than this, which is a step of the climate as it is drawn.
#define SHARPEST_CLIMATE_BLEND (1.0f / 256)

// clang-format off
#define CLIMATE_ROWS(structure)                                                                                        \
    {FIELD(structure, moisture, FLOAT), .initial = {0, 1}, .maximum = 1,                                               \
     .help = "The driest and the wettest climate, from 0 to 1."},                                                      \
    {FIELD(structure, temperature, FLOAT), .initial = {0, 1}, .maximum = 1,                                            \
     .help = "The coldest and the hottest climate, from 0 to 1."},                                                     \
    {FIELD(structure, climate_blend, FLOAT), .initial = {0.1}, .maximum = 1,                                           \
     .help = "The width of the fade across each end of moisture and temperature."}
// clang-format on

#endif
