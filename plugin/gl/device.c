#include "gl/device.h"

#include <string.h>

#include "gl/loader.h"
#include "gl/program.h"

static void make_samplers(gl_device *device)
{
    static const GLint filters[SAMPLER_REPEAT][2] = {
        [SAMPLER_NEAREST] = {GL_NEAREST, GL_NEAREST},
        [SAMPLER_LINEAR] = {GL_LINEAR, GL_LINEAR},
        [SAMPLER_MIPMAPS] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
        [SAMPLER_NEAREST_MIPMAPS] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST},
        [SAMPLER_ANISOTROPIC] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    const GladGLContext *gl = &device->gl;
    gl->GenSamplers(SAMPLER_COUNT, device->samplers);
    for (int i = 0; i < SAMPLER_COUNT; i++) {
        GLint wrap = i >= SAMPLER_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        gl->SamplerParameteri(device->samplers[i], GL_TEXTURE_MIN_FILTER, filters[i % SAMPLER_REPEAT][0]);
        gl->SamplerParameteri(device->samplers[i], GL_TEXTURE_MAG_FILTER, filters[i % SAMPLER_REPEAT][1]);
        gl->SamplerParameteri(device->samplers[i], GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(device->samplers[i], GL_TEXTURE_WRAP_T, wrap);
    }
}

static void read_limits(gl_device *device)
{
    const GladGLContext *gl = &device->gl;
    GLint sides[4] = {0};
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, sides);
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &sides[2]);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &sides[3]);
    gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &device->max_texture_layers);
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    device->is_mesa_software = renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"));
    // Mesa's software filter takes its own derivatives, and spends minutes on a frame whose coordinates jump.
    if (gl->EXT_texture_filter_anisotropic && !device->is_mesa_software) {
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &device->max_anisotropy);
    }
    device->max_index = UINT32_MAX;
    if (device->es) {
        gl->GetInteger64v(GL_MAX_ELEMENT_INDEX, &device->max_index);
    }
    memcpy(device->max_viewport, sides, sizeof device->max_viewport);
    device->max_texture_size = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        device->max_texture_size = sides[i] < device->max_texture_size ? sides[i] : device->max_texture_size;
    }
}

tsz_status gl_device_open(gl_device *device, owner *owner, tsz_gl_loader_function loader)
{
    *device = (gl_device){.owner = owner};
    tsz_status status = gl_load(device, loader);
    if (status != TSZ_OK) {
        device->version = 0;
        return status;
    }
    GLint profile = 0;
    if (!device->es) {
        device->gl.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    }
    // Some drivers set neither bit for a context that was made without asking for a version.
    device->compatibility = !device->es && !(profile & GL_CONTEXT_CORE_PROFILE_BIT);
    read_limits(device);
    gl_guard_init(device);
    make_samplers(device);
    return TSZ_OK;
}

void gl_device_close(gl_device *device)
{
    gl_programs_delete(device);
    if (device->version != 0 && !device->lost) {
        device->gl.DeleteBuffers(1, &device->stream.name);
        device->gl.DeleteSamplers(SAMPLER_COUNT, device->samplers);
    }
    *device = (gl_device){.owner = device->owner};
}

bool gl_device_is_current(const gl_device *device)
{
    return device->version != 0 && device->gl.GetString(GL_VERSION) != NULL;
}

static void open_targets(gl_device *device)
{
    device->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &device->targets.host_framebuffer);
    device->targets.host_scissor = device->gl.IsEnabled(GL_SCISSOR_TEST);
    device->gl.GenFramebuffers(TARGET_DEPTH_LIMIT, device->targets.framebuffers);
    device->has_pushed_targets = true;
}

tsz_status gl_device_begin(gl_device *device, uint32_t flags, bool mirrored, const GLint viewport[4])
{
    if (!gl_device_is_current(device)) {
        return FAIL(device->owner, TSZ_NO_CONTEXT, NO_CONTEXT_MESSAGE);
    }
    // GL would shrink it without a word.
    if (viewport[2] > device->max_viewport[0] || viewport[3] > device->max_viewport[1]) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "the view's viewport of %d x %d is over the driver's limit of %d x %d", viewport[2], viewport[3],
                    device->max_viewport[0], device->max_viewport[1]);
    }
    if (!gl_guard_begin(device, flags)) {
        return FAIL(device->owner, TSZ_GL_ERROR, "transform feedback is active; pause or end it before the draw");
    }
    // These are queries too: see guard.h.
    if (device->has_pushed_targets) {
        open_targets(device);
    }
    device->draw_number++;
    device->attributes = 0;
    device->nearer = flags & TSZ_VIEW_REVERSED_Z ? GL_GEQUAL : GL_LEQUAL;
    device->gl.FrontFace(mirrored ? GL_CW : GL_CCW);
    gl_set_depth_only(device, false);
    gl_set_viewport(device, viewport);
    return TSZ_OK;
}

void gl_device_end(gl_device *device)
{
    if (device->targets.framebuffers[0] != 0) {
        device->gl.DeleteFramebuffers(TARGET_DEPTH_LIMIT, device->targets.framebuffers);
    }
    device->targets = (gl_target_stack){0};
    gl_guard_end(device);
}

void gl_set_blend(gl_device *device, gl_blend blend)
{
    static const GLint factors[][4] = {
        [BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_MAXIMUM] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_EXCLUSION] = {GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    };
    if (blend >= BLEND_OVERLAY || (blend == BLEND_NONE && gl_is_shading(device))) {
        blend = BLEND_OVER;
    }
    gl_guard_enable(device, GL_BLEND, blend != BLEND_NONE);
    if (blend != BLEND_NONE) {
        GLint equation = blend == BLEND_MAXIMUM ? GL_MAX : GL_FUNC_ADD;
        gl_guard_blend_factors(device, factors[blend]);
        gl_guard_blend_equations(device, (GLint[]){equation, equation});
    }
}

// GL writes no depth while its test is off, so writing alone is a test that always passes.
void gl_set_depth(gl_device *device, bool test, bool write)
{
    test = test || device->depth_only;
    write = write || device->depth_only;
    gl_guard_enable(device, GL_DEPTH_TEST, test || write);
    device->gl.DepthFunc(test || !write ? device->nearer : GL_ALWAYS);
    device->gl.DepthMask(write);
}

void gl_set_depth_only(gl_device *device, bool depth_only)
{
    device->depth_only = depth_only;
    gl_guard_color_mask(device, (GLint[]){!depth_only, !depth_only, !depth_only, !depth_only});
    if (depth_only) {
        gl_set_depth(device, true, true);
    }
}

void gl_set_culling(gl_device *device, bool cull)
{
    gl_guard_enable(device, GL_CULL_FACE, cull);
}

void gl_set_attributes(gl_device *device, uint32_t mask)
{
    for (GLuint index = 0; index < 16 && (mask | device->attributes) >> index != 0; index++) {
        if (device->attributes >> index & 1) {
            device->gl.VertexAttribDivisor(index, 0);
        }
        if ((mask ^ device->attributes) >> index & 1) {
            (mask >> index & 1 ? device->gl.EnableVertexAttribArray : device->gl.DisableVertexAttribArray)(index);
        }
    }
    device->attributes = mask;
}

void gl_set_viewport(gl_device *device, const GLint viewport[4])
{
    memmove(device->viewport, viewport, sizeof device->viewport);
    gl_guard_viewport(
        device, (GLfloat[]){(GLfloat)viewport[0], (GLfloat)viewport[1], (GLfloat)viewport[2], (GLfloat)viewport[3]});
}

void gl_set_anisotropy(gl_device *device, float samples)
{
    samples = samples < device->max_anisotropy ? samples : device->max_anisotropy;
    for (int i = SAMPLER_ANISOTROPIC; i < SAMPLER_COUNT && samples != device->anisotropy; i += SAMPLER_REPEAT) {
        device->gl.SamplerParameterf(device->samplers[i], GL_TEXTURE_MAX_ANISOTROPY_EXT, samples);
    }
    device->anisotropy = samples;
}

void gl_reset_pass_state(gl_device *device)
{
    gl_set_blend(device, BLEND_OVER);
    gl_set_depth(device, false, false);
    gl_set_culling(device, false);
    gl_set_attributes(device, 0);
    gl_guard_empty_units(device);
}

GLenum gl_target_buffer(const gl_device *device)
{
    GLint buffer = GL_NONE;
    device->gl.GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    // On desktop GL a window's buffer has several names, and the queries take only one.
    if (!device->es && buffer != GL_NONE && buffer < GL_COLOR_ATTACHMENT0) {
        return buffer == GL_BACK ? GL_BACK_LEFT : buffer >= GL_FRONT ? GL_FRONT_LEFT : (GLenum)buffer;
    }
    return (GLenum)buffer;
}

GLint gl_target_parameter(const gl_device *device, GLenum buffer, GLenum name)
{
    GLint object = GL_NONE;
    GLint value = 0;
    if (buffer != GL_NONE) {
        device->gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer,
                                                       GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &object);
    }
    if (object != GL_NONE) {
        device->gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
    }
    return value;
}

bool gl_target_is_float(const gl_device *device)
{
    const GLenum buffer = gl_target_buffer(device);
    // A window's buffers have lower numbers.
    return buffer >= GL_COLOR_ATTACHMENT0 &&
           gl_target_parameter(device, buffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
}

// If a context clears before it has ever drawn, Mesa 22 forgets to pass the scissor on to the first draw, which then
// draws nothing. Switching the test there and back reminds it.
static void refresh_scissor(gl_device *device)
{
    bool enabled = device->gl.IsEnabled(GL_SCISSOR_TEST);
    gl_guard_enable(device, GL_SCISSOR_TEST, !enabled);
    gl_guard_enable(device, GL_SCISSOR_TEST, enabled);
}

static void begin_draw_call(gl_device *device, GLenum mode, GLsizei count, GLsizei instances)
{
    if (!device->has_drawn) {
        refresh_scissor(device);
        device->has_drawn = true;
    }
    device->stats.draw_calls++;
    device->stats.triangles += (uint64_t)(mode == GL_TRIANGLES ? count / 3 : count - 2) * (uint64_t)instances;
}

void gl_draw_arrays(gl_device *device, GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    begin_draw_call(device, mode, count, instances);
    device->gl.DrawArraysInstanced(mode, first, count, instances);
}

void gl_draw_elements(gl_device *device, GLenum mode, GLsizei count, GLenum type, size_t offset, GLsizei instances)
{
    begin_draw_call(device, mode, count, instances);
    device->gl.DrawElementsInstanced(mode, count, type, gl_offset(offset), instances);
}

void gl_draw_triangle_range(gl_device *device, GLsizei count, GLuint vertices)
{
    begin_draw_call(device, GL_TRIANGLES, count, 1);
    device->gl.DrawRangeElements(GL_TRIANGLES, 0, vertices - 1, count, GL_UNSIGNED_SHORT, NULL);
}

const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

static void push_target(gl_device *device, gl_saved_target *saved, GLuint color, GLuint depth, const GLint viewport[4])
{
    const GladGLContext *gl = &device->gl;
    gl_target_stack *targets = &device->targets;
    if (targets->framebuffers[0] == 0) {
        open_targets(device);
    }
    memcpy(saved->viewport_before, device->viewport, sizeof device->viewport);
    saved->depth_only_before = device->depth_only;
    gl_set_depth_only(device, false);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->framebuffers[targets->count++]);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    gl_guard_enable(device, GL_SCISSOR_TEST, false);
    gl_set_viewport(device, viewport);
}

void gl_target_push_own(gl_device *device, gl_saved_target *saved, GLuint color, const GLint viewport[4])
{
    push_target(device, saved, color, 0, viewport);
}

void gl_target_replace(gl_device *device, GLuint color, GLint level, const GLint viewport[4])
{
    device->gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, level);
    gl_set_viewport(device, viewport);
}

tsz_status gl_target_push(gl_device *device, gl_saved_target *saved, GLuint color, GLuint depth,
                          const GLint viewport[4])
{
    const GladGLContext *gl = &device->gl;
    if (!gl->IsTexture(color) || (depth != 0 && !gl->IsTexture(depth))) {
        return FAIL(device->owner, TSZ_BAD_ARGUMENT, "%u is no texture of this GL context",
                    gl->IsTexture(color) ? depth : color);
    }
    push_target(device, saved, color, depth, viewport);
    GLenum completeness = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (completeness != GL_FRAMEBUFFER_COMPLETE) {
        gl_target_pop(device, saved);
        return FAIL(device->owner, TSZ_GL_ERROR, "GL cannot draw into texture %u: the framebuffer's status is 0x%04X",
                    color, completeness);
    }
    return TSZ_OK;
}

void gl_target_pop(gl_device *device, const gl_saved_target *saved)
{
    gl_target_stack *targets = &device->targets;
    bool last = --targets->count == 0;
    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                               last ? (GLuint)targets->host_framebuffer : targets->framebuffers[targets->count - 1]);
    gl_guard_enable(device, GL_SCISSOR_TEST, last && targets->host_scissor);
    gl_set_depth_only(device, saved->depth_only_before);
    gl_set_viewport(device, saved->viewport_before);
}
