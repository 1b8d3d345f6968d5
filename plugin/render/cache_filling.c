// A surface is filled a page at a time. A pass that can keep within the missing patches paints in place. Otherwise it
// paints into a scratch texture, where it need not clip, and the patches are copied from there. A soft surface is
// copied half a sample off, which averages each 2 x 2 samples; a bilinear lookup in it is then exactly a box filter two
// samples wide.
#include <string.h>

#include "base/matrix.h"
#include "render/cache_pages.h"
#include "render/cache_show.h"

enum { STRIP_PATCHES = 8 }; // across a narrow scratch texture

typedef struct filling {
    render_context *context;
    cache_tools *tools;
    cache_surface *surface;
    const frame *frame;
    const cache_content *content;
    gl_saved_target saved;
    const gl_texture *target; // null until one is pushed
    bool in_place;
} filling;

// In patches.
static const int32_t scratch_sizes[SCRATCH_KINDS][2] = {
    {MASK_SIDE, STRIP_PATCHES}, {STRIP_PATCHES, MASK_SIDE}, {MASK_SIDE, MASK_SIDE}};

uint64_t cache_scratch_bytes(void)
{
    return (uint64_t)(MASK_SIDE + 2 * STRIP_PATCHES) * MASK_SIDE * PATCH_SIDE * PATCH_SIDE * 4;
}

static void draw_into(filling *job, const gl_texture *texture, const int32_t viewport[4], bool clear)
{
    static const GLfloat transparent[4] = {0};
    gl_device *device = job->context->device;
    if (job->target == texture) {
        gl_set_viewport(device, viewport);
    } else if (job->target) {
        gl_target_replace(device, texture->name, 0, viewport);
    } else {
        gl_target_push_own(device, &job->saved, texture->name, viewport);
    }
    job->target = texture;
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
    for (int kind = 0; kind < SCRATCH_KINDS; kind++) {
        gl_texture *scratch = &job->tools->scratch[job->frame->linear][kind].texture;
        if (scratch->name == 0) {
            TRY(gl_texture_allocate(device, scratch, format, scratch_sizes[kind][0] * PATCH_SIDE,
                                    scratch_sizes[kind][1] * PATCH_SIDE, 0, 1));
        }
    }
    if (job->tools->transparent.name == 0) {
        TRY(gl_texture_allocate(device, &job->tools->transparent, FORMAT_RGBA8, 1, 1, 0, 1));
        gl_texture_write(device, &job->tools->transparent, (gl_region){.width = 1, .height = 1}, (uint8_t[4]){0}, 0);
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

// Has the pass paint a box of a page's patches into the bound texture, with the box's corner at a sample of that.
static tsz_status paint(filling *job, const cache_page *page, cache_fill *fill, cell_box box, const int32_t corner[2])
{
    const cache_surface *surface = job->surface;
    const double page_side = PAGE_PATCHES * PATCH_SIDE;
    const int32_t viewport[4] = {corner[0], corner[1], (box.right - box.left) * PATCH_SIDE,
                                 (box.bottom - box.top) * PATCH_SIDE};
    fill->to_samples = surface->to_samples;
    fill->to_samples.to = xy_subtract(surface->to_samples.to, (xy){page->x * page_side, page->y * page_side});
    xy_mapping to_pixels = fill->to_samples;
    to_pixels.to = xy_subtract(to_pixels.to, patch_samples(box).low);
    fill->view = plane_view_from_mapping(&job->content->view.plane, &to_pixels, viewport);
    fill->filtered = surface->filtered;
    fill->span = ALL_TIME;
    TRY(aim_frame(job, fill));
    gl_set_viewport(job->context->device, viewport);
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

// Notes that some patches get new contents. It keeps those that need a draw for that: transparent ones need not replace
// transparent ones.
static void choose_copied(const cache_surface *surface, const cache_page *page, const patch_mask *contents,
                          patch_mask *copied)
{
    int32_t left = wrap(page->x * PAGE_PATCHES, surface->room[0]);
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        if (copied->rows[y] == 0) {
            continue;
        }
        uint8_t *written =
            surface->written.items + (size_t)wrap(page->y * PAGE_PATCHES + y, surface->room[1]) * surface->room[0];
        for (uint64_t rest = copied->rows[y]; rest != 0; rest &= rest - 1) {
            int32_t x = patch_row_first(rest);
            uint8_t *own = &written[(left + x) % surface->room[0]];
            bool occupied = contents->rows[y] >> x & 1;
            copied->rows[y] &= ~((uint64_t)(!*own && !occupied) << x);
            *own = occupied;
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
            uint64_t run = patch_row_first_run(mask->rows[y]);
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

// Copies patches from a texture that starts with the box `source_box` of their page, once for each place to which
// wrapping takes them.
static tsz_status copy_patches(filling *job, const cache_page *page, patch_mask *copied, const gl_texture *source,
                               cell_box source_box)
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
    const int32_t corner[2] = {source_box.left * PATCH_SIDE, source_box.top * PATCH_SIDE};
    for (size_t i = 0; i < rectangles->count; i++) {
        rectangles->items[i] = move_box(rectangles->items[i], -corner[0], -corner[1]);
    }
    draw_into(job, texture, (int32_t[4]){0, 0, texture->width, texture->height}, false);
    int32_t left = wrap(page->x * PAGE_PATCHES * PATCH_SIDE + around.left, texture->width) - around.left;
    int32_t top = wrap(page->y * PAGE_PATCHES * PATCH_SIDE + around.top, texture->height) - around.top;
    for (int32_t y = top; y + around.bottom > 0; y -= texture->height) {
        for (int32_t x = left; x + around.right > 0; x -= texture->width) {
            TRY(cache_copy(device, job->tools, source, surface->soft, (xy){x + corner[0], y + corner[1]}));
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

static tsz_status fill_through_scratch(filling *job, cache_page *page, patch_mask *missing)
{
    const cache_surface *surface = job->surface;
    cache_fill fill = {0};
    for (int32_t y = 0; y < PAGE_PATCHES; y++) {
        uint64_t read = missing->rows[y] | missing->rows[y] << surface->soft;
        fill.wanted.rows[y] |= read;
        fill.wanted.rows[y + surface->soft] |= read;
    }
    cell_box box = {0, 0, MASK_SIDE, MASK_SIDE};
    patch_mask_measure(&fill.wanted, &box);
    int kind = 0;
    while (box.right - box.left > scratch_sizes[kind][0] || box.bottom - box.top > scratch_sizes[kind][1]) {
        kind++;
    }
    cache_scratch *scratch = &job->tools->scratch[job->frame->linear][kind];
    const tsz_renderer_stats *stats = &job->context->device->stats;
    const uint64_t draw_calls = stats->draw_calls;
    draw_into(job, &scratch->texture, (int32_t[4]){0, 0, 1, 1}, !scratch->transparent);
    tsz_status status = paint(job, page, &fill, box, (int32_t[2]){0, 0});
    scratch->transparent = stats->draw_calls == draw_calls;
    TRY(status);
    record_fill(page, missing, &fill, surface->soft);
    choose_copied(surface, page, &page->occupied, missing);
    return copy_patches(job, page, missing, &scratch->texture, box);
}

// The patches do not wrap around the texture's edge.
static tsz_status fill_in_place(filling *job, cache_page *page, patch_mask *missing)
{
    const cache_surface *surface = job->surface;
    cell_box box = {0, 0, MASK_SIDE, MASK_SIDE};
    if (patch_mask_measure(missing, &box) == 0) {
        return TSZ_OK;
    }
    patch_mask erased = *missing;
    choose_copied(surface, page, &(patch_mask){0}, &erased);
    TRY(copy_patches(job, page, &erased, &job->tools->transparent, box));
    cache_fill fill = {.limits = missing, .wanted = *missing};
    const int32_t corner[2] = {wrap(page->x * PAGE_PATCHES + box.left, surface->room[0]) * PATCH_SIDE,
                               wrap(page->y * PAGE_PATCHES + box.top, surface->room[1]) * PATCH_SIDE};
    draw_into(job, &surface->texture, (int32_t[4]){0, 0, 1, 1}, false);
    TRY(paint(job, page, &fill, box, corner));
    record_fill(page, missing, &fill, false);
    choose_copied(surface, page, &page->occupied, missing);
    return TSZ_OK;
}

// Fills the missing patches within a part of a page. In place, that is cut where the texture wraps around.
static tsz_status fill_part(filling *job, cache_page *page, cell_box part)
{
    cache_surface *surface = job->surface;
    const int32_t *room = surface->room;
    int32_t columns[3] = {part.left, part.right, part.right};
    int32_t rows[3] = {part.top, part.bottom, part.bottom};
    if (job->in_place) {
        columns[1] = (int32_t)fmin(part.left + room[0] - wrap(page->x * PAGE_PATCHES + part.left, room[0]), part.right);
        rows[1] = (int32_t)fmin(part.top + room[1] - wrap(page->y * PAGE_PATCHES + part.top, room[1]), part.bottom);
    }
    for (int i = 0; i < 4; i++) {
        cell_box piece = {columns[i % 2], rows[i / 2], columns[i % 2 + 1], rows[i / 2 + 1]};
        if (cell_box_is_empty(piece)) {
            continue;
        }
        patch_mask missing = missing_patches(page, piece);
        tsz_status status = (job->in_place ? fill_in_place : fill_through_scratch)(job, page, &missing);
        if (status != TSZ_OK) {
            memset(surface->written.items, 1, surface->written.count);
            return status;
        }
        patch_mask_add(&page->valid, piece);
    }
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
    const xy_basis *steps = &surface->to_samples.basis;
    job.in_place = content->filter != CACHE_SCALABLE && !surface->soft &&
                   fabs(xy_cross(steps->x, steps->y)) >= content->clipped_density;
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
    if (job.target) {
        gl_target_pop(context->device, &job.saved);
    }
    return status;
}
