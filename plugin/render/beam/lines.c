#include "render/beam/lines.h"

enum {
    TEXELS_PER_CORNER = sizeof(line_corner) / (4 * sizeof(float)),
    LEAST_LOG_CORNERS = 256,
    // Rows are short while there are few corners, so that a small scene has a small texture.
    LEAST_ROW_SHIFT = 6,
    // Once about one beam in this many has changed, going through all of them is as quick as mending each.
    EDITED_SHARE = 16,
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

static void solve(beam_lines *lines, uint32_t index, const path *points)
{
    beam_track *track = &lines->tracks.items[index];
    const line_axes *axes = track->turned ? &lines->poses.items[index].axes : NULL;
    line_corner *corners = lines->corners.items + lines->corners.count;
    line_summary line = line_solve(path_points(points), points->count, axes, track->rounding, corners, NULL);
    track->first_corner = (uint32_t)lines->corners.count;
    track->corner_count = line.corner_count;
    track->length = (float)line.length;
    track->turn = line.turn;
    track->least_radius = line.least_radius;
    for (int i = 0; i < 3; i++) {
        track->center[i] = 0.5f * (line.first[i] + line.last[i]);
    }
    lines->corners.count += line.corner_count;
}

// False if the log fills up first.
static bool append_changes(beam_lines *lines, const path_store *store, uint64_t since)
{
    for (size_t group = 0; group < store->groups.count; group++) {
        if (store->groups.items[group] <= since) {
            continue;
        }
        for (uint32_t index = (uint32_t)group * PATH_GROUP_SIZE; index < (group + 1) * PATH_GROUP_SIZE; index++) {
            const path *points = &store->paths.items[index];
            if (points->revision <= since) {
                continue;
            }
            if (lines->corners.count + line_corner_capacity(points->count) > lines->corners.capacity) {
                return false;
            }
            solve(lines, index, points);
            list_edit(lines, index);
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
