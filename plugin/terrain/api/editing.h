// What the calls that change the land share with each other and with scene files.
#ifndef TERRAIN_API_EDITING_H
#define TERRAIN_API_EDITING_H

#include "terrain/api/lookup.h"
#include "terrain/model/edits.h"

// Refuses a height past the limit, more paint than a vertex holds, or a hole that is neither 0 nor 1.
tsz_status terrain_check_points(owner *owner, edit_plane plane, const void *points, size_t count);
// As edits_finish, and tells renderers.
tsz_status terrain_finish_edits(tsz_scene *scene, terrain_item *terrain, tsz_status listed, edit_list *edits);
// Gives a terrain another heightmap, which shares `samples` and `file`. Either may be null.
tsz_status terrain_replace_heightmap(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_heightmap *desc,
                                     const heightmap_samples *samples, const char *file);

#endif
