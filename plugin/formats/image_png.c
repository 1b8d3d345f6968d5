// PNG, with its samples as they are stored: engines and map editors ignore gamma and colour profiles too.
#include <png.h>
#include <string.h>

#include "formats/image_file.h"

enum { DEFLATE_BEST_RATIO = 1032, ROW_SLACK = 32 << 10 };

typedef struct png_reading {
    owner *owner;
    const source *file;
    size_t position;
    size_t row_allowance; // of compressed bytes; libpng would unpack all that follows the last row
    bool out_of_memory;
    bool *colored; // if it is set, the pixels are 16 bits of grey and 16 of alpha
} png_reading;

static void on_error(png_structp png, png_const_charp message)
{
    png_reading *reading = png_get_error_ptr(png);
    if (!reading->out_of_memory) {
        owner_say(reading->owner, "%s: the PNG is damaged: %s", reading->file->path, message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    png_reading *reading = png_get_mem_ptr(png);
    void *block = memory_uninitialized(reading->owner, size, 1);
    reading->out_of_memory = reading->out_of_memory || !block;
    return block;
}

static void release(png_structp png, png_voidp block)
{
    (void)png;
    memory_release(block);
}

static void supply(png_structp png, png_bytep target, size_t size)
{
    png_reading *reading = png_get_io_ptr(png);
    if (size > reading->file->size - reading->position) {
        png_error(png, "it is cut short");
    }
    if (png_get_io_state(png) & PNG_IO_CHUNK_DATA) {
        if (size > reading->row_allowance) {
            png_error(png, "it holds more data than its rows");
        }
        reading->row_allowance -= size;
    }
    memcpy(target, reading->file->data + reading->position, size);
    reading->position += size;
}

static tsz_status read_rows(png_structp png, png_infop info, png_reading *reading, pixels **decoded)
{
    png_set_read_fn(png, reading, supply);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // skips all but pixels and transparency
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    uint32_t pixel_bits = (uint32_t)png_get_bit_depth(png, info) * png_get_channels(png, info);
    TRY(image_file_pixels(reading->owner, reading->file, width, height, 8 * DEFLATE_BEST_RATIO / pixel_bits, decoded));
    const size_t row_allowance = 2 * png_get_rowbytes(png, info) + ROW_SLACK;
    png_set_expand(png);
    if (reading->colored) {
        png_set_expand_16(png);
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    } else {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
    }
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            reading->row_allowance = row_allowance;
            png_read_row(png, (*decoded)->rgba + y * width * 4, NULL);
        }
    }
    reading->row_allowance = SIZE_MAX;
    png_read_end(png, NULL);
    if (reading->colored) {
        *reading->colored = png_get_rgb_to_gray_status(png) != 0;
    }
    return TSZ_OK;
}

static tsz_status read_catching_errors(png_structp png, png_infop info, png_reading *reading, pixels **decoded)
{
    if (setjmp(png_jmpbuf(png)) != 0) {
        return TSZ_BAD_FILE;
    }
    return read_rows(png, info, reading, decoded);
}

tsz_status decode_png_with(owner *owner, const source *file, pixels **decoded, bool *colored)
{
    png_reading reading = {.owner = owner, .file = file, .row_allowance = SIZE_MAX};
    reading.colored = colored;
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning, &reading, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    tsz_status status = info ? read_catching_errors(png, info, &reading, decoded) : TSZ_OUT_OF_MEMORY;
    png_destroy_read_struct(&png, &info, NULL);
    return reading.out_of_memory ? TSZ_OUT_OF_MEMORY : status;
}

tsz_status decode_png(owner *owner, const source *file, pixels **decoded)
{
    return decode_png_with(owner, file, decoded, NULL);
}
