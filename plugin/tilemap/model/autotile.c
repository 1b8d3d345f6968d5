#include "tilemap/model/autotile.h"

#include <string.h>

enum { SIDES = JOINS_NORTH | JOINS_EAST | JOINS_SOUTH | JOINS_WEST, MASK_COUNT = 256 };

// What a quarter sees of the three neighbours that touch it.
enum { OUTER, VERTICAL, HORIZONTAL, INNER, FILL, STATE_COUNT };

static const uint8_t floor_masks[FLOOR_SHAPES] = {
    255, 127, 253, 125, 247, 119, 245, 117, 223, 95, 221, 93, 215, 87, 213, 85, 31, 29, 23, 21, 124, 116, 92, 84,
    241, 209, 113, 81,  199, 71,  197, 69,  17,  68, 28,  20, 112, 80, 193, 65, 7,  5,  16, 4,  1,   64,  0};

// A wall's or a waterfall's shape has a bit for each of these sides that does not join.
static const uint8_t wall_sides[] = {JOINS_WEST, JOINS_NORTH, JOINS_EAST, JOINS_SOUTH};
static const uint8_t waterfall_sides[] = {JOINS_WEST, JOINS_EAST};

static const int32_t dual_sheet[] = {4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1};

static const struct {
    uint8_t vertical, horizontal, diagonal;
} touching[4] = {
    {JOINS_NORTH, JOINS_WEST, JOINS_NORTH_WEST},
    {JOINS_NORTH, JOINS_EAST, JOINS_NORTH_EAST},
    {JOINS_SOUTH, JOINS_WEST, JOINS_SOUTH_WEST},
    {JOINS_SOUTH, JOINS_EAST, JOINS_SOUTH_EAST},
};

typedef struct layout_rule {
    uint32_t size[2]; // for a layout of whole tiles, only its default columns
    const uint8_t *sides;
    uint32_t shape_count;
    block_place quarters[STATE_COUNT][4];
} layout_rule;

// clang-format off
static const layout_rule rules[] = {
    [TSZ_TILE_LAYOUT_1X1] = {.size = {1, 1}, .shape_count = 1},
    [TSZ_TILE_LAYOUT_1X5] = {.size = {1, 5}, .shape_count = FLOOR_SHAPES, .quarters = {
        [OUTER]      = {{0, 0}, {0, 0}, {0, 0}, {0, 0}},
        [VERTICAL]   = {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
        [HORIZONTAL] = {{0, 2}, {0, 2}, {0, 2}, {0, 2}},
        [INNER]      = {{0, 3}, {0, 3}, {0, 3}, {0, 3}},
        [FILL]       = {{0, 4}, {0, 4}, {0, 4}, {0, 4}}}},
    [TSZ_TILE_LAYOUT_2X3] = {.size = {2, 3}, .shape_count = FLOOR_SHAPES, .quarters = {
        [OUTER]      = {{0, 1}, {1, 1}, {0, 2}, {1, 2}},
        [VERTICAL]   = {{0, 2}, {1, 2}, {0, 1}, {1, 1}},
        [HORIZONTAL] = {{1, 1}, {0, 1}, {1, 2}, {0, 2}},
        [INNER]      = {{1, 0}, {1, 0}, {1, 0}, {1, 0}},
        [FILL]       = {{1, 2}, {0, 2}, {1, 1}, {0, 1}}}},
    [TSZ_TILE_LAYOUT_2X2] = {.size = {2, 2}, .sides = wall_sides, .shape_count = 16, .quarters = {
        [OUTER]      = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
        [VERTICAL]   = {{0, 1}, {1, 1}, {0, 0}, {1, 0}},
        [HORIZONTAL] = {{1, 0}, {0, 0}, {1, 1}, {0, 1}},
        [FILL]       = {{1, 1}, {0, 1}, {1, 0}, {0, 0}}}},
    [TSZ_TILE_LAYOUT_WATERFALL] = {.size = {2, 1}, .sides = waterfall_sides, .shape_count = 4, .quarters = {
        [VERTICAL]   = {{0, 0}, {1, 0}, {0, 0}, {1, 0}},
        [FILL]       = {{1, 0}, {0, 0}, {1, 0}, {0, 0}}}},
    [TSZ_TILE_LAYOUT_3X4] = {.size = {3, 4}, .shape_count = FLOOR_SHAPES},
    [TSZ_TILE_LAYOUT_BLOB] = {.size = {8, 0}, .shape_count = FLOOR_SHAPES},
    [TSZ_TILE_LAYOUT_DUAL] = {.size = {4, 0}, .shape_count = DUAL_FULL + 1},
};
// clang-format on

// A diagonal neighbour counts only if both sides beside it join.
static uint32_t without_loose_corners(uint32_t mask)
{
    uint32_t sides = mask & SIDES;
    uint32_t after_side = sides << 1;
    uint32_t before_side = sides >> 1 | sides << 7;
    return sides | (mask & after_side & before_side);
}

uint32_t autotile_shape_count(uint32_t layout)
{
    return rules[layout].shape_count;
}

uint32_t autotile_shape(uint32_t layout, uint32_t mask)
{
    const layout_rule *rule = &rules[layout];
    if (rule->shape_count == FLOOR_SHAPES) {
        const uint8_t *found = memchr(floor_masks, (int)without_loose_corners(mask), FLOOR_SHAPES);
        return (uint32_t)(found - floor_masks);
    }
    if (!rule->sides) {
        return rule->shape_count - 1;
    }
    uint32_t shape = 0;
    for (uint32_t side = 0; 1u << side < rule->shape_count; side++) {
        shape |= mask & rule->sides[side] ? 0 : 1u << side;
    }
    return shape;
}

uint32_t autotile_stored_shape(uint32_t layout, uint32_t shape)
{
    return shape % (rules[layout].shape_count == FLOOR_SHAPES ? SHAPE_LIMIT : rules[layout].shape_count);
}

static uint32_t mask_of_shape(const layout_rule *rule, uint32_t shape)
{
    if (!rule->sides) {
        return shape < FLOOR_SHAPES ? floor_masks[shape] : 0;
    }
    uint32_t mask = MASK_COUNT - 1;
    for (uint32_t side = 0; 1u << side < rule->shape_count; side++) {
        mask &= shape >> side & 1 ? ~(uint32_t)rule->sides[side] : ~0u;
    }
    return mask;
}

// A 3x4 block is not cut by state: along each axis, a quarter also looks at the side that it does not touch.
static uint16_t third_along(uint32_t mask, uint32_t before, uint32_t after, bool second_half)
{
    if (mask & before) {
        return mask & after ? 1 : 2;
    }
    return mask & after || !second_half ? 0 : 2;
}

block_place autotile_quarter(const autotile_block *block, uint32_t shape, uint32_t quarter)
{
    const layout_rule *rule = &rules[block->layout];
    if (rule->size[1] == 0) {
        return block->places[shape];
    }
    if (block->layout == TSZ_TILE_LAYOUT_1X1 || shape == FLOOR_SHAPES) {
        return (block_place){0, 0};
    }
    uint32_t mask = mask_of_shape(rule, shape);
    bool vertical = mask & touching[quarter].vertical;
    bool horizontal = mask & touching[quarter].horizontal;
    uint32_t state = horizontal ? HORIZONTAL : vertical ? VERTICAL : OUTER;
    if (vertical && horizontal) {
        state = mask & touching[quarter].diagonal ? FILL : INNER;
    }
    if (block->layout != TSZ_TILE_LAYOUT_3X4) {
        return rule->quarters[state][quarter];
    }
    if (state == INNER) {
        return (block_place){2, 0};
    }
    return (block_place){third_along(mask, JOINS_WEST, JOINS_EAST, quarter & 1),
                         (uint16_t)(1 + third_along(mask, JOINS_NORTH, JOINS_SOUTH, quarter & 2))};
}

static tsz_status place_sheet(owner *owner, const int32_t *sheet, uint32_t count, uint32_t columns,
                              autotile_block *block)
{
    bool dual = block->layout == TSZ_TILE_LAYOUT_DUAL;
    // The empty tile of a dual grid is never drawn, so it may be missing.
    uint64_t placed = dual ? 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (sheet[i] < -1 || sheet[i] > (dual ? DUAL_FULL : MASK_COUNT - 1)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "sheet[%u] is %d, which is not a mask of this layout", i, sheet[i]);
        }
        if (sheet[i] < 0) {
            continue;
        }
        uint32_t shape = dual ? (uint32_t)sheet[i] : autotile_shape(block->layout, (uint32_t)sheet[i]);
        if (!(placed >> shape & 1)) {
            placed |= (uint64_t)1 << shape;
            block->places[shape] = (block_place){(uint16_t)(i % columns), (uint16_t)(i / columns)};
            block->size[0] = i % columns < block->size[0] ? block->size[0] : i % columns + 1;
            block->size[1] = i / columns + 1;
        }
    }
    for (uint32_t shape = 0; shape < autotile_shape_count(block->layout); shape++) {
        if (!(placed >> shape & 1)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "sheet lacks the mask %u", dual ? shape : floor_masks[shape]);
        }
    }
    block->places[FLOOR_SHAPES] = block->places[FLOOR_SHAPES - 1];
    return TSZ_OK;
}

tsz_status autotile_block_init(owner *owner, const tsz_tile *desc, autotile_block *block)
{
    const layout_rule *rule = &rules[desc->layout];
    *block = (autotile_block){.layout = desc->layout};
    if (rule->size[1] != 0) {
        memcpy(block->size, rule->size, sizeof block->size);
        return TSZ_OK;
    }
    uint32_t columns = desc->sheet_columns ? desc->sheet_columns : rule->size[0];
    if (desc->sheet_count > 0) {
        return place_sheet(owner, desc->sheet, desc->sheet_count, columns, block);
    }
    if (desc->layout == TSZ_TILE_LAYOUT_DUAL) {
        return place_sheet(owner, dual_sheet, COUNT_OF(dual_sheet), columns, block);
    }
    int32_t ascending[FLOOR_SHAPES];
    uint32_t count = 0;
    for (uint32_t mask = 0; mask < MASK_COUNT; mask++) {
        if (without_loose_corners(mask) == mask) {
            ascending[count++] = (int32_t)mask;
        }
    }
    return place_sheet(owner, ascending, count, columns, block);
}
