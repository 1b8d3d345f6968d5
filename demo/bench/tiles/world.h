// A large, dense map of autotiles, which the `tiles/` cases draw: its cells, its art and its edits.
#ifndef BENCH_TILES_WORLD_H
#define BENCH_TILES_WORLD_H

#include "bench/tiles/contenders.h"

enum {
    WORLD_SIDE = 1024, // Larger maps repeat it.
    WORLD_LAYERS = 4,
    WORLD_KINDS = 10, // They count from 1, and 0 is an empty cell.
    WATER_KIND = 5,
    WATER_FRAMES = 3,
    TILE = 16,
    WORLD_MIDDLE = WORLD_SIDE * TILE / 2,
    QUARTER = TILE / 2,
    CHUNK = 32, // Cells along the chunks that rivals cull.

    // The art has a 2x3 block for each kind from left to right, and a row of blocks for each frame of the water.
    BLOCK_WIDTH = 2 * TILE,
    BLOCK_HEIGHT = 3 * TILE,
    ART_WIDTH = WORLD_KINDS * BLOCK_WIDTH,
    ART_HEIGHT = WATER_FRAMES * BLOCK_HEIGHT,

    EDITS_A_STEP = 100,
    EDIT_PERIOD = 128 * EDITS_A_STEP,
};

typedef struct world_edit {
    int32_t layer;
    int32_t column;
    int32_t row;
    int32_t kind;
} world_edit;

typedef struct world {
    uint8_t kinds[WORLD_LAYERS][WORLD_SIDE][WORLD_SIDE];
    uint8_t art[ART_HEIGHT][ART_WIDTH][4];
    world_edit edits[EDIT_PERIOD]; // Each changes its cell, and the list ends where it began.
} world;

// Made at the first call.
const world *world_get(void);

// Which neighbours have the cell's kind, clockwise from north = 1 to north-west = 128. The outside counts.
uint32_t world_joins(int layer, int column, int row);

// Where in a block the art of a quarter is, in texels. Quarters count in reading order.
void quarter_source(uint32_t joins, int quarter, int *x, int *y);

// The texel at the top left of the screen, with y down.
void world_camera(const map_view *view, uint32_t step, double *corner);

// How many tiles of all layers are on the screen, or how many edits a step makes.
double world_items(const tile_workload *workload);

#endif
