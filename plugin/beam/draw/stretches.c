#include "beam/draw/stretches.h"

#include "base/processor.h"
#include "beam/model/frames.h"

enum {
    MOST_HALVINGS = 32,
    // The segments of a patch. Fewer would leave most of a GPU's vertex batch idle.
    LEAST_PATCH = 7,
    MOST_PATCH = 63,
};

// A place on a line, in the three measures that segments are counted by.
typedef struct station {
    float distance;
    float turn;
    uint32_t corner;
    uint32_t pauses; // the ends of that corner's arc that lie before it
} station;

typedef struct stretch {
    const beam_track *track;
    float offset[3];
    uint32_t member;
    uint32_t flags; // PATCH_STARTS and PATCH_ENDS
    station from;
    station to;
} stretch;

// Stretches that wait to be measured together.
typedef struct stretch_queue {
    int count;
    int halvings;
    stretch stretches[DETAIL_BLOCK];
    detail_block block;
} stretch_queue;

typedef struct form_tally {
    beam_patch_array *list;
    size_t first;
    uint64_t segments;
    uint32_t most_segments;
    int32_t verdicts; // of all its stretches together
} form_tally;

typedef struct chooser {
    owner *owner;
    const beam_lines *lines;
    detail_rules rules;
    bool woven;
    form_tally forms[FORM_COUNT];
} chooser;

static station locate(const chooser *chooser, const beam_track *track, float distance)
{
    const line_corner *corners = chooser->lines->corners.items + track->first_corner;
    uint32_t low = 0;
    uint32_t high = track->corner_count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (corners[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const line_corner *corner = &corners[low];
    float along = distance - corner->distance;
    station found = {.distance = distance, .turn = corner->turn_before, .corner = low};
    if (along >= corner->radius * corner->turn) {
        found.turn += corner->turn;
        found.pauses = 2;
    } else if (along > 0.0f) {
        found.turn += along / corner->radius;
        found.pauses = 1;
    }
    return found;
}

// Lays out stretch `i` of the queue to be measured. `center` is relative to the beam's position.
static ALWAYS_INLINE void lay_out(detail_block *restrict block, int i, const stretch *restrict part,
                                  const float center[3])
{
    const beam_track *track = part->track;
    block->center[0][i] = center[0] + part->offset[0];
    block->center[1][i] = center[1] + part->offset[1];
    block->center[2][i] = center[2] + part->offset[2];
    block->distances[0][i] = part->from.distance;
    block->distances[1][i] = part->to.distance;
    block->turns[0][i] = part->from.turn;
    block->turns[1][i] = part->to.turn;
    block->pauses[0][i] = (float)(int32_t)part->from.pauses;
    block->pauses[1][i] = (float)(int32_t)(2 * (part->to.corner - part->from.corner) + part->to.pauses);
    block->length[i] = track->length;
    block->turn[i] = track->turn;
    block->least_radius[i] = track->least_radius;
    block->most_radius[i] = track->rounding.radius;
    block->thickness[i] = track->thickness;
}

static float middle_of(const stretch *part)
{
    return 0.5f * (part->from.distance + part->to.distance);
}

// Queues a stretch that is not a whole beam, and so has no centre yet.
static void queue_part(const chooser *chooser, stretch_queue *queue, const stretch *part)
{
    station middle = locate(chooser, part->track, middle_of(part));
    const line_corner *corner = &chooser->lines->corners.items[part->track->first_corner + middle.corner];
    tsz_beam_frame place = corner_frame_at(corner, (double)middle.distance - corner->distance);
    const float center[3] = {(float)place.position[0], (float)place.position[1], (float)place.position[2]};
    queue->stretches[queue->count] = *part;
    lay_out(&queue->block, queue->count++, part, center);
}

static inline void queue_beam(const chooser *chooser, stretch_queue *queue, uint32_t index, uint32_t member,
                              const float unmoved[3])
{
    const beam_track *track = &chooser->lines->tracks.items[index];
    float from = track->visible_range[0] * track->length;
    float to = track->visible_range[1] * track->length;
    if (!(from < to) || track->thickness == 0.0f) {
        return;
    }
    stretch *whole = &queue->stretches[queue->count];
    *whole = (stretch){track,
                       {unmoved[0], unmoved[1], unmoved[2]},
                       member,
                       PATCH_STARTS | PATCH_ENDS,
                       .to = {track->length, track->turn, track->corner_count - 1, 2}};
    for (int i = 0; track->moved && i < 3; i++) {
        whole->offset[i] = (float)(chooser->lines->poses.items[index].position[i] - chooser->rules.view.anchor[i]);
    }
    whole->offset[1] += track->lift * chooser->rules.view.up;
    if (from > 0.0f || to < track->length) {
        stretch part = *whole;
        part.from = locate(chooser, track, from);
        part.to = locate(chooser, track, to);
        queue_part(chooser, queue, &part);
    } else {
        lay_out(&queue->block, queue->count++, whole, track->center);
    }
}

static inline uint32_t patch_segments(const beam_patch *patch)
{
    int32_t last = (int32_t)patch->counts[1];
    int32_t whole = last + ((float)last < patch->counts[1]) - (int32_t)patch->counts[0];
    return (uint32_t)(whole > 0 ? whole : 0) + !!(patch->corners_and_flags & PATCH_STARTS) +
           !!(patch->corners_and_flags & PATCH_ENDS);
}

// Appends one patch that stands for all of a stretch.
static inline tsz_status append_patch(chooser *chooser, const stretch *part, const detail_block *block, int i)
{
    const beam_track *track = part->track;
    int32_t verdict = (int32_t)block->verdict[i];
    form_tally *tally = &chooser->forms[verdict & DETAIL_FLAT ? FORM_FLAT : FORM_STRANDS];
    TRY(ARRAY_RESERVE(chooser->owner, tally->list, tally->list->count + 1));
    beam_patch *patch = &tally->list->items[tally->list->count++];
    memcpy(patch->offset, part->offset, sizeof patch->offset);
    patch->thickness = track->thickness;
    patch->per_unit = block->per_unit[i];
    patch->per_radian = block->per_radian[i];
    patch->counts[0] = block->counts[0][i];
    patch->counts[1] = block->counts[1][i];
    patch->length = track->length;
    patch->visible[0] = track->visible_range[0] * track->length;
    patch->visible[1] = track->visible_range[1] * track->length;
    patch->phase = track->phase;
    patch->first_corner = track->first_corner + part->from.corner;
    patch->corners_and_flags = (part->to.corner - part->from.corner + 1) | part->flags |
                               (verdict & DETAIL_EXACT ? PATCH_EXACT : 0) | (verdict & DETAIL_WIDE ? PATCH_WIDE : 0);
    patch->skipped = 0;
    patch->member = part->member;
    uint32_t segments = patch_segments(patch);
    memcpy(patch->tint, track->tint, sizeof patch->tint);
    tally->segments += segments;
    tally->most_segments = segments > tally->most_segments ? segments : tally->most_segments;
    tally->verdicts |= verdict;
    return TSZ_OK;
}

// Appends the near halves of the stretches from `first` on, whose far halves are drawn before them.
static tsz_status weave(owner *owner, form_tally *tally, size_t first)
{
    beam_patch_array *list = tally->list;
    size_t end = list->count;
    TRY(ARRAY_RESERVE(owner, list, end + (end - first)));
    for (size_t i = first; i < end; i++) {
        list->items[list->count] = list->items[i];
        list->items[list->count++].corners_and_flags |= PATCH_FRONT;
        tally->segments += patch_segments(&list->items[i]);
    }
    return TSZ_OK;
}

static tsz_status append_queue(chooser *chooser, stretch_queue *queue);

static tsz_status append_halves(chooser *chooser, const stretch *part, int halvings)
{
    stretch halves[2] = {*part, *part};
    halves[0].to = halves[1].from = locate(chooser, part->track, middle_of(part));
    halves[0].flags &= PATCH_STARTS;
    halves[1].flags &= PATCH_ENDS;
    stretch_queue queue;
    queue.count = 0;
    queue.halvings = halvings;
    queue_part(chooser, &queue, &halves[0]);
    queue_part(chooser, &queue, &halves[1]);
    return append_queue(chooser, &queue);
}

// Appends the patches of the queued stretches, and empties the queue.
static tsz_status append_queue(chooser *chooser, stretch_queue *queue)
{
    int count = queue->count;
    for (; queue->count % DETAIL_VECTOR != 0; queue->count++) {
        lay_out(&queue->block, queue->count, queue->stretches, queue->stretches->offset);
    }
    for (int form = 0; form < FORM_COUNT; form++) {
        const beam_patch_array *list = chooser->forms[form].list;
        for (size_t i = list->count; i < list->count + (size_t)count && i < list->capacity; i++) {
            PREFETCH(&list->items[i].member);
        }
    }
    detail_measure(&chooser->rules, &queue->block, queue->count);
    queue->count = 0;
    for (int i = 0; i < count; i++) {
        const stretch *part = &queue->stretches[i];
        int32_t verdict = (int32_t)queue->block.verdict[i];
        if (!(verdict & DETAIL_SEEN)) {
            continue;
        }
        size_t first = chooser->forms[FORM_STRANDS].list->count;
        if (verdict & DETAIL_HALVE && queue->halvings < MOST_HALVINGS && middle_of(part) > part->from.distance &&
            middle_of(part) < part->to.distance) {
            TRY(append_halves(chooser, part, queue->halvings + 1));
        } else {
            TRY(append_patch(chooser, part, &queue->block, i));
        }
        if (chooser->woven && queue->halvings == 0) {
            TRY(weave(chooser->owner, &chooser->forms[FORM_STRANDS], first));
        }
    }
    return TSZ_OK;
}

static tsz_status append_members(chooser *chooser, const beam_group *group, beam_patch_array lists[FORM_COUNT])
{
    for (int form = 0; form < FORM_COUNT; form++) {
        chooser->forms[form] = (form_tally){.list = &lists[form], .first = lists[form].count};
    }
    const double *anchor = chooser->rules.view.anchor;
    const float unmoved[3] = {(float)-anchor[0], (float)-anchor[1], (float)-anchor[2]};
    stretch_queue queue;
    queue.count = queue.halvings = 0;
    const track_block *block = NULL;
    bool seen = false;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const track_block *own = &chooser->lines->blocks.items[group->members[i] / TRACK_BLOCK];
        if (own != block) {
            block = own;
            seen = !own->measured || detail_sees_box(&chooser->rules, &own->box, own->thickness);
        }
        if (!seen) {
            continue;
        }
        queue_beam(chooser, &queue, group->members[i], i, unmoved);
        if (queue.count == DETAIL_BLOCK) {
            TRY(append_queue(chooser, &queue));
        }
    }
    return append_queue(chooser, &queue);
}

// ---- From stretches to patches of one size ----

// Every patch of a draw has as many vertices, and those left over are wasted. Stretches of about one size get a patch
// each; others are cut into patches of a third of their mean.
static uint32_t choose_patch_size(const form_tally *tally, size_t count)
{
    uint64_t mean = (tally->segments + count - 1) / count;
    uint64_t size = mean / 3 < LEAST_PATCH ? LEAST_PATCH : mean / 3 > MOST_PATCH ? MOST_PATCH : mean / 3;
    // With a multiple of 8 vertices, the size stays while the stretches change a little.
    return (tally->most_segments <= mean + size ? tally->most_segments : (uint32_t)size) | 3;
}

static tsz_status cut_into_patches(owner *owner, const form_tally *tally, patch_range *range)
{
    beam_patch_array *list = tally->list;
    range->first = tally->first;
    range->count = list->count - tally->first;
    if (range->count == 0) {
        return TSZ_OK;
    }
    uint32_t size = range->segments = range->segments ? range->segments : choose_patch_size(tally, range->count);
    if (size >= tally->most_segments) {
        return TSZ_OK;
    }
    // The stretches move to the far end of enough room, and their patches fill it from the near end.
    size_t room = range->count + (size_t)(tally->segments / size);
    TRY(ARRAY_RESERVE(owner, list, range->first + room));
    beam_patch *next = list->items + range->first;
    const beam_patch *stretches = memmove(next + room - range->count, next, range->count * sizeof *next);
    for (size_t i = 0; i < range->count; i++) {
        // Copies come straight from the list: a local one is rebuilt from its members each time, and the CPU stalls.
        for (uint32_t skipped = 0, segments = patch_segments(&stretches[i]); skipped < segments; skipped += size) {
            *next = stretches[i];
            next++->skipped = skipped;
        }
    }
    list->count = (size_t)(next - list->items);
    range->count = list->count - range->first;
    return TSZ_OK;
}

tsz_status beam_choose_patches(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                               beam_patch_array lists[FORM_COUNT], patch_range ranges[FORM_COUNT])
{
    const tsz_beam_material_desc *look = group->look;
    chooser chooser = {
        .owner = owner, .lines = lines, .rules = detail_rules_from(view, look), .woven = look_is_woven(look)};
    TRY(append_members(&chooser, group, lists));
    // Beams that cover each other must keep their order, which two draws would not.
    if (look->blend == TSZ_BEAM_BLEND_ALPHA && chooser.forms[FORM_FLAT].segments > 0 &&
        chooser.forms[FORM_STRANDS].segments > 0) {
        for (int form = 0; form < FORM_COUNT; form++) {
            lists[form].count = chooser.forms[form].first;
        }
        chooser.rules.flat_scale = 0.0f;
        TRY(append_members(&chooser, group, lists));
    }
    for (int form = 0; form < FORM_COUNT; form++) {
        TRY(cut_into_patches(owner, &chooser.forms[form], &ranges[form]));
        ranges[form].wide = 0;
        for (size_t i = ranges[form].first; chooser.forms[form].verdicts & DETAIL_WIDE && i < lists[form].count; i++) {
            ranges[form].wide += !!(lists[form].items[i].corners_and_flags & PATCH_WIDE);
        }
    }
    return TSZ_OK;
}
