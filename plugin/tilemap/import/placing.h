// For importers that make several items of one file.
#ifndef TILEMAP_IMPORT_PLACING_H
#define TILEMAP_IMPORT_PLACING_H

#include "scene/scene.h"
#include "tilemap/model/tilemap.h"

// Items that one world or project gives.
enum { IMPORTED_MAP_LIMIT = 4096 };

// Names a map, and puts its top left corner at a point that is given with y down.
static inline tsz_status place_imported_map(tsz_scene *scene, tsz_tilemap map, const char *name, const double corner[2],
                                            int32_t order)
{
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.position[0] = corner[0];
    placement.position[1] = tilemap_y_sign(scene->world.y_axis) * corner[1] + 0.0; // which leaves no negative zero
    placement.order = order;
    TRY(tsz_item_set_placement(scene, map, &placement));
    return tsz_object_set_name(scene, map, name);
}

#endif
