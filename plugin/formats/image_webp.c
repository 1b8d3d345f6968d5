// WebP, through libwebp.
#include <webp/decode.h>

#include "formats/image_file.h"

// A lossless file is unpacked whole before it is converted. It has no least size for a number of pixels.
enum { WORKING_BYTES_PER_PIXEL = 4 };

tsz_status decode_webp(owner *owner, const source *file, pixels **decoded)
{
    const uint8_t *data = (const uint8_t *)file->data;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data, file->size, &features) != VP8_STATUS_OK) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the WebP is damaged or cut short", file->path);
    }
    if (features.has_animation) {
        return FAIL(owner, TSZ_UNSUPPORTED, "%s: the WebP is an animation; save its frames as one picture", file->path);
    }
    const size_t count = (size_t)features.width * (size_t)features.height;
    TRY(image_file_pixels(owner, file, (uint32_t)features.width, (uint32_t)features.height, UINT32_MAX, decoded));
    TRY(image_file_check_working_memory(owner, file, *decoded, WORKING_BYTES_PER_PIXEL));
    if (!WebPDecodeRGBAInto(data, file->size, (*decoded)->rgba, 4 * count, 4 * features.width)) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the WebP is damaged or cut short", file->path);
    }
    return TSZ_OK;
}
