#include "terrain/model/stream.h"

#include <math.h>
#include <stdlib.h>

#include "base/placement.h"

void stream_init(chunk_stream *stream, memory *memory, const tsz_terrain_desc *desc)
{
    *stream = (chunk_stream){.view_distance = desc->view_distance};
    height_field_configure(&stream->field, desc);
    worker_init(&stream->worker, &stream->field, memory);
}

void stream_destroy(chunk_stream *stream)
{
    worker_destroy(&stream->worker);
    chunk_table_free(&stream->loaded);
    height_field_free(&stream->field);
    ARRAY_FREE(&stream->requests);
    ARRAY_FREE(&stream->events.queue);
}

// A player may stray this far from its anchor before anything is planned. Chunks are made that much beyond the view,
// and kept twice that much farther still, so that pacing to and fro frees nothing that it will need again.
static double hysteresis(const chunk_stream *stream)
{
    return 0.5 * fmin(stream->field.chunk_size, 0.5 * stream->view_distance);
}

static double load_distance(const chunk_stream *stream)
{
    return stream->view_distance + hysteresis(stream);
}

static double keep_distance(const chunk_stream *stream)
{
    return stream->view_distance + 3 * hysteresis(stream);
}

static double most_chunks_per_player(const chunk_stream *stream)
{
    double radius = keep_distance(stream) / stream->field.chunk_size;
    return PI * radius * radius + 4 * radius + 1;
}

static double gap_to(double position, int64_t index, double chunk_size)
{
    double gap = fabs(position - ((double)index + 0.5) * chunk_size) - 0.5 * chunk_size;
    return gap > 0 ? gap : 0;
}

static double distance_to(const chunk_stream *stream, const double at[2], chunk_key key)
{
    double x = gap_to(at[0], key.x, stream->field.chunk_size);
    double z = gap_to(at[1], key.z, stream->field.chunk_size);
    return sqrt(x * x + z * z);
}

// The first of the nearest players.
static uint32_t nearest_player(const chunk_stream *stream, const player_set *players, chunk_key key, double *distance)
{
    uint32_t nearest = 0;
    *distance = INFINITY;
    for (uint32_t i = 0; i < players->count; i++) {
        double candidate = distance_to(stream, players->at[i], key);
        if (candidate < *distance) {
            *distance = candidate;
            nearest = i;
        }
    }
    return nearest;
}

static bool is_within(const chunk_stream *stream, const player_set *players, chunk_key key, double distance)
{
    for (uint32_t i = 0; i < players->count; i++) {
        if (distance_to(stream, players->at[i], key) <= distance) {
            return true;
        }
    }
    return false;
}

static bool has_left_anchor(const chunk_stream *stream, const player_set *players)
{
    double limit = hysteresis(stream);
    bool strayed = players->count != stream->anchors.count;
    for (uint32_t i = 0; i < players->count && !strayed; i++) {
        const double *anchor = stream->anchors.at[i];
        strayed = hypot(players->at[i][0] - anchor[0], players->at[i][1] - anchor[1]) > limit;
    }
    return strayed;
}

static tsz_status check_size(owner *owner, const chunk_stream *stream, double chunks)
{
    if (chunks > STREAM_CHUNK_LIMIT) {
        return FAIL(
            owner, TSZ_OVER_LIMIT,
            "the terrain's view needs more than the limit of %d chunks; lower view_distance or raise chunk_size",
            STREAM_CHUNK_LIMIT);
    }
    if (chunks * (double)height_field_chunk_vertices(&stream->field) > STREAM_VERTEX_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "the terrain's view needs more than the limit of %d heights; lower view_distance or resolution, or "
                    "raise chunk_size",
                    STREAM_VERTEX_LIMIT);
    }
    return TSZ_OK;
}

size_t stream_chunks_per_player(const chunk_stream *stream)
{
    double chunks = most_chunks_per_player(stream);
    return check_size(&(owner){0}, stream, chunks) == TSZ_OK ? (size_t)chunks : 0;
}

// Lists the chunks that one player needs made, but for those that another is nearer to.
static tsz_status request_around(owner *owner, chunk_stream *stream, const player_set *players, uint32_t player,
                                 const worker_report *report)
{
    const double *at = players->at[player];
    double reach = load_distance(stream);
    chunk_key first = height_field_find_chunk(&stream->field, at[0] - reach, at[1] - reach);
    chunk_key last = height_field_find_chunk(&stream->field, at[0] + reach, at[1] + reach);
    for (chunk_key key = first; key.z <= last.z; key.z++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            const chunk_slot *loaded = chunk_table_find(&stream->loaded, key);
            if (loaded ? !loaded->dirty : distance_to(stream, at, key) > reach) {
                continue;
            }
            double distance;
            bool in_hand = report->busy && chunk_key_equal(key, report->making);
            if (!in_hand && nearest_player(stream, players, key, &distance) == player) {
                TRY(ARRAY_PUSH(owner, &stream->requests, (chunk_request){key, distance}));
            }
        }
    }
    return TSZ_OK;
}

static int compare_requests(const void *a, const void *b)
{
    const chunk_request *first = a;
    const chunk_request *second = b;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    return chunk_key_compare(&first->key, &second->key);
}

static void drop_beyond(chunk_stream *stream, const player_set *players)
{
    double keep = keep_distance(stream);
    for (size_t i = stream->loaded.slots.count; i-- > 0;) {
        chunk_slot *slot = &stream->loaded.slots.items[i];
        if (!is_within(stream, players, slot->key, keep)) {
            events_chunk_went_away(&stream->events, slot);
            chunk_table_remove(&stream->loaded, slot);
            stream->revision++;
        }
    }
}

// Fills `requests`, and changes nothing else.
static tsz_status plan(owner *owner, chunk_stream *stream, const player_set *players, const worker_report *report)
{
    if (players->count > 0) {
        TRY(check_size(owner, stream, most_chunks_per_player(stream)));
    }
    double keep = keep_distance(stream);
    size_t kept = 0;
    for (size_t i = 0; i < stream->loaded.slots.count; i++) {
        const chunk_slot *slot = &stream->loaded.slots.items[i];
        kept += !slot->dirty && is_within(stream, players, slot->key, keep);
    }
    stream->requests.count = 0;
    for (uint32_t i = 0; i < players->count; i++) {
        TRY(request_around(owner, stream, players, i, report));
        TRY(check_size(owner, stream, (double)(kept + stream->requests.count)));
    }
    if (stream->requests.count > 1) {
        qsort(stream->requests.items, stream->requests.count, sizeof(chunk_request), compare_requests);
    }
    return TSZ_OK;
}

// Takes over the report's chunks. One that replaces a dirty chunk differs only in its light, and is no event.
static tsz_status accept_chunks(owner *owner, chunk_stream *stream, const worker_report *report)
{
    tsz_status status =
        chunk_table_reserve(owner, &stream->loaded, stream->loaded.slots.count + report->finished_count);
    if (status == TSZ_OK) {
        // Also for each chunk's going away, so that a terrain which has filled the memory can still free it.
        status = events_reserve(owner, &stream->events, &stream->loaded,
                                stream->loaded.slots.count + 2 * report->finished_count);
    }
    if (status != TSZ_OK) {
        chunk_list_release(report->finished);
        return status;
    }
    for (terrain_chunk *chunk = report->finished, *next; chunk; chunk = next) {
        next = chunk->next;
        if (!is_within(stream, &stream->anchors, chunk->key, keep_distance(stream))) {
            memory_release(chunk);
            continue;
        }
        chunk_slot *slot = chunk_table_put(&stream->loaded, chunk->key, chunk);
        if (!slot->dirty) {
            events_chunk_appeared(&stream->events, slot);
        }
        slot->dirty = false;
        stream->revision++;
    }
    if (report->failed) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY,
                    "out of memory for a terrain's chunks; lower its view_distance or resolution");
    }
    return TSZ_OK;
}

static void move_players(chunk_stream *stream, const player_set *players)
{
    for (uint32_t i = 0; i < players->count; i++) {
        double *at = stream->players.at[i];
        chunk_key before = height_field_find_chunk(&stream->field, at[0], at[1]);
        chunk_key now = height_field_find_chunk(&stream->field, players->at[i][0], players->at[i][1]);
        if (i >= stream->players.count || !chunk_key_equal(before, now)) {
            events_player_entered(&stream->events, i, now);
        }
        at[0] = players->at[i][0];
        at[1] = players->at[i][1];
    }
    stream->players.count = players->count;
}

static tsz_status update(owner *owner, chunk_stream *stream, const player_set *players)
{
    bool planning = stream->needs_plan || has_left_anchor(stream, players);
    worker_report report = worker_collect(&stream->worker, planning);
    // Whatever fails from here on may have lost requests or chunks, which the next plan makes up for.
    stream->needs_plan = true;
    TRY(accept_chunks(owner, stream, &report));
    TRY(events_reserve(owner, &stream->events, &stream->loaded,
                       players->count + (planning ? stream->loaded.slots.count : 0)));
    if (planning) {
        TRY(plan(owner, stream, players, &report));
    }
    stream->needs_plan = report.lost && !planning;
    stream->missing = report.unfinished_count + stream->needs_plan;
    move_players(stream, players);
    if (planning) {
        stream->anchors = *players;
        stream->chunks_per_player = players->count > 0 ? (size_t)most_chunks_per_player(stream) : 0;
        stream->missing += stream->requests.count;
        drop_beyond(stream, players);
        worker_swap_queue(&stream->worker, &stream->requests);
    }
    return TSZ_OK;
}

tsz_status stream_update(owner *owner, chunk_stream *stream, const player_set *players)
{
    // Planning takes memory, which the chunks that are no longer wanted may hold.
    if (stream->out_of_memory) {
        TRY(events_reserve(owner, &stream->events, &stream->loaded, stream->loaded.slots.count));
        drop_beyond(stream, players);
    }
    tsz_status status = update(owner, stream, players);
    stream->out_of_memory = status == TSZ_OUT_OF_MEMORY;
    return status;
}

tsz_status stream_reset(owner *owner, chunk_stream *stream, const tsz_terrain_desc *desc)
{
    TRY(events_reserve(owner, &stream->events, &stream->loaded, stream->loaded.slots.count + stream->players.count));
    worker_halt(&stream->worker);
    drop_beyond(stream, &(player_set){.count = 0});
    bool renumbered = desc->chunk_size != stream->field.chunk_size;
    height_field_configure(&stream->field, desc);
    for (uint32_t i = 0; renumbered && i < stream->players.count; i++) {
        const double *at = stream->players.at[i];
        events_player_entered(&stream->events, i, height_field_find_chunk(&stream->field, at[0], at[1]));
    }
    stream->needs_plan = true;
    return TSZ_OK;
}
