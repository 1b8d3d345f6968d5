// A renderer's copy of every beam's rounded line, and the texture that holds the corners.
#ifndef BEAM_DRAW_LINES_H
#define BEAM_DRAW_LINES_H

#include "base/placement.h"
#include "base/processor.h"
#include "beam/model/line.h"
#include "beam/model/paths.h"
#include "render/cull_blocks.h"
#include "render/record_texture.h"

enum { RECORD_FLOATS = sizeof(line_corner) / sizeof(float) };

// All that a frame needs of one beam, in the size of a cache line.
typedef struct beam_proxy {
    uint32_t first_corner;
    uint32_t corner_count : 29;
    uint32_t profiled : 1; // its pose has a profile
    uint32_t moved : 1;    // its pose has a position
    uint32_t turned : 1;   // its pose has axes
    float length;
    float turn;
    float min_radius;
    float center[3]; // between the ends; no part of the line is farther from it than half the length

    line_rounding rounding;
    float lift;
    float visible_range[2];
    float thickness;         // times the widest of its widths, if that is over 1
    uint32_t phase_and_roll; // 16 bits each
    uint8_t tint[4];
} beam_proxy;

// A beam's block of the log: see profiles.h.
typedef struct profile_block {
    uint32_t header; // these three are records of the log
    uint32_t sides;
    uint32_t corners;
    float start;  // the distance of the source, which only in a trail is not 0
    float origin; // and the one that turns count from
    float detail; // the least segments to a unit that follow the profile

    // For a trail: the entries that the block starts with and has been filled to, and what it is a copy of.
    uint32_t first_point;
    uint32_t end_point;
    uint64_t trail_revision; // 0 if it has no room to grow
    uint64_t log_number;
} profile_block;

typedef struct log_span {
    size_t first;
    size_t count;
} log_span;

typedef struct beam_pose {
    double position[3];
    line_axes axes;
    float size;    // that its path is smoothed for
    bool smoothed; // at some time
    int32_t order;
    uint64_t serial;
    profile_block profile;
} beam_pose;

// The corners are a log. Those of a changed beam are appended, so a frame uploads one span and writes to nothing that
// the GPU may still be reading. A log that is full or mostly stale starts again.
typedef struct beam_lines {
    ARRAY(beam_proxy) proxies; // by the index of the handle, as are the poses
    ARRAY(beam_pose) poses;
    cull_blocks blocks;
    ARRAY(line_corner) corners;
    record_texture texture;
    uint64_t log_number;      // rises when the log starts again
    ARRAY(log_span) rewrites; // the ends of long trails, which alone change in place

    // The proxies that have changed since the list was last emptied, unless there are too many to be worth listing.
    uint32_array dirty;
    bool all_dirty;

    uint32_array resized; // proxies whose paths must be smoothed for another size
    float max_size;       // that any pose has had

    // Of the store, as it was last read.
    uint64_t identity;
    uint64_t revision;
    uint64_t changed_points;
} beam_lines;

// For a loop that goes through the proxies mostly in order, and has come to `index`.
static inline void beam_lines_prefetch(const beam_lines *lines, uint32_t index)
{
    enum { AHEAD = 16 };
    if (index + AHEAD < lines->proxies.count) {
        PREFETCH(&lines->proxies.items[index + AHEAD]);
    }
}

// Null if the beam has none.
static inline const profile_block *beam_lines_profile(const beam_lines *lines, uint32_t index)
{
    return lines->proxies.items[index].profiled ? &lines->poses.items[index].profile : NULL;
}

static inline void beam_visible_distances(const beam_proxy *proxy, const profile_block *profile, float distances[2])
{
    for (int i = 0; i < 2; i++) {
        distances[i] = proxy->visible_range[i] * proxy->length;
        distances[i] += proxy->profiled ? (1.0f - proxy->visible_range[i]) * profile->start : 0.0f;
    }
}

// Makes room for a proxy, and lists it as dirty.
tsz_status beam_lines_mark_dirty(owner *owner, beam_lines *lines, uint32_t index);
// Sets the size of a proxy's pose. The next sync solves its path again if that matters.
tsz_status beam_lines_set_size(owner *owner, beam_lines *lines, uint32_t index, float size);
// Solves the paths that have changed since the last call. Every beam of the store must have its proxy.
tsz_status beam_lines_sync(owner *owner, beam_lines *lines, const tsz_scene *scene);
// Measures the blocks in which a proxy has changed.
void beam_lines_measure_blocks(beam_lines *lines);
tsz_status beam_lines_upload(gl_device *device, beam_lines *lines);
void beam_lines_free(gl_device *device, beam_lines *lines);

#endif
