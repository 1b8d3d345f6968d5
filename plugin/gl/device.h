// One GL context as the passes see it. State is changed only through these functions, which is what lets the guard
// restore it. Passes call `device->gl` directly for uniforms, attribute pointers and clears, and for nothing that
// binds, enables or creates.
#ifndef GL_DEVICE_H
#define GL_DEVICE_H

#include <glad/gl.h>

#include "base/array.h"
#include "gl/guard.h"
#include "tsuzura/render.h"

// Sampler objects, so that no texture carries parameters. Add SAMPLER_REPEAT to a filter.
enum {
    SAMPLER_NEAREST,
    SAMPLER_LINEAR,
    SAMPLER_MIPMAPS,
    SAMPLER_NEAREST_MIPMAPS,
    SAMPLER_ANISOTROPIC, // SAMPLER_MIPMAPS with what gl_set_anisotropy last asked for
    SAMPLER_REPEAT,
    SAMPLER_COUNT = 2 * SAMPLER_REPEAT
};

// Render targets nest: the host's textures, the view cache's, and one of a pass's own.
enum { TARGET_DEPTH_LIMIT = 3 };

// The render targets of one draw. They last no longer, because contexts that share objects do not share framebuffers.
typedef struct gl_target_stack {
    GLuint framebuffers[TARGET_DEPTH_LIMIT]; // zeros until they are needed
    uint32_t count;                          // of those under way
    GLint host_framebuffer;
    bool host_scissor;
} gl_target_stack;

typedef struct gl_device {
    GladGLContext gl;
    owner *owner;
    int version; // 33 for 3.3; 0 until the device is open
    bool es;
    bool webgl;
    bool compatibility;
    bool depth_only;          // see gl_set_depth_only
    bool lost;                // the context is gone: deleting an object makes no GL call
    int32_t max_texture_size; // that can also be drawn into
    int32_t max_texture_layers;
    bool is_mesa_software;
    float max_anisotropy; // 0 where the driver has no such filter that we can use
    float anisotropy;
    uint64_t memory_limit; // for textures and buffers; 0 for none
    GLint max_viewport[2];
    GLint64 max_index; // of a vertex
    GLenum nearer;     // the depth function of this draw
    GLint viewport[4];
    uint32_t attributes; // the enabled vertex attributes, as bits
    GLuint samplers[SAMPLER_COUNT];
    ARRAY(struct gl_program *) programs;
    struct gl_shading *shading; // see program.h; usually null
    uint32_t shaded_target;     // the `targets.count` for which that holds
    gl_target_stack targets;
    bool has_pushed_targets; // in any draw
    uint64_t draw_number;
    bool has_drawn;
    // The pixel buffer through which textures are rewritten. It is filled from its start, and orphaned when it is full.
    struct {
        GLuint name;
        size_t used;
    } stream;
    gl_guard guard;
    tsz_renderer_stats stats;
} gl_device;

#define NO_CONTEXT_MESSAGE "no GL context is current on this thread"

// Loads the functions of the current context and checks its version.
tsz_status gl_device_open(gl_device *device, owner *owner, tsz_gl_loader_function loader);
void gl_device_close(gl_device *device);
bool gl_device_is_current(const gl_device *device);

// All GL work of a draw lies between these two. `flags` are the view's.
tsz_status gl_device_begin(gl_device *device, uint32_t flags, bool mirrored, const GLint viewport[4]);
void gl_device_end(gl_device *device);

// A pass starts with premultiplied blending, no depth test, no culling and no attributes, in a vertex array object
// that lasts for one draw, because contexts that share objects do not share those.

typedef enum gl_blend {
    BLEND_NONE,
    BLEND_OVER,    // premultiplied; with an alpha of 0 it adds
    BLEND_MAXIMUM, // for unions of coverage in a target of our own
    BLEND_ADD,     // these four as in the W3C's Compositing and Blending, on premultiplied colours
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_EXCLUSION,
    BLEND_OVERLAY, // from here on a shader does the work, and GL blends as for BLEND_OVER: see render/backdrop.h
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
} gl_blend;

static inline bool gl_is_shading(const gl_device *device)
{
    return device->shading && device->targets.count == device->shaded_target;
}

// A tint or a shader may make what is opaque translucent, so while those apply BLEND_NONE is BLEND_OVER.
void gl_set_blend(gl_device *device, gl_blend blend);
// The test passes nearer or equal depths, under reversed Z too.
void gl_set_depth(gl_device *device, bool test, bool write);
// For the renderer. While it holds, no colour is written and depth always is, except in a pushed target.
void gl_set_depth_only(gl_device *device, bool depth_only);
// Culls faces that are clockwise, seen from outside, in the world.
void gl_set_culling(gl_device *device, bool cull);
// Enables the attributes whose bits are set and disables the rest, with divisors of 0. Draw with attribute 0
// enabled: some compatibility drivers draw nothing without it.
void gl_set_attributes(gl_device *device, uint32_t mask);
void gl_set_viewport(gl_device *device, const GLint viewport[4]);
// For SAMPLER_ANISOTROPIC, as far as the driver allows.
void gl_set_anisotropy(gl_device *device, float samples);
void gl_reset_pass_state(gl_device *device);

// These ask GL about the target that is bound, so call them before drawing. They give the buffer that colours go to,
// which may be GL_NONE; a GL_FRAMEBUFFER_ATTACHMENT_ parameter of that, or 0; and whether it holds colours over 1.
GLenum gl_target_buffer(const gl_device *device);
GLint gl_target_parameter(const gl_device *device, GLenum buffer, GLenum name);
bool gl_target_is_float(const gl_device *device);

// These count calls and triangles. `offset` is in bytes. No index may be all ones: GLES restarts there.
void gl_draw_arrays(gl_device *device, GLenum mode, GLint first, GLsizei count, GLsizei instances);
void gl_draw_elements(gl_device *device, GLenum mode, GLsizei count, GLenum type, size_t offset, GLsizei instances);
// Triangles by the first 16-bit indices of the buffer, all of which are under `vertices`. Some drivers gain by knowing
// that.
void gl_draw_triangle_range(gl_device *device, GLsizei count, GLuint vertices);

// A byte offset as the pointer that GL wants.
const void *gl_offset(size_t bytes);

// Drawing into textures for a while, without the host's scissor.
typedef struct gl_saved_target {
    GLint viewport_before[4];
    bool depth_only_before;
} gl_saved_target;

// Into an RGBA8 texture of our own, which every GL can draw into.
void gl_target_push_own(gl_device *device, gl_saved_target *saved, GLuint color, const GLint viewport[4]);
// Goes on in a mipmap level of a texture of our own, without a return to the target before.
void gl_target_replace(gl_device *device, GLuint color, GLint level, const GLint viewport[4]);
// Into any textures, which it checks. `depth` may be 0. After a failure there is nothing to pop.
tsz_status gl_target_push(gl_device *device, gl_saved_target *saved, GLuint color, GLuint depth,
                          const GLint viewport[4]);
void gl_target_pop(gl_device *device, const gl_saved_target *saved);

#endif
