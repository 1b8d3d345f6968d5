#include "formats/image_file.h"

#include <stdlib.h>
#include <string.h>

tsz_status image_file_pixels(owner *owner, const source *file, uint32_t width, uint32_t height, uint32_t most_per_byte,
                             pixels **made)
{
    uint64_t count = (uint64_t)width * height;
    bool within_limits =
        width <= TSZ_IMAGE_SIDE_LIMIT && height <= TSZ_IMAGE_SIDE_LIMIT && count <= TSZ_IMAGE_PIXEL_LIMIT;
    if (within_limits && count / most_per_byte > file->size) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the file is too short for an image of %u x %u", file->path, width,
                    height);
    }
    tsz_status status = pixels_create(owner, width, height, made);
    if (status != TSZ_OK) {
        owner_prefix(owner, "%s: ", file->path);
    }
    return status;
}

tsz_status image_file_check_working_memory(owner *owner, const source *file, const pixels *made,
                                           uint32_t bytes_per_pixel)
{
    tsz_status status = memory_check_budget(owner, (uint64_t)made->width * made->height * bytes_per_pixel);
    if (status != TSZ_OK) {
        owner_prefix(owner, "%s: ", file->path);
    }
    return status;
}

typedef tsz_status (*image_decoder)(owner *owner, const source *file, pixels **decoded);

static image_decoder find_decoder(const source *file)
{
    static const struct {
        size_t offset;
        const char *bytes;
        image_decoder decode;
    } signatures[] = {{0, "\x89PNG", decode_png},
                      {0, "\xFF\xD8\xFF", decode_jpeg},
                      {8, "WEBPVP8", decode_webp},
                      {0, "GIF8", decode_stb},
                      {0, "BM", decode_stb}};
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (file->size > signatures[i].offset &&
            strncmp(file->data + signatures[i].offset, signatures[i].bytes, strlen(signatures[i].bytes)) == 0) {
            return signatures[i].decode;
        }
    }
    // A TGA has no signature. Its header says whether it has a palette, and then which of six kinds it is.
    enum { TGA_HEADER_SIZE = 18, TGA_RUN_LENGTHS = 8 };
    const uint8_t *header = (const uint8_t *)file->data;
    const int kind = file->size > TGA_HEADER_SIZE && header[1] <= 1 ? header[2] & ~TGA_RUN_LENGTHS : 0;
    return kind >= 1 && kind <= 3 ? decode_stb : NULL;
}

bool image_file_is_known(const source *file)
{
    return find_decoder(file) != NULL;
}

tsz_status decode_grey_image(owner *owner, const source *file, pixels **decoded, bool *colored)
{
    enum { LOSSY_TINT = 8 }; // that compression may give to grey
    const image_decoder decode = find_decoder(file);
    if (decode == decode_png) {
        return decode_png_with(owner, file, decoded, colored);
    }
    TRY(decode(owner, file, decoded));
    *colored = false;
    for (size_t i = 0; i < (size_t)(*decoded)->width * (*decoded)->height; i++) {
        uint8_t *rgb = (*decoded)->rgba + 4 * i;
        *colored = *colored || abs(rgb[0] - rgb[1]) > LOSSY_TINT || abs(rgb[2] - rgb[1]) > LOSSY_TINT;
        rgb[0] = rgb[1] = (uint8_t)((54 * rgb[0] + 183 * rgb[1] + 19 * rgb[2] + 128) >> 8); // ITU-R BT.709, as libpng
    }
    return TSZ_OK;
}

tsz_status read_image_file(loader *loader, source *file, tsz_handle *handle)
{
    const image_decoder decode = find_decoder(file);
    if (!decode) {
        return FAIL(loader->owner, TSZ_BAD_FILE,
                    "%s: this is no PNG, JPEG, WebP, BMP, GIF or TGA image; export it as PNG", file->path);
    }
    pixels *decoded = NULL;
    tsz_status status = decode(loader->owner, file, &decoded);
    if (status != TSZ_OK) {
        memory_release(decoded);
        return status;
    }
    image *added;
    TRY(scene_add_image(loader->scene, decoded, &added));
    *handle = added->object.handle;
    return loader_set_file(loader, *handle, file->path);
}

tsz_status loader_image(loader *loader, const char *base, const char *reference, image **loaded)
{
    tsz_handle handle;
    TRY(loader_resource(loader, base, reference, TSZ_KIND_IMAGE, read_image_file, &handle));
    *loaded = (image *)slots_find(&loader->scene->slots, handle);
    return TSZ_OK;
}

tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_image *image)
{
    TRY(scene ? REQUIRE(&scene->owner, image) : TSZ_BAD_ARGUMENT);
    return loader_run(scene, path, options, read_image_file, image);
}
