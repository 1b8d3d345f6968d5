// Draws one batch of shapes, layer by layer.
#ifndef SHAPE_DRAW_DRAW_H
#define SHAPE_DRAW_DRAW_H

#include "shape/draw/lod.h"
#include "shape/draw/merge.h"

tsz_status batch_draw(render_context *context, layer_merger *merger, const frame *frame, const shape_batch *batch,
                      const visible_set *visible);
// Links the programs that a design can need.
tsz_status design_warm_up(render_context *context, const frame *frame, shape_pool *pool);

#endif
