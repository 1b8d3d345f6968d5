// Where the pages and the patches of a surface lie.
#ifndef RENDER_CACHE_PAGES_H
#define RENDER_CACHE_PAGES_H

#include "render/cache_surface.h"

static inline int32_t wrap(int32_t value, int32_t period)
{
    return (value % period + period) % period;
}

static inline int32_t page_of(int32_t patch)
{
    return (patch - wrap(patch, PAGE_PATCHES)) / PAGE_PATCHES;
}

// The pages that a box of patches touches.
static inline cell_box pages_around(cell_box patches)
{
    if (cell_box_is_empty(patches)) {
        return (cell_box){0};
    }
    return (cell_box){page_of(patches.left), page_of(patches.top), page_of(patches.right - 1) + 1,
                      page_of(patches.bottom - 1) + 1};
}

static inline int32_t pages_along(int32_t patches)
{
    return patches / PAGE_PATCHES + 2;
}

static inline cache_page *page_at(const cache_surface *surface, int32_t x, int32_t y)
{
    int32_t across = pages_along(surface->room[0]);
    return &surface->pages.items[wrap(y, pages_along(surface->room[1])) * across + wrap(x, across)];
}

static inline cell_box move_box(cell_box box, int32_t x, int32_t y)
{
    return (cell_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

// The part of a box of patches that lies in a page, from the page's corner.
static inline cell_box part_in_page(const cache_page *page, cell_box patches)
{
    return cell_box_intersect(move_box(patches, -page->x * PAGE_PATCHES, -page->y * PAGE_PATCHES),
                              (cell_box){0, 0, PAGE_PATCHES, PAGE_PATCHES});
}

static inline int64_t missing_in_page(const cache_page *page, cell_box patches)
{
    cell_box part = part_in_page(page, patches);
    int64_t area = cell_box_area(part);
    return area - patch_mask_measure(&page->valid, &part);
}

#endif
