// What the terrain's public calls share.
#ifndef TERRAIN_API_LOOKUP_H
#define TERRAIN_API_LOOKUP_H

#include "scene/scene.h"
#include "terrain/model/terrain.h"

static inline tsz_status terrain_enter(tsz_scene *scene, tsz_terrain handle, terrain_item **terrain)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_TERRAIN, &found));
    *terrain = (terrain_item *)found;
    return TSZ_OK;
}

// Checks a world position, and gives it as the terrain's own.
static inline tsz_status terrain_localize(owner *owner, const terrain_item *terrain, const double xz[2], double own[2])
{
    own[0] = xz[0] - terrain->item.placement.position[0];
    own[1] = xz[1] - terrain->item.placement.position[2];
    return height_field_check_position(owner, own[0], own[1]);
}

// Checks the arguments of a list that is written in place.
static inline tsz_status terrain_check_list(owner *owner, const void *list, uint32_t capacity, const uint32_t *count)
{
    TRY(REQUIRE(owner, count));
    return capacity > 0 ? REQUIRE(owner, list) : TSZ_OK;
}

#endif
