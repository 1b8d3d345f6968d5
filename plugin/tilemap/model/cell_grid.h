// The cells of one layer. A cell is a 16-bit entry in the layer's palette of values, and cells lie in chunks that
// renderers share with the scene until an edit copies one. Coordinates here start at 0.
#ifndef TILEMAP_MODEL_CELL_GRID_H
#define TILEMAP_MODEL_CELL_GRID_H

#include "base/box.h"
#include "base/hash_map.h"

// An edit copies and compares a whole chunk, so they are small.
enum { CELL_CHUNK_BITS = 4, CELL_CHUNK_SIDE = 1 << CELL_CHUNK_BITS, CELL_CHUNK_MASK = CELL_CHUNK_SIDE - 1 };

typedef struct cell_chunk {
    uint16_t entries[CELL_CHUNK_SIDE][CELL_CHUNK_SIDE];
} cell_chunk;

typedef struct cell_grid {
    uint32_t chunks_across;
    ARRAY(cell_chunk *) chunks; // null is an empty one
    uint32_array palette;       // it only grows, and entry 0 is the value 0
    hash_map entries;           // of each value; a renderer's copy has none
} cell_grid;

// The last chunks that edits have replaced, in any layer of a map. A chunk that no renderer holds is written in
// place and needs no note: each renderer has yet to read the note of its making.
enum { CELL_JOURNAL_LENGTH = 512 };

typedef struct cell_journal {
    uint64_t count; // of all notes ever
    struct cell_note {
        uint32_t layer;
        uint32_t chunk;
    } notes[CELL_JOURNAL_LENGTH];
} cell_journal;

// Values for a box, `row_step` apart from row to row and `step` from cell to cell. Steps of 0 fill it with one.
typedef struct cell_source {
    const uint32_t *values;
    size_t step;
    size_t row_step;
} cell_source;

tsz_status cell_grid_init(owner *owner, cell_grid *grid, const uint32_t size[2]);
void cell_grid_free(cell_grid *grid);

static inline uint32_t cell_grid_chunk_at(const cell_grid *grid, int32_t x, int32_t y)
{
    return (uint32_t)(y >> CELL_CHUNK_BITS) * grid->chunks_across + (uint32_t)(x >> CELL_CHUNK_BITS);
}

static inline uint16_t cell_grid_entry(const cell_grid *grid, int32_t x, int32_t y)
{
    const cell_chunk *chunk = grid->chunks.items[cell_grid_chunk_at(grid, x, y)];
    return chunk ? chunk->entries[y & CELL_CHUNK_MASK][x & CELL_CHUNK_MASK] : 0;
}

static inline uint32_t cell_grid_value(const cell_grid *grid, int32_t x, int32_t y)
{
    return grid->palette.items[cell_grid_entry(grid, x, y)];
}

// The cells of a chunk, which at the map's edge reach past it.
cell_box cell_grid_chunk_box(const cell_grid *grid, uint32_t chunk);
// Copies out a box's entries, with `stride` from row to row. It skips empty chunks, so `entries` starts zeroed.
void cell_grid_read(const cell_grid *grid, cell_box box, uint16_t *entries, size_t stride);
// Starts to bring a box into the cache, for a cell_grid_read that follows a little later.
void cell_grid_prefetch(const cell_grid *grid, cell_box box);
// Writes all of a box or none of it. `journal` may be null.
tsz_status cell_grid_write(owner *owner, cell_grid *grid, cell_box box, cell_source source, cell_journal *journal,
                           uint32_t layer);
// Fills a new grid with the cells of `kept`, moved by `shift`.
tsz_status cell_grid_transfer(owner *owner, const cell_grid *from, cell_box kept, const int32_t shift[2],
                              cell_grid *to);
// The greatest of the cells' values under a mask.
uint32_t cell_grid_greatest(const cell_grid *grid, uint32_t mask);

#endif
