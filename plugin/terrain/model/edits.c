// Heights that the game supplies, and what they do to the chunks that are loaded.
#include <math.h>
#include <string.h>

#include "terrain/model/stream.h"

// The rings of chunks that an apron of `cells` reaches into.
static int64_t rings_within(uint32_t cells, uint32_t resolution)
{
    return 1 + cells / resolution;
}

// Makes a list of new versions of the loaded chunks whose heights or normals depend on `center`.
static tsz_status remake_near(owner *owner, const chunk_stream *stream, chunk_key center, terrain_chunk **list)
{
    int64_t rings = rings_within(SURFACE_APRON, stream->field.resolution);
    for (chunk_key key = {.z = center.z - rings}; key.z <= center.z + rings; key.z++) {
        for (key.x = center.x - rings; key.x <= center.x + rings; key.x++) {
            if (chunk_table_find(&stream->loaded, key)) {
                terrain_chunk *chunk;
                TRY(chunk_make(owner, &stream->field, key, &chunk));
                chunk->next = *list;
                *list = chunk;
            }
        }
    }
    return TSZ_OK;
}

// Farther chunks have only their shadows to change, and that can wait for the worker.
static void mark_dirty(chunk_stream *stream, chunk_key center)
{
    int64_t rings = rings_within(HORIZON_REACH, stream->field.light_resolution);
    for (chunk_key key = {.z = center.z - rings}; key.z <= center.z + rings; key.z++) {
        for (key.x = center.x - rings; key.x <= center.x + rings; key.x++) {
            chunk_slot *slot = chunk_table_find(&stream->loaded, key);
            if (slot) {
                slot->dirty = true;
            }
        }
    }
}

static void replace_chunks(chunk_stream *stream, terrain_chunk *list)
{
    size_t bytes = height_field_chunk_vertices(&stream->field) * sizeof(float);
    for (terrain_chunk *chunk = list; chunk; chunk = chunk->next) {
        chunk_slot *slot = chunk_table_find(&stream->loaded, chunk->key);
        const terrain_chunk *before = slot->block;
        if (memcmp(before->heights, chunk->heights, bytes) != 0) {
            events_chunk_went_away(&stream->events, slot);
            events_chunk_appeared(&stream->events, slot);
        }
        chunk_table_put(&stream->loaded, chunk->key, chunk)->dirty = false;
        stream->revision++;
    }
}

// Takes over a reference to `heights`, which may be null, and returns one to those that the chunk had.
static const float *exchange(chunk_table *supplied, chunk_key key, const float *heights)
{
    chunk_slot *slot = chunk_table_find(supplied, key);
    const float *before = slot ? memory_retain(slot->block) : NULL;
    if (heights) {
        chunk_table_put(supplied, key, heights);
    } else if (slot) {
        chunk_table_remove(supplied, slot);
    }
    return before;
}

tsz_status stream_set_heights(owner *owner, chunk_stream *stream, chunk_key key, const float *heights)
{
    enum { EVENTS_OF_NINE_CHUNKS = 2 * 9 };
    height_field *field = &stream->field;
    if (!heights && !chunk_table_find(&field->supplied, key)) {
        return TSZ_OK;
    }
    worker_halt(&stream->worker);
    stream->needs_plan = true;
    TRY(events_reserve(owner, &stream->events, &stream->loaded, EVENTS_OF_NINE_CHUNKS));
    size_t count = heights ? height_field_chunk_vertices(field) : 0;
    const float *copy = NULL;
    if (heights) {
        TRY(chunk_table_reserve(owner, &field->supplied, field->supplied.slots.count + 1));
        copy = memory_duplicate(owner, heights, count, sizeof *heights);
        if (!copy) {
            return TSZ_OUT_OF_MEMORY;
        }
    }

    const float *before = exchange(&field->supplied, key, copy);
    terrain_chunk *remade = NULL;
    tsz_status status = remake_near(owner, stream, key, &remade);
    if (status != TSZ_OK) {
        chunk_list_release(remade);
        memory_release(exchange(&field->supplied, key, before));
        return status;
    }
    memory_release(before);
    mark_dirty(stream, key);
    replace_chunks(stream, remade);
    for (size_t i = 0; i < count; i++) {
        field->supplied_extent = fmax(field->supplied_extent, fabsf(heights[i]));
    }
    return TSZ_OK;
}
