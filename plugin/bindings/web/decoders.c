// The second module, which src/decoding.js fetches: it loads one image file, with every decoder that the plugin has.
#include <emscripten.h>

#include "tsuzura.h"

// JavaScript reads it as five words.
typedef struct decoded_image {
    tsz_scene *scene; // holds the rest, until JavaScript destroys it
    const char *message;
    uint32_t width;
    uint32_t height;
    const uint8_t *rgba;
} decoded_image;

tsz_status web_decode(decoded_image *decoded, const char *path, const void *data, uint32_t size);

EMSCRIPTEN_KEEPALIVE tsz_status web_decode(decoded_image *decoded, const char *path, const void *data, uint32_t size)
{
    const tsz_load_options options = {.struct_size = sizeof options, .data = data, .size = size};
    tsz_image image;
    *decoded = (decoded_image){0};
    tsz_status status = tsz_scene_create(NULL, &decoded->scene);
    if (status == TSZ_OK) {
        status = tsz_image_load(decoded->scene, path, &options, &image);
    }
    if (status == TSZ_OK) {
        status = tsz_image_get_pixels(decoded->scene, image, &decoded->width, &decoded->height, &decoded->rgba);
    }
    decoded->message = tsz_scene_get_error(decoded->scene);
    return status;
}
