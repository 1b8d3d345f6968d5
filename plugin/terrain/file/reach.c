#include "terrain/file/reach.h"

#include "base/text.h"
#include "terrain/model/terrain.h"

// A thread, a palette and meshes; and a chunk's share of the tables and of the lists of patches.
enum { TERRAIN_OVERHEAD = 1 << 20, CHUNK_OVERHEAD = 512 };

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

static bool is_affordable(const owner *loading, const chunk_stream *stream)
{
    // Copies, so that a refusal leaves no mark on the load.
    memory_budget budget = loading->budget ? *loading->budget : (memory_budget){0};
    owner trial = {.memory = loading->memory, .budget = loading->budget ? &budget : NULL};
    return stream_is_within_limits(stream) && memory_check_budget(&trial, bytes_of_one_view(stream)) == TSZ_OK;
}

static void set_chunk_distance(terrain_item *terrain, double distance)
{
    terrain->desc.chunk_distance = distance;
    terrain->chunk_distance_is_migrated = distance > 0;
    stream_set_distances(&terrain->stream, &terrain->desc);
}

// In version 1 the full chunks filled the view. Where they cannot, the scene still opens and shows all its land.
static tsz_status migrate(const node *at, terrain_item *terrain)
{
    double usual = terrain_chunk_reach(&terrain->desc);
    if (usual == terrain->desc.view_distance) {
        return TSZ_OK;
    }
    set_chunk_distance(terrain, terrain->desc.view_distance);
    if (is_affordable(at->loader->owner, &terrain->stream)) {
        return TSZ_OK;
    }
    const char *cause = stream_is_within_limits(&terrain->stream) ? "would pass the load option memory_limit"
                                                                  : "would be more than a terrain can hold";
    set_chunk_distance(terrain, 0);
    char text[NUMBER_TEXT_CAPACITY];
    return NODE_WARN(at,
                     "full chunks over the whole view_distance, as version 1 has them, %s; they and their events reach "
                     "%s, and the rest is far land. State chunk_distance to choose",
                     cause, text_from_double(text, usual));
}

tsz_status terrain_settle_reach(const node *at, tsz_terrain handle)
{
    object *found;
    TRY(scene_lookup(at->loader->scene, handle, TSZ_KIND_TERRAIN, &found));
    terrain_item *terrain = (terrain_item *)found;
    if (!node_is_from_host(at) && node_format_version(at) == 1 && !node_member(at, "chunk_distance").value) {
        TRY(migrate(at, terrain));
    }
    // The chunks come later, with the first update, but a file of a few bytes must not be able to ask for any number.
    tsz_status status = memory_promise(at->loader->owner, bytes_of_one_view(&terrain->stream));
    if (status != TSZ_OK) {
        owner_prefix(at->loader->owner, "for the terrain's chunks within its chunk_distance and view_distance, ");
    }
    return node_locate_error(at, status);
}
