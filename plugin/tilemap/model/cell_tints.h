// The tints of a layer's cells, in square chunks that renderers share. A chunk is copied before it is written if a
// renderer holds it, so an edit costs what it covers, however large the map is.
#ifndef TILEMAP_MODEL_CELL_TINTS_H
#define TILEMAP_MODEL_CELL_TINTS_H

#include "base/array.h"
#include "base/box.h"

enum { TINT_CHUNK_SHIFT = 6, TINT_CHUNK_SIDE = 1 << TINT_CHUNK_SHIFT, TINT_BYTES = 4 };

// Fill in `size` and `blank`, and leave the rest zeroed.
typedef struct cell_tints {
    int32_t size[2];
    uint8_t blank[TINT_BYTES]; // what a cell has at first
    ARRAY(uint8_t *) chunks;   // row by row, or none; null where all cells are blank
    size_t used;               // the chunks that are not null
    uint64_t revision;
} cell_tints;

static inline int32_t tint_chunks_along(int32_t cells)
{
    return (cells + TINT_CHUNK_SIDE - 1) >> TINT_CHUNK_SHIFT;
}

// Of a cell within the map.
static inline const uint8_t *cell_tints_at(const cell_tints *tints, int32_t x, int32_t y)
{
    size_t number =
        (size_t)(y >> TINT_CHUNK_SHIFT) * (size_t)tint_chunks_along(tints->size[0]) + (size_t)(x >> TINT_CHUNK_SHIFT);
    const uint8_t *chunk = tints->used > 0 ? tints->chunks.items[number] : NULL;
    return chunk ? chunk + (size_t)(y % TINT_CHUNK_SIDE * TINT_CHUNK_SIDE + x % TINT_CHUNK_SIDE) * TINT_BYTES
                 : tints->blank;
}

// `box` lies within the map, and `stride` counts the tints in a row of `rgba`.
tsz_status cell_tints_write(owner *owner, cell_tints *tints, cell_box box, const uint8_t *rgba, size_t stride);
void cell_tints_read(const cell_tints *tints, cell_box box, uint8_t *rgba);
// The cells of chunk `number`.
cell_box cell_tints_chunk_box(const cell_tints *tints, size_t number);
// Writes the tints into those of a map whose cells lie `shift` further on, as far as they fit.
tsz_status cell_tints_transfer(owner *owner, const cell_tints *from, const int32_t shift[2], cell_tints *to);
// Makes `copy` share the chunks of `source`.
tsz_status cell_tints_follow(owner *owner, cell_tints *copy, const cell_tints *source);
// Zeroes it.
void cell_tints_free(cell_tints *tints);

#endif
