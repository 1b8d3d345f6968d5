// The images of a terrain's layers, as the slices of one array texture. A shader can then loop over the few layers
// that show at a pixel, and needs one sampler for all.
//
// A layer's colour slice is its image over white. Its relief slice holds the normal map's x and y, the image's
// brightness over twice its mean, and the height. Smaller images are enlarged to the size of the largest. An image
// that is bound to a texture of the host's, or is too large for a slice, is read through a sampler of its own. So is
// one without relief that would waste most of a slice.
#ifndef TERRAIN_DRAW_LAYER_IMAGES_H
#define TERRAIN_DRAW_LAYER_IMAGES_H

#include "render/images.h"
#include "terrain/model/fields.h"

enum { NO_SLICE = -1 };

typedef struct layer_slices {
    int32_t color;
    int32_t relief;
    uint64_t source; // a hash of the images and their revisions
} layer_slices;

typedef struct layer_layout {
    layer_slices slices[TSZ_TERRAIN_LAYER_LIMIT];
    int32_t slice_count;
    int32_t width;
    int32_t height;
    uint32_t own_images;  // a bit for each layer
    bool has_host_images; // those can change unseen
} layer_layout;

// Zeroed, it is empty.
typedef struct layer_images {
    gl_texture texture;
    layer_slices written[TSZ_TERRAIN_LAYER_LIMIT];
} layer_images;

// No GL call.
layer_layout layer_images_plan(const image_cache *cache, const terrain_layers *layers);
// Writes the slices that have changed.
tsz_status layer_images_upload(const image_cache *cache, const terrain_layers *layers, const layer_layout *layout,
                               layer_images *images);

#endif
