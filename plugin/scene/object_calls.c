// The public calls that work on any object or item.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "scene/scene.h"

enum { NAME_LIMIT = 1024 };

static int compare_ages(const void *a, const void *b)
{
    uint64_t first = (*(object *const *)a)->serial;
    uint64_t second = (*(object *const *)b)->serial;
    return (first > second) - (first < second);
}

tsz_status scene_collect(tsz_scene *scene, uint32_t kind, object_array *found)
{
    size_t start = found->count;
    uint32_t cursor = 0;
    for (object *at; (at = scene_next(scene, kind, &cursor));) {
        TRY(ARRAY_PUSH(&scene->owner, found, at));
    }
    if (found->count > start) {
        qsort(found->items + start, found->count - start, sizeof(object *), compare_ages);
    }
    return TSZ_OK;
}

static tsz_status check_kind(tsz_scene *scene, uint32_t kind)
{
    return kind_noun(kind) ? TSZ_OK : FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "%u is no kind of object", kind);
}

static tsz_status list_objects(tsz_scene *scene, uint32_t kind, tsz_handle *handles, uint32_t capacity, uint32_t *count)
{
    TRY(check_kind(scene, kind));
    TRY(REQUIRE(&scene->owner, count));
    if (capacity != 0) {
        TRY(REQUIRE(&scene->owner, handles));
    }
    object_array found = {0};
    tsz_status status = scene_collect(scene, kind, &found);
    if (status == TSZ_OK) {
        *count = (uint32_t)found.count;
        for (uint32_t i = 0; i < found.count && i < capacity; i++) {
            handles[i] = found.items[i]->handle;
        }
    }
    ARRAY_FREE(&found);
    return status;
}

tsz_status tsz_scene_list(tsz_scene *scene, uint32_t kind, tsz_handle *handles, uint32_t capacity, uint32_t *count)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, list_objects(scene, kind, handles, capacity, count));
}

static tsz_status find_object(tsz_scene *scene, uint32_t kind, const char *name, tsz_handle *handle)
{
    TRY(check_kind(scene, kind));
    TRY(REQUIRE(&scene->owner, name));
    TRY(REQUIRE(&scene->owner, handle));
    const object *oldest = NULL;
    uint32_t cursor = 0;
    for (const object *at; (at = scene_next(scene, kind, &cursor));) {
        if (at->name && strcmp(at->name, name) == 0 && (!oldest || at->serial < oldest->serial)) {
            oldest = at;
        }
    }
    if (!oldest) {
        return FAIL(&scene->owner, TSZ_NOT_FOUND, "no %s is named \"%s\"", kind_noun(kind), name);
    }
    *handle = oldest->handle;
    return TSZ_OK;
}

tsz_status tsz_scene_find(tsz_scene *scene, uint32_t kind, const char *name, tsz_handle *handle)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, find_object(scene, kind, name, handle));
}

tsz_status tsz_object_destroy(tsz_scene *scene, tsz_handle handle)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    if (found->users > 0) {
        return scene_leave(scene, FAIL(&scene->owner, TSZ_IN_USE, "the %s cannot be destroyed while it is in use",
                                       kind_noun(found->type->kind)));
    }
    scene_remove(scene, found);
    return scene_leave(scene, TSZ_OK);
}

tsz_status tsz_object_get_kind(tsz_scene *scene, tsz_handle handle, uint32_t *kind)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    if (kind) {
        *kind = found->type->kind;
    }
    return scene_leave(scene, REQUIRE(&scene->owner, kind));
}

tsz_status tsz_object_get_name(tsz_scene *scene, tsz_handle handle, const char **name)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    if (name) {
        *name = found->name ? found->name : "";
    }
    return scene_leave(scene, REQUIRE(&scene->owner, name));
}

tsz_status tsz_object_get_file(tsz_scene *scene, tsz_handle handle, const char **path)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    if (path) {
        *path = found->file ? found->file : "";
    }
    return scene_leave(scene, REQUIRE(&scene->owner, path));
}

static tsz_status set_name(tsz_scene *scene, object *named, const char *name)
{
    TRY(REQUIRE(&scene->owner, name));
    if (strlen(name) > NAME_LIMIT) {
        return FAIL(&scene->owner, TSZ_OVER_LIMIT, "the name is longer than the limit of %d bytes", NAME_LIMIT);
    }
    char *copy = *name ? text_copy(&scene->owner, name) : NULL;
    if (*name && !copy) {
        return TSZ_OUT_OF_MEMORY;
    }
    memory_release(named->name);
    named->name = copy;
    // A host that names a resource means to keep it. A name from an imported file, given in a nested call, does not.
    named->automatic = named->automatic && !(copy && scene->call_depth == 1);
    return TSZ_OK;
}

tsz_status tsz_object_set_name(tsz_scene *scene, tsz_handle handle, const char *name)
{
    object *found;
    TRY(scene_enter_object(scene, handle, KIND_ANY, &found));
    return scene_leave(scene, set_name(scene, found, name));
}

void tsz_placement_init(tsz_placement *placement, size_t size)
{
    fields_init(&placement_fields, placement, size);
}

tsz_status tsz_item_get_placement(tsz_scene *scene, tsz_item item, tsz_placement *placement)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    const tsz_placement *own = &((struct item *)found)->placement;
    return scene_leave(scene, struct_give(&scene->owner, placement_fields.name, own, sizeof *own, placement));
}

static tsz_status set_placement(tsz_scene *scene, item *placed, const tsz_placement *placement)
{
    tsz_placement whole;
    TRY(REQUIRE(&scene->owner, placement));
    TRY(fields_update(&scene->owner, &placement_fields, placement, &placed->placement, &whole));
    TRY(check_reserved(&scene->owner, placement_fields.name, whole.reserved || whole.reserved_2));
    transform moved = transform_from_placement(&whole);
    if (placed->object.type->place) {
        TRY(placed->object.type->place(placed, &scene->owner, &whole, &moved));
    }
    placed->placement = whole;
    placed->transform = moved;
    scene_touch_placement(scene, placed);
    return TSZ_OK;
}

tsz_status tsz_item_set_placement(tsz_scene *scene, tsz_item item, const tsz_placement *placement)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    return scene_leave(scene, set_placement(scene, (struct item *)found, placement));
}

tsz_status tsz_item_get_matrix(tsz_scene *scene, tsz_item item, double *matrix)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    if (matrix) {
        transform_to_matrix(&((struct item *)found)->transform, matrix);
    }
    return scene_leave(scene, REQUIRE(&scene->owner, matrix));
}

static tsz_status get_bounds(tsz_scene *scene, object *measured, double *minimum, double *maximum)
{
    TRY(REQUIRE(&scene->owner, minimum));
    TRY(REQUIRE(&scene->owner, maximum));
    bounds box = bounds_empty();
    if (measured->type->get_bounds) {
        TRY(measured->type->get_bounds((item *)measured, &scene->owner, &box));
    }
    if (bounds_is_empty(&box)) {
        return FAIL(&scene->owner, TSZ_NOT_FOUND, "the %s has no bounds", kind_noun(measured->type->kind));
    }
    memcpy(minimum, box.minimum, sizeof box.minimum);
    memcpy(maximum, box.maximum, sizeof box.maximum);
    return TSZ_OK;
}

tsz_status tsz_item_get_bounds(tsz_scene *scene, tsz_item item, double *minimum, double *maximum)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    return scene_leave(scene, get_bounds(scene, found, minimum, maximum));
}
