// Blend modes from BLEND_OVERLAY on are worked out by a fragment shader, which cannot read the target that it draws
// into. So the target is copied first, and the shader ends with shaders/common/backdrop.glsl.
#ifndef RENDER_BACKDROP_H
#define RENDER_BACKDROP_H

#include "gl/program.h"
#include "gl/storage.h"

// Zeroed, it is ready.
typedef struct backdrop {
    gl_texture copy;

    // The target of one draw.
    uint64_t draw_number;
    gl_format format;
    GLint framebuffer;
    GLenum buffer; // that is drawn into
    GLint read_buffer;
    GLint host_read_framebuffer;
} backdrop;

static inline bool blend_reads_backdrop(gl_blend blend)
{
    return blend >= BLEND_OVERLAY;
}

// For the renderer, before it draws: asks GL about the target, if an earlier draw has needed that.
void backdrop_begin_draw(gl_device *device, backdrop *backdrop, bool linear);

// Copies the viewport of the target. It changes the active texture unit and nothing else.
tsz_status backdrop_copy(gl_device *device, backdrop *backdrop, bool linear);
// Gives the copy and the mode to the current program.
void backdrop_bind(gl_device *device, const backdrop *backdrop, gl_program *program, gl_blend blend);

#endif
