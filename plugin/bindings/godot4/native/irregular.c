// The calls that the table cannot describe: pixels, callbacks, and a renderer's.
#include "calls.h"
#include "engine.h"

static const char wrong_size[] = "the pixels are not as many as the image has";

// scene, width, height, bytes
GODOT_CALL(image_create)
{
    uint32_t width = argument_uint(arguments, 1);
    uint32_t height = argument_uint(arguments, 2);
    content rgba = content_of_bytes(argument(arguments, 3));
    if (rgba.count / 4 != (uint64_t)width * height) {
        return variant_text(wrong_size);
    }
    tsz_image image = 0;
    tsz_status status = tsz_image_create(scene_of(arguments), width, height, rgba.data, &image);
    return status == TSZ_OK ? variant_int(image) : give_done(scene_of(arguments), status);
}

// scene, image. Gives the width, the height and the bytes.
GODOT_CALL(image_get_pixels)
{
    uint32_t width = 0;
    uint32_t height = 0;
    const uint8_t *rgba = NULL;
    tsz_status status = tsz_image_get_pixels(scene_of(arguments), argument_uint(arguments, 1), &width, &height, &rgba);
    if (status != TSZ_OK) {
        return give_done(scene_of(arguments), status);
    }
    variant result = variant_numbers((const double[]){width, height}, 2);
    variant_append(&result, variant_bytes(rgba, (size_t)width * height * 4));
    return result;
}

// scene, image, width, bytes
GODOT_CALL(image_set_pixels)
{
    tsz_scene *scene = scene_of(arguments);
    tsz_image image = argument_uint(arguments, 1);
    content rgba = content_of_bytes(argument(arguments, 3));
    uint32_t width = 0;
    uint32_t height = 0;
    tsz_status status = tsz_image_get_pixels(scene, image, &width, &height, NULL);
    if (status == TSZ_OK && (width != argument_uint(arguments, 2) || rgba.count != (size_t)width * height * 4)) {
        return variant_text(wrong_size);
    }
    return give_done(scene, status == TSZ_OK ? tsz_image_set_pixels(scene, image, rgba.data) : status);
}

// two file names
GODOT_CALL(names_match)
{
    content first = content_of_text(argument(arguments, 0));
    content second = content_of_text(argument(arguments, 1));
    bool match = tsz_file_names_match(first.data, second.data);
    content_close(&first);
    content_close(&second);
    return variant_bool(match);
}

typedef struct store {
    variant *files;
    content last_read;
} store;

static tsz_status read_stored(void *user, const char *path, const void **data, uint64_t *size)
{
    store *from = user;
    content_close(&from->last_read);
    bool found = content_from_call(from->files, "read", path, &from->last_read);
    *data = from->last_read.data;
    *size = from->last_read.count;
    return found ? TSZ_OK : TSZ_NOT_FOUND;
}

static tsz_status write_stored(void *user, const char *path, const void *data, uint64_t size)
{
    const store *to = user;
    variant bytes = data ? variant_bytes(data, (size_t)size) : variant_nil();
    if (data && variant_is_nil(&bytes)) {
        return TSZ_IO_ERROR;
    }
    return variant_ask(to->files, "write", path, bytes) ? TSZ_OK : TSZ_IO_ERROR;
}

// scene, path, an object with the methods `read` and `write`
GODOT_CALL(scene_save)
{
    store files = {.files = argument(arguments, 2)};
    tsz_save_options options;
    tsz_save_options_init(&options, sizeof options);
    options.read = read_stored;
    options.write = write_stored;
    options.user = &files;
    content path = content_of_text(argument(arguments, 1));
    tsz_status status = tsz_scene_save_with(scene_of(arguments), path.data, &options);
    content_close(&path);
    content_close(&files.last_read);
    return give_done(scene_of(arguments), status);
}

// renderer, image, texture, flags. Gives the message of a failure, or "".
GODOT_CALL(renderer_bind_texture)
{
    tsz_renderer *renderer = argument_pointer(arguments, 0);
    tsz_status status = tsz_renderer_bind_texture(renderer, argument_uint(arguments, 1), argument_uint(arguments, 2),
                                                  argument_uint(arguments, 3));
    return variant_text(status == TSZ_OK ? "" : tsz_renderer_get_error(renderer));
}

// renderer. Gives the figures in the order of their struct.
GODOT_CALL(renderer_get_stats)
{
    tsz_renderer_stats stats = {.struct_size = sizeof stats};
    tsz_renderer_get_stats(argument_pointer(arguments, 0), &stats);
    const double figures[] = {stats.draw_calls, (double)stats.triangles, (double)stats.uploaded_bytes,
                              (double)stats.gpu_bytes, (double)stats.cpu_bytes};
    return variant_numbers(figures, sizeof figures / sizeof *figures);
}
