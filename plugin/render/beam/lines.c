#include "render/beam/lines.h"

enum {
    TEXELS_PER_CORNER = sizeof(line_corner) / (4 * sizeof(float)),
    LEAST_LOG_CORNERS = 256,
    // Rows are short while there are few corners, so that a small scene has a small texture.
    LEAST_ROW_SHIFT = 6,
    // Once about one beam in this many has changed, going through all of them is as quick as mending each.
    EDITED_SHARE = 16,
    // Paths of more points than this share the queue of the empty ones.
    QUEUE_COUNT = 24,
};

static void list_edit(beam_lines *lines, uint32_t index)
{
    lines->all_edited |= lines->edited.count == lines->edited.capacity;
    if (!lines->all_edited) {
        lines->edited.items[lines->edited.count++] = index;
    }
}

tsz_status beam_lines_edit(owner *owner, beam_lines *lines, uint32_t index)
{
    if (index >= lines->tracks.count) {
        TRY(ARRAY_RESERVE(owner, &lines->edited, index / EDITED_SHARE + 4));
        TRY(ARRAY_RESIZE(owner, &lines->poses, index + 1));
        TRY(ARRAY_RESIZE(owner, &lines->tracks, index + 1));
    }
    list_edit(lines, index);
    return TSZ_OK;
}

// Paths that wait for others with as many points, to be solved together.
typedef struct job_queue {
    line_job jobs[LINE_BATCH];
    beam_track *tracks[LINE_BATCH];
    int count;
} job_queue;

static void solve_queue(job_queue *queue)
{
    line_solve(queue->jobs, queue->count);
    for (int i = 0; i < queue->count; i++) {
        const line_summary *line = &queue->jobs[i].summary;
        beam_track *track = queue->tracks[i];
        track->corner_count = line->corner_count;
        track->length = (float)line->length;
        track->turn = line->turn;
        track->least_radius = line->least_radius;
        track->center[0] = 0.5f * (line->first[0] + line->last[0]);
        track->center[1] = 0.5f * (line->first[1] + line->last[1]);
        track->center[2] = 0.5f * (line->first[2] + line->last[2]);
        // Repeated points leave room unused, which is uploaded with the rest.
        for (uint32_t unused = line->corner_count; unused < line_corner_capacity(queue->jobs[i].count); unused++) {
            queue->jobs[i].corners[unused] = (line_corner){0};
        }
    }
    queue->count = 0;
}

// False if the log has no room.
static inline bool append_path(beam_lines *lines, job_queue queues[QUEUE_COUNT], uint32_t index, const path *points)
{
    size_t first = lines->corners.count;
    size_t end = first + line_corner_capacity(points->count);
    if (end > lines->corners.capacity) {
        return false;
    }
    lines->corners.count = end;
    list_edit(lines, index);
    job_queue *queue = &queues[points->count < QUEUE_COUNT ? points->count : 0];
    beam_track *track = queue->tracks[queue->count] = &lines->tracks.items[index];
    track->first_corner = (uint32_t)first;
    line_job *job = &queue->jobs[queue->count++];
    job->xyz = path_points(points);
    job->axes = track->turned ? &lines->poses.items[index].axes : NULL;
    job->corners = lines->corners.items + first;
    job->distances = NULL;
    job->count = points->count;
    job->rounding = track->rounding;
    if (queue->count == LINE_BATCH) {
        solve_queue(queue);
    }
    return true;
}

// False if the log fills up first.
static bool append_changes(beam_lines *lines, const path_store *store, uint64_t since)
{
    job_queue queues[QUEUE_COUNT];
    for (int i = 0; i < QUEUE_COUNT; i++) {
        queues[i].count = 0;
    }
    for (uint32_t group = 0; group < store->groups.count; group++) {
        uint32_t end = store->groups.items[group] > since ? (group + 1) * PATH_GROUP_SIZE : 0;
        for (uint32_t index = group * PATH_GROUP_SIZE; index < end; index++) {
            const path *points = &store->paths.items[index];
            if (points->revision > since && !append_path(lines, queues, index, points)) {
                return false;
            }
        }
    }
    for (int i = 0; i < QUEUE_COUNT; i++) {
        if (queues[i].count > 0) {
            solve_queue(&queues[i]);
        }
    }
    return true;
}

// A path has fewer corners than points, so this is room for all of them and then for at least a quarter of them again.
static tsz_status start_again(owner *owner, beam_lines *lines, const path_store *store)
{
    uint64_t wanted = store->point_count + store->point_count / 4 + LEAST_LOG_CORNERS;
    if (wanted > INT32_MAX / TEXELS_PER_CORNER) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the beams have %llu points, which is past the limit of a texture",
                    (unsigned long long)store->point_count);
    }
    TRY(ARRAY_RESERVE(owner, &lines->corners, wanted));
    lines->corners.count = 0;
    lines->uploaded = 0;
    lines->all_edited = true;
    append_changes(lines, store, 0);
    return TSZ_OK;
}

tsz_status beam_lines_follow(owner *owner, beam_lines *lines, const path_store *store)
{
    bool mostly_stale = 4 * (store->changed_points - lines->changed_points) > 3 * store->point_count;
    if (store->identity != lines->identity || mostly_stale || !append_changes(lines, store, lines->revision)) {
        lines->identity = 0;
        TRY(start_again(owner, lines, store));
    }
    lines->identity = store->identity;
    lines->revision = store->revision;
    lines->changed_points = store->changed_points;
    return TSZ_OK;
}

// The texture is about square, and as large as the log can get unless the driver has none so large.
static tsz_status grow_texture(gl_device *device, beam_lines *lines)
{
    size_t most = (size_t)device->max_texture_size;
    int32_t shift = LEAST_ROW_SHIFT;
    while (((size_t)TEXELS_PER_CORNER << shift) > most && shift > 0) {
        shift--;
    }
    while (((size_t)TEXELS_PER_CORNER << 2 * shift) < lines->corners.capacity &&
           ((size_t)TEXELS_PER_CORNER << (shift + 1)) <= most) {
        shift++;
    }
    size_t rows = ((lines->corners.capacity - 1) >> shift) + 1;
    size_t needed = ((lines->corners.count - 1) >> shift) + 1;
    rows = rows <= most ? rows : needed <= most ? most : needed;
    lines->uploaded = 0;
    lines->row_shift = shift;
    return gl_texture_allocate(device, &lines->texture, FORMAT_RGBA32F, TEXELS_PER_CORNER << shift, (int32_t)rows, 0,
                               1);
}

tsz_status beam_lines_upload(gl_device *device, beam_lines *lines)
{
    if (lines->corners.count > (size_t)lines->texture.height << lines->row_shift) {
        TRY(grow_texture(device, lines));
    }
    // The rest of a row, then whole rows, then the start of one.
    size_t row_corners = (size_t)1 << lines->row_shift;
    while (lines->uploaded < lines->corners.count) {
        size_t left = lines->corners.count - lines->uploaded;
        size_t column = lines->uploaded % row_corners;
        size_t width = left < row_corners - column ? left : row_corners - column;
        size_t rows = width == row_corners ? left / row_corners : 1;
        gl_region region = {.x = (int32_t)column * TEXELS_PER_CORNER,
                            .y = (int32_t)(lines->uploaded / row_corners),
                            .width = (int32_t)width * TEXELS_PER_CORNER,
                            .height = (int32_t)rows};
        gl_texture_write(device, &lines->texture, region, lines->corners.items + lines->uploaded, 0);
        lines->uploaded += width * rows;
    }
    return TSZ_OK;
}

void beam_lines_free(gl_device *device, beam_lines *lines)
{
    ARRAY_FREE(&lines->tracks);
    ARRAY_FREE(&lines->poses);
    ARRAY_FREE(&lines->corners);
    ARRAY_FREE(&lines->edited);
    gl_texture_delete(device, &lines->texture);
}
