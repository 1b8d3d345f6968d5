// The public calls on shape designs.
#include <string.h>

#include "scene/scene.h"
#include "shape/model/shape.h"

void tsz_shape_design_desc_init(tsz_shape_design_desc *desc, size_t size)
{
    fields_init(&shape_design_fields, desc, size);
}

void tsz_shape_layer_init(tsz_shape_layer *layer, size_t size)
{
    fields_init(&shape_layer_fields, layer, size);
}

void tsz_shape_edge_init(tsz_shape_edge *edge, size_t size)
{
    fields_init(&shape_edge_fields, edge, size);
}

void tsz_shape_corner_init(tsz_shape_corner *corner, size_t size)
{
    fields_init(&shape_corner_fields, corner, size);
}

void tsz_shape_detail_init(tsz_shape_detail *detail, size_t size)
{
    fields_init(&shape_detail_fields, detail, size);
}

static tsz_status find_image(void *scene, tsz_image handle, image **found)
{
    object *candidate;
    TRY(scene_lookup(scene, handle, TSZ_KIND_IMAGE, &candidate));
    *found = (image *)candidate;
    return TSZ_OK;
}

static void hand_over(tsz_scene *scene, const design *from, design *to, const design_data *data)
{
    uint32_t cursor = 0;
    for (object *user; (!from || from->object.users) && (user = scene_next(scene, TSZ_KIND_SHAPE, &cursor)) != NULL;) {
        if (((shape *)user)->design == from) {
            shape_take_design((shape *)user, to, data);
            scene_touch(scene, user);
        }
    }
}

static tsz_status rebuild(tsz_scene *scene, design *changed, const design_parts *parts)
{
    TRY(design_rebuild(&scene->owner, changed, parts, find_image, scene));
    scene_touch(scene, &changed->object);
    hand_over(scene, changed, changed, changed->data);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const tsz_shape_design_desc *desc, tsz_shape_design *design_handle)
{
    TRY(REQUIRE(&scene->owner, design_handle));
    tsz_shape_layer layer;
    tsz_shape_layer_init(&layer, sizeof layer);
    design_parts parts = {.lists = {&layer}, .counts = {1}};
    TRY(fields_accept(&scene->owner, &shape_design_fields, desc, &parts.desc));
    object *added;
    TRY(scene_add(scene, &design_class, sizeof(design), &added));
    tsz_status status = rebuild(scene, (design *)added, &parts);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *design_handle = added->handle;
    return TSZ_OK;
}

tsz_status tsz_shape_design_create(tsz_scene *scene, const tsz_shape_design_desc *desc, tsz_shape_design *design)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, design));
}

#ifndef TSZ_WITH_FORMATS
tsz_status tsz_shape_design_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                 tsz_shape_design *design)
{
    (void)path;
    (void)options;
    (void)design;
    TRY(scene_enter(scene));
    return scene_leave(scene, FAIL(&scene->owner, TSZ_UNSUPPORTED, "this build reads no files"));
}
#endif

static const design_data *data_of(const object *found)
{
    return ((const design *)found)->data;
}

tsz_status tsz_shape_design_get_desc(tsz_scene *scene, tsz_shape_design design, tsz_shape_design_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, design, TSZ_KIND_SHAPE_DESIGN, &found));
    return scene_leave(scene, struct_give(&scene->owner, "desc", &data_of(found)->desc, sizeof *desc, desc));
}

static tsz_status set_desc(tsz_scene *scene, object *changed, const tsz_shape_design_desc *desc)
{
    TRY(REQUIRE(&scene->owner, desc));
    design_parts parts = design_data_parts(data_of(changed));
    TRY(fields_update(&scene->owner, &shape_design_fields, desc, &parts.desc, &parts.desc));
    return rebuild(scene, (design *)changed, &parts);
}

tsz_status tsz_shape_design_set_desc(tsz_scene *scene, tsz_shape_design design, const tsz_shape_design_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, design, TSZ_KIND_SHAPE_DESIGN, &found));
    return scene_leave(scene, set_desc(scene, found, desc));
}

// The distance between the elements of a caller's array.
static tsz_status stride_of(owner *owner, const design_list_type *type, const void *array, uint32_t *stride)
{
    if (!array) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s is null", type->key);
    }
    *stride = *(const uint32_t *)array;
    if (*stride < sizeof(uint32_t) || *stride % sizeof(uint32_t)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s[0].struct_size is %u; set it to sizeof(%s)", type->key, *stride,
                    type->fields->name);
    }
    return TSZ_OK;
}

static tsz_status give_list(owner *owner, const design_data *data, design_list list, char *out, uint32_t capacity,
                            uint32_t *count)
{
    const design_list_type *type = &design_list_types[list];
    TRY(REQUIRE(owner, count));
    uint32_t stride = 0;
    if (capacity) {
        TRY(stride_of(owner, type, out, &stride));
    }
    for (size_t i = 0; i < capacity && i < data->counts[list]; i++) {
        const char *element = (const char *)design_items(data, list) + i * type->fields->size;
        memcpy(out + i * stride, &stride, sizeof stride);
        TRY(struct_give(owner, type->fields->name, element, type->fields->size, out + i * stride));
    }
    *count = data->counts[list];
    return TSZ_OK;
}

static tsz_status get_list(tsz_scene *scene, tsz_shape_design handle, design_list list, void *out, uint32_t capacity,
                           uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_SHAPE_DESIGN, &found));
    return scene_leave(scene, give_list(&scene->owner, data_of(found), list, out, capacity, count));
}

static tsz_status accept_list(owner *owner, const design_data *old, design_list list, const char *given, uint32_t count,
                              char_array *whole)
{
    const design_list_type *type = &design_list_types[list];
    if (count > type->limit) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u %s are over the limit of %u in a design", count, type->key, type->limit);
    }
    uint32_t stride = 0;
    if (count) {
        TRY(stride_of(owner, type, given, &stride));
    }
    TRY(ARRAY_RESIZE(owner, whole, (size_t)count * type->fields->size));
    for (size_t i = 0; i < count; i++) {
        const char *element = given + i * stride;
        const void *current =
            fields_find_current(type->fields, element, (uint32_t)i, design_items(old, list), old->counts[list]);
        tsz_status status =
            memcmp(element, &stride, sizeof stride) == 0
                ? fields_update(owner, type->fields, element, current, whole->items + i * type->fields->size)
                : FAIL(owner, TSZ_BAD_ARGUMENT, "struct_size differs from the first element's");
        if (status != TSZ_OK) {
            owner_prefix(owner, "%s[%u]: ", type->key, (unsigned)i);
            return status;
        }
    }
    return TSZ_OK;
}

static tsz_status set_list(tsz_scene *scene, tsz_shape_design handle, design_list list, const void *given,
                           uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_SHAPE_DESIGN, &found));
    char_array whole = {0};
    tsz_status status = accept_list(&scene->owner, data_of(found), list, given, count, &whole);
    if (status == TSZ_OK) {
        design_parts parts = design_data_parts(data_of(found));
        parts.lists[list] = whole.items;
        parts.counts[list] = count;
        status = rebuild(scene, (design *)found, &parts);
    }
    ARRAY_FREE(&whole);
    return scene_leave(scene, status);
}

tsz_status tsz_shape_design_get_layers(tsz_scene *scene, tsz_shape_design design, tsz_shape_layer *layers,
                                       uint32_t capacity, uint32_t *count)
{
    return get_list(scene, design, DESIGN_LAYERS, layers, capacity, count);
}

tsz_status tsz_shape_design_set_layers(tsz_scene *scene, tsz_shape_design design, const tsz_shape_layer *layers,
                                       uint32_t count)
{
    return set_list(scene, design, DESIGN_LAYERS, layers, count);
}

tsz_status tsz_shape_design_get_edges(tsz_scene *scene, tsz_shape_design design, tsz_shape_edge *edges,
                                      uint32_t capacity, uint32_t *count)
{
    return get_list(scene, design, DESIGN_EDGES, edges, capacity, count);
}

tsz_status tsz_shape_design_set_edges(tsz_scene *scene, tsz_shape_design design, const tsz_shape_edge *edges,
                                      uint32_t count)
{
    return set_list(scene, design, DESIGN_EDGES, edges, count);
}

tsz_status tsz_shape_design_get_corners(tsz_scene *scene, tsz_shape_design design, tsz_shape_corner *corners,
                                        uint32_t capacity, uint32_t *count)
{
    return get_list(scene, design, DESIGN_CORNERS, corners, capacity, count);
}

tsz_status tsz_shape_design_set_corners(tsz_scene *scene, tsz_shape_design design, const tsz_shape_corner *corners,
                                        uint32_t count)
{
    return set_list(scene, design, DESIGN_CORNERS, corners, count);
}

tsz_status tsz_shape_design_get_details(tsz_scene *scene, tsz_shape_design design, tsz_shape_detail *details,
                                        uint32_t capacity, uint32_t *count)
{
    return get_list(scene, design, DESIGN_DETAILS, details, capacity, count);
}

tsz_status tsz_shape_design_set_details(tsz_scene *scene, tsz_shape_design design, const tsz_shape_detail *details,
                                        uint32_t count)
{
    return set_list(scene, design, DESIGN_DETAILS, details, count);
}

static tsz_status replace(tsz_scene *scene, tsz_shape_design old_handle, tsz_shape_design new_handle)
{
    object *from;
    object *to;
    TRY(scene_lookup_optional(scene, old_handle, TSZ_KIND_SHAPE_DESIGN, &from));
    TRY(scene_lookup_optional(scene, new_handle, TSZ_KIND_SHAPE_DESIGN, &to));
    if (from == to) {
        return TSZ_OK;
    }
    const design_data *data;
    TRY(design_get_data(&scene->owner, (design *)to, &data));
    hand_over(scene, (design *)from, (design *)to, data);
    memory_release(data);
    return TSZ_OK;
}

tsz_status tsz_shape_design_replace(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, replace(scene, design, replacement));
}
