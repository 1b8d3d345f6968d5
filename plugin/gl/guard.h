// Saves the host's GL state, sets what a draw needs, and puts it all back. The state is one table, in guard.c.
//
// A query makes a threaded driver finish all that came before it. So the guard asks everything as a draw begins, before
// any work of ours: what every draw needs, and what any earlier draw has turned out to need.
#ifndef GL_GUARD_H
#define GL_GUARD_H

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

enum { GUARD_TEXTURE_UNITS = 24, GUARD_ROW_LIMIT = 64 };

typedef union guard_value {
    GLint ints[4];
    GLfloat floats[4];
} guard_value;

typedef struct guard_unit {
    GLint texture;
    GLint texture_array;
    GLint sampler;
} guard_unit;

typedef struct gl_guard {
    uint32_t features; // which of the table's rows this context has
    bool restoring;
    bool program_deleted;  // the host's lives only while it is current
    uint32_t stages_saved; // these two keep their bits from draw to draw
    uint32_t units_saved;
    uint32_t stages_set; // these two are what this draw has changed
    uint32_t units_set;
    uint32_t units_filled; // that may hold a texture
    GLuint vertex_array;
    guard_value saved[GUARD_ROW_LIMIT];
    guard_unit units[GUARD_TEXTURE_UNITS];
} gl_guard;

struct gl_device;

// Finds out which state the context has.
void gl_guard_init(struct gl_device *device);

// `flags` are a view's. False, with nothing changed, if transform feedback is active, which cannot be guarded.
bool gl_guard_begin(struct gl_device *device, uint32_t flags);
void gl_guard_end(struct gl_device *device);

// State that most draws leave alone is set when it is first needed.
void gl_guard_uploads(struct gl_device *device);
// Makes a texture unit the active one.
void gl_guard_select_unit(struct gl_device *device, uint32_t unit);
// WebGL drops a draw if a sampler's unit holds a texture of another type, or the one drawn into, even where the shader
// never reads that sampler. So there, a pass starts with nothing of the host's or of another pass's on any unit.
void gl_guard_empty_units(struct gl_device *device);

// Setters for state that has one value for each draw buffer or viewport. They leave all but the first alone.
void gl_guard_enable(struct gl_device *device, GLenum capability, bool enabled);
void gl_guard_blend_factors(struct gl_device *device, const GLint factors[4]);
void gl_guard_blend_equations(struct gl_device *device, const GLint equations[2]);
void gl_guard_color_mask(struct gl_device *device, const GLint mask[4]);
void gl_guard_viewport(struct gl_device *device, const GLfloat viewport[4]);

#endif
