#include "beam/draw/batches.h"

#include <stdlib.h>

#include "base/hash_map.h"

// Views with ever new ranges of orders cut ever new runs. Past this many more than there are beams, all are dropped.
enum { SPARE_RUNS = 64 };

static size_t material_size(const beam_material_data *material)
{
    return offsetof(beam_material_data, colors) + material->color_count * sizeof material->colors[0];
}

void material_mirror_set(material_mirror *mirror, const beam_material_data *material, const beam_clock *clock,
                         const object *bent)
{
    beam_material_data *data = &mirror->data;
    *data = *material;
    mirror->clock = *clock;
    if (bent) {
        data->desc.image = 0;
        data->desc.blend = TSZ_BEAM_BLEND_ALPHA;
        data->desc.strands = data->desc.wind_repeats ? data->desc.strands : 1;
        data->desc.radius = data->desc.wind_repeats ? data->desc.radius : 0.0f;
        for (int i = 0; i < 8 && beam_has_default_colors(material); i++) {
            data->colors[i / 4][i % 4] = 1.0f;
        }
    }
    // Meshes are drawn in the order of their hashes, so a handle, which differs from run to run, may not be in it.
    data->desc.mesh = bent ? bent->index : 0;
    mirror->hash = hash_bytes(hash_bytes(0, data, material_size(data)), clock, sizeof *clock);
    data->desc.mesh = material->desc.mesh;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

// Each beam of a scene file may have a material of its own, so it is the content that counts.
static bool materials_equal(const material_mirror *a, const material_mirror *b)
{
    return a == b || (a->hash == b->hash && same_bytes(&a->data, &b->data, material_size(&a->data)) &&
                      same_bytes(&a->clock, &b->clock, sizeof a->clock));
}

// ---- Grouping ----

static int compare_members(const void *first, const void *second)
{
    const ranked_member *a = first;
    const ranked_member *b = second;
    if (a->material->hash != b->material->hash) {
        return a->material->hash < b->material->hash ? -1 : 1;
    }
    return (a->position > b->position) - (a->position < b->position);
}

// Light adds up in any order, so neighbouring additive beams are sorted by their material.
static void sort_additive(ranked_member *members, size_t count)
{
    for (size_t first = 0; first < count; first++) {
        size_t end = first;
        bool sorted = true;
        for (; end < count && members[end].material->data.desc.blend == TSZ_BEAM_BLEND_ADD; end++) {
            sorted = sorted && (end == first || compare_members(&members[end - 1], &members[end]) < 0);
        }
        if (!sorted) {
            qsort(members + first, end - first, sizeof *members, compare_members);
        }
        first = end;
    }
}

static bool writes_depth(const ranked_member *member)
{
    return member->material->data.desc.mesh != 0 && member->material->data.desc.depth_test;
}

static int compare_solid_first(const void *first, const void *second)
{
    const ranked_member *a = first;
    const ranked_member *b = second;
    if (writes_depth(a) != writes_depth(b)) {
        return writes_depth(a) ? -1 : 1;
    }
    return writes_depth(a) ? compare_members(a, b) : (a->position > b->position) - (a->position < b->position);
}

// The depth buffer sorts meshes, and strands leave no depth for a later mesh to stay behind. So within each order the
// meshes come first, by their material.
static void sort_solid_first(ranked_member *members, const draw_entry *entries, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool has_solid = false;
        for (; end < count && entries[end].order == entries[first].order; end++) {
            has_solid |= writes_depth(&members[end]);
        }
        if (has_solid) {
            qsort(members + first, end - first, sizeof *members, compare_solid_first);
        }
    }
}

static tsz_status group_members(render_context *context, beam_pass_state *state, beam_run *run)
{
    size_t count = run->entry_count;
    TRY(ARRAY_RESERVE(context->owner, &state->ranking, count));
    TRY(ARRAY_RESERVE(context->owner, &run->members, count));
    TRY(ARRAY_RESERVE(context->owner, &run->entry_members, count));
    TRY(ARRAY_RESERVE(context->owner, &run->places, count));
    ranked_member *ranking = state->ranking.items;
    for (size_t i = 0; i < count; i++) {
        const beam_mirror *material =
            render_find_mirror(context, ((beam_mirror *)run->entries[i].mirror)->material_handle);
        ranking[i] = (ranked_member){material ? material->material : &state->default_material, i};
    }
    sort_solid_first(ranking, run->entries, count);
    sort_additive(ranking, count);

    run->batches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || !materials_equal(ranking[i].material, ranking[i - 1].material)) {
            TRY(ARRAY_PUSH(context->owner, &run->batches,
                           (beam_batch){.material = ranking[i].material, .first_member = i}));
        }
        run->batches.items[run->batches.count - 1].member_count++;
        run->members.items[i] = ((beam_mirror *)run->entries[ranking[i].position].mirror)->index;
        run->entry_members.items[ranking[i].position] = i;
    }
    return TSZ_OK;
}

// ---- Runs ----

static bool starts_with(const beam_pass_state *state, uint32_t run, const draw_entry *entries)
{
    return run < state->live_runs && state->runs.items[run].entries == entries;
}

// A run is found from its first beam. Several start there only if views cut them at different orders.
static tsz_status find_run(render_context *context, beam_pass_state *state, const draw_entry *entries, size_t count,
                           beam_run **found)
{
    if (state->list_revision != context->list_revision || state->live_runs > state->lines.proxies.count + SPARE_RUNS) {
        state->list_revision = context->list_revision;
        state->live_runs = 0;
    }
    beam_mirror *first = entries[0].mirror;
    bool known = starts_with(state, first->run, entries);
    for (uint32_t index = first->run; known; index = (*found)->sibling) {
        *found = &state->runs.items[index];
        if ((*found)->entry_count == count) {
            return TSZ_OK;
        }
        if ((*found)->sibling == index) {
            break;
        }
    }
    if (state->live_runs == state->runs.count) {
        TRY(ARRAY_RESIZE(context->owner, &state->runs, state->runs.count + 1));
    }
    uint32_t index = (uint32_t)state->live_runs++;
    *found = &state->runs.items[index];
    (*found)->entries = entries;
    (*found)->entry_count = count;
    (*found)->sibling = known ? first->run : index;
    (*found)->grouped = 0;
    first->run = index;
    return TSZ_OK;
}

tsz_status beam_prepare_run(render_context *context, beam_pass_state *state, const frame *frame, const beam_view *view,
                            const draw_entry *entries, size_t count, const beam_run **prepared)
{
    beam_run *run;
    TRY(find_run(context, state, entries, count, &run));
    // Until all has gone well, the run is of no revision.
    uint64_t chosen = run->chosen;
    run->chosen = 0;
    bool all_new = chosen == 0 || (chosen != state->revision && state->lines.all_dirty);
    bool current = !all_new && beam_view_serves(&run->view, run->max_pixels, view, frame);
    if (run->grouped != state->grouping_revision) {
        TRY(group_members(context, state, run));
        run->grouped = state->grouping_revision;
        current = false;
    }
    if (current && chosen != state->revision) {
        current = false;
        // Every run looks through all the dirty beams, so a short one does better to choose again.
        if (chosen + 1 == state->revision && state->lines.dirty.count <= count) {
            TRY(beam_run_update_dirty(context, state, run, &current));
        }
    }
    if (!current) {
        run->view = *view;
        // Beams that all move will be chosen again in the next frame, so a margin would only draw more of them.
        if (!all_new) {
            beam_view_add_margin(&run->view, frame, run->max_pixels);
        }
        TRY(beam_run_choose(context, state, run, all_new));
    }
    run->chosen = state->revision;
    *prepared = run;
    return TSZ_OK;
}

void beam_free_runs(gl_device *device, beam_pass_state *state)
{
    for (size_t i = 0; i < state->runs.count; i++) {
        beam_run *run = &state->runs.items[i];
        ARRAY_FREE(&run->members);
        ARRAY_FREE(&run->entry_members);
        ARRAY_FREE(&run->places);
        ARRAY_FREE(&run->batches);
        for (int form = 0; form < FORM_COUNT; form++) {
            ARRAY_FREE(&run->instances[form]);
            gl_buffer_delete(device, &run->buffers[form]);
        }
    }
    gl_buffer_delete(device, &state->quad_indices);
    ARRAY_FREE(&state->runs);
    ARRAY_FREE(&state->ranking);
    for (int form = 0; form < FORM_COUNT; form++) {
        ARRAY_FREE(&state->scratch[form]);
    }
}
