#include "beam/draw/profiles.h"

#include <math.h>

#include "beam/model/upright.h"

enum {
    SIDES_PER_RECORD = sizeof(line_corner) / sizeof(side_key),
    // Vertices do not land on the stops of a profile, so it takes this many segments from one to the next.
    SEGMENTS_PER_STOP = 24,
    SEGMENTS_PER_SIDE = 4,
};
#define RADIANS_PER_SEGMENT 0.08f

// Two texels. The widths follow it, and then the rolls, in radians.
typedef struct profile_header {
    float start;       // the distance of the source
    float origin;      // and the one that turns count from
    float helix_share; // of the proxy's thickness, which the widest of the widths is part of
    float first_side;  // in texels from the header
    float side_count;
    float width_count;
    float roll_count;
    float unused;
} profile_header;

bool beam_has_profile(const beam *source)
{
    return source->widths.count > 0 || source->rolls.count > 0 || source->sides.count > 0 || beam_trail(source) ||
           source->desc.frames == TSZ_BEAM_FRAMES_UPRIGHT;
}

static size_t header_records(const beam *source)
{
    const size_t floats = sizeof(profile_header) / sizeof(float) + source->widths.count + source->rolls.count;
    return (floats + RECORD_FLOATS - 1) / RECORD_FLOATS;
}

static bool append_block(beam_lines *lines, const beam *source, size_t side_room, size_t corner_room)
{
    const size_t first = lines->corners.count;
    const size_t sides = first + header_records(source);
    const size_t corners = sides + (side_room + SIDES_PER_RECORD - 1) / SIDES_PER_RECORD;
    if (corners + corner_room > lines->corners.capacity) {
        return false;
    }
    lines->corners.count = corners + corner_room;
    memset(lines->corners.items + first, 0, (lines->corners.count - first) * sizeof(line_corner));
    lines->poses.items[source->item.object.index].profile =
        (profile_block){.header = (uint32_t)first, .sides = (uint32_t)sides, .corners = (uint32_t)corners};
    return true;
}

static side_key *sides_of(beam_lines *lines, const profile_block *block)
{
    return (side_key *)(lines->corners.items + block->sides);
}

// Also works out how many segments the profile needs. `first_side` is the index among the block's sides.
static void write_header(beam_lines *lines, const beam *source, size_t first_side, size_t side_count)
{
    const uint32_t index = source->item.object.index;
    profile_block *block = &lines->poses.items[index].profile;
    const float widest = profile_widest(&source->widths);
    profile_header *header = (profile_header *)(lines->corners.items + block->header);
    *header =
        (profile_header){block->start,
                         block->origin,
                         1 / widest,
                         .first_side = (float)((size_t)(block->sides - block->header) * SIDES_PER_RECORD + first_side),
                         .side_count = (float)side_count,
                         .width_count = (float)source->widths.count,
                         .roll_count = (float)source->rolls.count};
    float *values = (float *)(header + 1);
    for (size_t i = 0; i < source->widths.count; i++) {
        *values++ = source->widths.items[i] / widest;
    }
    float steepest = 0;
    for (size_t i = 0; i < source->rolls.count; i++) {
        values[i] = source->rolls.items[i] * (float)RADIANS_PER_DEGREE;
        steepest = i > 0 ? fmaxf(steepest, fabsf(values[i] - values[i - 1])) : 0;
    }
    const float for_widths = SEGMENTS_PER_STOP * (header->width_count - 1);
    const float for_rolls = fmaxf(steepest / RADIANS_PER_SEGMENT, SEGMENTS_PER_STOP) * (header->roll_count - 1);
    const float for_sides = side_count > 1 ? fmaxf(SEGMENTS_PER_SIDE * header->side_count, 2 * SEGMENTS_PER_STOP) : 0;
    block->detail = fmaxf(fmaxf(for_widths, for_rolls), for_sides) /
                    fmaxf(lines->proxies.items[index].length - block->start, 1e-20f);
}

static const line_axes *axes_of(const beam_lines *lines, uint32_t index)
{
    return lines->proxies.items[index].turned ? &lines->poses.items[index].axes : NULL;
}

// ---- Paths ----

static size_t sides_in_use(const beam *source)
{
    return source->sides.count < beam_path(source)->count ? source->sides.count : beam_path(source)->count;
}

bool profile_begin_path(beam_lines *lines, const beam *source)
{
    const uint32_t index = source->item.object.index;
    if (!append_block(lines, source, sides_in_use(source), line_corner_capacity(beam_path(source)->count))) {
        return false;
    }
    lines->proxies.items[index].first_corner = lines->poses.items[index].profile.corners;
    return true;
}

void profile_finish_path(beam_lines *lines, const beam *source)
{
    const uint32_t index = source->item.object.index;
    const beam_proxy *proxy = &lines->proxies.items[index];
    const path *points = beam_path(source);
    profile_block *block = &lines->poses.items[index].profile;
    const size_t side_count = sides_in_use(source);
    if (side_count > 0) {
        sides_place(source->sides.items, side_count, axes_of(lines, index), sides_of(lines, block));
        sides_spread(path_points(points), points->count, axes_of(lines, index), proxy->length, sides_of(lines, block),
                     side_count);
    }
    write_header(lines, source, 0, side_count);
    if (source->desc.frames == TSZ_BEAM_FRAMES_UPRIGHT) {
        const float twist = line_make_upright(lines->corners.items + block->corners, proxy->corner_count);
        block->detail = fmaxf(block->detail, twist / RADIANS_PER_SEGMENT);
    }
}

// ---- Trails ----

static void measure_trail(beam_lines *lines, const beam *source)
{
    const uint32_t index = source->item.object.index;
    const trail *grown = source->trail;
    const path *points = beam_path(source);
    beam_proxy *proxy = &lines->proxies.items[index];
    profile_block *block = &lines->poses.items[index].profile;
    proxy->first_corner = block->corners + (uint32_t)(grown->first - block->first_point);
    proxy->corner_count = points->count > 1 ? points->count - 1u : 0;
    proxy->length = block->start = 0;
    if (points->count < 2) {
        return;
    }
    const size_t last = grown->first + points->count - 1;
    const line_corner *oldest = &grown->corners.items[grown->first];
    const line_corner *newest = &grown->corners.items[last - 1];
    proxy->length = grown->sides.items[last].distance;
    proxy->turn = newest->turn_before + newest->turn;
    proxy->min_radius = fminf(grown->min_radius, proxy->rounding.radius);
    block->start = grown->sides.items[grown->first].distance;
    const tsz_beam_material_desc material = beam_material_desc(source);
    const double period = material.reference_length * fmax(material.mesh ? material.wind_repeats : 0, 1);
    block->origin = (float)-fmod(grown->lost_distance, period);
    const tsz_beam_frame from = corner_frame_at(oldest, (double)block->start - oldest->distance);
    const tsz_beam_frame to = corner_frame_at(newest, (double)proxy->length - newest->distance);
    for (int axis = 0; axis < 3; axis++) {
        proxy->center[axis] = (float)(0.5 * (from.position[axis] + to.position[axis]));
    }
}

static bool rewrite(owner *owner, beam_lines *lines, size_t first, size_t end)
{
    return first >= end || ARRAY_PUSH(owner, &lines->rewrites, (log_span){first, end - first}) == TSZ_OK;
}

bool profile_copy_trail(owner *owner, beam_lines *lines, const beam *source)
{
    const uint32_t index = source->item.object.index;
    const trail *grown = source->trail;
    const size_t count = beam_path(source)->count;
    const size_t end = grown->first + count;
    profile_block *block = &lines->poses.items[index].profile;
    const bool in_place = block->trail_revision == source->trail_revision && block->log_number == lines->log_number &&
                          block->sides - block->header == header_records(source);
    size_t from = grown->first;
    if (in_place) {
        from = block->end_point > from + TRAIL_UNSETTLED ? block->end_point - TRAIL_UNSETTLED : from;
    } else {
        const size_t room = count > PATH_SHORT_TRAIL ? grown->capacity - grown->first : count;
        if (!append_block(lines, source, grown->oriented ? room : 0, room)) {
            return false;
        }
        block->first_point = (uint32_t)grown->first;
        block->log_number = lines->log_number;
        block->trail_revision = count > PATH_SHORT_TRAIL ? source->trail_revision : 0;
    }
    block->end_point = (uint32_t)end;
    const size_t oldest = grown->first - block->first_point; // these three count from the start of the block
    const size_t changed = from - block->first_point;
    const size_t past = end - block->first_point;
    memcpy(lines->corners.items + block->corners + changed, grown->corners.items + from,
           (end - from) * sizeof(line_corner));
    const bool has_sides = grown->oriented && count > 0;
    if (has_sides) {
        sides_place(grown->sides.items + grown->first, 1, axes_of(lines, index), sides_of(lines, block) + oldest);
        sides_place(grown->sides.items + from, end - from, axes_of(lines, index), sides_of(lines, block) + changed);
    }
    measure_trail(lines, source);
    write_header(lines, source, oldest, has_sides ? count : 0);
    if (!in_place) {
        return true;
    }
    const size_t first_side = block->sides + oldest / SIDES_PER_RECORD;
    return rewrite(owner, lines, block->header, block->sides) &&
           rewrite(owner, lines, block->corners + changed, block->corners + past) &&
           (!has_sides || (rewrite(owner, lines, first_side, first_side + 1) &&
                           rewrite(owner, lines, block->sides + changed / SIDES_PER_RECORD,
                                   block->sides + (past + SIDES_PER_RECORD - 1) / SIDES_PER_RECORD)));
}
