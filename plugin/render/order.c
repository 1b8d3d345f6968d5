// Sorts what is to be drawn, and hands it to the passes in runs.
#include <stdlib.h>

#include "render/quad_batch.h"
#include "render/renderer.h"
#include "render/view_cache.h"

// The parts of an order that is y-sorted. Any other order has only the first. Quads come after layers, so that a
// character stands in front of a wall with the same foot.
enum { STAGE_BEHIND, STAGE_SORTED_LAYERS, STAGE_SORTED_QUADS, STAGE_IN_FRONT, STAGE_COUNT };

static int compare_entries(const void *first, const void *second)
{
    const draw_entry *a = first;
    const draw_entry *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    if (a->stage != b->stage) {
        return a->stage - b->stage;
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

// The sorted quads of one order take the place of its last y-sorted layer. An item's layers after its own last such
// layer stay in front of them, as roofs do, so that maps side by side all keep their ground behind.
static void assign_stages(draw_entry *entries, size_t count)
{
    const draw_entry *last = NULL;
    for (const draw_entry *entry = entries; entry < entries + count; entry++) {
        last = entry->role >= ENTRY_SORTING_QUADS && (!last || entry->role >= last->role) ? entry : last;
    }
    for (size_t i = 0; last && i < count; i++) {
        if (entries[i].role != ENTRY_DRAWN) {
            entries[i].stage = entries[i].role == ENTRY_SORTED_LAYER ? STAGE_SORTED_LAYERS : STAGE_SORTED_QUADS;
        } else if (entries + i > last) {
            entries[i].stage = STAGE_IN_FRONT;
        }
        if (i + 1 < count && entries[i + 1].serial == entries[i].serial) {
            continue;
        }
        size_t first = i + 1;
        while (first > 0 && entries[first - 1].serial == entries[i].serial && entries[first - 1].role == ENTRY_DRAWN) {
            first--;
        }
        for (size_t k = first; first > 0 && entries[first - 1].serial == entries[i].serial && k <= i; k++) {
            entries[k].stage = STAGE_IN_FRONT;
        }
    }
}

static bool is_y_sorted(const draw_entry *entry)
{
    return entry->stage == STAGE_SORTED_LAYERS || entry->stage == STAGE_SORTED_QUADS;
}

// Whether two entries are both drawn by their passes, or else may have their quads in one batch.
static bool go_together(const draw_entry *a, const draw_entry *b)
{
    if (is_y_sorted(a) || is_y_sorted(b)) {
        return is_y_sorted(a) && is_y_sorted(b) && a->order == b->order;
    }
    return (a->role == ENTRY_DRAWN) == (b->role == ENTRY_DRAWN) &&
           (a->order == b->order || (a->role != ENTRY_BILLBOARDS && b->role != ENTRY_BILLBOARDS));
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
               go_together(&entries[end - 1], &entries[end]) &&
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
    for (size_t first = 0, end = 1; first < entries->count; first = end++) {
        while (end < entries->count && entries->items[end].order == entries->items[first].order) {
            end++;
        }
        assign_stages(entries->items + first, end - first);
    }
    sort_entries(entries);
    TRY(find_runs(renderer));
    renderer->context.order_stale = false;
    return TSZ_OK;
}

static size_t count_before(const draw_entry_array *entries, int32_t order, int stage)
{
    size_t low = 0;
    size_t high = entries->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const draw_entry *entry = &entries->items[middle];
        if (entry->order < order || (entry->order == order && entry->stage < stage)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The runs from `first_run` up to `end_run`, as far as the view shows them: from entry `begin` up to `end`.
typedef struct shown_runs {
    tsz_renderer *renderer;
    const frame *frame;
    size_t begin;
    size_t end;
    size_t first_run;
    size_t end_run;
} shown_runs;

typedef struct shown_run {
    const pass_class *pass;
    void *state;
    const draw_entry *entries;
    size_t count;
} shown_run;

// False if the view shows nothing of it.
static bool cut_run(const shown_runs *shown, size_t index, shown_run *cut)
{
    tsz_renderer *renderer = shown->renderer;
    const draw_run *run = &renderer->runs.items[index];
    size_t first = run->first > shown->begin ? run->first : shown->begin;
    size_t last = run->first + run->count < shown->end ? run->first + run->count : shown->end;
    uint32_t number = renderer->entries.items[run->first].pass;
    uint32_t hidden_items = shown->frame->view.hidden_kinds & ((1u << TSZ_KIND_IMAGE) - 1);
    *cut = (shown_run){passes[number], renderer->states[number], renderer->entries.items + first, last - first};
    return first < last && !(cut->pass->kinds & hidden_items);
}

static tsz_status gather_runs(void *user, quad_batch *batch)
{
    const shown_runs *shown = user;
    shown_run run;
    for (size_t i = shown->first_run; i < shown->end_run; i++) {
        if (cut_run(shown, i, &run)) {
            TRY(run.pass->gather(&shown->renderer->context, run.state, shown->frame, run.entries, run.count, batch));
        }
    }
    return TSZ_OK;
}

static void begin_run(tsz_renderer *renderer, const shown_run *run)
{
    shading_set_run(&renderer->shading, shading_of(renderer, run->entries));
    gl_reset_pass_state(&renderer->device);
}

static tsz_status draw_quads(shown_runs *shown)
{
    tsz_renderer *renderer = shown->renderer;
    const tsz_view *view = &shown->frame->view;
    const draw_run *last_run = &renderer->runs.items[shown->end_run - 1];
    size_t first = renderer->runs.items[shown->first_run].first;
    size_t end = last_run->first + last_run->count;
    first = first > shown->begin ? first : shown->begin;
    end = end < shown->end ? end : shown->end;
    if (first >= end) {
        return TSZ_OK;
    }
    const draw_entry *entries = renderer->entries.items + first;
    const bool sorted = is_y_sorted(entries);
    const quad_job job = {.entries = entries,
                          .count = end - first,
                          .sorted = sorted,
                          .first_y = sorted && entries->order == view->first_order ? view->first_y : INFINITY,
                          .last_y = sorted && entries->order == view->last_order ? view->last_y : INFINITY,
                          .gather = gather_runs,
                          .user = shown};
    shown_run run;
    for (size_t i = shown->first_run; i < shown->end_run && isinf(job.first_y); i++) {
        if (cut_run(shown, i, &run) && run.pass->draw_unsorted) {
            begin_run(renderer, &run);
            TRY(run.pass->draw_unsorted(&renderer->context, run.state, shown->frame, run.entries, run.count));
        }
    }
    gl_reset_pass_state(&renderer->device);
    return quad_batch_draw(&renderer->context, shown->frame, &job);
}

// Takes the next run, or all the next runs whose quads form one batch. True for the latter.
static bool advance(shown_runs *shown)
{
    const tsz_renderer *renderer = shown->renderer;
    const draw_run *runs = renderer->runs.items;
    const draw_entry *entries = renderer->entries.items;
    shown->first_run = shown->end_run++;
    bool of_quads = entries[runs[shown->first_run].first].role != ENTRY_DRAWN;
    while (of_quads && shown->end_run < renderer->runs.count &&
           go_together(&entries[runs[shown->end_run].first - 1], &entries[runs[shown->end_run].first])) {
        shown->end_run++;
    }
    return of_quads;
}

static tsz_status visit_runs(tsz_renderer *renderer, const frame *frame, bool drawing)
{
    const tsz_view *view = &frame->view;
    shown_runs shown = {
        .renderer = renderer,
        .frame = frame,
        .begin = count_before(&renderer->entries, view->first_order,
                              isinf(view->first_y) ? STAGE_BEHIND : STAGE_SORTED_LAYERS),
        .end = count_before(&renderer->entries, view->last_order, isinf(view->last_y) ? STAGE_COUNT : STAGE_IN_FRONT)};
    while (shown.end_run < renderer->runs.count) {
        shown_run run;
        if (advance(&shown)) {
            if (drawing) {
                TRY(draw_quads(&shown));
            }
        } else if (!cut_run(&shown, shown.first_run, &run)) {
            continue;
        } else if (drawing) {
            begin_run(renderer, &run);
            TRY(run.pass->draw(&renderer->context, run.state, frame, run.entries, run.count));
        } else if (run.pass->fill_caches &&
                   shading_allows_cache(&renderer->shading, shading_of(renderer, run.entries))) {
            TRY(run.pass->fill_caches(&renderer->context, run.state, frame, run.entries, run.count));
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
