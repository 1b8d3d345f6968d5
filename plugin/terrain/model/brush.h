// Brushes, which change the land around a point or along a path.
#ifndef TERRAIN_MODEL_BRUSH_H
#define TERRAIN_MODEL_BRUSH_H

#include "terrain/model/edits.h"

enum { BRUSH_POINT_LIMIT = 1 << 20 };

// `path` holds `count` checked points, at least one, of three numbers in the terrain's own coordinates.
tsz_status brush_list_edits(owner *owner, const height_field *field, const tsz_terrain_brush *brush, const double *path,
                            size_t count, edit_list *edits);

#endif
