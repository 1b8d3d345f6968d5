// Sets the uniforms of a shaded program: those of shaders/common/surface.glsl, and the user's.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "render/shading.h"

// Passes keep below these units.
enum { WHITE_UNIT = 15, FIRST_IMAGE_UNIT };
_Static_assert(FIRST_IMAGE_UNIT + USER_STAGES * TSZ_SHADER_IMAGE_LIMIT <= GUARD_TEXTURE_UNITS &&
                   (int)GUARD_TEXTURE_UNITS <= (int)TSZ_SHADER_FIRST_HOST_UNIT,
               "the guard must cover the images' units, and none of the host's");

// ---- Ours ----

static void set_view(const shading_state *state, gl_program *program)
{
    gl_device *device = state->context->device;
    const GladGLContext *gl = &device->gl;
    const frame *frame = state->frame;
    const int32_t *box = frame->view.viewport;
    float to_clip[16];
    float from_clip[3][3];
    float origin[3];
    float eye[3];
    float toward[4] = {[3] = frame->perspective};
    matrix_to_floats(frame->relative_to_clip, to_clip);
    for (int i = 0; i < 3; i++) {
        from_clip[0][i] = (float)frame->clip_to_relative[i];
        from_clip[1][i] = (float)frame->clip_to_relative[4 + i];
        from_clip[2][i] = (float)frame->toward_eye[i];
        origin[i] = (float)frame->view.origin[i];
        eye[i] = (float)frame->eye[i];
        toward[i] = frame->perspective ? eye[i] : from_clip[2][i];
    }
    const float scale[2] = {2.0f / (float)box[2], 2.0f / (float)box[3]};
    gl->Uniform1f(gl_uniform(device, program, "tsz_time"), (float)frame->view.time);
    gl->Uniform3fv(gl_uniform(device, program, "tsz_origin"), 1, origin);
    gl->Uniform3fv(gl_uniform(device, program, "tsz_eye"), 1, eye);
    gl->Uniform4fv(gl_uniform(device, program, "surface_eye"), 1, toward);
    gl->Uniform4f(gl_uniform(device, program, "surface_window"), scale[0], scale[1], -1 - scale[0] * (float)box[0],
                  -1 - scale[1] * (float)box[1]);
    gl->UniformMatrix4fv(gl_uniform(device, program, "surface_to_clip"), 1, GL_FALSE, to_clip);
    gl->UniformMatrix3fv(gl_uniform(device, program, "surface_from_clip"), 1, GL_FALSE, from_clip[0]);
}

// The depth of a 2D view may span billions of units, so a pixel's position is found without it.
static void set_plane(const shading_state *state, gl_program *program)
{
    gl_device *device = state->context->device;
    const transform *plane = &state->plane;
    double to_clip[16];
    double to_own[16] = {0};
    frame_item_to_clip(state->frame, plane, NULL, to_clip);
    for (size_t i = 0; i < 4; i++) {
        to_clip[4 * i + 2] = to_clip[8 + i] = i == 2;
    }
    matrix_invert(to_clip, to_own);
    float own[3][3];
    float position[3][3];
    for (size_t column = 0; column < 3; column++) {
        const double *point = to_own + 4 * (column < 2 ? column : 3);
        for (int i = 0; i < 3; i++) {
            own[column][i] = (float)point[i < 2 ? i : 3];
            position[column][i] = (float)(plane->axes[0][i] * point[0] + plane->axes[1][i] * point[1] +
                                          (plane->position[i] - state->frame->view.origin[i]) * point[3]);
        }
    }
    double normal[3];
    vector_cross(plane->axes[0], plane->axes[1], normal);
    vector_normalize(normal);
    device->gl.UniformMatrix3fv(gl_uniform(device, program, "surface_plane_to_own"), 1, GL_FALSE, own[0]);
    device->gl.UniformMatrix3fv(gl_uniform(device, program, "surface_plane_to_position"), 1, GL_FALSE, position[0]);
    device->gl.Uniform4f(gl_uniform(device, program, "surface_plane"), (float)normal[0], (float)normal[1],
                         (float)normal[2], (float)state->layer);
}

// ---- The user's ----

typedef enum number_type { FLOATS, INTEGERS, UNSIGNED_INTEGERS } number_type;

// GL takes floats for a bool.
static const struct uniform_type {
    GLenum type;
    number_type numbers;
    uint32_t rows;
    uint32_t columns;
} uniform_types[] = {
    // clang-format off
    {GL_FLOAT, FLOATS, 1, 1}, {GL_FLOAT_VEC2, FLOATS, 2, 1}, {GL_FLOAT_VEC3, FLOATS, 3, 1}, {GL_FLOAT_VEC4, FLOATS, 4, 1},
    {GL_BOOL, FLOATS, 1, 1}, {GL_BOOL_VEC2, FLOATS, 2, 1}, {GL_BOOL_VEC3, FLOATS, 3, 1}, {GL_BOOL_VEC4, FLOATS, 4, 1},
    {GL_INT, INTEGERS, 1, 1}, {GL_INT_VEC2, INTEGERS, 2, 1}, {GL_INT_VEC3, INTEGERS, 3, 1}, {GL_INT_VEC4, INTEGERS, 4, 1},
    {GL_UNSIGNED_INT, UNSIGNED_INTEGERS, 1, 1}, {GL_UNSIGNED_INT_VEC2, UNSIGNED_INTEGERS, 2, 1},
    {GL_UNSIGNED_INT_VEC3, UNSIGNED_INTEGERS, 3, 1}, {GL_UNSIGNED_INT_VEC4, UNSIGNED_INTEGERS, 4, 1},
    {GL_FLOAT_MAT2, FLOATS, 2, 2}, {GL_FLOAT_MAT2x3, FLOATS, 3, 2}, {GL_FLOAT_MAT2x4, FLOATS, 4, 2},
    {GL_FLOAT_MAT3x2, FLOATS, 2, 3}, {GL_FLOAT_MAT3, FLOATS, 3, 3}, {GL_FLOAT_MAT3x4, FLOATS, 4, 3},
    {GL_FLOAT_MAT4x2, FLOATS, 2, 4}, {GL_FLOAT_MAT4x3, FLOATS, 3, 4}, {GL_FLOAT_MAT4, FLOATS, 4, 4},
    // clang-format on
};

// Null for a sampler.
static const struct uniform_type *find_type(GLenum type)
{
    for (size_t i = 0; i < COUNT_OF(uniform_types); i++) {
        if (uniform_types[i].type == type) {
            return &uniform_types[i];
        }
    }
    return NULL;
}

// All of an array is written, since another shader with the same text may have filled more of it.
static void write_numbers(const GladGLContext *gl, const user_uniform *uniform, const struct uniform_type *type,
                          const shader_value *value)
{
    union {
        GLfloat floats[TSZ_SHADER_NUMBER_LIMIT];
        GLint integers[TSZ_SHADER_NUMBER_LIMIT];
        GLuint unsigned_integers[TSZ_SHADER_NUMBER_LIMIT];
    } data;
    uint32_t width = type->rows * type->columns;
    GLsizei most = (GLsizei)(TSZ_SHADER_NUMBER_LIMIT / width);
    GLsizei count = uniform->size < most ? uniform->size : most;
    for (uint32_t i = 0; i < (uint32_t)count * width; i++) {
        double number = value && i < value->count ? value->numbers[i] : 0;
        if (type->numbers == FLOATS) {
            data.floats[i] = (GLfloat)number;
        } else if (type->numbers == INTEGERS) {
            data.integers[i] = (GLint)fmax(INT32_MIN, fmin(number, INT32_MAX));
        } else {
            data.unsigned_integers[i] = (GLuint)fmax(0, fmin(number, UINT32_MAX));
        }
    }
    const PFNGLUNIFORM1FVPROC floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
    const PFNGLUNIFORM1IVPROC integers[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
    const PFNGLUNIFORM1UIVPROC unsigned_integers[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv,
                                                      gl->Uniform4uiv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {gl->UniformMatrix2fv, gl->UniformMatrix2x3fv, gl->UniformMatrix2x4fv},
        {gl->UniformMatrix3x2fv, gl->UniformMatrix3fv, gl->UniformMatrix3x4fv},
        {gl->UniformMatrix4x2fv, gl->UniformMatrix4x3fv, gl->UniformMatrix4fv}};
    if (type->columns > 1) {
        matrices[type->columns - 2][type->rows - 2](uniform->location, count, GL_FALSE, data.floats);
    } else if (type->numbers == FLOATS) {
        floats[type->rows - 1](uniform->location, count, data.floats);
    } else if (type->numbers == INTEGERS) {
        integers[type->rows - 1](uniform->location, count, data.integers);
    } else {
        unsigned_integers[type->rows - 1](uniform->location, count, data.unsigned_integers);
    }
}

static void check_fit(shading_state *state, const user_uniform *uniform, const struct uniform_type *type,
                      const shader_value *value)
{
    shader_mirror *mirror = state->shaders[uniform->stage];
    uint32_t width = type ? type->rows * type->columns : 0;
    // A driver may drop the end of an array that the text never reads, so a value may be longer.
    bool fits = type ? !value->image && value->count % width == 0 : value->image && uniform->type == GL_SAMPLER_2D;
    if (fits || mirror->has_misfit || state->mistake.message[0] != '\0') {
        return;
    }
    mirror->has_misfit = true;
    const char *label = mirror->text->label;
    if (value->image) {
        owner_say(&state->mistake, "%s: the uniform \"%s\" has an image, but is no sampler2D", label, value->name);
    } else if (!type) {
        owner_say(&state->mistake, "%s: the uniform \"%s\" has numbers, but is a sampler", label, value->name);
    } else {
        owner_say(&state->mistake, "%s: the uniform \"%s\" takes %u numbers, but has %u", label, value->name, width,
                  value->count);
    }
}

// `units` are the next for an image, and the next of the host's.
static tsz_status set_sampler(const shading_state *state, const user_uniform *uniform, tsz_image image, GLint units[2])
{
    int32_t flags;
    const GladGLContext *gl = &state->context->device->gl;
    // GL refuses to draw while samplers of two types name one unit.
    if (uniform->type != GL_SAMPLER_2D || uniform->size > 1) {
        GLint own[TSZ_SHADER_FIRST_HOST_UNIT];
        GLsizei count = uniform->size < (GLint)COUNT_OF(own) ? uniform->size : (GLint)COUNT_OF(own);
        for (GLsizei i = 0; i < count; i++) {
            own[i] = units[1]++;
        }
        gl->Uniform1iv(uniform->location, count, own);
        return TSZ_OK;
    }
    GLint unit = image ? units[0]++ : WHITE_UNIT;
    gl->Uniform1i(uniform->location, unit);
    return image_cache_bind(state->context->images, image, (uint32_t)unit, SAMPLER_MIPMAPS + SAMPLER_REPEAT, &flags);
}

static tsz_status set_user_uniforms(shading_state *state, user_uniform *uniforms, size_t count)
{
    GLint units[2] = {FIRST_IMAGE_UNIT, TSZ_SHADER_FIRST_HOST_UNIT};
    for (size_t i = 0; i < count; i++) {
        user_uniform *uniform = &uniforms[i];
        const shader_value *value = shader_find_value(&state->shaders[uniform->stage]->values, uniform->name);
        const struct uniform_type *type = find_type(uniform->type);
        if (value) {
            check_fit(state, uniform, type, value);
        }
        if (!type) {
            TRY(set_sampler(state, uniform, value ? value->image : 0, units));
        } else if (value || uniform->written) {
            write_numbers(&state->context->device->gl, uniform, type, value);
            uniform->written = value != NULL;
        }
    }
    return TSZ_OK;
}

tsz_status shading_bind(gl_shading *hook, gl_program *program, GLuint name, user_uniform *uniforms, size_t count)
{
    shading_state *state = (shading_state *)hook;
    gl_device *device = state->context->device;
    device->gl.Uniform4fv(gl_uniform(device, program, "surface_tint"), 1, state->tint);
    if (!shading_has_shader(state->context)) {
        return TSZ_OK;
    }
    set_view(state, program);
    set_plane(state, program);
    TRY(set_user_uniforms(state, uniforms, count));
    if (state->host_function) {
        state->host_function(state->host_user, name);
    }
    return TSZ_OK;
}
