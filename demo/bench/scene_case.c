#include "bench/scene_case.h"

enum { MAX_TERRAINS = 256 };

// As behind a loading screen.
static bool stream_terrains(bench_run *run)
{
    tsz_terrain terrains[MAX_TERRAINS];
    uint32_t count = 0;
    const double eye[] = {run->view.origin[0], run->view.origin[2]};
    bool streamed = bench_check(run, tsz_scene_list(run->scene, TSZ_KIND_TERRAIN, terrains, MAX_TERRAINS, &count)) &&
                    (count <= MAX_TERRAINS || bench_fail("it has more terrains than the benchmark can stream"));
    for (uint32_t i = 0; i < count && streamed; i++) {
        streamed = bench_check(run, tsz_terrain_update(run->scene, terrains[i], eye, 1)) &&
                   bench_check(run, tsz_terrain_wait(run->scene, terrains[i], -1, NULL));
    }
    return streamed;
}

static bool open_scene(bench_run *run)
{
    return bench_check(run, tsz_scene_load(run->scene, run->workload, NULL, NULL)) &&
           bench_check(run, tsz_scene_aim_view(run->scene, NULL, &run->view)) && stream_terrains(run);
}

static bool draw_scene(bench_run *run, uint32_t step)
{
    run->view.time = bench_time(step);
    return bench_draw(run);
}

static bool draw_nothing(bench_run *run, uint32_t step)
{
    (void)run;
    (void)step;
    return true;
}

const bench_case *scene_case_table(const char *path)
{
    static const bench_contender ours = {.name = "tsuzura", .open = open_scene, .step = draw_scene};
    static const bench_contender clear = {.name = "clear", .step = draw_nothing, .draws_nothing = true};
    static bench_case table[2] = {{
        .name = "scene",
        .summary = "the file, through its own camera with the clock running, beside a frame that is only cleared.",
        .measure = BENCH_FRAME,
        .also_host = true,
        .settles = true,
        .depth = true,
        .ours = &ours,
        .rivals = {{&clear, .tolerance = 1}},
    }};
    table[0].workload = path;
    return table;
}
