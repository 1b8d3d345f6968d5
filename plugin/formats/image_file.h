// Image files. Each decoder's message starts with the file.
#ifndef FORMATS_IMAGE_FILE_H
#define FORMATS_IMAGE_FILE_H

#include "formats/loader.h"

// After a failure `*decoded` may be set, and is the caller's to release.
tsz_status decode_png(owner *owner, const source *file, pixels **decoded);
tsz_status decode_jpeg(owner *owner, const source *file, pixels **decoded);
tsz_status decode_webp(owner *owner, const source *file, pixels **decoded);
tsz_status decode_stb(owner *owner, const source *file, pixels **decoded); // BMP, GIF and TGA

bool image_file_is_known(const source *file);
// Decodes a file that is known as grey. The first two bytes of each pixel are its 16 bits, the high byte first.
tsz_status decode_grey_image(owner *owner, const source *file, pixels **decoded, bool *colored);
// As decode_grey_image, or as decode_png if `colored` is null.
tsz_status decode_png_with(owner *owner, const source *file, pixels **decoded, bool *colored);

// Makes the pixels for a decoder, unless the file is too short for them, at `most_per_byte` pixels in a byte.
tsz_status image_file_pixels(owner *owner, const source *file, uint32_t width, uint32_t height, uint32_t most_per_byte,
                             pixels **made);

// Checks what a library will take from the C library against the load's limit.
tsz_status image_file_check_working_memory(owner *owner, const source *file, const pixels *made,
                                           uint32_t bytes_per_pixel);

// As `encode` of an object_format.
struct writer;
tsz_status encode_image(struct writer *writer, const object *encoded, byte_array *bytes);

// A source_reader.
tsz_status read_image_file(loader *loader, source *file, tsz_handle *handle);

#endif
