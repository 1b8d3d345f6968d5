#include "bench/pictures.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/files.h"
#include "bench/messages.h"
#include "common/picture.h"

enum { PIXEL_TOLERANCE = 3, BLOCK_TOLERANCE = 12, BLOCK_SIDE = 16 };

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

static bool blocks_differ(const uint8_t *a, const uint8_t *b, int side, int tolerance)
{
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (int i = 0; i < side * side; i++) {
            int at = 4 * (i / side * PEER_WIDTH + i % side) + channel;
            sum += a[at] - b[at];
        }
        if (abs(sum) > tolerance * side * side) {
            return true;
        }
    }
    return false;
}

double pictures_difference(const char *first, const char *second, bool by_blocks)
{
    uint8_t *a = read_picture(first);
    uint8_t *b = read_picture(second);
    int side = by_blocks ? BLOCK_SIDE : 1;
    double differing = 0;
    for (int y = 0; y < PEER_HEIGHT; y += side) {
        for (int x = 0; x < PEER_WIDTH; x += side) {
            int at = 4 * (y * PEER_WIDTH + x);
            differing += !a || !b || blocks_differ(a + at, b + at, side, by_blocks ? BLOCK_TOLERANCE : PIXEL_TOLERANCE);
        }
    }
    free(a);
    free(b);
    return differing * side * side / (PEER_WIDTH * PEER_HEIGHT);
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
