#include "shape/api/query.h"

static tsz_status build(query *asked, query_scope scope)
{
    if (scope == QUERY_WHOLE) {
        TRY(shape_get_whole(asked->owner, asked->shape, &asked->geometry));
    } else {
        asked->geometry = shape_get_geometry(asked->shape);
        TRY(carving_update(asked->owner, asked->geometry));
    }
    return geometry_get_layer(asked->owner, asked->geometry, asked->index, &asked->layer);
}

tsz_status query_enter(tsz_scene *scene, tsz_shape handle, int32_t layer, query_scope scope, query *asked)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_SHAPE, &found));
    *asked = (query){.owner = &scene->owner, .shape = (shape *)found, .index = layer};
    const tsz_status status = build(asked, scope);
    if (status != TSZ_OK) {
        scene_leave(scene, status);
        return status;
    }
    asked->plane = shape_plane(asked->shape, asked->geometry);
    asked->flipped = scene->world.y_axis == TSZ_Y_DOWN;
    return TSZ_OK;
}

tsz_status query_enter_list(tsz_scene *scene, tsz_shape handle, int32_t layer, query_scope scope, const void *list,
                            uint32_t capacity, const uint32_t *count, query *asked)
{
    TRY(query_enter(scene, handle, layer, scope, asked));
    if (!count || (capacity && !list)) {
        scene_leave(scene, FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "%s is null", count ? "the array" : "count"));
        return TSZ_BAD_ARGUMENT;
    }
    return TSZ_OK;
}

xy query_to_plane(const query *asked, const double position[3])
{
    xy at = {0, 0};
    for (size_t axis = 0; axis < 3; axis++) {
        const xy along = {asked->plane.axes[0][axis], asked->plane.axes[1][axis]};
        at = xy_advance(at, along, position[axis] - asked->plane.position[axis]);
    }
    return at;
}

void query_give_point(const query *asked, xy at, double *xyz, size_t index, uint32_t capacity)
{
    if (index < capacity) {
        transform_point(&asked->plane, (const double[3]){at.x, at.y, 0}, xyz + 3 * index);
    }
}

tsz_status query_get_bvh(const query *asked, shape_geometry *geometry, const segment_bvh **bvh)
{
    built_layer *layer = asked->layer;
    if (geometry != asked->geometry) {
        TRY(geometry_get_layer(asked->owner, geometry, asked->index, &layer));
    }
    return geometry_get_bvh(asked->owner, geometry, layer, bvh);
}

tsz_status query_test_point(const query *asked, xy at, bool *inside)
{
    const segment_bvh *bvh;
    TRY(query_get_bvh(asked, carving_find(asked->geometry, at), &bvh));
    *inside = segment_bvh_winding(bvh, at, NULL, NULL) > 0;
    return TSZ_OK;
}
