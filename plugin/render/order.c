// Sorts what is to be drawn, and hands it to the passes in runs.
#include <stdlib.h>

#include "render/renderer.h"
#include "render/view_cache.h"

static int compare_entries(const void *first, const void *second)
{
    const draw_entry *a = first;
    const draw_entry *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    if (a->serial != b->serial) {
        return a->serial < b->serial ? -1 : 1;
    }
    return (a->part > b->part) - (a->part < b->part);
}

// Slots are mostly in the order of creation, so there is often nothing to do.
static void sort_entries(draw_entry_array *entries)
{
    for (size_t i = 1; i < entries->count; i++) {
        if (compare_entries(&entries->items[i - 1], &entries->items[i]) > 0) {
            qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
            return;
        }
    }
}

static const tsz_shading *shading_of(const tsz_renderer *renderer, const draw_entry *entry)
{
    return &renderer->mirrors.items[entry->slot].shading;
}

// Passes plan by the run, so a tint that only fades must leave the revision as it is.
static tsz_status find_runs(tsz_renderer *renderer)
{
    const draw_entry *entries = renderer->entries.items;
    size_t found = 0;
    bool same = true;
    for (size_t first = 0, end = 1; first < renderer->entries.count; first = end++) {
        while (end < renderer->entries.count && entries[end].pass == entries[first].pass &&
               shadings_equal(shading_of(renderer, &entries[end]), shading_of(renderer, &entries[first]))) {
            end++;
        }
        if (found == renderer->runs.count) {
            TRY(ARRAY_PUSH(&renderer->owner, &renderer->runs, (draw_run){0}));
        }
        renderer->context.list_revision += same && renderer->runs.items[found].count != end - first;
        same = same && renderer->runs.items[found].count == end - first;
        renderer->runs.items[found++] = (draw_run){first, end - first};
    }
    renderer->runs.count = found;
    renderer->runs_stale = false;
    return TSZ_OK;
}

static tsz_status list_entries(tsz_renderer *renderer)
{
    draw_entry_array *entries = &renderer->entries;
    entries->count = 0;
    renderer->runs.count = 0;
    renderer->context.list_revision++;
    for (size_t i = 0; i < renderer->mirrors.count; i++) {
        const mirror_slot *slot = &renderer->mirrors.items[i];
        size_t first = entries->count;
        if (slot->drawn) {
            TRY(passes[slot->pass]->list(&renderer->context, slot->mirror, entries));
        }
        for (; first < entries->count; first++) {
            entries->items[first].pass = slot->pass;
            entries->items[first].slot = (uint32_t)i;
        }
    }
    sort_entries(entries);
    TRY(find_runs(renderer));
    renderer->context.order_stale = false;
    return TSZ_OK;
}

static size_t count_before(const draw_entry_array *entries, int64_t order)
{
    size_t low = 0;
    size_t high = entries->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entries->items[middle].order < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static tsz_status visit_runs(tsz_renderer *renderer, const frame *frame, bool drawing)
{
    uint32_t hidden_items = frame->view.hidden_kinds & ((1u << TSZ_KIND_IMAGE) - 1);
    size_t begin = count_before(&renderer->entries, frame->view.first_order);
    size_t end = count_before(&renderer->entries, (int64_t)frame->view.last_order + 1);
    for (size_t i = 0; i < renderer->runs.count; i++) {
        const draw_run *run = &renderer->runs.items[i];
        size_t first = run->first > begin ? run->first : begin;
        size_t last = run->first + run->count < end ? run->first + run->count : end;
        uint32_t number = renderer->entries.items[run->first].pass;
        const pass_class *pass = passes[number];
        if (first >= last || (pass->kinds & hidden_items)) {
            continue;
        }
        const draw_entry *entries = &renderer->entries.items[first];
        if (drawing) {
            shading_set_run(&renderer->shading, shading_of(renderer, entries));
            gl_reset_pass_state(&renderer->device);
            TRY(pass->draw(&renderer->context, renderer->states[number], frame, entries, last - first));
        } else if (pass->fill_caches && shading_allows_cache(&renderer->shading, shading_of(renderer, entries))) {
            TRY(pass->fill_caches(&renderer->context, renderer->states[number], frame, entries, last - first));
        }
    }
    return TSZ_OK;
}

tsz_status renderer_draw_entries(tsz_renderer *renderer, const frame *frame)
{
    if (renderer->context.order_stale) {
        TRY(list_entries(renderer));
    } else if (renderer->runs_stale) {
        TRY(find_runs(renderer));
    }
    view_cache_begin_draw(&renderer->context);
    if (view_cache_is_allowed(frame)) {
        TRY(visit_runs(renderer, frame, false));
    }
    return visit_runs(renderer, frame, true);
}
