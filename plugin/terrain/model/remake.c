#include "terrain/model/remake.h"

#include <string.h>

#include "terrain/model/horizon.h"

// The chunks that have a vertex within `margin` cells of a box.
static chunk_range chunks_near(vertex_box box, int64_t cells, int64_t margin)
{
    return (chunk_range){
        {floor_divide(box.first[0] - margin - 1, cells), floor_divide(box.first[1] - margin - 1, cells)},
        {floor_divide(box.last[0] + margin, cells), floor_divide(box.last[1] + margin, cells)},
    };
}

static tsz_status remake_chunk(owner *owner, const height_field *field, chunk_key key, chunk_table *remade)
{
    if (chunk_table_find(remade, key)) {
        return TSZ_OK;
    }
    terrain_chunk *chunk;
    TRY(chunk_table_reserve(owner, remade, remade->slots.count + 1));
    TRY(chunk_make(owner, field, 0, key, &chunk));
    chunk_table_put(remade, key, chunk);
    return TSZ_OK;
}

tsz_status remake_prepare(owner *owner, chunk_stream *stream, field_change change, remade_chunks *remade)
{
    const int64_t cells = stream->field.resolution;
    const chunk_range range = chunks_near(change.box, cells, change.kinds & CHANGED_HEIGHTS ? SURFACE_APRON : 0);
    for (chunk_key key = range.first; key.z <= range.last.z && stream->loaded.slots.count > 0; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            if (chunk_table_find(&stream->loaded, key)) {
                TRY(remake_chunk(owner, &stream->field, key, &remade->chunks));
                bool has_the_cells =
                    (key.x + 1) * cells > change.box.first[0] && (key.z + 1) * cells > change.box.first[1];
                chunk_table_find(&remade->chunks, key)->dirty |= (change.kinds & CHANGED_HOLES) && has_the_cells;
            }
        }
    }
    return events_reserve(owner, &stream->events, &stream->loaded, 2 * remade->chunks.slots.count);
}

void remake_commit(chunk_stream *stream, const vertex_box *reshaped, const remade_chunks *remade)
{
    const height_field *field = &stream->field;
    if (reshaped) {
        int64_t shadow_reach = (HORIZON_REACH + 1) * field->resolution / field->horizon_resolution;
        const chunk_range shaded = chunks_near(*reshaped, field->resolution, shadow_reach);
        for (size_t i = 0; i < stream->loaded.slots.count; i++) {
            stream->loaded.slots.items[i].dirty |= chunk_range_holds(shaded, stream->loaded.slots.items[i].key);
        }
    }
    size_t bytes = height_field_chunk_vertices(field) * sizeof(float);
    for (size_t i = 0; i < remade->chunks.slots.count; i++) {
        const chunk_slot *fresh = &remade->chunks.slots.items[i];
        const terrain_chunk *chunk = fresh->block;
        chunk_slot *slot = chunk_table_find(&stream->loaded, fresh->key);
        if (fresh->dirty || memcmp(((const terrain_chunk *)slot->block)->heights, chunk->heights, bytes) != 0) {
            events_chunk_went_away(&stream->events, slot);
            events_chunk_appeared(&stream->events, slot);
        }
        chunk_table_put(&stream->loaded, fresh->key, memory_retain(chunk))->dirty = false;
    }
    stream_note_change(stream, 0);
}

void remake_free(remade_chunks *remade)
{
    chunk_table_free(&remade->chunks);
}
