#include "render/cache_surface.h"

#include <string.h>

#include "base/matrix.h"
#include "render/cache_show.h"

enum {
    SCRATCH_SIDE = MASK_SIDE * PATCH_SIDE,
    AHEAD = 2,        // patches around the view that a fill paints too, so that most frames of a scroll paint none
    FILTER_REACH = 2, // in samples
};

static int32_t wrap(int32_t value, int32_t period)
{
    return (value % period + period) % period;
}

static int32_t page_of(int32_t patch)
{
    return (patch - wrap(patch, PAGE_PATCHES)) / PAGE_PATCHES;
}

// The pages that a box of patches touches.
static cell_box pages_around(cell_box patches)
{
    if (cell_box_is_empty(patches)) {
        return (cell_box){0};
    }
    return (cell_box){page_of(patches.left), page_of(patches.top), page_of(patches.right - 1) + 1,
                      page_of(patches.bottom - 1) + 1};
}

static int32_t pages_along(int32_t patches)
{
    return patches / PAGE_PATCHES + 2;
}

static cache_page *page_at(const cache_surface *surface, int32_t x, int32_t y)
{
    int32_t across = pages_along(surface->room[0]);
    return &surface->pages.items[wrap(y, pages_along(surface->room[1])) * across + wrap(x, across)];
}

static cell_box move_box(cell_box box, int32_t x, int32_t y)
{
    return (cell_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

// The part of a box of patches that lies in a page, from the page's corner.
static cell_box part_in_page(const cache_page *page, cell_box patches)
{
    return cell_box_intersect(move_box(patches, -page->x * PAGE_PATCHES, -page->y * PAGE_PATCHES),
                              (cell_box){0, 0, PAGE_PATCHES, PAGE_PATCHES});
}

void cache_surface_invalidate(cache_surface *surface)
{
    for (size_t i = 0; i < surface->pages.count; i++) {
        surface->pages.items[i].valid = (patch_mask){0};
    }
}

void cache_surface_lay(cache_surface *surface, const xy_mapping *to_samples, bool soft, bool filtered)
{
    cache_surface_invalidate(surface);
    surface->laid = true;
    surface->soft = soft;
    surface->filtered = filtered;
    surface->to_samples = *to_samples;
}

void cache_surface_damage(cache_surface *surface, xy_box box)
{
    // A sample that is one texel depends on nothing around it.
    bool exact = !surface->filtered && !surface->soft && surface->to_samples.basis.x.x == 1;
    cell_box patches = patches_around(xy_box_grow(xy_map_box(&surface->to_samples, box), exact ? 0 : FILTER_REACH));
    patches = cell_box_intersect(patches, surface->window);
    cell_box pages = pages_around(patches);
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right; x++) {
            cache_page *page = page_at(surface, x, y);
            patch_mask_remove(&page->valid, part_in_page(page, patches));
        }
    }
}

void cache_surface_free(gl_device *device, cache_surface *surface)
{
    gl_texture_delete(device, &surface->texture);
    ARRAY_FREE(&surface->written);
    ARRAY_FREE(&surface->pages);
    *surface = (cache_surface){0};
}

// ---- The window ----

// Wrapping is cheapest at a power of two.
static int32_t round_room(double patches, int32_t limit)
{
    double power = exp2(ceil(log2(patches)));
    return (int32_t)fmin(power < 1.15 * patches ? power : patches, limit);
}

// Leaves the surface without room if GL has no texture that is large enough.
static tsz_status make_room(gl_device *device, cache_surface *surface, cell_box window, cell_box whole, xy largest)
{
    int32_t limit = device->max_texture_size / PATCH_SIDE;
    int32_t room[2];
    for (int i = 0; i < 2; i++) {
        double in_view = ceil(((i ? largest.y : largest.x) + 2 * FILTER_REACH) / PATCH_SIDE) + 2 * AHEAD + 2;
        double in_all = ceil((double)cell_box_length(whole, i) * (surface->room[i] > 0 ? 1.25 : 1));
        room[i] =
            round_room(fmax(fmin(in_view, in_all), fmax((double)cell_box_length(window, i), surface->room[i])), limit);
    }
    gl_texture_delete(device, &surface->texture);
    surface->room[0] = surface->room[1] = 0;
    surface->window = surface->needed = (cell_box){0};
    surface->pages.count = 0;
    if (cell_box_length(window, 0) <= limit && cell_box_length(window, 1) <= limit) {
        TRY(ARRAY_RESIZE(device->owner, &surface->pages, (size_t)pages_along(room[0]) * (size_t)pages_along(room[1])));
        memcpy(surface->room, room, sizeof room);
    }
    return TSZ_OK;
}

static void move_window(cache_surface *surface, cell_box window)
{
    surface->window = window;
    cell_box pages = pages_around(window);
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right; x++) {
            cache_page *page = page_at(surface, x, y);
            if (page->x != x || page->y != y) {
                *page = (cache_page){.x = x, .y = y};
            }
        }
    }
    for (size_t i = 0; i < surface->pages.count; i++) {
        cache_page *page = &surface->pages.items[i];
        cell_box kept = part_in_page(page, window);
        uint64_t bits = patch_mask_clip(&kept);
        for (int32_t y = 0; y < PAGE_PATCHES; y++) {
            page->valid.rows[y] &= y >= kept.top && y < kept.bottom ? bits : 0;
        }
    }
}

tsz_status cache_surface_aim(gl_device *device, cache_surface *surface, xy_box seen, xy_box bounds, xy largest)
{
    cell_box whole = patches_around(xy_box_grow(bounds, FILTER_REACH));
    seen = xy_box_grow(seen, FILTER_REACH);
    cell_box window = cell_box_intersect(patches_around(xy_box_grow(seen, AHEAD * PATCH_SIDE)), whole);
    surface->bounds = bounds;
    surface->needed = (cell_box){0};
    if (cell_box_is_empty(window)) {
        return TSZ_OK;
    }
    if (cell_box_length(window, 0) > surface->room[0] || cell_box_length(window, 1) > surface->room[1]) {
        TRY(make_room(device, surface, window, whole, largest));
    }
    if (surface->pages.count > 0) {
        surface->needed = cell_box_intersect(patches_around(seen), whole);
        if (memcmp(&window, &surface->window, sizeof window) != 0) {
            move_window(surface, window);
        }
    }
    return TSZ_OK;
}

static int64_t missing_in_page(const cache_page *page, cell_box patches)
{
    cell_box part = part_in_page(page, patches);
    int64_t area = cell_box_area(part);
    return area - patch_mask_measure(&page->valid, &part);
}

int64_t cache_surface_missing(const cache_surface *surface)
{
    int64_t missing = 0;
    cell_box pages = pages_around(surface->needed);
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right; x++) {
            missing += missing_in_page(page_at(surface, x, y), surface->needed);
        }
    }
    return missing;
}

void cache_surface_pretend(cache_surface *surface)
{
    for (size_t i = 0; i < surface->pages.count; i++) {
        cache_page *page = &surface->pages.items[i];
        patch_mask_add(&page->valid, part_in_page(page, surface->window));
    }
}

cache_coverage cache_surface_coverage(const cache_surface *surface, cell_box patches)
{
    cache_coverage found = {0};
    patches = cell_box_intersect(patches, surface->needed);
    cell_box pages = pages_around(patches);
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right; x++) {
            const cache_page *page = page_at(surface, x, y);
            cell_box part = part_in_page(page, patches);
            found.occupied += patch_mask_measure(&page->occupied, &part);
            found.box = cell_box_unite(found.box, move_box(part, x * PAGE_PATCHES, y * PAGE_PATCHES));
            found.opaque += patch_mask_measure(&page->opaque, &part);
        }
    }
    return found;
}

// ---- Filling ----

typedef struct filling {
    render_context *context;
    cache_tools *tools;
    cache_surface *surface;
    const frame *frame;
    const cache_content *content;
    gl_saved_target saved;
    bool pushed;
} filling;

uint64_t cache_surface_bytes(const cache_surface *surface)
{
    return (uint64_t)surface->room[0] * (uint64_t)surface->room[1] * PATCH_SIDE * PATCH_SIDE * 4;
}

static void draw_into(filling *job, const gl_texture *texture, const int32_t viewport[4], bool clear)
{
    static const GLfloat transparent[4] = {0};
    gl_device *device = job->context->device;
    if (job->pushed) {
        gl_target_replace(device, texture->name, 0, viewport);
    } else {
        gl_target_push_own(device, &job->saved, texture->name, viewport);
        job->pushed = true;
    }
    if (clear) {
        device->gl.ClearBufferfv(GL_COLOR, 0, transparent);
    }
}

// Eight bits are too few for linear light, unless they are encoded.
static tsz_status make_textures(filling *job)
{
    gl_device *device = job->context->device;
    cache_surface *surface = job->surface;
    gl_format format = job->frame->linear ? FORMAT_SRGB8_ALPHA8 : FORMAT_RGBA8;
    gl_texture *scratch = &job->tools->scratch[job->frame->linear];
    if (scratch->name == 0) {
        TRY(gl_texture_allocate(device, scratch, format, SCRATCH_SIDE, SCRATCH_SIDE, 0, 1));
    }
    if (surface->texture.name == 0) {
        surface->written.count = 0;
        TRY(ARRAY_RESIZE(device->owner, &surface->written, (size_t)surface->room[0] * (size_t)surface->room[1]));
        TRY(gl_texture_allocate(device, &surface->texture, format, surface->room[0] * PATCH_SIDE,
                                surface->room[1] * PATCH_SIDE, 0, 1));
        draw_into(job, &surface->texture, (int32_t[4]){0, 0, 1, 1}, true);
    }
    return TSZ_OK;
}

// Makes the frame that sees what the fill's view sees, straight along the plane's normal.
static tsz_status aim_frame(const filling *job, cache_fill *fill)
{
    const plane_view *seen = &fill->view;
    const world_plane *plane = &seen->plane;
    double normal[3];
    double duals[2][3];
    vector_cross(plane->axes[0], plane->axes[1], normal);
    double area = vector_normalize(normal);
    vector_cross(plane->axes[1], normal, duals[0]);
    vector_cross(normal, plane->axes[0], duals[1]);

    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.flags = (job->frame->view.flags & TSZ_VIEW_LINEAR) | TSZ_VIEW_NO_CACHE;
    view.time = job->frame->view.time;
    view.projection[10] = 0;
    memcpy(view.viewport, seen->viewport, sizeof view.viewport);
    for (int i = 0; i < 3; i++) {
        view.origin[i] = plane->origin[i] + seen->focus.x * plane->axes[0][i] + seen->focus.y * plane->axes[1][i];
        view.origin[i] = fmin(fmax(view.origin[i], -2 * WORLD_LIMIT), 2 * WORLD_LIMIT);
        for (int row = 0; row < 2; row++) {
            view.view[4 * i + row] =
                (float)((seen->to_clip[0][row] * duals[0][i] + seen->to_clip[1][row] * duals[1][i]) / area);
        }
        view.view[4 * i + 2] = (float)normal[i];
    }
    return frame_init(job->context->owner, &fill->frame, &view);
}

// Has the pass paint the wanted patches of a page into the scratch texture.
static tsz_status paint(filling *job, const cache_page *page, cache_fill *fill)
{
    const cache_surface *surface = job->surface;
    const double page_side = PAGE_PATCHES * PATCH_SIDE;
    cell_box box = {0, 0, MASK_SIDE, MASK_SIDE};
    patch_mask_measure(&fill->wanted, &box);
    const int32_t viewport[4] = {box.left * PATCH_SIDE, box.top * PATCH_SIDE, (box.right - box.left) * PATCH_SIDE,
                                 (box.bottom - box.top) * PATCH_SIDE};
    fill->to_samples = surface->to_samples;
    fill->to_samples.to = xy_subtract(surface->to_samples.to, (xy){page->x * page_side, page->y * page_side});
    xy_mapping to_pixels = fill->to_samples;
    to_pixels.to = xy_subtract(to_pixels.to, (xy){viewport[0], viewport[1]});
    fill->view = plane_view_from_mapping(&job->content->view.plane, &to_pixels, viewport);
    fill->filtered = surface->filtered;
    fill->span = ALL_TIME;
    TRY(aim_frame(job, fill));
    draw_into(job, &job->tools->scratch[job->frame->linear], viewport, true);
    gl_reset_pass_state(job->context->device);
    return job->content->paint(job->content->user, fill);
}

// The patches whose samples read one of `mask`. A soft sample reads the next along both axes too.
static uint64_t readers(const patch_mask *mask, int32_t y, bool soft)
{
    uint64_t both = mask->rows[y] | mask->rows[y + 1];
    return soft ? both | both >> 1 : mask->rows[y];
}

static void record_fill(cache_page *page, const patch_mask *missing, const cache_fill *fill, bool soft)
{
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        uint64_t fresh = missing->rows[y];
        page->occupied.rows[y] = (page->occupied.rows[y] & ~fresh) | (readers(&fill->occupied, y, soft) & fresh);
        page->animated.rows[y] = (page->animated.rows[y] & ~fresh) | (readers(&fill->animated, y, soft) & fresh);
        page->opaque.rows[y] = (page->opaque.rows[y] & ~fresh) | (~readers(&fill->wanted, y, soft) & fresh);
    }
    page->span = time_span_intersect(page->span, fill->span);
}

// Of the missing patches, keeps those that have to be copied: transparent ones need not replace transparent ones.
static void choose_copied(const cache_surface *surface, const cache_page *page, patch_mask *copied)
{
    int32_t left = wrap(page->x * PAGE_PATCHES, surface->room[0]);
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        uint8_t *written =
            surface->written.items + (size_t)wrap(page->y * PAGE_PATCHES + y, surface->room[1]) * surface->room[0];
        int32_t end = patch_row_end(copied->rows[y]);
        for (int32_t x = patch_row_first(copied->rows[y]); x < end; x++) {
            uint8_t *own = &written[(left + x) % surface->room[0]];
            if (copied->rows[y] >> x & 1) {
                bool occupied = page->occupied.rows[y] >> x & 1;
                copied->rows[y] &= ~((uint64_t)(!*own && !occupied) << x);
                *own = occupied;
            }
        }
    }
}

// Takes a mask apart into rectangles of samples, each grown downward as far as it goes.
static tsz_status list_rectangles(owner *owner, patch_mask *mask, rectangle_array *rectangles, cell_box *around)
{
    rectangles->count = 0;
    *around = (cell_box){0};
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        while (mask->rows[y] != 0) {
            uint64_t row = mask->rows[y];
            uint64_t run = row & ~(row + (row & (0 - row)));
            int32_t bottom = y;
            for (; (mask->rows[bottom] & run) == run; bottom++) {
                mask->rows[bottom] &= ~run;
            }
            cell_box box = {patch_row_first(run) * PATCH_SIDE, y * PATCH_SIDE, patch_row_end(run) * PATCH_SIDE,
                            bottom * PATCH_SIDE};
            *around = cell_box_unite(*around, box);
            TRY(ARRAY_PUSH(owner, rectangles, box));
        }
    }
    return TSZ_OK;
}

// Copies patches from the scratch texture, once for each place to which wrapping takes them.
static tsz_status copy_patches(filling *job, const cache_page *page, patch_mask *copied)
{
    gl_device *device = job->context->device;
    const cache_surface *surface = job->surface;
    const gl_texture *texture = &surface->texture;
    rectangle_array *rectangles = &job->tools->rectangles[0];
    cell_box around;
    TRY(list_rectangles(device->owner, copied, rectangles, &around));
    if (rectangles->count == 0) {
        return TSZ_OK;
    }
    draw_into(job, texture, (int32_t[4]){0, 0, texture->width, texture->height}, false);
    int32_t left = wrap(page->x * PAGE_PATCHES * PATCH_SIDE + around.left, texture->width) - around.left;
    int32_t top = wrap(page->y * PAGE_PATCHES * PATCH_SIDE + around.top, texture->height) - around.top;
    for (int32_t y = top; y + around.bottom > 0; y -= texture->height) {
        for (int32_t x = left; x + around.right > 0; x -= texture->width) {
            TRY(cache_copy(device, job->tools, &job->tools->scratch[job->frame->linear], surface->soft, (xy){x, y}));
        }
    }
    return TSZ_OK;
}

static patch_mask missing_patches(const cache_page *page, cell_box part)
{
    patch_mask missing = {0};
    patch_mask_add(&missing, part);
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        missing.rows[y] &= ~page->valid.rows[y];
    }
    return missing;
}

// Fills the missing patches within a part of a page.
static tsz_status fill_part(filling *job, cache_page *page, cell_box part)
{
    cache_surface *surface = job->surface;
    patch_mask missing = missing_patches(page, part);
    cache_fill fill = {0};
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        uint64_t read = missing.rows[y] | missing.rows[y] << surface->soft;
        fill.wanted.rows[y] |= read;
        fill.wanted.rows[y + surface->soft] |= read;
    }
    TRY(paint(job, page, &fill));
    record_fill(page, &missing, &fill, surface->soft);
    choose_copied(surface, page, &missing);
    tsz_status status = copy_patches(job, page, &missing);
    if (status != TSZ_OK) {
        memset(surface->written.items, 1, surface->written.count);
        return status;
    }
    patch_mask_add(&page->valid, part);
    return TSZ_OK;
}

// A pass may paint all of the box around what is wanted, so the two strips of a diagonal scroll are filled apart.
static tsz_status fill_page(filling *job, cache_page *page)
{
    enum { SEPARATE_PART_LIMIT = 3, SHORTEST_STRIP = 16 * PATCH_SIDE };
    rectangle_array *rectangles = &job->tools->rectangles[0];
    cell_box parts[SEPARATE_PART_LIMIT] = {part_in_page(page, job->surface->window)};
    patch_mask missing = missing_patches(page, parts[0]);
    cell_box around;
    TRY(make_textures(job));
    TRY(list_rectangles(job->context->owner, &missing, rectangles, &around));
    int64_t longest = 0;
    for (size_t i = 0; i < rectangles->count; i++) {
        int64_t length = cell_box_length(rectangles->items[i], 0) + cell_box_length(rectangles->items[i], 1);
        longest = length > longest ? length : longest;
    }
    size_t count = rectangles->count <= SEPARATE_PART_LIMIT && longest >= SHORTEST_STRIP ? rectangles->count : 1;
    for (size_t i = 0; i < count && count > 1; i++) {
        cell_box box = rectangles->items[i];
        parts[i] =
            (cell_box){box.left / PATCH_SIDE, box.top / PATCH_SIDE, box.right / PATCH_SIDE, box.bottom / PATCH_SIDE};
    }
    for (size_t i = 0; i < count; i++) {
        TRY(fill_part(job, page, parts[i]));
    }
    return TSZ_OK;
}

static void expire_animation(cache_page *page, double time)
{
    if (!time_span_holds(page->span, time)) {
        for (int32_t y = 0; y < PAGE_PATCHES; y++) {
            page->valid.rows[y] &= ~page->animated.rows[y];
        }
        page->span = ALL_TIME;
    }
}

tsz_status cache_surface_fill(render_context *context, cache_tools *tools, cache_surface *surface, const frame *frame,
                              const cache_content *content, int64_t budget)
{
    filling job = {.context = context, .tools = tools, .surface = surface, .frame = frame, .content = content};
    tsz_status status = TSZ_OK;
    cell_box pages = pages_around(surface->needed);
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right && budget > 0 && status == TSZ_OK; x++) {
            cache_page *page = page_at(surface, x, y);
            expire_animation(page, frame->view.time);
            int64_t missing = missing_in_page(page, surface->needed);
            if (missing > 0) {
                status = fill_page(&job, page);
                budget -= missing;
            }
        }
    }
    if (job.pushed) {
        gl_target_pop(context->device, &job.saved);
    }
    return status;
}
