#include <math.h>

#include "bench/shapes/shapes.h"

// The two contenders fill the same points, so their areas differ only by rounding.
#define SAME_AREA 1e-6

bool make_three_layers(bench_run *run, tsz_shape_design *design)
{
    const uint32_t size = sizeof(tsz_shape_layer);
    const tsz_shape_layer layers[SHAPE_LAYERS] = {
        {size, .fill = {0.38F, 0.75F, 0.25F, 1}, .image_width = 1},
        {size, .fill = {0.5F, 0.31F, 0.19F, 1}, .image_width = 1, .top = -0.1F, .bottom = 0.5F, .side = 0.2F},
        {size, .fill = {0, 0, 0, 0.4F}, .image_width = 1, .top = -0.2F, .bottom = 0.8F, .side = 0.35F},
    };
    return bench_check(run, tsz_shape_design_create(run->scene, NULL, design)) &&
           bench_check(run, tsz_shape_design_set_layers(run->scene, *design, layers, SHAPE_LAYERS));
}

double coast_radius(double angle, uint32_t seed)
{
    return 1 + 0.16 * sin(2 * angle + seed) + 0.12 * sin(3 * angle + 2.3 * seed) + 0.07 * sin(7 * angle + 0.7 * seed) +
           0.03 * sin(23 * angle) + 0.008 * sin(71 * angle);
}

#define ISLANDS(change)                                                                                                \
    .unit = "islands", .growth = "islands, of which 500 are in sight", .measure = BENCH_FRAME,                         \
    .workload = &(const island_change){change}, .ours = &islands_ours

const bench_case shape_cases[] = {
    {
        .name = "shapes/rebuild",
        .summary = "moving one node of a 1,000-point outline with three layers, up to the finished mesh with its "
                   "antialiased rims. The rival is given the three finished outlines, and only triangulates them.",
        .unit = "points",
        .growth = "points",
        .measure = BENCH_CPU,
        .ours = &rebuild_ours,
        .rivals = {{&rebuild_glu, 0.4, SAME_AREA}},
    },
    {
        .name = "shapes/still",
        .summary = "500 islands of eight Bézier nodes in one design of three layers, all in sight.",
        ISLANDS(ISLANDS_STILL),
    },
    {.name = "shapes/move", .summary = "the same, with one island moved in each frame.", ISLANDS(ISLANDS_MOVE_ONE)},
    {.name = "shapes/edit", .summary = "the same, with one node moved in each frame.", ISLANDS(ISLANDS_EDIT_ONE)},
    {0},
};
