// BMP, GIF and TGA, through stb_image. Of an animated GIF it gives the first frame.
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#include "formats/image_file.h"

// Both are those of a GIF, which packs best and takes the most room to unpack.
enum { MOST_PIXELS_PER_BYTE = 1 << 13, WORKING_BYTES_PER_PIXEL = 9 };

// stb_image takes the bytes past the end of a file for zeros, so it reads through callbacks that notice them.
typedef struct stb_reading {
    const source *file;
    size_t position;
    const char *buffer; // its own, which the first read fills and which a later one need not
    bool cut_short;
} stb_reading;

static int supply(void *user, char *target, int wanted)
{
    stb_reading *reading = user;
    const size_t left = reading->file->size - reading->position;
    const size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    reading->buffer = reading->buffer ? reading->buffer : target;
    reading->cut_short |= size < (size_t)wanted && (size == 0 || target != reading->buffer);
    memcpy(target, reading->file->data + reading->position, size);
    reading->position += size;
    return (int)size;
}

static void skip(void *user, int count)
{
    stb_reading *reading = user;
    const size_t left = reading->file->size - reading->position;
    reading->position += (size_t)count < left ? (size_t)count : left;
}

static int is_at_end(void *user)
{
    const stb_reading *reading = user;
    return reading->position == reading->file->size;
}

tsz_status decode_stb(owner *owner, const source *file, pixels **decoded)
{
    int width;
    int height;
    int channels;
    if (!stbi_info_from_memory((const stbi_uc *)file->data, (int)file->size, &width, &height, &channels) ||
        width == 0 || height == 0) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the image is damaged, or is a compressed BMP; save it as PNG",
                    file->path);
    }
    // A BMP whose rows run from the top has a negative height.
    TRY(image_file_pixels(owner, file, (uint32_t)width, (uint32_t)llabs(height), MOST_PIXELS_PER_BYTE, decoded));
    TRY(image_file_check_working_memory(owner, file, *decoded, WORKING_BYTES_PER_PIXEL));
    stb_reading reading = {.file = file};
    stbi_uc *rgba = stbi_load_from_callbacks(&(stbi_io_callbacks){supply, skip, is_at_end}, &reading, &width, &height,
                                             &channels, 4);
    const bool whole =
        rgba && !reading.cut_short && (uint32_t)width == (*decoded)->width && (uint32_t)height == (*decoded)->height;
    if (whole) {
        memcpy((*decoded)->rgba, rgba, 4 * (size_t)width * (size_t)height);
    }
    stbi_image_free(rgba);
    return whole ? TSZ_OK : FAIL(owner, TSZ_BAD_FILE, "%s: the image is damaged or cut short", file->path);
}
