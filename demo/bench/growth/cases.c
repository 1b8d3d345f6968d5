#include "bench/growth/contenders.h"

bool aim_at_origin(bench_run *run, double zoom)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.zoom = zoom;
    camera.center[0] = camera.center[1] = 0.3 / zoom;
    return bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view));
}

#define LINEAR_IN(what) .growth = (what), .growth_limit = BENCH_GROWTH_LIMIT
#define CRATERS .growth = "earlier craters: none, then 1,000", .growth_limit = 2, .steps = 50

const bench_case growth_cases[] = {
    {
        .name = "growth/coast",
        .summary = "triangulating one fractal coast of 10,000 nodes.",
        LINEAR_IN("nodes"),
        .measure = BENCH_CPU,
        .ours = &growth_coast,
    },
    {
        .name = "growth/add-beam",
        .summary = "the frame after adding a beam to 4,000 items, among which beams and shapes alternate.",
        LINEAR_IN("items"),
        .measure = BENCH_HOST,
        .ours = &growth_alternating_items,
    },
    {
        .name = "growth/move-shapes",
        .summary = "a frame in which 1% of 2,000 shapes move.",
        LINEAR_IN("shapes"),
        .measure = BENCH_HOST,
        .ours = &growth_moved_shapes,
    },
    {
        .name = "growth/crater",
        .summary = "a frame in which a crater is carved into an island 200 units wide, with three layers and an edge, "
                   "all in view. The first 50 craters are compared with the 50 after the thousandth.",
        CRATERS,
        .measure = BENCH_HOST,
        .ours = &growth_crater,
    },
    {
        .name = "growth/crater-fixtures",
        .summary = "carving those craters, and fetching the fixtures that each changes.",
        CRATERS,
        .measure = BENCH_CPU,
        .ours = &growth_crater_fixtures,
    },
    {
        .name = "growth/find-tile",
        .summary = "finding each of 2,000 tiles by its key.",
        LINEAR_IN("tiles"),
        .measure = BENCH_CPU,
        .ours = &growth_tile_keys,
    },
    {
        .name = "growth/remove-objects",
        .summary = "removing 5,000 objects from a map, each time the first.",
        LINEAR_IN("objects"),
        .measure = BENCH_CPU,
        .advance = refill_objects,
        .ours = &growth_object_removal,
    },
    {
        .name = "growth/layers",
        .summary = "a still frame of a small map with 400 layers.",
        LINEAR_IN("layers"),
        .measure = BENCH_HOST,
        .ours = &growth_layers,
    },
    {
        .name = "growth/query-wait",
        .summary = "the longest that a query waits on the game's thread, while another thread draws five new shapes of "
                   "2,000 nodes. It is counted in the drawing thread's CPU time, and should be near nothing.",
        .growth = "new shapes",
        .measure = BENCH_HOST,
        .advance = replace_levels,
        .ours = &growth_query_wait,
    },
    {0},
};
