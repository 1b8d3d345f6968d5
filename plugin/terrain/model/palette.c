// The layers: the built-in ones, and any of them baked into a table by height and slope.
// Each texel composites the layers from the top down, so the shader reads one texel however many colours there are.
#include <math.h>

#include "base/placement.h"
#include "terrain/model/fields.h"

// Heights are fractions of the terrain's `height`, and those of a magnitude over 1 are open ends.
static const struct built_in_layer {
    uint32_t color;
    float grain;
    float heights[2];
    float height_blend;
    float slopes[2];
    float slope_blend;
} built_in[] = {
    {0x66863f, 0.3f, {-2, 2}, 0, {0, 90}, 0},          // grass
    {0x53783d, 0.3f, {-2, -0.2f}, 0.2f, {0, 90}, 0},   // wet grass
    {0x919657, 0.3f, {0.08f, 2}, 0.34f, {0, 90}, 0},   // dry grass
    {0x4c643b, 0.5f, {-2, 0.3f}, 0.24f, {24, 90}, 24}, // scrub
    {0x837b69, 0.7f, {0.32f, 2}, 0.14f, {0, 90}, 0},   // scree
    {0x79746d, 1, {-2, 2}, 0, {38, 90}, 3},            // rock
    {0xdfe4ed, 0.15f, {0.48f, 2}, 0.03f, {0, 54}, 3},  // snow
};

// The fractions above that stand for a heightmap's lowest and highest ground, so that only its summits have snow.
#define VALLEY_FLOOR (-0.4)
#define SUMMIT 0.52

terrain_relief terrain_find_relief(const tsz_terrain_desc *desc, const heightmap *map)
{
    if (!map->samples) {
        return (terrain_relief){0, desc->height};
    }
    double lowest = map->desc.alone ? map->lowest : fmin(map->lowest, VALLEY_FLOOR * desc->height);
    double highest = map->desc.alone ? map->highest : fmax(map->highest, SUMMIT * desc->height);
    double height = (highest - lowest) / (SUMMIT - VALLEY_FLOOR);
    return (terrain_relief){lowest - VALLEY_FLOOR * height, height};
}

terrain_layers terrain_built_in_layers(terrain_relief relief)
{
    terrain_layers layers = {.count = COUNT_OF(built_in)};
    float middle = (float)relief.middle;
    float height = relief.height > 0 ? (float)relief.height : 1;
    for (uint32_t i = 0; i < layers.count; i++) {
        const struct built_in_layer *source = &built_in[i];
        tsz_terrain_layer *layer = &layers.items[i];
        fields_init(&terrain_layer_fields, layer, sizeof *layer);
        for (int channel = 0; channel < 3; channel++) {
            layer->color[channel] = (float)(source->color >> (16 - 8 * channel) & 0xff) / 255;
        }
        for (int end = 0; end < 2; end++) {
            layer->heights[end] =
                fabsf(source->heights[end]) > 1 ? layer->heights[end] : middle + source->heights[end] * height;
            layer->slopes[end] = source->slopes[end];
        }
        layer->grain = source->grain;
        layer->height_blend = source->height_blend * height;
        layer->slope_blend = source->slope_blend;
    }
    return layers;
}

palette_shape palette_measure(const terrain_layers *layers, double extent)
{
    palette_shape shape = {.lowest = INFINITY, .highest = -INFINITY};
    for (uint32_t i = 0; i < layers->count; i++) {
        const tsz_terrain_layer *layer = &layers->items[i];
        for (int end = 0; end < 2 && i > 0; end++) {
            // An end that no ground reaches would only thin out the columns.
            if (fabsf(layer->heights[end]) - 0.5 * layer->height_blend <= extent) {
                shape.lowest = fmin(shape.lowest, fmax(layer->heights[end] - 0.5 * layer->height_blend, -extent));
                shape.highest = fmax(shape.highest, fmin(layer->heights[end] + 0.5 * layer->height_blend, extent));
            }
        }
    }
    if (shape.lowest > shape.highest) {
        shape.lowest = shape.highest = 0;
    }
    // The outer columns stand for all beyond them, so they lie clear of every edge.
    double margin = 0.01 * (shape.highest - shape.lowest) + 1e-4 * fmax(extent, 1e-3);
    shape.lowest -= margin;
    shape.highest += margin;
    return shape;
}

// How much a range covers a value. A fade is at least a texel wide, so that an edge lies where it should within one.
static float coverage(double value, double least, double most, double blend, double texel)
{
    double t = fmin(fmax(0.5 + fmin(value - least, most - value) / fmax(blend, texel), 0), 1);
    return (float)(t * t * (3 - 2 * t));
}

static float slope_coverage(const tsz_terrain_layer *layer, double degrees)
{
    double least = layer->slopes[0] > 0 ? layer->slopes[0] : -INFINITY;
    double most = layer->slopes[1] < 90 ? layer->slopes[1] : INFINITY;
    return coverage(degrees, least, most, layer->slope_blend, 1);
}

void layers_rule_shares(const terrain_layers *layers, climate at, double height, const double normal[3],
                        float shares[TSZ_TERRAIN_LAYER_LIMIT])
{
    double degrees = acos(fmin(normal[1], 1)) / RADIANS_PER_DEGREE;
    float uncovered = 1;
    for (uint32_t i = TSZ_TERRAIN_LAYER_LIMIT; i-- > 1;) {
        const tsz_terrain_layer *layer = &layers->items[i];
        shares[i] = 0;
        if (i < layers->count) {
            shares[i] = uncovered * layer->color[3] * slope_coverage(layer, degrees) *
                        coverage(height, layer->heights[0], layer->heights[1], layer->height_blend, 1e-9) *
                        climate_coverage(at, layer->moisture, layer->temperature, layer->climate_blend);
        }
        uncovered -= shares[i];
    }
    shares[0] = uncovered;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(255 * value + 0.5f);
}

// Goes from the top layer down, each taking its share of what is still uncovered.
static void bake_texel(const terrain_layers *layers, const float *by_height, const float *by_slope, bool is_separate,
                       uint8_t *texel)
{
    const size_t page_bytes = (size_t)4 * PALETTE_COLUMNS * PALETTE_ROWS;
    float paint[4] = {0};
    float uncovered = 1;
    for (uint32_t i = layers->count; i-- > 0;) {
        const tsz_terrain_layer *layer = &layers->items[i];
        float covered = i == 0 ? 1 : layer->color[3] * by_height[i] * by_slope[i];
        float share = uncovered * covered;
        uncovered -= share;
        for (int channel = 0; channel < 4; channel++) {
            paint[channel] += share * (channel < 3 ? layer->color[channel] : layer->grain);
        }
        if (is_separate) {
            texel[i / 4 * page_bytes + i % 4] = to_byte(covered);
        }
    }
    for (int channel = 0; channel < 4 && !is_separate; channel++) {
        texel[channel] = to_byte(paint[channel]);
    }
}

void palette_bake(const terrain_layers *layers, const palette_shape *shape, uint8_t *rgba)
{
    float by_slope[PALETTE_ROWS][TSZ_TERRAIN_LAYER_LIMIT];
    for (uint32_t i = 0; i < layers->count; i++) {
        const tsz_terrain_layer *layer = &layers->items[i];
        float by_climate = shape->has_climate ? 1
                                              : climate_coverage(MIDDLING_CLIMATE, layer->moisture, layer->temperature,
                                                                 layer->climate_blend);
        for (int degrees = 0; degrees < PALETTE_ROWS; degrees++) {
            by_slope[degrees][i] = by_climate * slope_coverage(layer, degrees);
        }
    }
    double step = (shape->highest - shape->lowest) / (PALETTE_COLUMNS - 1);
    for (size_t column = 0; column < PALETTE_COLUMNS; column++) {
        float by_height[TSZ_TERRAIN_LAYER_LIMIT];
        for (uint32_t i = 0; i < layers->count; i++) {
            const tsz_terrain_layer *layer = &layers->items[i];
            by_height[i] = coverage(shape->lowest + (double)column * step, layer->heights[0], layer->heights[1],
                                    layer->height_blend, step);
        }
        for (size_t row = 0; row < PALETTE_ROWS; row++) {
            bake_texel(layers, by_height, by_slope[row], shape->is_separate,
                       rgba + 4 * (row * PALETTE_COLUMNS + column));
        }
    }
}
