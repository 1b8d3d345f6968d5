// The points of all of a scene's beams, side by side. Games replace thousands of paths a frame, and that costs one
// cache line for each here, against a dozen through the beams' objects and their mirrors.
#ifndef BEAM_MODEL_PATHS_H
#define BEAM_MODEL_PATHS_H

#include <string.h>

#include "base/array.h"

enum { PATH_INLINE_POINTS = 4, PATH_GROUP_SIZE = 64 };
// Renderers copy a trail of up to this many points whole, and of a longer one only the ends.
enum { PATH_SHORT_TRAIL = 64 };

typedef struct path {
    uint64_t revision; // the store's, when the line last changed
    tsz_handle handle; // 0 where no beam has this index
    uint32_t count : 30;
    uint32_t is_trail : 1; // see trail.h
    uint32_t outgrown : 1;
    union {
        float xyz[3 * PATH_INLINE_POINTS];
        struct {
            float *xyz;
            uint32_t capacity;
            uint32_t dropped; // points of the block that lie before `xyz`
        } block;
    } points;
} path;

typedef struct path_store {
    ARRAY(path) paths;      // by the index of the handle
    ARRAY(uint64_t) groups; // the newest revision in each PATH_GROUP_SIZE paths, so that a reader can skip them
    uint64_t identity;      // differs from that of any earlier store of the scene
    uint64_t revision;      // raise it before each batch of changes
    uint64_t point_count;
    uint64_t changed_points; // summed over all changes ever
    uint32_t beam_count;
} path_store;

tsz_status path_store_add(owner *owner, path_store *store, uint32_t index, tsz_handle handle);
void path_store_remove(path_store *store, uint32_t index);
// Frees the store, which holds no path.
void path_store_free(path_store *store);

// Makes room for `count` points, and keeps those that the path has.
tsz_status path_grow(owner *owner, path *grown, uint32_t count);
// The same in a block of its own, at whose start the points then lie.
tsz_status path_make_room(owner *owner, path *grown, uint32_t count);
// Removes the first points of a path that has a block, without moving the rest.
void path_drop(path *shortened, uint32_t count);

// The index of the first number that is not finite or is past TSZ_BEAM_COORDINATE_LIMIT, or `count`.
size_t find_bad_coordinate(const float *numbers, size_t count);

static inline uint32_t path_capacity(const path *held)
{
    return held->outgrown ? held->points.block.capacity : PATH_INLINE_POINTS;
}

static inline const float *path_points(const path *held)
{
    return held->outgrown ? held->points.block.xyz : held->points.xyz;
}

// Records that a path's line is no longer what it was.
static inline void path_store_mark(path_store *store, uint32_t index)
{
    store->paths.items[index].revision = store->revision;
    store->groups.items[index / PATH_GROUP_SIZE] = store->revision;
    const path *marked = &store->paths.items[index];
    store->changed_points += marked->is_trail && marked->count > PATH_SHORT_TRAIL ? 1u : marked->count;
}

// The path must have the room.
static inline void path_store_write(path_store *store, uint32_t index, const float *xyz, uint32_t count)
{
    path *written = &store->paths.items[index];
    store->point_count += (uint64_t)count - written->count;
    written->count = count;
    written->is_trail = 0;
    float *target = (float *)path_points(written);
    // For so few bytes, a copy of a known size beats a call of memcpy.
    if (count == PATH_INLINE_POINTS) {
        memcpy(target, xyz, sizeof written->points.xyz);
    } else if (count > 0) {
        memcpy(target, xyz, 3 * sizeof *xyz * count);
    }
    path_store_mark(store, index);
}

#endif
