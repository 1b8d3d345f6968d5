#include "beam/draw/programs.h"

#include <cglm/vec3.h>

extern const shader_source beam_flat_shader;
extern const shader_source beam_glow_shader;
extern const shader_source beam_quads_shader;
extern const shader_source beam_strips_shader;

static const shader_source *const shaders[FORM_COUNT] = {
    [FORM_GLOW] = &beam_glow_shader,
    [FORM_FLAT] = &beam_flat_shader,
    [FORM_STRIPS] = &beam_strips_shader,
    [FORM_QUADS] = &beam_quads_shader,
};

// In a depth-only view, what is fainter than this writes nothing.
#define DEPTH_MIN_ALPHA 0.25f

// The constants are those of shaders/beam/variants.glsl. Each list of them costs a compile, so a constant is for what
// would cost much as a uniform, and only in the forms where it would.
static tsz_status choose_program(gl_device *device, const frame *frame, const material_mirror *material, beam_form form,
                                 gl_program **program)
{
    const tsz_beam_material_desc *desc = &material->data.desc;
    const beam_clock *clock = &material->clock;
    bool full_gradient =
        material->data.color_count > 2 || clock->rate[MOTION_GRADIENT] != 0.0 || clock->start[MOTION_GRADIENT] != 0.0;
    bool textured = desc->image != 0 && form != FORM_GLOW;
    bool core = desc->core > 0.0f && form != FORM_GLOW;
    bool plain = !frame->linear && !core && !full_gradient && !textured && !(desc->glow > 0.0f && form == FORM_FLAT);
    bool depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    bool tube = form == FORM_QUADS && desc->style == TSZ_BEAM_STYLE_TUBE;
    bool joins = form == FORM_QUADS && desc->radius == 0.0f;
    const int32_t constants[] = {
        frame->linear,
        plain,
        full_gradient,
        !plain || desc->pulse > 0.0f || desc->softness > 0.0f,
        textured,
        form != FORM_STRIPS || !plain || material_uses_form(desc, FORM_FLAT, false),
        (desc->blend == TSZ_BEAM_BLEND_ALPHA || depth_only) && !tube && !joins,
        form == FORM_FLAT ? (int32_t)desc->strands : 1,
        tube,
        joins,
    };
    return gl_program_use(device, shaders[form], constants, COUNT_OF(constants), program);
}

tsz_status beam_link_programs(render_context *context, const frame *frame, const material_mirror *material)
{
    for (beam_form form = 0; form < FORM_COUNT; form++) {
        gl_program *program;
        if (material_uses_form(&material->data.desc, form, frame->view.flags & TSZ_VIEW_DEPTH_ONLY)) {
            TRY(choose_program(context->device, frame, material, form, &program));
        }
    }
    return TSZ_OK;
}

// ---- Uniforms ----

typedef struct current_program {
    gl_device *device;
    gl_program *program;
} current_program;

#define SET(current, type, name, ...)                                                                                  \
    (current)->device->gl.Uniform##type(gl_uniform((current)->device, (current)->program, name), __VA_ARGS__)

static void set_view_uniforms(const current_program *current, const frame *frame, const beam_view *view)
{
    SET(current, Matrix4fv, "to_clip", 1, GL_FALSE, view->to_clip);
    SET(current, 4fv, "eye", 1, view->eye);
    SET(current, 1f, "pixels_per_unit", view->pixels_per_unit);
    SET(current, 3fv, "toward_screen", 1, view->toward_screen);
    SET(current, 3f, "anchor", (float)(view->anchor[0] - frame->view.origin[0]),
        (float)(view->anchor[1] - frame->view.origin[1]), (float)(view->anchor[2] - frame->view.origin[2]));
    SET(current, 1f, "wide_pixels", WIDE_PIXELS);
    SET(current, 1f, "depth_slope", view->depth_slope);
    SET(current, 1f, "near_w", frame->perspective ? view->near_w : 0.0f);
    SET(current, 1f, "min_alpha", view->depth_only ? DEPTH_MIN_ALPHA : -1.0f);
}

static void set_helix_uniforms(const current_program *current, const material_mirror *material, double time)
{
    const tsz_beam_material_desc *desc = &material->data.desc;
    // A taper too short to divide by is as good as none.
    bool tapers = desc->taper > 1e-9f;
    SET(current, 1i, "strand_count", (GLint)desc->strands);
    SET(current, 1i, "snap", (GLint)desc->snap);
    SET(current, 1f, "turn_rate", 1.0f / desc->reference_length);
    SET(current, 1f, "taper_rate", tapers ? 1.0f / desc->taper : 0.0f);
    SET(current, 1f, "taper_bias", tapers ? 0.0f : 1.0f);
    SET(current, 1f, "helix_radius", desc->radius);
    SET(current, 1f, "strand_radius", 0.5f * desc->width);
    SET(current, 1f, "glow_width", material_strand_reach(desc) - 0.5f * desc->width);
    SET(current, 1f, "flat_pixels", material_uses_form(desc, FORM_FLAT, false) ? FLAT_RADIUS_PIXELS : 0.0f);
    SET(current, 1f, "twist_phase", beam_clock_read(&material->clock, MOTION_TWIST, time));
    SET(current, 1f, "pulse_phase", beam_clock_read(&material->clock, MOTION_PULSE, time));
    SET(current, 1f, "gradient_phase", beam_clock_read(&material->clock, MOTION_GRADIENT, time));
    SET(current, 1f, "image_phase", beam_clock_read(&material->clock, MOTION_IMAGE, time));
}

static void set_color_uniforms(const current_program *current, const beam_material_data *material)
{
    const tsz_beam_material_desc *desc = &material->desc;
    // A single stop is given twice.
    uint32_t count = material->color_count > 1 ? material->color_count : 2;
    float colors[TSZ_BEAM_COLOR_LIMIT][4];
    for (uint32_t stop = 0; stop < count; stop++) {
        const float *color = material->colors[stop % material->color_count];
        glm_vec3_scale((float *)color, color[3], colors[stop]);
        colors[stop][3] = color[3];
    }
    SET(current, 4fv, "colors", (GLsizei)count, colors[0]);
    SET(current, 1i, "last_color", (GLint)count - 1);
    SET(current, 1f, "edge_softness", desc->softness);
    SET(current, 1f, "core_strength", desc->core);
    SET(current, 1f, "glow_strength", desc->glow);
    SET(current, 1f, "pulse_depth", desc->pulse);
    SET(current, 1f, "intensity", desc->intensity);
    SET(current, 1f, "alpha_blend", desc->blend == TSZ_BEAM_BLEND_ALPHA ? 1.0f : 0.0f);
}

static void set_quad_uniforms(const current_program *current, const frame *frame, const beam_view *view,
                              const float world_light[3])
{
    const int32_t *box = frame->view.viewport;
    const float half[2] = {0.5f * (float)box[2], 0.5f * (float)box[3]};
    SET(current, 2fv, "viewport_half", 1, half);
    SET(current, 2f, "viewport_middle", (float)box[0] + half[0], (float)box[1] + half[1]);
    SET(current, 1f, "mirror", frame->mirrored ? -1.0f : 1.0f);
    SET(current, 4fv, "near_plane", 1, view->near_plane);
    // Under a 2D camera, depth is the order of layers and no distance.
    SET(current, 1f, "glow_lift", frame->perspective || fabs(frame->toward_eye[2]) < 0.9999 ? 1.0f : 0.0f);

    const float *to_clip = view->to_clip;
    vec3 axes[3] = {{to_clip[0], to_clip[4], to_clip[8]}, {to_clip[1], to_clip[5], to_clip[9]}};
    glm_vec3_copy((float *)view->toward_screen, axes[2]);
    vec3 unit_light;
    vec3 light;
    glm_vec3_normalize_to((float *)world_light, unit_light);
    for (int i = 0; i < 3; i++) {
        light[i] = glm_vec3_dot(unit_light, axes[i]) / glm_vec3_norm(axes[i]);
    }
    SET(current, 3fv, "light", 1, light);
}

tsz_status beam_use_program(render_context *context, const beam_lines *lines, const frame *frame, const beam_view *view,
                            const material_mirror *material, beam_form form)
{
    const tsz_beam_material_desc *desc = &material->data.desc;
    current_program current = {.device = context->device};
    TRY(choose_program(context->device, frame, material, form, &current.program));
    set_view_uniforms(&current, frame, view);
    set_helix_uniforms(&current, material, frame->view.time);
    set_color_uniforms(&current, &material->data);
    if (form == FORM_GLOW || form == FORM_QUADS) {
        set_quad_uniforms(&current, frame, view, desc->light);
    }
    SET(&current, 1f, "sorts_halves", material_sorts_halves(desc) ? 1.0f : 0.0f);
    SET(&current, 1i, "corners", BEAM_CORNER_UNIT);
    SET(&current, 1i, "row_shift", lines->texture.row_shift);

    // Some drivers want a texture behind every sampler, also one that the variant never reads.
    bool textured = desc->image != 0 && form != FORM_GLOW;
    int32_t flags = 0;
    if (textured) {
        TRY(image_cache_bind(context->images, desc->image, BEAM_PICTURE_UNIT, SAMPLER_MIPMAPS + SAMPLER_REPEAT,
                             &flags));
    }
    SET(&current, 1i, "picture", textured ? BEAM_PICTURE_UNIT : BEAM_CORNER_UNIT);
    SET(&current, 1i, "picture_flags", flags);
    return TSZ_OK;
}
