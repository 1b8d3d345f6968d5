#include "support/strict.h"

#include <string.h>

#include "support/check.h"

enum { NAME_CAPACITY = 64, RUBBISH_LIMIT = 1 << 22 };

#define DEMAND(condition, name, breach)                                                                                \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fail_msg("a draw's \"%s\" %s", name, breach);                                                              \
        }                                                                                                              \
    } while (0)

static GLint integer(const GladGLContext *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static size_t type_bytes(GLenum type)
{
    return type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4;
}

static bool is_drawn_into(const GladGLContext *gl, GLint texture)
{
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    for (int i = 0; i < 2 && integer(gl, GL_DRAW_FRAMEBUFFER_BINDING) != 0; i++) {
        GLint kind;
        GLint name;
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, points[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                                &kind);
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, points[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
                                                &name);
        if (kind == GL_TEXTURE && name == texture) {
            return true;
        }
    }
    return false;
}

static void check_active_unit(const GladGLContext *gl, const char *name, bool layered, bool whole_numbers)
{
    GLenum target = layered ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    GLint texture = integer(gl, layered ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D);
    GLint sampler = integer(gl, GL_SAMPLER_BINDING);
    GLint component;
    GLint filters[2];
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_RED_TYPE, &component);
    if (component == GL_NONE) {
        gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_DEPTH_TYPE, &component);
    }
    DEMAND(texture != 0 && component != GL_NONE, name, "has no texture");
    DEMAND(whole_numbers == (component == GL_UNSIGNED_INT), name, "has a texture of another type");
    DEMAND(!is_drawn_into(gl, texture), name, "reads the texture that is drawn into");
    DEMAND(sampler != 0, name, "has no sampler object");
    gl->GetSamplerParameteriv(sampler, GL_TEXTURE_MIN_FILTER, &filters[0]);
    gl->GetSamplerParameteriv(sampler, GL_TEXTURE_MAG_FILTER, &filters[1]);
    DEMAND(component == GL_UNSIGNED_NORMALIZED || (filters[0] == GL_NEAREST && filters[1] == GL_NEAREST), name,
           "filters integers or floats");
}

static void check_samplers(const GladGLContext *gl, GLuint program)
{
    GLint active = integer(gl, GL_ACTIVE_TEXTURE);
    GLint count;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[NAME_CAPACITY];
        GLint length;
        GLenum type;
        gl->GetActiveUniform(program, i, sizeof name, NULL, &length, &type, name);
        bool layered = type == GL_SAMPLER_2D_ARRAY || type == GL_UNSIGNED_INT_SAMPLER_2D_ARRAY;
        bool whole_numbers = type == GL_UNSIGNED_INT_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D_ARRAY;
        if (layered || whole_numbers || type == GL_SAMPLER_2D) {
            GLint unit;
            gl->GetUniformiv(program, gl->GetUniformLocation(program, name), &unit);
            gl->ActiveTexture(GL_TEXTURE0 + unit);
            check_active_unit(gl, name, layered, whole_numbers);
        }
    }
    gl->ActiveTexture(active);
}

static GLint of_attribute(const GladGLContext *gl, GLuint index, GLenum name)
{
    GLint value;
    gl->GetVertexAttribiv(index, name, &value);
    return value;
}

static size_t buffer_bytes(const GladGLContext *gl, GLuint buffer)
{
    GLint before = integer(gl, GL_ARRAY_BUFFER_BINDING);
    GLint bytes;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->GetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &bytes);
    gl->BindBuffer(GL_ARRAY_BUFFER, before);
    return (size_t)bytes;
}

static void check_array(const GladGLContext *gl, GLuint index, const char *name, GLuint last_vertex, GLsizei instances)
{
    GLint divisor = of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR);
    size_t bytes = (size_t)of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_SIZE) *
                   type_bytes(of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_TYPE));
    size_t stride = (size_t)of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_STRIDE);
    size_t last = divisor != 0 ? (size_t)((instances - 1) / divisor) : last_vertex;
    void *offset;
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
    stride = stride != 0 ? stride : bytes;
    DEMAND(((uintptr_t)offset | stride) % 4 == 0, name, "is not aligned");
    DEMAND((uintptr_t)offset + last * stride + bytes <=
               buffer_bytes(gl, of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)),
           name, "reads past its buffer");
}

void strict_check_draw(const GladGLContext *gl, GLuint last_vertex, GLsizei instances)
{
    GLuint program = integer(gl, GL_CURRENT_PROGRAM);
    GLint count;
    check_samplers(gl, program);
    DEMAND(of_attribute(gl, 0, GL_VERTEX_ATTRIB_ARRAY_ENABLED), "attribute 0", "has no array");
    gl->GetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLint i = 0; i < count; i++) {
        char name[NAME_CAPACITY];
        GLint length;
        GLenum type;
        gl->GetActiveAttrib(program, i, sizeof name, NULL, &length, &type, name);
        GLint index = gl->GetAttribLocation(program, name);
        if (index >= 0) {
            bool floats = type == GL_FLOAT || (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4);
            DEMAND(of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_ENABLED), name, "has no array");
            DEMAND(floats == !of_attribute(gl, index, GL_VERTEX_ATTRIB_ARRAY_INTEGER), name,
                   "has an array of another type");
            check_array(gl, index, name, last_vertex, instances);
        }
    }
}

GLuint strict_greatest_index(const GladGLContext *gl, GLsizei count, GLenum type, const void *offset)
{
    size_t bytes = type_bytes(type);
    uint8_t *indices = calloc((size_t)count, bytes);
    assert_non_null(indices);
    gl->GetBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)((size_t)count * bytes), indices);
    GLuint greatest = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        GLuint index = bytes == 4 ? ((GLuint *)indices)[i] : bytes == 2 ? ((GLushort *)indices)[i] : indices[i];
        greatest = index > greatest ? index : greatest;
    }
    free(indices);
    DEMAND(greatest != UINT32_MAX >> (32 - 8 * bytes), "index", "is all ones, at which GLES restarts");
    return greatest;
}

void *strict_rubbish(size_t bytes)
{
    void *rubbish = bytes > 0 && bytes <= RUBBISH_LIMIT ? malloc(bytes) : NULL;
    return rubbish ? memset(rubbish, 0xFF, bytes) : NULL;
}

void *strict_rubbish_texels(size_t count, GLenum layout, GLenum type)
{
    size_t channels = layout == GL_RGBA || layout == GL_RGBA_INTEGER ? 4
                      : layout == GL_RG || layout == GL_RG_INTEGER   ? 2
                                                                     : 1;
    return strict_rubbish(count * channels * type_bytes(type));
}
