// What the tests of sprites, y-sorting and cell tints share. JSON is written with single quotes.
#ifndef TESTS_SPRITE_HELPERS_H
#define TESTS_SPRITE_HELPERS_H

#include <math.h>
#include <string.h>

#include "base/owner.h"
#include "support/canvas.h"

// Colours are 0xRRGGBBAA.
#define RED 0xff0000ffu
#define GREEN 0x00ff00ffu
#define BLUE 0x0000ffffu
#define WHITE 0xffffffffu

tsz_scene *scene_with_y(uint32_t y_axis);
tsz_item add_item(tsz_scene *scene, const char *format, ...) PRINTF_LIKE(2);
void set_keys(tsz_scene *scene, tsz_handle handle, const char *part, const char *format, ...) PRINTF_LIKE(4);
tsz_image plain_image(tsz_scene *scene, uint32_t width, uint32_t height, uint32_t color);
// Texel (x, y) has texel_color(x, y).
tsz_image numbered_image(tsz_scene *scene, uint32_t width, uint32_t height);
uint32_t texel_color(int x, int y);
uint32_t color_at(const canvas *picture, int x, int y);

#endif
