// The part of an SVG element's style that decides whether it is land, a road or nothing, and the CSS that sets it.
#ifndef SHAPE_IMPORT_SVG_STYLE_H
#define SHAPE_IMPORT_SVG_STYLE_H

#include "base/hash_map.h"

// Each is on, off or not set. They are on at the root, but for the stroke and the even-odd rule.
typedef enum svg_switch {
    SVG_FILL,
    SVG_FILL_OPACITY,
    SVG_STROKE,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_VISIBILITY,
    SVG_EVEN_ODD,
    SVG_DISPLAY, // once this or the next is off, no descendant turns it on again
    SVG_OPACITY,
    SVG_SWITCH_COUNT,
} svg_switch;

// A setting is twice its rank in the cascade, plus 1 if it is on. So the greatest wins, and 0 is not set.
typedef struct svg_style {
    uint32_t settings[SVG_SWITCH_COUNT];
} svg_style;

typedef struct style_sheet {
    hash_map selectors; // an index into `styles`
    ARRAY(svg_style) styles;
    char_array key;
} style_sheet;

// From an element's presentation attributes and its "style".
svg_style svg_style_read(const char *const *attributes);

// Keeps the rules whose selectors are `*`, a tag, an id, a class, or a tag with a class. It changes the text.
tsz_status style_sheet_read(owner *owner, style_sheet *sheet, char *css);
tsz_status style_sheet_apply(owner *owner, style_sheet *sheet, const char *tag, const char *id, const char *classes,
                             svg_style *style);
void style_sheet_free(style_sheet *sheet);

// Switches as bits, by svg_switch.
enum { SVG_ROOT_SWITCHES = (1 << SVG_SWITCH_COUNT) - 1 - (1 << SVG_STROKE) - (1 << SVG_EVEN_ODD) };
uint32_t svg_style_inherit(const svg_style *style, uint32_t parent_switches);

#endif
