// Pixels that came from no file, as the PNG file that a save writes for them.
#include <png.h>

#include "formats/image_file.h"
#include "formats/writer.h"

tsz_status encode_image(writer *writer, const object *encoded, byte_array *bytes)
{
    const pixels *content = ((const image *)encoded)->pixels;
    if (writer->comparing) {
        const uint64_t digest = hash_bytes(content->width, content->rgba, (size_t)content->width * content->height * 4);
        return ARRAY_APPEND(writer->owner, bytes, (const uint8_t *)&digest, sizeof digest);
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = content->width,
                     .height = content->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    TRY(ARRAY_RESERVE(writer->owner, bytes, bytes->count + size));
    if (!png_image_write_to_memory(&png, bytes->items + bytes->count, &size, 0, content->rgba, 0, NULL)) {
        return FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "an image cannot be written as a PNG file: %s", png.message);
    }
    bytes->count += size;
    return TSZ_OK;
}
