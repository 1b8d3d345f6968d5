// Drawing a map's layers: what the one-pass path and the sprite path share.
#ifndef TILEMAP_DRAW_DRAWING_H
#define TILEMAP_DRAW_DRAWING_H

#include "tilemap/draw/layer_view.h"

// The constants of shaders/tilemap/variants.glsl.
typedef struct tile_variant {
    int32_t channels;
    int32_t animated;
    int32_t tinted;
    int32_t filtered;
    int32_t perspective;
    int32_t paged;
    int32_t linear_target;
    int32_t depth_only;
    int32_t interlocking;
} tile_variant;

// GL objects that all maps use. Zeroed, it is ready.
typedef struct drawing_tools {
    gl_buffer vertex_numbers;
    gl_buffer quad_indices;
    int32_t quads;
} drawing_tools;

// One map being drawn.
typedef struct drawing {
    render_context *context;
    gl_device *device;
    const frame *frame;
    drawing_tools *tools;
    struct view_caches *caches;
    const map_mirror *map;
    bool depth_only;
    gl_program *program;
} drawing;

enum { UNIT_ATLAS, UNIT_INDEX, UNIT_TABLE, UNIT_PICTURES };

tsz_status drawing_use_variant(drawing *drawing, const shader_source *source, tile_variant variant);
// Makes a program current, with what follows from the frame and the view filled in, and sets the uniforms of
// pixel.glsl, filter.glsl and lookup.glsl.
tsz_status drawing_use(drawing *drawing, const shader_source *source, tile_variant variant, const layer_view *view,
                       const double anchor[2]);
// Sets a uniform of the current program: UNIFORM(drawing, 2iv, "name", 1, values).
#define UNIFORM(drawing, type, name, ...)                                                                              \
    (drawing)->device->gl.Uniform##type(gl_uniform((drawing)->device, (drawing)->program, name), __VA_ARGS__)
// `name` is a sampler's, and a literal.
void drawing_bind(drawing *drawing, const char *name, uint32_t unit, const gl_texture *texture, uint32_t sampler);
// Rounds a position or a direction in clip space to floats.
void drawing_round_clip(const drawing *drawing, const double clip[4], float rounded[4]);
// Binds the vertices and the indices of at least so many quads.
tsz_status drawing_bind_quads(drawing *drawing, int32_t count);
// Draws a rectangle of a layer, for a vertex shader that takes its `corners`.
tsz_status drawing_rectangle(drawing *drawing, const layer_view *view, const extent *area);
// A layer's tint and opacity, for the target.
void drawing_tint(const drawing *drawing, const tsz_tilemap_layer *layer, float tint[4]);
void drawing_tools_free(gl_device *device, drawing_tools *tools);

#endif
