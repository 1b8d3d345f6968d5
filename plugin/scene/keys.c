// The calls of tsuzura/keys.h that need no file format.
#include "scene/keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "registry.h"
#include "scene/shader.h"
#include "tsuzura/keys.h"

static tsz_status transfer_settings(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets)
{
    (void)handle, (void)index;
    return sets ? tsz_scene_set_settings(scene, whole) : tsz_scene_get_settings(scene, whole);
}

static tsz_status transfer_camera(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets)
{
    (void)handle, (void)index;
    return sets ? tsz_scene_set_camera(scene, whole) : tsz_scene_get_camera(scene, whole);
}

KEY_TRANSFER(transfer_placement, tsz_item_get_placement, tsz_item_set_placement)
KEY_TRANSFER(transfer_shading, tsz_item_get_shading, tsz_item_set_shading)

static const key_group shared_keys[] = {
    {KIND_SCENE, "", &settings_fields, transfer_settings, NULL},
    {KIND_SCENE, "camera", &camera_fields, transfer_camera, NULL},
    {TSZ_KIND_ANY_ITEM, "", &placement_fields, transfer_placement, NULL},
    {TSZ_KIND_ANY_ITEM, "", &shading_fields, transfer_shading, NULL},
    {0},
};

#define DECLARE(name) extern const key_group name[];
#define ADDRESS(name) (name),
KEY_GROUPS(DECLARE)

static const key_group *const group_lists[] = {shared_keys, KEY_GROUPS(ADDRESS)};

tsz_status key_list_transfer(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets, uint32_t size,
                             key_list_function transfer_all)
{
    uint32_t count = 0;
    TRY(transfer_all(scene, handle, NULL, &count, false));
    char *list = memory_zeroed(&scene->owner, count + (size_t)1, size);
    if (!list) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(list, &size, sizeof size);
    char *element = list + (size_t)index * size;
    tsz_status status = transfer_all(scene, handle, list, &count, false);
    memcpy(sets ? element : whole, sets ? whole : element, size);
    if (status == TSZ_OK && sets) {
        count += index == count;
        status = transfer_all(scene, handle, list, &count, true);
    }
    memory_release(list);
    return status;
}

tsz_status key_place_init(tsz_scene *scene, tsz_handle handle, const char *part, size_t length, key_place *place)
{
    object *found;
    TRY(scene_lookup_optional(scene, handle, KIND_ANY, &found));
    *place = (key_place){.scene = scene, .handle = handle, .kind = found ? found->type->kind : KIND_SCENE};
    const char *bracket = memchr(part, '[', length);
    size_t name_length = bracket ? (size_t)(bracket - part) : length;
    bool valid = name_length < sizeof place->part;
    if (bracket) {
        size_t digits = strspn(bracket + 1, "0123456789");
        valid = valid && digits >= 1 && digits <= 9 && name_length + digits + 2 == length && part[length - 1] == ']';
        place->indexed = true;
        place->index = (uint32_t)strtoul(bracket + 1, NULL, 10);
    }
    if (!valid) {
        return FAIL(&scene->owner, TSZ_NOT_FOUND, "\"%.*s\" is no part; write one like \"layers[2]\"",
                    (int)(length < 100 ? length : 100), part);
    }
    memcpy(place->part, part, name_length);
    return TSZ_OK;
}

static bool is_of_kind(const key_group *group, uint32_t kind)
{
    return group->kind == kind || (group->kind == TSZ_KIND_ANY_ITEM && kind_is_item(kind));
}

const key_group *key_place_next(const key_place *place, size_t *cursor)
{
    size_t passed = 0;
    for (size_t list = 0; list < COUNT_OF(group_lists); list++) {
        for (const key_group *group = group_lists[list]; group->part; group++) {
            if (++passed > *cursor && is_of_kind(group, place->kind) && strcmp(group->part, place->part) == 0 &&
                place->indexed == (group->count != NULL)) {
                *cursor = passed;
                return group;
            }
        }
    }
    return NULL;
}

static const char *noun_of(const key_place *place)
{
    return place->kind == KIND_SCENE ? "scene" : kind_noun(place->kind);
}

tsz_status key_place_check(const key_place *place)
{
    size_t cursor = 0;
    if ((*place->part || place->indexed) && !key_place_next(place, &cursor)) {
        return FAIL(&place->scene->owner, TSZ_NOT_FOUND, "the %s has no part \"%s%s\"", noun_of(place), place->part,
                    place->indexed ? "[...]" : "");
    }
    return TSZ_OK;
}

tsz_status key_place_get(const key_place *place, const key_group *group, bool may_add, key_struct *whole)
{
    uint32_t count = 1;
    if (group->count) {
        TRY(group->count(place->scene, place->handle, &count));
    }
    if (place->index >= count + may_add) {
        return FAIL(&place->scene->owner, TSZ_NOT_FOUND, "there is no %s[%u]; the %s has %u", place->part, place->index,
                    noun_of(place), count);
    }
    if (place->index == count) {
        fields_init(group->table, whole, group->table->size);
        return TSZ_OK;
    }
    whole->struct_size = group->table->size;
    return group->transfer(place->scene, place->handle, place->index, whole, false);
}

// What a key such as "layers[2].opacity" leads to.
typedef struct found_key {
    key_place place;
    const key_group *group;
    const field *row;
} found_key;

static tsz_status refuse_key(const key_place *place, const char *name)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    size_t cursor = 0;
    for (const key_group *group; (group = key_place_next(place, &cursor));) {
        for (const field *row = group->table->fields; row < group->table->fields + group->table->count; row++) {
            size_t distance = text_edit_distance(name, row->key);
            nearest = distance < least ? row->key : nearest;
            least = distance < least ? distance : least;
        }
    }
    if (!nearest) {
        return FAIL(&place->scene->owner, TSZ_NOT_FOUND, "unknown key \"%.100s\"", name);
    }
    return FAIL(&place->scene->owner, TSZ_NOT_FOUND, "unknown key \"%.100s\"; did you mean \"%s\"?", name, nearest);
}

static tsz_status find_key(tsz_scene *scene, tsz_handle handle, const char *key, found_key *found)
{
    TRY(REQUIRE(&scene->owner, key));
    const char *dot = strchr(key, '.');
    const char *name = dot ? dot + 1 : key;
    TRY(key_place_init(scene, handle, key, dot ? (size_t)(dot - key) : 0, &found->place));
    TRY(key_place_check(&found->place));
    size_t cursor = 0;
    while ((found->group = key_place_next(&found->place, &cursor))) {
        found->row = fields_find(found->group->table, name);
        if (found->row) {
            return TSZ_OK;
        }
    }
    return refuse_key(&found->place, name);
}

static tsz_status list_keys(tsz_scene *scene, tsz_handle handle, const char *part, const char **keys, uint32_t capacity,
                            uint32_t *count)
{
    key_place place;
    TRY(REQUIRE(&scene->owner, part));
    TRY(REQUIRE(&scene->owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(&scene->owner, keys));
    }
    TRY(key_place_init(scene, handle, part, strlen(part), &place));
    TRY(key_place_check(&place));
    uint32_t total = 0;
    size_t cursor = 0;
    for (const key_group *group; (group = key_place_next(&place, &cursor));) {
        for (const field *row = group->table->fields; row < group->table->fields + group->table->count; row++) {
            if (!(row->flags & FIELD_ALIAS) && total++ < capacity) {
                keys[total - 1] = row->key;
            }
        }
    }
    *count = total;
    return TSZ_OK;
}

tsz_status tsz_object_list_keys(tsz_scene *scene, tsz_handle handle, const char *part, const char **keys,
                                uint32_t capacity, uint32_t *count)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, list_keys(scene, handle, part, keys, capacity, count));
}

tsz_status tsz_object_get_field(tsz_scene *scene, tsz_handle handle, const char *key, tsz_field *field)
{
    found_key found;
    TRY(scene_enter(scene));
    tsz_status status = find_key(scene, handle, key, &found);
    return scene_leave(scene, status == TSZ_OK ? field_describe(&scene->owner, found.row, field) : status);
}

// The group of the list that has this name, or null.
static const key_group *find_list(tsz_scene *scene, tsz_handle handle, const char *key)
{
    key_place place;
    size_t cursor = 0;
    if (!key || strlen(key) >= sizeof place.part || strpbrk(key, ".[") ||
        key_place_init(scene, handle, key, strlen(key), &place) != TSZ_OK) {
        return NULL;
    }
    place.indexed = true;
    return key_place_next(&place, &cursor);
}

static tsz_status get_value(tsz_scene *scene, tsz_handle handle, const char *key, double *numbers, uint32_t capacity,
                            uint32_t *count)
{
    double values[FIELD_NUMBER_LIMIT];
    const key_group *list = find_list(scene, handle, key);
    if (list) {
        uint32_t length;
        TRY(list->count(scene, handle, &length));
        values[0] = length;
        return array_give(&scene->owner, values, 1, sizeof *values, numbers, capacity, count);
    }
    found_key found;
    key_struct whole;
    TRY(find_key(scene, handle, key, &found));
    TRY(key_place_get(&found.place, found.group, false, &whole));
    for (uint32_t i = 0; i < field_count(found.row); i++) {
        values[i] = field_get(found.row, &whole, i);
    }
    return array_give(&scene->owner, values, field_count(found.row), sizeof *values, numbers, capacity, count);
}

tsz_status tsz_object_get_value(tsz_scene *scene, tsz_handle handle, const char *key, double *numbers,
                                uint32_t capacity, uint32_t *count)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, get_value(scene, handle, key, numbers, capacity, count));
}

static tsz_status set_value(tsz_scene *scene, tsz_handle handle, const char *key, const double *numbers, uint32_t count)
{
    found_key found;
    key_struct whole;
    if (count > 0) {
        TRY(REQUIRE(&scene->owner, numbers));
    }
    TRY(find_key(scene, handle, key, &found));
    TRY(key_place_get(&found.place, found.group, false, &whole));
    if (field_store(&scene->owner, found.row, numbers, count, &whole) != TSZ_OK) {
        owner_prefix(&scene->owner, "%s ", key);
        return TSZ_BAD_ARGUMENT;
    }
    return found.group->transfer(scene, handle, found.place.index, &whole, true);
}

tsz_status tsz_object_set_value(tsz_scene *scene, tsz_handle handle, const char *key, const double *numbers,
                                uint32_t count)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, set_value(scene, handle, key, numbers, count));
}
