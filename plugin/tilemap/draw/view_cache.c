#include "tilemap/draw/view_cache.h"

#include <math.h>
#include <string.h>

extern const shader_source tile_cache_shader;

enum {
    RIM = 4,              // samples beyond each side of the viewport, for the view's rim, the filter and rounding
    AHEAD = 32,           // further samples that a scroll fills, so that most frames fill none
    MISSES_TO_BYPASS = 2, // after which the view changes too fast to cache, until it repeats
    IDLE_RUNS = 256,      // of drawing maps without a cache, after which it is freed
    FARTHEST_SAMPLE = 1 << 28,
};

// How far, in pixels, a zoomed-out camera may be off the cache's samples.
#define PHASE_TOLERANCE (1.0 / 1024)

static bool is_zoomed_in(const layer_view *view)
{
    return fmax(view->texels_per_pixel[0], view->texels_per_pixel[1]) < 1.00001;
}

// Whether filling a cache and showing it is less work than drawing the stack, even in one frame.
static bool gains_at_once(const grid_stack *stack, const layer_view *view)
{
    double texels = view->texels_per_pixel[0] * view->texels_per_pixel[1];
    return is_zoomed_in(view) && (view->filtered || (texels < 0.5 && stack->passes[0].index));
}

// A cache has 8 bits, too few for linear light.
static bool suits(const drawing *drawing, const grid_stack *stack, const layer_view *view)
{
    int32_t channels = stack->passes[0].channels;
    bool several = stack->count > 1 || (channels & (channels - 1)) != 0;
    return view->aligned && !drawing->frame->linear && !drawing->depth_only &&
           (several || view->filtered || gains_at_once(stack, view));
}

static view_cache *find_cache(view_caches *caches, const drawing *drawing, const grid_stack *stack,
                              const layer_view *view)
{
    view_cache *unused = NULL;
    for (view_cache *cache = caches->all; cache < caches->all + VIEW_CACHE_LIMIT; cache++) {
        if (cache->map == drawing->map && cache->layer == stack->bottom &&
            memcmp(cache->viewport, view->viewport, sizeof cache->viewport) == 0) {
            cache->idle_runs = 0;
            return cache;
        }
        unused = cache->map ? unused : cache;
    }
    if (unused) {
        *unused = (view_cache){.map = drawing->map, .layer = stack->bottom};
        memcpy(unused->viewport, view->viewport, sizeof unused->viewport);
    }
    return unused;
}

// Mixes in whole 32-bit words. Each step can be undone, so a change in one word always shows.
static uint64_t hash(uint64_t value, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        value = (value ^ word) * 0x9e3779b97f4a7c15u;
        value ^= value >> 32;
    }
    return value;
}

static uint64_t sign(const drawing *drawing, const grid_stack *stack, bool filtered)
{
    const map_mirror *map = drawing->map;
    uint64_t whole[] = {map->plan_revision, filtered ? map->desc.filter + 1 : 0};
    uint64_t signature = hash(hash(0xcbf29ce484222325u, whole, sizeof whole), &stack->limits, sizeof stack->limits);
    bool animated = false;
    for (const grid_pass *pass = stack->passes; pass < stack->passes + stack->count; pass++) {
        uint64_t parts[] = {(uintptr_t)pass->index, (uint64_t)pass->channels, pass->atlas->source_revision,
                            pass->atlas->pictures.items[0].art.image};
        signature = hash(hash(signature, parts, sizeof parts), pass->tints, sizeof pass->tints);
        animated |= pass->animated != 0;
    }
    if (animated) {
        uint32_t frames[FRAME_VECTORS * 4];
        size_t vectors = (size_t)tileset_mirror_frames(map->tileset, drawing->frame->view.time, frames);
        signature = hash(signature, frames, vectors * 4 * sizeof *frames);
    }
    return signature;
}

// Keeps the cache's samples if they serve the view, and otherwise lays new ones.
static bool keep_samples(view_cache *cache, const layer_view *view)
{
    double step[2];
    double origin[2];
    bool kept = true;
    for (int i = 0; i < 2; i++) {
        pixel_axis axis = layer_view_pixel_axis(view, i);
        step[i] = is_zoomed_in(view) ? 1 : view->texels_per_pixel[i];
        origin[i] = is_zoomed_in(view) ? floor(view->focus[i]) : axis.start;
        double moved = (origin[i] - cache->origin[i]) / step[i];
        kept &= fabs(step[i] - cache->step[i]) < 1e-9 * step[i] && fabs(moved - round(moved)) < PHASE_TOLERANCE &&
                fabs(moved) < FARTHEST_SAMPLE / 2.0;
    }
    if (!kept) {
        memcpy(cache->step, step, sizeof step);
        memcpy(cache->origin, origin, sizeof origin);
    }
    return kept;
}

static cell_box grow(cell_box box, int32_t x, int32_t y)
{
    return (cell_box){box.left - x, box.top - y, box.right + x, box.bottom + y};
}

// The samples that touch an area, and one more all round.
static cell_box samples_around(const view_cache *cache, const extent *area)
{
    int32_t ends[4];
    for (int i = 0; i < 4; i++) {
        double place = ((i < 2 ? area->low : area->high)[i % 2] - cache->origin[i % 2]) / cache->step[i % 2];
        ends[i] = (int32_t)fmin(fmax(i < 2 ? floor(place) : ceil(place), -FARTHEST_SAMPLE), FARTHEST_SAMPLE);
    }
    return grow((cell_box){ends[0], ends[1], ends[2], ends[3]}, 1, 1);
}

// The size that serves this zoom wherever the camera goes. Wrapping is cheapest at a power of two.
static int32_t room_along(const view_cache *cache, const grid_stack *stack, const layer_view *view, int axis)
{
    double zoom = is_zoomed_in(view) ? floor(1.00002 / view->texels_per_pixel[axis]) : 1;
    double in_view = layer_view_pixel_axis(view, axis).count / zoom * 1.0001 + 2 * AHEAD;
    double in_all = (stack->limits.high[axis] - stack->limits.low[axis]) / fmin(cache->step[axis], 1);
    double room = ceil(fmin(in_view, in_all)) + 2 * RIM;
    double power = exp2(ceil(log2(room)));
    return (int32_t)(power < 1.25 * room ? power : room);
}

static int32_t wrap(int32_t sample, int32_t size)
{
    return (sample % size + size) % size;
}

// Draws a box that is no larger than the texture, in the pieces that wrapping cuts it into.
static tsz_status fill_box(drawing *drawing, const view_cache *cache, const grid_stack *stack, bool filtered,
                           cell_box box)
{
    const gl_texture *texture = &cache->texture;
    for (int32_t y = box.top; y < box.bottom; y += texture->height - wrap(y, texture->height)) {
        for (int32_t x = box.left; x < box.right; x += texture->width - wrap(x, texture->width)) {
            int32_t at[2] = {wrap(x, texture->width), wrap(y, texture->height)};
            cell_box piece =
                cell_box_intersect(box, (cell_box){x, y, x + texture->width - at[0], y + texture->height - at[1]});
            int32_t viewport[4] = {at[0], at[1], piece.right - x, piece.bottom - y};
            double corner[2] = {cache->origin[0] + x * cache->step[0], cache->origin[1] + y * cache->step[1]};
            layer_view samples = layer_view_of_samples(corner, cache->step, viewport, filtered);
            gl_set_viewport(drawing->device, viewport);
            TRY(draw_grids(drawing, stack, &samples, true));
        }
    }
    return TSZ_OK;
}

// Makes the cache cover `wanted`, and nothing else.
static tsz_status fill(drawing *drawing, view_cache *cache, const grid_stack *stack, bool filtered, cell_box wanted)
{
    cell_box kept = cell_box_intersect(cache->covered, wanted);
    cell_box stale = cell_box_intersect(cache->stale, kept);
    if (cell_box_is_empty(kept)) {
        kept = (cell_box){wanted.left, wanted.top, wanted.left, wanted.top};
    }
    const cell_box boxes[] = {stale,
                              {wanted.left, wanted.top, wanted.right, kept.top},
                              {wanted.left, kept.top, kept.left, kept.bottom},
                              {kept.right, kept.top, wanted.right, kept.bottom},
                              {wanted.left, kept.bottom, wanted.right, wanted.bottom}};
    cache->covered = cache->stale = (cell_box){0};
    gl_saved_target saved;
    gl_target_push_own(drawing->device, &saved, cache->texture.name, (GLint[4]){0, 0, 1, 1});
    tsz_status status = TSZ_OK;
    for (size_t i = 0; i < COUNT_OF(boxes) && status == TSZ_OK; i++) {
        status = fill_box(drawing, cache, stack, filtered, boxes[i]);
    }
    gl_target_pop(drawing->device, &saved);
    gl_set_blend(drawing->device, BLEND_OVER);
    cache->covered = status == TSZ_OK ? wanted : cache->covered;
    return status;
}

static bool contains(cell_box outer, cell_box inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static tsz_status bring_up_to_date(drawing *drawing, view_cache *cache, const grid_stack *stack, bool filtered,
                                   cell_box needed)
{
    if (contains(cache->covered, needed)) {
        bool fresh = cell_box_is_empty(cell_box_intersect(cache->stale, needed));
        return fresh ? TSZ_OK : fill(drawing, cache, stack, filtered, cache->covered);
    }
    int32_t ahead = cell_box_is_empty(cache->covered) ? 0 : AHEAD;
    cell_box wanted = cell_box_intersect(grow(needed, ahead, ahead), samples_around(cache, &stack->limits));
    return fill(drawing, cache, stack, filtered, wanted);
}

// The rectangle's edges lie between pixels, so that GL's rounding of its corners moves no sample.
static tsz_status show(drawing *drawing, const view_cache *cache, const layer_view *view, bool filtered)
{
    const int32_t size[2] = {cache->texture.width, cache->texture.height};
    extent shown;
    float places[4][2];
    float sharpness[2];
    for (int i = 0; i < 2; i++) {
        pixel_axis axis = layer_view_pixel_axis(view, i);
        double bias = filtered ? 0 : TIE_BREAK;
        double first = fmax(ceil((view->seen.low[i] - axis.start) / axis.step - 0.5 - bias), 0);
        double end = fmin(ceil((view->seen.high[i] - axis.start) / axis.step - 0.5 - bias), axis.count);
        shown.low[i] = axis.start + first * axis.step;
        shown.high[i] = axis.start + fmax(end, first) * axis.step;
        double low = (shown.low[i] + bias * axis.step - cache->origin[i]) / cache->step[i];
        low -= size[i] * floor(low / size[i]);
        for (int corner = 0; corner < 4; corner++) {
            places[corner][i] = (float)(low + (corner >> i & 1) * (shown.high[i] - shown.low[i]) / cache->step[i]);
        }
        sharpness[i] = drawing->map->desc.filter == TSZ_TILEMAP_FILTER_SMOOTH ? 1 : (float)(1 / axis.step);
    }
    TRY(drawing_use_variant(drawing, &tile_cache_shader, (tile_variant){.filtered = filtered}));
    drawing_bind(drawing, "cache", UNIT_PICTURES, &cache->texture,
                 SAMPLER_REPEAT + (filtered ? SAMPLER_LINEAR : SAMPLER_NEAREST));
    UNIFORM(drawing, 2fv, "corner_places", 4, places[0]);
    UNIFORM(drawing, 2f, "texel_size", 1.0f / (float)size[0], 1.0f / (float)size[1]);
    UNIFORM(drawing, 2fv, "sharpness", 1, sharpness);
    return drawing_rectangle(drawing, view, &shown);
}

tsz_status view_caches_draw(drawing *drawing, view_caches *caches, const grid_stack *stack)
{
    layer_view view;
    if (!layer_view_init(&view, drawing->context, drawing->frame, drawing->map, stack->shift, stack->limits)) {
        return TSZ_OK;
    }
    view_cache *cache = suits(drawing, stack, &view) ? find_cache(caches, drawing, stack, &view) : NULL;
    if (!cache) {
        return draw_grids(drawing, stack, &view, false);
    }
    bool filtered_samples = view.filtered && !is_zoomed_in(&view);
    uint64_t signature = sign(drawing, stack, filtered_samples);
    bool hit = keep_samples(cache, &view) && signature == cache->signature;
    cell_box needed = samples_around(cache, &view.seen);
    hit = hit && !cell_box_is_empty(cell_box_intersect(needed, cache->covered));
    cache->misses = hit ? 0 : cache->misses + (cache->misses <= MISSES_TO_BYPASS);
    cache->signature = signature;
    cache->covered = hit ? cache->covered : (cell_box){0};

    gl_texture *texture = &cache->texture;
    int32_t width = (int32_t)fmax(room_along(cache, stack, &view, 0), texture->width);
    int32_t height = (int32_t)fmax(room_along(cache, stack, &view, 1), texture->height);
    int32_t limit = drawing->device->max_texture_size;
    if (width > limit || height > limit || (cache->misses > MISSES_TO_BYPASS && !gains_at_once(stack, &view))) {
        cache->covered = cache->stale = needed;
        return draw_grids(drawing, stack, &view, false);
    }
    if (width > texture->width || height > texture->height) {
        cache->covered = (cell_box){0};
        TRY(gl_texture_allocate(drawing->device, texture, FORMAT_RGBA8, width, height, 0, 1));
    }
    TRY(bring_up_to_date(drawing, cache, stack, filtered_samples, needed));
    return show(drawing, cache, &view, view.filtered && !filtered_samples);
}

void view_caches_follow(view_caches *caches, const map_mirror *map)
{
    // A cell changes its neighbours, and the widest filter reaches further.
    enum { FILTER_REACH = 3 };
    const double *size = map->lattice.cell;
    for (view_cache *cache = caches->all; cache < caches->all + VIEW_CACHE_LIMIT; cache++) {
        for (size_t i = 0; cache->map == map && i < map->changes.count; i++) {
            cell_box cells = grow(map->changes.items[i].box, 1, 1);
            extent area = {{cells.left * size[0], cells.top * size[1]},
                           {cells.right * size[0], cells.bottom * size[1]}};
            cell_box touched = grow(samples_around(cache, &area), FILTER_REACH, FILTER_REACH);
            cache->stale = cell_box_unite(cache->stale, cell_box_intersect(touched, cache->covered));
        }
    }
}

static void free_cache(gl_device *device, view_cache *cache)
{
    gl_texture_delete(device, &cache->texture);
    *cache = (view_cache){0};
}

void view_caches_age(gl_device *device, view_caches *caches)
{
    for (view_cache *cache = caches->all; cache < caches->all + VIEW_CACHE_LIMIT; cache++) {
        if (cache->map && ++cache->idle_runs > IDLE_RUNS) {
            free_cache(device, cache);
        }
    }
}

void view_caches_forget(gl_device *device, view_caches *caches, const map_mirror *map)
{
    for (view_cache *cache = caches->all; cache < caches->all + VIEW_CACHE_LIMIT; cache++) {
        if (cache->map == map) {
            free_cache(device, cache);
        }
    }
}
