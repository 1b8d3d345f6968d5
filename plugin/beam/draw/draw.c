// The GL calls for a run of beams: one draw for each material and form, and one more for a glow.
#include "base/matrix.h"
#include "beam/draw/batches.h"

extern const shader_source beam_capsules_shader;
extern const shader_source beam_flat_shader;
extern const shader_source beam_strips_shader;

typedef enum beam_technique { TECHNIQUE_GLOW, TECHNIQUE_CAPSULES, TECHNIQUE_STRIPS, TECHNIQUE_FLAT } beam_technique;

static const struct technique_row {
    const shader_source *shader;
    beam_form form;
    GLenum mode;
} techniques[] = {
    [TECHNIQUE_GLOW] = {&beam_capsules_shader, FORM_STRANDS, GL_TRIANGLES},
    [TECHNIQUE_CAPSULES] = {&beam_capsules_shader, FORM_STRANDS, GL_TRIANGLES},
    [TECHNIQUE_STRIPS] = {&beam_strips_shader, FORM_STRANDS, GL_TRIANGLE_STRIP},
    [TECHNIQUE_FLAT] = {&beam_flat_shader, FORM_FLAT, GL_TRIANGLE_STRIP},
};

enum { CORNER_UNIT, PICTURE_UNIT };

static const struct attribute_row {
    GLint size;
    GLenum type;
    size_t offset;
} attributes[] = {
    {4, GL_FLOAT, offsetof(beam_instance, offset)},       {4, GL_FLOAT, offsetof(beam_instance, per_unit)},
    {4, GL_FLOAT, offsetof(beam_instance, length)},       {3, GL_UNSIGNED_INT, offsetof(beam_instance, first_corner)},
    {4, GL_UNSIGNED_BYTE, offsetof(beam_instance, tint)},
};

// One draw call in the making.
typedef struct beam_call {
    render_context *context;
    const beam_lines *lines;
    const frame *frame;
    const beam_view *view;
    const material_mirror *mirror;
    beam_technique technique;
    gl_program *program;
} beam_call;

static GLint uniform(const beam_call *call, const char *name)
{
    return gl_uniform(call->context->device, call->program, name);
}

static void set_float(const beam_call *call, const char *name, float value)
{
    call->context->device->gl.Uniform1f(uniform(call, name), value);
}

// The constants are those of shaders/beam/variants.glsl.
static tsz_status use_program(beam_call *call)
{
    const beam_material_data *material = &call->mirror->data;
    const tsz_beam_material_desc *desc = &material->desc;
    const beam_clock *clock = &call->mirror->clock;
    bool radiant = desc->core > 0.0f || desc->glow > 0.0f;
    bool full_gradient =
        material->color_count > 2 || clock->rate[MOTION_GRADIENT] != 0.0 || clock->start[MOTION_GRADIENT] != 0.0;
    // Each variant costs a compile. Capsules are few, so they do without those that only save a few instructions.
    bool capsules = techniques[call->technique].mode == GL_TRIANGLES;
    bool glow = call->technique == TECHNIQUE_GLOW;
    const int32_t constants[] = {
        call->frame->linear,
        desc->blend == TSZ_BEAM_BLEND_ALPHA,
        radiant || capsules,
        full_gradient,
        desc->style == TSZ_BEAM_STYLE_TUBE && !glow,
        desc->image != 0 && !glow,
        material_flattens(desc) || capsules,
        call->technique == TECHNIQUE_FLAT ? (int32_t)desc->strands : 1,
        glow,
        desc->pulse > 0.0f || capsules,
        !call->frame->linear && !radiant && !full_gradient && !capsules,
    };
    return gl_program_use(call->context->device, techniques[call->technique].shader, constants, COUNT_OF(constants),
                          &call->program);
}

static void set_line_uniforms(const beam_call *call)
{
    const GladGLContext *gl = &call->context->device->gl;
    const tsz_beam_material_desc *desc = &call->mirror->data.desc;
    float motion[MOTION_COUNT];
    for (int i = 0; i < MOTION_COUNT; i++) {
        motion[i] = beam_clock_read(&call->mirror->clock, i, call->frame->view.time);
    }
    // A taper too short to divide by is as good as none.
    bool tapers = desc->taper > 1e-9f;
    float half_width = 0.5f * desc->width;
    gl->Uniform1i(uniform(call, "corners"), CORNER_UNIT);
    gl->Uniform1i(uniform(call, "row_shift"), call->lines->texture.row_shift);
    gl->UniformMatrix4fv(uniform(call, "to_clip"), 1, GL_FALSE, call->view->to_clip);
    gl->Uniform4fv(uniform(call, "eye"), 1, call->view->eye);
    gl->Uniform1f(uniform(call, "pixels_per_unit"), call->view->pixels_per_unit);
    gl->Uniform1i(uniform(call, "snap"), (GLint)desc->snap);
    set_float(call, "turn_rate", 1.0f / desc->reference_length);
    set_float(call, "taper_rate", tapers ? 1.0f / desc->taper : 0.0f);
    set_float(call, "taper_bias", tapers ? 0.0f : 1.0f);
    set_float(call, "helix_radius", desc->radius);
    set_float(call, "strand_radius", half_width);
    set_float(call, "glow_width", material_strand_reach(desc) - half_width);
    set_float(call, "twist_phase", motion[MOTION_TWIST]);
    set_float(call, "pulse_phase", motion[MOTION_PULSE]);
    set_float(call, "gradient_phase", motion[MOTION_GRADIENT]);
    set_float(call, "image_phase", motion[MOTION_IMAGE]);
}

static void set_color_uniforms(const beam_call *call)
{
    const GladGLContext *gl = &call->context->device->gl;
    const beam_material_data *material = &call->mirror->data;
    const tsz_beam_material_desc *desc = &material->desc;
    // A single stop is given twice.
    uint32_t count = material->color_count > 1 ? material->color_count : 2;
    float colors[TSZ_BEAM_COLOR_LIMIT][4];
    for (uint32_t stop = 0; stop < count; stop++) {
        const float *color = material->colors[stop % material->color_count];
        for (int i = 0; i < 4; i++) {
            colors[stop][i] = i < 3 ? color[i] * color[3] : color[3];
        }
    }
    gl->Uniform4fv(uniform(call, "colors"), (GLsizei)count, colors[0]);
    gl->Uniform1i(uniform(call, "last_color"), (GLint)count - 1);
    set_float(call, "edge_softness", desc->softness);
    set_float(call, "core_strength", desc->core);
    set_float(call, "glow_strength", desc->glow);
    set_float(call, "pulse_depth", desc->pulse);
    gl->Uniform1f(uniform(call, "intensity"), desc->intensity);
}

static tsz_status set_strand_uniforms(const beam_call *call)
{
    const GladGLContext *gl = &call->context->device->gl;
    const tsz_beam_material_desc *desc = &call->mirror->data.desc;
    gl->Uniform1i(uniform(call, "strands"), (GLint)desc->strands);
    gl->Uniform1f(uniform(call, "flat_pixels"), material_flattens(desc) ? FLAT_RADIUS_PIXELS : 0.0f);
    gl->Uniform1i(uniform(call, "sorts_halves"), material_sorts_halves(desc));
    if (desc->image != 0) {
        int32_t flags;
        TRY(image_cache_bind(call->context->images, desc->image, PICTURE_UNIT, SAMPLER_MIPMAPS + SAMPLER_REPEAT,
                             &flags));
        gl->Uniform1i(uniform(call, "picture"), PICTURE_UNIT);
        gl->Uniform1i(uniform(call, "picture_flags"), flags);
    }
    return TSZ_OK;
}

static void set_capsule_uniforms(const beam_call *call)
{
    const GladGLContext *gl = &call->context->device->gl;
    const frame *frame = call->frame;
    const float *given = call->mirror->data.desc.light;
    double light[3] = {given[0], given[1], given[2]};
    vector_normalize(light);
    float on_screen[2];
    for (int axis = 0; axis < 2; axis++) {
        const double *row = frame->relative_to_clip + axis;
        double direction[3] = {row[0], row[4], row[8]};
        vector_normalize(direction);
        on_screen[axis] = (float)vector_dot(light, direction);
    }
    const int32_t *box = frame->view.viewport;
    const float half[2] = {0.5f * (float)box[2], 0.5f * (float)box[3]};
    gl->Uniform4f(uniform(call, "viewport"), (float)box[0] + half[0], (float)box[1] + half[1], half[0], half[1]);
    gl->Uniform3f(uniform(call, "light"), on_screen[0], on_screen[1], (float)vector_dot(light, frame->toward_eye));
    gl->Uniform1f(uniform(call, "mirror"), frame->mirrored ? -1.0f : 1.0f);
}

// An instance serves `strips` instances in a row.
static void point_at_instances(gl_device *device, const gl_buffer *buffer, size_t first, GLuint strips)
{
    gl_buffer_bind(device, buffer);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        const struct attribute_row *row = &attributes[i];
        const void *offset = gl_offset(first * sizeof(beam_instance) + row->offset);
        if (row->type == GL_UNSIGNED_INT) {
            device->gl.VertexAttribIPointer(i, row->size, row->type, sizeof(beam_instance), offset);
        } else {
            device->gl.VertexAttribPointer(i, row->size, row->type, row->type == GL_UNSIGNED_BYTE,
                                           sizeof(beam_instance), offset);
        }
        device->gl.VertexAttribDivisor(i, strips);
    }
}

static tsz_status draw_technique(beam_call *call, const beam_run *run, const beam_batch *batch,
                                 beam_technique technique)
{
    gl_device *device = call->context->device;
    const struct technique_row *row = &techniques[technique];
    const instance_range *range = &batch->ranges[row->form];
    const tsz_beam_material_desc *desc = &batch->material->data.desc;
    if (range->count == 0) {
        return TSZ_OK;
    }
    call->mirror = batch->material;
    call->technique = technique;
    TRY(use_program(call));
    set_line_uniforms(call);
    set_color_uniforms(call);
    GLuint strips = 1;
    if (row->form == FORM_STRANDS) {
        TRY(set_strand_uniforms(call));
        strips = desc->strands;
    }
    GLsizei vertices = 2 * ((GLsizei)range->segments + 1);
    if (row->mode == GL_TRIANGLES) {
        set_capsule_uniforms(call);
        vertices = 6 * (GLsizei)range->segments;
    }
    gl_set_depth(device, desc->depth_test, false);
    point_at_instances(device, &run->buffers[row->form], range->first, strips);
    gl_draw_arrays(device, row->mode, 0, vertices, (GLsizei)(range->count * strips));
    return TSZ_OK;
}

tsz_status beam_draw_run(render_context *context, const beam_lines *lines, const frame *frame, const beam_run *run)
{
    beam_call call = {.context = context, .lines = lines, .frame = frame, .view = &run->view};
    gl_set_attributes(context->device, (1u << COUNT_OF(attributes)) - 1);
    gl_texture_bind(context->device, CORNER_UNIT, &lines->texture.texture, SAMPLER_NEAREST);
    for (size_t i = 0; i < run->batches.count; i++) {
        const beam_batch *batch = &run->batches.items[i];
        const tsz_beam_material_desc *desc = &batch->material->data.desc;
        bool wide = batch->ranges[FORM_STRANDS].wide > 0 || desc->style == TSZ_BEAM_STYLE_TUBE;
        TRY(draw_technique(&call, run, batch, TECHNIQUE_FLAT));
        if (desc->glow > 0.0f) {
            TRY(draw_technique(&call, run, batch, TECHNIQUE_GLOW));
        }
        TRY(draw_technique(&call, run, batch, wide ? TECHNIQUE_CAPSULES : TECHNIQUE_STRIPS));
    }
    return TSZ_OK;
}
