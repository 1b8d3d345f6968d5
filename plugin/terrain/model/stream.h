// Which chunks are loaded: it follows the players, requests what is missing from the worker, and frees what is behind.
//
// An update takes in the chunks that the worker has finished. Only when a player has left its anchor does it plan: drop
// the chunks that are too far away, list the missing ones of all tiers nearest first, and hand the worker that queue.
#ifndef TERRAIN_MODEL_STREAM_H
#define TERRAIN_MODEL_STREAM_H

#include "terrain/model/events.h"
#include "terrain/model/worker.h"

enum { STREAM_CHUNK_LIMIT = 1 << 18, STREAM_VERTEX_LIMIT = 1 << 28 };

typedef struct player_set {
    double at[TSZ_TERRAIN_PLAYER_LIMIT][2];
    uint32_t count;
} player_set;

typedef struct chunk_stream {
    height_field field;
    tier_ring rings[TIER_LIMIT];
    chunk_table loaded;                     // of terrain_chunk: the full ones, which the game is told of
    chunk_table far_chunks[TIER_LIMIT - 1]; // those of the other tiers
    uint64_t revision;                      // rises when any of them changes
    uint64_t changed_at[TIER_LIMIT];        // the revision of each tier's last change
    size_t expected[TIER_LIMIT];            // stream_chunks_per_player, as of the last plan
    player_set players;
    player_set anchors; // where the players were when the requests were given
    bool needs_plan;
    size_t missing;
    chunk_request_array requests; // the array that the worker is not using
    chunk_worker worker;
    event_queue events;
} chunk_stream;

// The stream must stay at its address.
void stream_init(chunk_stream *stream, memory *memory, const tsz_terrain_desc *desc);
void stream_destroy(chunk_stream *stream);

static inline chunk_table *stream_chunks(chunk_stream *stream, uint32_t tier)
{
    return tier == 0 ? &stream->loaded : &stream->far_chunks[tier - 1];
}

static inline void stream_note_change(chunk_stream *stream, uint32_t tier)
{
    stream->changed_at[tier] = ++stream->revision;
}

// Takes the description's view and chunk distances, which the next update follows.
void stream_set_distances(chunk_stream *stream, const tsz_terrain_desc *desc);
// Takes in the finished chunks, and gives new requests if the players have gone far enough. They may be the stream's
// own.
tsz_status stream_update(owner *owner, chunk_stream *stream, const player_set *players);

// Drops every chunk, and takes a new landscape.
tsz_status stream_reset(owner *owner, chunk_stream *stream, const tsz_terrain_desc *desc);

// If not, every update with a player is refused.
bool stream_is_within_limits(const chunk_stream *stream);
// About the most chunks of a tier that one player keeps loaded, in a stream that is within the limits.
size_t stream_chunks_per_player(const chunk_stream *stream, uint32_t tier);

#endif
