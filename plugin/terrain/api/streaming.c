// Following the players. Chunks are made with the scene unlocked, so that a drawing thread never waits for one: only
// this thread could destroy or change the terrain meanwhile.
#include <math.h>
#include <string.h>

#include "terrain/api/lookup.h"

// Bounds one wait, so that a limit of time is noticed.
#define WAIT_SLICE 0.01

static tsz_status update_stream(tsz_scene *scene, terrain_item *terrain, const player_set *players)
{
    chunk_stream *stream = &terrain->stream;
    uint64_t revision = stream->revision;
    // The fog is centred on the players, so renderers must hear of their moves.
    bool moved = players->count != stream->players.count ||
                 memcmp(players->at, stream->players.at, players->count * sizeof players->at[0]) != 0;
    tsz_status status = stream_update(&scene->owner, stream, players);
    if (moved || stream->revision != revision) {
        scene_touch(scene, &terrain->item.object);
    }
    if (stream->missing > 0) {
        worker_set_running(&stream->worker, terrain->desc.threaded);
    }
    return status;
}

static tsz_status accept_finished(tsz_scene *scene, terrain_item *terrain)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, update_stream(scene, terrain, &terrain->stream.players));
}

static tsz_status report_players(tsz_scene *scene, terrain_item *terrain, const double *xz, uint32_t count)
{
    if (count > TSZ_TERRAIN_PLAYER_LIMIT) {
        return FAIL(&scene->owner, TSZ_OVER_LIMIT, "%u players are more than the limit of %d", count,
                    TSZ_TERRAIN_PLAYER_LIMIT);
    }
    if (count > 0) {
        TRY(REQUIRE(&scene->owner, xz));
    }
    player_set players = {.count = count};
    for (size_t i = 0; i < count; i++) {
        TRY(terrain_localize(&scene->owner, terrain, xz + 2 * i, players.at[i]));
    }
    return update_stream(scene, terrain, &players);
}

tsz_status tsz_terrain_update(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    TRY(scene_leave(scene, report_players(scene, found, xz, count)));
    if (found->stream.missing == 0 || found->stream.worker.running) {
        return TSZ_OK;
    }
    double deadline = clock_seconds() + found->desc.time_budget;
    while (worker_help(&found->stream.worker) && clock_seconds() < deadline) {
    }
    return accept_finished(scene, found);
}

// Only the scene's thread changes the list of endless items, so it may walk the list without the lock.
tsz_status tsz_scene_update_terrains(tsz_scene *scene, const double *xz, uint32_t count)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    for (const item *at = scene->endless_items; at; at = at->next_endless) {
        if (object_is(&at->object, TSZ_KIND_TERRAIN)) {
            TRY(tsz_terrain_update(scene, at->object.handle, xz, count));
        }
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_wait(tsz_scene *scene, tsz_terrain terrain, double seconds, uint32_t *missing)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    TRY(scene_leave(scene, isfinite(seconds) ? update_stream(scene, found, &found->stream.players)
                                             : FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "seconds is not finite")));
    double deadline = seconds < 0 ? INFINITY : clock_seconds() + seconds;
    while (found->stream.missing > 0 && clock_seconds() < deadline) {
        if (!worker_help(&found->stream.worker)) {
            worker_wait(&found->stream.worker, fmin(WAIT_SLICE, fmax(0, deadline - clock_seconds())));
        }
        TRY(accept_finished(scene, found));
    }
    if (missing) {
        *missing = (uint32_t)found->stream.missing;
    }
    return TSZ_OK;
}

static tsz_status poll_event(owner *owner, chunk_stream *stream, tsz_terrain_event *event)
{
    // A first try with no event, so that a bad argument loses none.
    tsz_terrain_event next = {.struct_size = sizeof next};
    TRY(struct_give(owner, "tsz_terrain_event", &next, sizeof next, event));
    next = events_poll(&stream->events, &stream->loaded);
    return struct_give(owner, "tsz_terrain_event", &next, sizeof next, event);
}

tsz_status tsz_terrain_poll_event(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_event *event)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, poll_event(&scene->owner, &found->stream, event));
}
