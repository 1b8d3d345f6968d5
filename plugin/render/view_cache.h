// The view cache keeps still 2D content of any pass put together in a texture, so that a frame costs one texture
// lookup for each pixel that shows something, however many layers lie under it.
//
// A pass offers a group of its entries in `fill_caches`, with view_cache_update, and in `draw` it asks
// view_cache_show to draw the group. If that declines, the pass draws it directly. The cache calls back to have the
// parts painted that it lacks: those that scroll into view, that the pass has reported as damaged, or whose animation
// has stepped.
//
//     view_cache.c     finds a group's cache, chooses its grid of samples, and declines where it would not pay
//     cache_surface.c  a texture that wraps around and holds a window of one grid
//     cache_filling.c  has the pass paint what a surface lacks
//     cache_show.c     draws a surface, without its empty parts and without blending where it is opaque
#ifndef RENDER_VIEW_CACHE_H
#define RENDER_VIEW_CACHE_H

#include "render/pass.h"
#include "render/patch_mask.h"
#include "render/plane_view.h"

// A group is its owner's members, such as layers, from one number to another.
typedef struct cache_key {
    const void *owner;
    uint64_t first;
    uint64_t last;
} cache_key;

// How the content is resampled.
typedef enum cache_filter {
    // Content of any resolution. Its samples are laid for the view's scale, so it is cached while that is steady.
    CACHE_SCALABLE,
    // Content made of texels, which are the plane's unit squares. Its samples serve every view.
    CACHE_NEAREST,
    CACHE_SHARP,  // only a pixel that straddles two texels blends them
    CACHE_SMOOTH, // bilinear
} cache_filter;

// The times, both included, for which a picture holds.
typedef struct time_span {
    double from;
    double until;
} time_span;

#define ALL_TIME ((time_span){-INFINITY, INFINITY})

static inline time_span time_span_intersect(time_span a, time_span b)
{
    return (time_span){a.from > b.from ? a.from : b.from, a.until < b.until ? a.until : b.until};
}

static inline bool time_span_holds(time_span span, double time)
{
    return span.from <= time && time <= span.until;
}

// One request to paint. The target is bound and transparent, the pass's state is reset, and `frame` and `view` look
// at a small part of the plane. Painting more than is wanted does no harm, unless `limits` is set.
typedef struct cache_fill {
    frame frame;
    plane_view view;
    bool filtered; // false if each pixel is to show the one texel under its middle

    const patch_mask *limits; // null, or the only patches that may be painted: see `clipped_density`

    // For the functions below.
    xy_mapping to_samples;
    patch_mask wanted;
    patch_mask occupied;
    patch_mask animated;
    time_span span;
} cache_fill;

typedef struct cache_content {
    cache_key key;
    uint64_t revision; // another value throws away all that was painted
    plane_view view;   // the plane may move freely, and takes what was painted with it
    xy_box bounds;     // around all of the content; for texels it is a hard edge, so that neighbours leave no seam
    cache_filter filter;
    bool snapped; // the view went through plane_view_snap, and is not to be filtered
    bool tests_depth;
    // For content made of texels: from so many samples for a square unit on, `paint` can keep within a fill's limits.
    // It then paints straight into the cache, which saves a copy.
    double clipped_density;
    // It draws what the fill wants, and reports each part that it draws with cache_fill_occupy.
    tsz_status (*paint)(void *user, cache_fill *fill);
    void *user;
} cache_content;

// For `fill_caches`.
tsz_status view_cache_update(render_context *context, const frame *frame, const cache_content *content);
// For `draw`. `shown` is false if the pass has to draw the group. Otherwise the pass's state has been reset.
tsz_status view_cache_show(render_context *context, cache_key key, bool *shown);
// For `warm_up`.
tsz_status view_cache_warm_up(render_context *context, const frame *frame);

// For a pass whose direct path is to filter as the cache does: the level, as view_cache.c explains them, for pixels of
// so many texels, and how far it has faded into the next.
typedef struct cache_level {
    int32_t number;
    double fade;
} cache_level;

cache_level view_cache_level(double pixel_width);
// Makes a copy of an RGBA8 texture in which each texel is averaged with the next along both axes. It leaves `target`
// empty if the host's limit on memory is near, and the pass's state changed.
tsz_status view_cache_soften(render_context *context, const gl_texture *source, gl_texture *target);

// Reports that a member's picture has changed within a box of its plane. It makes no GL call.
void view_cache_damage(render_context *context, const void *owner, uint64_t member, xy_box box);
// Frees all of an owner's caches.
void view_cache_forget(render_context *context, const void *owner);

// For the renderer.
bool view_cache_is_allowed(const frame *frame);
void view_cache_begin_draw(render_context *context);
void view_cache_free(render_context *context);

// ---- For `paint`. Boxes are in the plane's coordinates. ----

// A box only counts where it reaches this far, in samples, into a patch: no sample lies nearer to the border.
#define PATCH_TOLERANCE 0.25

static inline cell_box cache_fill_patches(const cache_fill *fill, xy_box box)
{
    return patches_around(xy_box_grow(xy_map_box(&fill->to_samples, box), -PATCH_TOLERANCE));
}

// The bits of a mask's row that a span of samples touches.
static inline uint64_t patch_row_over(double from, double to)
{
    return patch_mask_clip(&(cell_box){patch_floor(from + PATCH_TOLERANCE), 0, -patch_floor(PATCH_TOLERANCE - to), 1});
}

// False if what lies in the box need not be drawn.
static inline bool cache_fill_wants(const cache_fill *fill, xy_box box)
{
    return patch_mask_meets(&fill->wanted, cache_fill_patches(fill, box));
}

// Reports that something is drawn in a box, with its antialiasing. What no box holds is never shown.
static inline void cache_fill_occupy(cache_fill *fill, xy_box box)
{
    patch_mask_add(&fill->occupied, cache_fill_patches(fill, box));
}

// Reports that the picture in a box holds only for a time.
static inline void cache_fill_animate(cache_fill *fill, xy_box box, time_span span)
{
    patch_mask_add(&fill->animated, cache_fill_patches(fill, box));
    fill->span = time_span_intersect(fill->span, span);
}

// For content made of texels, which a pass goes through from the top down: the patches that a box covers whole, and
// the report that some are opaque. What lies under those is no longer wanted.
static inline cell_box cache_fill_patches_within(const cache_fill *fill, xy_box box)
{
    return patches_within(xy_box_grow(xy_map_box(&fill->to_samples, box), PATCH_TOLERANCE));
}

static inline void cache_fill_occlude(cache_fill *fill, const patch_mask *opaque)
{
    for (int y = 0; y < MASK_SIDE; y++) {
        fill->wanted.rows[y] &= ~opaque->rows[y];
    }
}

#endif
