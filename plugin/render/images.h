// The scene's images as a renderer sees them. A texture is made when a pass first binds one.
#ifndef RENDER_IMAGES_H
#define RENDER_IMAGES_H

#include "base/image.h"
#include "gl/storage.h"

typedef struct image_cache {
    gl_device *device;
    const struct slot_table *slots;     // the scene's, for handle_index alone
    ARRAY(struct cached_image) entries; // by the index of the handle
    gl_texture white;
    GLuint targets[2]; // the host's textures that are being drawn into
    bool has_garbage;
} image_cache;

// Binds an image, premultiplied and with mipmaps; the handle 0 binds plain white. `sampler` is a SAMPLER_ value.
// `flags` gets the TSZ_TEXTURE_ flags to give to image_color in shaders/common/color.glsl.
tsz_status image_cache_bind(image_cache *cache, tsz_image handle, uint32_t unit, uint32_t sampler, int32_t *flags);

// An image's pixels as of the last copy, or null. For baking atlases in stage 2 or 3.
const pixels *image_cache_pixels(const image_cache *cache, tsz_image handle);
// Gives a number that rises when they change. False if a texture of the host's stands in, which can change unseen.
bool image_cache_revision(const image_cache *cache, tsz_image handle, uint64_t *revision);

// For the renderer. `changed` is null for an image that is gone; image_cache_collect then deletes its texture.
tsz_status image_cache_copy(image_cache *cache, owner *owner, uint32_t index, const image *changed);
tsz_status image_cache_substitute(image_cache *cache, owner *owner, tsz_image handle, GLuint texture, uint32_t flags);
void image_cache_collect(image_cache *cache);
void image_cache_free(image_cache *cache);

// Together these fill an RGBA8 texture and its mipmaps: write each layer, which uses up `texels`, and then finish. A
// GPU makes the mipmaps itself. Mesa's software rasterisers round the same way at each level, which brightens what is
// seen from afar, so for them the levels are made here.
void write_texture_layer(gl_device *device, const gl_texture *texture, int32_t layer, uint8_t *texels);
void finish_texture(gl_device *device, const gl_texture *texture);

#endif
