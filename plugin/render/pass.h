// What a system supplies to be drawn. A draw has three stages:
//   1. With the scene locked and no GL: `copy` for each object that changed, then `finish_copy`.
//   2. With GL and without the scene: `forget` for each object that is gone, then `upload`.
//   3. `list`, if the order is stale. Then `fill_caches` for each run of consecutive entries of one pass and one
//      shading, and only after all of those `draw`, so that the host's framebuffer is not left in the middle of the
//      picture.
// After stage 1 the scene may change or be destroyed, so a pass draws from its own mirrors alone. It may keep
// references to immutable blocks (memory_retain), but no pointer to an object.
#ifndef RENDER_PASS_H
#define RENDER_PASS_H

#include "base/object.h"
#include "gl/program.h"
#include "gl/storage.h"
#include "render/backdrop.h"
#include "render/frame.h"
#include "render/images.h"

// What the renderer lends to its passes.
typedef struct render_context {
    owner *owner;
    gl_device *device;
    image_cache *images;
    uint32_t y_axis;
    float background[4];
    bool float_target;      // of this draw, if its view is linear: it holds values above 1
    bool order_stale;       // set it in stage 1 or 2 when `list` would give other entries
    uint64_t list_revision; // rises each time the entries are listed and sorted again
    uint64_t frame_count;   // of draws without TSZ_VIEW_SAME_FRAME
    backdrop backdrop;
    struct view_caches *view_caches;
    struct quad_batch *quad_batch;
} render_context;

// How an entry is drawn: by its pass's `draw`, or through its `gather`, as quads of render/quad_batch.h.
typedef enum entry_role {
    ENTRY_DRAWN,
    ENTRY_QUADS,         // sorted by their feet if anything of their order asks for that
    ENTRY_BILLBOARDS,    // the same, and they are sorted by distance within their order
    ENTRY_SORTING_QUADS, // they ask for it
    ENTRY_SORTED_LAYER,  // it asks for it, and the sorted quads take its place among the entries
} entry_role;

// One thing to draw. Entries sort by `order`, then `serial`, then `part`, but for those that are y-sorted.
typedef struct draw_entry {
    uint64_t serial; // the item's
    void *mirror;
    int32_t order; // the item's plus the layer's
    uint32_t part; // the pass's own, such as a layer's index
    uint8_t role;  // an entry_role
    uint8_t stage; // these three are set by the renderer
    uint8_t pass;
    uint32_t slot; // the item's
} draw_entry;

typedef ARRAY(draw_entry) draw_entry_array;

typedef struct pass_class {
    uint32_t kinds;     // 1u << TSZ_KIND_*, for each kind that `copy` takes
    size_t state_size;  // the pass's state starts zeroed, so create GL objects when they are first needed
    size_t mirror_size; // and so does each mirror; take the largest if the kinds differ
    bool tints_itself;  // it applies each item's tint, so that need not cut its runs: see render/shading.h

    // Brings a mirror up to date. Its address is stable until `forget`. Objects come in no special order, so find
    // the mirror of a resource that an item uses with render_find_mirror, after all are copied. If anything in stage 1
    // fails, nothing is drawn, and the next draw copies the same objects again. The game waits meanwhile, so leave
    // any building to a later stage.
    tsz_status (*copy)(render_context *context, void *state, void *mirror, object *changed);
    // Optional. Called when any object of any kind has changed, an image for example. Reach objects by scene_next.
    tsz_status (*finish_copy)(render_context *context, void *state, tsz_scene *scene);

    // Optional. Frees what a mirror holds, also a zeroed or half-copied one. The renderer frees the mirror itself.
    void (*forget)(render_context *context, void *state, void *mirror);
    // Optional. Called after each stage 1 that copied something, and again until it succeeds.
    tsz_status (*upload)(render_context *context, void *state);

    // Appends the entries of one visible item.
    tsz_status (*list)(render_context *context, void *mirror, draw_entry_array *entries);
    // Optional. Offers the still 2D content of a run to the view cache: see render/view_cache.h.
    tsz_status (*fill_caches)(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                              size_t count);
    // Draws a run, which a view's range of orders may have cut. Nothing of another pass sorts within it, so it may be
    // batched freely. Its address and count identify it for as long as `list_revision` stays.
    tsz_status (*draw)(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                       size_t count);

    // For a pass whose entries have other roles than ENTRY_DRAWN: adds the quads of a run of those. It binds nothing.
    tsz_status (*gather)(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                         size_t count, struct quad_batch *batch);
    // Optional. Draws what `gather` leaves out of such a run, before any of the quads that it sorts with.
    tsz_status (*draw_unsorted)(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                                size_t count);

    // For tsz_renderer_warm_up, in place of stage 3 and for every mirror, visible or not. It calls gl_program_use for
    // each program that the object can need in a view with the frame's flags, whatever the camera, and draws nothing.
    tsz_status (*warm_up)(render_context *context, void *state, const frame *frame, void *mirror);

    // Optional. Frees the state, after every mirror has been forgotten.
    void (*destroy)(render_context *context, void *state);
} pass_class;

// The mirror of an object, or null.
void *render_find_mirror(const render_context *context, tsz_handle handle);

#endif
