// Tints and users' shaders. The renderer cuts its runs wherever those change, and while it has a pass draw a run that
// has any, gl_program_use links them into the pass's programs and sets their uniforms. So a pass only has to end its
// fragment shaders with a call of shaders/common/surface.glsl. Caches and other targets of our own are filled
// unshaded, and shaded when they are shown.
#ifndef RENDER_SHADING_H
#define RENDER_SHADING_H

#include "render/pass.h"
#include "scene/shader.h"

// ---- For passes ----

// Whether a user's shader runs in this run. It needs more of a surface than its colour, and may discard.
bool shading_has_shader(const render_context *context);
// Says where shade_plane() lies in the programs that are used next: in the XY plane of `placed`.
void shading_set_plane(render_context *context, const transform *placed, uint32_t layer);

// ---- For the renderer ----

typedef struct shader_mirror {
    tsz_shader handle; // 0 for none
    user_text *text;
    shader_value_array values; // whose `held_image` may not be followed
    bool has_misfit;           // a value that does not suit its uniform has been reported
} shader_mirror;

typedef struct shading_state {
    gl_shading hook; // first, so that it leads back here
    render_context *context;
    ARRAY(shader_mirror) mirrors; // by the index of the handle
    ARRAY(user_text *) texts;
    tsz_shader scene_shader;
    tsz_program_function host_function;
    void *host_user;
    owner mistake;

    // Of the draw and the run in hand.
    const frame *frame;
    shader_mirror *shaders[USER_STAGES];
    float tint[4];
    transform plane;
    uint32_t layer;
} shading_state;

// Stage 1. `changed` is null for a slot whose object is gone, whatever that was.
tsz_status shading_copy(shading_state *state, uint32_t index, const shader *changed);
// Stage 2: deletes the programs of texts that no shader has any longer.
void shading_collect(shading_state *state);
void shading_free(shading_state *state);

tsz_status shading_begin_draw(shading_state *state, const frame *frame);
// Fails, unless `status` already has, if the draw met a shader that had to be left out.
tsz_status shading_end_draw(shading_state *state, tsz_status status);
// `shading` is the run's. Null draws without any, the view's included.
void shading_set_run(shading_state *state, const tsz_shading *shading);
// False if a run would look different through the view cache, which merges its layers and items.
bool shading_allows_cache(const shading_state *state, const tsz_shading *shading);

// In shading_uniforms.c: the hook's `bind`.
tsz_status shading_bind(gl_shading *hook, gl_program *program, GLuint name, user_uniform *uniforms, size_t count);

#endif
