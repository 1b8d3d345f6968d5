#include "shape/import/svg_style.h"

#include "base/text.h"
#include "formats/xml.h"

#define SPACES " \t\r\n"

// A rule's rank is that of its kind of selector, plus its place in the sheet.
enum { RULE_LIMIT = 1 << 24 };
enum { BY_ATTRIBUTE = 1, BY_ANY, BY_TAG, BY_CLASS, BY_TAG_AND_CLASS, BY_ID, BY_STYLE };

// The values that turn a switch off. Where there are none, a number does that is 0.
static const struct {
    const char *name;
    const char *off[2];
} properties[SVG_SWITCH_COUNT] = {
    [SVG_FILL] = {"fill", {"none", "transparent"}},
    [SVG_FILL_OPACITY] = {"fill-opacity", {0}},
    [SVG_STROKE] = {"stroke", {"none", "transparent"}},
    [SVG_STROKE_OPACITY] = {"stroke-opacity", {0}},
    [SVG_STROKE_WIDTH] = {"stroke-width", {0}},
    [SVG_VISIBILITY] = {"visibility", {"hidden", "collapse"}},
    [SVG_EVEN_ODD] = {"fill-rule", {"nonzero", "nonzero"}},
    [SVG_DISPLAY] = {"display", {"none", "none"}},
    [SVG_OPACITY] = {"opacity", {0}},
};

static void set_switch(svg_style *style, int index, const char *value, uint32_t rank)
{
    char word[NUMBER_TEXT_CAPACITY] = "";
    value += strspn(value, SPACES);
    for (size_t i = 0; i + 1 < sizeof word && !strchr(SPACES ";!", value[i]); i++) {
        word[i] = text_fold(value[i]);
    }
    const char *const *off = properties[index].off;
    double number;
    const bool is_off =
        off[0] ? strcmp(word, off[0]) == 0 || strcmp(word, off[1]) == 0 : text_to_double(word, &number) && number <= 0;
    if (*word && strcmp(word, "inherit") != 0) {
        style->settings[index] = 2 * rank + !is_off;
    }
}

static void read_declarations(svg_style *style, const char *text, uint32_t rank)
{
    for (; *(text += strspn(text, SPACES ";")); text += strcspn(text, ";")) {
        const size_t length = strcspn(text, SPACES ":;");
        const char *colon = text + length + strspn(text + length, SPACES);
        for (int i = 0; i < SVG_SWITCH_COUNT && *colon == ':'; i++) {
            if (strlen(properties[i].name) == length && memcmp(text, properties[i].name, length) == 0) {
                set_switch(style, i, colon + 1, rank);
            }
        }
    }
}

svg_style svg_style_read(const char *const *attributes)
{
    svg_style style = {0};
    for (int i = 0; i < SVG_SWITCH_COUNT; i++) {
        const char *value = xml_attribute(attributes, properties[i].name);
        set_switch(&style, i, value ? value : "", BY_ATTRIBUTE * RULE_LIMIT);
    }
    const char *declarations = xml_attribute(attributes, "style");
    read_declarations(&style, declarations ? declarations : "", BY_STYLE * RULE_LIMIT);
    return style;
}

static void cascade(svg_style *style, const svg_style *other, uint32_t added_rank)
{
    for (int i = 0; i < SVG_SWITCH_COUNT; i++) {
        const uint32_t setting = other->settings[i] ? other->settings[i] + 2 * added_rank : 0;
        style->settings[i] = setting > style->settings[i] ? setting : style->settings[i];
    }
}

static tsz_status add_rule(owner *owner, style_sheet *sheet, const char *selectors, const svg_style *declared)
{
    for (; *(selectors += strspn(selectors, SPACES ",")); selectors += strcspn(selectors, ",")) {
        size_t length = strcspn(selectors, ",");
        while (text_is_space(selectors[length - 1])) {
            length--;
        }
        if (!hash_map_find(&sheet->selectors, selectors, length)) {
            TRY(ARRAY_RESIZE(owner, &sheet->styles, sheet->styles.count + 1));
            TRY(hash_map_set(owner, &sheet->selectors, selectors, length, (uint32_t)sheet->styles.count - 1));
        }
        cascade(&sheet->styles.items[*hash_map_find(&sheet->selectors, selectors, length)], declared, 0);
    }
    return TSZ_OK;
}

static void blank_comments(char *css)
{
    for (char *start = css; (start = strstr(start, "/*"));) {
        const char *end = strstr(start + 2, "*/");
        const size_t length = end ? (size_t)(end - start) + 2 : strlen(start);
        memset(start, ' ', length);
        start += length;
    }
}

// The closing brace of a block whose opening one is just before `at`, or the end of the text.
static char *find_block_end(char *at)
{
    for (size_t depth = 1; *at; at++) {
        depth += *at == '{';
        depth -= *at == '}';
        if (depth == 0) {
            break;
        }
    }
    return at;
}

tsz_status style_sheet_read(owner *owner, style_sheet *sheet, char *css)
{
    blank_comments(css);
    char *block;
    for (uint32_t place = 1; place < RULE_LIMIT && (block = strchr(css, '{')); place++) {
        *block++ = '\0';
        char *end = find_block_end(block);
        const bool is_last = !*end;
        *end = '\0';
        // A statement such as @import may come before the selectors. A block such as @media matches no element.
        const char *statement_end = strrchr(css, ';');
        svg_style declared = {0};
        read_declarations(&declared, block, place);
        TRY(add_rule(owner, sheet, statement_end ? statement_end + 1 : css, &declared));
        css = end + !is_last;
    }
    return TSZ_OK;
}

static tsz_status apply_selector(owner *owner, style_sheet *sheet, const char *tag, const char *mark, const char *name,
                                 size_t length, uint32_t kind, svg_style *style)
{
    sheet->key.count = 0;
    TRY(text_format(owner, &sheet->key, "%s%s%.*s", tag, mark, (int)length, name));
    const uint32_t *index = hash_map_find(&sheet->selectors, sheet->key.items, sheet->key.count);
    if (index) {
        cascade(style, &sheet->styles.items[*index], kind * RULE_LIMIT);
    }
    return TSZ_OK;
}

tsz_status style_sheet_apply(owner *owner, style_sheet *sheet, const char *tag, const char *id, const char *classes,
                             svg_style *style)
{
    if (sheet->styles.count == 0) {
        return TSZ_OK;
    }
    TRY(apply_selector(owner, sheet, "*", "", "", 0, BY_ANY, style));
    TRY(apply_selector(owner, sheet, tag, "", "", 0, BY_TAG, style));
    TRY(apply_selector(owner, sheet, "", "#", id, strlen(id), BY_ID, style));
    for (size_t length; *(classes += strspn(classes, SPACES)); classes += length) {
        length = strcspn(classes, SPACES);
        TRY(apply_selector(owner, sheet, "", ".", classes, length, BY_CLASS, style));
        TRY(apply_selector(owner, sheet, tag, ".", classes, length, BY_TAG_AND_CLASS, style));
    }
    return TSZ_OK;
}

void style_sheet_free(style_sheet *sheet)
{
    hash_map_free(&sheet->selectors);
    ARRAY_FREE(&sheet->styles);
    ARRAY_FREE(&sheet->key);
}

uint32_t svg_style_inherit(const svg_style *style, uint32_t parent_switches)
{
    uint32_t switches = parent_switches;
    for (uint32_t i = 0; i < SVG_SWITCH_COUNT; i++) {
        const uint32_t setting = style->settings[i];
        if (setting != 0 && (i < SVG_DISPLAY || setting % 2 == 0)) {
            switches = (switches & ~(1u << i)) | (setting % 2) << i;
        }
    }
    return switches;
}
