// The merged outlines of a map's solid parts, and the polylines of its objects.
#ifndef TILEMAP_MODEL_COLLIDER_H
#define TILEMAP_MODEL_COLLIDER_H

#include "base/contours.h"
#include "tilemap/model/tilemap.h"

// Adds an object's outline to `rings`, or to `paths` if it is a polyline. Those may be null. Points, texts and tiles
// have none. `tolerance` is how far a curve's segments may stray.
tsz_status map_object_trace(owner *owner, const tsz_map_object *traced, xy offset, double tolerance, contours *rings,
                            contours *paths);

// Fills an empty set with rings in map space, which turn from +x toward +y around what is solid: the cells of the
// terrains or, with none, the shapes of the tiles.
tsz_status collider_build(owner *owner, const tilemap *map, const uint32_t *terrains, uint32_t terrain_count,
                          contours *rings);

#endif
