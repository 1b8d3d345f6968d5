#include "tilemap/draw/baking.h"

#include <string.h>

#include "tsuzura/tilemap.h"

enum { TEXEL = 4 };

typedef struct level {
    uint8_t *rgba;
    uint32_t width;
    uint32_t height;
} level;

static uint32_t half_up(uint32_t length)
{
    return (length + 1) / 2;
}

void baked_size(const uint32_t size[2], uint32_t baked[2])
{
    uint32_t across = 0;
    for (uint32_t width = size[0], height = size[1]; width > 1 || height > 1; height = half_up(height)) {
        width = half_up(width);
        across += width;
    }
    baked[0] = across > size[0] ? across : size[0];
    baked[1] = size[1] + (across ? half_up(size[1]) : 0);
}

static void copy_quarter(const picture_recipe *recipe, const pixels *source, uint32_t quarter, uint8_t *rgba,
                         size_t stride)
{
    const tile_art *art = &recipe->art;
    block_place place =
        recipe->tile ? autotile_quarter(&recipe->tile->block, recipe->shape, quarter) : (block_place){0};
    uint32_t spacing = recipe->tile ? recipe->tile->desc.spacing : 0;
    size_t tile_x = art->at[0] + (size_t)place.column * (art->size[0] + spacing);
    size_t tile_y = art->at[1] + (size_t)place.row * (art->size[1] + spacing);
    uint32_t left = quarter & 1 ? art->size[0] / 2 : 0;
    uint32_t right = quarter & 1 ? art->size[0] : art->size[0] / 2;
    uint32_t top = quarter & 2 ? art->size[1] / 2 : 0;
    uint32_t bottom = quarter & 2 ? art->size[1] : art->size[1] / 2;
    for (uint32_t y = top; y < bottom; y++) {
        const uint8_t *row = source->rgba + ((tile_y + y) * source->width + tile_x) * TEXEL;
        if (recipe->flips == 0) {
            pixels_premultiply(row + left * TEXEL, rgba + y * stride + left * TEXEL, right - left);
            continue;
        }
        for (uint32_t x = left; x < right; x++) {
            size_t to_x = recipe->flips & TSZ_CELL_FLIP_DIAGONAL ? y : x;
            size_t to_y = recipe->flips & TSZ_CELL_FLIP_DIAGONAL ? x : y;
            to_x = recipe->flips & TSZ_CELL_FLIP_X ? art->size[0] - 1 - to_x : to_x;
            to_y = recipe->flips & TSZ_CELL_FLIP_Y ? art->size[1] - 1 - to_y : to_y;
            pixels_premultiply(row + x * TEXEL, rgba + to_y * stride + to_x * TEXEL, 1);
        }
    }
}

// The texels of a line of `from` that texel `index` of a line of `to` covers, and its share of each. A line of odd
// length does not halve evenly, so there may be three.
typedef struct coverage {
    uint32_t first;
    uint32_t count;
    float shares[3];
} coverage;

static coverage cover(uint32_t index, uint32_t from, uint32_t to)
{
    if (from == 2 * to) {
        return (coverage){2 * index, 2, {0.5f, 0.5f}};
    }
    uint32_t low = index * from;
    uint32_t high = low + from;
    coverage made = {.first = low / to};
    for (uint32_t start = made.first * to; start < high; start += to) {
        uint32_t overlap = (start + to < high ? start + to : high) - (start > low ? start : low);
        made.shares[made.count++] = (float)overlap / (float)from;
    }
    return made;
}

static void reduce(level from, level to, size_t stride)
{
    for (uint32_t y = 0; y < to.height; y++) {
        coverage rows = cover(y, from.height, to.height);
        for (uint32_t x = 0; x < to.width; x++) {
            coverage columns = cover(x, from.width, to.width);
            float sum[TEXEL] = {0.5f, 0.5f, 0.5f, 0.5f};
            for (uint32_t row = 0; row < rows.count; row++) {
                const uint8_t *texel = from.rgba + (rows.first + row) * stride + columns.first * TEXEL;
                for (uint32_t column = 0; column < columns.count; column++, texel += TEXEL) {
                    for (int i = 0; i < TEXEL; i++) {
                        sum[i] += rows.shares[row] * columns.shares[column] * texel[i];
                    }
                }
            }
            for (int i = 0; i < TEXEL; i++) {
                to.rgba[y * stride + x * TEXEL + i] = (uint8_t)sum[i];
            }
        }
    }
}

void bake_picture(const picture_recipe *recipe, const pixels *source, uint8_t *rgba)
{
    uint32_t baked[2];
    baked_size(recipe->art.size, baked);
    size_t stride = (size_t)baked[0] * TEXEL;
    memset(rgba, 0, stride * baked[1]);
    if (!source) {
        return;
    }
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        copy_quarter(recipe, source, quarter, rgba, stride);
    }
    level from = {rgba, recipe->art.size[0], recipe->art.size[1]};
    for (uint8_t *next = rgba + stride * from.height; from.width > 1 || from.height > 1; next += from.width * TEXEL) {
        level to = {next, half_up(from.width), half_up(from.height)};
        reduce(from, to, stride);
        from = to;
    }
}
