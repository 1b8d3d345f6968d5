// Pictures in one texture. It holds only those that were asked for, and grows by baking them all again.
#ifndef TILEMAP_DRAW_ATLAS_H
#define TILEMAP_DRAW_ATLAS_H

#include "render/pass.h"
#include "tilemap/draw/baking.h"
#include "tilemap/draw/textures.h"

typedef struct atlas_source {
    tsz_image image;
    const pixels *pixels; // that were baked
} atlas_source;

// Zeroed, it is empty and irregular.
typedef struct atlas {
    // In a regular atlas all pictures have one size, and a picture's number gives its place. Otherwise they lie on
    // shelves, and a table gives each one's corner and size.
    bool regular;
    ARRAY(picture_recipe) pictures;
    size_t baked; // pictures
    paged_texture texture;
    ARRAY(atlas_source) sources;
    uint64_t source_revision; // rises when an image gets new pixels
    hash_map source_numbers;  // by image, from 1

    int32_t slots[3]; // a slot's width and height, and the bits of the number in a row

    float_array places;
    table_texture place_table;
    int32_t shelf[3]; // the next free x and y, and the y of the shelf after
} atlas;

// Bakes what was added, and what has a new image.
tsz_status tile_atlas_update(render_context *context, atlas *atlas);
void tile_atlas_free(gl_device *device, atlas *atlas);

#endif
