// Which chunks are loaded: it follows the players, requests what is missing from the worker, and frees what is behind.
//
// An update takes in the chunks that the worker has finished. Only when a player has left its anchor does it plan: list
// the missing chunks nearest first, hand that queue to the worker, and drop the chunks that are too far away.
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
    double view_distance;
    chunk_table loaded; // of terrain_chunk
    uint64_t revision;  // rises when `loaded` changes
    player_set players;
    player_set anchors; // where the players were when the requests were given
    bool out_of_memory; // in the last update
    bool needs_plan;
    size_t missing;
    size_t chunks_per_player;     // about the most, as of the last plan
    chunk_request_array requests; // the array that the worker is not using
    chunk_worker worker;
    event_queue events;
} chunk_stream;

// The stream must stay at its address.
void stream_init(chunk_stream *stream, memory *memory, const tsz_terrain_desc *desc);
void stream_destroy(chunk_stream *stream);

// Takes in the finished chunks, and gives new requests if the players have gone far enough. They may be the stream's
// own.
tsz_status stream_update(owner *owner, chunk_stream *stream, const player_set *players);

// Drops every chunk, and takes a new landscape.
tsz_status stream_reset(owner *owner, chunk_stream *stream, const tsz_terrain_desc *desc);
// Supplies a chunk's checked heights, or with null removes them.
tsz_status stream_set_chunk_heights(owner *owner, chunk_stream *stream, chunk_key key, const float *heights);
// Sets the checked heights of a rectangle of vertices, which is not empty. The chunks that change become supplied ones.
tsz_status stream_set_vertex_heights(owner *owner, chunk_stream *stream, const noise_grid *edited,
                                     const float *heights);

// About the most chunks that one player keeps loaded; 0 if that is over the limits, so that every update is refused.
size_t stream_chunks_per_player(const chunk_stream *stream);

#endif
