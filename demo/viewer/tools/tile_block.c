#include "viewer/tools/tile_block.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"

enum { USUAL_TILE_SIZE = 16, LARGEST_GUESSED_TILE = 64 };

static const float frame_seconds = 0.25f;

const tile_layout tile_layouts[LAYOUT_COUNT] = {
    [TSZ_TILE_LAYOUT_1X1] = {"Plain", "Tiles that ignore their neighbours. Drag over as many as you want.", {1, 1}},
    [TSZ_TILE_LAYOUT_1X5] = {"1 × 5", "The autotiles of WOLF RPG Editor.", {1, 5}},
    [TSZ_TILE_LAYOUT_2X3] = {"2 × 3", "Floors in RPG Maker VX, MV and MZ.", {2, 3}},
    [TSZ_TILE_LAYOUT_2X2] = {"2 × 2", "Walls and roofs in RPG Maker VX, MV and MZ.", {2, 2}},
    [TSZ_TILE_LAYOUT_WATERFALL] = {"Waterfall", "2 × 1 tiles that join only sideways.", {2, 1}},
    [TSZ_TILE_LAYOUT_3X4] = {"3 × 4", "The autotiles of RPG Maker 2000 and XP.", {3, 4}},
    [TSZ_TILE_LAYOUT_BLOB] = {"Blob", "47 whole tiles in rows of 8, by their ascending masks.", {8, 6}},
    [TSZ_TILE_LAYOUT_DUAL] = {"Dual", "4 × 4 whole tiles, drawn on the corners of cells.", {4, 4}},
};

void tile_block_guess(tile_block *block, const uint32_t usual_tile_size[2])
{
    const uint32_t *image = block->image_size;
    block->frames = block->plain[0] = block->plain[1] = 1;
    for (int axis = 0; axis < 2; axis++) {
        block->tile_size[axis] = usual_tile_size[axis] ? usual_tile_size[axis] : USUAL_TILE_SIZE;
    }
    // Only these proportions are rare in sheets of plain tiles.
    const uint32_t layouts[] = {TSZ_TILE_LAYOUT_1X5, TSZ_TILE_LAYOUT_2X3, TSZ_TILE_LAYOUT_3X4};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const uint32_t *size = tile_layouts[layouts[i]].size;
        const uint32_t side = image[0] / size[0];
        if (side * size[0] == image[0] && side * size[1] == image[1] && side % 2 == 0 && side <= LARGEST_GUESSED_TILE) {
            block->layout = layouts[i];
            block->tile_size[0] = block->tile_size[1] = side;
        }
    }
}

uint32_t tile_block_room(const tile_block *block, int axis)
{
    return (block->image_size[axis] + block->spacing) / (block->tile_size[axis] + block->spacing);
}

uint32_t tile_block_span(const tile_block *block, int axis)
{
    if (block->layout == TSZ_TILE_LAYOUT_1X1) {
        return block->plain[axis];
    }
    return tile_layouts[block->layout].size[axis] * (axis == 0 ? block->frames : 1);
}

bool tile_block_fit(tile_block *block)
{
    bool fits = true;
    for (int axis = 0; axis < 2; axis++) {
        block->tile_size[axis] = (uint32_t)clamp(block->tile_size[axis], 1, block->image_size[axis]);
        const uint32_t room = tile_block_room(block, axis);
        const uint32_t blocks = room / tile_layouts[block->layout].size[axis];
        const uint32_t most_plain = axis == 0 ? MAX_PLAIN_TILES : MAX_PLAIN_TILES / block->plain[0];
        block->plain[axis] = (uint32_t)clamp(block->plain[axis], 1, fmin(room, most_plain));
        block->frames = axis == 0 ? (uint32_t)clamp(block->frames, 1, fmax(blocks, 1)) : block->frames;
        block->at[axis] = blocks ? (uint32_t)fmin(block->at[axis], room - tile_block_span(block, axis)) : 0;
        fits = fits && blocks > 0;
    }
    return fits;
}

static bool is_transparent(const tile_block *block, const uint8_t *rgba, const uint32_t at[2])
{
    for (size_t y = at[1]; y < at[1] + block->tile_size[1]; y++) {
        for (size_t x = at[0]; x < at[0] + block->tile_size[0]; x++) {
            if (rgba[4 * (y * block->image_size[0] + x) + 3]) {
                return false;
            }
        }
    }
    return true;
}

// One character that names no tile yet, so that saved layers stay rows of text. It is "" if other tiles have no keys.
static void find_free_key(tsz_scene *scene, tsz_tileset tileset, char key[2])
{
    static const char keys[] = ".~#:=+*^%&@oxabcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    tsz_tile last = {.struct_size = sizeof last};
    const uint32_t count = part_count(scene, tileset, TSZ_MAP_PART_TILE);
    const bool keyed = !count || (tsz_tileset_get_tile(scene, tileset, count, &last) == TSZ_OK && *last.key);
    key[0] = key[1] = '\0';
    for (size_t i = 0; keyed && i < sizeof keys; i++) {
        key[0] = keys[i];
        if (tsz_tileset_find_tile(scene, tileset, key, &(uint32_t){0}) != TSZ_OK) {
            return;
        }
    }
}

static tsz_status add_tile(const tile_block *block, tsz_scene *scene, tsz_tileset tileset, tsz_tile tile)
{
    const uint32_t frames = block->layout == TSZ_TILE_LAYOUT_1X1 || block->frames == 1 ? 0 : block->frames;
    const uint32_t stride = tile_layouts[block->layout].size[0] * (block->tile_size[0] + block->spacing);
    tsz_tile_frame *list = allocate(frames, sizeof *list);
    for (uint32_t i = 0; i < frames; i++) {
        list[i] = (tsz_tile_frame){.at = {tile.at[0] + i * stride, tile.at[1]}, .duration = frame_seconds};
    }
    tile.frames = frames ? list : NULL;
    tile.frame_count = frames;
    char key[2];
    find_free_key(scene, tileset, key);
    tile.key = key;
    tsz_status status =
        *block->terrain ? tsz_tileset_add_terrain(scene, tileset, block->terrain, &tile.terrain) : TSZ_OK;
    if (status == TSZ_OK) {
        status = tsz_tileset_add_tile(scene, tileset, &tile, NULL);
    }
    free(list);
    return status;
}

tsz_status tile_block_add(const tile_block *block, tsz_scene *scene, tsz_image image, tsz_tileset tileset,
                          const uint32_t *cell_size)
{
    const bool plain = block->layout == TSZ_TILE_LAYOUT_1X1;
    tsz_tileset_desc desc = {.struct_size = sizeof desc};
    const uint8_t *rgba = NULL;
    tsz_tileset_get_desc(scene, tileset, &desc);
    uint32_t size[2] = {0};
    tsz_status status = tsz_image_get_pixels(scene, image, &size[0], &size[1], &rgba);
    // The file may have changed since the block was picked.
    const bool skips_empty = plain && memcmp(size, block->image_size, sizeof size) == 0;
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    tile.layout = block->layout;
    tile.image = image;
    tile.spacing = plain ? 0 : block->spacing;
    if (memcmp(desc.tile_size, block->tile_size, sizeof desc.tile_size) != 0) {
        memcpy(tile.size, block->tile_size, sizeof tile.size);
    }
    if (cell_size && memcmp(cell_size, block->tile_size, sizeof block->tile_size) != 0) {
        tile.draw_size[0] = (float)cell_size[0];
        tile.draw_size[1] = (float)cell_size[1];
    }
    for (uint32_t i = 0; i < (plain ? block->plain[0] * block->plain[1] : 1) && status == TSZ_OK; i++) {
        tile.at[0] = (block->at[0] + i % block->plain[0]) * (block->tile_size[0] + block->spacing);
        tile.at[1] = (block->at[1] + i / block->plain[0]) * (block->tile_size[1] + block->spacing);
        if (!skips_empty || !is_transparent(block, rgba, tile.at)) {
            status = add_tile(block, scene, tileset, tile);
        }
    }
    return status;
}
