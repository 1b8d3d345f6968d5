#include "terrain/terrain.h"

#include <math.h>

#include "terrain/probe.h"

static void destroy(object *destroyed)
{
    terrain_item *terrain = (terrain_item *)destroyed;
    for (uint32_t i = 0; i < terrain->layers.count; i++) {
        object_unuse(terrain->images[i]);
    }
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

// Over the origin, clear of the ground ahead, looking along -z with the horizon in the upper part of the picture.
static void suggest_camera(item *viewed, tsz_camera *camera)
{
    enum { STEPS = 16 };
    const terrain_item *terrain = (const terrain_item *)viewed;
    const land *land = &terrain->stream.land;
    double ahead = fmin(0.5 * terrain->desc.view_distance, 2 * terrain->desc.wavelength);
    land_probe probe;
    probe_init(&probe, land, &terrain->stream.loaded);
    double ground = -INFINITY;
    for (int step = 0; step < STEPS; step++) {
        ground = fmax(ground, probe_height(&probe, probe_locate(land, 0, -0.4 * ahead * step / STEPS), NULL));
    }
    const double *position = viewed->placement.position;
    double eye = position[1] + ground + 0.12 * ahead;
    camera->type = TSZ_CAMERA_3D;
    camera->eye[0] = camera->target[0] = position[0];
    camera->eye[1] = eye;
    camera->eye[2] = position[2];
    camera->target[1] = eye - 0.22 * ahead;
    camera->target[2] = position[2] - ahead;
}

static double get_reach(const item *viewed)
{
    const terrain_item *terrain = (const terrain_item *)viewed;
    return terrain->desc.view_distance + fmax(terrain->desc.height, terrain->stream.land.supplied_extent);
}

const object_class terrain_class = {
    .kind = TSZ_KIND_TERRAIN,
    .noun = "terrain",
    .destroy = destroy,
    .place = place,
    .suggest_camera = suggest_camera,
    .get_reach = get_reach,
};
