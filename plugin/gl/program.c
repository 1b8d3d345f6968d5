#include "gl/program.h"

#include <stdio.h>
#include <string.h>

// A program that names more uniforms still works: the rest are looked up each time.
enum { REMEMBERED_UNIFORMS = 64 };

struct gl_program {
    const shader_source *source;
    int32_t constants[PROGRAM_CONSTANT_LIMIT];
    uint32_t constant_count;
    GLuint name;
    uint32_t uniform_count;
    const char *uniform_names[REMEMBERED_UNIFORMS];
    GLint uniform_locations[REMEMBERED_UNIFORMS];
};

// spirv-cross turns each specialisation constant into a macro that may be defined before the text.
static void write_preamble(const gl_device *device, const gl_program *program, char *text, size_t capacity)
{
    int length = snprintf(text, capacity, "#version %s\n", device->es ? "300 es" : "330 core");
    for (uint32_t i = 0; i < program->constant_count; i++) {
        length += snprintf(text + length, capacity - (size_t)length, "#define SPIRV_CROSS_CONSTANT_ID_%u %d\n", i,
                           program->constants[i]);
    }
}

static tsz_status attach_stage(gl_device *device, const gl_program *program, int stage)
{
    const GladGLContext *gl = &device->gl;
    char preamble[64 * (PROGRAM_CONSTANT_LIMIT + 1)];
    write_preamble(device, program, preamble, sizeof preamble);
    const char *texts[] = {preamble, program->source->text[device->es][stage]};
    GLuint shader = gl->CreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    GLint compiled = GL_FALSE;
    char log[MESSAGE_CAPACITY / 2] = "";
    gl->ShaderSource(shader, COUNT_OF(texts), texts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program->name, shader);
    gl->DeleteShader(shader);
    return compiled ? TSZ_OK
                    : FAIL(device->owner, TSZ_GL_ERROR, "the driver cannot compile %s.%s: %s", program->source->name,
                           stage == 0 ? "vert" : "frag", log);
}

static tsz_status link_program(gl_device *device, const gl_program *program)
{
    TRY(attach_stage(device, program, 0));
    TRY(attach_stage(device, program, 1));
    GLint linked = GL_FALSE;
    char log[MESSAGE_CAPACITY / 2] = "";
    device->gl.LinkProgram(program->name);
    device->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    device->gl.GetProgramInfoLog(program->name, sizeof log, NULL, log);
    return linked ? TSZ_OK
                  : FAIL(device->owner, TSZ_GL_ERROR, "the driver cannot link the %s shader: %s", program->source->name,
                         log);
}

static tsz_status add_program(gl_device *device, const shader_source *source, const int32_t *constants, uint32_t count)
{
    TRY(ARRAY_RESERVE(device->owner, &device->programs, device->programs.count + 1));
    gl_program *made = memory_zeroed(device->owner, 1, sizeof *made);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    made->source = source;
    made->constant_count = count;
    for (uint32_t i = 0; i < count; i++) {
        made->constants[i] = constants[i];
    }
    made->name = device->gl.CreateProgram();
    tsz_status status = link_program(device, made);
    if (status != TSZ_OK) {
        device->gl.DeleteProgram(made->name);
        memory_release(made);
        return status;
    }
    device->programs.items[device->programs.count++] = made;
    return TSZ_OK;
}

static bool is_variant(const gl_program *program, const shader_source *source, const int32_t *constants, uint32_t count)
{
    return program->source == source && program->constant_count == count &&
           (count == 0 || memcmp(program->constants, constants, count * sizeof *constants) == 0);
}

tsz_status gl_program_use(gl_device *device, const shader_source *source, const int32_t *constants, uint32_t count,
                          gl_program **program)
{
    if (count > PROGRAM_CONSTANT_LIMIT) {
        return FAIL(device->owner, TSZ_GL_ERROR, "the %s shader has too many constants", source->name);
    }
    size_t index = 0;
    while (index < device->programs.count && !is_variant(device->programs.items[index], source, constants, count)) {
        index++;
    }
    if (index == device->programs.count) {
        TRY(add_program(device, source, constants, count));
    }
    *program = device->programs.items[index];
    device->gl.UseProgram((*program)->name);
    return TSZ_OK;
}

GLint gl_uniform(gl_device *device, gl_program *program, const char *name)
{
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        if (program->uniform_names[i] == name) {
            return program->uniform_locations[i];
        }
    }
    GLint location = device->gl.GetUniformLocation(program->name, name);
    if (program->uniform_count < REMEMBERED_UNIFORMS) {
        program->uniform_names[program->uniform_count] = name;
        program->uniform_locations[program->uniform_count++] = location;
    }
    return location;
}

void gl_programs_delete(gl_device *device)
{
    for (size_t i = 0; i < device->programs.count; i++) {
        if (!device->lost) {
            device->gl.DeleteProgram(device->programs.items[i]->name);
        }
        memory_release(device->programs.items[i]);
    }
    ARRAY_FREE(&device->programs);
}
