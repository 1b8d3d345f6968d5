#include "tilemap/draw/drawing.h"

#include <string.h>

enum { FEWEST_QUADS = 256, QUAD_VERTICES = 4, QUAD_INDICES = 6 };

// Depth is written a few steps of a 24-bit buffer behind the map, so that its layers in a later draw still pass.
#define DEPTH_BIAS 1e-6

tsz_status drawing_use_variant(drawing *drawing, const shader_source *source, tile_variant variant)
{
    int32_t constants[sizeof variant / sizeof(int32_t)];
    memcpy(constants, &variant, sizeof variant);
    return gl_program_use(drawing->device, source, constants, COUNT_OF(constants), &drawing->program);
}

tsz_status drawing_use(drawing *drawing, const shader_source *source, tile_variant variant, const layer_view *view,
                       const double anchor[2])
{
    variant.filtered = view->filtered;
    // Beside a filter a division costs nothing, and it saves compiling a second variant.
    variant.perspective = view->perspective || view->filtered;
    variant.linear_target = drawing->frame->linear;
    variant.depth_only = drawing->depth_only;
    TRY(drawing_use_variant(drawing, source, variant));

    float pixel_to_map[9];
    layer_view_from_pixels(view, anchor, pixel_to_map);
    UNIFORM(drawing, Matrix3fv, "pixel_to_map", 1, GL_FALSE, pixel_to_map);
    if (view->filtered) {
        UNIFORM(drawing, 1f, "least_width",
                drawing->map->desc.filter == TSZ_TILEMAP_FILTER_SMOOTH ? 1.0f : 1.0f / 1024);
    }
    if (variant.animated) {
        uint32_t frames[FRAME_VECTORS * 4];
        int32_t vectors = tileset_mirror_frames(drawing->map->tileset, drawing->frame->view.time, frames);
        UNIFORM(drawing, 4uiv, "frames", vectors, frames);
    }
    return TSZ_OK;
}

void drawing_bind(drawing *drawing, const char *name, uint32_t unit, const gl_texture *texture, uint32_t sampler)
{
    // Samplers of different types may not share a unit, even those that a variant never reads.
    UNIFORM(drawing, 1i, name, (GLint)unit);
    if (texture) {
        gl_texture_bind(drawing->device, unit, texture, sampler);
    }
}

void drawing_round_clip(const drawing *drawing, const double clip[4], float rounded[4])
{
    double away = drawing->frame->view.flags & TSZ_VIEW_REVERSED_Z ? -DEPTH_BIAS : DEPTH_BIAS;
    for (int i = 0; i < 4; i++) {
        rounded[i] = (float)(clip[i] + (i == 2 && drawing->depth_only ? away * clip[3] : 0));
    }
}

static tsz_status fill_quads(gl_device *device, drawing_tools *tools, size_t count, void *space)
{
    static const uint32_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    float *numbers = space;
    for (size_t i = 0; i < count * QUAD_VERTICES; i++) {
        numbers[i] = (float)i;
    }
    TRY(gl_buffer_allocate(device, &tools->vertex_numbers, GL_ARRAY_BUFFER, count * QUAD_VERTICES * sizeof *numbers,
                           numbers, GL_STATIC_DRAW));
    uint32_t *indices = space;
    for (uint32_t i = 0; i < count * QUAD_INDICES; i++) {
        indices[i] = i / QUAD_INDICES * QUAD_VERTICES + corners[i % QUAD_INDICES];
    }
    return gl_buffer_allocate(device, &tools->quad_indices, GL_ELEMENT_ARRAY_BUFFER,
                              count * QUAD_INDICES * sizeof *indices, indices, GL_STATIC_DRAW);
}

tsz_status drawing_bind_quads(drawing *drawing, int32_t count)
{
    gl_device *device = drawing->device;
    drawing_tools *tools = drawing->tools;
    if (count > tools->quads) {
        int32_t room = 2 * count > FEWEST_QUADS ? 2 * count : FEWEST_QUADS;
        void *space = memory_uninitialized(device->owner, (size_t)room, QUAD_INDICES * sizeof(uint32_t));
        tsz_status status = space ? fill_quads(device, tools, (size_t)room, space) : TSZ_OUT_OF_MEMORY;
        memory_release(space);
        tools->quads = status == TSZ_OK ? room : 0;
        TRY(status);
    }
    gl_buffer_bind(device, &tools->vertex_numbers);
    gl_buffer_bind(device, &tools->quad_indices);
    gl_set_attributes(device, 1);
    device->gl.VertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    return TSZ_OK;
}

tsz_status drawing_rectangle(drawing *drawing, const layer_view *view, const extent *area)
{
    float corners[4][4];
    for (int i = 0; i < 4; i++) {
        double clip[4];
        layer_view_to_clip(
            view, (double[2]){i & 1 ? area->high[0] : area->low[0], i & 2 ? area->high[1] : area->low[1]}, clip);
        drawing_round_clip(drawing, clip, corners[i]);
    }
    UNIFORM(drawing, 4fv, "corners", 4, corners[0]);
    TRY(drawing_bind_quads(drawing, 1));
    gl_draw_arrays(drawing->device, GL_TRIANGLE_STRIP, 0, 4, 1);
    return TSZ_OK;
}

void drawing_tint(const drawing *drawing, const tsz_tilemap_layer *layer, float tint[4])
{
    const float *given = layer->tint;
    frame_color(drawing->frame, (float[4]){given[0], given[1], given[2], given[3] * layer->opacity}, tint);
}

void drawing_tools_free(gl_device *device, drawing_tools *tools)
{
    gl_buffer_delete(device, &tools->vertex_numbers);
    gl_buffer_delete(device, &tools->quad_indices);
}
