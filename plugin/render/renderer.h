// The renderer's insides, shared by the files that copy, sort and draw.
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/shading.h"
#include "scene/sharing.h"

enum { PASS_LIMIT = 8 };

extern const pass_class *const passes[];
extern const uint32_t pass_count;

// What the renderer knows of the object in one of the scene's slots.
typedef struct mirror_slot {
    void *mirror; // null for an image
    uint64_t placement_revision;
    tsz_handle handle; // 0 when the slot is empty
    int32_t order;
    tsz_shading shading; // white if the pass tints by itself, and for a resource
    uint8_t pass;
    bool drawn; // a visible item
} mirror_slot;

typedef struct draw_run {
    size_t first;
    size_t count;
} draw_run;

struct tsz_renderer {
    render_context context; // first, so that a pass's context leads back here
    owner owner;
    memory memory;
    tsz_scene *scene;
    scene_reader reader;
    tsz_gl_loader_function gl_loader;
    uint64_t gpu_memory_limit;
    gl_device device;
    image_cache images;
    shading_state shading;
    void *states[PASS_LIMIT];
    ARRAY(mirror_slot) mirrors;
    ARRAY(mirror_slot) retired; // for stage 2 to forget
    draw_entry_array entries;
    ARRAY(draw_run) runs;
    bool runs_stale;   // an item's shading has changed
    uint64_t revision; // rises when the mirrors or the host's textures change
    bool copy_is_whole;
    bool upload_due;
};

static inline bool shadings_equal(const tsz_shading *a, const tsz_shading *b)
{
    return a->shader == b->shader && a->tint[0] == b->tint[0] && a->tint[1] == b->tint[1] && a->tint[2] == b->tint[2] &&
           a->tint[3] == b->tint[3];
}

// Stage 1 and stage 2 of pass.h.
tsz_status renderer_copy_changes(tsz_renderer *renderer);
tsz_status renderer_upload(tsz_renderer *renderer);
// Frees every mirror and the passes' state, so that the next copy starts from nothing.
void renderer_forget_all(tsz_renderer *renderer);

// Stage 3.
tsz_status renderer_draw_entries(tsz_renderer *renderer, const frame *frame);

#endif
