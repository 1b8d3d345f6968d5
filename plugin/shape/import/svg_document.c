// From an SVG file to a plain one: styles are worked out, clones are copied, and what is hidden is left out.
#include <math.h>

#include "base/text.h"
#include "formats/xml.h"
#include "shape/import/svg.h"
#include "shape/import/svg_style.h"

enum {
    ELEMENT_LIMIT = 500000, // in the file, and again once clones are copied
    NUMBER_LIMIT = 6 * TSZ_SHAPE_NODE_LIMIT,
    PLAIN_MEBIBYTES = 64,
    TRANSFORM_LIMIT = 1024, // bytes, since NanoSVG's time grows with their square
};

typedef enum element_role { ROLE_SHAPE, ROLE_GROUP, ROLE_VIEWPORT, ROLE_SYMBOL, ROLE_USE, ROLE_UNDRAWN } element_role;

typedef struct tag_row {
    const char *name;
    element_role role;
} tag_row;

static const tag_row tags[] = {
    {"path", ROLE_SHAPE}, {"rect", ROLE_SHAPE},    {"circle", ROLE_SHAPE},   {"ellipse", ROLE_SHAPE},
    {"line", ROLE_SHAPE}, {"polygon", ROLE_SHAPE}, {"polyline", ROLE_SHAPE}, {"g", ROLE_GROUP},
    {"a", ROLE_GROUP},    {"switch", ROLE_GROUP},  {"svg", ROLE_VIEWPORT},   {"symbol", ROLE_SYMBOL},
    {"use", ROLE_USE},    {"", ROLE_UNDRAWN},
};

static const char *const geometry_names[] = {"d",  "points", "x", "y",  "width", "height", "rx", "ry",
                                             "cx", "cy",     "r", "x1", "y1",    "x2",     "y2", "stroke-width"};

// Texts are offsets into the document's, where 0 is the empty one. Elements are indices, where 0 is none.
typedef struct svg_element {
    const tag_row *tag;
    uint32_t id;
    uint32_t label;
    uint32_t classes;
    uint32_t reference;
    uint32_t transform;
    uint32_t geometry; // its attributes, as the plain file has them
    uint32_t first_child;
    uint32_t next_sibling;
    svg_style style;
    float box[4]; // x, y, width and height
    float view_box[4];
} svg_element;

typedef struct svg_document {
    owner *owner;
    ARRAY(svg_element) elements;
    char_array texts;
    hash_map ids;
    uint32_t open[XML_DEPTH_LIMIT + 1];
    uint32_t last_child[XML_DEPTH_LIMIT + 1];
    uint32_t depth;
    bool in_style;
    char_array css;
    style_sheet sheet;

    plain_svg *plain;
    const char *picked;
    bool found_picked;
} svg_document;

static tsz_status keep_text(svg_document *document, const char *text, uint32_t *start)
{
    *start = text && *text ? (uint32_t)document->texts.count : 0;
    return *start ? ARRAY_APPEND(document->owner, &document->texts, text, strlen(text) + 1) : TSZ_OK;
}

// NanoSVG's tags and values would end at these signs.
static void blank_markup(char *text)
{
    while ((text = strpbrk(text, "<>\""))) {
        *text = ' ';
    }
}

static tsz_status append_attribute(owner *owner, char_array *text, const char *name, const char *value)
{
    if (!value) {
        return TSZ_OK;
    }
    TRY(text_format(owner, text, " %s=\"", name));
    const size_t start = text->count;
    TRY(text_append(owner, text, value, strlen(value)));
    blank_markup(text->items + start);
    return text_append(owner, text, "\"", 1);
}

static void read_floats(const char *text, float *values, int count)
{
    enum { FARTHEST = TSZ_SHAPE_COORDINATE_LIMIT };
    double number;
    for (int i = 0; i < count && text && (text = text_to_double(text + strspn(text, " ,"), &number)); i++) {
        values[i] = *text == '%' ? 0 : (float)fmax(-FARTHEST, fmin(number, FARTHEST));
    }
}

// Where the root lacks a size, NanoSVG would move the drawing to its corner or stretch it.
static tsz_status start_plain(svg_document *document, const char **attributes, const svg_element *root)
{
    char_array *text = &document->plain->text;
    const bool has_view = root->view_box[2] > 0 && root->view_box[3] > 0;
    const bool has_size[2] = {root->box[2] > 0, root->box[3] > 0};
    const char *aspect = xml_attribute(attributes, "preserveAspectRatio");
    const char *missing = !has_view ? "100" : has_size[0] != has_size[1] ? "1e9" : NULL;
    aspect = has_size[0] != has_size[1] ? "xMinYMin" : aspect ? aspect : "xMidYMid";
    TRY(text_format(document->owner, text, "<svg"));
    TRY(append_attribute(document->owner, text, "width", has_size[0] ? xml_attribute(attributes, "width") : missing));
    TRY(append_attribute(document->owner, text, "height", has_size[1] ? xml_attribute(attributes, "height") : missing));
    TRY(append_attribute(document->owner, text, "viewBox", has_view ? xml_attribute(attributes, "viewBox") : NULL));
    TRY(append_attribute(document->owner, text, "preserveAspectRatio", aspect));
    return text_format(document->owner, text, ">");
}

static const char *first_attribute(const char **attributes, const char *name, const char *other_name)
{
    const char *value = xml_attribute(attributes, name);
    return value ? value : xml_attribute(attributes, other_name);
}

static tsz_status keep_geometry(svg_document *document, const char **attributes, svg_element *element)
{
    element->geometry = (uint32_t)document->texts.count;
    for (size_t i = element->tag->role == ROLE_SHAPE ? 0 : COUNT_OF(geometry_names) - 1; i < COUNT_OF(geometry_names);
         i++) {
        const char *name = geometry_names[i];
        TRY(append_attribute(document->owner, &document->texts, name, xml_attribute(attributes, name)));
    }
    // Only for the width of a road.
    const char *style = xml_attribute(attributes, "style");
    const char *width = style ? strstr(style, "stroke-width:") : NULL;
    TRY(append_attribute(document->owner, &document->texts, "stroke-width", width ? strchr(width, ':') + 1 : NULL));
    return ARRAY_PUSH(document->owner, &document->texts, '\0');
}

static tsz_status read_attributes(svg_document *document, const char **attributes, svg_element *element)
{
    static const char *const box_names[] = {"x", "y", "width", "height"};
    const char *transform = xml_attribute(attributes, "transform");
    if (transform && strlen(transform) > TRANSFORM_LIMIT) {
        return FAIL(document->owner, TSZ_OVER_LIMIT, "a transform is over the limit of %d bytes", TRANSFORM_LIMIT);
    }
    element->style = svg_style_read(attributes);
    for (int i = 0; i < 4; i++) {
        read_floats(xml_attribute(attributes, box_names[i]), &element->box[i], 1);
    }
    read_floats(xml_attribute(attributes, "viewBox"), element->view_box, 4);
    TRY(keep_text(document, xml_attribute(attributes, "id"), &element->id));
    TRY(keep_text(document, first_attribute(attributes, ":label", "data-name"), &element->label));
    TRY(keep_text(document, xml_attribute(attributes, "class"), &element->classes));
    if (element->tag->role == ROLE_USE) {
        TRY(keep_text(document, first_attribute(attributes, "href", ":href"), &element->reference));
    }
    TRY(keep_text(document, transform, &element->transform));
    blank_markup(document->texts.items + element->transform);
    return keep_geometry(document, attributes, element);
}

static tsz_status open_element(void *user, const char *name, const char **attributes)
{
    svg_document *document = user;
    const uint32_t index = (uint32_t)document->elements.count;
    svg_element element = {.tag = tags};
    while (*element.tag->name && strcmp(element.tag->name, name) != 0) {
        element.tag++;
    }
    if (index == 0 && element.tag->role != ROLE_VIEWPORT) {
        return FAIL(document->owner, TSZ_BAD_FILE, "this is no SVG file: it starts with <%.40s>", name);
    }
    if (index >= ELEMENT_LIMIT) {
        return FAIL(document->owner, TSZ_OVER_LIMIT, "more than the limit of %d elements", ELEMENT_LIMIT);
    }
    TRY(read_attributes(document, attributes, &element));
    TRY(ARRAY_PUSH(document->owner, &document->elements, element));
    const char *id = document->texts.items + element.id;
    if (*id && !hash_map_find(&document->ids, id, strlen(id))) {
        TRY(hash_map_set(document->owner, &document->ids, id, strlen(id), index));
    }
    svg_element *all = document->elements.items;
    uint32_t *last = &document->last_child[document->depth];
    *(*last ? &all[*last].next_sibling : &all[document->open[document->depth]].first_child) = index;
    *last = index;
    document->open[++document->depth] = index;
    document->last_child[document->depth] = 0;
    document->in_style = strcmp(name, "style") == 0;
    return index == 0 ? start_plain(document, attributes, &element) : TSZ_OK;
}

static tsz_status close_element(void *user, const char *name)
{
    (void)name;
    svg_document *document = user;
    document->depth--;
    document->in_style = false;
    return TSZ_OK;
}

static tsz_status add_css(void *user, const char *text, size_t length)
{
    svg_document *document = user;
    return document->in_style ? text_append(document->owner, &document->css, text, length) : TSZ_OK;
}

// NanoSVG reads no more numbers than this from a text. It takes a stray letter in a list of points for one too.
static size_t count_numbers(const char *text)
{
    size_t count = 0;
    bool has_point = false;
    for (const char *at = text; *at; at++) {
        const bool continues = at > text && (text_is_digit(at[-1]) || at[-1] == '.');
        if (*at == '.') {
            count += !continues || has_point;
            has_point = true;
        } else if (text_is_digit(*at)) {
            count += !continues;
        } else {
            count += *at == '-' ? !text_is_digit(at[1]) && at[1] != '.' : *at != ',' && !text_is_space(*at);
            has_point = false;
        }
    }
    return count;
}

// How an element is reached.
typedef struct visit {
    uint32_t switches;
    uint32_t depth;
    bool is_picked;
    const svg_element *clone; // the <use> that refers to it, or null
} visit;

static tsz_status write_step(svg_document *document, const char *name, double x, double y)
{
    char numbers[2][NUMBER_TEXT_CAPACITY];
    return text_format(document->owner, &document->plain->text, " %s(%s %s)", name, text_from_double(numbers[0], x),
                       text_from_double(numbers[1], y));
}

// A symbol or an inner <svg> fits its view box into the middle of its box.
static tsz_status write_viewport(svg_document *document, const svg_element *element, const svg_element *clone)
{
    const float *view = element->view_box;
    TRY(write_step(document, "translate", element->box[0], element->box[1]));
    if (view[2] <= 0 || view[3] <= 0) {
        return TSZ_OK;
    }
    double size[2];
    for (int i = 2; i < 4; i++) {
        size[i - 2] = clone && clone->box[i] > 0 ? clone->box[i] : element->box[i] > 0 ? element->box[i] : view[i];
    }
    const double scale = fmin(size[0] / view[2], size[1] / view[3]);
    TRY(write_step(document, "translate", (size[0] - scale * view[2]) / 2 - scale * view[0],
                   (size[1] - scale * view[3]) / 2 - scale * view[1]));
    return write_step(document, "scale", scale, scale);
}

static bool has_all(uint32_t switches, uint32_t wanted)
{
    return (switches & wanted) == wanted;
}

static tsz_status write_shape(svg_document *document, const svg_element *element, uint32_t switches)
{
    enum { SHOWN = 1 << SVG_DISPLAY | 1 << SVG_OPACITY | 1 << SVG_VISIBILITY };
    const bool filled = has_all(switches, SHOWN | 1 << SVG_FILL | 1 << SVG_FILL_OPACITY);
    const bool stroked = has_all(switches, SHOWN | 1 << SVG_STROKE | 1 << SVG_STROKE_OPACITY | 1 << SVG_STROKE_WIDTH);
    const char *geometry = document->texts.items + element->geometry;
    if (!filled && !stroked) {
        return TSZ_OK;
    }
    document->plain->numbers += count_numbers(geometry);
    return text_format(document->owner, &document->plain->text,
                       "<%s transform=\"%s\" fill=\"%s\" stroke=\"%s\" fill-rule=\"%s\"%s/>", element->tag->name,
                       document->texts.items + element->transform, filled ? "red" : "none", stroked ? "red" : "none",
                       has_all(switches, 1 << SVG_EVEN_ODD) ? "evenodd" : "nonzero", geometry);
}

static tsz_status check_plain(const svg_document *document, uint32_t depth)
{
    const plain_svg *plain = document->plain;
    if (depth > XML_DEPTH_LIMIT) {
        return FAIL(document->owner, TSZ_OVER_LIMIT,
                    "clones refer to each other in a cycle, or are nested deeper than the limit of %d",
                    XML_DEPTH_LIMIT);
    }
    if (plain->elements > ELEMENT_LIMIT || plain->numbers > NUMBER_LIMIT ||
        plain->text.count >> 20 >= PLAIN_MEBIBYTES) {
        return FAIL(document->owner, TSZ_OVER_LIMIT,
                    "with its clones, the drawing is over the limit of %d elements, %d numbers or %d MiB",
                    ELEMENT_LIMIT, NUMBER_LIMIT, PLAIN_MEBIBYTES);
    }
    return TSZ_OK;
}

// What is picked by name counts even if it is hidden, as a layer of colliders often is.
static void enter(svg_document *document, const svg_element *element, visit *way)
{
    const char *texts = document->texts.items;
    way->switches = svg_style_inherit(&element->style, way->switches);
    way->depth++;
    if (!way->is_picked &&
        (strcmp(texts + element->id, document->picked) == 0 || strcmp(texts + element->label, document->picked) == 0)) {
        way->is_picked = document->found_picked = true;
        way->switches |= 1 << SVG_DISPLAY | 1 << SVG_OPACITY | 1 << SVG_VISIBILITY;
    }
}

static tsz_status write_element(svg_document *document, uint32_t index, visit way)
{
    const svg_element *element = &document->elements.items[index];
    const element_role role = element->tag->role;
    char_array *text = &document->plain->text;
    document->plain->elements++;
    TRY(check_plain(document, way.depth));
    if (role == ROLE_UNDRAWN || (role == ROLE_SYMBOL && !way.clone)) {
        return TSZ_OK;
    }
    enter(document, element, &way);
    if (role == ROLE_SHAPE) {
        return way.is_picked ? write_shape(document, element, way.switches) : TSZ_OK;
    }
    TRY(text_format(document->owner, text, "<g%s transform=\"%s", document->texts.items + element->geometry,
                    document->texts.items + element->transform));
    if (role != ROLE_GROUP && index != 0) {
        TRY(write_viewport(document, element, way.clone));
    }
    TRY(text_format(document->owner, text, "\">"));
    const char *reference = document->texts.items + element->reference;
    const uint32_t *original =
        *reference == '#' ? hash_map_find(&document->ids, reference + 1, strlen(reference + 1)) : NULL;
    way.clone = original ? element : NULL;
    if (original) {
        TRY(write_element(document, *original, way));
    }
    for (uint32_t child = element->first_child; child && role != ROLE_USE;
         child = document->elements.items[child].next_sibling) {
        TRY(write_element(document, child, way));
    }
    return text_format(document->owner, text, "</g>");
}

static tsz_status write_plain(svg_document *document)
{
    if (document->css.count > 0) {
        TRY(style_sheet_read(document->owner, &document->sheet, document->css.items));
    }
    const char *texts = document->texts.items;
    for (size_t i = 0; i < document->elements.count; i++) {
        svg_element *element = &document->elements.items[i];
        TRY(style_sheet_apply(document->owner, &document->sheet, element->tag->name, texts + element->id,
                              texts + element->classes, &element->style));
    }
    TRY(write_element(document, 0, (visit){.switches = SVG_ROOT_SWITCHES, .is_picked = !document->picked}));
    if (document->picked && !document->found_picked) {
        return FAIL(document->owner, TSZ_BAD_FILE, "no element has the id or the label \"%.100s\"", document->picked);
    }
    return check_plain(document, 0);
}

tsz_status svg_make_plain(loader *loader, const source *file, const char *picked, plain_svg *plain)
{
    static const xml_handlers handlers = {open_element, close_element, add_css};
    svg_document document = {.owner = loader->owner, .plain = plain, .picked = picked};
    tsz_status status = ARRAY_PUSH(loader->owner, &document.texts, '\0');
    if (status == TSZ_OK) {
        status = xml_parse(loader->owner, file->path, file->data, file->size, &handlers, &document);
    }
    if (status == TSZ_OK && (status = write_plain(&document)) != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
    }
    loader->bytes_read += plain->text.count;
    ARRAY_FREE(&document.elements);
    ARRAY_FREE(&document.texts);
    ARRAY_FREE(&document.css);
    hash_map_free(&document.ids);
    style_sheet_free(&document.sheet);
    return status;
}
