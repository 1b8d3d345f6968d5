// The GL calls for a run of beams: one instanced draw for each material and form. Only a mesh has vertices.
#include "beam/draw/programs.h"

static const struct attribute_row {
    GLint size;
    GLenum type;
    size_t offset;
} attributes[] = {
    {4, GL_FLOAT, offsetof(beam_instance, offset)},       {4, GL_FLOAT, offsetof(beam_instance, per_unit)},
    {3, GL_FLOAT, offsetof(beam_instance, length)},       {4, GL_UNSIGNED_INT, offsetof(beam_instance, first_corner)},
    {4, GL_UNSIGNED_BYTE, offsetof(beam_instance, tint)}, {1, GL_UNSIGNED_INT, offsetof(beam_instance, profile)},
};

enum { INSTANCE_ATTRIBUTES = (1 << COUNT_OF(attributes)) - 1 };

// A beam_instance serves `repeats` of GL's instances in a row.
static void point_at_instances(gl_device *device, const gl_buffer *buffer, size_t first, GLuint repeats,
                               GLuint location)
{
    gl_buffer_bind(device, buffer);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++, location++) {
        const struct attribute_row *row = &attributes[i];
        const void *offset = gl_offset(first * sizeof(beam_instance) + row->offset);
        if (row->type == GL_UNSIGNED_INT) {
            device->gl.VertexAttribIPointer(location, row->size, row->type, sizeof(beam_instance), offset);
        } else {
            device->gl.VertexAttribPointer(location, row->size, row->type, row->type == GL_UNSIGNED_BYTE,
                                           sizeof(beam_instance), offset);
        }
        device->gl.VertexAttribDivisor(location, repeats);
    }
}

enum { QUAD_INDICES = 6 };

// With indices, a quad runs the vertex shader four times and not six.
static tsz_status bind_quad_indices(gl_device *device, gl_buffer *buffer)
{
    if (buffer->bytes > 0) {
        gl_buffer_bind(device, buffer);
        return TSZ_OK;
    }
    static const uint8_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[INSTANCE_SEGMENT_LIMIT * QUAD_INDICES];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + corners[i % QUAD_INDICES]);
    }
    return gl_buffer_allocate(device, buffer, GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static tsz_status draw_range(gl_device *device, beam_pass_state *state, const beam_run *run, const beam_batch *batch,
                             beam_form form)
{
    const tsz_beam_material_desc *desc = &batch->material->data.desc;
    const instance_range *range = &batch->ranges[form];
    GLuint repeats = form == FORM_FLAT ? 1 : desc->strands;
    GLsizei instances = (GLsizei)(range->count * repeats);
    GLsizei segments = (GLsizei)range->segments;
    gl_set_depth(device, desc->depth_test, false);
    gl_set_attributes(device, INSTANCE_ATTRIBUTES);
    point_at_instances(device, &run->buffers[form], range->first, repeats, 0);
    if (form == FORM_FLAT || form == FORM_STRIPS) {
        gl_draw_arrays(device, GL_TRIANGLE_STRIP, 0, 2 * (segments + 1), instances);
        return TSZ_OK;
    }
    TRY(bind_quad_indices(device, &state->quad_indices));
    gl_draw_elements(device, GL_TRIANGLES, QUAD_INDICES * segments, GL_UNSIGNED_SHORT, 0, instances);
    return TSZ_OK;
}

static tsz_status draw_mesh(const beam_drawing *drawing, const beam_run *run, const beam_batch *batch)
{
    render_context *context = drawing->context;
    const tsz_beam_material_desc *desc = &batch->material->data.desc;
    const instance_range *range = &batch->ranges[FORM_MESH];
    mesh_mirror *bent = render_find_mirror(context, desc->mesh);
    TRY(mesh_bind(context, bent, INSTANCE_ATTRIBUTES << MESH_ATTRIBUTE_COUNT));
    point_at_instances(context->device, &run->buffers[FORM_MESH], range->first, desc->strands, MESH_ATTRIBUTE_COUNT);
    gl_set_depth(context->device, desc->depth_test, desc->depth_test);
    for (uint32_t part = 0; part < bent->part_count; part++) {
        gl_program *program;
        const beam_variant variant = {batch->material, FORM_MESH, range->has_profiles, bent, part};
        TRY(beam_use_program(drawing, &variant, &program));
        TRY(mesh_draw_part(context, drawing->frame, program, bent, part, BEAM_PICTURE_UNIT,
                           range->count * desc->strands));
    }
    gl_set_culling(context->device, false);
    return TSZ_OK;
}

tsz_status beam_draw_run(render_context *context, beam_pass_state *state, const frame *frame, const beam_view *view,
                         const beam_run *run)
{
    const beam_drawing drawing = {context, &state->lines, frame, view};
    gl_texture_bind(context->device, BEAM_CORNER_UNIT, &state->lines.texture.texture, SAMPLER_NEAREST);
    if (frame->view.scene_depth != 0) {
        const gl_texture borrowed = {.name = frame->view.scene_depth, .target = GL_TEXTURE_2D};
        gl_texture_bind(context->device, BEAM_DEPTH_UNIT, &borrowed, SAMPLER_NEAREST);
    }
    for (const beam_batch *batch = run->batches.items; batch < ARRAY_END(&run->batches); batch++) {
        for (beam_form form = 0; form < FORM_MESH; form++) {
            if (batch->ranges[form].count > 0) {
                const beam_variant variant = {batch->material, form, .has_profiles = batch->ranges[form].has_profiles};
                TRY(beam_use_program(&drawing, &variant, &(gl_program *){NULL}));
                TRY(draw_range(context->device, state, run, batch, form));
            }
        }
        if (batch->ranges[FORM_MESH].count > 0) {
            TRY(draw_mesh(&drawing, run, batch));
        }
    }
    return TSZ_OK;
}
