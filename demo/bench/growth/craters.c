// The growth cases of carving: an early crater beside the thousandth.
#include <math.h>
#include <stdlib.h>

#include "bench/growth/contenders.h"
#include "bench/noise.h"
#include "bench/shapes/shapes.h"

enum { COAST_NODES = 64, LATE_CRATER = 1000, MOST_CHANGES = 4096, MOST_POINTS = 65536 };

#define ISLAND_RADIUS 100.0
#define WHOLE_ISLAND_ZOOM 2.8

typedef struct carved_island {
    tsz_shape shape;
    uint32_t craters;
    uint32_t revision;
    tsz_shape_collider_change changes[MOST_CHANGES];
    tsz_shape_fixture fixtures[MOST_POINTS];
    double xyz[3 * MOST_POINTS];
} carved_island;

static tsz_shape_node node_around(double x, double y, double angle, double radius)
{
    return (tsz_shape_node){.at = {(float)(x + radius * cos(angle)), (float)(y + radius * sin(angle))},
                            .type = TSZ_SHAPE_NODE_AUTOMATIC};
}

// Anywhere on the island, with a radius from 0.5 to 1.5.
static bool carve(bench_run *run)
{
    carved_island *island = run->state;
    const uint32_t index = island->craters++;
    const double angle = FULL_TURN * noise_white(index, 0, 0);
    const double distance = ISLAND_RADIUS * coast_radius(angle, 1) * sqrtf(noise_white(index, 1, 0));
    tsz_shape_node nodes[4];
    for (int i = 0; i < 4; i++) {
        nodes[i] = node_around(distance * cos(angle), distance * sin(angle), FULL_TURN * i / 4,
                               0.5 + noise_white(index, 2, 0));
    }
    return bench_check(run, tsz_shape_subtract_ring(run->scene, island->shape, nodes, 4));
}

static bool open_island(bench_run *run)
{
    carved_island *island = run->state = calloc(1, sizeof *island);
    if (!island) {
        return bench_fail("out of memory");
    }
    tsz_shape_node nodes[COAST_NODES];
    for (int i = 0; i < COAST_NODES; i++) {
        const double angle = FULL_TURN * i / COAST_NODES;
        nodes[i] = node_around(0, 0, angle, ISLAND_RADIUS * coast_radius(angle, 1));
    }
    tsz_shape_desc desc;
    tsz_shape_edge edge;
    tsz_shape_desc_init(&desc, sizeof desc);
    tsz_shape_edge_init(&edge, sizeof edge);
    bool opened = make_three_layers(run, &desc.design) &&
                  bench_check(run, tsz_shape_design_set_edges(run->scene, desc.design, &edge, 1)) &&
                  bench_check(run, tsz_shape_create(run->scene, &desc, &island->shape)) &&
                  bench_check(run, tsz_shape_set_outlines(run->scene, island->shape, nodes, COAST_NODES, NULL, 0));
    while (opened && run->scale > 1 && island->craters < LATE_CRATER) {
        opened = carve(run);
    }
    return opened;
}

static bool open_in_view(bench_run *run)
{
    return open_island(run) && aim_at_origin(run, WHOLE_ISLAND_ZOOM);
}

static bool carve_and_draw(bench_run *run, uint32_t step)
{
    (void)step;
    return carve(run) && bench_draw(run);
}

static bool carve_and_fetch(bench_run *run, uint32_t step)
{
    (void)step;
    carved_island *island = run->state;
    uint32_t changed = 0;
    bool fetched =
        carve(run) && bench_check(run, tsz_shape_get_collider_changes(run->scene, island->shape, island->revision,
                                                                      island->changes, MOST_CHANGES, &changed));
    for (uint32_t i = 0; fetched && i < changed && i < MOST_CHANGES; i++) {
        const tsz_shape_collider_change change = island->changes[i];
        uint32_t count;
        island->revision = change.revision > island->revision ? change.revision : island->revision;
        fetched = bench_check(run, tsz_shape_get_collider_fixtures(run->scene, island->shape, TSZ_SHAPE_COLLIDER,
                                                                   change.chunk, NULL, island->fixtures, MOST_POINTS,
                                                                   &count)) &&
                  bench_check(run, tsz_shape_get_collider_points(run->scene, island->shape, TSZ_SHAPE_COLLIDER,
                                                                 change.chunk, NULL, island->xyz, MOST_POINTS, &count));
    }
    return fetched;
}

static void close_island(bench_run *run)
{
    free(run->state);
}

const bench_contender growth_crater = {
    .name = "tsuzura", .open = open_in_view, .step = carve_and_draw, .close = close_island};
const bench_contender growth_crater_fixtures = {
    .name = "tsuzura", .open = open_island, .step = carve_and_fetch, .close = close_island};
