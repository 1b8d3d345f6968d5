#include "viewer/ui/painter.h"

#include "viewer/embedded.h"
#include "viewer/support.h"

static const struct attribute {
    GLint count;
    GLenum type;
    size_t offset;
} attributes[] = {
    {4, GL_FLOAT, offsetof(mark, center)},
    {4, GL_FLOAT, offsetof(mark, half_size)},
    {4, GL_FLOAT, offsetof(mark, clip)},
    {3, GL_FLOAT, offsetof(mark, texel)},
    {4, GL_UNSIGNED_BYTE, offsetof(mark, colors[0])},
    {4, GL_UNSIGNED_BYTE, offsetof(mark, colors[1])},
};

static void attach_shader(const GladGLContext *gl, GLuint program, GLenum stage, const unsigned char *text)
{
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, (const GLchar *[]){(const GLchar *)text}, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static void describe_marks(painter *painter)
{
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    const GladGLContext *gl = painter->gl;
    gl->GenVertexArrays(1, &painter->vertex_array);
    gl->BindVertexArray(painter->vertex_array);
    gl->GenBuffers(2, painter->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->buffers[1]);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer.
        const void *offset = (const void *)attributes[i].offset;
        gl->EnableVertexAttribArray(i + 1);
        gl->VertexAttribPointer(i + 1, attributes[i].count, attributes[i].type, GL_TRUE, sizeof(mark), offset);
        gl->VertexAttribDivisor(i + 1, 1);
    }
}

bool painter_open(painter *painter, const GladGLContext *gl, bool es)
{
    *painter = (struct painter){.gl = gl, .program = gl->CreateProgram()};
    attach_shader(gl, painter->program, GL_VERTEX_SHADER, es ? embedded_mark_vert_es : embedded_mark_vert);
    attach_shader(gl, painter->program, GL_FRAGMENT_SHADER, es ? embedded_mark_frag_es : embedded_mark_frag);
    gl->LinkProgram(painter->program);
    GLint linked = 0;
    gl->GetProgramiv(painter->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MESSAGE_SIZE] = "";
        gl->GetProgramInfoLog(painter->program, sizeof log, NULL, log);
        return complain("the driver refuses the interface's shader: %s", log);
    }
    describe_marks(painter);
    gl->GenTextures(1, &painter->texture);
    gl->BindTexture(GL_TEXTURE_2D, painter->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

void painter_draw(painter *painter, const sketch *sketch, int width, int height)
{
    const GladGLContext *gl = painter->gl;
    if (!sketch->count) {
        return;
    }
    gl->BindTexture(GL_TEXTURE_2D, painter->texture);
    const uint8_t *pixels = atlas_take_changes(sketch->atlas);
    if (pixels) {
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    gl->Viewport(0, 0, width, height);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->UseProgram(painter->program);
    gl->Uniform2f(gl->GetUniformLocation(painter->program, "window_size"), (float)width, (float)height);
    gl->BindVertexArray(painter->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, painter->buffers[1]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sketch->count * sizeof(mark)), sketch->marks, GL_STREAM_DRAW);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)sketch->count);
}
