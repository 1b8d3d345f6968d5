// Works out the texels of an index texture from a map's cells: this is where autotiles get their shapes.
#ifndef TILEMAP_DRAW_RESOLVE_H
#define TILEMAP_DRAW_RESOLVE_H

#include "tilemap/draw/mirror.h"

enum { RESOLVE_WIDTH = 256, RESOLVE_HEIGHT = 32 };

// Zeroed, it is ready.
typedef struct resolve_space {
    uint16_t window[(RESOLVE_HEIGHT + 2) * (RESOLVE_WIDTH + 2)];
    uint16_t texels[RESOLVE_HEIGHT * RESOLVE_WIDTH * PLANES_IN_A_TEXTURE];
    uint8_t shapes[TSZ_TILE_LAYOUT_DUAL][256]; // by layout and mask, plus 1, as far as they have been needed
} resolve_space;

// Fills one channel of `space->texels`, which has `channels`, for a box no larger than the space.
void resolve_plane(const map_mirror *mirror, plane *resolved, cell_box box, uint32_t channel, uint32_t channels,
                   resolve_space *space);

#endif
