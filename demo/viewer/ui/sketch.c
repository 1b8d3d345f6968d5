#include "viewer/ui/sketch.h"

#include <math.h>
#include <stdlib.h>

#include "viewer/support.h"

void sketch_begin(sketch *sketch, atlas *atlas, point size, float scale)
{
    sketch->atlas = atlas;
    sketch->scale = scale;
    sketch->clip = (box){0, 0, size.x, size.y};
    sketch->count = 0;
}

void sketch_free(sketch *sketch)
{
    free(sketch->marks);
}

static void store_color(color color, uint8_t *rgba)
{
    for (int channel = 0; channel < 4; channel++) {
        rgba[channel] = (uint8_t)(color >> (24 - 8 * channel));
    }
}

// `area` is in pixels.
static mark *add_mark(sketch *sketch, box area, float radius, color color)
{
    sketch->marks = grow(sketch->marks, &sketch->capacity, sketch->count + 1, sizeof *sketch->marks);
    mark *added = &sketch->marks[sketch->count++];
    box clip = sketch->clip;
    float scale = sketch->scale;
    *added = (mark){
        .center = {area.x + area.width / 2, area.y + area.height / 2},
        .axis = {1, 0},
        .half_size = {area.width / 2, area.height / 2},
        .radius = fminf(radius * scale, fminf(area.width, area.height) / 2),
        .clip = {clip.x * scale, clip.y * scale, (clip.x + clip.width) * scale, (clip.y + clip.height) * scale},
        .texel = {-1, -1},
        .softness = 1,
    };
    store_color(color, added->colors[0]);
    store_color(color, added->colors[1]);
    return added;
}

static box whole_pixels(const sketch *sketch, box area)
{
    float x = roundf(area.x * sketch->scale);
    float y = roundf(area.y * sketch->scale);
    return (box){x, y, fmaxf(roundf((area.x + area.width) * sketch->scale) - x, 0),
                 fmaxf(roundf((area.y + area.height) * sketch->scale) - y, 0)};
}

void sketch_fill(sketch *sketch, box area, float radius, color color)
{
    add_mark(sketch, whole_pixels(sketch, area), radius, color);
}

void sketch_outline(sketch *sketch, box area, float radius, float width, color color)
{
    add_mark(sketch, whole_pixels(sketch, area), radius, color)->stroke = width * sketch->scale;
}

void sketch_shadow(sketch *sketch, box area, float blur, color color)
{
    add_mark(sketch, whole_pixels(sketch, area), blur, color)->softness = blur * sketch->scale;
}

void sketch_gradient(sketch *sketch, box area, float radius, bool vertical, color from, color to)
{
    mark *added = add_mark(sketch, whole_pixels(sketch, area), radius, from);
    store_color(to, added->colors[1]);
    if (vertical) {
        float half_width = added->half_size[0];
        added->half_size[0] = added->half_size[1];
        added->half_size[1] = half_width;
        added->axis[0] = 0;
        added->axis[1] = 1;
    }
}

void sketch_line(sketch *sketch, point from, point to, float width, color color)
{
    float scale = sketch->scale;
    float length = hypotf(to.x - from.x, to.y - from.y);
    point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    box area = {(middle.x - (length + width) / 2) * scale, (middle.y - width / 2) * scale, (length + width) * scale,
                width * scale};
    mark *added = add_mark(sketch, area, width, color);
    if (length > 0) {
        added->axis[0] = (to.x - from.x) / length;
        added->axis[1] = (to.y - from.y) / length;
    }
}

void sketch_disc(sketch *sketch, point center, float radius, color color)
{
    sketch_line(sketch, center, center, 2 * radius, color);
}

void sketch_sprite(sketch *sketch, point corner, sprite sprite, color color)
{
    if (sprite.width > 0) {
        box area = {roundf(corner.x * sketch->scale) + sprite.left, roundf(corner.y * sketch->scale) + sprite.top,
                    sprite.width, sprite.height};
        mark *added = add_mark(sketch, area, 0, color);
        added->texel[0] = sprite.x;
        added->texel[1] = sprite.y;
    }
}

color color_of_floats(const float rgba[4])
{
    color packed = 0;
    for (int channel = 0; channel < 4; channel++) {
        packed = packed << 8 | (color)lround(clamp(rgba[channel], 0, 1) * 255);
    }
    return packed;
}

void color_from_hsv(const float hsv[3], float rgb[3])
{
    for (int channel = 0; channel < 3; channel++) {
        float sector = fmodf(5 - 2 * channel + hsv[0] * 6, 6);
        rgb[channel] = hsv[2] * (1 - hsv[1] * (float)clamp(fminf(sector, 4 - sector), 0, 1));
    }
}

color color_of_index(uint32_t index)
{
    // Steps of the golden ratio keep any run of hues far apart.
    float rgba[4] = {0, 0, 0, 1};
    color_from_hsv((float[3]){(float)fmod(0.12 + index * 0.618034, 1), 0.55f, 1}, rgba);
    return color_of_floats(rgba);
}
