// Tiled's JSON files, old and new, as the elements that TMX would have.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/document.h"

// A member of a JSON object that is more than an attribute, and the element that it becomes.
typedef struct member_rule {
    const char *key;
    const char *name;
    tsz_status (*convert)(const source *file, const node *at, const char *name, element *parent);
} member_rule;

static tsz_status convert_members(const source *file, const node *at, element *target);

static bool is_scalar(const node *at)
{
    return at->value && !node_is(at, json_type_object) && !node_is(at, json_type_array);
}

static tsz_status copy_scalar(const node *at, element *target, const char *name)
{
    char number[NUMBER_TEXT_CAPACITY];
    const char *text = number;
    if (node_is(at, json_type_string)) {
        text = json_object_get_string(at->value);
    } else if (node_is(at, json_type_boolean)) {
        text = json_object_get_boolean(at->value) ? "true" : "false";
    } else if (node_is(at, json_type_int)) {
        (void)snprintf(number, sizeof number, "%lld", (long long)json_object_get_int64(at->value));
    } else if (node_is(at, json_type_double)) {
        double value;
        TRY(node_number(at, &value));
        text_from_double(number, value);
    } else {
        return at->value ? NODE_FAIL(at, "expected a number or a string") : TSZ_OK;
    }
    tsz_status status = element_set(target, name, text);
    return status == TSZ_OVER_LIMIT ? node_locate_error(at, status) : status;
}

static tsz_status copy_member(const node *object, const char *key, element *target, const char *name)
{
    node member = node_member(object, key);
    return copy_scalar(&member, target, name);
}

static tsz_status add_child(const node *at, element *parent, const char *name, element **child)
{
    TRY(node_locate_error(at, document_add(parent->document, parent, name, child)));
    const char *key = at->key ? at->key : at->parent->key;
    (*child)->place = at->key ? 0 : (uint32_t)at->index + 1;
    return key ? document_copy(parent->document, key, strlen(key), &(*child)->key) : TSZ_OK;
}

static tsz_status convert_object(const source *file, const node *at, const char *name, element *parent)
{
    element *child;
    TRY(add_child(at, parent, name, &child));
    return convert_members(file, at, child);
}

// Exporters written in Lua or PHP give {} for an empty array, and [] for an empty object.
static bool is_empty(const node *at)
{
    return (node_is(at, json_type_object) && json_object_object_length(at->value) == 0) ||
           (node_is(at, json_type_array) && json_object_array_length(at->value) == 0);
}

static tsz_status convert_list(const source *file, const node *at, const char *name, element *parent)
{
    size_t count;
    TRY(node_array(at, &count));
    for (size_t i = 0; i < count; i++) {
        node entry = node_element(at, i);
        TRY(convert_object(file, &entry, name, parent));
    }
    return TSZ_OK;
}

static tsz_status convert_layers(const source *file, const node *at, const char *name, element *parent)
{
    element *previous = parent->last_child;
    TRY(convert_list(file, at, name, parent));
    static const char *const names[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (element *layer = previous ? previous->next : parent->first_child; layer; layer = layer->next) {
        uint32_t type = 0;
        TRY(element_require(layer, "type"));
        TRY(element_choice(layer, "type", "tilelayer|objectgroup|imagelayer|group", &type));
        layer->name = names[type];
    }
    return TSZ_OK;
}

static tsz_status convert_frames(const source *file, const node *at, const char *name, element *parent)
{
    element *animation;
    TRY(document_add(parent->document, parent, name, &animation));
    return convert_list(file, at, "frame", animation);
}

static tsz_status convert_mark(const source *file, const node *at, const char *name, element *parent)
{
    (void)file;
    bool marked;
    element *child;
    TRY(node_bool(at, &marked));
    return marked ? add_child(at, parent, name, &child) : TSZ_OK;
}

static tsz_status convert_image(const source *file, const node *at, const char *name, element *parent)
{
    (void)file;
    element *image;
    TRY(add_child(at, parent, name, &image));
    TRY(copy_scalar(at, image, "source"));
    TRY(copy_member(at->parent, "imagewidth", image, "width"));
    TRY(copy_member(at->parent, "imageheight", image, "height"));
    return copy_member(at->parent, "transparentcolor", image, "trans");
}

static tsz_status copy_text(const node *at, element *target)
{
    const char *text;
    TRY(node_string(at, &text));
    target->text.length = (size_t)json_object_get_string_len(at->value);
    return document_copy(target->document, text, target->text.length, &target->text.start);
}

// A text object, or the words inside it.
static tsz_status convert_text(const source *file, const node *at, const char *name, element *parent)
{
    return node_is(at, json_type_object) ? convert_object(file, at, name, parent) : copy_text(at, parent);
}

static tsz_status print_points(const node *at, char_array *text)
{
    size_t count;
    TRY(node_array(at, &count));
    for (size_t i = 0; i < 2 * count; i++) {
        node point = node_element(at, i / 2);
        TRY(node_object(&point));
        node coordinate = node_member(&point, i % 2 ? "y" : "x");
        double value;
        char number[NUMBER_TEXT_CAPACITY];
        TRY(node_number(&coordinate, &value));
        TRY(text_format(at->loader->owner, text, "%s%c", text_from_double(number, value), i % 2 ? ' ' : ','));
    }
    return TSZ_OK;
}

static tsz_status convert_points(const source *file, const node *at, const char *name, element *parent)
{
    (void)file;
    element *shape;
    TRY(add_child(at, parent, name, &shape));
    char_array text = {0};
    tsz_status status = print_points(at, &text);
    if (status == TSZ_OK && text.count > 0) {
        status = element_set(shape, "points", text.items);
    }
    ARRAY_FREE(&text);
    return status;
}

static tsz_status add_data(const node *layer, element *parent, element **data)
{
    TRY(node_locate_error(layer, document_add(parent->document, parent, "data", data)));
    TRY(copy_member(layer, "encoding", *data, "encoding"));
    return copy_member(layer, "compression", *data, "compression");
}

static tsz_status convert_cells(const source *file, const node *at, const char *name, element *parent)
{
    element *target = parent;
    if (!element_is(parent, "chunk")) {
        TRY(add_data(at->parent, parent, &target));
    }
    if (!cell_array_find(at, file, &target->text)) {
        return NODE_FAIL(at, "the %s must be an array of tile ids, or a base64 string", name);
    }
    return TSZ_OK;
}

static tsz_status convert_chunks(const source *file, const node *at, const char *name, element *parent)
{
    element *data;
    TRY(add_data(at->parent, parent, &data));
    return convert_list(file, at, name, data);
}

static tsz_status convert_properties(const source *file, const node *at, const char *name, element *parent);
static tsz_status convert_property(const source *file, const node *at, const char *name, element *parent);

// Sets the type that the JSON value has; a declared one is set afterwards, and hides it.
static tsz_status convert_value(const source *file, const node *value, element *property)
{
    if (node_is(value, json_type_object)) {
        TRY(element_set(property, "type", "class"));
        return convert_properties(file, value, "properties", property);
    }
    if (node_is(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value->value); i++) {
            node item = node_element(value, i);
            TRY(convert_property(file, &item, "item", property));
        }
        return element_set(property, "type", "list");
    }
    const char *type = node_is(value, json_type_boolean)  ? "bool"
                       : node_is(value, json_type_int)    ? "int"
                       : node_is(value, json_type_double) ? "float"
                                                          : "string";
    TRY(element_set(property, "type", type));
    return copy_scalar(value, property, "value");
}

static tsz_status convert_property(const source *file, const node *at, const char *name, element *parent)
{
    element *property;
    TRY(add_child(at, parent, name, &property));
    if (!node_is(at, json_type_object)) {
        return convert_value(file, at, property);
    }
    node value = node_member(at, "value");
    TRY(convert_value(file, &value, property));
    TRY(copy_member(at, "name", property, "name"));
    TRY(copy_member(at, "propertytype", property, "propertytype"));
    TRY(copy_member(at, "propertyType", property, "propertytype")); // as a project spells it
    return copy_member(at, "type", property, "type");
}

// Tiled 1.0 and 1.1 gave the types in a second object, shaped like that of the values.
static tsz_status copy_old_type(const node *value, element *property)
{
    const node *values = value->parent;
    const node *holder = values->parent;
    bool of_tile = holder->key && strcmp(holder->key, "tileproperties") == 0;
    node all_types = of_tile ? node_member(holder->parent, "tilepropertytypes") : *holder;
    node types = node_member(&all_types, of_tile ? values->key : "propertytypes");
    return copy_member(&types, value->key, property, "type");
}

// Since Tiled 1.2 an array of names, types and values. Before that, and inside a class, an object.
static tsz_status convert_properties(const source *file, const node *at, const char *name, element *parent)
{
    element *list;
    TRY(node_locate_error(at, document_add(parent->document, parent, name, &list)));
    if (node_is(at, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(at->value); i++) {
            node entry = node_element(at, i);
            TRY(convert_property(file, &entry, "property", list));
        }
        return TSZ_OK;
    }
    TRY(node_object(at));
    for (member_walk walk = node_members(at); node_next_member(&walk);) {
        element *property;
        TRY(add_child(&walk.member, list, "property", &property));
        TRY(element_set(property, "name", walk.member.key));
        TRY(convert_value(file, &walk.member, property));
        TRY(element_set(property, "untyped", "1"));
        if (at->key) {
            TRY(copy_old_type(&walk.member, property));
        }
    }
    return TSZ_OK;
}

// Before Tiled 1.2, "tiles" and "tileproperties" were objects with the ids as keys.
static tsz_status convert_tiles(const source *file, const node *at, const char *name, element *parent)
{
    if (!node_is(at, json_type_object)) {
        return convert_list(file, at, name, parent);
    }
    bool only_properties = strcmp(at->key, "tileproperties") == 0;
    for (member_walk walk = node_members(at); node_next_member(&walk);) {
        element *tile;
        TRY(add_child(&walk.member, parent, name, &tile));
        TRY(element_set(tile, "id", walk.member.key));
        TRY(only_properties ? convert_properties(file, &walk.member, "properties", tile)
                            : convert_members(file, &walk.member, tile));
    }
    return TSZ_OK;
}

static const member_rule rules[] = {
    {"animation", "animation", convert_frames},
    {"capsule", "capsule", convert_mark},
    {"chunks", "chunk", convert_chunks},
    {"data", "data", convert_cells},
    {"ellipse", "ellipse", convert_mark},
    {"image", "image", convert_image},
    {"layers", "layer", convert_layers},
    {"members", "properties", convert_properties},
    {"object", "object", convert_object},
    {"objectgroup", "objectgroup", convert_object},
    {"objects", "object", convert_list},
    {"point", "point", convert_mark},
    {"polygon", "polygon", convert_points},
    {"polyline", "polyline", convert_points},
    {"properties", "properties", convert_properties},
    {"propertyTypes", "propertytype", convert_list},
    {"text", "text", convert_text},
    {"tileoffset", "tileoffset", convert_object},
    {"tileproperties", "tile", convert_tiles},
    {"tiles", "tile", convert_tiles},
    {"tileset", "tileset", convert_object},
    {"tilesets", "tileset", convert_list},
};

static const member_rule *find_rule(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(rules[i].key, key) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

// Members that Tiled may add one day are passed over, as its format asks.
static tsz_status convert_members(const source *file, const node *at, element *target)
{
    TRY(node_object(at));
    for (member_walk walk = node_members(at); node_next_member(&walk);) {
        const node *member = &walk.member;
        const member_rule *rule = find_rule(member->key);
        if (rule && member->value && !is_empty(member)) {
            TRY(rule->convert(file, member, rule->name, target));
        } else if (is_scalar(member)) {
            TRY(copy_scalar(member, target, member->key));
        }
    }
    return TSZ_OK;
}

static tsz_status convert_root(document *document, const source *file, const node *root, const char *root_name)
{
    TRY(document_add(document, NULL, root_name, &document->root));
    TRY(convert_members(file, root, document->root));
    // Old files do not say what they are.
    const char *type = element_text(document->root, "type");
    if (strcmp(type, "map") == 0 || strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0) {
        document->root->name = type;
    }
    return TSZ_OK;
}

tsz_status document_parse_json(document *document, const source *file, const char *root_name)
{
    node root;
    TRY(cell_arrays_parse(document->loader, file, &root));
    tsz_status status = convert_root(document, file, &root, root_name);
    node_free(&root);
    return status;
}
