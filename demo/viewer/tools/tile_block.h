// A block of an image, and the tiles that it makes.
#ifndef VIEWER_TOOLS_TILE_BLOCK_H
#define VIEWER_TOOLS_TILE_BLOCK_H

#include "viewer/tools/tool.h"

enum { LAYOUT_COUNT = TSZ_TILE_LAYOUT_DUAL + 1, MAX_PLAIN_TILES = 4096 };

typedef struct tile_layout {
    const char *title;
    const char *tip;
    uint32_t size[2]; // In tiles.
} tile_layout;

extern const tile_layout tile_layouts[LAYOUT_COUNT];

typedef struct tile_block {
    uint32_t image_size[2];
    uint32_t layout;
    uint32_t tile_size[2];
    uint32_t spacing;
    uint32_t at[2];    // In tiles.
    uint32_t plain[2]; // The columns and rows of a block of plain tiles.
    uint32_t frames;   // Of an autotile: blocks side by side.
    char terrain[ENTRY_SIZE];
} tile_block;

// Starts from the image's proportions, and otherwise from the map's tile size, which may be 0.
void tile_block_guess(tile_block *block, const uint32_t usual_tile_size[2]);
// Brings the block within the image. False if its layout is too large for that.
bool tile_block_fit(tile_block *block);
// The whole tiles that the image has along an axis.
uint32_t tile_block_room(const tile_block *block, int axis);
// The tiles that the block spans along an axis, with all its frames.
uint32_t tile_block_span(const tile_block *block, int axis);

// Adds an autotile, or each plain tile that is not wholly transparent. With a `cell_size`, which may be null, they are
// stretched to it.
tsz_status tile_block_add(const tile_block *block, tsz_scene *scene, tsz_image image, tsz_tileset tileset,
                          const uint32_t *cell_size);

#endif
