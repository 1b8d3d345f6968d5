// Makes the texels of one picture of an atlas: a tile in one shape, flipped and premultiplied, over its own mipmaps.
#ifndef TILEMAP_DRAW_BAKING_H
#define TILEMAP_DRAW_BAKING_H

#include "tilemap/model/tile.h"

typedef struct picture_recipe {
    const tile *tile; // null for a plain rectangle of the image
    tile_art art;
    uint32_t shape;
    uint32_t flips; // TSZ_CELL_FLIP_ bits; the diagonal one only for square art
} picture_recipe;

// The size of a picture with its mipmaps, which lie side by side under it.
void baked_size(const uint32_t size[2], uint32_t baked[2]);

// Fills `rgba`, of the baked size. Without a source it is transparent.
void bake_picture(const picture_recipe *recipe, const pixels *source, uint8_t *rgba);

#endif
