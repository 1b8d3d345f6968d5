// The public calls that give a shape's geometry to the game.
#include "shape/api/query.h"
#include "shape/model/triangulate.h"

tsz_status tsz_shape_get_layer_count(tsz_scene *scene, tsz_shape shape, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shape, TSZ_KIND_SHAPE, &found));
    if (count) {
        *count = ((struct shape *)found)->data->counts[DESIGN_LAYERS];
    }
    return scene_leave(scene, REQUIRE(&scene->owner, count));
}

tsz_status tsz_shape_get_area(tsz_scene *scene, tsz_shape shape, int32_t layer, double *area)
{
    query asked;
    TRY(query_enter(scene, shape, layer, QUERY_WHOLE, &asked));
    if (area) {
        *area = asked.layer->region.area;
    }
    return scene_leave(scene, REQUIRE(&scene->owner, area));
}

// Where one of the rim's points is in the public list.
static uint32_t public_index(const query *asked, uint32_t index)
{
    return asked->flipped ? (uint32_t)asked->layer->region.rim.points.count - 1 - index : index;
}

tsz_status tsz_shape_get_points(tsz_scene *scene, tsz_shape shape, int32_t layer, double *xyz, uint32_t capacity,
                                uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, layer, QUERY_WHOLE, xyz, capacity, count, &asked));
    const region *filled = &asked.layer->region;
    const contours *paths = &asked.geometry->paths;
    uint32_t rim_count = (uint32_t)filled->rim.points.count;
    for (uint32_t i = 0; i < rim_count; i++) {
        query_give_point(&asked, filled->rim.points.items[i].at, xyz, public_index(&asked, i), capacity);
    }
    for (uint32_t i = 0; i < paths->points.count; i++) {
        xy at = xy_add(paths->points.items[i].at, layer_path_shift(asked.layer));
        query_give_point(&asked, at, xyz, rim_count + i, capacity);
    }
    *count = (uint32_t)(rim_count + paths->points.count);
    return scene_leave(scene, TSZ_OK);
}

tsz_status tsz_shape_get_contours(tsz_scene *scene, tsz_shape shape, int32_t layer, tsz_shape_outline *contours,
                                  uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, layer, QUERY_WHOLE, contours, capacity, count, &asked));
    const struct contours *rim = &asked.layer->region.rim;
    const struct contours *paths = &asked.geometry->paths;
    *count = (uint32_t)(rim->list.count + paths->list.count);
    for (size_t i = 0; i < *count && i < capacity; i++) {
        if (i < rim->list.count) {
            contours[i] = (tsz_shape_outline){rim->list.items[asked.flipped ? rim->list.count - 1 - i : i].count, 0};
        } else {
            contours[i] = (tsz_shape_outline){paths->list.items[i - rim->list.count].count, 1};
        }
    }
    return scene_leave(scene, TSZ_OK);
}

tsz_status tsz_shape_get_triangles(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t *indices,
                                   uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, layer, QUERY_WHOLE, indices, capacity, count, &asked));
    uint32_array *triangles = &asked.layer->triangles;
    if (triangles->count == 0) {
        tsz_status status = triangulate(&scene->owner, &asked.layer->region, 0, triangles);
        if (status != TSZ_OK) {
            ARRAY_FREE(triangles);
            return scene_leave(scene, status);
        }
    }
    *count = (uint32_t)(triangles->count / 3);
    for (size_t i = 0; i < *count && i < capacity; i++) {
        for (size_t k = 0; k < 3; k++) {
            indices[3 * i + k] = public_index(&asked, triangles->items[3 * i + (asked.flipped ? 2 - k : k)]);
        }
    }
    return scene_leave(scene, TSZ_OK);
}

static tsz_status test_points(owner *owner, const query *asked, const double *xyz, uint32_t count, uint32_t *inside)
{
    enum { TESTED_POINT_LIMIT = 1 << 24 };
    if (count == 0) {
        return TSZ_OK;
    }
    if (count > TESTED_POINT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u points are over the limit of %d in a call", count, TESTED_POINT_LIMIT);
    }
    TRY(REQUIRE(owner, xyz));
    TRY(REQUIRE(owner, inside));
    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        if (!isfinite(xyz[i])) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "point %zu is not finite", i / 3);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool holds = false;
        TRY(query_test_point(asked, query_to_plane(asked, xyz + 3 * i), &holds));
        inside[i] = holds;
    }
    return TSZ_OK;
}

tsz_status tsz_shape_test_points(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *xyz, uint32_t count,
                                 uint32_t *inside)
{
    query asked;
    TRY(query_enter(scene, shape, layer, QUERY_LOCAL, &asked));
    return scene_leave(scene, test_points(&scene->owner, &asked, xyz, count, inside));
}

tsz_status tsz_shape_get_crossings(tsz_scene *scene, tsz_shape shape, double *xyz, uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, TSZ_SHAPE_COLLIDER, QUERY_WHOLE, xyz, capacity, count, &asked));
    const xy_array *crossings = &asked.geometry->crossings;
    for (size_t i = 0; i < crossings->count; i++) {
        query_give_point(&asked, crossings->items[i], xyz, i, capacity);
    }
    *count = (uint32_t)crossings->count;
    return scene_leave(scene, TSZ_OK);
}
