// For the web: stands in for the decoders that few games need, which JavaScript fetches when a file asks for them.
#include "formats/image_file.h"

// In bindings/web/host_library.js. The second follows the first, and drops the pixels if `rgba` is null.
tsz_status web_decode_image(const char *path, const char *data, size_t size, uint32_t sides[2], char *message,
                            size_t capacity);
void web_take_pixels(uint8_t *rgba);

static tsz_status decode_on_demand(owner *owner, const source *file, pixels **decoded)
{
    uint32_t sides[2];
    char message[MESSAGE_CAPACITY];
    tsz_status status = web_decode_image(file->path, file->data, file->size, sides, message, sizeof message);
    if (status != TSZ_OK) {
        return FAIL(owner, status, "%s", message);
    }
    status = image_file_pixels(owner, file, sides[0], sides[1], UINT32_MAX, decoded);
    web_take_pixels(status == TSZ_OK ? (*decoded)->rgba : NULL);
    return status;
}

tsz_status decode_jpeg(owner *owner, const source *file, pixels **decoded)
{
    return decode_on_demand(owner, file, decoded);
}

tsz_status decode_webp(owner *owner, const source *file, pixels **decoded)
{
    return decode_on_demand(owner, file, decoded);
}

tsz_status decode_stb(owner *owner, const source *file, pixels **decoded)
{
    return decode_on_demand(owner, file, decoded);
}
