#include "beam/model/paths.h"

#include <math.h>

#include "tsuzura/beam.h"

static float *block_of(const path *held)
{
    return held->points.block.xyz - 3 * (size_t)held->points.block.dropped;
}

tsz_status path_store_add(owner *owner, path_store *store, uint32_t index, tsz_handle handle)
{
    if (index / PATH_GROUP_SIZE >= store->groups.count) {
        size_t groups = index / PATH_GROUP_SIZE + 1;
        TRY(ARRAY_RESERVE(owner, &store->groups, groups));
        TRY(ARRAY_RESIZE(owner, &store->paths, groups * PATH_GROUP_SIZE));
        TRY(ARRAY_RESIZE(owner, &store->groups, groups));
    }
    store->paths.items[index].handle = handle;
    store->beam_count++;
    store->revision++;
    path_store_mark(store, index);
    return TSZ_OK;
}

void path_store_remove(path_store *store, uint32_t index)
{
    path *removed = &store->paths.items[index];
    if (removed->outgrown) {
        memory_release(block_of(removed));
    }
    store->point_count -= removed->count;
    store->beam_count--;
    *removed = (path){0};
}

void path_store_free(path_store *store)
{
    ARRAY_FREE(&store->paths);
    ARRAY_FREE(&store->groups);
    memory_release(store);
}

tsz_status path_make_room(owner *owner, path *grown, uint32_t count)
{
    float *old = grown->outgrown ? block_of(grown) : NULL;
    const uint32_t room = old ? grown->points.block.capacity + grown->points.block.dropped : 0;
    float *xyz = old && count <= room ? old : memory_uninitialized(owner, count, 3 * sizeof *xyz);
    if (!xyz) {
        return TSZ_OUT_OF_MEMORY;
    }
    memmove(xyz, path_points(grown), 3 * sizeof *xyz * grown->count);
    if (xyz != old) {
        memory_release(old);
    }
    grown->outgrown = 1;
    grown->points.block.xyz = xyz;
    grown->points.block.capacity = count > room ? count : room;
    grown->points.block.dropped = 0;
    return TSZ_OK;
}

tsz_status path_grow(owner *owner, path *grown, uint32_t count)
{
    // Half as much again, so that a path which gains a point a frame seldom allocates.
    return path_make_room(owner, grown, count + count / 2);
}

void path_drop(path *shortened, uint32_t count)
{
    shortened->count -= count;
    shortened->points.block.xyz += 3 * (size_t)count;
    shortened->points.block.capacity -= count;
    shortened->points.block.dropped += count;
}

static inline int is_bad(float coordinate)
{
    return !(fabsf(coordinate) <= (float)TSZ_BEAM_COORDINATE_LIMIT);
}

size_t find_bad_coordinate(const float *numbers, size_t count)
{
    // A loop of a fixed length without an exit becomes vector code.
    enum { BLOCK = 64 };
    size_t at = 0;
    for (; at + BLOCK <= count; at += BLOCK) {
        int bad = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            bad |= is_bad(numbers[at + i]);
        }
        if (bad) {
            break;
        }
    }
    while (at < count && !is_bad(numbers[at])) {
        at++;
    }
    return at;
}
