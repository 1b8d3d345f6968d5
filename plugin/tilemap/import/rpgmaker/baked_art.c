#include "tilemap/import/rpgmaker/baked_art.h"

#include <string.h>

enum { SHADOW_ALPHA = 128, QUARTERS_ACROSS = 4, QUARTERS_DOWN = 6, INNER_FRONT_ROW = 1, MIDDLE_ROW = 3, FRONT_ROW = 5 };

static size_t texel_offset(const pixels *picture, uint32_t x, uint32_t y)
{
    return 4 * ((size_t)y * picture->width + x);
}

tsz_status bake_shadows(owner *owner, uint32_t tile_size, pixels **baked)
{
    TRY(pixels_create(owner, SHADOW_COUNT * tile_size, tile_size, baked));
    for (uint32_t y = 0; y < tile_size; y++) {
        for (uint32_t x = 0; x < SHADOW_COUNT * tile_size; x++) {
            uint32_t quarter = (x % tile_size >= tile_size / 2) + 2u * (y >= tile_size / 2);
            (*baked)->rgba[texel_offset(*baked, x, y) + 3] = (x / tile_size >> quarter & 1) ? SHADOW_ALPHA : 0;
        }
    }
    return TSZ_OK;
}

// Both have straight alpha.
static void blend_over(const uint8_t *top, uint8_t *bottom)
{
    uint32_t top_share = top[3] * 255u;
    uint32_t bottom_share = bottom[3] * (255u - top[3]);
    uint32_t total = top_share + bottom_share;
    for (int channel = 0; channel < 3 && total > 0; channel++) {
        bottom[channel] = (uint8_t)((top[channel] * top_share + bottom[channel] * bottom_share + total / 2) / total);
    }
    bottom[3] = (uint8_t)((total + 127) / 255);
}

tsz_status bake_table(owner *owner, const pixels *sheet, const uint32_t at[2], uint32_t tile_size, pixels **baked)
{
    const uint32_t quarter = tile_size / 2;
    const uint32_t half = quarter / 2;
    const uint32_t width = QUARTERS_ACROSS * quarter;
    TRY(pixels_create(owner, 2 * width, QUARTERS_DOWN * quarter, baked));
    const uint8_t *block = &sheet->rgba[texel_offset(sheet, at[0], at[1])];
    for (uint32_t y = 0; y < QUARTERS_DOWN * quarter; y++) {
        const uint32_t row = y / quarter;
        const uint32_t down = y % quarter;
        const bool is_front = row == INNER_FRONT_ROW || row == FRONT_ROW;
        for (uint32_t x = 0; x < width; x++) {
            // Behind an inner corner lies the table's middle, whose quarters sit the other way round.
            uint32_t column = row == INNER_FRONT_ROW ? (QUARTERS_ACROSS - x / quarter) % QUARTERS_ACROSS : x / quarter;
            uint32_t behind_y = is_front ? MIDDLE_ROW * quarter + down : y;
            uint8_t *table = &(*baked)->rgba[texel_offset(*baked, x, y)];
            memcpy(table, &block[texel_offset(sheet, column * quarter + x % quarter, behind_y)], 4);
            if (is_front && down >= half) {
                blend_over(&block[texel_offset(sheet, x, y - half)], table);
            }
            // Odd rows hold the bottom quarters, whose lower halves hang over.
            if (row % 2 == 1 && down >= half) {
                memcpy(table + 4 * width, &block[texel_offset(sheet, x, row * quarter + half + quarter - 1 - down)], 4);
            }
        }
    }
    return TSZ_OK;
}
