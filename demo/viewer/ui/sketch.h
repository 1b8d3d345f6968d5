// A list of antialiased boxes, lines and text, to be drawn over the scene. Nothing here calls GL.
// Lengths are in points, which are pixels divided by the display's scale, from the window's top left corner.
#ifndef VIEWER_UI_SKETCH_H
#define VIEWER_UI_SKETCH_H

#include <math.h>
#include <stddef.h>

#include "viewer/ui/atlas.h"

typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

// 0xRRGGBBAA, with straight alpha.
typedef uint32_t color;

// Everything is a turned box with round corners. This is the shader's input, in pixels.
typedef struct mark {
    float center[2];
    float axis[2];
    float half_size[2];
    float radius;
    float stroke; // 0 fills.
    float clip[4];
    float texel[2]; // The atlas texel at the corner; negative for none.
    float softness;
    uint8_t colors[2][4]; // At the two ends of the axis.
} mark;

typedef struct sketch {
    atlas *atlas;
    float scale;
    box clip;
    mark *marks;
    size_t count;
    size_t capacity;
} sketch;

void sketch_begin(sketch *sketch, atlas *atlas, point size, float scale);
void sketch_free(sketch *sketch);

void sketch_fill(sketch *sketch, box area, float radius, color color);
void sketch_outline(sketch *sketch, box area, float radius, float width, color color);
void sketch_shadow(sketch *sketch, box area, float blur, color color);
// From left to right, or from top to bottom.
void sketch_gradient(sketch *sketch, box area, float radius, bool vertical, color from, color to);
void sketch_line(sketch *sketch, point from, point to, float width, color color);
void sketch_disc(sketch *sketch, point center, float radius, color color);
void sketch_sprite(sketch *sketch, point corner, sprite sprite, color color);

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } alignment;

float sketch_character_width(sketch *sketch, uint32_t code_point, float size);
float sketch_text_width(sketch *sketch, const char *text, float size);
// One line of UTF-8, centred from top to bottom and cut short with an ellipsis if it is too wide.
void sketch_text(sketch *sketch, box area, alignment alignment, const char *text, float size, color color);
// Wraps text from the top of `area`, and returns its height. With a colour of 0 it only measures.
float sketch_paragraph(sketch *sketch, box area, const char *text, float size, color color);

color color_of_floats(const float rgba[4]);
// All three run from 0 to 1.
void color_from_hsv(const float hsv[3], float rgb[3]);
// Distinct colours for numbered things.
color color_of_index(uint32_t index);

static inline color color_with_alpha(color opaque, uint32_t alpha)
{
    return (opaque & 0xffffff00) | alpha;
}

static inline bool box_holds(box area, point p)
{
    return p.x >= area.x && p.x < area.x + area.width && p.y >= area.y && p.y < area.y + area.height;
}

static inline box box_inset(box area, float x, float y)
{
    return (box){area.x + x, area.y + y, area.width - 2 * x, area.height - 2 * y};
}

static inline box box_around(point center, float reach)
{
    return (box){center.x - reach, center.y - reach, 2 * reach, 2 * reach};
}

// A side is 0 or less if they do not meet.
static inline box box_overlap(box a, box b)
{
    const point low = {fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
    return (box){low.x, low.y, fminf(a.x + a.width, b.x + b.width) - low.x,
                 fminf(a.y + a.height, b.y + b.height) - low.y};
}

// Each cuts a piece off `area` and returns it.
static inline box box_take_left(box *area, float width)
{
    area->x += width;
    area->width -= width;
    return (box){area->x - width, area->y, width, area->height};
}

static inline box box_take_right(box *area, float width)
{
    area->width -= width;
    return (box){area->x + area->width, area->y, width, area->height};
}

static inline box box_take_top(box *area, float height)
{
    area->y += height;
    area->height -= height;
    return (box){area->x, area->y - height, area->width, height};
}

static inline box box_take_bottom(box *area, float height)
{
    area->height -= height;
    return (box){area->x, area->y + area->height, area->width, height};
}

#endif
