#include "beam/draw/lines.h"

#include <math.h>

#include "base/processor.h"
#include "beam/draw/profiles.h"
#include "beam/model/smoothing.h"

enum {
    TEXELS_PER_CORNER = RECORD_FLOATS / 4,
    MIN_LOG_CORNERS = 256,
    // Once about one beam in this many has changed, going through all of them is as quick as updating each.
    DIRTY_SHARE = 16,
    // Paths of this many points or more seldom find others as long, and are solved alone.
    QUEUE_COUNT = 32,
};

static void mark_dirty(beam_lines *lines, uint32_t index)
{
    cull_blocks_mark_dirty(&lines->blocks, index);
    if (lines->all_dirty) {
        return;
    }
    if (lines->dirty.count == lines->dirty.capacity) {
        lines->all_dirty = true;
    } else {
        lines->dirty.items[lines->dirty.count++] = index;
    }
}

tsz_status beam_lines_mark_dirty(owner *owner, beam_lines *lines, uint32_t index)
{
    if (index >= lines->proxies.count) {
        TRY(ARRAY_RESERVE(owner, &lines->dirty, index / DIRTY_SHARE + 4));
        TRY(ARRAY_RESIZE(owner, &lines->poses, index + 1));
        TRY(ARRAY_RESERVE(owner, &lines->proxies, index + 1));
        TRY(cull_blocks_resize(owner, &lines->blocks, index + 1));
        TRY(ARRAY_RESIZE(owner, &lines->proxies, index + 1));
    }
    mark_dirty(lines, index);
    return TSZ_OK;
}

// Only a line with a corner tighter than the beam is smoothed.
static bool is_rough(const beam_proxy *proxy, float size)
{
    return proxy->min_radius < size && proxy->corner_count > 1;
}

tsz_status beam_lines_set_size(owner *owner, beam_lines *lines, uint32_t index, float size)
{
    const beam_proxy *proxy = &lines->proxies.items[index];
    beam_pose *pose = &lines->poses.items[index];
    if (size != pose->size && (pose->smoothed || is_rough(proxy, size))) {
        TRY(ARRAY_PUSH(owner, &lines->resized, index));
    }
    pose->size = size;
    lines->max_size = fmaxf(lines->max_size, size);
    return TSZ_OK;
}

// Paths that wait for others with as many points.
typedef struct path_queue {
    line_batch batch;
    uint32_t indices[LINE_BATCH];
} path_queue;

typedef struct solver {
    owner *owner;
    beam_lines *lines;
    const tsz_scene *scene;
    const path_store *store;
    bool wide;
    path_queue queues[QUEUE_COUNT]; // by the number of points
} solver;

static inline void take_result(beam_proxy *proxy, const line_batch *batch, int lane)
{
    proxy->length = batch->length[lane];
    proxy->turn = batch->turn[lane];
    proxy->min_radius = batch->min_radius[lane];
    proxy->center[0] = batch->center[0][lane];
    proxy->center[1] = batch->center[1][lane];
    proxy->center[2] = batch->center[2][lane];
}

static const float *clean_points(const solver *solver, uint32_t index, uint32_t *count)
{
    const beam_lines *lines = solver->lines;
    const beam_proxy *proxy = &lines->proxies.items[index];
    const path *points = &solver->store->paths.items[index];
    *count = points->count;
    return line_clean_points(path_points(points), count, proxy->turned ? &lines->poses.items[index].axes : NULL,
                             lines->corners.items + proxy->first_corner);
}

static void solve_points(beam_proxy *proxy, const float *xyz, uint32_t count, line_corner *corners)
{
    line_batch batch = {.point_count = count};
    if (count > 1) {
        line_batch_add(&batch, xyz, proxy->rounding, corners);
        line_solve(&batch, false);
    }
    proxy->corner_count = line_corner_capacity(count);
    take_result(proxy, &batch, 0);
}

// Solves a path again, smoothed, if it has turned out to need that.
static void smooth_if_rough(const solver *solver, uint32_t index)
{
    beam_lines *lines = solver->lines;
    beam_proxy *proxy = &lines->proxies.items[index];
    float size = lines->poses.items[index].size;
    const path *points = &solver->store->paths.items[index];
    if (!is_rough(proxy, size) || (!proxy->turned && !line_needs_smoothing(path_points(points), points->count, size))) {
        return;
    }
    line_corner *corners = lines->corners.items + proxy->first_corner;
    uint32_t count;
    const float *xyz = clean_points(solver, index, &count);
    if (line_needs_smoothing(xyz, count, size)) {
        lines->poses.items[index].smoothed = true;
        xyz = line_smooth(xyz, &count, size, proxy->rounding.max_deviation, corners);
    }
    solve_points(proxy, xyz, count, corners);
}

static void solve_alone(const solver *solver, uint32_t index)
{
    beam_proxy *proxy = &solver->lines->proxies.items[index];
    uint32_t count;
    const float *xyz = clean_points(solver, index, &count);
    solve_points(proxy, xyz, count, solver->lines->corners.items + proxy->first_corner);
    smooth_if_rough(solver, index);
}

static void solve_queue(const solver *solver, path_queue *queue)
{
    int repeating = line_solve(&queue->batch, solver->wide);
    for (int lane = 0; lane < queue->batch.count; lane++) {
        uint32_t index = queue->indices[lane];
        take_result(&solver->lines->proxies.items[index], &queue->batch, lane);
        if (repeating >> lane & 1) {
            solve_alone(solver, index);
        } else if (queue->batch.min_radius[lane] < solver->lines->max_size) {
            smooth_if_rough(solver, index);
        }
    }
    queue->batch.count = 0;
}

static bool append_profiled(const solver *solver, uint32_t index, const path *points)
{
    const beam *source = (const beam *)slots_find(&solver->scene->slots, points->handle);
    mark_dirty(solver->lines, index);
    if (points->is_trail) {
        return profile_copy_trail(solver->owner, solver->lines, source);
    }
    if (!profile_begin_path(solver->lines, source)) {
        return false;
    }
    solve_alone(solver, index);
    profile_finish_path(solver->lines, source);
    return true;
}

// False if the log has no room.
static ALWAYS_INLINE bool append_path(solver *solver, uint32_t index, const path *points)
{
    beam_lines *lines = solver->lines;
    if (lines->proxies.items[index].profiled) {
        return append_profiled(solver, index, points);
    }
    uint32_t count = points->count;
    size_t first = lines->corners.count;
    if (first + line_corner_capacity(count) > lines->corners.capacity) {
        return false;
    }
    lines->corners.count += line_corner_capacity(count);
    mark_dirty(lines, index);
    beam_proxy *proxy = &lines->proxies.items[index];
    beam_lines_prefetch(lines, index);
    proxy->first_corner = (uint32_t)first;
    const float *xyz = proxy->turned ? clean_points(solver, index, &count) : path_points(points);
    if (count < 2 || count >= QUEUE_COUNT) {
        solve_alone(solver, index);
        return true;
    }
    proxy->corner_count = line_corner_capacity(count);
    for (size_t corner = first; corner < lines->corners.count; corner++) {
        PREFETCH(lines->corners.items[corner].bend);
    }
    PREFETCH(xyz);
    PREFETCH(xyz + 3 * count - 1);
    path_queue *queue = &solver->queues[count];
    queue->indices[line_batch_add(&queue->batch, xyz, proxy->rounding, lines->corners.items + first)] = index;
    if (queue->batch.count == LINE_BATCH) {
        solve_queue(solver, queue);
    }
    return true;
}

// False if the log fills up first.
static bool append_changes(owner *owner, beam_lines *lines, const tsz_scene *scene, uint64_t since)
{
    const path_store *store = world_paths(&scene->world);
    solver solver = {.owner = owner, .lines = lines, .scene = scene, .store = store, .wide = processor_has_avx2()};
    for (uint32_t i = 0; i < QUEUE_COUNT; i++) {
        solver.queues[i].batch.point_count = i;
    }
    for (uint32_t group = 0; group < store->groups.count; group++) {
        uint32_t end = store->groups.items[group] > since ? (group + 1) * PATH_GROUP_SIZE : 0;
        for (uint32_t index = group * PATH_GROUP_SIZE; index < end; index++) {
            const path *points = &store->paths.items[index];
            if (points->revision > since && !append_path(&solver, index, points)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < lines->resized.count; i++) {
        uint32_t index = lines->resized.items[i];
        const path *points = index < store->paths.count ? &store->paths.items[index] : NULL;
        if (points && points->handle != 0 && points->revision <= since && !append_path(&solver, index, points)) {
            return false;
        }
    }
    for (int i = 0; i < QUEUE_COUNT; i++) {
        if (solver.queues[i].batch.count > 0) {
            solve_queue(&solver, &solver.queues[i]);
        }
    }
    return true;
}

static tsz_status reserve_log(owner *owner, beam_lines *lines, uint64_t records)
{
    uint64_t wanted = records + records / 4 + MIN_LOG_CORNERS;
    if (wanted > INT32_MAX / RECORD_FLOATS) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the beams need %llu records, which is past the limit of a texture",
                    (unsigned long long)records);
    }
    return ARRAY_RESERVE(owner, &lines->corners, wanted);
}

// It leaves room for at least a quarter as much again. A path has fewer corners than points, so only profiles can make
// it take a second try.
static tsz_status rebuild_log(owner *owner, beam_lines *lines, const tsz_scene *scene)
{
    lines->all_dirty = true;
    for (uint64_t records = world_paths(&scene->world)->point_count;; records = 2 * lines->corners.capacity) {
        TRY(reserve_log(owner, lines, records));
        lines->corners.count = lines->rewrites.count = lines->texture.uploaded = 0;
        lines->log_number++;
        if (append_changes(owner, lines, scene, 0)) {
            return reserve_log(owner, lines, lines->corners.count);
        }
    }
}

tsz_status beam_lines_sync(owner *owner, beam_lines *lines, const tsz_scene *scene)
{
    const path_store *store = world_paths(&scene->world);
    bool mostly_stale = 4 * (store->changed_points - lines->changed_points) > 3 * store->point_count;
    if (store->identity != lines->identity || mostly_stale || !append_changes(owner, lines, scene, lines->revision)) {
        lines->identity = 0;
        TRY(rebuild_log(owner, lines, scene));
    }
    lines->resized.count = 0;
    lines->identity = store->identity;
    lines->revision = store->revision;
    lines->changed_points = store->changed_points;
    return TSZ_OK;
}

static void measure_proxy(const void *user, size_t index, cull_block *block)
{
    const beam_lines *lines = user;
    const beam_proxy *proxy = &lines->proxies.items[index];
    double radius = 0.5 * proxy->length + fabsf(proxy->lift);
    for (int side = -1; side <= 1 && proxy->length > 0.0f; side += 2) {
        double corner[3];
        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = lines->poses.items[index].position[axis] + proxy->center[axis] + side * radius;
        }
        bounds_add(&block->box, corner);
    }
    block->scale = fmaxf(block->scale, proxy->thickness);
}

void beam_lines_measure_blocks(beam_lines *lines)
{
    cull_blocks_update(&lines->blocks, measure_proxy, lines);
}

tsz_status beam_lines_upload(gl_device *device, beam_lines *lines)
{
    record_list log = {FORMAT_RGBA32F, TEXELS_PER_CORNER, lines->corners.items, lines->corners.count,
                       lines->corners.capacity};
    for (size_t i = 0; i < lines->rewrites.count; i++) {
        record_texture_rewrite(device, &lines->texture, &log, lines->rewrites.items[i].first,
                               lines->rewrites.items[i].count);
    }
    lines->rewrites.count = 0;
    return record_texture_sync(device, &lines->texture, &log);
}

void beam_lines_free(gl_device *device, beam_lines *lines)
{
    ARRAY_FREE(&lines->proxies);
    ARRAY_FREE(&lines->poses);
    cull_blocks_free(&lines->blocks);
    ARRAY_FREE(&lines->corners);
    ARRAY_FREE(&lines->rewrites);
    ARRAY_FREE(&lines->dirty);
    ARRAY_FREE(&lines->resized);
    record_texture_delete(device, &lines->texture);
}
