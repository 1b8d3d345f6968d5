// The public calls that make and edit shapes.
#include "scene/scene.h"
#include "shape/model/shape.h"

void tsz_shape_desc_init(tsz_shape_desc *desc, size_t size)
{
    fields_init(&shape_fields, desc, size);
}

void tsz_shape_prop_init(tsz_shape_prop *prop, size_t size)
{
    if (prop && size == sizeof *prop) {
        *prop = (tsz_shape_prop){.scale = 1};
    }
}

static tsz_status apply_desc(tsz_scene *scene, shape *changed, const tsz_shape_desc *given)
{
    tsz_shape_desc desc;
    TRY(fields_update(&scene->owner, &shape_fields, given, &changed->desc, &desc));
    object *found;
    TRY(scene_lookup_optional(scene, desc.design, TSZ_KIND_SHAPE_DESIGN, &found));
    const design_data *data;
    TRY(design_get_data(&scene->owner, (design *)found, &data));
    changed->desc = desc;
    shape_take_design(changed, (design *)found, data);
    memory_release(data);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const tsz_shape_desc *desc, tsz_shape *shape_handle)
{
    TRY(REQUIRE(&scene->owner, shape_handle));
    object *added;
    TRY(scene_add(scene, &shape_class, sizeof(shape), &added));
    tsz_shape_desc_init(&((shape *)added)->desc, sizeof(tsz_shape_desc));
    tsz_status status = apply_desc(scene, (shape *)added, desc);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *shape_handle = added->handle;
    return TSZ_OK;
}

tsz_status tsz_shape_create(tsz_scene *scene, const tsz_shape_desc *desc, tsz_shape *shape)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, shape));
}

static shape *as_shape(object *found)
{
    return (shape *)found;
}

tsz_status tsz_shape_get_desc(tsz_scene *scene, tsz_shape shape, tsz_shape_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    return scene_leave(scene, struct_give(&scene->owner, "desc", &as_shape(found)->desc, sizeof *desc, desc));
}

tsz_status tsz_shape_set_desc(tsz_scene *scene, tsz_shape shape, const tsz_shape_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    return scene_leave(scene, desc ? apply_desc(scene, as_shape(found), desc) : REQUIRE(&scene->owner, desc));
}

// The outline is built at once, so that input past a limit is refused here and not at some later draw.
static tsz_status take_outlines(tsz_scene *scene, shape *changed, outline_set *source)
{
    shape_geometry geometry = {.from = shape_get_snapshot(changed)};
    geometry.from.source = geometry.from.carved = *source;
    TRY(geometry_build(&scene->owner, &geometry));
    shape_invalidate_geometry(changed);
    outline_set_free(&changed->source);
    changed->geometry = geometry;
    changed->source = *source;
    *source = (outline_set){0};
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

tsz_status tsz_shape_set_outlines_and_operations(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes,
                                                 uint32_t node_count, const tsz_shape_outline *outlines,
                                                 uint32_t outline_count, const uint32_t *operations,
                                                 uint32_t operation_count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    outline_set source = {0};
    tsz_status status = outline_set_fill(&scene->owner, &source, nodes, node_count, outlines, outline_count);
    if (status == TSZ_OK) {
        status = outline_set_fill_operations(&scene->owner, &source, operations, operation_count);
    }
    if (status == TSZ_OK) {
        status = take_outlines(scene, as_shape(found), &source);
    }
    outline_set_free(&source);
    return scene_leave(scene, status);
}

tsz_status tsz_shape_set_outlines(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes, uint32_t node_count,
                                  const tsz_shape_outline *outlines, uint32_t outline_count)
{
    return tsz_shape_set_outlines_and_operations(scene, shape, nodes, node_count, outlines, outline_count, NULL, 0);
}

static tsz_status carve(tsz_scene *scene, tsz_shape handle, const tsz_shape_node *nodes, uint32_t count,
                        uint32_t operation)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_SHAPE, &found));
    outline_set ring = {0};
    tsz_status status = count > 0 ? outline_set_fill(&scene->owner, &ring, nodes, count, NULL, 0)
                                  : FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "the ring has no nodes");
    if (status == TSZ_OK) {
        status = shape_carve(&scene->owner, as_shape(found), &ring, operation);
    }
    if (status == TSZ_OK) {
        scene_touch(scene, found);
    }
    outline_set_free(&ring);
    return scene_leave(scene, status);
}

tsz_status tsz_shape_subtract_ring(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes, uint32_t count)
{
    return carve(scene, shape, nodes, count, TSZ_SHAPE_OPERATION_SUBTRACT);
}

tsz_status tsz_shape_add_ring(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes, uint32_t count)
{
    return carve(scene, shape, nodes, count, TSZ_SHAPE_OPERATION_NONZERO);
}

tsz_status tsz_shape_get_operations(tsz_scene *scene, tsz_shape shape, uint32_t *operations, uint32_t capacity,
                                    uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    const uint32_array *all = &as_shape(found)->source.operations;
    return scene_leave(
        scene, array_give(&scene->owner, all->items, all->count, sizeof *operations, operations, capacity, count));
}

tsz_status tsz_shape_get_outlines(tsz_scene *scene, tsz_shape shape, tsz_shape_outline *outlines, uint32_t capacity,
                                  uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    const outline_set *source = &as_shape(found)->source;
    return scene_leave(scene, array_give(&scene->owner, source->outlines.items, source->outlines.count,
                                         sizeof *outlines, outlines, capacity, count));
}

tsz_status tsz_shape_get_nodes(tsz_scene *scene, tsz_shape shape, tsz_shape_node *nodes, uint32_t capacity,
                               uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    const outline_set *source = &as_shape(found)->source;
    return scene_leave(scene, array_give(&scene->owner, source->nodes.items, source->nodes.count, sizeof *nodes, nodes,
                                         capacity, count));
}

static tsz_status check_node_index(owner *owner, const shape *of, uint32_t index, const tsz_shape_node *node)
{
    if (index >= of->source.nodes.count) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no node %u: the shape has %zu", index, of->source.nodes.count);
    }
    return REQUIRE(owner, node);
}

tsz_status tsz_shape_get_node(tsz_scene *scene, tsz_shape shape, uint32_t index, tsz_shape_node *node)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    tsz_status status = check_node_index(&scene->owner, as_shape(found), index, node);
    if (status == TSZ_OK) {
        *node = as_shape(found)->source.nodes.items[index];
    }
    return scene_leave(scene, status);
}

static tsz_status set_node(tsz_scene *scene, shape *changed, uint32_t index, const tsz_shape_node *node)
{
    TRY(check_node_index(&scene->owner, changed, index, node));
    TRY(outline_set_change_node(&scene->owner, &changed->source, index, node));
    shape_invalidate_geometry(changed);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

tsz_status tsz_shape_set_node(tsz_scene *scene, tsz_shape shape, uint32_t index, const tsz_shape_node *node)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    return scene_leave(scene, set_node(scene, as_shape(found), index, node));
}

static tsz_status set_props(tsz_scene *scene, shape *changed, const tsz_shape_prop *props, uint32_t count)
{
    owner *owner = &scene->owner;
    if (count > TSZ_SHAPE_PROP_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u props are over the limit of %d in a shape", count, TSZ_SHAPE_PROP_LIMIT);
    }
    if (count) {
        TRY(REQUIRE(owner, props));
    }
    for (uint32_t i = 0; i < count; i++) {
        const float numbers[] = {props[i].at[0], props[i].at[1], props[i].scale, props[i].rotation};
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            if (!(fabsf(numbers[k]) <= (float)TSZ_SHAPE_COORDINATE_LIMIT)) {
                return FAIL(owner, TSZ_BAD_ARGUMENT, "prop %u has a number that is not finite or is beyond 1e9", i);
            }
        }
    }
    prop_array copy = {0};
    TRY(ARRAY_APPEND(owner, &copy, props, count));
    ARRAY_FREE(&changed->props);
    changed->props = copy;
    shape_invalidate_mesh(changed);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

tsz_status tsz_shape_set_props(tsz_scene *scene, tsz_shape shape, const tsz_shape_prop *props, uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    return scene_leave(scene, set_props(scene, as_shape(found), props, count));
}

tsz_status tsz_shape_get_props(tsz_scene *scene, tsz_shape shape, tsz_shape_prop *props, uint32_t capacity,
                               uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    return scene_leave(scene, array_give(&scene->owner, as_shape(found)->props.items, as_shape(found)->props.count,
                                         sizeof *props, props, capacity, count));
}
