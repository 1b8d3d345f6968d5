// Keeps a run's buffers of instances up to date with as little upload as it can. When all are chosen again, only the
// span that differs is uploaded. When a few beams change, theirs are rewritten in place, or moved to the spare room at
// the end of their batch's range.
#include <math.h>

#include "beam/draw/batches.h"

enum {
    // A range has room to grow by this share, and by a few instances more.
    SPARE_SHARE = 16,
    SPARE_INSTANCES = 4,
    SLACK_SHARE = 10,
    // Past the end of any section, so that all of an instance's vertices fall on one point.
    SKIP_ALL = 1 << 30,
};

static bool same_instance(const beam_instance *a, const beam_instance *b)
{
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

// Either way the driver may take new storage, which spares it from waiting for frames that still read the old.
static tsz_status upload_all(gl_device *device, gl_buffer *buffer, const beam_instance_array *instances)
{
    size_t bytes = instances->count * sizeof *instances->items;
    if (bytes == 0) {
        return TSZ_OK;
    }
    if (bytes >= buffer->bytes) {
        return gl_buffer_allocate(device, buffer, GL_ARRAY_BUFFER, bytes, instances->items, GL_STREAM_DRAW);
    }
    TRY(gl_buffer_allocate(device, buffer, GL_ARRAY_BUFFER, buffer->bytes, NULL, GL_STREAM_DRAW));
    gl_buffer_write(device, buffer, 0, bytes, instances->items);
    return TSZ_OK;
}

static void upload_span(gl_device *device, const gl_buffer *buffer, const beam_instance_array *instances, size_t first,
                        size_t count)
{
    if (count > 0) {
        const size_t size = sizeof *instances->items;
        gl_buffer_write(device, buffer, first * size, count * size, instances->items + first);
    }
}

// Makes `held` and its buffer equal to `chosen`.
static tsz_status upload_changes(render_context *context, gl_buffer *buffer, beam_instance_array *held,
                                 const beam_instance_array *chosen)
{
    size_t first = 0;
    size_t end = chosen->count;
    while (first < end && first < held->count && same_instance(&chosen->items[first], &held->items[first])) {
        first++;
    }
    while (first < end && end <= held->count && same_instance(&chosen->items[end - 1], &held->items[end - 1])) {
        end--;
    }
    TRY(ARRAY_RESERVE(context->owner, held, chosen->count));
    held->count = chosen->count;
    if (first == end) {
        return TSZ_OK;
    }
    memcpy(held->items + first, chosen->items + first, (end - first) * sizeof *held->items);
    if (2 * (end - first) > held->count || held->count * sizeof *held->items > buffer->bytes) {
        return upload_all(context->device, buffer, held);
    }
    upload_span(context->device, buffer, held, first, end - first);
    return TSZ_OK;
}

// Where a range's room to grow ends. The last range's is the slack of the buffer, which so keeps its size.
static size_t range_limit(const beam_run *run, const beam_batch *batch, int form)
{
    const instance_range *range = &batch->ranges[form];
    size_t end = range->first + range->count;
    if (end == 0) {
        return 0;
    }
    if (batch + 1 < ARRAY_END(&run->batches)) {
        return end + (batch->member_count > 1 ? range->count / SPARE_SHARE + SPARE_INSTANCES : 0);
    }
    size_t slack = end / SLACK_SHARE + SPARE_INSTANCES;
    size_t held = run->buffers[form].bytes / sizeof(beam_instance);
    return end > held || end + 2 * slack < held || held == 0 ? end + slack : held;
}

static tsz_status choose_batches(owner *owner, const beam_lines *lines, beam_run *run,
                                 beam_instance_array lists[FORM_COUNT])
{
    for (int form = 0; form < FORM_COUNT; form++) {
        lists[form].count = 0;
    }
    run->max_pixels = 0.0f;
    for (beam_batch *batch = run->batches.items; batch < ARRAY_END(&run->batches); batch++) {
        beam_group group = {&batch->material->data, run->members.items, batch->first_member, batch->member_count};
        memset(batch->ranges, 0, sizeof batch->ranges);
        TRY(beam_choose_instances(owner, lines, &run->view, &group, lists, batch->ranges));
        for (int form = 0; form < FORM_COUNT; form++) {
            run->max_pixels = fmaxf(run->max_pixels, batch->ranges[form].max_pixels);
            batch->limits[form] = range_limit(run, batch, form);
            TRY(ARRAY_RESIZE(owner, &lists[form], batch->limits[form]));
        }
    }
    return TSZ_OK;
}

tsz_status beam_run_choose(render_context *context, beam_pass_state *state, beam_run *run, bool all_new)
{
    run->places.count = 0;
    // Where every beam is new there is nothing to compare with, and one list alone stays in the cache.
    if (!all_new) {
        beam_lines_measure_blocks(&state->lines);
    }
    TRY(choose_batches(context->owner, &state->lines, run, all_new ? run->instances : state->scratch));
    for (int form = 0; form < FORM_COUNT; form++) {
        if (all_new) {
            // So that the first frame with a moving camera allocates nothing.
            TRY(ARRAY_RESERVE(context->owner, &state->scratch[form], run->instances[form].capacity));
            TRY(upload_all(context->device, &run->buffers[form], &run->instances[form]));
        } else {
            TRY(upload_changes(context, &run->buffers[form], &run->instances[form], &state->scratch[form]));
        }
    }
    return TSZ_OK;
}

// ---- Updating the instances of a few beams ----

static void find_places(beam_run *run)
{
    member_place *places = run->places.items;
    run->places.count = run->entry_count;
    for (uint32_t index = 0; index < run->batches.count; index++) {
        const beam_batch *batch = &run->batches.items[index];
        for (uint32_t i = 0; i < batch->member_count; i++) {
            places[batch->first_member + i] = (member_place){.batch = index};
        }
        for (int form = 0; form < FORM_COUNT; form++) {
            for (size_t i = batch->ranges[form].count; i-- > 0;) {
                size_t at = batch->ranges[form].first + i;
                member_place *place = &places[run->instances[form].items[at].member];
                place->first[form] = (uint32_t)at;
                place->count[form]++;
            }
        }
    }
}

// False if the beam is not in the run.
static bool find_member(const beam_run *run, const beam_pose *pose, uint32_t *member)
{
    size_t low = 0;
    size_t high = run->entry_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const draw_entry *entry = &run->entries[middle];
        if (entry->order != pose->order ? entry->order < pose->order : entry->serial < pose->serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *member = run->entry_members.items[low];
    return run->entries[low].serial == pose->serial;
}

// Instances that outgrow their place go to the end of their range, which only beams that add light may do.
static bool fits_in_place(const beam_batch *batch, const member_place *place, const instance_range fresh[FORM_COUNT])
{
    bool covers = batch->material->data.desc.blend == TSZ_BEAM_BLEND_ALPHA;
    for (int form = 0; form < FORM_COUNT; form++) {
        size_t count = fresh[form].count;
        bool has_room = batch->ranges[form].first + batch->ranges[form].count + count <= batch->limits[form];
        if (count > place->count[form] ? covers || !has_room : covers && count == 0 && place->count[form] > 0) {
            return false;
        }
    }
    return true;
}

static void replace_instances(gl_device *device, beam_run *run, member_place *place, int form,
                              const beam_instance_array *fresh)
{
    beam_instance_array *held = &run->instances[form];
    instance_range *range = &run->batches.items[place->batch].ranges[form];
    for (uint32_t i = 0; i < place->count[form]; i++) {
        held->items[place->first[form] + i].skipped = SKIP_ALL;
    }
    if (fresh->count > place->count[form]) {
        upload_span(device, &run->buffers[form], held, place->first[form], place->count[form]);
        place->first[form] = (uint32_t)(range->first + range->count);
        place->count[form] = (uint32_t)fresh->count;
        range->count += fresh->count;
    }
    for (size_t i = 0; i < fresh->count; i++) {
        held->items[place->first[form] + i] = fresh->items[i];
    }
    upload_span(device, &run->buffers[form], held, place->first[form], place->count[form]);
}

tsz_status beam_run_update_dirty(render_context *context, beam_pass_state *state, beam_run *run, bool *updated)
{
    const beam_lines *lines = &state->lines;
    *updated = false;
    for (size_t i = 0; i < lines->dirty.count; i++) {
        uint32_t member;
        if (!find_member(run, &lines->poses.items[lines->dirty.items[i]], &member)) {
            continue;
        }
        if (run->places.count == 0) {
            find_places(run);
        }
        member_place *place = &run->places.items[member];
        beam_batch *batch = &run->batches.items[place->batch];
        instance_range fresh[FORM_COUNT];
        for (int form = 0; form < FORM_COUNT; form++) {
            fresh[form] = batch->ranges[form];
            fresh[form].count = 0;
            state->scratch[form].count = 0;
        }
        beam_group group = {&batch->material->data, run->members.items, member, 1};
        TRY(beam_choose_instances(context->owner, lines, &run->view, &group, state->scratch, fresh));
        if (!fits_in_place(batch, place, fresh)) {
            return TSZ_OK;
        }
        for (int form = 0; form < FORM_COUNT; form++) {
            batch->ranges[form].segments = fresh[form].segments;
            batch->ranges[form].has_profiles = fresh[form].has_profiles;
            run->max_pixels = fmaxf(run->max_pixels, fresh[form].max_pixels);
            replace_instances(context->device, run, place, form, &state->scratch[form]);
        }
    }
    *updated = true;
    return TSZ_OK;
}
