// The plugin's side of the tile cases that draw.
#include <stdlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/layers.h"

static placed_map drawn;
static int32_t last_lower_order; // Of the first of two draws.

static bool raise_upper_layers(bench_run *run)
{
    uint32_t count = 0;
    shown_layer *layers = list_shown_layers(run, drawn.map, &count);
    bool raised = layers;
    uint32_t first_upper = (count + 1) / 2;
    last_lower_order = count > 0 && raised ? layers[first_upper - 1].desc.order : 0;
    for (uint32_t i = first_upper; i < count && raised; i++) {
        layers[i].desc.order++;
        raised = bench_check(run, tsz_tilemap_set_layer(run->scene, drawn.map, layers[i].index, &layers[i].desc));
    }
    free(layers);
    return raised;
}

static bool open_ours(bench_run *run)
{
    const tile_workload *workload = run->workload;
    return workload->map->make(run, workload->map, &drawn) && (!workload->view.two_draws || raise_upper_layers(run));
}

static bool open_still(bench_run *run)
{
    return world_map.make(run, &world_map, &drawn);
}

static bool draw_twice(bench_run *run)
{
    tsz_view whole = run->view;
    run->view.last_order = last_lower_order;
    bool done = bench_draw(run);
    run->view = whole;
    run->view.first_order = last_lower_order + 1;
    run->view.flags |= TSZ_VIEW_SAME_FRAME;
    done = done && bench_draw(run);
    run->view = whole;
    return done;
}

static bool draw_map(bench_run *run, uint32_t step)
{
    const tile_workload *workload = run->workload;
    if ((workload->edits && !edit_world(run, drawn.map, step)) || !view_aim(run, &workload->view, drawn.middle, step)) {
        return false;
    }
    return workload->view.two_draws ? draw_twice(run) : bench_draw(run);
}

static void close_ours(bench_run *run)
{
    if (((const tile_workload *)run->workload)->notes_memory && run->scale == 1) {
        note_world_memory(run, drawn.map);
    }
}

const bench_contender tiles_ours = {.name = "tsuzura", .open = open_ours, .step = draw_map, .close = close_ours};
const bench_contender tiles_still = {.name = "still", .open = open_still, .step = draw_map};
