// The art that RPG Maker composes as it draws, made once as images.
#ifndef TILEMAP_IMPORT_RPGMAKER_BAKED_ART_H
#define TILEMAP_IMPORT_RPGMAKER_BAKED_ART_H

#include "base/image.h"

enum { SHADOW_COUNT = 16 };

// A row of tiles, one for each set of shadowed quarters.
tsz_status bake_shadows(owner *owner, uint32_t tile_size, pixels **baked);

// Two 2x3 blocks side by side, from the block whose top left texel is `at`. The first is the table, whose front edge
// is lifted by a quarter of a tile. The second, flipped in y, is its legs in the cell below.
tsz_status bake_table(owner *owner, const pixels *sheet, const uint32_t at[2], uint32_t tile_size, pixels **baked);

#endif
