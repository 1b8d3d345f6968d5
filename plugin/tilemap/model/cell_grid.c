// Making, reading and copying grids. cell_write.c changes their cells.
#include "tilemap/model/cell_grid.h"

#include <string.h>

tsz_status cell_grid_init(owner *owner, cell_grid *grid, const uint32_t size[2])
{
    *grid = (cell_grid){.size = {size[0], size[1]}, .pages_across = (size[0] + CELL_PAGE_SIDE - 1) / CELL_PAGE_SIDE};
    size_t pages_down = (size[1] + CELL_PAGE_SIDE - 1) / CELL_PAGE_SIDE;
    TRY(ARRAY_RESIZE(owner, &grid->pages, grid->pages_across * pages_down));
    return ARRAY_PUSH(owner, &grid->palette, 0);
}

void cell_grid_free(cell_grid *grid)
{
    for (size_t i = 0; i < grid->pages.count; i++) {
        cell_page_fill(&grid->pages.items[i], NULL);
    }
    for (size_t i = 0; i < grid->uniform_chunks.count; i++) {
        memory_release(grid->uniform_chunks.items[i]);
    }
    ARRAY_FREE(&grid->pages);
    ARRAY_FREE(&grid->palette);
    ARRAY_FREE(&grid->uniform_chunks);
    hash_map_free(&grid->entries);
    *grid = (cell_grid){0};
}

tsz_status cell_page_expand(owner *owner, cell_page *page)
{
    if (page->chunks) {
        return TSZ_OK;
    }
    page->chunks = memory_uninitialized(owner, CELL_PAGE_CHUNKS, sizeof(cell_chunk *));
    if (!page->chunks) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < CELL_PAGE_CHUNKS; i++) {
        page->chunks[i] = memory_retain(page->fill);
    }
    memory_release(page->fill);
    page->fill = NULL;
    return TSZ_OK;
}

void cell_page_fill(cell_page *page, const cell_chunk *fill)
{
    cell_chunk *kept = memory_retain(fill);
    for (size_t i = 0; page->chunks && i < CELL_PAGE_CHUNKS; i++) {
        memory_release(page->chunks[i]);
    }
    memory_release(page->chunks);
    memory_release(page->fill);
    page->chunks = NULL;
    page->fill = kept;
}

// For so few entries, two overlapping copies of a known size beat a call of memcpy.
static inline void copy_row(uint16_t *to, const uint16_t *from, size_t count)
{
    if (count >= 8) {
        memcpy(to, from, 8 * sizeof *to);
        memcpy(to + count - 8, from + count - 8, 8 * sizeof *to);
    } else if (count >= 4) {
        memcpy(to, from, 4 * sizeof *to);
        memcpy(to + count - 4, from + count - 4, 4 * sizeof *to);
    } else {
        to[0] = from[0];
        to[count / 2] = from[count / 2];
        to[count - 1] = from[count - 1];
    }
}
_Static_assert(CELL_CHUNK_SIDE <= 16, "copy_row takes at most 16 entries");

void cell_grid_read(const cell_grid *grid, cell_box box, uint16_t *entries, size_t stride)
{
    for (cell_box part = {0}; cell_box_next_part(box, CELL_CHUNK_SIDE, &part);) {
        const cell_chunk *chunk = cell_grid_chunk(grid, part.left, part.top);
        for (int32_t y = part.top; chunk && y < part.bottom; y++) {
            copy_row(entries + (size_t)(y - box.top) * stride + (part.left - box.left),
                     &chunk->entries[y & CELL_CHUNK_MASK][part.left & CELL_CHUNK_MASK],
                     (size_t)(part.right - part.left));
        }
    }
}

static uint32_t greatest_in_chunk(const cell_grid *grid, const cell_chunk *chunk, uint32_t mask)
{
    uint32_t greatest = 0;
    int side = !chunk ? 0 : chunk->uniform ? 1 : CELL_CHUNK_SIDE;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            uint32_t value = grid->palette.items[chunk->entries[y][x]] & mask;
            greatest = value > greatest ? value : greatest;
        }
    }
    return greatest;
}

uint32_t cell_grid_greatest(const cell_grid *grid, uint32_t mask)
{
    uint32_t greatest = 0;
    for (size_t i = 0; i < grid->pages.count; i++) {
        const cell_page *page = &grid->pages.items[i];
        for (size_t chunk = 0; chunk < (page->chunks ? CELL_PAGE_CHUNKS : 1); chunk++) {
            uint32_t value = greatest_in_chunk(grid, page->chunks ? page->chunks[chunk] : page->fill, mask);
            greatest = value > greatest ? value : greatest;
        }
    }
    return greatest;
}

// The box around the cells that differ between two chunks, whose corner is at (left, top).
static cell_box compare_chunks(const cell_chunk *a, const cell_chunk *b, int32_t left, int32_t top)
{
    static const cell_chunk empty = {0};
    a = a ? a : &empty;
    b = b ? b : &empty;
    cell_box box = {0};
    for (int32_t y = 0; y < CELL_CHUNK_SIDE; y++) {
        if (memcmp(a->entries[y], b->entries[y], sizeof a->entries[y]) == 0) {
            continue;
        }
        int32_t first = 0;
        int32_t last = CELL_CHUNK_MASK;
        while (a->entries[y][first] == b->entries[y][first]) {
            first++;
        }
        while (a->entries[y][last] == b->entries[y][last]) {
            last--;
        }
        box = cell_box_unite(box, (cell_box){left + first, top + y, left + last + 1, top + y + 1});
    }
    return box;
}

static tsz_status follow_page(owner *owner, cell_page *copy, const cell_page *page, cell_box box,
                              cell_box_array *changes)
{
    if (!page->chunks) {
        if (changes && (copy->chunks || copy->fill != page->fill)) {
            TRY(ARRAY_PUSH(owner, changes, box));
        }
        cell_page_fill(copy, page->fill);
        return TSZ_OK;
    }
    TRY(cell_page_expand(owner, copy));
    for (int32_t row = 0; row < CELL_PAGE_ACROSS; row++) {
        cell_chunk **own = copy->chunks + row * CELL_PAGE_ACROSS;
        cell_chunk *const *fresh = page->chunks + row * CELL_PAGE_ACROSS;
        bool same = memcmp(own, fresh, CELL_PAGE_ACROSS * sizeof(cell_chunk *)) == 0;
        for (int32_t i = 0; !same && i < CELL_PAGE_ACROSS; i++) {
            if (own[i] == fresh[i]) {
                continue;
            }
            cell_box changed = {0};
            if (changes) {
                changed =
                    compare_chunks(own[i], fresh[i], box.left + i * CELL_CHUNK_SIDE, box.top + row * CELL_CHUNK_SIDE);
            }
            if (changes && !cell_box_is_empty(changed)) {
                TRY(ARRAY_PUSH(owner, changes, changed));
            }
            memory_release(own[i]);
            own[i] = memory_retain(fresh[i]);
        }
    }
    return TSZ_OK;
}

tsz_status cell_grid_follow(owner *owner, cell_grid *copy, const cell_grid *grid, cell_box_array *changes)
{
    if (copy->palette.count == 0 || copy->palette_revision != grid->palette_revision) {
        cell_grid_free(copy);
        if (changes) {
            TRY(ARRAY_PUSH(owner, changes, cell_grid_box(grid)));
        }
        changes = NULL;
        TRY(cell_grid_init(owner, copy, grid->size));
        copy->palette_revision = grid->palette_revision;
    }
    if (copy->revision == grid->revision) {
        return TSZ_OK;
    }
    size_t known = copy->palette.count;
    TRY(ARRAY_APPEND(owner, &copy->palette, grid->palette.items + known, grid->palette.count - known));
    size_t index = 0;
    for (cell_box box = {0}; cell_box_next_part(cell_grid_box(grid), CELL_PAGE_SIDE, &box); index++) {
        const cell_page *page = &grid->pages.items[index];
        if (page->revision != copy->pages.items[index].revision) {
            TRY(follow_page(owner, &copy->pages.items[index], page, box, changes));
            copy->pages.items[index].revision = page->revision;
        }
    }
    copy->revision = grid->revision;
    return TSZ_OK;
}

tsz_status cell_grid_clone(owner *owner, cell_grid *copy, const cell_grid *grid)
{
    TRY(cell_grid_follow(owner, copy, grid, NULL));
    for (uint32_t entry = 1; entry < copy->palette.count; entry++) {
        TRY(hash_map_set_int(owner, &copy->entries, copy->palette.items[entry], entry));
    }
    return TSZ_OK;
}
