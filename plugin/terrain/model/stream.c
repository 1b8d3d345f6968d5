#include "terrain/model/stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/placement.h"

// A player may stray one hysteresis from its anchor before anything is planned. So chunks are made that much beyond
// their ring, and kept twice that much farther still, so that pacing to and fro frees nothing that it will need again.
enum { LOAD_MARGIN = 1, KEEP_MARGIN = 3 };

void stream_init(chunk_stream *stream, memory *memory, const tsz_terrain_desc *desc)
{
    *stream = (chunk_stream){.needs_plan = false};
    height_field_configure(&stream->field, desc);
    tiers_plan(desc, stream->rings);
    worker_init(&stream->worker, &stream->field, memory);
}

void stream_destroy(chunk_stream *stream)
{
    worker_destroy(&stream->worker);
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        chunk_table_free(stream_chunks(stream, tier));
    }
    height_field_free(&stream->field);
    ARRAY_FREE(&stream->requests);
    ARRAY_FREE(&stream->events.queue);
}

void stream_set_distances(chunk_stream *stream, const tsz_terrain_desc *desc)
{
    tier_ring rings[TIER_LIMIT];
    tiers_plan(desc, rings);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a ring has no padding, and no NaN.
    stream->needs_plan |= memcmp(rings, stream->rings, sizeof rings) != 0;
    memcpy(stream->rings, rings, sizeof rings);
}

static double hysteresis(const chunk_stream *stream)
{
    return 0.5 * fmin(stream->field.chunk_size, 0.5 * stream->rings[0].farthest);
}

// A tier's ring around any player, widened by a margin.
typedef struct tier_area {
    chunk_layout layout;
    double nearest;
    double farthest; // 0 for a tier that is not used
} tier_area;

static tier_area area_of(const chunk_stream *stream, uint32_t tier, int margin)
{
    const tier_ring *ring = &stream->rings[tier];
    if (ring->farthest == 0) {
        return (tier_area){.layout = {.size = 1}};
    }
    double width = margin * hysteresis(stream);
    return (tier_area){tier_layout(&stream->field, tier), fmax(ring->nearest - width, 0), ring->farthest + width};
}

// How far from a player a chunk's part of the area begins; infinite if it has none.
static double distance_within(const tier_area *area, const double at[2], chunk_key key)
{
    double half = 0.5 * area->layout.size;
    double x = fabs(at[0] - ((double)key.x + 0.5) * area->layout.size);
    double z = fabs(at[1] - ((double)key.z + 0.5) * area->layout.size);
    double near_x = x > half ? x - half : 0;
    double near_z = z > half ? z - half : 0;
    double nearest = sqrt(near_x * near_x + near_z * near_z);
    bool is_inside = (x + half) * (x + half) + (z + half) * (z + half) < area->nearest * area->nearest;
    if (is_inside || nearest > area->farthest || area->farthest == 0) {
        return INFINITY;
    }
    return nearest > area->nearest ? nearest : area->nearest;
}

// The first of the nearest players whose area has a chunk, or their count if none has.
static uint32_t nearest_player(const tier_area *area, const player_set *players, chunk_key key, double *distance)
{
    uint32_t nearest = players->count;
    *distance = INFINITY;
    for (uint32_t i = 0; i < players->count; i++) {
        double candidate = distance_within(area, players->at[i], key);
        if (candidate < *distance) {
            *distance = candidate;
            nearest = i;
        }
    }
    return nearest;
}

static bool is_within(const tier_area *area, const player_set *players, chunk_key key)
{
    for (uint32_t i = 0; i < players->count; i++) {
        if (distance_within(area, players->at[i], key) < INFINITY) {
            return true;
        }
    }
    return false;
}

static chunk_range range_around(const tier_area *area, const double at[2])
{
    return (chunk_range){layout_find_chunk(&area->layout, at[0] - area->farthest, at[1] - area->farthest),
                         layout_find_chunk(&area->layout, at[0] + area->farthest, at[1] + area->farthest)};
}

// The mean count of squares that meet a disc, less that of those within a smaller one. A far tier's margin is so
// small a part of its chunks that it needs some to spare.
static double most_chunks_per_player(const chunk_stream *stream, uint32_t tier)
{
    tier_area area = area_of(stream, tier, KEEP_MARGIN);
    double outer = area.farthest / area.layout.size;
    double inner = area.nearest / area.layout.size;
    double left_out = inner > 1 ? PI * inner * inner - 4 * inner + 1 : 0;
    return outer > 0 ? PI * outer * outer + (tier > 0 ? 6 : 4) * outer + 1 - left_out : 0;
}

// An amount of land.
typedef struct chunk_tally {
    double chunks;
    double heights;
} chunk_tally;

static chunk_tally tally_one_player(const chunk_stream *stream)
{
    chunk_tally tally = {0, 0};
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        chunk_layout layout = area_of(stream, tier, KEEP_MARGIN).layout;
        double chunks = most_chunks_per_player(stream, tier);
        tally.chunks += chunks;
        tally.heights += chunks * (double)layout_vertices(&layout);
    }
    return tally;
}

static tsz_status check_tally(owner *owner, chunk_tally tally)
{
    if (tally.chunks > STREAM_CHUNK_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "the terrain's view needs more than the limit of %d chunks; lower chunk_distance or view_distance, "
                    "or raise chunk_size",
                    STREAM_CHUNK_LIMIT);
    }
    if (tally.heights > STREAM_VERTEX_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "the terrain's view needs more than the limit of %d heights; lower chunk_distance, view_distance "
                    "or resolution, or raise chunk_size",
                    STREAM_VERTEX_LIMIT);
    }
    return TSZ_OK;
}

// Adds the chunks that a player keeps, but for those that another is nearer to.
static void tally_around(const tier_area *area, const player_set *players, uint32_t player, chunk_tally *tally)
{
    chunk_range range = range_around(area, players->at[player]);
    for (chunk_key key = range.first; key.z <= range.last.z && area->farthest > 0; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            double distance;
            if (nearest_player(area, players, key, &distance) == player) {
                tally->chunks++;
                tally->heights += (double)layout_vertices(&area->layout);
            }
        }
    }
}

// It needs no memory, so it can come before anything changes.
static tsz_status check_limits(owner *owner, const chunk_stream *stream, const player_set *players)
{
    chunk_tally each = tally_one_player(stream);
    if (each.chunks * players->count <= STREAM_CHUNK_LIMIT && each.heights * players->count <= STREAM_VERTEX_LIMIT) {
        return TSZ_OK;
    }
    TRY(check_tally(owner, each));
    // Players may still share enough of their chunks.
    chunk_tally all = {0, 0};
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        tier_area area = area_of(stream, tier, KEEP_MARGIN);
        for (uint32_t i = 0; i < players->count; i++) {
            tally_around(&area, players, i, &all);
            TRY(check_tally(owner, all));
        }
    }
    return TSZ_OK;
}

bool stream_is_within_limits(const chunk_stream *stream)
{
    return check_tally(&(owner){0}, tally_one_player(stream)) == TSZ_OK;
}

size_t stream_chunks_per_player(const chunk_stream *stream, uint32_t tier)
{
    return (size_t)most_chunks_per_player(stream, tier);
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

// Lists the chunks of a tier that one player needs made, but for those that another is nearer to.
static tsz_status request_around(owner *owner, chunk_stream *stream, uint32_t tier, uint32_t player,
                                 const worker_report *report)
{
    const tier_area wanted = area_of(stream, tier, LOAD_MARGIN);
    const chunk_table *chunks = stream_chunks(stream, tier);
    const double *at = stream->anchors.at[player];
    chunk_range range = range_around(&wanted, at);
    for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            if (distance_within(&wanted, at, key) == INFINITY) {
                continue;
            }
            const chunk_slot *loaded = chunk_table_find(chunks, key);
            bool in_hand = report->busy && report->making.tier == tier && chunk_key_equal(key, report->making.key);
            double distance;
            if ((!loaded || loaded->dirty) && !in_hand &&
                nearest_player(&wanted, &stream->anchors, key, &distance) == player) {
                TRY(ARRAY_PUSH(owner, &stream->requests, (chunk_request){key, distance, tier, loaded != NULL}));
            }
        }
    }
    return TSZ_OK;
}

static int compare_requests(const void *a, const void *b)
{
    const chunk_request *first = a;
    const chunk_request *second = b;
    // Or a game that digs in every frame would get no new land.
    if (first->is_loaded != second->is_loaded) {
        return first->is_loaded ? 1 : -1;
    }
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    if (first->tier != second->tier) {
        return first->tier < second->tier ? -1 : 1;
    }
    return chunk_key_compare(&first->key, &second->key);
}

// Gives the worker all that is missing around the anchors.
static tsz_status plan(owner *owner, chunk_stream *stream, const worker_report *report)
{
    stream->requests.count = 0;
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        for (uint32_t i = 0; i < stream->anchors.count && stream->rings[tier].farthest > 0; i++) {
            TRY(request_around(owner, stream, tier, i, report));
        }
        stream->expected[tier] = stream->anchors.count > 0 ? stream_chunks_per_player(stream, tier) : 0;
    }
    if (stream->requests.count > 1) {
        qsort(stream->requests.items, stream->requests.count, sizeof(chunk_request), compare_requests);
    }
    stream->missing += stream->requests.count;
    worker_swap_queue(&stream->worker, &stream->requests);
    return TSZ_OK;
}

// There must be room for an event for each full chunk.
static void drop_beyond(chunk_stream *stream, const player_set *players)
{
    for (uint32_t tier = 0; tier < TIER_LIMIT; tier++) {
        const tier_area kept = area_of(stream, tier, KEEP_MARGIN);
        chunk_table *chunks = stream_chunks(stream, tier);
        for (size_t i = chunks->slots.count; i-- > 0;) {
            chunk_slot *slot = &chunks->slots.items[i];
            if (!is_within(&kept, players, slot->key)) {
                events_chunk_went_away(&stream->events, slot);
                chunk_table_remove(chunks, slot);
                stream_note_change(stream, tier);
            }
        }
    }
}

// It takes a reference of its own. A chunk that replaces a dirty one differs only in its light, and is no event.
static tsz_status accept_chunk(owner *owner, chunk_stream *stream, const terrain_chunk *chunk)
{
    const tier_area kept = area_of(stream, chunk->tier, KEEP_MARGIN);
    if (!is_within(&kept, &stream->anchors, chunk->key)) {
        return TSZ_OK;
    }
    chunk_table *chunks = stream_chunks(stream, chunk->tier);
    TRY(chunk_table_reserve(owner, chunks, chunks->slots.count + 1));
    // Also for each chunk's going away, so that a terrain which has filled the memory can still free it.
    TRY(events_reserve(owner, &stream->events, &stream->loaded, stream->loaded.slots.count + 2));
    chunk_slot *slot = chunk_table_put(chunks, chunk->key, memory_retain(chunk));
    if (chunk->tier == 0 && !slot->dirty) {
        events_chunk_appeared(&stream->events, slot);
    }
    slot->dirty = chunk->has_stale_light;
    stream_note_change(stream, chunk->tier);
    return TSZ_OK;
}

// Takes over the report's chunks.
static tsz_status accept_chunks(owner *owner, chunk_stream *stream, const worker_report *report)
{
    tsz_status status = TSZ_OK;
    for (const terrain_chunk *chunk = report->finished; chunk && status == TSZ_OK; chunk = chunk->next) {
        status = accept_chunk(owner, stream, chunk);
    }
    chunk_list_release(report->finished);
    if (status == TSZ_OK && report->failed) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY,
                    "out of memory for a terrain's chunks; lower its chunk_distance, view_distance or resolution");
    }
    return status;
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

tsz_status stream_update(owner *owner, chunk_stream *stream, const player_set *players)
{
    bool planning = stream->needs_plan || has_left_anchor(stream, players);
    if (planning) {
        TRY(check_limits(owner, stream, players));
        // Dropping comes first, since all that follows takes memory.
        TRY(events_reserve(owner, &stream->events, &stream->loaded, stream->loaded.slots.count));
        drop_beyond(stream, players);
        stream->anchors = *players;
    }
    worker_report report = worker_collect(&stream->worker, planning);
    // Whatever fails from here on may have lost requests or chunks, which the next plan makes up for.
    stream->needs_plan = true;
    TRY(accept_chunks(owner, stream, &report));
    TRY(events_reserve(owner, &stream->events, &stream->loaded, players->count));
    stream->missing = report.unfinished_count + (report.lost && !planning);
    if (planning) {
        TRY(plan(owner, stream, &report));
    }
    stream->needs_plan = report.lost && !planning;
    move_players(stream, players);
    return TSZ_OK;
}

tsz_status stream_reset(owner *owner, chunk_stream *stream, const tsz_terrain_desc *desc)
{
    TRY(events_reserve(owner, &stream->events, &stream->loaded, stream->loaded.slots.count + stream->players.count));
    worker_halt(&stream->worker);
    chunk_list_release(worker_collect(&stream->worker, true).finished);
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
