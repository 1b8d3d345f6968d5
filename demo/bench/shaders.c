// The shaders of rivals that are written here, in plain GL.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/case.h"
#include "bench/files.h"

enum { LOG_SIZE = 1024 };

static bool attach(const bench_run *run, GLuint program, GLenum stage, const char *file)
{
    const GladGLContext *gl = run->gl;
    char path[PATH_MAX];
    char *body = find_companion(file, path) ? read_whole_file(path, NULL) : NULL;
    char log[LOG_SIZE];
    int length = snprintf(log, sizeof log, "%s: ", file);
    if (!body) {
        snprintf(log, sizeof log, "%s is not installed beside the benchmark", file);
        return bench_fail(log);
    }
    const char *es_head = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    const char *parts[] = {run->es ? es_head : "#version 330 core\n", body};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 2, parts, NULL);
    gl->CompileShader(shader);
    free(body);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, LOG_SIZE - length, NULL, log + length);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || bench_fail(log);
}

static bool link_program(const GladGLContext *gl, GLuint program)
{
    char log[LOG_SIZE] = "";
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || bench_fail(log);
}

GLuint bench_link(const bench_run *run, const char *vertex_file, const char *fragment_file)
{
    GLuint program = run->gl->CreateProgram();
    if (attach(run, program, GL_VERTEX_SHADER, vertex_file) &&
        attach(run, program, GL_FRAGMENT_SHADER, fragment_file) && link_program(run->gl, program)) {
        return program;
    }
    run->gl->DeleteProgram(program);
    return 0;
}
