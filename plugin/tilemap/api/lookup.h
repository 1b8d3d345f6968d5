// What the tile map system's public calls share: entering with a handle, and checking a part's number.
#ifndef TILEMAP_API_LOOKUP_H
#define TILEMAP_API_LOOKUP_H

#include "scene/scene.h"
#include "tilemap/model/fields.h"
#include "tilemap/model/tilemap.h"

static inline tsz_status enter_tilemap(tsz_scene *scene, tsz_tilemap handle, tilemap **map)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_TILEMAP, &found));
    *map = (tilemap *)found;
    return TSZ_OK;
}

static inline tsz_status enter_tileset(tsz_scene *scene, tsz_tileset handle, tileset **set)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_TILESET, &found));
    *set = (tileset *)found;
    return TSZ_OK;
}

// Checks an index of a TSZ_MAP_PART_, of which there are `count`.
tsz_status check_part(owner *owner, uint32_t part, uint32_t index, size_t count);

// Gives a part's properties for a change that no public call makes.
tsz_status map_part_edit_properties(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                    property_list **list);

// Refuses a count that is longer than its list, where the list is still the one that the library holds.
tsz_status check_own_list(owner *owner, const char *name, const void *list, uint32_t count, const void *own_list,
                          uint32_t own_count);

#endif
