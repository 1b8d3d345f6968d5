#include "terrain/model/remake.h"

#include <string.h>

// A box of full detail in a tier's own vertices. It is empty if it lies between them.
static vertex_box box_in_tier(vertex_box box, uint32_t tier)
{
    const int64_t step = tier > 0 ? (int64_t)1 << (tier - 1) : 1;
    return (vertex_box){{floor_divide(box.first[0] + step - 1, step), floor_divide(box.first[1] + step - 1, step)},
                        {floor_divide(box.last[0], step), floor_divide(box.last[1], step)}};
}

// The chunks that have a vertex within `margin` cells of a box.
static chunk_range chunks_near(vertex_box box, int64_t cells, int64_t margin)
{
    return (chunk_range){
        {floor_divide(box.first[0] - margin - 1, cells), floor_divide(box.first[1] - margin - 1, cells)},
        {floor_divide(box.last[0] + margin, cells), floor_divide(box.last[1] + margin, cells)},
    };
}

// Those whose shadows or ambient light may change with the heights in a box.
static chunk_range shaded_chunks(const height_field *field, vertex_box box, uint32_t tier)
{
    const chunk_layout layout = tier_layout(field, tier);
    return chunks_near(box_in_tier(box, tier), layout.resolution,
                       (layout.horizon_reach + 1) * layout.resolution / layout.horizon_resolution + 1);
}

static tsz_status remake_chunk(owner *owner, const height_field *field, uint32_t tier, chunk_key key,
                               chunk_table *remade)
{
    if (chunk_table_find(remade, key)) {
        return TSZ_OK;
    }
    terrain_chunk *chunk;
    TRY(chunk_table_reserve(owner, remade, remade->slots.count + 1));
    TRY(chunk_make(owner, field, tier, key, &chunk));
    chunk_table_put(remade, key, chunk);
    return TSZ_OK;
}

static tsz_status prepare_tier(owner *owner, chunk_stream *stream, uint32_t tier, field_change change,
                               chunk_table *remade)
{
    const vertex_box box = box_in_tier(change.box, tier);
    if (box.first[0] > box.last[0] || box.first[1] > box.last[1]) {
        return TSZ_OK;
    }
    const int64_t cells = tier_layout(&stream->field, tier).resolution;
    const chunk_range range = chunks_near(box, cells, change.kinds & CHANGED_HEIGHTS ? SURFACE_APRON : 0);
    for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            if (chunk_table_find(stream_chunks(stream, tier), key)) {
                TRY(remake_chunk(owner, &stream->field, tier, key, remade));
                bool has_the_cells = (key.x + 1) * cells > box.first[0] && (key.z + 1) * cells > box.first[1];
                chunk_table_find(remade, key)->dirty |= (change.kinds & CHANGED_HOLES) && has_the_cells;
            }
        }
    }
    return TSZ_OK;
}

tsz_status remake_prepare(owner *owner, chunk_stream *stream, field_change change, remade_chunks *remade)
{
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        if (stream_chunks(stream, tier)->slots.count > 0) {
            TRY(prepare_tier(owner, stream, tier, change, &remade->tiers[tier]));
        }
    }
    return events_reserve(owner, &stream->events, &stream->loaded, 2 * remade->tiers[0].slots.count);
}

typedef struct reshaping {
    const height_field *field;
    vertex_box box;
} reshaping;

// For a chunk that the worker made before the edit.
static bool keep_finished(terrain_chunk *chunk, const void *argument)
{
    const reshaping *edit = argument;
    const int64_t cells = tier_layout(edit->field, chunk->tier).resolution;
    chunk->has_stale_light |= chunk_range_holds(shaded_chunks(edit->field, edit->box, chunk->tier), chunk->key);
    return !chunk_range_holds(chunks_near(box_in_tier(edit->box, chunk->tier), cells, SURFACE_APRON), chunk->key);
}

static void mark_shaded(chunk_stream *stream, vertex_box reshaped)
{
    worker_filter_finished(&stream->worker, keep_finished, &(reshaping){&stream->field, reshaped});
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        chunk_table *chunks = stream_chunks(stream, tier);
        const chunk_range shaded = shaded_chunks(&stream->field, reshaped, tier);
        for (size_t i = 0; i < chunks->slots.count; i++) {
            chunks->slots.items[i].dirty |= chunk_range_holds(shaded, chunks->slots.items[i].key);
        }
    }
}

// The game hears of a full chunk whose heights or holes are new.
static void announce(chunk_stream *stream, const chunk_slot *fresh)
{
    chunk_slot *slot = chunk_table_find(&stream->loaded, fresh->key);
    const terrain_chunk *before = slot->block;
    const terrain_chunk *after = fresh->block;
    size_t bytes = height_field_chunk_vertices(&stream->field) * sizeof(float);
    if (fresh->dirty || memcmp(before->heights, after->heights, bytes) != 0) {
        events_chunk_went_away(&stream->events, slot);
        events_chunk_appeared(&stream->events, slot);
    }
}

void remake_commit(chunk_stream *stream, const vertex_box *reshaped, const remade_chunks *remade)
{
    if (reshaped) {
        mark_shaded(stream, *reshaped);
    }
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        for (size_t i = 0; i < remade->tiers[tier].slots.count; i++) {
            const chunk_slot *fresh = &remade->tiers[tier].slots.items[i];
            if (tier == 0) {
                announce(stream, fresh);
            }
            chunk_table_put(stream_chunks(stream, tier), fresh->key, memory_retain(fresh->block))->dirty = false;
            stream_note_change(stream, tier);
        }
    }
    // Renderers copy the field again, even if no chunk shows the edit.
    stream->revision++;
}

void remake_free(remade_chunks *remade)
{
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        chunk_table_free(&remade->tiers[tier]);
    }
}
