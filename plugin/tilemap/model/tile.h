// One tile of a tileset, as a block that never changes and that renderers share.
#ifndef TILEMAP_MODEL_TILE_H
#define TILEMAP_MODEL_TILE_H

#include "base/image.h"
#include "base/xy.h"
#include "tilemap/model/autotile.h"

typedef struct tile {
    tsz_tile desc; // its lists and key lie in this block
    autotile_block block;
    uint32_t timing; // tiles with the same frame durations share it; 0 for a tile that stands still
    // Where each frame ends, in ticks.
    const uint64_t *frame_ends;
    // The tile's image and then each frame's; null for none. For the scene alone.
    image *const *images;
} tile;

// A rectangle of an image: the first tile of a block.
typedef struct tile_art {
    tsz_image image;
    uint32_t at[2];
    uint32_t size[2];
} tile_art;

// Where a picture lies: its top left corner, and its top and left edges.
typedef struct tile_quad {
    xy corner;
    xy_basis edges;
    xy foot; // by which a y-sorted layer sorts it
} tile_quad;

// Checks the counts and the pointers of a description whose fields are checked already.
tsz_status tile_check_lists(owner *owner, const tsz_tile *desc);
// `images` is as the member. It counts no use of them.
tsz_status tile_create(owner *owner, const tsz_tile *desc, image *const *images, tile **made);
// Checks that all of its art lies within its images. `tile_size` is the tileset's, here and below.
tsz_status tile_check_art(owner *owner, const tile *tile, const uint32_t tile_size[2]);

// At least 1: a tile that stands still has its own art as its frame.
uint32_t tile_frame_count(const tile *tile);
tile_art tile_frame_art(const tile *tile, const uint32_t tile_size[2], uint32_t frame);
// Also gives two times between which the frame stays.
uint32_t tile_frame_at(const tile *tile, double time, double *from, double *until);
bool tile_same_timing(const tile *a, const tile *b);

// Its size in its image, and in a cell.
void tile_get_size(const tile *tile, const uint32_t tile_size[2], uint32_t size[2]);
void tile_get_draw_size(const tile *tile, const uint32_t tile_size[2], double size[2]);
// Whether its neighbours choose its shape, in a cell with this value.
bool tile_is_automatic(const tile *tile, uint32_t value);
// Where the tile lies, flipped and turned, relative to the bottom left corner of its cell.
tile_quad tile_place(const tile *tile, const uint32_t tile_size[2], uint32_t value);

bool tile_joins_edge(const tile *tile);
// Whether it joins a tile other than itself.
bool tile_joins(const tile *tile, uint32_t other);

#endif
