// Shader programs, compiled on first use and kept by the device.
#ifndef GL_PROGRAM_H
#define GL_PROGRAM_H

#include "gl/device.h"
#include "gl/shader_source.h"
#include "gl/user_text.h"
#include "tsuzura/shader.h"

enum { PROGRAM_CONSTANT_LIMIT = 12 };

typedef struct gl_program gl_program;

// Makes a variant of a shader current. `constants[n]` is the value of its `layout(constant_id = n) const int`, so
// the driver folds the branches on it away. Each different list compiles once.
tsz_status gl_program_use(gl_device *device, const shader_source *source, const int32_t *constants, uint32_t count,
                          gl_program **program);

// The location of a uniform, or -1, which GL ignores. `name` must be a literal: it is remembered by address.
GLint gl_uniform(gl_device *device, gl_program *program, const char *name);

void gl_programs_delete(gl_device *device);

// ---- For render/shading.c ----

// A uniform that a user's text declares.
typedef struct user_uniform {
    char name[TSZ_SHADER_NAME_LIMIT + 1];
    user_stage stage;
    GLenum type;
    GLint size; // of an array
    GLint location;
    bool written; // it no longer has the value that linking gave it
} user_uniform;

// While a device has one, gl_program_use takes the shaded variant of each shader that includes common/surface.glsl,
// unless a target of our own has been pushed since. A text that the driver refuses is marked and left out.
typedef struct gl_shading {
    user_text *texts[USER_STAGES]; // each may be null
    bool depth_only;
    // Sets the uniforms of a program that has just been made current.
    tsz_status (*bind)(struct gl_shading *shading, gl_program *program, GLuint name, user_uniform *uniforms,
                       size_t count);
    owner *mistake; // its message, while that is empty, takes the news of a refused text
} gl_shading;

// Deletes the programs that hold a text.
void gl_programs_forget(gl_device *device, const user_text *text);

#endif
