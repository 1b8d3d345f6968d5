// A surface holds a window of an endless grid of samples, in a texture that wraps around: when the window moves, only
// what comes into it is painted. Masks of patches say what is valid, what holds anything, and what is opaque.
#ifndef RENDER_CACHE_SURFACE_H
#define RENDER_CACHE_SURFACE_H

#include "render/view_cache.h"

// A page is a patch smaller than a mask, since a soft sample reads the next one too.
enum { PAGE_PATCHES = MASK_SIDE - 1 };

typedef struct cache_page {
    int32_t x;
    int32_t y;
    patch_mask valid;
    patch_mask occupied;
    patch_mask opaque;
    patch_mask animated;
    time_span span; // of the animated patches
} cache_page;

// Zeroed, it has no grid.
typedef struct cache_surface {
    bool laid;
    bool soft;
    bool filtered;         // as in cache_fill
    xy_mapping to_samples; // from the plane
    xy_box bounds;         // the content's, in samples
    cell_box needed;       // the patches in view
    cell_box window;       // and some more around them
    uint64_t last_frame;   // that used it

    int32_t room[2]; // in patches
    gl_texture texture;
    byte_array written;      // for each patch of the texture, whether it may be other than transparent
    ARRAY(cache_page) pages; // which wrap around too
} cache_surface;

typedef ARRAY(cell_box) rectangle_array;

// A fill clears and stores all of its scratch texture, so the strips of a scroll have narrow ones.
enum { SCRATCH_ROW, SCRATCH_COLUMN, SCRATCH_PAGE, SCRATCH_KINDS };

typedef struct cache_scratch {
    gl_texture texture;
    bool transparent;
} cache_scratch;

// What all surfaces use. Zeroed, it is ready.
typedef struct cache_tools {
    cache_scratch scratch[2][SCRATCH_KINDS]; // for encoded and for linear targets
    gl_texture transparent;                  // one texel
    gl_buffer vertex_numbers;
    rectangle_array rectangles[3];
} cache_tools;

// Starts again with another grid.
void cache_surface_lay(cache_surface *surface, const xy_mapping *to_samples, bool soft, bool filtered);
void cache_surface_invalidate(cache_surface *surface);
// `box` is in the plane's coordinates.
void cache_surface_damage(cache_surface *surface, xy_box box);
void cache_surface_free(gl_device *device, cache_surface *surface);

// Moves the window over `seen`. If that does not fit, it makes room for a view of `largest`. All are in samples.
tsz_status cache_surface_aim(gl_device *device, cache_surface *surface, xy_box seen, xy_box bounds, xy largest);
// How many of the needed patches are not valid.
int64_t cache_surface_missing(const cache_surface *surface);
// Takes the window for painted, to learn how much of it would be missing next time. Invalidate it before it is used.
void cache_surface_pretend(cache_surface *surface);

// The bytes of the scratch textures for one kind of target.
uint64_t cache_scratch_bytes(void);
// The bytes of its texture, whether or not it has one yet.
uint64_t cache_surface_bytes(const cache_surface *surface);
// Paints missing patches, and stops after the page with which it reaches `budget` of them.
tsz_status cache_surface_fill(render_context *context, cache_tools *tools, cache_surface *surface, const frame *frame,
                              const cache_content *content, int64_t budget);

typedef struct cache_coverage {
    int64_t occupied; // patches
    int64_t opaque;
    cell_box box; // around the occupied ones
} cache_coverage;

cache_coverage cache_surface_coverage(const cache_surface *surface, cell_box patches);

static inline int64_t cell_box_area(cell_box box)
{
    return cell_box_is_empty(box) ? 0 : cell_box_length(box, 0) * cell_box_length(box, 1);
}

#endif
