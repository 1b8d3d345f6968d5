#include "beam/draw/sections.h"

#include "base/processor.h"
#include "beam/draw/folds.h"
#include "beam/draw/repeats.h"
#include "beam/model/frames.h"

enum {
    MAX_HALVINGS = 32,
    // Quads cost twice what strips do, so a section with more of them is halved to find the part that may fold.
    MAX_FOLDING_SEGMENTS = 12,
    // The segments of an instance. Fewer would leave most of a GPU's vertex batch idle.
    MIN_INSTANCE = 7,
    MAX_INSTANCE = 63,
};

// A place on a line, in the three measures that segments are counted by.
typedef struct line_position {
    float distance;
    float turn;
    uint32_t corner;
    uint32_t pauses; // the ends of that corner's arc that lie before it
} line_position;

typedef struct section {
    const beam_proxy *proxy;
    const profile_block *profile; // or null
    float offset[3];
    uint32_t member;
    uint32_t flags; // INSTANCE_STARTS and INSTANCE_ENDS
    line_position from;
    line_position to;
} section;

// Sections that wait to be measured together.
typedef struct section_queue {
    int count;
    int halvings;
    section sections[LOD_BLOCK];
    lod_block block;
} section_queue;

typedef struct form_totals {
    beam_instance_array *list;
    size_t first;
    uint64_t segments;
    uint32_t max_segments;
    float max_pixels;
} form_totals;

typedef struct selector {
    owner *owner;
    const beam_lines *lines;
    lod_rules rules;
    bool sorts_halves;
    bool mixes_forms; // its sections may be drawn in any order
    bool has_profiles;
    form_totals forms[FORM_COUNT];
} selector;

static line_position locate(const selector *selector, const beam_proxy *proxy, float distance)
{
    const line_corner *corners = selector->lines->corners.items + proxy->first_corner;
    const uint32_t low = line_find_corner(corners, proxy->corner_count, distance);
    const line_corner *corner = &corners[low];
    float along = distance - corner->distance;
    line_position found = {.distance = distance, .turn = corner->turn_before, .corner = low};
    if (along >= corner->radius * corner->turn) {
        found.turn += corner->turn;
        found.pauses = 2;
    } else if (along > 0.0f) {
        found.turn += along / corner->radius;
        found.pauses = 1;
    }
    return found;
}

// Lays out section `i` of the queue to be measured. `center` is relative to the beam's position.
static ALWAYS_INLINE void fill_lane(lod_block *restrict block, int i, const section *restrict part,
                                    const float center[3])
{
    const beam_proxy *proxy = part->proxy;
    block->center[0][i] = center[0] + part->offset[0];
    block->center[1][i] = center[1] + part->offset[1];
    block->center[2][i] = center[2] + part->offset[2];
    block->distances[0][i] = part->from.distance;
    block->distances[1][i] = part->to.distance;
    block->turns[0][i] = part->from.turn;
    block->turns[1][i] = part->to.turn;
    block->pauses[0][i] = (float)(int32_t)part->from.pauses;
    block->pauses[1][i] = (float)(int32_t)(2 * (part->to.corner - part->from.corner) + part->to.pauses);
    block->length[i] = proxy->length;
    block->turn[i] = proxy->turn;
    block->min_radius[i] = proxy->min_radius;
    block->max_radius[i] = proxy->rounding.radius;
    block->thickness[i] = proxy->thickness;
    block->detail[i] = part->profile ? part->profile->detail : 0.0f;
}

static float middle_of(const section *part)
{
    return 0.5f * (part->from.distance + part->to.distance);
}

// Queues a section that is not a whole beam, and so has no centre yet.
static void queue_part(const selector *selector, section_queue *queue, const section *part)
{
    line_position middle = locate(selector, part->proxy, middle_of(part));
    const line_corner *corner = &selector->lines->corners.items[part->proxy->first_corner + middle.corner];
    tsz_beam_frame place = corner_frame_at(corner, (double)middle.distance - corner->distance);
    const float center[3] = {(float)place.position[0], (float)place.position[1], (float)place.position[2]};
    queue->sections[queue->count] = *part;
    fill_lane(&queue->block, queue->count++, part, center);
}

static inline void queue_beam(selector *selector, section_queue *queue, uint32_t index, uint32_t member)
{
    const beam_proxy *proxy = &selector->lines->proxies.items[index];
    const profile_block *profile = beam_lines_profile(selector->lines, index);
    beam_lines_prefetch(selector->lines, index);
    float visible[2];
    beam_visible_distances(proxy, profile, visible);
    const float from = visible[0];
    const float to = visible[1];
    if (!(from < to) || proxy->thickness == 0.0f) {
        return;
    }
    selector->has_profiles |= proxy->profiled;
    section *whole = &queue->sections[queue->count];
    *whole = (section){proxy, profile, .member = member, .flags = INSTANCE_STARTS | INSTANCE_ENDS,
                       .to = {proxy->length, proxy->turn, proxy->corner_count - 1, 2}};
    beam_offset(selector->lines, index, selector->rules.view, whole->offset);
    if (from > 0.0f || to < proxy->length) {
        section part = *whole;
        part.from = locate(selector, proxy, from);
        part.to = locate(selector, proxy, to);
        queue_part(selector, queue, &part);
    } else {
        fill_lane(&queue->block, queue->count++, whole, proxy->center);
    }
}

static inline uint32_t instance_segments(const beam_instance *instance)
{
    int32_t last = (int32_t)instance->counts[1];
    int32_t whole = last + ((float)last < instance->counts[1]) - (int32_t)instance->counts[0];
    return (uint32_t)(whole > 0 ? whole : 0) + !!(instance->corners_and_flags & INSTANCE_STARTS) +
           !!(instance->corners_and_flags & INSTANCE_ENDS);
}

static inline uint32_t neighbor_bits(uint32_t count, int shift)
{
    return (count < INSTANCE_NEIGHBOR_LIMIT ? count : INSTANCE_NEIGHBOR_LIMIT) << shift;
}

// Appends one instance that stands for all of section `i` of a queue.
static ALWAYS_INLINE tsz_status append_instance(selector *selector, beam_form form, const section_queue *queue, int i)
{
    const section *part = &queue->sections[i];
    const beam_proxy *proxy = part->proxy;
    const lod_spacing *spacing = form == FORM_GLOW ? &queue->block.glow : &queue->block.strands;
    form_totals *totals = &selector->forms[form];
    TRY(ARRAY_RESERVE(selector->owner, totals->list, totals->list->count + 1));
    beam_instance *instance = &totals->list->items[totals->list->count++];
    memcpy(instance->offset, part->offset, sizeof instance->offset);
    instance->thickness = proxy->thickness;
    instance->per_unit = spacing->per_unit[i];
    instance->per_radian = spacing->per_radian[i];
    instance->counts[0] = spacing->counts[0][i];
    instance->counts[1] = spacing->counts[1][i];
    instance->length = proxy->length;
    beam_visible_distances(proxy, part->profile, instance->visible);
    instance->profile = part->profile ? part->profile->header + 1 : 0;
    instance->first_corner = proxy->first_corner + part->from.corner;
    instance->corners_and_flags =
        (part->to.corner - part->from.corner + 1) | part->flags | (spacing->exact >> i & 1 ? INSTANCE_EXACT : 0);
    if (form == FORM_QUADS) {
        instance->corners_and_flags |= neighbor_bits(part->from.corner, INSTANCE_BEFORE_SHIFT) |
                                       neighbor_bits(proxy->corner_count - 1 - part->to.corner, INSTANCE_AFTER_SHIFT);
    }
    instance->skipped = 0;
    instance->phase_and_roll = proxy->phase_and_roll;
    instance->member = part->member;
    uint32_t segments = instance_segments(instance);
    memcpy(instance->tint, proxy->tint, sizeof instance->tint);
    totals->segments += segments;
    totals->max_segments = segments > totals->max_segments ? segments : totals->max_segments;
    totals->max_pixels = queue->block.pixels[i] > totals->max_pixels ? queue->block.pixels[i] : totals->max_pixels;
    return TSZ_OK;
}

static inline tsz_status append_section(selector *selector, const section_queue *queue, int i)
{
    if (queue->block.flat >> i & 1) {
        return append_instance(selector, FORM_FLAT, queue, i);
    }
    if (selector->rules.glows) {
        TRY(append_instance(selector, FORM_GLOW, queue, i));
    }
    if (queue->block.quads >> i & 1) {
        return append_instance(selector, FORM_QUADS, queue, i);
    }
    return append_instance(selector, FORM_STRIPS, queue, i);
}

// Appends the near halves of the sections from `first` on, whose far halves are drawn before them.
static tsz_status append_front_halves(owner *owner, form_totals *totals, size_t first)
{
    beam_instance_array *list = totals->list;
    size_t end = list->count;
    TRY(ARRAY_RESERVE(owner, list, end + (end - first)));
    for (size_t i = first; i < end; i++) {
        list->items[list->count] = list->items[i];
        list->items[list->count++].corners_and_flags |= INSTANCE_FRONT;
        totals->segments += instance_segments(&list->items[i]);
    }
    return TSZ_OK;
}

// Measures the queue, whose first `count` sections are no padding. Wide sections that cannot fold become strips.
static void measure_queue(const selector *selector, section_queue *queue, int count)
{
    lod_block *block = &queue->block;
    block->unfolded = 0;
    lod_measure(&selector->rules, block, queue->count);
    uint32_t wide = selector->rules.strip_scale > 0.0f ? block->quads & block->visible & ~block->halve : 0;
    for (int i = 0; i < count && wide >> i != 0; i++) {
        const section *part = &queue->sections[i];
        const line_corner *corners = selector->lines->corners.items + part->proxy->first_corner + part->from.corner;
        if (wide >> i & 1 &&
            !section_may_fold(&selector->rules, block, i, corners, part->to.corner - part->from.corner + 1)) {
            block->unfolded |= 1u << i;
        }
    }
    if (block->unfolded) {
        lod_measure(&selector->rules, block, queue->count);
    }
    uint32_t folding = selector->mixes_forms && selector->rules.helix_radius > 0.0f ? wide & ~block->unfolded : 0;
    for (int i = 0; folding >> i != 0; i++) {
        bool is_long = block->strands.counts[1][i] - block->strands.counts[0][i] > MAX_FOLDING_SEGMENTS;
        block->halve |= (folding >> i & is_long) << i;
    }
}

static tsz_status append_queue(selector *selector, section_queue *queue);

static tsz_status append_halves(selector *selector, const section *part, int halvings)
{
    section halves[2] = {*part, *part};
    halves[0].to = halves[1].from = locate(selector, part->proxy, middle_of(part));
    halves[0].flags &= INSTANCE_STARTS;
    halves[1].flags &= INSTANCE_ENDS;
    section_queue queue;
    queue.count = 0;
    queue.halvings = halvings;
    queue_part(selector, &queue, &halves[0]);
    queue_part(selector, &queue, &halves[1]);
    return append_queue(selector, &queue);
}

// Appends the instances of the queued sections, and empties the queue.
static tsz_status append_queue(selector *selector, section_queue *queue)
{
    int count = queue->count;
    for (; queue->count % LOD_VECTOR != 0; queue->count++) {
        fill_lane(&queue->block, queue->count, queue->sections, queue->sections->offset);
    }
    // A crowd takes one of the two cheap forms, and mostly the same throughout.
    const form_totals *forms = selector->forms;
    const beam_instance_array *list =
        forms[forms[FORM_FLAT].segments > forms[FORM_STRIPS].segments ? FORM_FLAT : FORM_STRIPS].list;
    for (size_t i = list->count; i < list->count + (size_t)count && i < list->capacity; i++) {
        PREFETCH(&list->items[i].member);
    }
    measure_queue(selector, queue, count);
    queue->count = 0;
    for (int i = 0; i < count; i++) {
        const section *part = &queue->sections[i];
        if (!(queue->block.visible >> i & 1)) {
            continue;
        }
        bool sorts = selector->sorts_halves && queue->halvings == 0;
        size_t first_strip = sorts ? selector->forms[FORM_STRIPS].list->count : 0;
        size_t first_quad = sorts ? selector->forms[FORM_QUADS].list->count : 0;
        if (queue->block.halve >> i & 1 && queue->halvings < MAX_HALVINGS && middle_of(part) > part->from.distance &&
            middle_of(part) < part->to.distance) {
            TRY(append_halves(selector, part, queue->halvings + 1));
        } else {
            TRY(append_section(selector, queue, i));
        }
        if (sorts) {
            TRY(append_front_halves(selector->owner, &selector->forms[FORM_STRIPS], first_strip));
            TRY(append_front_halves(selector->owner, &selector->forms[FORM_QUADS], first_quad));
        }
    }
    return TSZ_OK;
}

static tsz_status append_members(selector *selector, const beam_group *group, beam_instance_array lists[FORM_COUNT])
{
    for (int form = 0; form < FORM_COUNT; form++) {
        selector->forms[form] = (form_totals){.list = &lists[form], .first = lists[form].count};
    }
    section_queue queue;
    queue.count = queue.halvings = 0;
    uint32_t block = UINT32_MAX;
    bool seen = false;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (group->members[i] / CULL_BLOCK_SIZE != block) {
            block = group->members[i] / CULL_BLOCK_SIZE;
            seen = cull_blocks_may_show(&selector->lines->blocks, group->members[i], &selector->rules.view->frustum,
                                        selector->rules.reach);
        }
        if (!seen) {
            continue;
        }
        queue_beam(selector, &queue, group->members[i], i);
        if (queue.count == LOD_BLOCK) {
            TRY(append_queue(selector, &queue));
        }
    }
    return append_queue(selector, &queue);
}

// ---- From sections to instances of one size ----

// Every instance of a draw has as many vertices, and those left over are wasted. Sections of about one size get an
// instance each; others are cut into instances of a third of their mean.
static uint32_t choose_instance_size(const form_totals *totals, size_t count)
{
    uint64_t mean = (totals->segments + count - 1) / count;
    uint64_t size = mean / 3 < MIN_INSTANCE ? MIN_INSTANCE : mean / 3 > MAX_INSTANCE ? MAX_INSTANCE : mean / 3;
    // With a multiple of 8 vertices, the size stays while the sections change a little.
    bool whole = totals->max_segments <= mean + size && totals->max_segments <= INSTANCE_SEGMENT_LIMIT;
    return (whole ? totals->max_segments : (uint32_t)size) | 3;
}

static tsz_status cut_into_instances(owner *owner, const form_totals *totals, instance_range *range)
{
    beam_instance_array *list = totals->list;
    range->first = totals->first;
    range->count = list->count - totals->first;
    range->max_pixels = totals->max_pixels;
    if (range->count == 0) {
        return TSZ_OK;
    }
    uint32_t size = range->segments = range->segments ? range->segments : choose_instance_size(totals, range->count);
    if (size >= totals->max_segments) {
        return TSZ_OK;
    }
    // The sections move to the far end of enough room, and their instances fill it from the near end.
    size_t room = range->count + (size_t)(totals->segments / size);
    TRY(ARRAY_RESERVE(owner, list, range->first + room));
    beam_instance *next = list->items + range->first;
    const beam_instance *sections = memmove(next + room - range->count, next, range->count * sizeof *next);
    for (size_t i = 0; i < range->count; i++) {
        // Copies come straight from the list: a local one is rebuilt from its members each time, and the CPU stalls.
        for (uint32_t skipped = 0, segments = instance_segments(&sections[i]); skipped < segments; skipped += size) {
            *next = sections[i];
            next++->skipped = skipped;
        }
    }
    list->count = (size_t)(next - list->items);
    range->count = list->count - range->first;
    return TSZ_OK;
}

tsz_status beam_choose_instances(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                                 beam_instance_array lists[FORM_COUNT], instance_range ranges[FORM_COUNT])
{
    const tsz_beam_material_desc *material = &group->material->desc;
    if (material->mesh != 0) {
        for (int form = 0; form < FORM_COUNT; form++) {
            ranges[form].first = lists[form].count;
        }
        return beam_choose_repeats(owner, lines, view, group, &lists[FORM_MESH], &ranges[FORM_MESH]);
    }
    selector selector = {.owner = owner,
                         .lines = lines,
                         .rules = lod_rules_from(view, material),
                         .sorts_halves = material_sorts_halves(material),
                         .mixes_forms = material->blend == TSZ_BEAM_BLEND_ADD};
    TRY(append_members(&selector, group, lists));
    // Beams that cover each other must keep their order, which two draws would not. So all take the form of the widest.
    bool wide = selector.forms[FORM_QUADS].segments > 0;
    int strand_forms = (selector.forms[FORM_FLAT].segments > 0) + (selector.forms[FORM_STRIPS].segments > 0) + wide;
    if (!selector.mixes_forms && strand_forms > 1) {
        for (int form = 0; form < FORM_COUNT; form++) {
            lists[form].count = selector.forms[form].first;
        }
        selector.rules.flat_scale = 0.0f;
        selector.rules.strip_scale = wide ? 0.0f : selector.rules.strip_scale;
        TRY(append_members(&selector, group, lists));
    }
    for (int form = 0; form < FORM_COUNT; form++) {
        ranges[form].has_profiles |= selector.has_profiles;
        TRY(cut_into_instances(owner, &selector.forms[form], &ranges[form]));
    }
    return TSZ_OK;
}
