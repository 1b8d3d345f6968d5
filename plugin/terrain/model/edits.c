// Heights that the game supplies, and what they do to the chunks that are loaded.
//
// Every edit is a list of chunks whose supplied heights are swapped for others. The loaded chunks that touch the edited
// vertices are then made again at once, so that no frame shows a crack; if that fails, the list is swapped back. Chunks
// farther out change only in their light, so they are marked dirty and left to the worker.
#include <math.h>
#include <string.h>

#include "terrain/model/horizon.h"
#include "terrain/model/stream.h"

typedef struct chunk_edit {
    chunk_key key;
    const float *heights; // a reference, or null for the noise
} chunk_edit;

typedef ARRAY(chunk_edit) chunk_edit_array;

// Makes a list of new versions of the loaded chunks in a range.
static tsz_status remake(owner *owner, const chunk_stream *stream, chunk_range range, terrain_chunk **list,
                         size_t *count)
{
    for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            if (chunk_table_find(&stream->loaded, key)) {
                terrain_chunk *chunk;
                TRY(chunk_make(owner, &stream->field, 0, key, &chunk));
                chunk->next = *list;
                *list = chunk;
                ++*count;
            }
        }
    }
    return TSZ_OK;
}

static void mark_dirty(chunk_stream *stream, chunk_range range)
{
    for (chunk_key key = range.first; key.z <= range.last.z && stream->loaded.slots.count > 0; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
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
        stream_note_change(stream, 0);
    }
}

// Afterward each edit holds the heights that its chunk had, so doing it twice changes nothing.
static void swap_heights(chunk_table *supplied, chunk_edit *edits, size_t count)
{
    for (chunk_edit *edit = edits; edit < edits + count; edit++) {
        chunk_slot *slot = chunk_table_find(supplied, edit->key);
        const float *before = slot ? memory_retain(slot->block) : NULL;
        if (edit->heights) {
            chunk_table_put(supplied, edit->key, edit->heights);
        } else if (slot) {
            chunk_table_remove(supplied, slot);
        }
        edit->heights = before;
    }
}

// No height changes outside `edited`. The caller releases the edits' heights, also after a failure.
static tsz_status apply(owner *owner, chunk_stream *stream, const noise_grid *edited, chunk_edit *edits, size_t count)
{
    height_field *field = &stream->field;
    worker_halt(&stream->worker);
    stream->needs_plan = true;
    TRY(chunk_table_reserve(owner, &field->supplied, field->supplied.slots.count + count));
    swap_heights(&field->supplied, edits, count);
    terrain_chunk *remade = NULL;
    size_t remade_count = 0;
    tsz_status status =
        remake(owner, stream, height_field_touched_chunks(edited, SURFACE_APRON), &remade, &remade_count);
    if (status == TSZ_OK) {
        status = events_reserve(owner, &stream->events, &stream->loaded, 2 * remade_count);
    }
    if (status != TSZ_OK) {
        chunk_list_release(remade);
        swap_heights(&field->supplied, edits, count);
        return status;
    }
    vertex_box box = height_field_box(field, edited);
    box = (vertex_box){{box.first[0] - field->resolution, box.first[1] - field->resolution},
                       {box.last[0] + field->resolution, box.last[1] + field->resolution}};
    height_field_log_change(field, (field_change){box, CHANGED_HEIGHTS});
    uint32_t shadow_reach = (HORIZON_REACH + 1) * field->resolution / field->horizon_resolution;
    mark_dirty(stream, height_field_touched_chunks(edited, shadow_reach));
    replace_chunks(stream, remade);
    return TSZ_OK;
}

static void widen_extent(height_field *field, const float *heights, size_t count)
{
    float extent = 0;
    for (size_t i = 0; i < count; i++) {
        extent = greater(extent, fabsf(heights[i]));
    }
    field->supplied_extent = fmax(field->supplied_extent, extent);
}

tsz_status stream_set_chunk_heights(owner *owner, chunk_stream *stream, chunk_key key, const float *heights)
{
    height_field *field = &stream->field;
    if (!heights && !chunk_table_find(&field->supplied, key)) {
        return TSZ_OK;
    }
    size_t count = heights ? height_field_chunk_vertices(field) : 0;
    chunk_edit edit = {key, heights ? memory_duplicate(owner, heights, count, sizeof *heights) : NULL};
    if (heights && !edit.heights) {
        return TSZ_OUT_OF_MEMORY;
    }
    noise_grid grid = height_field_chunk_grid(field, key, field->resolution, 0);
    tsz_status status = apply(owner, stream, &grid, &edit, 1);
    memory_release(edit.heights);
    TRY(status);
    widen_extent(field, heights, count);
    return TSZ_OK;
}

// Copies the heights of the points that two grids share. False if that changed none.
static bool paste(const noise_grid *source, const float *heights, const noise_grid *target, float *pasted)
{
    int64_t first[2];
    int64_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        const int64_t ends[2] = {source->first[axis] + source->count[axis], target->first[axis] + target->count[axis]};
        first[axis] = source->first[axis] > target->first[axis] ? source->first[axis] : target->first[axis];
        end[axis] = ends[0] < ends[1] ? ends[0] : ends[1];
    }
    bool changed = false;
    size_t bytes = (size_t)(end[0] - first[0]) * sizeof *heights;
    for (int64_t z = first[1]; z < end[1]; z++) {
        const float *from = heights + (z - source->first[1]) * source->count[0] + (first[0] - source->first[0]);
        float *to = pasted + (z - target->first[1]) * target->count[0] + (first[0] - target->first[0]);
        changed |= memcmp(to, from, bytes) != 0;
        memcpy(to, from, bytes);
    }
    return changed;
}

// Every chunk that has a changed vertex gets it, so no border is left in dispute.
static tsz_status list_edits(owner *owner, const height_field *field, const noise_grid *edited, const float *heights,
                             chunk_edit_array *edits)
{
    chunk_range range = height_field_touched_chunks(edited, 0);
    for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            TRY(ARRAY_RESERVE(owner, edits, edits->count + 1));
            float *whole = memory_uninitialized(owner, height_field_chunk_vertices(field), sizeof *whole);
            if (!whole) {
                return TSZ_OUT_OF_MEMORY;
            }
            noise_grid grid = height_field_chunk_grid(field, key, field->resolution, 0);
            height_field_fill(field, &grid, whole, grid.count[0]);
            if (paste(edited, heights, &grid, whole)) {
                edits->items[edits->count++] = (chunk_edit){key, whole};
            } else {
                memory_release(whole);
            }
        }
    }
    return TSZ_OK;
}

tsz_status stream_set_vertex_heights(owner *owner, chunk_stream *stream, const noise_grid *edited, const float *heights)
{
    chunk_edit_array edits = {0};
    tsz_status status = list_edits(owner, &stream->field, edited, heights, &edits);
    if (status == TSZ_OK && edits.count > 0) {
        status = apply(owner, stream, edited, edits.items, edits.count);
    }
    for (size_t i = 0; i < edits.count; i++) {
        memory_release(edits.items[i].heights);
    }
    ARRAY_FREE(&edits);
    TRY(status);
    widen_extent(&stream->field, heights, (size_t)edited->count[0] * edited->count[1]);
    return TSZ_OK;
}
