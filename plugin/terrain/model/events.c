#include "terrain/model/events.h"

enum { KEPT_PLAYER_EVENTS = 1024 };

// The slot of a chunk that an event announces, or null if it has gone since.
static chunk_slot *announced_slot(const chunk_table *loaded, const queued_event *event)
{
    chunk_slot *found = chunk_table_find(loaded, event->key);
    return found && found->number == event->number ? found : NULL;
}

// What is left is at most an event for each loaded chunk, one for each that the game knows of, and the players'.
static void compact(event_queue *events, const chunk_table *loaded)
{
    size_t player_events = 0;
    for (size_t i = events->next; i < events->queue.count; i++) {
        player_events += events->queue.items[i].type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED;
    }
    size_t kept = 0;
    for (size_t i = events->next; i < events->queue.count; i++) {
        const queued_event *event = &events->queue.items[i];
        bool dropped = event->type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED
                           ? player_events-- > KEPT_PLAYER_EVENTS
                           : event->type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED && !announced_slot(loaded, event);
        if (!dropped) {
            events->queue.items[kept++] = *event;
        }
    }
    events->queue.count = kept;
    events->next = 0;
}

tsz_status events_reserve(owner *owner, event_queue *events, const chunk_table *loaded, size_t added)
{
    if (events->queue.count + added <= events->queue.capacity) {
        return TSZ_OK;
    }
    compact(events, loaded);
    // Twice the room, so that compacting is rare.
    return ARRAY_RESERVE(owner, &events->queue, 2 * (events->queue.count + added));
}

static void push(event_queue *events, uint32_t type, chunk_key key, uint32_t number)
{
    events->queue.items[events->queue.count++] = (queued_event){key, type, number};
}

void events_player_entered(event_queue *events, uint32_t player, chunk_key key)
{
    push(events, TSZ_TERRAIN_EVENT_PLAYER_ENTERED, key, player);
}

void events_chunk_appeared(event_queue *events, chunk_slot *appeared)
{
    appeared->number = ++events->appearances;
    appeared->announced = false;
    push(events, TSZ_TERRAIN_EVENT_CHUNK_APPEARED, appeared->key, appeared->number);
}

void events_chunk_went_away(event_queue *events, const chunk_slot *leaving)
{
    if (leaving->announced) {
        push(events, TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY, leaving->key, 0);
    }
}

tsz_terrain_event events_poll(event_queue *events, chunk_table *loaded)
{
    while (events->next < events->queue.count) {
        const queued_event *event = &events->queue.items[events->next++];
        if (event->type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED) {
            chunk_slot *appeared = announced_slot(loaded, event);
            if (!appeared) {
                continue;
            }
            appeared->announced = true;
        }
        return (tsz_terrain_event){
            .struct_size = sizeof(tsz_terrain_event),
            .type = event->type,
            .chunk = {event->key.x, event->key.z},
            .player = event->type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED ? event->number : 0,
        };
    }
    events->next = events->queue.count = 0;
    return (tsz_terrain_event){.struct_size = sizeof(tsz_terrain_event)};
}
