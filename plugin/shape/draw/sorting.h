// Hands the details and props of a design with `y_sort` to the quad batch, which sorts them with sprites.
#ifndef SHAPE_DRAW_SORTING_H
#define SHAPE_DRAW_SORTING_H

#include "render/quad_batch.h"
#include "shape/draw/mesh_cache.h"

tsz_status sort_details(render_context *context, mesh_cache *cache, const frame *frame, shape_mirror *shape,
                        quad_batch *batch);

#endif
