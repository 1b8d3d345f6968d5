// The calls of map_data.h.
#include <string.h>

#include "tilemap/api/lookup.h"

typedef struct holder_parts {
    tilemap *map; // null if the holder is a tileset
    tileset *set; // the holder, or the map's, or null
    map_data *data;
} holder_parts;

static tsz_status enter_holder(tsz_scene *scene, tsz_handle handle, holder_parts *holder)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    if (found->type == &tilemap_class) {
        tilemap *map = (tilemap *)found;
        *holder = (holder_parts){map, map->tileset, &map->data};
    } else if (found->type == &tileset_class) {
        tileset *set = (tileset *)found;
        *holder = (holder_parts){NULL, set, &set->data};
    } else {
        owner_say(&scene->owner, "the %s with handle %u is not a tile map or a tileset", kind_noun(found->type->kind),
                  handle);
        scene_leave(scene, TSZ_BAD_HANDLE);
        return TSZ_BAD_HANDLE;
    }
    return TSZ_OK;
}

// Tiles and terrains are the tileset's, also when they are reached through a map.
static void revise(const holder_parts *holder, uint32_t part)
{
    bool of_map = holder->map && part != TSZ_MAP_PART_TILE && part != TSZ_MAP_PART_TERRAIN;
    object_revise(of_map ? &holder->map->item.object : &holder->set->object);
}

static tsz_status count_parts(owner *owner, const holder_parts *holder, uint32_t part, uint32_t *count)
{
    size_t counts[] = {
        [TSZ_MAP_PART_WHOLE] = 1,
        [TSZ_MAP_PART_LAYER] = holder->map ? holder->map->layers.count : 0,
        [TSZ_MAP_PART_OBJECT] = holder->data->objects.count,
        [TSZ_MAP_PART_TILE] = holder->set ? holder->set->tiles.count : 0,
        [TSZ_MAP_PART_TERRAIN] = holder->set ? holder->set->terrains.count : 0,
    };
    TRY(REQUIRE(owner, count));
    if (part >= COUNT_OF(counts)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "part is %u, which is no TSZ_MAP_PART_ value", part);
    }
    *count = (uint32_t)counts[part];
    return TSZ_OK;
}

tsz_status tsz_map_part_get_count(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t *count)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, count_parts(&scene->owner, &found, part, count));
}

// ---- Objects ----

void tsz_map_object_init(tsz_map_object *object, size_t size)
{
    fields_init(&map_object_fields, object, size);
}

static void touch_object(tsz_scene *scene, const holder_parts *holder, uint32_t type, uint32_t parent)
{
    revise(holder, TSZ_MAP_PART_OBJECT);
    if (holder->map && type == TSZ_MAP_OBJECT_TILE) {
        holder->map->layers.items[parent].objects_revision++;
        scene_touch(scene, &holder->map->item.object);
    }
}

static tsz_status check_parent(owner *owner, const holder_parts *holder, uint32_t parent)
{
    if (!holder->map) {
        return check_part(owner, TSZ_MAP_PART_TILE, parent, holder->set->tiles.count);
    }
    TRY(check_part(owner, TSZ_MAP_PART_LAYER, parent, holder->map->layers.count));
    return holder->map->layers.items[parent].desc.type == TSZ_TILEMAP_LAYER_OBJECTS
               ? TSZ_OK
               : FAIL(owner, TSZ_BAD_ARGUMENT, "layer %u is not a layer of objects", parent);
}

static tsz_status put_object(tsz_scene *scene, const holder_parts *holder, uint32_t index, const tsz_map_object *desc)
{
    owner *owner = &scene->owner;
    tsz_map_object whole;
    TRY(REQUIRE(owner, desc));
    const tsz_map_object *current =
        index < holder->data->objects.count ? holder->data->objects.items[index].desc : NULL;
    TRY(fields_update(owner, &map_object_fields, desc, current, &whole));
    TRY(check_reserved(owner, map_object_fields.name, whole.reserved));
    if (current) {
        TRY(check_own_list(owner, "points", whole.points, whole.point_count, current->points, current->point_count));
    }
    TRY(check_parent(owner, holder, whole.parent));
    TRY(tileset_check_cell(owner, holder->set, whole.cell));
    tsz_map_object old = current ? *current : whole;
    TRY(map_data_put_object(owner, holder->data, index, &whole));
    touch_object(scene, holder, old.type, old.parent);
    touch_object(scene, holder, whole.type, whole.parent);
    return TSZ_OK;
}

static tsz_status add_object(tsz_scene *scene, const holder_parts *holder, const tsz_map_object *desc, uint32_t *index)
{
    uint32_t next = (uint32_t)holder->data->objects.count;
    TRY(put_object(scene, holder, next, desc));
    if (index) {
        *index = next;
    }
    return TSZ_OK;
}

tsz_status tsz_map_object_add(tsz_scene *scene, tsz_handle holder, const tsz_map_object *object, uint32_t *index)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, add_object(scene, &found, object, index));
}

static tsz_status remove_object(tsz_scene *scene, const holder_parts *holder, uint32_t index)
{
    TRY(check_part(&scene->owner, TSZ_MAP_PART_OBJECT, index, holder->data->objects.count));
    const tsz_map_object *removed = holder->data->objects.items[index].desc;
    touch_object(scene, holder, removed->type, removed->parent);
    map_data_remove_object(holder->data, index);
    return TSZ_OK;
}

tsz_status tsz_map_object_remove(tsz_scene *scene, tsz_handle holder, uint32_t index)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, remove_object(scene, &found, index));
}

static tsz_status get_object(owner *owner, const map_data *data, uint32_t index, tsz_map_object *desc)
{
    TRY(check_part(owner, TSZ_MAP_PART_OBJECT, index, data->objects.count));
    return struct_give(owner, "object", data->objects.items[index].desc, sizeof *desc, desc);
}

tsz_status tsz_map_object_get(tsz_scene *scene, tsz_handle holder, uint32_t index, tsz_map_object *object)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, get_object(&scene->owner, found.data, index, object));
}

static tsz_status set_object(tsz_scene *scene, const holder_parts *holder, uint32_t index, const tsz_map_object *desc)
{
    TRY(check_part(&scene->owner, TSZ_MAP_PART_OBJECT, index, holder->data->objects.count));
    return put_object(scene, holder, index, desc);
}

tsz_status tsz_map_object_set(tsz_scene *scene, tsz_handle holder, uint32_t index, const tsz_map_object *object)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, set_object(scene, &found, index, object));
}

static tsz_status find_object(owner *owner, const map_data *data, const char *name, uint32_t *index)
{
    TRY(REQUIRE(owner, name));
    TRY(REQUIRE(owner, index));
    for (uint32_t i = 0; i < data->objects.count; i++) {
        if (strcmp(data->objects.items[i].desc->name, name) == 0) {
            *index = i;
            return TSZ_OK;
        }
    }
    return FAIL(owner, TSZ_NOT_FOUND, "no object is called \"%s\"", name);
}

tsz_status tsz_map_object_find(tsz_scene *scene, tsz_handle holder, const char *name, uint32_t *index)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, find_object(&scene->owner, found.data, name, index));
}

// ---- Properties ----

void tsz_map_property_init(tsz_map_property *property, size_t size)
{
    fields_init(&map_property_fields, property, size);
}

static tsz_status find_properties(owner *owner, const holder_parts *holder, uint32_t part, uint32_t index,
                                  property_list **list)
{
    uint32_t count;
    TRY(count_parts(owner, holder, part, &count));
    TRY(check_part(owner, part, index, count));
    if (part == TSZ_MAP_PART_LAYER && holder->map) {
        *list = &holder->map->layers.items[index].properties;
    } else if (part == TSZ_MAP_PART_TILE && holder->set) {
        *list = &holder->set->tiles.items[index - 1].properties;
    } else if (part == TSZ_MAP_PART_TERRAIN && holder->set) {
        *list = &holder->set->terrains.items[index - 1].properties;
    } else if (part == TSZ_MAP_PART_OBJECT) {
        *list = &holder->data->objects.items[index].properties;
    } else {
        *list = &holder->data->properties;
    }
    return TSZ_OK;
}

tsz_status map_part_edit_properties(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                    property_list **list)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    tsz_status status = find_properties(&scene->owner, &found, part, index, list);
    if (status == TSZ_OK) {
        revise(&found, part);
    }
    return scene_leave(scene, status);
}

static tsz_status set_property(owner *owner, const holder_parts *holder, uint32_t part, uint32_t index,
                               const tsz_map_property *property)
{
    property_list *list;
    tsz_map_property whole;
    TRY(REQUIRE(owner, property));
    TRY(fields_accept(owner, &map_property_fields, property, &whole));
    const char *name = whole.name;
    TRY(REQUIRE(owner, name));
    TRY(find_properties(owner, holder, part, index, &list));
    TRY(fields_update(owner, &map_property_fields, property, properties_find(list, name), &whole));
    TRY(properties_set(owner, list, &whole));
    revise(holder, part);
    return TSZ_OK;
}

tsz_status tsz_map_property_set(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                const tsz_map_property *property)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, set_property(&scene->owner, &found, part, index, property));
}

static tsz_status refuse_name(owner *owner, const char *name)
{
    return FAIL(owner, TSZ_NOT_FOUND, "no property is called \"%s\"", name);
}

static tsz_status get_property(owner *owner, const holder_parts *holder, uint32_t part, uint32_t index,
                               const char *name, tsz_map_property *property)
{
    property_list *list;
    TRY(REQUIRE(owner, name));
    TRY(REQUIRE(owner, property));
    TRY(find_properties(owner, holder, part, index, &list));
    const tsz_map_property *found = properties_find(list, name);
    return found ? struct_give(owner, "property", found, sizeof *found, property) : refuse_name(owner, name);
}

tsz_status tsz_map_property_get(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char *name,
                                tsz_map_property *property)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, get_property(&scene->owner, &found, part, index, name, property));
}

static tsz_status remove_property(owner *owner, const holder_parts *holder, uint32_t part, uint32_t index,
                                  const char *name)
{
    property_list *list;
    TRY(REQUIRE(owner, name));
    TRY(find_properties(owner, holder, part, index, &list));
    if (!properties_remove(list, name)) {
        TRY(refuse_name(owner, name));
    }
    revise(holder, part);
    return TSZ_OK;
}

tsz_status tsz_map_property_remove(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char *name)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, remove_property(&scene->owner, &found, part, index, name));
}

static tsz_status list_properties(owner *owner, const holder_parts *holder, uint32_t part, uint32_t index,
                                  const char **names, uint32_t capacity, uint32_t *count)
{
    property_list *list;
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(owner, names));
    }
    TRY(find_properties(owner, holder, part, index, &list));
    *count = (uint32_t)list->count;
    for (uint32_t i = 0; i < capacity && i < list->count; i++) {
        names[i] = list->items[i]->name;
    }
    return TSZ_OK;
}

tsz_status tsz_map_property_list(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char **names,
                                 uint32_t capacity, uint32_t *count)
{
    holder_parts found;
    TRY(enter_holder(scene, holder, &found));
    return scene_leave(scene, list_properties(&scene->owner, &found, part, index, names, capacity, count));
}
