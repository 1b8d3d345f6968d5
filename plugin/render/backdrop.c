#include "render/backdrop.h"

// Above the units of the passes that use it, and below those of users' shaders.
enum { BACKDROP_UNIT = 14 };

// A multisampled target can be copied only into its own format.
static gl_format format_of_target(const gl_device *device, GLenum buffer, bool linear)
{
    const GLint red = gl_target_parameter(device, buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool has_alpha = gl_target_parameter(device, buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (gl_target_parameter(device, buffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        return red == 11 ? FORMAT_R11F_G11F_B10F : red == 16 ? FORMAT_RGBA16F : FORMAT_RGBA32F;
    }
    // On desktop GL, only a linear view has its colours converted.
    if ((linear || device->es) &&
        gl_target_parameter(device, buffer, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return FORMAT_SRGB8_ALPHA8;
    }
    if (red == 5 && device->es) {
        return FORMAT_RGB565;
    }
    return red == 10 ? FORMAT_RGB10_A2 : has_alpha ? FORMAT_RGBA8 : FORMAT_RGB8;
}

static void describe_target(gl_device *device, backdrop *backdrop, bool linear)
{
    const GladGLContext *gl = &device->gl;
    backdrop->draw_number = device->draw_number;
    backdrop->buffer = gl_target_buffer(device);
    backdrop->format = format_of_target(device, backdrop->buffer, linear);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &backdrop->framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &backdrop->host_read_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)backdrop->framebuffer);
    gl->GetIntegerv(GL_READ_BUFFER, &backdrop->read_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)backdrop->host_read_framebuffer);
}

void backdrop_begin_draw(gl_device *device, backdrop *backdrop, bool linear)
{
    if (backdrop->copy.name != 0) {
        describe_target(device, backdrop, linear);
    }
}

tsz_status backdrop_copy(gl_device *device, backdrop *backdrop, bool linear)
{
    const GladGLContext *gl = &device->gl;
    if (backdrop->draw_number != device->draw_number) {
        describe_target(device, backdrop, linear);
    }
    // A multisampled pixel must also keep its place, so the copy starts at the target's corner.
    const GLint *view = device->viewport;
    const GLint low[2] = {view[0] > 0 ? view[0] : 0, view[1] > 0 ? view[1] : 0};
    const GLint high[2] = {view[0] + view[2] > 1 ? view[0] + view[2] : 1,
                           view[1] + view[3] > 1 ? view[1] + view[3] : 1};
    gl_texture *copy = &backdrop->copy;
    if (copy->format != backdrop->format || copy->width < high[0] || copy->height < high[1]) {
        TRY(gl_texture_allocate(device, copy, backdrop->format, high[0] > copy->width ? high[0] : copy->width,
                                high[1] > copy->height ? high[1] : copy->height, 0, 1));
    }
    if (backdrop->buffer == GL_NONE) {
        return TSZ_OK;
    }
    gl_saved_target saved;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)backdrop->framebuffer);
    gl->ReadBuffer(backdrop->buffer);
    gl_target_push_own(device, &saved, copy->name, view);
    gl->BlitFramebuffer(low[0], low[1], high[0], high[1], low[0], low[1], high[0], high[1], GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    gl_target_pop(device, &saved);
    gl->ReadBuffer((GLenum)backdrop->read_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)backdrop->host_read_framebuffer);
    return TSZ_OK;
}

void backdrop_bind(gl_device *device, const backdrop *backdrop, gl_program *program, gl_blend blend)
{
    gl_texture_bind(device, BACKDROP_UNIT, &backdrop->copy, SAMPLER_NEAREST);
    device->gl.Uniform1i(gl_uniform(device, program, "backdrop"), BACKDROP_UNIT);
    device->gl.Uniform1i(gl_uniform(device, program, "backdrop_mode"), (GLint)(blend - BLEND_OVERLAY));
}
