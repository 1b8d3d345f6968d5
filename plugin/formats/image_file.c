#include "formats/image_file.h"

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

tsz_status read_image_file(loader *loader, source *file, tsz_handle *handle)
{
    bool png = strncmp(file->data, "\x89PNG", 4) == 0;
    if (!png && strncmp(file->data, "\xFF\xD8\xFF", 3) != 0) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: this is neither a PNG nor a JPEG image; convert it to PNG",
                    file->path);
    }
    pixels *decoded = NULL;
    tsz_status status = (png ? decode_png : decode_jpeg)(loader->owner, file, &decoded);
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
