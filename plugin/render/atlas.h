// Pictures on shelves in as few textures as the driver allows. It holds only those that were asked for, and when they
// no longer fit it packs and bakes them all again, with room to spare.
#ifndef RENDER_ATLAS_H
#define RENDER_ATLAS_H

#include "base/hash_map.h"
#include "render/baking.h"
#include "render/pass.h"

// A picture is one piece, unless it is too large for a texture.
typedef struct atlas_piece {
    uint32_t picture;
    cell_box part; // of the picture
    uint32_t page;
    int32_t at[2]; // the corner of its padding
    int32_t last_level;
} atlas_piece;

// Remembers a picture's number in the atlas of render/quad_batch.h. Zero it when the picture changes.
typedef struct picture_link {
    uint32_t number;
    uint32_t generation;
} picture_link;

typedef struct atlas_picture {
    picture_recipe recipe;
    uint32_t first_piece;
    uint32_t piece_count;
    picture_summary summary;
    picture_link link;
} atlas_picture;

typedef struct atlas_source {
    tsz_image image;
    const pixels *pixels; // that were baked
    bool replaced;        // within one update
} atlas_source;

typedef struct atlas_shelf {
    uint32_t page;
    int32_t x; // where the next piece goes
    int32_t y;
    int32_t bottom;
} atlas_shelf;

// Zeroed, it is empty. To add a picture, push one that has a recipe.
typedef struct atlas {
    ARRAY(atlas_picture) pictures;
    ARRAY(atlas_piece) pieces;
    size_t cut;    // the pictures that have pieces
    size_t placed; // the pieces that have places
    size_t baked;  // and those that are in the textures
    double area;   // of all pieces, in texels
    ARRAY(gl_texture) pages;
    gl_texture soft_page; // made when it is asked for, and deleted when the page changes
    atlas_shelf shelf;
    ARRAY(atlas_source) sources;
    hash_map source_numbers; // by image, from 1
    uint64_t revision;       // rises when pictures that were baked move or change
} atlas;

// Bakes what was added, and what has a new image.
tsz_status picture_atlas_update(render_context *context, atlas *atlas);
// Gives the only page, softened as the view cache's soft levels are, or null if that would take too much memory.
tsz_status picture_atlas_soft_page(render_context *context, atlas *atlas, const gl_texture **page);
void picture_atlas_free(gl_device *device, atlas *atlas);

#endif
