// The fill of each cell format. A colour is given as RGB, as a place in the theme or as a place in a palette, and may
// be tinted (ECMA-376, part 1, 18.8.3).
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/xml.h"
#include "tilemap/import/sheet/workbook.h"

enum { THEME_SIZE = 12, PALETTE_SIZE = 64, RGB_DIGITS = 6 };

// In the order in which cells count them, which is not the theme's own.
static const char *const theme_names[THEME_SIZE] = {"lt1",     "dk1",     "lt2",     "dk2",     "accent1", "accent2",
                                                    "accent3", "accent4", "accent5", "accent6", "hlink",   "folHlink"};

typedef struct color_tables {
    uint32_t theme[THEME_SIZE];
    uint32_t palette[PALETTE_SIZE];
} color_tables;

static const color_tables default_colors = {
    {0xffffff, 0x000000, 0xe7e6e6, 0x44546a, 0x4472c4, 0xed7d31, 0xa5a5a5, 0xffc000, 0x5b9bd5, 0x70ad47, 0x0563c1,
     0x954f72},
    {0x000000, 0xffffff, 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff, 0x000000, 0xffffff, 0xff0000,
     0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff, 0x800000, 0x008000, 0x000080, 0x808000, 0x800080, 0x008080,
     0xc0c0c0, 0x808080, 0x9999ff, 0x993366, 0xffffcc, 0xccffff, 0x660066, 0xff8080, 0x0066cc, 0xccccff, 0x000080,
     0xff00ff, 0xffff00, 0x00ffff, 0x800080, 0x800000, 0x008080, 0x0000ff, 0x00ccff, 0xccffff, 0xccffcc, 0xffff99,
     0x99ccff, 0xff99cc, 0xcc99ff, 0xffcc99, 0x3366ff, 0x33cccc, 0x99cc00, 0xffcc00, 0xff9900, 0xff6600, 0x666699,
     0x969696, 0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366, 0x333399, 0x333333},
};

typedef enum color_kind { COLOR_NONE, COLOR_RGB, COLOR_THEME, COLOR_INDEXED } color_kind;

typedef struct fill_color {
    color_kind kind;
    uint32_t value;
    double tint;
} fill_color;

typedef struct style_reader {
    workbook *book;
    color_tables colors;
    size_t theme_place; // THEME_SIZE outside any
    bool theme_is_read;
    size_t palette_count;
    bool in_fills;
    bool in_formats;
    bool wants_color;
    ARRAY(fill_color) fills;
} style_reader;

// The alpha that may come first means nothing: programs write 00 as well as FF.
static bool parse_rgb(const char *text, uint32_t *rgb)
{
    const size_t length = text ? strspn(text, "0123456789abcdefABCDEF") : 0;
    if (length < RGB_DIGITS || text[length]) {
        return false;
    }
    *rgb = (uint32_t)strtoul(text + length - RGB_DIGITS, NULL, 16);
    return true;
}

static tsz_status open_theme_element(void *user, const char *name, const char **attributes)
{
    style_reader *reader = user;
    if (reader->theme_place < THEME_SIZE) {
        parse_rgb(xml_attribute(attributes, strcmp(name, "sysClr") == 0 ? "lastClr" : "val"),
                  &reader->colors.theme[reader->theme_place]);
    }
    reader->theme_place = reader->theme_is_read ? THEME_SIZE : 0;
    while (reader->theme_place < THEME_SIZE && strcmp(name, theme_names[reader->theme_place]) != 0) {
        reader->theme_place++;
    }
    return TSZ_OK;
}

static tsz_status close_theme_element(void *user, const char *name)
{
    ((style_reader *)user)->theme_is_read |= strcmp(name, "clrScheme") == 0;
    return TSZ_OK;
}

static fill_color read_color(const char **attributes)
{
    fill_color color = {COLOR_NONE, 0, 0};
    if (xml_attribute(attributes, "theme")) {
        color = (fill_color){COLOR_THEME, workbook_integer(attributes, "theme", THEME_SIZE), 0};
    } else if (parse_rgb(xml_attribute(attributes, "rgb"), &color.value)) {
        color.kind = COLOR_RGB;
    } else {
        color = (fill_color){COLOR_INDEXED, workbook_integer(attributes, "indexed", PALETTE_SIZE), 0};
    }
    const char *tint = xml_attribute(attributes, "tint");
    if (!tint || !text_to_double(tint, &color.tint) || fabs(color.tint) > 1) {
        color.tint = 0;
    }
    return color;
}

// A pattern counts as its foreground, and a gradient as its first colour.
static tsz_status open_fill_element(style_reader *reader, const char *name, const char **attributes)
{
    if (strcmp(name, "fill") == 0) {
        reader->wants_color = true;
        return ARRAY_PUSH(reader->book->owner, &reader->fills, (fill_color){COLOR_NONE, 0, 0});
    }
    if (strcmp(name, "patternFill") == 0) {
        const char *pattern = xml_attribute(attributes, "patternType");
        reader->wants_color &= pattern && strcmp(pattern, "none") != 0;
    } else if (reader->wants_color && (strcmp(name, "fgColor") == 0 || strcmp(name, "color") == 0)) {
        reader->wants_color = false;
        reader->fills.items[reader->fills.count - 1] = read_color(attributes);
    }
    return TSZ_OK;
}

static tsz_status open_style_element(void *user, const char *name, const char **attributes)
{
    style_reader *reader = user;
    if (reader->in_fills) {
        return open_fill_element(reader, name, attributes);
    }
    if (reader->in_formats && strcmp(name, "xf") == 0) {
        return ARRAY_PUSH(reader->book->owner, &reader->book->fills, workbook_integer(attributes, "fillId", 0));
    }
    if (strcmp(name, "rgbColor") == 0 && reader->palette_count < PALETTE_SIZE) {
        parse_rgb(xml_attribute(attributes, "rgb"), &reader->colors.palette[reader->palette_count++]);
    }
    reader->in_fills = strcmp(name, "fills") == 0;
    reader->in_formats |= strcmp(name, "cellXfs") == 0;
    return TSZ_OK;
}

static tsz_status close_style_element(void *user, const char *name)
{
    style_reader *reader = user;
    reader->in_fills &= strcmp(name, "fills") != 0;
    reader->in_formats &= strcmp(name, "cellXfs") != 0;
    return TSZ_OK;
}

// A tint moves the lightness of HSL toward black or white. With hue and saturation kept, each channel's distance from
// the lightness grows as the room around the lightness does.
static uint32_t apply_tint(uint32_t rgb, double tint)
{
    const double channels[3] = {rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff};
    const double lightness =
        (fmax(channels[0], fmax(channels[1], channels[2])) + fmin(channels[0], fmin(channels[1], channels[2]))) / 2;
    const double tinted = lightness + tint * (tint < 0 ? lightness : UINT8_MAX - lightness);
    const double room = fmin(lightness, UINT8_MAX - lightness);
    const double growth = room > 0 ? fmin(tinted, UINT8_MAX - tinted) / room : 0;
    uint32_t result = 0;
    for (int i = 0; i < 3; i++) {
        result = result << 8 | (uint32_t)lround(tinted + (channels[i] - lightness) * growth);
    }
    return result;
}

static uint32_t resolve_color(const color_tables *colors, fill_color color)
{
    if (color.kind == COLOR_THEME && color.value < THEME_SIZE) {
        color.value = colors->theme[color.value];
    } else if (color.kind == COLOR_INDEXED && color.value < PALETTE_SIZE) {
        color.value = colors->palette[color.value];
    } else if (color.kind != COLOR_RGB) {
        return 0;
    }
    return FILL_OPAQUE | apply_tint(color.value, color.tint);
}

tsz_status workbook_read_fills(workbook *book, const char *styles, const char *theme)
{
    static const xml_handlers theme_handlers = {open_theme_element, close_theme_element, NULL};
    static const xml_handlers style_handlers = {open_style_element, close_style_element, NULL};
    style_reader reader = {.book = book, .colors = default_colors, .theme_place = THEME_SIZE};
    if (theme) {
        TRY(workbook_parse_part(book, theme, &theme_handlers, &reader));
    }
    const tsz_status status = styles ? workbook_parse_part(book, styles, &style_handlers, &reader) : TSZ_OK;
    for (size_t i = 0; i < book->fills.count; i++) {
        const uint32_t index = book->fills.items[i];
        book->fills.items[i] =
            index < reader.fills.count ? resolve_color(&reader.colors, reader.fills.items[index]) : 0;
    }
    ARRAY_FREE(&reader.fills);
    return status;
}
