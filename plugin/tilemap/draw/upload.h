// Brings a map's mirror from what was copied to what drawing needs, and reports what has changed to the view cache.
#ifndef TILEMAP_DRAW_UPLOAD_H
#define TILEMAP_DRAW_UPLOAD_H

#include "tilemap/draw/mirror.h"

// `set` is the mirror of the map's tileset, or null. Update its atlas afterwards.
tsz_status map_mirror_upload(render_context *context, map_mirror *map, tileset_mirror *set);

#endif
