// Pixels, and the resource that holds them.
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "base/object.h"

// Rows of RGBA from the top, sRGB with straight alpha. One block of memory: once an image holds it, it never
// changes, so share it with memory_retain. Equal addresses mean equal pixels while you hold a reference.
typedef struct pixels {
    uint32_t width;
    uint32_t height;
    uint8_t rgba[];
} pixels;

// Checks the limits and makes transparent pixels.
tsz_status pixels_create(owner *owner, uint32_t width, uint32_t height, pixels **out);

// Multiplies `count` texels by their alpha. `target` may be `source`.
void pixels_premultiply(const uint8_t *source, uint8_t *target, size_t count);

typedef struct image {
    object object;
    const pixels *pixels;
    uint8_t color_key[4]; // the colour that was taken out of its file; its alpha is 0 if none was
} image;

extern const object_class image_class;

#endif
