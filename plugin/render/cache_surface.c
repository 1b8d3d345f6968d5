#include "render/cache_surface.h"

#include <string.h>

#include "render/cache_pages.h"

enum {
    AHEAD = 2,        // patches around the view that a fill paints too, so that most frames of a scroll paint none
    FILTER_REACH = 2, // in samples
};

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

uint64_t cache_surface_bytes(const cache_surface *surface)
{
    return (uint64_t)surface->room[0] * (uint64_t)surface->room[1] * PATCH_SIDE * PATCH_SIDE * 4;
}
