#include "terrain/model/terrain.h"

#include <math.h>

#include "terrain/model/sampler.h"

static void destroy(object *destroyed)
{
    terrain_item *terrain = (terrain_item *)destroyed;
    for (uint32_t i = 0; i < COUNT_OF(terrain->images); i++) {
        object_unuse(terrain->images[i]);
    }
    for (uint32_t i = 0; i < terrain->scatter_count * SCATTER_MESHES; i++) {
        object_unuse(terrain->meshes[i / SCATTER_MESHES][i % SCATTER_MESHES]);
    }
    memory_release(terrain->scatter);
    removals_free(&terrain->removals);
    stream_destroy(&terrain->stream);
}

static tsz_status place(item *placed, owner *owner, const tsz_placement *placement, const transform *transform)
{
    (void)placed;
    (void)transform;
    for (int axis = 0; axis < 3; axis++) {
        if (placement->rotation[axis] != 0 || placement->scale[axis] != 1) {
            return FAIL(owner, TSZ_BAD_ARGUMENT,
                        "a terrain takes no rotation or scale; change its height and wavelength");
        }
    }
    return TSZ_OK;
}

// A horizontal unit vector toward the highest ground within `reach` of the origin, but not into the sun.
static void find_summit(height_sampler *sampler, double reach, const float sun[3], double toward[2])
{
    enum { HEADINGS = 24, STEPS = 8 };
    double highest = -INFINITY;
    for (int heading = 0; heading < HEADINGS; heading++) {
        double x = sin(2 * PI * heading / HEADINGS);
        double z = -cos(2 * PI * heading / HEADINGS);
        for (int step = STEPS; step <= 2 * STEPS && x * sun[0] + z * sun[2] <= 0; step++) {
            double distance = 0.5 * reach * step / STEPS;
            double height = sampler_height(sampler, sampler_locate(sampler->field, x * distance, z * distance), NULL);
            if (height > highest) {
                highest = height;
                toward[0] = x;
                toward[1] = z;
            }
        }
    }
}

// Toward its middle from the side of its last row, so that it lies as in its picture, and from as far as shows it
// whole.
static void look_at_heightmap(const terrain_item *terrain, height_sampler *sampler, tsz_camera *camera)
{
    const heightmap *map = &sampler->field->heightmap;
    const double size[2] = {heightmap_end(map, 0) - map->desc.at[0], heightmap_end(map, 1) - map->desc.at[1]};
    const double x = map->desc.at[0] + 0.5 * size[0];
    const double z = map->desc.at[1] + 0.5 * size[1];
    const double distance = fmin(0.4 * terrain->desc.view_distance, fmax(size[0], size[1]));
    const double below = sampler_height(sampler, sampler_locate(sampler->field, x, z + distance), NULL);
    const double eye[3] = {x, fmax(below, map->highest) + 0.4 * distance, z + distance};
    const double target[3] = {x, 0.5 * (map->lowest + map->highest), z};
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = terrain->item.placement.position[axis] + eye[axis];
        camera->target[axis] = terrain->item.placement.position[axis] + target[axis];
    }
}

// Over the origin and clear of the ground ahead, facing the hills, with the horizon in the upper part of the picture.
static void suggest_camera(item *viewed, tsz_camera *camera)
{
    enum { STEPS = 16 };
    const terrain_item *terrain = (const terrain_item *)viewed;
    const height_field *field = &terrain->stream.field;
    double reach = fmin(0.6 * terrain->desc.view_distance, 2 * terrain->desc.wavelength);
    height_sampler sampler;
    sampler_init(&sampler, field, &terrain->stream.loaded);
    camera->type = TSZ_CAMERA_3D;
    if (field->heightmap.samples) {
        look_at_heightmap(terrain, &sampler, camera);
        return;
    }
    double toward[2] = {0, -1};
    find_summit(&sampler, reach, terrain->desc.sun_direction, toward);
    double ground = -INFINITY;
    for (int step = 0; step < STEPS; step++) {
        double distance = 0.3 * reach * step / STEPS;
        ground = fmax(
            ground, sampler_height(&sampler, sampler_locate(field, toward[0] * distance, toward[1] * distance), NULL));
    }
    const double eye[3] = {0, ground + 0.08 * reach, 0};
    const double gaze[3] = {toward[0], -0.15, toward[1]};
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = viewed->placement.position[axis] + eye[axis];
        camera->target[axis] = camera->eye[axis] + reach * gaze[axis];
    }
}

static double get_reach(const item *viewed)
{
    const terrain_item *terrain = (const terrain_item *)viewed;
    return terrain->desc.view_distance + fmax(terrain->desc.height, height_field_extent(&terrain->stream.field));
}

const object_class terrain_class = {
    .kind = TSZ_KIND_TERRAIN,
    .destroy = destroy,
    .place = place,
    .suggest_camera = suggest_camera,
    .get_reach = get_reach,
};
