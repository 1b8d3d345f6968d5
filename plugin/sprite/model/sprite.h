// The sprite item, and where its frames lie in its image and in its own plane.
#ifndef SPRITE_MODEL_SPRITE_H
#define SPRITE_MODEL_SPRITE_H

#include "base/image.h"
#include "tsuzura/sprite.h"

// The frames of a sprite in its image.
typedef struct frame_grid {
    uint32_t first[4]; // x, y, width and height; all 0 without an image
    uint32_t columns;
} frame_grid;

typedef struct sprite {
    item item;
    uint64_t desc_revision;
    tsz_sprite_desc desc;
    frame_grid grid;
    image *image; // or null
} sprite;

extern const object_class sprite_class;
extern const field_table sprite_fields;

// For a description whose fields are checked already.
tsz_status sprite_set_desc(owner *owner, sprite *changed, const tsz_sprite_desc *desc, image *picture);

uint32_t sprite_frame_at(const tsz_sprite_desc *desc, double time);
void frame_grid_region(const frame_grid *grid, uint32_t frame, uint32_t region[4]);
// Gives the picture's top left corner and its top and left edges, in the item's own coordinates.
void sprite_outline(const tsz_sprite_desc *desc, const frame_grid *grid, uint32_t y_axis, xy *corner, xy_basis *edges);

#endif
