// Queries at world positions: heights, layers, rays and draped paths.
#include <math.h>

#include "terrain/api/lookup.h"
#include "terrain/model/sampler.h"

enum { HEIGHT_QUERY_LIMIT = 1 << 26, DRAPE_LIMIT = 1 << 20 };

static tsz_status find_chunk(owner *owner, const terrain_item *terrain, const double xz[2], int64_t *chunk)
{
    double own[2];
    TRY(REQUIRE(owner, chunk));
    TRY(terrain_localize(owner, terrain, xz, own));
    chunk_key key = height_field_find_chunk(&terrain->stream.field, own[0], own[1]);
    chunk[0] = key.x;
    chunk[1] = key.z;
    return TSZ_OK;
}

tsz_status tsz_terrain_find_chunk(tsz_scene *scene, tsz_terrain terrain, double x, double z, int64_t *chunk)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, find_chunk(&scene->owner, found, (const double[]){x, z}, chunk));
}

static tsz_status check_positions(owner *owner, const terrain_item *terrain, const double *xz, uint32_t count)
{
    if (count > HEIGHT_QUERY_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u positions are more than the limit of %d", count, HEIGHT_QUERY_LIMIT);
    }
    if (count > 0) {
        TRY(REQUIRE(owner, xz));
    }
    double own[2];
    for (size_t i = 0; i < count; i++) {
        TRY(terrain_localize(owner, terrain, xz + 2 * i, own));
    }
    return TSZ_OK;
}

static tsz_status get_heights(owner *owner, const terrain_item *terrain, const double *xz, uint32_t count,
                              double *heights, double *normals)
{
    TRY(check_positions(owner, terrain, xz, count));
    const double *position = terrain->item.placement.position;
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    for (size_t i = 0; i < count; i++) {
        cell_position at = sampler_locate(sampler.field, xz[2 * i] - position[0], xz[2 * i + 1] - position[2]);
        double height = sampler_height(&sampler, at, normals ? normals + 3 * i : NULL);
        if (heights) {
            heights[i] = sampler_is_hole(&sampler, at) ? NAN : position[1] + height;
        }
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_get_heights(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count,
                                   double *heights, double *normals)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, get_heights(&scene->owner, found, xz, count, heights, normals));
}

tsz_status tsz_terrain_get_height(tsz_scene *scene, tsz_terrain terrain, double x, double z, double *height,
                                  double *normal)
{
    return tsz_terrain_get_heights(scene, terrain, (const double[]){x, z}, 1, height, normal);
}

static void find_layer_weights(const terrain_item *terrain, const terrain_layers *layers, height_sampler *sampler,
                               const double own[2], float weights[TSZ_TERRAIN_LAYER_LIMIT])
{
    const cell_position at = sampler_locate(sampler->field, own[0], own[1]);
    double normal[3];
    const double height = sampler_height(sampler, at, normal);
    float by_rules[TSZ_TERRAIN_LAYER_LIMIT];
    layers_rule_shares(layers, climate_at(&terrain->desc, own[0], own[1]), height, normal, by_rules);
    sampler_paint(sampler, at, weights);
    float unpainted = 1;
    for (uint32_t i = 0; i < layers->count; i++) {
        unpainted -= weights[i];
    }
    const uint32_t count = sampler_is_hole(sampler, at) ? 0 : layers->count;
    for (uint32_t i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
        weights[i] = i < count ? weights[i] + fmaxf(unpainted, 0) * by_rules[i] : 0;
    }
}

static tsz_status get_layer_weights(owner *owner, const terrain_item *terrain, const double *xz, uint32_t count,
                                    float *weights)
{
    TRY(check_positions(owner, terrain, xz, count));
    if (count > 0) {
        TRY(REQUIRE(owner, weights));
    }
    const terrain_layers layers = terrain_drawn_layers(terrain);
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    for (size_t i = 0; i < count; i++) {
        double own[2];
        TRY(terrain_localize(owner, terrain, xz + 2 * i, own));
        find_layer_weights(terrain, &layers, &sampler, own, weights + TSZ_TERRAIN_LAYER_LIMIT * i);
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_get_layer_weights(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count,
                                         float *weights)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, get_layer_weights(&scene->owner, found, xz, count, weights));
}

static tsz_status check_point(owner *owner, const char *name, const double point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(point[axis]) <= WORLD_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "%s[%d] is not a number from -1e12 to 1e12", name, axis);
        }
    }
    return TSZ_OK;
}

static tsz_status cast_ray(owner *owner, const terrain_item *terrain, const double *origin, const double *direction,
                           double max_distance, tsz_terrain_hit *hit)
{
    TRY(REQUIRE(owner, origin));
    TRY(REQUIRE(owner, direction));
    TRY(check_point(owner, "origin", origin));
    double length = hypot(hypot(direction[0], direction[1]), direction[2]);
    if (!isfinite(length) || length == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the ray's direction is zero or not finite");
    }
    if (!isfinite(max_distance) || max_distance < 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "max_distance is negative or not finite");
    }
    const double *position = terrain->item.placement.position;
    double own[3];
    double unit[3];
    for (int axis = 0; axis < 3; axis++) {
        own[axis] = origin[axis] - position[axis];
        unit[axis] = direction[axis] / length;
    }
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    tsz_terrain_hit whole;
    TRY(sampler_cast_ray(owner, &sampler, own, unit, max_distance, &whole));
    for (int axis = 0; axis < 3 && whole.found; axis++) {
        whole.position[axis] += position[axis];
    }
    return struct_give(owner, "tsz_terrain_hit", &whole, sizeof whole, hit);
}

tsz_status tsz_terrain_cast_ray(tsz_scene *scene, tsz_terrain terrain, const double *origin, const double *direction,
                                double max_distance, tsz_terrain_hit *hit)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, cast_ray(&scene->owner, found, origin, direction, max_distance, hit));
}

typedef struct drape_request {
    const double *xz;
    uint32_t point_count;
    double lift;
    double tolerance;
    const double *origin;
    float *xyz;
    uint32_t capacity;

    uint32_t count;
    double shift[3]; // from the terrain's own coordinates to those that are written
    double from[2];  // the leg in hand
    double to[2];
} drape_request;

static void write_point(void *user, double along, double height)
{
    drape_request *request = user;
    if (request->count < request->capacity) {
        float *point = request->xyz + 3 * (size_t)request->count;
        point[0] = (float)(request->from[0] + along * (request->to[0] - request->from[0]) + request->shift[0]);
        point[1] = (float)(height + request->shift[1]);
        point[2] = (float)(request->from[1] + along * (request->to[1] - request->from[1]) + request->shift[2]);
    }
    request->count++;
}

static tsz_status check_drape(owner *owner, const terrain_item *terrain, const drape_request *request)
{
    if (!(fabs(request->lift) <= TERRAIN_HEIGHT_LIMIT) || !isfinite(request->tolerance) || request->tolerance < 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT,
                    "lift must be from -1000000 to 1000000, and tolerance finite and not negative");
    }
    if (request->origin) {
        TRY(check_point(owner, "origin", request->origin));
    }
    if (request->point_count > 0) {
        TRY(REQUIRE(owner, request->xz));
    }
    double cells_per_unit = terrain->desc.resolution / terrain->desc.chunk_size;
    double size = request->point_count;
    for (size_t i = 0; i < request->point_count && size <= DRAPE_LIMIT; i++) {
        const double *point = request->xz + 2 * i;
        double own[2];
        TRY(terrain_localize(owner, terrain, point, own));
        size += i > 0 ? hypot(point[0] - point[-2], point[1] - point[-1]) * cells_per_unit : 0;
    }
    if (size > DRAPE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the path has more than the limit of %d points and cells", DRAPE_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status drape(owner *owner, const terrain_item *terrain, drape_request *request, uint32_t *count)
{
    TRY(terrain_check_list(owner, request->xyz, request->capacity, count));
    TRY(check_drape(owner, terrain, request));
    for (int axis = 0; axis < 3; axis++) {
        request->shift[axis] = terrain->item.placement.position[axis] - (request->origin ? request->origin[axis] : 0);
    }
    request->shift[1] += request->lift;
    height_sampler sampler;
    sampler_init(&sampler, &terrain->stream.field, &terrain->stream.loaded);
    for (size_t i = 0; i < request->point_count; i++) {
        TRY(terrain_localize(owner, terrain, request->xz + 2 * (i > 0 ? i - 1 : 0), request->from));
        TRY(terrain_localize(owner, terrain, request->xz + 2 * i, request->to));
        // The first point is a leg of no length.
        sampler_drape_leg(&sampler, request->from, request->to, request->tolerance, write_point, request);
    }
    *count = request->count;
    return TSZ_OK;
}

tsz_status tsz_terrain_drape(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t point_count, double lift,
                             double tolerance, const double *origin, float *xyz, uint32_t capacity, uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    drape_request request = {
        .xz = xz,
        .point_count = point_count,
        .lift = lift,
        .tolerance = tolerance,
        .origin = origin,
        .xyz = xyz,
        .capacity = capacity,
    };
    return scene_leave(scene, drape(&scene->owner, found, &request, count));
}
