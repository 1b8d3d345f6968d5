#include "beam/draw/programs.h"

#include <cglm/vec3.h>

#include "base/matrix.h"

extern const shader_source beam_flat_shader;
extern const shader_source beam_glow_shader;
extern const shader_source beam_mesh_shader;
extern const shader_source beam_quads_shader;
extern const shader_source beam_strips_shader;

static const shader_source *const shaders[FORM_COUNT] = {
    [FORM_GLOW] = &beam_glow_shader,   [FORM_FLAT] = &beam_flat_shader, [FORM_STRIPS] = &beam_strips_shader,
    [FORM_QUADS] = &beam_quads_shader, [FORM_MESH] = &beam_mesh_shader,
};

// In a depth-only view, what is fainter than this writes nothing.
#define DEPTH_MIN_ALPHA 0.25f
// A parallel view whose depth changes by less over the length of a pixel cannot sort a mesh's triangles. They then get
// depths of their own, half of which go to what lies within so many pixels of the beam's plane.
#define MIN_DEPTH_PER_PIXEL 1e-8
#define OWN_DEPTH_PIXELS 4096.0

// They follow the public styles.
enum { STYLE_MESH = TSZ_BEAM_STYLE_FLAT + 1, STYLE_WINDING_MESH };

// A mesh and a flat band that covers are surfaces, which may lie on the host's floor.
static bool fades_into_depth(const frame *frame, const tsz_beam_material_desc *desc)
{
    bool is_surface = desc->mesh != 0 || (desc->style == TSZ_BEAM_STYLE_FLAT && desc->blend == TSZ_BEAM_BLEND_ALPHA);
    return frame->view.scene_depth != 0 && !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY) && desc->depth_test &&
           desc->depth_fade > 0.0f && !is_surface;
}

static int32_t style_of(const tsz_beam_material_desc *desc, beam_form form)
{
    if (form == FORM_MESH) {
        return desc->wind_repeats ? STYLE_WINDING_MESH : STYLE_MESH;
    }
    return form == FORM_GLOW ? TSZ_BEAM_STYLE_RIBBON : (int32_t)desc->style;
}

// The constants are those of shaders/beam/variants.glsl. Each list of them costs a compile, so a constant is for what
// would cost much as a uniform, and only in the forms where it would.
static tsz_status choose_program(gl_device *device, const frame *frame, const beam_variant *variant,
                                 gl_program **program)
{
    const beam_form form = variant->form;
    const beam_material_data *data = &variant->material->data;
    const tsz_beam_material_desc *desc = &data->desc;
    const beam_clock *clock = &variant->material->clock;
    bool moves = clock->rate[MOTION_GRADIENT] != 0.0 || clock->start[MOTION_GRADIENT] != 0.0;
    int32_t full_gradient = data->color_count > 1 && !beam_has_even_stops(data) ? 2 : data->color_count > 2 || moves;
    int32_t style = style_of(desc, form);
    bool textured =
        variant->mesh ? variant->mesh->parts[variant->part].image != 0 : desc->image != 0 && form != FORM_GLOW;
    bool core = desc->core > 0.0f && form != FORM_GLOW;
    bool plain = !frame->linear && !core && !full_gradient && !textured && !(desc->glow > 0.0f && form == FORM_FLAT) &&
                 style < TSZ_BEAM_STYLE_FLAT;
    bool depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    bool joins = form == FORM_QUADS && desc->radius == 0.0f;
    const int32_t constants[] = {
        frame->linear,
        plain,
        full_gradient,
        !plain || desc->pulse > 0.0f || desc->softness > 0.0f,
        textured,
        style < TSZ_BEAM_STYLE_FLAT && (form != FORM_STRIPS || !plain || material_uses_form(desc, FORM_FLAT, false)),
        (desc->blend == TSZ_BEAM_BLEND_ALPHA || depth_only) && style != TSZ_BEAM_STYLE_TUBE && !joins,
        form == FORM_FLAT ? (int32_t)desc->strands : 1,
        style,
        joins,
        variant->has_profiles,
        fades_into_depth(frame, desc),
    };
    return gl_program_use(device, shaders[form], constants, COUNT_OF(constants), program);
}

tsz_status beam_link_programs(render_context *context, const frame *frame, const material_mirror *material,
                              bool has_profiles)
{
    const tsz_beam_material_desc *desc = &material->data.desc;
    beam_variant variant = {material, .has_profiles = has_profiles, .mesh = render_find_mirror(context, desc->mesh)};
    for (; variant.form < FORM_COUNT; variant.form++) {
        uint32_t parts = variant.mesh ? variant.mesh->part_count : 1;
        parts = material_uses_form(desc, variant.form, frame->view.flags & TSZ_VIEW_DEPTH_ONLY) ? parts : 0;
        for (variant.part = 0; variant.part < parts; variant.part++) {
            TRY(choose_program(context->device, frame, &variant, &(gl_program *){NULL}));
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
    if (!beam_has_even_stops(material)) {
        SET(current, 4fv, "color_places", TSZ_BEAM_COLOR_LIMIT / 4, material->places);
    }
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

// Both rows take a fragment's x, y and depth, and 1. Their quotient is its distance along the direction of view.
static void set_depth_uniforms(const current_program *current, const frame *frame, float fade)
{
    const int32_t *box = frame->view.viewport;
    const bool zero_to_one = frame->view.flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE;
    const double scales[3] = {2.0 / box[2], 2.0 / box[3], zero_to_one ? 1 : 2};
    const double shifts[4] = {-1 - box[0] * scales[0], -1 - box[1] * scales[1], zero_to_one ? 0 : -1, 1};
    double rows[2][4] = {{0}};
    for (size_t i = 0; i < 4; i++) {
        const double *column = frame->clip_to_relative + 4 * i;
        const double values[2] = {
            vector_dot(frame->eye, frame->toward_eye) * column[3] - vector_dot(column, frame->toward_eye), column[3]};
        for (int row = 0; row < 2; row++) {
            rows[row][i] += i < 3 ? values[row] * scales[i] : 0;
            rows[row][3] += values[row] * shifts[i];
        }
    }
    float rounded[8];
    for (int i = 0; i < 8; i++) {
        rounded[i] = (float)rows[i / 4][i % 4];
    }
    SET(current, 4fv, "depth_rows", 2, rounded);
    SET(current, 1f, "depth_fade_rate", 1.0f / fmaxf(fade, 1e-20f));
}

static void set_own_depth(const current_program *current, const frame *frame)
{
    const double *to_clip = frame->relative_to_clip;
    const double slope = vector_dot((double[3]){to_clip[2], to_clip[6], to_clip[10]}, frame->toward_eye);
    const bool is_2d = !frame->perspective && fabs(slope) < MIN_DEPTH_PER_PIXEL * frame->pixels_per_unit &&
                       fabs(frame->toward_eye[2]) > 0.9999 && !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    const double step = is_2d ? -frame->pixels_per_unit / OWN_DEPTH_PIXELS : 0;
    const float near_end = frame->view.flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? 0.0f : -1.0f;
    SET(current, 4f, "own_depth", (float)(step * frame->toward_eye[0]), (float)(step * frame->toward_eye[1]),
        (float)(step * frame->toward_eye[2]), frame->view.flags & TSZ_VIEW_REVERSED_Z ? near_end : 1.0f);
}

static void set_mesh_uniforms(const current_program *current, const mesh_mirror *bent, const float light[3])
{
    const bounds *box = &bent->geometry->box;
    vec3 unit_light;
    glm_vec3_normalize_to((float *)light, unit_light);
    SET(current, 3fv, "world_light", 1, unit_light);
    SET(current, 3f, "mesh_extent", (float)box->minimum[2], (float)box->maximum[2],
        (float)fmax(-box->minimum[0], box->maximum[0]));
}

tsz_status beam_use_program(const beam_drawing *drawing, const beam_variant *variant, gl_program **program)
{
    const frame *frame = drawing->frame;
    const beam_form form = variant->form;
    const tsz_beam_material_desc *desc = &variant->material->data.desc;
    TRY(choose_program(drawing->context->device, frame, variant, program));
    const current_program current = {drawing->context->device, *program};
    set_view_uniforms(&current, frame, drawing->view);
    set_helix_uniforms(&current, variant->material, frame->view.time);
    set_color_uniforms(&current, &variant->material->data);
    if (form == FORM_GLOW || form == FORM_QUADS) {
        set_quad_uniforms(&current, frame, drawing->view, desc->light);
    } else if (variant->mesh) {
        set_mesh_uniforms(&current, variant->mesh, desc->light);
        set_own_depth(&current, frame);
        SET(&current, 1f, "wind_rate", 1.0f / fmaxf((float)desc->wind_repeats, 1.0f));
    }
    const bool fades = fades_into_depth(frame, desc);
    if (fades) {
        set_depth_uniforms(&current, frame,
                           fmaxf(desc->depth_fade, form == FORM_GLOW ? material_strand_reach(desc) : 0));
    }
    SET(&current, 1f, "sorts_halves", material_sorts_halves(desc) ? 1.0f : 0.0f);
    SET(&current, 1i, "corners", BEAM_CORNER_UNIT);
    SET(&current, 1i, "row_shift", drawing->lines->texture.row_shift);

    // Some drivers want a texture behind every sampler, also one that the variant never reads.
    bool textured = desc->image != 0 && form != FORM_GLOW;
    int32_t flags = 0;
    if (textured) {
        TRY(image_cache_bind(drawing->context->images, desc->image, BEAM_PICTURE_UNIT, SAMPLER_MIPMAPS + SAMPLER_REPEAT,
                             &flags));
    }
    SET(&current, 1i, "picture", textured ? BEAM_PICTURE_UNIT : BEAM_CORNER_UNIT);
    SET(&current, 1i, "picture_flags", flags);
    SET(&current, 1i, "scene_depth", fades ? BEAM_DEPTH_UNIT : BEAM_CORNER_UNIT);
    return TSZ_OK;
}
