// Divides a map's layers into planes, and keeps their index textures up to date.
#ifndef TILEMAP_DRAW_PLANES_H
#define TILEMAP_DRAW_PLANES_H

#include "tilemap/draw/resolve.h"

tsz_status planes_update(render_context *context, map_mirror *mirror, resolve_space *space);

#endif
