// Autotile layouts: from a cell's neighbours to its shape, and from a shape to its four quarters of art.
#ifndef TILEMAP_MODEL_AUTOTILE_H
#define TILEMAP_MODEL_AUTOTILE_H

#include "base/owner.h"
#include "tsuzura/tileset.h"

// A mask has a bit for each neighbour that joins.
enum {
    JOINS_NORTH = 1,
    JOINS_NORTH_EAST = 2,
    JOINS_EAST = 4,
    JOINS_SOUTH_EAST = 8,
    JOINS_SOUTH = 16,
    JOINS_SOUTH_WEST = 32,
    JOINS_WEST = 64,
    JOINS_NORTH_WEST = 128,
};

// Shapes have RPG Maker MV's numbers, whose last, the palette tile, no mask gives. A dual grid's are its corner masks.
enum { FLOOR_SHAPES = 47, SHAPE_LIMIT = 48, DUAL_FULL = 15 };

// A place in a block of art, in tiles.
typedef struct block_place {
    uint16_t column;
    uint16_t row;
} block_place;

// The block of one tile's art.
typedef struct autotile_block {
    uint32_t layout;
    uint32_t size[2];
    block_place places[SHAPE_LIMIT]; // by shape, for the layouts of whole tiles
} autotile_block;

// Checks the tile's `sheet`.
tsz_status autotile_block_init(owner *owner, const tsz_tile *desc, autotile_block *block);

// How many shapes masks can give.
uint32_t autotile_shape_count(uint32_t layout);
uint32_t autotile_shape(uint32_t layout, uint32_t mask);
// Brings a stored shape into the layout's range.
uint32_t autotile_stored_shape(uint32_t layout, uint32_t shape);

// The tile that a quarter is cut from: 0 top left, 1 top right, 2 bottom left, 3 bottom right. In every layout, a
// quarter keeps its place within the tile.
block_place autotile_quarter(const autotile_block *block, uint32_t shape, uint32_t quarter);

#endif
