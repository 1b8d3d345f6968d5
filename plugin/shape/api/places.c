// The public calls that find places on a shape: on its rims, along its paths, and those of its details.
#include "shape/api/query.h"

#include <stdlib.h>

#include "shape/model/clip.h"
#include "shape/model/mesher.h"

static tsz_status take_position(const query *asked, const double *position, xy *at)
{
    TRY(REQUIRE(asked->owner, position));
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(position[axis]) <= WORLD_LIMIT)) {
            return FAIL(asked->owner, TSZ_BAD_ARGUMENT, "the position is not finite, or is beyond %g", WORLD_LIMIT);
        }
    }
    *at = query_to_plane(asked, position);
    return TSZ_OK;
}

static void give_direction(const query *asked, xy direction, double xyz[3])
{
    for (int axis = 0; axis < 3; axis++) {
        xyz[axis] = direction.x * asked->plane.axes[0][axis] + direction.y * asked->plane.axes[1][axis];
    }
}

// ---- Rims ----

typedef struct rim_search {
    const query *asked;
    xy at;
    xy_box box; // in which the rim in hand is the true one
    bvh_point nearest;
    xy normal; // of its segment
    uint32_t variant;
} rim_search;

static bool is_in_box(const void *user, const bvh_point *candidate)
{
    return box_holds(((const rim_search *)user)->box, candidate->at);
}

static tsz_status search_rim(rim_search *search, shape_geometry *geometry, xy_box box)
{
    const segment_bvh *bvh;
    TRY(query_get_bvh(search->asked, geometry, &bvh));
    search->box = xy_box_grow(box, geometry->space.precision);
    if (segment_bvh_nearest(bvh, search->at, search->nearest.distance, is_in_box, search, &search->nearest)) {
        const contour_point *from = &bvh->rings->points.items[search->nearest.segment.from];
        search->normal =
            xy_right(xy_unit(xy_subtract(bvh->rings->points.items[search->nearest.segment.to].at, from->at)));
        search->variant = from->variant;
    }
    return TSZ_OK;
}

static bool may_be_nearer(void *user, xy_box box)
{
    const rim_search *search = user;
    return squared_distance_to_box(search->at, box) < search->nearest.distance * search->nearest.distance;
}

static tsz_status search_chunk(void *user, uint32_t index)
{
    rim_search *search = user;
    land_chunk *chunk = search->asked->geometry->carving->chunks.items[index];
    return search_rim(search, &chunk->geometry, chunk->box);
}

static tsz_status find_rim_point(const query *asked, const double *position, tsz_shape_rim_point *point)
{
    rim_search search = {.asked = asked, .nearest = {.distance = INFINITY}};
    TRY(take_position(asked, position, &search.at));
    const carving *carved = asked->geometry->carving;
    if (carved) {
        TRY(carving_visit(carved, &(chunk_visitor){may_be_nearer, search_chunk, &search, search.at}));
    } else {
        TRY(search_rim(&search, asked->geometry, EVERYWHERE));
    }
    if (isinf(search.nearest.distance)) {
        return FAIL(asked->owner, TSZ_NOT_FOUND, "the layer is empty, so it has no rim");
    }
    bool inside = false;
    TRY(query_test_point(asked, search.at, &inside));
    tsz_shape_rim_point found = {.variant = search.variant,
                                 .distance = inside ? -search.nearest.distance : search.nearest.distance};
    // Off the rim, the way to the position is the normal also at a corner.
    if (search.nearest.distance > asked->geometry->space.precision) {
        search.normal = xy_scale(xy_subtract(search.at, search.nearest.at), 1 / found.distance);
    }
    query_give_point(asked, search.nearest.at, found.position, 0, 1);
    give_direction(asked, search.normal, found.normal);
    return struct_give(asked->owner, "point", &found, sizeof found, point);
}

tsz_status tsz_shape_find_rim_point(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *position,
                                    tsz_shape_rim_point *point)
{
    query asked;
    TRY(query_enter(scene, shape, layer, QUERY_LOCAL, &asked));
    return scene_leave(scene, find_rim_point(&asked, position, point));
}

// ---- Paths ----

static int compare_sources(const void *outline, const void *source)
{
    const uint32_t wanted = *(const uint32_t *)outline;
    const uint32_t met = ((const path_source *)source)->outline;
    return (wanted > met) - (wanted < met);
}

static tsz_status get_path_point(const query *asked, uint32_t index, double distance, tsz_shape_path_point *point)
{
    shape_geometry *geometry = asked->geometry;
    if (!isfinite(distance)) {
        return FAIL(asked->owner, TSZ_BAD_ARGUMENT, "the distance is not finite");
    }
    const path_source_array *sources = &geometry->path_sources;
    const path_source *source =
        sources->count ? bsearch(&index, sources->items, sources->count, sizeof *source, compare_sources) : NULL;
    if (!source) {
        return FAIL(asked->owner, TSZ_NOT_FOUND, "outline %u is no open path with a length", index);
    }
    if (geometry->path_distances.count == 0) {
        TRY(contours_measure(asked->owner, &geometry->paths, &geometry->path_distances));
    }
    const contour path = geometry->paths.list.items[source - sources->items];
    const contour_point *points = geometry->paths.points.items + path.first;
    const double *distances = geometry->path_distances.items + path.first;
    uint32_t from = 0;
    for (uint32_t to = path.count - 1; to - from > 1;) {
        const uint32_t middle = (from + to) / 2;
        *(distances[middle] <= distance ? &from : &to) = middle;
    }
    const xy along = xy_subtract(points[from + 1].at, points[from].at);
    const double share = fmax(0, fmin((distance - distances[from]) / xy_length(along), 1));
    tsz_shape_path_point found = {.variant = points[from].variant, .length = distances[path.count - 1]};
    query_give_point(asked, xy_advance(points[from].at, along, share), found.position, 0, 1);
    give_direction(asked, xy_unit(along), found.direction);
    return struct_give(asked->owner, "point", &found, sizeof found, point);
}

tsz_status tsz_shape_get_path_point(tsz_scene *scene, tsz_shape shape, uint32_t index, double distance,
                                    tsz_shape_path_point *point)
{
    query asked;
    TRY(query_enter(scene, shape, TSZ_SHAPE_COLLIDER, QUERY_LOCAL, &asked));
    return scene_leave(scene, get_path_point(&asked, index, distance, point));
}

// ---- Details ----

static tsz_status list_near(const query *asked, xy at, double radius, sprite_array *sprites)
{
    if (!(radius >= 0 && radius <= WORLD_LIMIT)) {
        return FAIL(asked->owner, TSZ_BAD_ARGUMENT, "the radius must be from 0 to %g", WORLD_LIMIT);
    }
    mesher mesh = mesher_start(asked->owner, asked->geometry);
    if (mesh.design->counts[DESIGN_LAYERS] == 0) {
        return TSZ_OK;
    }
    built_layer *top;
    TRY(geometry_get_layer(asked->owner, asked->geometry, 0, &top));
    mesh.window = xy_box_grow(xy_box_of_segment(at, at), radius);
    return list_details(&mesh, top, sprites);
}

static tsz_shape_placed_detail describe_detail(const query *asked, const sprite *placed)
{
    tsz_shape_placed_detail detail = {.width = (float)placed->width,
                                      .rotation = (float)(xy_turn((xy){0, 1}, placed->up) / RADIANS_PER_DEGREE),
                                      .detail =
                                          placed->picture - asked->geometry->design->first_picture[DESIGN_DETAILS],
                                      .scattered = placed->scattered};
    query_give_point(asked, placed->at, detail.position, 0, 1);
    return detail;
}

tsz_status tsz_shape_find_details(tsz_scene *scene, tsz_shape shape, const double *position, double radius,
                                  tsz_shape_placed_detail *details, uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, TSZ_SHAPE_COLLIDER, QUERY_LOCAL, details, capacity, count, &asked));
    xy at = {0, 0};
    sprite_array sprites = {0};
    tsz_status status = take_position(&asked, position, &at);
    if (status == TSZ_OK) {
        status = list_near(&asked, at, radius, &sprites);
    }
    if (status == TSZ_OK) {
        *count = 0;
        for (size_t i = 0; i < sprites.count; i++) {
            if (xy_distance(sprites.items[i].at, at) <= radius && (*count)++ < capacity) {
                details[*count - 1] = describe_detail(&asked, &sprites.items[i]);
            }
        }
    }
    ARRAY_FREE(&sprites);
    return scene_leave(scene, status);
}
