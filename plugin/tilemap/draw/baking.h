// Makes the texels of a picture for an atlas: a tile in one shape and frame, premultiplied, with mipmaps of its own.
//
// Level 0 is on top, and the further levels lie side by side under it, each half as large as the last, rounded up.
// Each level is padded with two copies of its outermost texels, so that no filter reads another picture.
// shaders/tilemap/levels.glsl finds them.
#ifndef TILEMAP_DRAW_BAKING_H
#define TILEMAP_DRAW_BAKING_H

#include "base/box.h"
#include "tilemap/model/tile.h"

enum { PICTURE_PADDING = 2 };
enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_COUNT };

typedef struct picture_recipe {
    const tile *tile; // null for a plain rectangle of the image
    tile_art art;
    uint32_t shape;
    int32_t size[2]; // the art is repeated to fill it
} picture_recipe;

// Thumbnails have 1 << detail texels each way.
enum { THUMBNAIL_DETAIL_LIMIT = 2, THUMBNAIL_TEXELS = 1 + 4 + 16 };

typedef struct picture_summary {
    cell_box visible; // around the texels that are not transparent
    bool opaque;
    uint8_t side_colors[SIDE_COUNT][4]; // the means of the outermost texels; alpha is 0 only if all of theirs is
    uint8_t thumbnails[2][THUMBNAIL_TEXELS][4]; // of single texels, and of averages
} picture_summary;

// The first of a thumbnail's texels, which go row by row.
static inline int32_t thumbnail_start(int32_t detail)
{
    return ((1 << 2 * detail) - 1) / 3;
}

// The level that has one texel.
int32_t baked_last_level(int32_t width, int32_t height);
// The size of all levels together.
void baked_size(int32_t width, int32_t height, int32_t baked[2]);

// Surrounds an image with copies of its outermost texels. `stride` is in bytes.
void pad_texels(uint8_t *rgba, int32_t width, int32_t height, ptrdiff_t stride);

// Bakes a part of a picture into `rgba`, which has the part's baked size. Without a source it is transparent.
picture_summary bake_picture(const picture_recipe *recipe, const pixels *source, cell_box part, uint8_t *rgba);

#endif
