// Divides a map's layers into planes, and keeps their index textures up to date.
#ifndef RENDER_TILEMAP_PLANES_H
#define RENDER_TILEMAP_PLANES_H

#include "render/tilemap/resolve.h"

tsz_status planes_update(render_context *context, map_mirror *mirror, resolve_space *space);

#endif
