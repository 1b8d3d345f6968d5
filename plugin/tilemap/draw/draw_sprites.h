// The sprite path, for tiles that do not each fill a cell of an orthogonal grid, and for tile objects.
#ifndef TILEMAP_DRAW_DRAW_SPRITES_H
#define TILEMAP_DRAW_DRAW_SPRITES_H

#include "tilemap/draw/drawing.h"

tsz_status draw_sprite_plane(drawing *drawing, const layer_mirror *layer, uint32_t plane_number);
tsz_status draw_props(drawing *drawing, const layer_mirror *layer);

#endif
