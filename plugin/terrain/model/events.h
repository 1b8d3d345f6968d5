// The events that a game has not polled yet. The queue stays bounded if it never does.
#ifndef TERRAIN_MODEL_EVENTS_H
#define TERRAIN_MODEL_EVENTS_H

#include "terrain/model/chunk_table.h"
#include "tsuzura/terrain.h"

typedef struct queued_event {
    chunk_key key;
    uint32_t type;
    uint32_t number; // a player's index, or the number of an appearance, which the chunk's slot has too
} queued_event;

typedef struct event_queue {
    ARRAY(queued_event) queue;
    size_t next;
    uint32_t appearances;
} event_queue;

// Makes room, which the next three need.
tsz_status events_reserve(owner *owner, event_queue *events, const chunk_table *loaded, size_t added);
void events_player_entered(event_queue *events, uint32_t player, chunk_key key);
void events_chunk_appeared(event_queue *events, chunk_slot *appeared);
void events_chunk_went_away(event_queue *events, const chunk_slot *leaving);

tsz_terrain_event events_poll(event_queue *events, chunk_table *loaded);

#endif
