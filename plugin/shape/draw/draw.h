// Draws one batch of shapes.
#ifndef SHAPE_DRAW_DRAW_H
#define SHAPE_DRAW_DRAW_H

#include "shape/draw/batches.h"
#include "shape/draw/merge.h"

typedef struct shape_painter {
    layer_merger merger;
    uint32_array visible_slots;
} shape_painter;

tsz_status painter_draw(render_context *context, shape_painter *painter, const frame *frame,
                        const batch_planner *planner, const shape_batch *batch);
void painter_free(gl_device *device, shape_painter *painter);

#endif
