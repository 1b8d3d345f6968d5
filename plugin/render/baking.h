// Makes the texels of a picture for an atlas, such as one frame of an autotile, premultiplied, with mipmaps of its
// own.
//
// Level 0 is on top, and the further levels lie side by side under it, each half as large as the last, rounded up.
// Each level is padded with two copies of its outermost texels, so that no filter reads another picture.
// shaders/common/atlas.glsl finds them.
#ifndef RENDER_BAKING_H
#define RENDER_BAKING_H

#include "base/box.h"
#include "base/image.h"

enum { PICTURE_PADDING = 2 };
enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_COUNT };

// Each quarter of the art keeps its place, but may come from a rectangle of its own, as an autotile's do.
typedef struct picture_recipe {
    tsz_image image;
    uint32_t art_size[2];
    uint32_t sources[4][2]; // the top left texels of those rectangles, in reading order
    int32_t size[2];        // the art is repeated to fill it
} picture_recipe;

// For x, y, width and height in an image.
static inline picture_recipe picture_of_region(tsz_image image, const uint32_t region[4])
{
    const uint32_t x = region[0];
    const uint32_t y = region[1];
    return (picture_recipe){
        image, {region[2], region[3]}, {{x, y}, {x, y}, {x, y}, {x, y}}, {(int32_t)region[2], (int32_t)region[3]}};
}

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
