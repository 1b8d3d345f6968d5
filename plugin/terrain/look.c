#include "terrain/look.h"

#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "terrain/noise.h"

// Heights are fractions of the terrain's `height`, and those of a magnitude over 1 are open ends.
static const struct built_in_layer {
    uint32_t color;
    float grain;
    float heights[2];
    float height_blend;
    float slopes[2];
    float slope_blend;
    float patchiness;
} built_in[] = {
    {0x6b8c3c, 0.35f, {-2, 2}, 0, {0, 90}, 0, 0},             // grass
    {0x9c9a52, 0.35f, {0.1f, 2}, 0.4f, {0, 90}, 0, 1},        // dry grass
    {0x3f6132, 0.55f, {-2, 0.25f}, 0.2f, {17, 90}, 12, 0.7f}, // scrub
    {0x857a6c, 1, {-2, 2}, 0, {37, 90}, 7, 0.35f},            // rock
    {0x8d867c, 0.9f, {0.42f, 2}, 0.12f, {0, 90}, 0, 0.5f},    // scree
    {0xf4f6fa, 0.12f, {0.56f, 2}, 0.04f, {0, 50}, 6, 0.5f},   // snow
};

terrain_layers terrain_built_in_layers(const tsz_terrain_desc *desc)
{
    terrain_layers layers = {.count = COUNT_OF(built_in)};
    float height = desc->height > 0 ? (float)desc->height : 1;
    for (uint32_t i = 0; i < layers.count; i++) {
        const struct built_in_layer *source = &built_in[i];
        tsz_terrain_layer *layer = &layers.items[i];
        fields_init(&terrain_layer_fields, layer, sizeof *layer);
        for (int channel = 0; channel < 3; channel++) {
            layer->color[channel] = (float)(source->color >> (16 - 8 * channel) & 0xff) / 255;
        }
        for (int end = 0; end < 2; end++) {
            layer->heights[end] = fabsf(source->heights[end]) > 1 ? layer->heights[end] : source->heights[end] * height;
            layer->slopes[end] = source->slopes[end];
        }
        layer->grain = source->grain;
        layer->height_blend = source->height_blend * height;
        layer->slope_blend = source->slope_blend;
        layer->patchiness = source->patchiness;
    }
    return layers;
}

// Smooth value noise with `cells` cells along the tile.
static float tiling_noise(uint64_t key, uint32_t cells, uint32_t x, uint32_t y)
{
    uint32_t step = GRAIN_SIDE / cells;
    // Each octave has its own shift, so that their lattices do not line up.
    x += (uint32_t)key % GRAIN_SIDE;
    y += (uint32_t)(key >> 32) % GRAIN_SIDE;
    float weights[2] = {(float)(x % step) / (float)step, (float)(y % step) / (float)step};
    for (int axis = 0; axis < 2; axis++) {
        weights[axis] *= weights[axis] * (3 - 2 * weights[axis]);
    }
    float sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t index = (y / step + corner / 2) % cells * cells + (x / step + corner % 2) % cells;
        float weight = (corner % 2 ? weights[0] : 1 - weights[0]) * (corner / 2 ? weights[1] : 1 - weights[1]);
        sum += weight * (float)(2 * noise_fraction(noise_hash(key, index)) - 1);
    }
    return sum;
}

static uint8_t grain_byte(float value)
{
    return (uint8_t)(128 + 127 * value / sqrtf(1 + value * value));
}

void terrain_make_grain(uint8_t *rgba)
{
    for (uint32_t y = 0; y < GRAIN_SIDE; y++) {
        for (uint32_t x = 0; x < GRAIN_SIDE; x++) {
            float texel[4] = {0};
            float strength = 0.5f;
            for (uint32_t cells = 8; cells <= GRAIN_SIDE / 2; cells *= 2) {
                uint64_t key = noise_hash(2, cells);
                float here = fabsf(tiling_noise(key, cells, x, y));
                texel[0] += 7 * strength * (here - fabsf(tiling_noise(key, cells, x + 1, y)));
                texel[1] += 7 * strength * (here - fabsf(tiling_noise(key, cells, x, y + 1)));
                texel[2] += 2 * strength * (here - 0.35f);
                texel[3] += 0.4f * tiling_noise(~key, cells, x, y);
                strength *= 0.7f;
            }
            for (int channel = 0; channel < 4; channel++) {
                *rgba++ = grain_byte(texel[channel]);
            }
        }
    }
}
