#include "bench/pictures.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/files.h"
#include "bench/messages.h"
#include "common/picture.h"

enum { CHANNEL_TOLERANCE = 3 };

// Opaque, as a window would show it: engines disagree about what is left in alpha.
static uint8_t *read_picture(const char *file)
{
    size_t size = 0;
    uint8_t *pixels = (uint8_t *)read_whole_file(file, &size);
    if (size != PICTURE_BYTES) {
        free(pixels);
        return NULL;
    }
    for (size_t i = 3; i < size; i += 4) {
        pixels[i] = UINT8_MAX;
    }
    return pixels;
}

static bool pixels_differ(const uint8_t *a, const uint8_t *b)
{
    return abs(a[0] - b[0]) > CHANNEL_TOLERANCE || abs(a[1] - b[1]) > CHANNEL_TOLERANCE ||
           abs(a[2] - b[2]) > CHANNEL_TOLERANCE;
}

double pictures_difference(const char *first, const char *second)
{
    uint8_t *a = read_picture(first);
    uint8_t *b = read_picture(second);
    size_t differing = 0;
    for (size_t i = 0; i < PICTURE_BYTES; i += 4) {
        differing += !a || !b || pixels_differ(a + i, b + i);
    }
    free(a);
    free(b);
    return (double)differing / (PEER_WIDTH * PEER_HEIGHT);
}

bool picture_is_blank(const char *file)
{
    uint8_t *pixels = read_picture(file);
    bool blank = !pixels || memcmp(pixels, pixels + 4, PICTURE_BYTES - 4) == 0;
    free(pixels);
    return blank;
}

bool picture_keep(const char *file, const char *folder, const char *case_name, const char *contender_name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s-%s.png", folder, case_name, contender_name);
    for (char *slash = path + strnlen(folder, sizeof path - 2) + 1; (slash = strchr(slash, '/'));) {
        *slash = '-';
    }
    uint8_t *pixels = read_picture(file);
    bool kept = pixels && picture_write(path, PEER_WIDTH, PEER_HEIGHT, pixels);
    free(pixels);
    return kept;
}
