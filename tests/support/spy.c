// Stands between a renderer and the driver, to count calls, shrink limits and run out of memory on request.
// It also holds each draw to the rules of strict.h.
#include <string.h>

#include "support/canvas.h"
#include "support/strict.h"

gl_spy spy;
static GLenum pending_error;

static const GladGLContext *real(void)
{
    return &test_context()->gl;
}

static bool admit(GLsizei width, GLsizei height, GLsizei layers)
{
    bool too_wide = spy.max_texture_size != 0 && (width > spy.max_texture_size || height > spy.max_texture_size);
    if (too_wide || (spy.max_texture_layers != 0 && layers > spy.max_texture_layers)) {
        pending_error = GL_INVALID_VALUE;
        return false;
    }
    if (++spy.allocations == spy.fail_at) {
        pending_error = GL_OUT_OF_MEMORY;
        return false;
    }
    return true;
}

static void count_query(void)
{
    spy.late_queries += spy.has_drawn;
}

static GLboolean is_enabled(GLenum capability)
{
    count_query();
    return real()->IsEnabled(capability);
}

static GLboolean is_program(GLuint program)
{
    count_query();
    return real()->IsProgram(program);
}

static GLint uniform_location(GLuint program, const GLchar *name)
{
    count_query();
    return real()->GetUniformLocation(program, name);
}

static void get_integers(GLenum name, GLint *values)
{
    count_query();
    real()->GetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size != 0) {
        *values = spy.max_texture_size;
    } else if (name == GL_MAX_ARRAY_TEXTURE_LAYERS && spy.max_texture_layers != 0) {
        *values = spy.max_texture_layers;
    } else if (name == GL_MAX_RENDERBUFFER_SIZE && spy.max_renderbuffer_size != 0) {
        *values = spy.max_renderbuffer_size;
    } else if (name == GL_CONTEXT_PROFILE_MASK && spy.hides_profile) {
        *values = 0;
    }
}

static void get_long_integers(GLenum name, GLint64 *values)
{
    real()->GetInteger64v(name, values);
    if (name == GL_MAX_ELEMENT_INDEX && spy.max_element_index != 0) {
        *values = spy.max_element_index;
    }
}

static GLenum get_error(void)
{
    GLenum error = pending_error;
    pending_error = GL_NO_ERROR;
    spy.waits++;
    return error != GL_NO_ERROR ? error : real()->GetError();
}

static void image_2d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height, GLint border,
                     GLenum layout, GLenum type, const void *texels)
{
    if (admit(width, height, 0)) {
        void *rubbish = texels ? NULL : strict_rubbish_texels((size_t)width * height, layout, type);
        real()->TexImage2D(target, level, format, width, height, border, layout, type, texels ? texels : rubbish);
        free(rubbish);
    }
}

static void image_3d(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height, GLsizei layers,
                     GLint border, GLenum layout, GLenum type, const void *texels)
{
    if (admit(width, height, layers)) {
        void *rubbish = texels ? NULL : strict_rubbish_texels((size_t)width * height * layers, layout, type);
        real()->TexImage3D(target, level, format, width, height, layers, border, layout, type,
                           texels ? texels : rubbish);
        free(rubbish);
    }
}

// Orphaning a buffer at the size that it has is no new storage.
static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    GLint size_before = 0;
    real()->GetBufferParameteriv(target, GL_BUFFER_SIZE, &size_before);
    if (size == size_before || admit(0, 0, 0)) {
        void *rubbish = data ? NULL : strict_rubbish((size_t)size);
        real()->BufferData(target, size, data ? data : rubbish, usage);
        free(rubbish);
    }
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    if (!test_context()->es) {
        strict_check_draw(real(), first + count - 1, instances);
    }
    spy.has_drawn = true;
    real()->DrawArraysInstanced(mode, first, count, instances);
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances)
{
    if (!test_context()->es) {
        strict_check_draw(real(), strict_greatest_index(real(), count, type, offset), instances);
    }
    spy.has_drawn = true;
    real()->DrawElementsInstanced(mode, count, type, offset, instances);
}

static void draw_range(GLenum mode, GLuint first, GLuint last, GLsizei count, GLenum type, const void *offset)
{
    if (!test_context()->es) {
        strict_check_draw(real(), strict_greatest_index(real(), count, type, offset), 1);
    }
    spy.has_drawn = true;
    real()->DrawRangeElements(mode, first, last, count, type, offset);
}

static void make_framebuffers(GLsizei count, GLuint *names)
{
    count_query();
    spy.framebuffers++;
    real()->GenFramebuffers(count, names);
}

static void finish(void)
{
    spy.waits++;
    real()->Finish();
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout, GLenum type, void *pixels)
{
    spy.waits++;
    real()->ReadPixels(x, y, width, height, layout, type, pixels);
}

static void *map_buffer(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access)
{
    spy.waits += !(access & (GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    return real()->MapBufferRange(target, offset, size, access);
}

static GLenum wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    spy.waits++;
    return real()->ClientWaitSync(fence, flags, timeout);
}

static void link_program(GLuint program)
{
    spy.programs++;
    real()->LinkProgram(program);
}

void *spy_loader(const char *name)
{
    static const struct {
        const char *name;
        GLADapiproc function;
    } stand_ins[] = {
        {"glGetIntegerv", (GLADapiproc)get_integers},
        {"glIsEnabled", (GLADapiproc)is_enabled},
        {"glIsProgram", (GLADapiproc)is_program},
        {"glGetUniformLocation", (GLADapiproc)uniform_location},
        {"glGetInteger64v", (GLADapiproc)get_long_integers},
        {"glGetError", (GLADapiproc)get_error},
        {"glTexImage2D", (GLADapiproc)image_2d},
        {"glTexImage3D", (GLADapiproc)image_3d},
        {"glBufferData", (GLADapiproc)buffer_data},
        {"glFinish", (GLADapiproc)finish},
        {"glReadPixels", (GLADapiproc)read_pixels},
        {"glMapBufferRange", (GLADapiproc)map_buffer},
        {"glClientWaitSync", (GLADapiproc)wait_for_fence},
        {"glDrawArraysInstanced", (GLADapiproc)draw_arrays},
        {"glDrawElementsInstanced", (GLADapiproc)draw_elements},
        {"glDrawRangeElements", (GLADapiproc)draw_range},
        {"glLinkProgram", (GLADapiproc)link_program},
        {"glGenFramebuffers", (GLADapiproc)make_framebuffers},
    };
    for (size_t i = 0; i < sizeof stand_ins / sizeof stand_ins[0]; i++) {
        if (strcmp(name, stand_ins[i].name) == 0) {
            void *address;
            memcpy(&address, &stand_ins[i].function, sizeof address);
            return address;
        }
    }
    return headless_loader(name);
}
