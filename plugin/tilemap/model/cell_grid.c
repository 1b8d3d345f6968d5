#include "tilemap/model/cell_grid.h"

#include <string.h>

#include "base/processor.h"
#include "tsuzura/tilemap.h"

tsz_status cell_grid_init(owner *owner, cell_grid *grid, const uint32_t size[2])
{
    *grid = (cell_grid){.chunks_across = (size[0] + CELL_CHUNK_MASK) >> CELL_CHUNK_BITS};
    size_t chunks_down = (size[1] + CELL_CHUNK_MASK) >> CELL_CHUNK_BITS;
    TRY(ARRAY_RESIZE(owner, &grid->chunks, grid->chunks_across * chunks_down));
    return ARRAY_PUSH(owner, &grid->palette, 0);
}

void cell_grid_free(cell_grid *grid)
{
    for (size_t i = 0; i < grid->chunks.count; i++) {
        memory_release(grid->chunks.items[i]);
    }
    ARRAY_FREE(&grid->chunks);
    ARRAY_FREE(&grid->palette);
    hash_map_free(&grid->entries);
}

cell_box cell_grid_chunk_box(const cell_grid *grid, uint32_t chunk)
{
    int32_t left = (int32_t)(chunk % grid->chunks_across) * CELL_CHUNK_SIDE;
    int32_t top = (int32_t)(chunk / grid->chunks_across) * CELL_CHUNK_SIDE;
    return (cell_box){left, top, left + CELL_CHUNK_SIDE, top + CELL_CHUNK_SIDE};
}

// Steps through the parts of a box that lie in one chunk each. Start with a zeroed part.
static inline bool next_part(cell_box box, cell_box *part)
{
    if (part->right == 0) {
        *part = (cell_box){.left = box.left, .top = box.top};
    } else if (part->right < box.right) {
        part->left = part->right;
    } else {
        *part = (cell_box){.left = box.left, .top = part->bottom};
    }
    part->right = (part->left | CELL_CHUNK_MASK) + 1;
    part->bottom = (part->top | CELL_CHUNK_MASK) + 1;
    *part = cell_box_intersect(*part, box);
    return !cell_box_is_empty(*part);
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
    for (cell_box part = {0}; next_part(box, &part);) {
        const cell_chunk *chunk = grid->chunks.items[cell_grid_chunk_at(grid, part.left, part.top)];
        for (int32_t y = part.top; chunk && y < part.bottom; y++) {
            copy_row(entries + (size_t)(y - box.top) * stride + (part.left - box.left),
                     &chunk->entries[y & CELL_CHUNK_MASK][part.left & CELL_CHUNK_MASK],
                     (size_t)(part.right - part.left));
        }
    }
}

void cell_grid_prefetch(const cell_grid *grid, cell_box box)
{
    for (cell_box part = {0}; next_part(box, &part);) {
        const cell_chunk *chunk = grid->chunks.items[cell_grid_chunk_at(grid, part.left, part.top)];
        for (int32_t y = part.top; chunk && y < part.bottom; y++) {
            PREFETCH(&chunk->entries[y & CELL_CHUNK_MASK][part.left & CELL_CHUNK_MASK]);
        }
    }
}

static uint32_t source_value(cell_source source, cell_box box, int32_t x, int32_t y)
{
    return source.values[(size_t)(y - box.top) * source.row_step + (size_t)(x - box.left) * source.step];
}

static tsz_status add_to_palette(owner *owner, cell_grid *grid, uint32_t value)
{
    if (hash_map_get_int(&grid->entries, value) != 0) {
        return TSZ_OK;
    }
    if (grid->palette.count > TSZ_TILEMAP_VALUE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a layer's cells may have at most %d different values (TSZ_TILEMAP_VALUE_LIMIT)",
                    TSZ_TILEMAP_VALUE_LIMIT);
    }
    TRY(hash_map_reserve(owner, &grid->entries, grid->entries.entries.count + 1));
    TRY(ARRAY_PUSH(owner, &grid->palette, value));
    hash_map_put_int(&grid->entries, value, (uint32_t)grid->palette.count - 1);
    return TSZ_OK;
}

static void shorten_palette(cell_grid *grid, size_t count)
{
    grid->palette.count = count;
    hash_map_clear(&grid->entries);
    for (uint32_t entry = 1; entry < count; entry++) {
        hash_map_put_int(&grid->entries, grid->palette.items[entry], entry);
    }
}

static tsz_status make_writable(owner *owner, cell_grid *grid, uint32_t index, cell_journal *journal, uint32_t layer)
{
    cell_chunk *old = grid->chunks.items[index];
    if (old && !memory_is_shared(old)) {
        return TSZ_OK;
    }
    cell_chunk *made = old ? memory_duplicate(owner, old, 1, sizeof *old) : memory_zeroed(owner, 1, sizeof *old);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    memory_release(old);
    grid->chunks.items[index] = made;
    if (journal) {
        journal->notes[journal->count++ % CELL_JOURNAL_LENGTH] = (struct cell_note){layer, index};
    }
    return TSZ_OK;
}

// Does all that can fail, none of which changes a cell.
static tsz_status prepare(owner *owner, cell_grid *grid, cell_box box, cell_source source, cell_journal *journal,
                          uint32_t layer)
{
    uint32_t known = 0;
    for (cell_box part = {0}; next_part(box, &part);) {
        uint32_t any = 0;
        for (int32_t y = part.top; y < part.bottom; y++) {
            for (int32_t x = part.left; x < part.right; x++) {
                uint32_t value = source_value(source, box, x, y);
                any |= value;
                if (value != known && value != 0) {
                    TRY(add_to_palette(owner, grid, value));
                    known = value;
                }
            }
        }
        uint32_t index = cell_grid_chunk_at(grid, part.left, part.top);
        if (any || grid->chunks.items[index]) {
            TRY(make_writable(owner, grid, index, journal, layer));
        }
    }
    return TSZ_OK;
}

tsz_status cell_grid_write(owner *owner, cell_grid *grid, cell_box box, cell_source source, cell_journal *journal,
                           uint32_t layer)
{
    size_t palette_count = grid->palette.count;
    tsz_status status = prepare(owner, grid, box, source, journal, layer);
    if (status != TSZ_OK) {
        shorten_palette(grid, palette_count);
        return status;
    }
    uint32_t last_value = 0;
    uint32_t last_entry = 0;
    for (cell_box part = {0}; next_part(box, &part);) {
        cell_chunk *chunk = grid->chunks.items[cell_grid_chunk_at(grid, part.left, part.top)];
        for (int32_t y = part.top; chunk && y < part.bottom; y++) {
            for (int32_t x = part.left; x < part.right; x++) {
                uint32_t value = source_value(source, box, x, y);
                if (value != last_value) {
                    last_value = value;
                    last_entry = hash_map_get_int(&grid->entries, value);
                }
                chunk->entries[y & CELL_CHUNK_MASK][x & CELL_CHUNK_MASK] = (uint16_t)last_entry;
            }
        }
    }
    return TSZ_OK;
}

tsz_status cell_grid_transfer(owner *owner, const cell_grid *from, cell_box kept, const int32_t shift[2], cell_grid *to)
{
    uint32_t values[CELL_CHUNK_SIDE][CELL_CHUNK_SIDE] = {{0}};
    for (cell_box part = {0}; next_part(kept, &part);) {
        if (!from->chunks.items[cell_grid_chunk_at(from, part.left, part.top)]) {
            continue;
        }
        for (int32_t y = part.top; y < part.bottom; y++) {
            for (int32_t x = part.left; x < part.right; x++) {
                values[y - part.top][x - part.left] = cell_grid_value(from, x, y);
            }
        }
        cell_box moved = {part.left + shift[0], part.top + shift[1], part.right + shift[0], part.bottom + shift[1]};
        TRY(cell_grid_write(owner, to, moved, (cell_source){(const uint32_t *)values, 1, CELL_CHUNK_SIDE}, NULL, 0));
    }
    return TSZ_OK;
}

uint32_t cell_grid_greatest(const cell_grid *grid, uint32_t mask)
{
    uint32_t greatest = 0;
    for (size_t i = 0; i < grid->chunks.count; i++) {
        const cell_chunk *chunk = grid->chunks.items[i];
        for (int y = 0; chunk && y < CELL_CHUNK_SIDE; y++) {
            for (int x = 0; x < CELL_CHUNK_SIDE; x++) {
                uint32_t value = grid->palette.items[chunk->entries[y][x]] & mask;
                greatest = value > greatest ? value : greatest;
            }
        }
    }
    return greatest;
}
