#include "base/image.h"

#include "base/memory.h"

tsz_status pixels_create(owner *owner, uint32_t width, uint32_t height, pixels **out)
{
    if (width == 0 || height == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "an image of %u x %u has no pixels", width, height);
    }
    if (width > TSZ_IMAGE_SIDE_LIMIT || height > TSZ_IMAGE_SIDE_LIMIT ||
        (uint64_t)width * height > TSZ_IMAGE_PIXEL_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "an image of %u x %u is over the limit of %d on a side and %d pixels", width,
                    height, TSZ_IMAGE_SIDE_LIMIT, TSZ_IMAGE_PIXEL_LIMIT);
    }
    pixels *made = memory_zeroed(owner, sizeof(pixels) + (size_t)width * height * 4, 1);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    made->width = width;
    made->height = height;
    *out = made;
    return TSZ_OK;
}

void pixels_premultiply(const uint8_t *source, uint8_t *target, size_t count)
{
    for (size_t i = 0; i < 4 * count; i += 4) {
        unsigned alpha = source[i + 3];
        for (size_t channel = 0; channel < 3; channel++) {
            target[i + channel] = (uint8_t)((source[i + channel] * alpha + 127) / 255);
        }
        target[i + 3] = (uint8_t)alpha;
    }
}

static void destroy_image(object *destroyed)
{
    memory_release(((image *)destroyed)->pixels);
}

const object_class image_class = {.kind = TSZ_KIND_IMAGE, .destroy = destroy_image};
