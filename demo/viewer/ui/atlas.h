// One picture that holds the glyphs and thumbnails of the interface, each made when it is first drawn.
#ifndef VIEWER_UI_ATLAS_H
#define VIEWER_UI_ATLAS_H

#include <stdbool.h>
#include <stdint.h>

enum { ATLAS_SIDE = 1024, MAX_SPRITE_SIDE = 128 };

// In pixels.
typedef struct sprite {
    uint64_t key;
    int x, y, width, height;
    int left, top; // From the pen on the baseline to the corner.
    float advance;
} sprite;

typedef struct atlas atlas;

atlas *atlas_create(void);
void atlas_destroy(atlas *atlas);

// If so, some sprites of this frame are missing.
bool atlas_is_full(const atlas *atlas);
// Call between frames: a full atlas starts afresh, which makes its sprites stale.
void atlas_tidy(atlas *atlas);

// `size` is the em in pixels, and `shift` the fraction of a pixel that the pen is past a whole one.
sprite atlas_glyph(atlas *atlas, uint32_t code_point, int size, float shift);

// A part of an image with straight alpha, as x, y, width and height, resampled to a square of `side` pixels.
sprite atlas_thumbnail(atlas *atlas, const uint8_t *rgba, uint32_t image_width, const uint32_t part[4], int side);

// The premultiplied pixels if they changed since the last call, else null.
const uint8_t *atlas_take_changes(atlas *atlas);

#endif
