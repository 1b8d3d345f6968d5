// Draws cells that are only a few pixels wide, for which a quad each would cost more than their pixels do.
#ifndef TILEMAP_DRAW_OVERVIEW_H
#define TILEMAP_DRAW_OVERVIEW_H

#include "tilemap/draw/painter.h"

// A layer of cells is drawn as an overview where a square unit covers fewer pixels than this.
double overview_threshold(const map_mirror *map, const layer_mirror *layer);

// Draws the cells that reach into `area`, but for those of `hole`, which it then sets to the box that it has drawn.
// `pixels` is the most that a square unit covers there. `kept` is made again unless it serves.
tsz_status overview_draw(const painter *painter, const sublayer *part, overview *kept, xy_box area, double pixels,
                         cell_box *hole);

#endif
