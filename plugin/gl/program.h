// Shader programs, compiled on first use and kept by the device.
#ifndef GL_PROGRAM_H
#define GL_PROGRAM_H

#include "gl/device.h"
#include "gl/shader_source.h"

enum { PROGRAM_CONSTANT_LIMIT = 12 };

typedef struct gl_program gl_program;

// Makes a variant of a shader current. `constants[n]` is the value of its `layout(constant_id = n) const int`, so
// the driver folds the branches on it away. Each different list compiles once.
tsz_status gl_program_use(gl_device *device, const shader_source *source, const int32_t *constants, uint32_t count,
                          gl_program **program);

// The location of a uniform, or -1, which GL ignores. `name` must be a literal: it is remembered by address.
GLint gl_uniform(gl_device *device, gl_program *program, const char *name);

void gl_programs_delete(gl_device *device);

#endif
