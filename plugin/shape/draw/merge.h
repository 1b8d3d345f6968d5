// Blends a translucent layer once, however many shapes overlap in it. The host may have no stencil or depth buffer
// to spare, so the layer goes into a render target of our own, keeping the maximum, and from there onto the target.
#ifndef SHAPE_DRAW_MERGE_H
#define SHAPE_DRAW_MERGE_H

#include "render/pass.h"

typedef struct layer_merger {
    gl_texture texture; // sRGB, premultiplied
    gl_buffer corners;
    gl_saved_target saved_target;
    float rectangle[4];
} layer_merger;

// Whether the viewport fits a texture.
bool merger_is_possible(const gl_device *device, const frame *frame);
// Sends draws into the texture. They must stay within `box`, in the world. After a failure there is nothing to end.
tsz_status merger_begin(render_context *context, layer_merger *merger, const frame *frame, const bounds *box);
void merger_end(gl_device *device, layer_merger *merger);
// Blends the texture onto the target, at the depth of `plane`; if that is null, with no depth test.
tsz_status merger_draw(gl_device *device, layer_merger *merger, const frame *frame, const transform *plane);
tsz_status merger_warm_up(gl_device *device, const frame *frame);
void merger_free(gl_device *device, layer_merger *merger);

#endif
