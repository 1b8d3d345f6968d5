// What an edit of the height field does to the chunks that are loaded, in every tier.
//
// Those that touch a changed vertex are made again at once, so that no frame shows a crack. Those farther out change
// only in their light, so they are marked dirty and left to the worker.
#ifndef TERRAIN_MODEL_REMAKE_H
#define TERRAIN_MODEL_REMAKE_H

#include "terrain/model/stream.h"

// Zeroed, it is empty.
typedef struct remade_chunks {
    chunk_table tiers[TIER_LIMIT]; // a slot is `dirty` if its holes have changed
} remade_chunks;

// Adds new versions of the loaded chunks that a change touches. The field has all the changes of the edit already.
tsz_status remake_prepare(owner *owner, chunk_stream *stream, field_change change, remade_chunks *remade);
// Puts them in place. `reshaped` is around all the heights that changed, or null if none did.
void remake_commit(chunk_stream *stream, const vertex_box *reshaped, const remade_chunks *remade);
void remake_free(remade_chunks *remade);

#endif
