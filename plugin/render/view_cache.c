// Content made of texels is kept on grids that are fixed to its plane, so that no move, turn or zoom of the camera
// makes it shimmer. There are two levels to an octave. Level 2n has a sample for each 2^n texels, and a bilinear
// lookup in it is a box filter one sample wide. Level 2n + 1 has the same samples, softened to a box of two. A view
// takes the level whose box is nearest to its pixels' width, and fades into the next over the last few percent of
// zoom. While the zoom runs toward a level, that is painted ahead in even portions.
//
// Scalable content is kept with a sample on each pixel for as long as the camera moves by whole pixels. After any
// other move it gets 2 x 2 samples to a pixel, which look the same at every offset and turn.
#include "render/view_cache.h"

#include <string.h>

#include "render/cache_show.h"

enum {
    CACHE_LIMIT = 128,
    IDLE_FRAMES = 240,   // after which a cache or a surface is freed
    RECENT_FRAMES = 4,   // for which a cache does not give way to another
    STEADY_DRAWS = 2,    // of one scale, before scalable content is cached
    PREFETCH_DRAWS = 24, // over which a level is painted ahead, at most
    // Draws in a row that each repaint much of the view, after which the content is drawn directly. A filtered picture
    // changes slightly with the path, so it waits longer.
    BUSY_DRAWS = 2,
    BUSY_FILTERED_DRAWS = 8,
    // All surfaces together hold at most so many times the bytes of the viewport, or else the least budget.
    BUDGET_IN_VIEWPORTS = 32,
    LEAST_BUDGET = 64 << 20,
};

#define FADE_START 0.9 // of the way from one level to the next
#define PREFETCH_REACH 0.45
#define BUSY_SHARE 0.4
// A grid starts again before its samples' numbers leave 32 bits.
#define GRID_REACH 0x1p27
#define SQRT_2 1.4142135623730951

typedef struct view_cache {
    // Whose it is. A group that a frame draws several times has a cache for each.
    cache_key key;
    int32_t viewport[4];
    uint32_t target;
    bool linear;
    uint64_t last_frame;

    uint64_t revision;
    cache_filter filter;
    cache_surface surfaces[2];
    double pixel_width; // in the last draw
    uint32_t steady_draws;
    uint32_t busy_draws;
    bool pretending;

    uint64_t picture_draw; // the draw that `picture` is for
    cache_picture picture;
} view_cache;

typedef struct view_caches {
    ARRAY(view_cache *) all;
    cache_tools tools;
    uint64_t draws;
} view_caches;

// One call of view_cache_update.
typedef struct request {
    render_context *context;
    const frame *frame;
    const cache_content *content;
    view_cache *cache;
    double pixel_width;
} request;

// ---- Keeping caches ----

static void remove_cache(render_context *context, size_t index)
{
    view_caches *caches = context->view_caches;
    view_cache *cache = caches->all.items[index];
    cache_surface_free(context->device, &cache->surfaces[0]);
    cache_surface_free(context->device, &cache->surfaces[1]);
    memory_release(cache);
    caches->all.items[index] = caches->all.items[--caches->all.count];
}

static tsz_status open_caches(render_context *context)
{
    if (!context->view_caches) {
        context->view_caches = memory_zeroed(context->owner, 1, sizeof(view_caches));
    }
    return context->view_caches ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

static size_t cache_count(const render_context *context)
{
    return context->view_caches ? context->view_caches->all.count : 0;
}

// False if all are in use.
static bool remove_oldest(render_context *context)
{
    view_cache **all = context->view_caches->all.items;
    size_t oldest = 0;
    for (size_t i = 1; i < cache_count(context); i++) {
        oldest = all[i]->last_frame < all[oldest]->last_frame ? i : oldest;
    }
    if (cache_count(context) == 0 || all[oldest]->last_frame + RECENT_FRAMES >= context->frame_count) {
        return false;
    }
    remove_cache(context, oldest);
    return true;
}

void view_cache_begin_draw(render_context *context)
{
    for (size_t i = cache_count(context); i-- > 0;) {
        view_cache *cache = context->view_caches->all.items[i];
        for (int j = 0; j < 2; j++) {
            if (cache->surfaces[j].laid && cache->surfaces[j].last_frame + IDLE_FRAMES < context->frame_count) {
                cache_surface_free(context->device, &cache->surfaces[j]);
            }
        }
        if (cache->last_frame + IDLE_FRAMES < context->frame_count) {
            remove_cache(context, i);
        }
    }
    if (context->view_caches) {
        context->view_caches->draws++;
    }
}

void view_cache_forget(render_context *context, const void *owner)
{
    for (size_t i = cache_count(context); i-- > 0;) {
        if (context->view_caches->all.items[i]->key.owner == owner) {
            remove_cache(context, i);
        }
    }
}

void view_cache_free(render_context *context)
{
    view_caches *caches = context->view_caches;
    if (!caches) {
        return;
    }
    while (caches->all.count > 0) {
        remove_cache(context, 0);
    }
    ARRAY_FREE(&caches->all);
    for (int i = 0; i < 2 * SCRATCH_KINDS; i++) {
        gl_texture_delete(context->device, &caches->tools.scratch[i % 2][i / 2].texture);
    }
    for (size_t i = 0; i < COUNT_OF(caches->tools.rectangles); i++) {
        ARRAY_FREE(&caches->tools.rectangles[i]);
    }
    gl_texture_delete(context->device, &caches->tools.transparent);
    gl_buffer_delete(context->device, &caches->tools.vertex_numbers);
    memory_release(caches);
    context->view_caches = NULL;
}

void view_cache_damage(render_context *context, const void *owner, uint64_t member, xy_box box)
{
    for (size_t i = 0; i < cache_count(context) && !xy_box_is_empty(box); i++) {
        view_cache *cache = context->view_caches->all.items[i];
        bool holds = cache->key.owner == owner && cache->key.first <= member && member <= cache->key.last;
        for (int j = 0; j < 2 && holds; j++) {
            if (cache->surfaces[j].laid) {
                cache_surface_damage(&cache->surfaces[j], box);
            }
        }
    }
}

static bool keys_equal(cache_key a, cache_key b)
{
    return a.owner == b.owner && a.first == b.first && a.last == b.last;
}

// Leaves the request without a cache if there is no room for one.
static tsz_status find_cache(request *ask)
{
    render_context *context = ask->context;
    const tsz_view *view = &ask->frame->view;
    TRY(open_caches(context));
    view_caches *caches = context->view_caches;
    for (size_t i = 0; i < caches->all.count; i++) {
        view_cache *cache = caches->all.items[i];
        if (keys_equal(cache->key, ask->content->key) && cache->last_frame != context->frame_count &&
            cache->target == view->color_texture && cache->linear == ask->frame->linear &&
            memcmp(cache->viewport, view->viewport, sizeof cache->viewport) == 0) {
            ask->cache = cache;
            return TSZ_OK;
        }
    }
    if (caches->all.count == CACHE_LIMIT && !remove_oldest(context)) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(context->owner, &caches->all, caches->all.count + 1));
    if (!(ask->cache = memory_zeroed(context->owner, 1, sizeof *ask->cache))) {
        return TSZ_OUT_OF_MEMORY;
    }
    ask->cache->key = ask->content->key;
    ask->cache->target = view->color_texture;
    ask->cache->linear = ask->frame->linear;
    memcpy(ask->cache->viewport, view->viewport, sizeof view->viewport);
    caches->all.items[caches->all.count++] = ask->cache;
    return TSZ_OK;
}

// Under a limit of the host's, a cache leaves half of it to what cannot do without.
static bool is_within_limit(const gl_device *device, uint64_t added)
{
    return device->memory_limit == 0 || device->stats.gpu_bytes + added <= device->memory_limit / 2;
}

static bool can_afford(const request *ask, const cache_surface *surface)
{
    const gl_device *device = ask->context->device;
    const int32_t *viewport = ask->frame->view.viewport;
    if (surface->texture.name != 0) {
        return true;
    }
    for (;;) {
        uint64_t held = cache_surface_bytes(surface);
        for (size_t i = 0; i < cache_count(ask->context); i++) {
            const cache_surface *others = ask->context->view_caches->all.items[i]->surfaces;
            held += others[0].texture.bytes + others[1].texture.bytes;
        }
        if ((double)held <= fmax(4.0 * BUDGET_IN_VIEWPORTS * viewport[2] * viewport[3], LEAST_BUDGET) &&
            is_within_limit(device, cache_surface_bytes(surface) + cache_scratch_bytes())) {
            return true;
        }
        if (!remove_oldest(ask->context)) {
            return false;
        }
    }
}

// ---- What both kinds of content share ----

static xy_mapping pixels_to_samples(const request *ask, const cache_surface *surface)
{
    xy_mapping to_plane = xy_mapping_invert(&ask->content->view.to_pixels);
    return xy_mapping_chain(&to_plane, &surface->to_samples);
}

static bool is_in_reach(const request *ask, const cache_surface *surface)
{
    return surface->laid && xy_length(xy_map(&surface->to_samples, ask->content->view.focus)) < GRID_REACH;
}

// Moves a surface's window over the view, or over as much of its middle as has pixels of at most `widest` samples.
// `usable` is false if the surface cannot hold that.
static tsz_status aim(const request *ask, cache_surface *surface, double widest, bool *usable)
{
    const int32_t *viewport = ask->frame->view.viewport;
    xy_mapping to_samples = pixels_to_samples(ask, surface);
    const xy_basis *steps = &to_samples.basis;
    double width = fmax(xy_length((xy){steps->x.x, steps->y.x}), xy_length((xy){steps->x.y, steps->y.y}));
    xy middle = {viewport[2] / 2.0, viewport[3] / 2.0};
    xy half = xy_scale(middle, fmin(1.001 * widest / width, 1));
    xy_box seen = xy_map_box(&to_samples, (xy_box){xy_subtract(middle, half), xy_add(middle, half)});
    xy_box bounds = xy_map_box(&surface->to_samples, ask->content->bounds);
    if (ask->content->filter == CACHE_SCALABLE) {
        bounds = xy_box_grow(bounds, 3 * width);
    }
    // A view that is turned at all gets room for every turn.
    xy largest = xy_scale(middle, 2 * widest);
    if (fabs(steps->x.y) + fabs(steps->y.x) > 1e-6 * width) {
        largest.x = largest.y = xy_length(largest);
    }
    surface->last_frame = ask->context->frame_count;
    TRY(cache_surface_aim(ask->context->device, surface, seen, bounds, largest));
    *usable = !cell_box_is_empty(surface->needed) && can_afford(ask, surface);
    return TSZ_OK;
}

static tsz_status fill(const request *ask, cache_surface *surface, int64_t budget)
{
    return cache_surface_fill(ask->context, &ask->context->view_caches->tools, surface, ask->frame, ask->content,
                              budget);
}

static void invalidate(view_cache *cache)
{
    cache_surface_invalidate(&cache->surfaces[0]);
    cache_surface_invalidate(&cache->surfaces[1]);
}

// False while so much has to be painted in each draw that drawing directly is cheaper. A view that enlarges the
// samples has few to paint.
static bool pays(const request *ask, cache_surface *surface, double samples_per_pixel, bool filtered)
{
    view_cache *cache = ask->cache;
    double share = (double)cache_surface_missing(surface) / (double)cell_box_area(surface->needed);
    bool busy = share * fmin(samples_per_pixel, 1) > BUSY_SHARE;
    cache->busy_draws = busy ? cache->busy_draws + (cache->busy_draws < UINT16_MAX) : 0;
    if (cache->busy_draws > (filtered ? BUSY_FILTERED_DRAWS : BUSY_DRAWS)) {
        cache_surface_pretend(surface);
        cache->pretending = true;
        return false;
    }
    if (cache->pretending) {
        invalidate(cache);
        cache->pretending = false;
    }
    return true;
}

static void offer(const request *ask, const cache_surface *surface, cache_filter filter)
{
    ask->cache->picture_draw = ask->context->view_caches->draws + 1;
    ask->cache->picture = (cache_picture){
        .view = ask->content->view, .surface = surface, .filter = filter, .tests_depth = ask->content->tests_depth};
}

// ---- Content made of texels ----

// Matrices come as floats, so a zoom of a half may be a hair more.
static double half_octaves(double pixel_width)
{
    return fmax(2 * log2(pixel_width) + 1e-4, 0);
}

cache_level view_cache_level(double pixel_width)
{
    double level = half_octaves(pixel_width);
    return (cache_level){(int32_t)level, fmax((level - floor(level) - FADE_START) / (1 - FADE_START), 0)};
}

// Without a filter there are no soft levels, so a level is an octave.
static double level_at(const request *ask, double pixel_width)
{
    return half_octaves(pixel_width) / (ask->content->filter == CACHE_NEAREST ? 2 : 1);
}

static tsz_status aim_level(const request *ask, int32_t level, cache_surface **aimed)
{
    bool nearest = ask->content->filter == CACHE_NEAREST;
    bool soft = !nearest && level % 2 == 1;
    int32_t octave = nearest ? level : level / 2;
    double scale = exp2(-octave);
    cache_surface *surface = &ask->cache->surfaces[level % 2];
    if (!is_in_reach(ask, surface) || surface->to_samples.basis.x.x != scale || surface->soft != soft) {
        const double period = 0x1p20 / scale;
        xy focus = ask->content->view.focus;
        xy origin = {period * round(focus.x / period), period * round(focus.y / period)};
        cache_surface_lay(surface, &(xy_mapping){{{scale, 0}, {0, scale}}, origin, {0, 0}}, soft,
                          !nearest && octave > 0);
    }
    bool usable;
    TRY(aim(ask, surface, soft || (nearest && ask->pixel_width > SQRT_2) ? 2 : SQRT_2, &usable));
    *aimed = usable ? surface : NULL;
    return TSZ_OK;
}

static tsz_status prefetch(const request *ask, double level)
{
    double speed = ask->cache->pixel_width > 0 ? level - level_at(ask, ask->cache->pixel_width) : 0;
    double distance = speed > 0 ? floor(level) + FADE_START - level : level - floor(level);
    int32_t next = (int32_t)level + (speed > 0 ? 1 : -1);
    if (next < 0 || distance > PREFETCH_REACH || distance >= PREFETCH_DRAWS * fabs(speed) ||
        fabs(speed) > PREFETCH_REACH) {
        return TSZ_OK;
    }
    cache_surface *surface;
    TRY(aim_level(ask, next, &surface));
    if (!surface) {
        return TSZ_OK;
    }
    double draws_left = fmax(distance / fabs(speed), 0) + 1;
    return fill(ask, surface, (int64_t)ceil((double)cache_surface_missing(surface) / draws_left));
}

static tsz_status update_texels(const request *ask)
{
    const cache_content *content = ask->content;
    xy size = content->view.units_per_pixel;
    if (ask->pixel_width > 2 * fmax(fmin(size.x, size.y), 0.5)) {
        return TSZ_OK; // Square samples would blur it.
    }
    double level = level_at(ask, ask->pixel_width);
    bool filtered = content->filter != CACHE_NEAREST && !content->snapped;
    cache_surface *surface;
    TRY(aim_level(ask, (int32_t)level, &surface));
    if (!surface || !pays(ask, surface, size.x * size.y, filtered)) {
        return TSZ_OK;
    }
    TRY(fill(ask, surface, INT64_MAX));
    offer(ask, surface, filtered ? content->filter : CACHE_NEAREST);
    double fade = view_cache_level(ask->pixel_width).fade;
    if (!filtered || fade <= 0) {
        return prefetch(ask, level);
    }
    cache_surface *coarser;
    TRY(aim_level(ask, (int32_t)level + 1, &coarser));
    if (coarser) {
        TRY(fill(ask, coarser, INT64_MAX));
        ask->cache->picture.coarser = coarser;
        ask->cache->picture.fade = fade;
    }
    return TSZ_OK;
}

// ---- Scalable content ----

#define SUPERSAMPLING 2.0
// The widths of a pixel, in samples, for which a supersampled surface serves.
#define NARROWEST_PIXEL 1.4
#define WIDEST_PIXEL 2.2

static void lay_on_pixels(const request *ask, cache_surface *surface, double density)
{
    xy_mapping to_samples =
        xy_mapping_chain(&ask->content->view.to_pixels, &(xy_mapping){{{density, 0}, {0, density}}, {0, 0}, {0, 0}});
    cache_surface_lay(surface, &to_samples, false, !ask->content->snapped);
}

static bool is_pixel_sized(const request *ask, const cache_surface *surface)
{
    xy_basis steps = pixels_to_samples(ask, surface).basis;
    return is_in_reach(ask, surface) && surface->filtered != ask->content->snapped &&
           xy_distance(steps.x, (xy){1, 0}) + xy_distance(steps.y, (xy){0, 1}) < 1e-6;
}

static bool is_in_phase(const request *ask, const cache_surface *surface)
{
    xy_mapping to_samples = pixels_to_samples(ask, surface);
    xy corner = xy_map(&to_samples, (xy){0, 0});
    return xy_distance(corner, (xy){round(corner.x), round(corner.y)}) < 1.0 / 64;
}

static bool is_supersampled(const request *ask, const cache_surface *surface)
{
    xy_basis steps = pixels_to_samples(ask, surface).basis;
    return is_in_reach(ask, surface) && !ask->content->snapped &&
           fmin(xy_length(steps.x), xy_length(steps.y)) > NARROWEST_PIXEL &&
           fmax(xy_length(steps.x), xy_length(steps.y)) < WIDEST_PIXEL;
}

// Paints a viewport's worth of samples at most, and offers the surface once it is complete.
static tsz_status update_supersampled(const request *ask, bool *offered)
{
    const int32_t *viewport = ask->frame->view.viewport;
    int64_t budget = (int64_t)viewport[2] * viewport[3] / ((int64_t)PATCH_SIDE * PATCH_SIDE) + 1;
    cache_surface *surface = &ask->cache->surfaces[1];
    bool usable;
    TRY(aim(ask, surface, WIDEST_PIXEL, &usable));
    if (usable) {
        *offered = cache_surface_missing(surface) <= budget;
        TRY(fill(ask, surface, *offered ? INT64_MAX : budget));
    }
    if (*offered) {
        offer(ask, surface, CACHE_SMOOTH);
        cache_surface_free(ask->context->device, &ask->cache->surfaces[0]);
    }
    return TSZ_OK;
}

static tsz_status update_scalable(const request *ask)
{
    // Draws for which a supersampled surface may stay incomplete.
    const uint32_t patience = 16;
    view_cache *cache = ask->cache;
    cache_surface *exact = &cache->surfaces[0];
    cache_surface *fine = &cache->surfaces[1];
    bool steady = cache->steady_draws >= STEADY_DRAWS;
    if (is_supersampled(ask, fine)) {
        bool offered = false;
        TRY(update_supersampled(ask, &offered));
        cache->busy_draws = offered ? 0 : cache->busy_draws + 1;
        if (cache->busy_draws > patience) {
            fine->laid = exact->laid = false;
            cache->steady_draws = 0;
        }
        if (offered || !is_pixel_sized(ask, exact)) {
            return TSZ_OK;
        }
    } else if (!steady) {
        fine->laid = exact->laid = false;
        return TSZ_OK;
    } else if (!is_pixel_sized(ask, exact)) {
        if (exact->laid && exact->filtered && !ask->content->snapped) {
            lay_on_pixels(ask, fine, SUPERSAMPLING); // The view turns.
            return TSZ_OK;
        }
        fine->laid = false;
        lay_on_pixels(ask, exact, 1);
    }
    bool usable;
    TRY(aim(ask, exact, 1, &usable));
    bool in_phase = is_in_phase(ask, exact);
    if (!usable || (!fine->laid && !pays(ask, exact, 1, false))) {
        return TSZ_OK;
    }
    if (!in_phase && !fine->laid && cache->busy_draws == 0 && !ask->content->snapped) {
        lay_on_pixels(ask, fine, SUPERSAMPLING);
    }
    TRY(fill(ask, exact, INT64_MAX));
    offer(ask, exact, in_phase || ask->content->snapped ? CACHE_NEAREST : CACHE_SMOOTH);
    return TSZ_OK;
}

// ---- For passes ----

bool view_cache_is_allowed(const frame *frame)
{
    return !(frame->view.flags & (TSZ_VIEW_NO_CACHE | TSZ_VIEW_DEPTH_ONLY));
}

tsz_status view_cache_update(render_context *context, const frame *frame, const cache_content *content)
{
    request ask = {context, frame, content, NULL, plane_view_pixel_width(&content->view)};
    if (content->view.perspective) {
        return TSZ_OK;
    }
    TRY(find_cache(&ask));
    view_cache *cache = ask.cache;
    if (!cache) {
        return TSZ_OK;
    }
    cache->last_frame = context->frame_count;
    if (cache->filter != content->filter) {
        cache->surfaces[0].laid = cache->surfaces[1].laid = false;
    }
    bool same = cache->revision == content->revision;
    if (!same) {
        invalidate(cache);
    }
    bool steady = same && fabs(ask.pixel_width - cache->pixel_width) < 1e-6 * ask.pixel_width;
    cache->steady_draws = steady ? cache->steady_draws + (cache->steady_draws < STEADY_DRAWS) : 0;
    cache->filter = content->filter;
    cache->revision = content->revision;
    tsz_status status = content->filter == CACHE_SCALABLE ? update_scalable(&ask) : update_texels(&ask);
    cache->pixel_width = ask.pixel_width;
    return status;
}

tsz_status view_cache_show(render_context *context, cache_key key, bool *shown)
{
    *shown = false;
    for (size_t i = 0; i < cache_count(context); i++) {
        const view_cache *cache = context->view_caches->all.items[i];
        if (cache->picture_draw == context->view_caches->draws + 1 && keys_equal(cache->key, key)) {
            *shown = true;
            return cache_show(context->device, &context->view_caches->tools, &cache->picture);
        }
    }
    return TSZ_OK;
}

tsz_status view_cache_warm_up(render_context *context, const frame *frame)
{
    return frame->view.flags & TSZ_VIEW_DEPTH_ONLY ? TSZ_OK : cache_link_programs(context->device);
}

tsz_status view_cache_soften(render_context *context, const gl_texture *source, gl_texture *target)
{
    gl_device *device = context->device;
    if (!is_within_limit(device, source->bytes)) {
        return TSZ_OK;
    }
    TRY(open_caches(context));
    cache_tools *tools = &context->view_caches->tools;
    tools->rectangles[0].count = 0;
    TRY(ARRAY_PUSH(context->owner, &tools->rectangles[0], (cell_box){0, 0, source->width, source->height}));
    TRY(gl_texture_allocate(device, target, FORMAT_RGBA8, source->width, source->height, 0, 1));
    gl_saved_target saved;
    gl_target_push_own(device, &saved, target->name, (GLint[4]){0, 0, source->width, source->height});
    tsz_status status = cache_copy(device, tools, source, true, (xy){0, 0});
    gl_target_pop(device, &saved);
    if (status != TSZ_OK) {
        gl_texture_delete(device, target);
    }
    return status;
}
