#include "tilemap/import/rpgmaker/events.h"

#include <string.h>

#include "base/text.h"
#include "tilemap/file/map_data.h"

// A part of a map, which gets properties.
typedef struct holder {
    tsz_scene *scene;
    tsz_tilemap map;
    uint32_t part;
    uint32_t index;
} holder;

static tsz_status set_property(const holder *target, const char *name, uint32_t type, int number, const char *text)
{
    const tsz_map_property property = {sizeof property, type, number, name, text};
    return tsz_map_property_set(target->scene, target->map, target->part, target->index, &property);
}

static tsz_status copy_text(const holder *target, const node *from, const char *key)
{
    const char *text = "";
    TRY(read_optional_string(from, key, &text));
    return *text ? node_locate_error(from, set_property(target, key, TSZ_MAP_PROPERTY_STRING, 0, text)) : TSZ_OK;
}

static int number_of(const node *from, const char *key)
{
    return json_object_get_int(node_member(from, key).value);
}

// A sheet holds four characters by two, or only one if its name starts with "$". Each has three patterns across, and
// faces down, left, right and up in four rows.
static tsz_status locate_character(const holder *target, const node *picture, const char *name)
{
    const bool alone = memchr(name, '$', strspn(name, "!$")) != NULL;
    const int index = alone ? 0 : number_of(picture, "characterIndex") & 7;
    const int row = (number_of(picture, "direction") / 2 - 1) & 3;
    const struct {
        const char *name;
        int value;
    } frame[] = {{"frame.column", index % 4 * 3 + (number_of(picture, "pattern") & 3) % 3},
                 {"frame.row", index / 4 * 4 + row},
                 {"frame.columns", alone ? 3 : 12},
                 {"frame.rows", alone ? 4 : 8}};
    for (size_t i = 0; i < COUNT_OF(frame); i++) {
        TRY(set_property(target, frame[i].name, TSZ_MAP_PROPERTY_INT, frame[i].value, ""));
    }
    char_array path = {0};
    tsz_status status = text_format(&target->scene->owner, &path, "../img/characters/%s.png", name);
    if (status == TSZ_OK) {
        status = set_property(target, "image", TSZ_MAP_PROPERTY_FILE, 0, path.items);
    }
    ARRAY_FREE(&path);
    return status;
}

static tsz_status read_picture(const holder *target, const node *event)
{
    static const char *const number_keys[] = {"tileId", "characterIndex", "direction", "pattern"};
    node pages = node_member(event, "pages");
    node page = node_element(&pages, 0);
    node picture = node_member(&page, "image");
    const char *name = "";
    TRY(read_optional_string(&picture, "characterName", &name));
    if (!*name && number_of(&picture, "tileId") == 0) {
        return TSZ_OK;
    }
    for (size_t i = 0; i < COUNT_OF(number_keys); i++) {
        TRY(set_property(target, number_keys[i], TSZ_MAP_PROPERTY_INT, number_of(&picture, number_keys[i]), ""));
    }
    TRY(set_property(target, "priorityType", TSZ_MAP_PROPERTY_INT, number_of(&page, "priorityType"), ""));
    TRY(copy_text(target, &picture, "characterName"));
    return *name ? node_locate_error(&picture, locate_character(target, &picture, name)) : TSZ_OK;
}

static tsz_status add_event(const node *event, tsz_tilemap map, uint32_t layer, uint32_t tile_size)
{
    TRY(node_object(event));
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.type = TSZ_MAP_OBJECT_RECTANGLE;
    object.parent = layer;
    object.id = (uint32_t)event->index;
    TRY(read_optional_string(event, "name", &object.name));
    for (int axis = 0; axis < 2; axis++) {
        node place = node_member(event, axis ? "y" : "x");
        int64_t cell;
        TRY(node_integer(&place, INT32_MIN, INT32_MAX, &cell));
        object.position[axis] = (double)cell * tile_size;
        object.size[axis] = (float)tile_size;
    }
    holder target = {event->loader->scene, map, TSZ_MAP_PART_OBJECT, 0};
    TRY(node_locate_error(event, tsz_map_object_add(target.scene, map, &object, &target.index)));
    TRY(copy_text(&target, event, "note"));
    return read_picture(&target, event);
}

tsz_status rpgmaker_read_events(const node *root, tsz_tilemap map, uint32_t tile_size, int32_t order)
{
    const holder whole = {root->loader->scene, map, TSZ_MAP_PART_WHOLE, 0};
    node events = node_member(root, "events");
    size_t count = 0;
    if (events.value) {
        TRY(node_array(&events, &count));
    }
    tsz_tilemap_layer layer;
    tsz_tilemap_layer_init(&layer, sizeof layer);
    layer.name = "events";
    layer.type = TSZ_TILEMAP_LAYER_OBJECTS;
    layer.order = order;
    uint32_t index;
    TRY(tsz_tilemap_add_layer(whole.scene, map, &layer, &index));
    for (size_t i = 0; i < count; i++) {
        node event = node_element(&events, i);
        if (event.value) {
            TRY(add_event(&event, map, index, tile_size));
        }
    }
    TRY(copy_text(&whole, root, "displayName"));
    return copy_text(&whole, root, "note");
}
