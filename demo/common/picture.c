#include "common/picture.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

// Additive light can be brighter than its alpha, which straight alpha cannot say: alpha then rises to carry it.
static void straighten(const uint8_t *source, uint8_t *target, int count)
{
    for (; count > 0; count--, source += 4, target += 4) {
        unsigned alpha = source[3];
        for (int i = 0; i < 3; i++) {
            alpha = source[i] > alpha ? source[i] : alpha;
        }
        for (int i = 0; i < 3; i++) {
            target[i] = alpha == 255 || alpha == 0 ? source[i] : (uint8_t)((source[i] * 255u + alpha / 2) / alpha);
        }
        target[3] = (uint8_t)alpha;
    }
}

static void leave_quietly(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void write_rows(png_structp png, png_infop info, int width, int height, const uint8_t *pixels, uint8_t *row)
{
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_SUB);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    for (int y = 0; y < height; y++) {
        straighten(pixels + (size_t)y * (size_t)width * 4, row, width);
        png_write_row(png, row);
    }
    png_write_end(png, info);
}

static bool write_png(FILE *file, int width, int height, const uint8_t *pixels, uint8_t *row)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, leave_quietly, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    volatile bool written = false;
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_init_io(png, file);
            write_rows(png, info, width, height, pixels, row);
            written = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    return written;
}

bool picture_write(const char *path, int width, int height, const uint8_t *premultiplied)
{
    uint8_t *row = malloc((size_t)width * 4);
    FILE *file = row ? fopen(path, "wb") : NULL;
    bool written = file && write_png(file, width, height, premultiplied, row);
    int cause = errno;
    if (file && fclose(file) != 0) {
        written = false;
        cause = errno;
    }
    free(row);
    errno = cause;
    return written;
}
