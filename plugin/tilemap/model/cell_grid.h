// The cells of one layer. Coordinates here start at 0.
//
// A cell is a 16-bit entry in the layer's palette of values. Cells lie in chunks, which the scene shares with its
// renderers until an edit copies one, and chunks lie in pages. An empty chunk is a null pointer, all chunks of one
// value are one block, and a page of such chunks has no table. Empty and uniform regions so cost next to nothing.
#ifndef TILEMAP_MODEL_CELL_GRID_H
#define TILEMAP_MODEL_CELL_GRID_H

#include "base/box.h"
#include "base/hash_map.h"

// An edit copies and compares a whole chunk, so they are small.
enum { CELL_CHUNK_BITS = 4, CELL_CHUNK_SIDE = 1 << CELL_CHUNK_BITS, CELL_CHUNK_MASK = CELL_CHUNK_SIDE - 1 };
enum {
    CELL_PAGE_BITS = 8,
    CELL_PAGE_SIDE = 1 << CELL_PAGE_BITS, // in cells
    CELL_PAGE_ACROSS = CELL_PAGE_SIDE / CELL_CHUNK_SIDE,
    CELL_PAGE_CHUNKS = CELL_PAGE_ACROSS * CELL_PAGE_ACROSS,
};

// Its cells beyond the edge of the grid are 0.
typedef struct cell_chunk {
    uint16_t entries[CELL_CHUNK_SIDE][CELL_CHUNK_SIDE];
    bool uniform; // all entries are the same
} cell_chunk;

typedef struct cell_page {
    cell_chunk **chunks; // row by row; or null, when each of them is `fill`
    cell_chunk *fill;
    uint64_t revision; // the grid's, when it was last written
} cell_page;

// Zeroed, it has no cells.
typedef struct cell_grid {
    uint32_t size[2];
    uint32_t pages_across;
    ARRAY(cell_page) pages;
    uint32_array palette;      // entry 0 is the value 0
    uint64_t revision;         // rises with each write
    uint64_t palette_revision; // rises when entries are renumbered; in between, the palette only grows

    // For writing. A grid that only follows another has neither.
    hash_map entries;                   // by value
    ARRAY(cell_chunk *) uniform_chunks; // by entry; null until it is needed
} cell_grid;

typedef ARRAY(cell_box) cell_box_array;

// Values for a box, `row_step` apart from row to row and `step` from cell to cell. Steps of 0 fill it with one.
typedef struct cell_source {
    const uint32_t *values;
    size_t step;
    size_t row_step;
    // Optional. It checks a value and gives the one to store. It is called at least once for each but 0.
    tsz_status (*translate)(void *user, uint32_t given, uint32_t *value);
    void *user;
} cell_source;

// After a failure too, the grid is to be freed. That also holds for the other functions that fill one.
tsz_status cell_grid_init(owner *owner, cell_grid *grid, const uint32_t size[2]);
void cell_grid_free(cell_grid *grid);

// ---- Reading. Each takes the coordinates of a cell within the grid. ----

static inline cell_page *cell_grid_page(const cell_grid *grid, int32_t x, int32_t y)
{
    return &grid->pages.items[(uint32_t)(y >> CELL_PAGE_BITS) * grid->pages_across + (uint32_t)(x >> CELL_PAGE_BITS)];
}

// Where a cell's chunk is in its page's table.
static inline uint32_t cell_page_index(int32_t x, int32_t y)
{
    return (uint32_t)(y >> CELL_CHUNK_BITS) % CELL_PAGE_ACROSS * CELL_PAGE_ACROSS +
           (uint32_t)(x >> CELL_CHUNK_BITS) % CELL_PAGE_ACROSS;
}

// Null for an empty one.
static inline const cell_chunk *cell_grid_chunk(const cell_grid *grid, int32_t x, int32_t y)
{
    const cell_page *page = cell_grid_page(grid, x, y);
    return page->chunks ? page->chunks[cell_page_index(x, y)] : page->fill;
}

static inline uint16_t cell_grid_entry(const cell_grid *grid, int32_t x, int32_t y)
{
    const cell_chunk *chunk = cell_grid_chunk(grid, x, y);
    return chunk ? chunk->entries[y & CELL_CHUNK_MASK][x & CELL_CHUNK_MASK] : 0;
}

static inline uint32_t cell_grid_value(const cell_grid *grid, int32_t x, int32_t y)
{
    return grid->palette.items[cell_grid_entry(grid, x, y)];
}

// Steps through the parts of a box that lie in one chunk or one page each, as `side` says. Start with a zeroed part.
static inline bool cell_box_next_part(cell_box box, int32_t side, cell_box *part)
{
    if (part->right == 0) {
        *part = (cell_box){.left = box.left, .top = box.top};
    } else if (part->right < box.right) {
        part->left = part->right;
    } else {
        *part = (cell_box){.left = box.left, .top = part->bottom};
    }
    part->right = (part->left | (side - 1)) + 1;
    part->bottom = (part->top | (side - 1)) + 1;
    *part = cell_box_intersect(*part, box);
    return !cell_box_is_empty(*part);
}

static inline cell_box cell_grid_box(const cell_grid *grid)
{
    return (cell_box){0, 0, (int32_t)grid->size[0], (int32_t)grid->size[1]};
}

// Copies out a box's entries, with `stride` from row to row. It skips empty chunks, so `entries` starts zeroed.
void cell_grid_read(const cell_grid *grid, cell_box box, uint16_t *entries, size_t stride);
// The greatest of the cells' values under a mask.
uint32_t cell_grid_greatest(const cell_grid *grid, uint32_t mask);

// ---- Copies, which share chunks ----

// Brings a read-only copy up to date, in a time that goes by what changed. `copy` is zeroed, or has followed this same
// grid before. Boxes around the cells that differ are appended to `changes`, which may be null. After a failure it can
// be called again.
tsz_status cell_grid_follow(owner *owner, cell_grid *copy, const cell_grid *grid, cell_box_array *changes);
// Makes a zeroed grid a copy that can be written.
tsz_status cell_grid_clone(owner *owner, cell_grid *copy, const cell_grid *grid);

// ---- Writing ----

// Writes all of a box or none of it.
tsz_status cell_grid_write(owner *owner, cell_grid *grid, cell_box box, cell_source source);
// Writes the cells of `kept` that are not empty into another grid, moved by `shift`.
tsz_status cell_grid_transfer(owner *owner, const cell_grid *from, cell_box kept, const int32_t shift[2],
                              cell_grid *to);

// For the functions above. The first gives a page a table, which changes no cell; the second takes it away.
tsz_status cell_page_expand(owner *owner, cell_page *page);
void cell_page_fill(cell_page *page, const cell_chunk *fill);

#endif
