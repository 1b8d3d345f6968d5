#include "terrain/file/reach.h"

#include "base/text.h"
#include "terrain/model/terrain.h"

// A thread, a palette and meshes; and a chunk's share of the tables and of the lists of patches.
enum { TERRAIN_OVERHEAD = 1 << 20, CHUNK_OVERHEAD = 512 };
// A reach that a load chooses is a round number.
#define REACH_STEP 100.0

// Each chunk is in the scene, and again in a renderer's textures. A terrain over the limits never has any.
static uint64_t bytes_of_one_view(const chunk_stream *stream)
{
    uint64_t bytes = TERRAIN_OVERHEAD;
    uint32_t tiers = stream_is_within_limits(stream) ? TIER_LIMIT : 0;
    for (uint32_t tier = 0; tier < tiers; tier++) {
        chunk_layout layout = tier_layout(&stream->field, tier);
        uint64_t horizon_side = layout.horizon_resolution + 1;
        uint64_t each = 2 * chunk_bytes(layout.resolution) + 4 * horizon_side * horizon_side + CHUNK_OVERHEAD;
        bytes += each * stream_chunks_per_player(stream, tier);
    }
    return bytes;
}

static bool is_affordable(const owner *loading, uint64_t bytes)
{
    // Copies, so that a refusal leaves no mark on the load.
    memory_budget budget = loading->budget ? *loading->budget : (memory_budget){0};
    owner trial = {.memory = loading->memory, .budget = loading->budget ? &budget : NULL};
    return memory_check_budget(&trial, bytes) == TSZ_OK;
}

static void set_chunk_distance(terrain_item *terrain, double distance)
{
    terrain->desc.chunk_distance = distance;
    terrain->chunk_distance_is_migrated = distance > 0;
    stream_set_distances(&terrain->stream, &terrain->desc);
}

tsz_status terrain_promise_chunks(const node *at, tsz_terrain handle)
{
    object *found;
    TRY(scene_lookup(at->loader->scene, handle, TSZ_KIND_TERRAIN, &found));
    tsz_status status = memory_promise(at->loader->owner, bytes_of_one_view(&((terrain_item *)found)->stream));
    if (status != TSZ_OK) {
        owner_prefix(at->loader->owner, "for the terrain's chunks within its chunk_distance and view_distance, ");
    }
    return node_locate_error(at, status);
}

// Gives the terrain that reach. `more` gets the bytes that it needs beyond those that were promised.
static bool try_reach(terrain_item *terrain, double distance, uint64_t promised, uint64_t *more)
{
    set_chunk_distance(terrain, distance);
    const uint64_t needed = bytes_of_one_view(&terrain->stream);
    *more = needed > promised ? needed - promised : 0;
    return stream_is_within_limits(&terrain->stream);
}

// It leaves an eighth to spare, so that the file still loads when a save has stated this reach beside new edits.
static uint64_t take_longest_affordable_reach(const owner *loading, terrain_item *terrain, double usual,
                                              uint64_t promised)
{
    for (int64_t steps = (int64_t)(terrain->desc.view_distance / REACH_STEP); (double)steps * REACH_STEP > usual;
         steps -= 1 + steps / 32) {
        uint64_t more;
        if (try_reach(terrain, (double)steps * REACH_STEP, promised, &more) &&
            is_affordable(loading, more + (promised + more) / 8)) {
            return more;
        }
    }
    set_chunk_distance(terrain, 0);
    return 0;
}

tsz_status terrain_migrate_reach(const node *at, tsz_terrain handle)
{
    object *found;
    TRY(scene_lookup(at->loader->scene, handle, TSZ_KIND_TERRAIN, &found));
    terrain_item *terrain = (terrain_item *)found;
    owner *loading = at->loader->owner;
    const double usual = terrain_chunk_reach(&terrain->desc);
    if (usual == terrain->desc.view_distance || node_member(at, "chunk_distance").value) {
        return TSZ_OK;
    }
    const uint64_t promised = bytes_of_one_view(&terrain->stream);
    uint64_t more;
    const bool is_possible = try_reach(terrain, terrain->desc.view_distance, promised, &more);
    if (is_possible && is_affordable(loading, more)) {
        return memory_promise(loading, more);
    }
    if (is_possible) {
        TRY(memory_promise(loading, take_longest_affordable_reach(loading, terrain, usual, promised)));
    } else {
        // Release 1.0 could not make such a view either, so there is no reach to keep.
        set_chunk_distance(terrain, 0);
    }
    char text[NUMBER_TEXT_CAPACITY];
    return NODE_WARN(at,
                     "full chunks over the whole view_distance, as version 1 has them, %s; they and their events reach "
                     "%s, and the rest is far land. State chunk_distance to choose",
                     is_possible ? "would pass the load option memory_limit" : "would be more than a terrain can hold",
                     text_from_double(text, terrain_chunk_reach(&terrain->desc)));
}
