// Writing a box of cells. One pass turns the values into entries and makes the new chunks on the side; it does all that
// can fail, and changes no cell. The new chunks then take the places of the old.
#include <string.h>

#include "base/processor.h"
#include "tilemap/model/cell_grid.h"
#include "tsuzura/tilemap.h"

enum { ENTRY_CACHE_BITS = 11, WHOLE_PAGE = CELL_PAGE_CHUNKS, PREFETCH_CELLS = 2 * CELL_CHUNK_SIDE };

typedef struct new_chunk {
    cell_page *page;
    uint32_t index; // in the page's table, or WHOLE_PAGE
    cell_chunk *chunk;
} new_chunk;

typedef struct cell_writer {
    owner *owner;
    cell_grid *grid;
    cell_box box;
    cell_source source;
    bool palette_full;
    ARRAY(new_chunk) made;
    // A direct-mapped cache of the source's values. A small box uses a small part of it, which is quicker to clear.
    uint32_t cache_shift;
    struct cached_entry {
        uint32_t given;
        uint32_t entry;
    } cache[1 << ENTRY_CACHE_BITS];
} cell_writer;

static tsz_status find_entry(cell_writer *writer, uint32_t given, struct cached_entry *found)
{
    cell_grid *grid = writer->grid;
    uint32_t value = given;
    if (given != 0 && writer->source.translate) {
        TRY(writer->source.translate(writer->source.user, given, &value));
    }
    uint32_t entry = hash_map_get_int(&grid->entries, value);
    if (entry == 0 && value != 0) {
        entry = (uint32_t)grid->palette.count;
        if (entry > TSZ_TILEMAP_VALUE_LIMIT) {
            writer->palette_full = true;
            return FAIL(writer->owner, TSZ_OVER_LIMIT,
                        "a layer's cells may have at most %d different values (TSZ_TILEMAP_VALUE_LIMIT)",
                        TSZ_TILEMAP_VALUE_LIMIT);
        }
        TRY(ARRAY_PUSH(writer->owner, &grid->palette, value));
        TRY(hash_map_set_int(writer->owner, &grid->entries, value, entry));
    }
    *found = (struct cached_entry){given, entry};
    return TSZ_OK;
}

static void shorten_palette(cell_grid *grid, size_t count)
{
    while (grid->palette.count > count) {
        hash_map_remove_int(&grid->entries, grid->palette.items[--grid->palette.count]);
    }
    while (grid->uniform_chunks.count > count) {
        memory_release(grid->uniform_chunks.items[--grid->uniform_chunks.count]);
    }
}

// Gives a reference to the one chunk that has only this entry.
static tsz_status get_uniform_chunk(cell_writer *writer, uint32_t entry, cell_chunk **chunk)
{
    cell_grid *grid = writer->grid;
    if (entry >= grid->uniform_chunks.count) {
        TRY(ARRAY_RESIZE(writer->owner, &grid->uniform_chunks, entry + 1));
    }
    if (entry != 0 && !grid->uniform_chunks.items[entry]) {
        cell_chunk *made = memory_uninitialized(writer->owner, 1, sizeof *made);
        if (!made) {
            return TSZ_OUT_OF_MEMORY;
        }
        for (size_t i = 0; i < (size_t)CELL_CHUNK_SIDE * CELL_CHUNK_SIDE; i++) {
            made->entries[i / CELL_CHUNK_SIDE][i % CELL_CHUNK_SIDE] = (uint16_t)entry;
        }
        made->uniform = true;
        grid->uniform_chunks.items[entry] = made;
    }
    *chunk = memory_retain(grid->uniform_chunks.items[entry]);
    return TSZ_OK;
}

static tsz_status read_source(cell_writer *writer, cell_box part, cell_chunk *chunk)
{
    const uint32_t golden_ratio = 0x9e3779b1u;
    const uint32_t shift = writer->cache_shift;
    const size_t step = writer->source.step;
    // A chunk's rows lie far apart in a large source, in a pattern that the processor does not foresee.
    const size_t ahead = writer->box.right - part.left > PREFETCH_CELLS ? PREFETCH_CELLS * step : 0;
    for (int32_t y = part.top; y < part.bottom; y++) {
        const uint32_t *given = writer->source.values + (size_t)(y - writer->box.top) * writer->source.row_step +
                                (size_t)(part.left - writer->box.left) * step;
        uint16_t *entries = &chunk->entries[y & CELL_CHUNK_MASK][part.left & CELL_CHUNK_MASK];
        PREFETCH(given + ahead);
        for (int32_t i = 0; i < part.right - part.left; i++, given += step) {
            struct cached_entry *cached = &writer->cache[*given * golden_ratio >> shift];
            if (cached->given != *given) {
                TRY(find_entry(writer, *given, cached));
            }
            entries[i] = (uint16_t)cached->entry;
        }
    }
    return TSZ_OK;
}

static bool is_uniform(const cell_chunk *chunk)
{
    const char *bytes = (const char *)chunk->entries;
    return memcmp(bytes, bytes + sizeof(uint16_t), sizeof chunk->entries - sizeof(uint16_t)) == 0;
}

static bool covers(cell_box part, int32_t side)
{
    return part.right - part.left == side && part.bottom - part.top == side;
}

// Gives a reference to the chunk that a part of the box will have. It may be the one that is there.
static tsz_status make_chunk(cell_writer *writer, cell_box part, cell_chunk **made)
{
    const cell_chunk *old = cell_grid_chunk(writer->grid, part.left, part.top);
    cell_chunk fresh;
    if (covers(part, CELL_CHUNK_SIDE) && writer->source.step == 0) {
        struct cached_entry found;
        TRY(find_entry(writer, writer->source.values[0], &found));
        return get_uniform_chunk(writer, found.entry, made);
    }
    if (!covers(part, CELL_CHUNK_SIDE)) {
        fresh = old ? *old : (cell_chunk){0};
    }
    fresh.uniform = false;
    TRY(read_source(writer, part, &fresh));
    if (is_uniform(&fresh)) {
        return get_uniform_chunk(writer, fresh.entries[0][0], made);
    }
    bool same = old && memcmp(old->entries, fresh.entries, sizeof fresh.entries) == 0;
    *made = same ? memory_retain(old) : memory_duplicate(writer->owner, &fresh, 1, sizeof fresh);
    return *made ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

static tsz_status add_chunk(cell_writer *writer, cell_box part, uint32_t index)
{
    cell_page *page = cell_grid_page(writer->grid, part.left, part.top);
    TRY(ARRAY_PUSH(writer->owner, &writer->made, (new_chunk){page, index, NULL}));
    cell_chunk **made = &writer->made.items[writer->made.count - 1].chunk;
    TRY(make_chunk(writer, part, made));
    if (index != WHOLE_PAGE && *made == cell_grid_chunk(writer->grid, part.left, part.top)) {
        memory_release(*made);
        writer->made.count--;
        return TSZ_OK;
    }
    return index == WHOLE_PAGE ? TSZ_OK : cell_page_expand(writer->owner, page);
}

static tsz_status make_chunks(cell_writer *writer)
{
    for (cell_box page = {0}; cell_box_next_part(writer->box, CELL_PAGE_SIDE, &page);) {
        if (covers(page, CELL_PAGE_SIDE) && writer->source.step == 0) {
            cell_box corner = {page.left, page.top, page.left + CELL_CHUNK_SIDE, page.top + CELL_CHUNK_SIDE};
            TRY(add_chunk(writer, corner, WHOLE_PAGE));
            continue;
        }
        for (cell_box part = {0}; cell_box_next_part(page, CELL_CHUNK_SIDE, &part);) {
            TRY(add_chunk(writer, part, cell_page_index(part.left, part.top)));
        }
    }
    return TSZ_OK;
}

static void collapse_if_uniform(cell_page *page)
{
    if (page->chunks && memcmp(page->chunks, page->chunks + 1, (CELL_PAGE_CHUNKS - 1) * sizeof(cell_chunk *)) == 0) {
        cell_page_fill(page, page->chunks[0]);
    }
}

static void place_chunks(cell_writer *writer)
{
    writer->grid->revision++;
    for (size_t i = 0; i < writer->made.count; i++) {
        new_chunk *made = &writer->made.items[i];
        made->page->revision = writer->grid->revision;
        if (made->index == WHOLE_PAGE) {
            cell_page_fill(made->page, made->chunk);
            continue;
        }
        cell_chunk *fresh = made->chunk;
        made->chunk = made->page->chunks[made->index];
        made->page->chunks[made->index] = fresh;
        bool last_of_page = i + 1 == writer->made.count || made[1].page != made->page;
        if (last_of_page && (!fresh || fresh->uniform)) {
            collapse_if_uniform(made->page);
        }
    }
}

static tsz_status write_box(owner *owner, cell_grid *grid, cell_box box, cell_source source, bool *palette_full)
{
    cell_writer writer; // its cache is large, and only the part in use is cleared
    memset(&writer, 0, offsetof(cell_writer, cache));
    writer.owner = owner;
    writer.grid = grid;
    writer.box = box;
    writer.source = source;
    int64_t values = source.step ? cell_box_length(box, 0) * cell_box_length(box, 1) : 1;
    uint32_t bits = 1;
    while (bits < ENTRY_CACHE_BITS && 1 << bits < values) {
        bits++;
    }
    writer.cache_shift = 32 - bits;
    memset(writer.cache, 0, sizeof writer.cache[0] << bits);

    size_t palette_count = grid->palette.count;
    tsz_status status = make_chunks(&writer);
    if (status == TSZ_OK) {
        place_chunks(&writer);
    } else {
        shorten_palette(grid, palette_count);
    }
    for (size_t i = 0; i < writer.made.count; i++) {
        memory_release(writer.made.items[i].chunk);
    }
    ARRAY_FREE(&writer.made);
    *palette_full = writer.palette_full;
    return status;
}

static tsz_status transfer_part(owner *owner, const cell_grid *from, cell_box part, const int32_t shift[2],
                                cell_grid *to)
{
    const cell_chunk *chunk = cell_grid_chunk(from, part.left, part.top);
    if (!chunk) {
        return TSZ_OK;
    }
    uint32_t values[CELL_CHUNK_SIDE * CELL_CHUNK_SIDE] = {cell_grid_value(from, part.left, part.top)};
    for (int32_t y = part.top; !chunk->uniform && y < part.bottom; y++) {
        for (int32_t x = part.left; x < part.right; x++) {
            values[(y - part.top) * CELL_CHUNK_SIDE + x - part.left] = cell_grid_value(from, x, y);
        }
    }
    cell_source source = {.values = values, .step = !chunk->uniform, .row_step = chunk->uniform ? 0 : CELL_CHUNK_SIDE};
    cell_box moved = {part.left + shift[0], part.top + shift[1], part.right + shift[0], part.bottom + shift[1]};
    bool palette_full;
    return write_box(owner, to, moved, source, &palette_full);
}

tsz_status cell_grid_transfer(owner *owner, const cell_grid *from, cell_box kept, const int32_t shift[2], cell_grid *to)
{
    for (cell_box page = {0}; cell_box_next_part(kept, CELL_PAGE_SIDE, &page);) {
        int32_t side = cell_grid_page(from, page.left, page.top)->chunks ? CELL_CHUNK_SIDE : CELL_PAGE_SIDE;
        for (cell_box part = {0}; cell_box_next_part(page, side, &part);) {
            TRY(transfer_part(owner, from, part, shift, to));
        }
    }
    return TSZ_OK;
}

// Makes the grid anew, with a palette of only the values that it has after the write.
static tsz_status rebuild(owner *owner, const cell_grid *grid, cell_box box, cell_source source, cell_grid *fresh)
{
    const cell_box all = cell_grid_box(grid);
    const cell_box around[] = {{0, 0, all.right, box.top},
                               {0, box.top, box.left, box.bottom},
                               {box.right, box.top, all.right, box.bottom},
                               {0, box.bottom, all.right, all.bottom}};
    TRY(cell_grid_init(owner, fresh, grid->size));
    fresh->palette_revision = grid->palette_revision + 1;
    fresh->revision = grid->revision;
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        TRY(cell_grid_transfer(owner, grid, around[i], (const int32_t[2]){0, 0}, fresh));
    }
    bool palette_full;
    return write_box(owner, fresh, box, source, &palette_full);
}

tsz_status cell_grid_write(owner *owner, cell_grid *grid, cell_box box, cell_source source)
{
    bool palette_full;
    tsz_status status = write_box(owner, grid, box, source, &palette_full);
    if (!palette_full) {
        return status;
    }
    cell_grid fresh;
    status = rebuild(owner, grid, box, source, &fresh);
    cell_grid_free(status == TSZ_OK ? grid : &fresh);
    if (status == TSZ_OK) {
        *grid = fresh;
    }
    return status;
}
