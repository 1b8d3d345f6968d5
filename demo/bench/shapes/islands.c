// Many islands in one design.
#include <math.h>

#include "bench/shapes/shapes.h"
#include "bench/tiles/views.h"

enum { COLUMNS = 25, ROWS = ISLAND_COUNT / COLUMNS, ISLAND_NODES = 8 };

#define COLUMN_SPACING 5.6
#define ROW_SPACING 3.9
#define ISLAND_RADIUS 1.6

static tsz_shape changed_island;

static bool add_island(bench_run *run, tsz_shape_design design, uint32_t index, tsz_shape *island)
{
    tsz_shape_node nodes[ISLAND_NODES];
    for (int i = 0; i < ISLAND_NODES; i++) {
        double angle = FULL_TURN * i / ISLAND_NODES;
        double radius = ISLAND_RADIUS * coast_radius(angle, index);
        nodes[i] = (tsz_shape_node){.at = {(float)(radius * cos(angle)), (float)(radius * sin(angle))},
                                    .type = TSZ_SHAPE_NODE_AUTOMATIC};
    }
    tsz_shape_desc desc;
    tsz_shape_desc_init(&desc, sizeof desc);
    desc.design = design;
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    uint32_t row = index / COLUMNS;
    placement.position[0] = COLUMN_SPACING * (index % COLUMNS + 0.5);
    placement.position[1] = ROW_SPACING * (row + 0.5);
    return bench_check(run, tsz_shape_create(run->scene, &desc, island)) &&
           bench_check(run, tsz_shape_set_outlines(run->scene, *island, nodes, ISLAND_NODES, NULL, 0)) &&
           bench_check(run, tsz_item_set_placement(run->scene, *island, &placement));
}

static bool open_islands(bench_run *run)
{
    tsz_shape_design design;
    bool made = make_three_layers(run, &design);
    for (uint32_t i = 0; made && i < ISLAND_COUNT * run->scale; i++) {
        tsz_shape island = 0;
        made = add_island(run, design, i, &island);
        changed_island = i == ISLAND_COUNT / 2 ? island : changed_island;
    }
    run->counts.items = ISLAND_COUNT;
    return made;
}

bool aim_at_islands(bench_run *run, uint32_t step)
{
    const double middle[2] = {COLUMNS * COLUMN_SPACING / 2, ROWS * ROW_SPACING / 2};
    return view_aim(run, &(map_view){.zoom = PEER_HEIGHT / (ROWS * ROW_SPACING)}, middle, step);
}

static bool step_islands(bench_run *run, uint32_t step)
{
    const float sway = step % 2 ? 0.2F : -0.2F;
    island_change change = *(const island_change *)run->workload;
    tsz_status status = TSZ_OK;
    if (change == ISLANDS_MOVE_ONE) {
        tsz_placement placement = {.struct_size = sizeof placement};
        tsz_item_get_placement(run->scene, changed_island, &placement);
        placement.position[0] += sway;
        status = tsz_item_set_placement(run->scene, changed_island, &placement);
    } else if (change == ISLANDS_EDIT_ONE) {
        tsz_shape_node node = {0};
        tsz_shape_get_node(run->scene, changed_island, 0, &node);
        node.at[0] += sway;
        status = tsz_shape_set_node(run->scene, changed_island, 0, &node);
    }
    return bench_check(run, status) && aim_at_islands(run, step) && bench_draw(run);
}

static void note_memory(bench_run *run)
{
    const double megabyte = 1e6;
    tsz_renderer_stats stats = {.struct_size = sizeof stats};
    uint64_t scene_bytes = 0;
    if (*(const island_change *)run->workload == ISLANDS_STILL &&
        tsz_renderer_get_stats(run->renderer, &stats) == TSZ_OK &&
        tsz_scene_get_memory(run->scene, &scene_bytes) == TSZ_OK) {
        peer_note("MB on the GPU, with the view cache", (double)stats.gpu_bytes / megabyte);
        peer_note("MB in the scene and the renderer", (double)(stats.cpu_bytes + scene_bytes) / megabyte);
    }
}

const bench_contender islands_ours = {
    .name = "tsuzura", .open = open_islands, .step = step_islands, .close = note_memory};
