// The part of a sketch that sets text.
#include <math.h>
#include <string.h>

#include "viewer/support.h"
#include "viewer/ui/sketch.h"

static const char ellipsis[] = "…";
static const float line_spacing = 1.45f;
static const float half_cap_height = 0.365f;

static sprite next_glyph(sketch *sketch, const char **text, float size, float shift)
{
    return atlas_glyph(sketch->atlas, next_code_point(text), (int)lroundf(size * sketch->scale), shift);
}

// Returns the end of as much text as fits in `room`, and adds its width to `*width`.
static const char *fit(sketch *sketch, const char *text, float size, float room, float *width)
{
    while (*text) {
        const char *next = text;
        float advance = next_glyph(sketch, &next, size, 0).advance / sketch->scale;
        if (*width + advance > room) {
            break;
        }
        *width += advance;
        text = next;
    }
    return text;
}

// `pen` is halfway up the capitals. Returns where the run ends.
static point set_run(sketch *sketch, point pen, const char *text, const char *end, float size, color color)
{
    while (text < end) {
        float pixel = floorf(pen.x * sketch->scale);
        sprite glyph = next_glyph(sketch, &text, size, pen.x * sketch->scale - pixel);
        sketch_sprite(sketch, (point){pixel / sketch->scale, pen.y + half_cap_height * size}, glyph, color);
        pen.x += glyph.advance / sketch->scale;
    }
    return pen;
}

float sketch_character_width(sketch *sketch, uint32_t code_point, float size)
{
    return atlas_glyph(sketch->atlas, code_point, (int)lroundf(size * sketch->scale), 0).advance / sketch->scale;
}

float sketch_text_width(sketch *sketch, const char *text, float size)
{
    float width = 0;
    fit(sketch, text, size, INFINITY, &width);
    return ceilf(width);
}

void sketch_text(sketch *sketch, box area, alignment alignment, const char *text, float size, color color)
{
    float width = 0;
    const char *end = fit(sketch, text, size, area.width, &width);
    if (*end) {
        width = sketch_text_width(sketch, ellipsis, size);
        end = fit(sketch, text, size, area.width, &width);
    }
    point pen = {roundf(area.x + (area.width - width) * (float)alignment / 2), area.y + area.height / 2};
    pen = set_run(sketch, pen, text, end, size, color);
    if (*end) {
        set_run(sketch, pen, ellipsis, ellipsis + strlen(ellipsis), size, color);
    }
}

static const char *end_of_line(sketch *sketch, const char *text, float size, float room)
{
    float width = 0;
    const char *end = fit(sketch, text, size, room, &width);
    for (const char *space = end; *end && space > text; space--) {
        if (*space == ' ') {
            return space;
        }
    }
    if (end == text) {
        next_code_point(&end);
    }
    return end;
}

float sketch_paragraph(sketch *sketch, box area, const char *text, float size, color color)
{
    float line_height = roundf(size * line_spacing);
    float height = 0;
    while (*text) {
        const char *end = end_of_line(sketch, text, size, area.width);
        if (color) {
            set_run(sketch, (point){area.x, area.y + height + line_height / 2}, text, end, size, color);
        }
        height += line_height;
        text = end + strspn(end, " ");
    }
    return height;
}
