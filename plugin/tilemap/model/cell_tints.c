#include "tilemap/model/cell_tints.h"

#include <string.h>

enum { CHUNK_CELLS = TINT_CHUNK_SIDE * TINT_CHUNK_SIDE, CHUNK_ROW_BYTES = TINT_CHUNK_SIDE * TINT_BYTES };

cell_box cell_tints_chunk_box(const cell_tints *tints, size_t number)
{
    size_t across = (size_t)tint_chunks_along(tints->size[0]);
    int32_t left = (int32_t)(number % across) * TINT_CHUNK_SIDE;
    int32_t top = (int32_t)(number / across) * TINT_CHUNK_SIDE;
    return cell_box_intersect((cell_box){left, top, left + TINT_CHUNK_SIDE, top + TINT_CHUNK_SIDE},
                              (cell_box){0, 0, tints->size[0], tints->size[1]});
}

// Chunk number `step` of those that a box meets, or SIZE_MAX after the last.
static size_t chunk_in_box(const cell_tints *tints, cell_box box, int32_t step)
{
    int32_t left = box.left >> TINT_CHUNK_SHIFT;
    int32_t across = tint_chunks_along(box.right) - left;
    int32_t row = (box.top >> TINT_CHUNK_SHIFT) + step / across;
    if (row >= tint_chunks_along(box.bottom)) {
        return SIZE_MAX;
    }
    return (size_t)row * (size_t)tint_chunks_along(tints->size[0]) + (size_t)(left + step % across);
}

static tsz_status make_writable(owner *owner, cell_tints *tints, size_t number)
{
    uint8_t *held = tints->chunks.items[number];
    if (held && !memory_is_shared(held)) {
        return TSZ_OK;
    }
    uint8_t *own = held ? memory_duplicate(owner, held, CHUNK_CELLS, TINT_BYTES)
                        : memory_uninitialized(owner, CHUNK_CELLS, TINT_BYTES);
    if (!own) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; !held && i < CHUNK_CELLS; i++) {
        memcpy(own + i * TINT_BYTES, tints->blank, TINT_BYTES);
    }
    tints->used += !held;
    tints->chunks.items[number] = own;
    memory_release(held);
    return TSZ_OK;
}

static void drop_if_blank(cell_tints *tints, size_t number)
{
    const uint8_t *chunk = tints->chunks.items[number];
    if (chunk && memcmp(chunk, tints->blank, TINT_BYTES) == 0 &&
        memcmp(chunk, chunk + TINT_BYTES, (size_t)(CHUNK_CELLS - 1) * TINT_BYTES) == 0) {
        memory_release(chunk);
        tints->chunks.items[number] = NULL;
        tints->used--;
    }
}

static uint8_t *place_in_chunk(uint8_t *chunk, int32_t x, int32_t y)
{
    return chunk + (size_t)(y % TINT_CHUNK_SIDE) * CHUNK_ROW_BYTES + (size_t)(x % TINT_CHUNK_SIDE) * TINT_BYTES;
}

tsz_status cell_tints_write(owner *owner, cell_tints *tints, cell_box box, const uint8_t *rgba, size_t stride)
{
    if (cell_box_is_empty(box)) {
        return TSZ_OK;
    }
    size_t number;
    TRY(ARRAY_RESIZE(owner, &tints->chunks,
                     (size_t)tint_chunks_along(tints->size[0]) * (size_t)tint_chunks_along(tints->size[1])));
    tsz_status status = TSZ_OK;
    for (int32_t step = 0; status == TSZ_OK && (number = chunk_in_box(tints, box, step)) != SIZE_MAX; step++) {
        status = make_writable(owner, tints, number);
    }
    for (int32_t step = 0; (number = chunk_in_box(tints, box, step)) != SIZE_MAX; step++) {
        cell_box part = cell_box_intersect(box, cell_tints_chunk_box(tints, number));
        for (int32_t y = part.top; status == TSZ_OK && y < part.bottom; y++) {
            memcpy(place_in_chunk(tints->chunks.items[number], part.left, y),
                   rgba + ((size_t)(y - box.top) * stride + (size_t)(part.left - box.left)) * TINT_BYTES,
                   (size_t)(part.right - part.left) * TINT_BYTES);
        }
        drop_if_blank(tints, number);
    }
    tints->revision++;
    return status;
}

void cell_tints_read(const cell_tints *tints, cell_box box, uint8_t *rgba)
{
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++, rgba += TINT_BYTES) {
            memcpy(rgba, cell_tints_at(tints, x, y), TINT_BYTES);
        }
    }
}

tsz_status cell_tints_transfer(owner *owner, const cell_tints *from, const int32_t shift[2], cell_tints *to)
{
    const cell_box kept = {-shift[0], -shift[1], to->size[0] - shift[0], to->size[1] - shift[1]};
    for (size_t i = 0; i < from->chunks.count; i++) {
        cell_box part = cell_box_intersect(kept, cell_tints_chunk_box(from, i));
        if (from->chunks.items[i] && !cell_box_is_empty(part)) {
            cell_box moved = {part.left + shift[0], part.top + shift[1], part.right + shift[0], part.bottom + shift[1]};
            TRY(cell_tints_write(owner, to, moved, cell_tints_at(from, part.left, part.top), TINT_CHUNK_SIDE));
        }
    }
    return TSZ_OK;
}

tsz_status cell_tints_follow(owner *owner, cell_tints *copy, const cell_tints *source)
{
    if (copy->size[0] != 0 && copy->revision == source->revision) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESIZE(owner, &copy->chunks, source->chunks.count));
    for (size_t i = 0; i < source->chunks.count; i++) {
        if (copy->chunks.items[i] != source->chunks.items[i]) {
            memory_release(copy->chunks.items[i]);
            copy->chunks.items[i] = memory_retain(source->chunks.items[i]);
        }
    }
    memcpy(copy->size, source->size, sizeof copy->size);
    memcpy(copy->blank, source->blank, sizeof copy->blank);
    copy->used = source->used;
    copy->revision = source->revision;
    return TSZ_OK;
}

void cell_tints_free(cell_tints *tints)
{
    for (size_t i = 0; i < tints->chunks.count; i++) {
        memory_release(tints->chunks.items[i]);
    }
    ARRAY_FREE(&tints->chunks);
    *tints = (cell_tints){0};
}
