#include "gl/guard.h"

#include <string.h>

#include "gl/device.h"

// From the compatibility profile, from WebGL and from versions above the floor, which the loader does not declare.
enum {
    ALPHA_TEST = 0x0BC0,
    POLYGON_STIPPLE = 0x0B42,
    DEPTH_BOUNDS_TEST = 0x8890,
    UNPACK_FLIP_Y_WEBGL = 0x9240,
    UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
};

// What a context must have for a row to apply.
enum {
    ANY = 1,
    DESKTOP = 2,
    COMPATIBILITY = 4,
    CLIP_CONTROL = 8,
    CLIP_DISTANCES = 16,
    DEPTH_CLAMP = 32,
    SRGB_SWITCH = 64,
    SAMPLE_MASK = 128,
    FEEDBACK_QUERY = 256,
    DEPTH_BOUNDS = 512,
    WEBGL = 1024,
};

// A depth-only view inherits what is of STAGE_COLOR, as a shadow map needs.
enum { STAGE_DRAW = 1, STAGE_UPLOAD = 2, STAGE_COLOR = 4 };
enum { PROGRAM_ROW = 0 };

typedef struct state_row state_row;

struct state_row {
    GLenum names[4]; // what to query; one name may give several values
    void (*set)(gl_device *device, const state_row *row, const guard_value *value);
    uint32_t needs;
    uint32_t stage;
    bool varies;         // it is set as the draw goes, so it is always restored
    guard_value neutral; // else it has this value throughout, and is touched only if the host's differs
};

void gl_guard_enable(gl_device *device, GLenum capability, bool enabled)
{
    const GladGLContext *gl = &device->gl;
    bool indexed = (capability == GL_BLEND && gl->Enablei) || (capability == GL_SCISSOR_TEST && gl->ViewportIndexedfv);
    if (indexed) {
        (enabled ? gl->Enablei : gl->Disablei)(capability, 0);
    } else {
        (enabled ? gl->Enable : gl->Disable)(capability);
    }
}

void gl_guard_blend_factors(gl_device *device, const GLint factors[4])
{
    if (device->gl.BlendFuncSeparateiARB) {
        device->gl.BlendFuncSeparateiARB(0, factors[0], factors[1], factors[2], factors[3]);
    } else {
        device->gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

// The advanced equations of KHR_blend_equation_advanced cannot be set separately.
void gl_guard_blend_equations(gl_device *device, const GLint equations[2])
{
    const GladGLContext *gl = &device->gl;
    bool same = equations[0] == equations[1];
    if (gl->BlendEquationiARB) {
        same ? gl->BlendEquationiARB(0, equations[0]) : gl->BlendEquationSeparateiARB(0, equations[0], equations[1]);
    } else {
        same ? gl->BlendEquation(equations[0]) : gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

void gl_guard_color_mask(gl_device *device, const GLint mask[4])
{
    if (device->gl.ColorMaski) {
        device->gl.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        device->gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
}

void gl_guard_viewport(gl_device *device, const GLfloat viewport[4])
{
    if (device->gl.ViewportIndexedfv) {
        device->gl.ViewportIndexedfv(0, viewport);
    } else {
        device->gl.Viewport((GLint)viewport[0], (GLint)viewport[1], (GLsizei)viewport[2], (GLsizei)viewport[3]);
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a statement.
#define SETTER(name, statement)                                                                                        \
    static void name(gl_device *device, const state_row *row, const guard_value *value)                                \
    {                                                                                                                  \
        const GladGLContext *gl = &device->gl;                                                                         \
        const GLint *v = value->ints;                                                                                  \
        (void)gl, (void)v, (void)row;                                                                                  \
        statement;                                                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
SETTER(set_switch, gl_guard_enable(device, row->names[0], v[0] != 0))
SETTER(set_pixel_store, gl->PixelStorei(row->names[0], v[0]))
// A program that the host deleted while it was current has died by now, and cannot come back.
SETTER(set_program, gl->UseProgram(device->guard.program_deleted && !gl->IsProgram(v[0]) ? 0 : v[0]))
SETTER(set_vertex_array, gl->BindVertexArray(v[0]))
SETTER(set_array_buffer, gl->BindBuffer(GL_ARRAY_BUFFER, v[0]))
SETTER(set_unpack_buffer, gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, v[0]))
SETTER(set_active_texture, gl->ActiveTexture(v[0]))
SETTER(set_viewport, gl_guard_viewport(device, value->floats))
SETTER(set_blend_factors, gl_guard_blend_factors(device, v))
SETTER(set_blend_equations, gl_guard_blend_equations(device, v))
SETTER(set_color_mask, gl_guard_color_mask(device, v))
SETTER(set_depth_function, gl->DepthFunc(v[0]))
SETTER(set_depth_mask, gl->DepthMask(v[0]))
SETTER(set_cull_face, gl->CullFace(v[0]))
SETTER(set_front_face, gl->FrontFace(v[0]))
SETTER(set_clip_control, gl->ClipControl(v[0], v[1]))
SETTER(set_provoking_vertex, gl->ProvokingVertex(v[0]))
SETTER(set_polygon_mode, !device->compatibility || v[0] == v[1] ? gl->PolygonMode(GL_FRONT_AND_BACK, v[0])
                         : (gl->PolygonMode(GL_FRONT, v[0]), gl->PolygonMode(GL_BACK, v[1])))

#define VARYING(needs, setter, ...) {{__VA_ARGS__}, setter, needs, STAGE_DRAW, true, {{0}}}
#define FIXED(needs, setter, name, ...) {{name}, setter, needs, STAGE_DRAW, false, {{__VA_ARGS__}}}
#define OFF(needs, name) FIXED(needs, set_switch, name, 0)
#define OFF_FOR_COLOR(needs, name) {{name}, set_switch, needs, STAGE_COLOR, false, {{0}}}
#define UNPACK(needs, setter, name, value) {{name}, setter, needs, STAGE_UPLOAD, false, {{value}}}

// Inherited, and so not here: the framebuffer, the scissor, the stencil, the depth range and multisampling.
static const state_row rows[] = {
    [PROGRAM_ROW] = VARYING(ANY, set_program, GL_CURRENT_PROGRAM),
    VARYING(ANY, set_vertex_array, GL_VERTEX_ARRAY_BINDING),
    VARYING(ANY, set_array_buffer, GL_ARRAY_BUFFER_BINDING),
    VARYING(ANY, set_active_texture, GL_ACTIVE_TEXTURE),
    VARYING(ANY, set_viewport, GL_VIEWPORT),
    VARYING(ANY, set_switch, GL_BLEND),
    VARYING(ANY, set_blend_factors, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA),
    VARYING(ANY, set_blend_equations, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA),
    VARYING(ANY, set_color_mask, GL_COLOR_WRITEMASK),
    VARYING(ANY, set_switch, GL_DEPTH_TEST),
    VARYING(ANY, set_depth_function, GL_DEPTH_FUNC),
    VARYING(ANY, set_depth_mask, GL_DEPTH_WRITEMASK),
    VARYING(ANY, set_switch, GL_CULL_FACE),
    VARYING(ANY, set_front_face, GL_FRONT_FACE),
    VARYING(SRGB_SWITCH, set_switch, GL_FRAMEBUFFER_SRGB),
    VARYING(CLIP_CONTROL, set_clip_control, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE),

    FIXED(ANY, set_cull_face, GL_CULL_FACE_MODE, GL_BACK),
    FIXED(DESKTOP, set_polygon_mode, GL_POLYGON_MODE, GL_FILL, GL_FILL),
    FIXED(DESKTOP, set_provoking_vertex, GL_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION),
    OFF(ANY, GL_RASTERIZER_DISCARD),
    OFF_FOR_COLOR(ANY, GL_POLYGON_OFFSET_FILL),
    OFF(ANY, GL_SAMPLE_ALPHA_TO_COVERAGE),
    OFF(ANY, GL_SAMPLE_COVERAGE),
    OFF(ANY, GL_DITHER),
    OFF(DESKTOP, GL_SAMPLE_ALPHA_TO_ONE),
    OFF(DESKTOP, GL_COLOR_LOGIC_OP),
    OFF(DESKTOP, GL_POLYGON_SMOOTH),
    OFF(DESKTOP, GL_PRIMITIVE_RESTART),
    OFF(SAMPLE_MASK, GL_SAMPLE_MASK),
    OFF_FOR_COLOR(DEPTH_CLAMP, GL_DEPTH_CLAMP),
    OFF(DEPTH_BOUNDS, DEPTH_BOUNDS_TEST),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE0),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE1),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE2),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE3),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE4),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE5),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE6),
    OFF(CLIP_DISTANCES, GL_CLIP_DISTANCE7),
    OFF(COMPATIBILITY, ALPHA_TEST),
    OFF(COMPATIBILITY, POLYGON_STIPPLE),

    UNPACK(ANY, set_unpack_buffer, GL_PIXEL_UNPACK_BUFFER_BINDING, 0),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_ALIGNMENT, 1),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_ROW_LENGTH, 0),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_IMAGE_HEIGHT, 0),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_SKIP_ROWS, 0),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_SKIP_PIXELS, 0),
    UNPACK(ANY, set_pixel_store, GL_UNPACK_SKIP_IMAGES, 0),
    UNPACK(DESKTOP, set_pixel_store, GL_UNPACK_SWAP_BYTES, 0),
    UNPACK(WEBGL, set_pixel_store, UNPACK_FLIP_Y_WEBGL, 0),
    UNPACK(WEBGL, set_pixel_store, UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0),
};
// clang-format on

_Static_assert(COUNT_OF(rows) <= GUARD_ROW_LIMIT, "the guard has no room for its table");

void gl_guard_init(gl_device *device)
{
    const GladGLContext *gl = &device->gl;
    bool desktop = !device->es;
    device->guard.features =
        ANY | (desktop ? DESKTOP : 0) | (device->compatibility ? COMPATIBILITY : 0) |
        (gl->ClipControl ? CLIP_CONTROL : 0) | (desktop || gl->EXT_clip_cull_distance ? CLIP_DISTANCES : 0) |
        (desktop || gl->EXT_depth_clamp ? DEPTH_CLAMP : 0) | (desktop || gl->EXT_sRGB_write_control ? SRGB_SWITCH : 0) |
        (device->version >= 31 ? SAMPLE_MASK : 0) | (!desktop || device->version >= 40 ? FEEDBACK_QUERY : 0) |
        (gl->EXT_depth_bounds_test ? DEPTH_BOUNDS : 0) | (device->webgl ? WEBGL : 0);
}

static void query(const gl_device *device, const state_row *row, guard_value *value)
{
    *value = row->neutral;
    if (row->set == set_switch) {
        value->ints[0] = device->gl.IsEnabled(row->names[0]);
    } else if (row->set == set_viewport) {
        device->gl.GetFloatv(GL_VIEWPORT, value->floats);
    } else {
        for (size_t i = 0; i < COUNT_OF(row->names) && row->names[i] != 0; i++) {
            device->gl.GetIntegerv(row->names[i], &value->ints[i]);
        }
    }
}

static bool is_neutral(const state_row *row, const guard_value *value)
{
    return memcmp(value->ints, row->neutral.ints, sizeof value->ints) == 0;
}

static void save_stages(gl_device *device, uint32_t stages)
{
    gl_guard *guard = &device->guard;
    guard->stages_saved |= stages;
    for (size_t i = 0; i < COUNT_OF(rows) && guard->restoring; i++) {
        if ((rows[i].stage & stages) && (rows[i].needs & guard->features)) {
            query(device, &rows[i], &guard->saved[i]);
        }
    }
}

static void set_stage(gl_device *device, uint32_t stage)
{
    gl_guard *guard = &device->guard;
    guard->stages_set |= stage;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const state_row *row = &rows[i];
        if (row->stage == stage && (row->needs & guard->features) && !row->varies &&
            !(guard->restoring && is_neutral(row, &guard->saved[i]))) {
            row->set(device, row, &row->neutral);
        }
    }
}

// Without a restore the unit is left empty: a host that uses no sampler objects would not know to unbind ours.
static void save_unit(gl_device *device, uint32_t unit)
{
    gl_guard *guard = &device->guard;
    guard->units_saved |= 1u << unit;
    guard->units[unit] = (guard_unit){0};
    if (guard->restoring) {
        device->gl.ActiveTexture(GL_TEXTURE0 + unit);
        device->gl.GetIntegerv(GL_TEXTURE_BINDING_2D, &guard->units[unit].texture);
        device->gl.GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &guard->units[unit].texture_array);
        device->gl.GetIntegerv(GL_SAMPLER_BINDING, &guard->units[unit].sampler);
    }
}

static bool host_program_is_deleted(const gl_device *device)
{
    GLint program = device->guard.saved[PROGRAM_ROW].ints[0];
    GLint deleted = GL_FALSE;
    if (device->guard.restoring && program != 0) {
        device->gl.GetProgramiv((GLuint)program, GL_DELETE_STATUS, &deleted);
    }
    return deleted;
}

static bool feedback_is_running(const gl_device *device)
{
    GLint active = 0;
    GLint paused = 0;
    if (device->guard.features & FEEDBACK_QUERY) {
        device->gl.GetIntegerv(GL_TRANSFORM_FEEDBACK_ACTIVE, &active);
    }
    if (active) {
        device->gl.GetIntegerv(GL_TRANSFORM_FEEDBACK_PAUSED, &paused);
    }
    return active && !paused;
}

bool gl_guard_begin(gl_device *device, uint32_t flags)
{
    gl_guard *guard = &device->guard;
    guard->restoring = !(flags & TSZ_VIEW_NO_RESTORE);
    if (guard->restoring && feedback_is_running(device)) {
        return false;
    }
    device->gl.GenVertexArrays(1, &guard->vertex_array);
    save_stages(device, guard->stages_saved | STAGE_DRAW | STAGE_COLOR);
    guard->program_deleted = host_program_is_deleted(device);
    for (uint32_t unit = 0; guard->units_saved >> unit != 0; unit++) {
        if (guard->units_saved >> unit & 1) {
            save_unit(device, unit);
        }
    }
    guard->stages_set = guard->units_set = 0;
    guard->units_filled = (1u << GUARD_TEXTURE_UNITS) - 1;
    set_stage(device, STAGE_DRAW);
    if (!(flags & TSZ_VIEW_DEPTH_ONLY)) {
        set_stage(device, STAGE_COLOR);
    }
    if (guard->features & SRGB_SWITCH) {
        gl_guard_enable(device, GL_FRAMEBUFFER_SRGB, flags & TSZ_VIEW_LINEAR);
    }
    if (guard->features & CLIP_CONTROL) {
        device->gl.ClipControl(GL_LOWER_LEFT,
                               flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
    device->gl.BindVertexArray(guard->vertex_array);
    gl_guard_empty_units(device);
    return true;
}

void gl_guard_uploads(gl_device *device)
{
    if (!(device->guard.stages_saved & STAGE_UPLOAD)) {
        save_stages(device, STAGE_UPLOAD);
    }
    if (!(device->guard.stages_set & STAGE_UPLOAD)) {
        set_stage(device, STAGE_UPLOAD);
    }
}

void gl_guard_select_unit(gl_device *device, uint32_t unit)
{
    if (!(device->guard.units_saved >> unit & 1)) {
        save_unit(device, unit);
    }
    device->guard.units_set |= 1u << unit;
    device->guard.units_filled |= 1u << unit;
    device->gl.ActiveTexture(GL_TEXTURE0 + unit);
}

void gl_guard_empty_units(gl_device *device)
{
    gl_guard *guard = &device->guard;
    for (uint32_t unit = 0; device->webgl && guard->units_filled >> unit != 0; unit++) {
        const guard_unit *host = &guard->units[unit];
        const bool found_empty = guard->restoring && (guard->units_saved & ~guard->units_set) >> unit & 1 &&
                                 host->texture == 0 && host->texture_array == 0;
        if (guard->units_filled >> unit & 1 && !found_empty) {
            gl_guard_select_unit(device, unit);
            device->gl.BindTexture(GL_TEXTURE_2D, 0);
            device->gl.BindTexture(GL_TEXTURE_2D_ARRAY, 0);
        }
    }
    guard->units_filled = 0;
}

void gl_guard_end(gl_device *device)
{
    gl_guard *guard = &device->guard;
    for (uint32_t unit = 0; guard->units_set >> unit != 0; unit++) {
        if (guard->units_set >> unit & 1) {
            device->gl.ActiveTexture(GL_TEXTURE0 + unit);
            device->gl.BindTexture(GL_TEXTURE_2D, guard->units[unit].texture);
            device->gl.BindTexture(GL_TEXTURE_2D_ARRAY, guard->units[unit].texture_array);
            device->gl.BindSampler(unit, guard->units[unit].sampler);
        }
    }
    for (size_t i = 0; i < COUNT_OF(rows) && guard->restoring; i++) {
        const state_row *row = &rows[i];
        if ((row->stage & guard->stages_set) && (row->needs & guard->features) &&
            (row->varies || !is_neutral(row, &guard->saved[i]))) {
            row->set(device, row, &guard->saved[i]);
        }
    }
    // A later draw that restores would take our buffer for the host's, and bind it again after deleting it.
    if (!guard->restoring) {
        device->gl.BindBuffer(GL_ARRAY_BUFFER, 0);
    }
    device->gl.DeleteVertexArrays(1, &guard->vertex_array);
}
