// Custom properties. The members of classes and lists get names like "loot.gold" and "waves.0".
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/map_data.h"
#include "tilemap/import/tiled/reader.h"

// About what the scene keeps for a property, besides its strings.
enum { PROPERTY_COST = 48 };
enum { CLASS_DEPTH_LIMIT = 16 };

typedef struct property_walk {
    tiled_reader *reader;
    property_target target;
    char_array name;
    char_array text;
    const element *holder_class; // of the class value whose members are being read, or null
    uint32_t class_depth;
} property_walk;

const char *tiled_class(const element *at)
{
    return *element_text(at, "class") ? element_text(at, "class") : element_text(at, "type");
}

const element *tiled_find_property(const element *at, const char *name)
{
    const element *found = NULL;
    for (const element *list = element_child(at, "properties"); list; list = element_sibling(list)) {
        for (const element *each = element_child(list, "property"); each; each = element_sibling(each)) {
            found = strcmp(element_text(each, "name"), name) == 0 ? each : found;
        }
    }
    return found || !at ? found : tiled_find_property(at->defaults, name);
}

// A string of several lines stands inside its element.
const char *tiled_property_text(const element *property)
{
    const char *value = element_text(property, "value");
    return *value || !property ? value : property->text.start;
}

static tsz_status store(tiled_reader *reader, const element *at, const tsz_map_property *property,
                        property_target target)
{
    TRY(tiled_charge_bytes(reader, at, PROPERTY_COST + strlen(property->name) + strlen(property->text)));
    tsz_map_property existing = {.struct_size = sizeof existing};
    if (target.keeps_existing && tsz_map_property_get(reader->scene, target.holder, target.part, target.index,
                                                      property->name, &existing) == TSZ_OK) {
        return TSZ_OK;
    }
    return element_locate_error(
        at, tsz_map_property_set(reader->scene, target.holder, target.part, target.index, property));
}

tsz_status tiled_set_text(tiled_reader *reader, const element *at, const char *name, const char *text,
                          property_target target)
{
    tsz_map_property property = {.struct_size = sizeof property, .name = name, .text = text};
    return *text ? store(reader, at, &property, target) : TSZ_OK;
}

static tsz_status read_color(property_walk *walk, const element *at, tsz_map_property *property)
{
    float color[4] = {0};
    TRY(element_color(at, "value", color));
    TRY(text_append(walk->reader->owner, &walk->text, "#", 1));
    for (int i = 0; i < 4; i++) {
        TRY(text_format(walk->reader->owner, &walk->text, "%02x", (unsigned)(color[i] * 255.0f + 0.5f)));
    }
    property->text = walk->text.items;
    return TSZ_OK;
}

// A path in a tileset or a template starts from that file, but the game only knows where the map is.
static tsz_status read_path(property_walk *walk, const element *at, tsz_map_property *property)
{
    const char *path = tiled_property_text(at);
    bool relative = *path && *path != '/' && !strchr(path, ':');
    const char *folder = relative && at->document->folder ? at->document->folder : "";
    TRY(text_format(walk->reader->owner, &walk->text, "%s%s", folder, path));
    property->text = walk->text.items;
    return TSZ_OK;
}

static tsz_status read_typed_value(property_walk *walk, const element *at, tsz_map_property *property)
{
    bool yes = false;
    walk->text.count = 0;
    switch (property->type) {
    case TSZ_MAP_PROPERTY_STRING:
        property->text = tiled_property_text(at);
        return TSZ_OK;
    case TSZ_MAP_PROPERTY_FILE:
        return read_path(walk, at, property);
    case TSZ_MAP_PROPERTY_COLOR:
        return read_color(walk, at, property);
    case TSZ_MAP_PROPERTY_BOOL:
        TRY(element_bool(at, "value", &yes));
        property->number = yes;
        return TSZ_OK;
    default:
        return element_any_number(at, "value", &property->number) ? TSZ_OK : TSZ_BAD_FILE;
    }
}

// A value that its type cannot hold, such as a float of "inf", is still the game's to read: as a string.
static tsz_status read_value(property_walk *walk, const element *at, const element *typed)
{
    tsz_map_property property = {.struct_size = sizeof property, .name = walk->name.items, .text = ""};
    (void)map_property_find_type(element_text(typed, "type"), &property.type);
    tsz_status status = read_typed_value(walk, at, &property);
    if (status == TSZ_BAD_FILE) {
        property =
            (tsz_map_property){.struct_size = sizeof property, .name = property.name, .text = tiled_property_text(at)};
    } else {
        TRY(status);
    }
    return store(walk->reader, at, &property, walk->target);
}

static tsz_status read_members(property_walk *walk, const element *at);

// The members that a value leaves out have the defaults of its class.
static tsz_status read_class_value(property_walk *walk, const element *at, const char *class_name)
{
    const property_walk outer = *walk;
    if (++walk->class_depth > CLASS_DEPTH_LIMIT && *class_name) {
        return element_locate_error(at, FAIL(walk->reader->owner, TSZ_OVER_LIMIT,
                                             "classes nest deeper than the limit of %d", CLASS_DEPTH_LIMIT));
    }
    const element *defaults;
    TRY(tiled_find_class(walk->reader, class_name, &defaults));
    walk->holder_class = defaults;
    TRY(read_members(walk, at));
    walk->target.keeps_existing = true;
    TRY(read_members(walk, defaults));
    walk->target = outer.target;
    walk->holder_class = outer.holder_class;
    walk->class_depth = outer.class_depth;
    return TSZ_OK;
}

static tsz_status read_property(property_walk *walk, const element *at, const char *name)
{
    size_t outer_length = walk->name.count;
    TRY(tiled_charge_bytes(walk->reader, at, at->weight));
    TRY(text_format(walk->reader->owner, &walk->name, "%s%s", outer_length ? "." : "", name));
    // In JSON, only the class knows the types of a value's members.
    const element *typed = at;
    if (walk->holder_class && *element_text(at, "untyped")) {
        const element *members = element_child(walk->holder_class, "properties");
        TRY(tiled_charge_bytes(walk->reader, at, members ? members->weight : 0));
        const element *member = tiled_find_property(walk->holder_class, name);
        typed = member ? member : at;
    }
    const char *type = element_text(at, "type");
    if (strcmp(type, "class") == 0) {
        TRY(read_class_value(walk, at, element_text(typed, "propertytype")));
    } else if (strcmp(type, "list") == 0) {
        size_t index = 0;
        for (const element *item = element_child(at, "item"); item; item = element_sibling(item)) {
            char number[NUMBER_TEXT_CAPACITY];
            (void)snprintf(number, sizeof number, "%zu", index++);
            TRY(read_property(walk, item, number));
        }
    } else if (walk->name.count > 0) {
        TRY(read_value(walk, at, typed));
    }
    walk->name.count = outer_length;
    return TSZ_OK;
}

static tsz_status read_members(property_walk *walk, const element *at)
{
    for (const element *list = element_child(at, "properties"); list; list = element_sibling(list)) {
        for (const element *each = element_child(list, "property"); each; each = element_sibling(each)) {
            TRY(read_property(walk, each, element_text(each, "name")));
        }
    }
    return TSZ_OK;
}

tsz_status tiled_read_properties(tiled_reader *reader, const element *at, const char *prefix, property_target target)
{
    if (!element_child(at, "properties")) {
        return TSZ_OK;
    }
    property_walk walk = {.reader = reader, .target = target};
    tsz_status status = text_append(reader->owner, &walk.name, prefix, strlen(prefix));
    if (status == TSZ_OK) {
        status = read_members(&walk, at);
    }
    ARRAY_FREE(&walk.name);
    ARRAY_FREE(&walk.text);
    return status;
}
