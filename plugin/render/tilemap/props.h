// Turns a layer's tile objects into records for the sprite shader.
#ifndef RENDER_TILEMAP_PROPS_H
#define RENDER_TILEMAP_PROPS_H

#include "render/tilemap/map_mirror.h"

tsz_status props_update(render_context *context, tileset_mirror *set, layer_mirror *layer);

#endif
