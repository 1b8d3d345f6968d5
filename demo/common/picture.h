// Saving what a framebuffer holds.
#ifndef COMMON_PICTURE_H
#define COMMON_PICTURE_H

#include <stdbool.h>
#include <stdint.h>

// Writes premultiplied RGBA rows, top first, as a PNG with straight alpha. After a failure errno says why.
bool picture_write(const char *path, int width, int height, const uint8_t *premultiplied);

#endif
