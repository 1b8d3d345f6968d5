// Turns a layer's tile objects into records for the sprite shader.
#ifndef TILEMAP_DRAW_PROPS_H
#define TILEMAP_DRAW_PROPS_H

#include "tilemap/draw/mirror.h"

tsz_status props_update(render_context *context, tileset_mirror *set, layer_mirror *layer);

#endif
