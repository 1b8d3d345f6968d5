#include <math.h>

#include "bench/shapes/shapes.h"

// The two contenders fill the same points, so their areas differ only by rounding.
#define SAME_AREA 1e-6

// Without antialiasing, the rival is right on average over a block of pixels.
#define SAME_BLOCKS 0.01

#define LAYER(...)                                                                                                     \
    {                                                                                                                  \
        sizeof(tsz_shape_layer), .image_width = 1, __VA_ARGS__                                                         \
    }

const tsz_shape_layer three_layers[SHAPE_LAYERS] = {
    LAYER(.fill = {0.38F, 0.75F, 0.25F, 1}),
    LAYER(.fill = {0.5F, 0.31F, 0.19F, 1}, .top = -0.1F, .bottom = 0.5F, .side = 0.2F),
    LAYER(.fill = {0, 0, 0, 0.4F}, .top = -0.2F, .bottom = 0.8F, .side = 0.35F),
};

bool make_three_layers(bench_run *run, tsz_shape_design *design)
{
    return bench_check(run, tsz_shape_design_create(run->scene, NULL, design)) &&
           bench_check(run, tsz_shape_design_set_layers(run->scene, *design, three_layers, SHAPE_LAYERS));
}

double coast_radius(double angle, uint32_t seed)
{
    return 1 + 0.16 * sin(2 * angle + seed) + 0.12 * sin(3 * angle + 2.3 * seed) + 0.07 * sin(7 * angle + 0.7 * seed) +
           0.03 * sin(23 * angle) + 0.008 * sin(71 * angle);
}

#define ISLANDS(change)                                                                                                \
    .unit = "islands", .also_host = true, .settles = true, .workload = &(const island_change){change},                 \
    .ours = &islands_ours

const bench_case shape_cases[] = {
    {
        .name = "shapes/rebuild",
        .summary = "a frame in which one node of a 1,000-point outline with three layers moves: the new mesh with its "
                   "antialiased rims, its upload and its draw. The rival is given the three finished outlines, and "
                   "only triangulates them.",
        .unit = "points",
        .growth = "points",
        .growth_limit = BENCH_GROWTH_LIMIT,
        .measure = BENCH_HOST,
        .ours = &rebuild_ours,
        .rivals = {{&rebuild_glu, 0.9, SAME_AREA, false}},
    },
    {
        .name = "shapes/scroll",
        .summary = "500 islands of eight Bézier nodes in one design of three layers, which fill the screen. The camera "
                   "scrolls.",
        .growth = "islands, of which 500 are in sight",
        ISLANDS(ISLANDS_STILL),
        .rivals = {{&islands_mesh, 3, SAME_BLOCKS, true}},
    },
    {.name = "shapes/move", .summary = "the same, with one island moved in each frame.", ISLANDS(ISLANDS_MOVE_ONE)},
    {.name = "shapes/edit", .summary = "the same, with one node moved in each frame.", ISLANDS(ISLANDS_EDIT_ONE)},
    {0},
};
