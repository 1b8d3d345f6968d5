#include "beam/model/paths.h"

#include <math.h>

#include "tsuzura/beam.h"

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
        memory_release(removed->points.block.xyz);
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

tsz_status path_grow(owner *owner, path *grown, uint32_t count)
{
    // Half as much again, so that a path which gains a point a frame seldom allocates.
    uint32_t capacity = count + count / 2;
    float *xyz = memory_uninitialized(owner, capacity, 3 * sizeof *xyz);
    if (!xyz) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(xyz, path_points(grown), 3 * sizeof *xyz * grown->count);
    if (grown->outgrown) {
        memory_release(grown->points.block.xyz);
    }
    grown->outgrown = 1;
    grown->points.block.xyz = xyz;
    grown->points.block.capacity = capacity;
    return TSZ_OK;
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
