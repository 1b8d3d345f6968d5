#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

// Without mipmaps, the rivals see a few of the texels under each pixel.
#define ALIASED 0.1

static const bench_contender godot = {
    .name = "godot",
    .program =
        &(const bench_program){
            .package = "godot3",
            .command = {"godot3", "--path", "@/tiles/godot", "--audio-driver", "Dummy"},
            .preload = "@/tiles/engine-hooks.so",
            .needs_display = true,
        },
};

static bool count_items(bench_run *run)
{
    world_get();
    run->counts.items = world_items(run->workload);
    return true;
}

#define DRAWING(...)                                                                                                   \
    .unit = "cells", .workload = &(const tile_workload){__VA_ARGS__}, .setup = count_items, .ours = &tiles_ours
#define BESIDE_ENGINES(...)                                                                                            \
    .settles = true, .in_window = true, .prepare = &tiles_engine_files, DRAWING(&world_map, __VA_ARGS__)

const bench_case tile_cases[] = {
    {
        .name = "tiles/1x",
        .summary =
            "1024 x 1024 cells of 16 texels in four layers, one full and three 31% full, with ten autotiles that "
            "have translucent rims. The camera scrolls.",
        .growth = "map cells",
        .also_host = true,
        BESIDE_ENGINES(.view.zoom = 1, .notes_memory = true),
        .rivals = {{&tiles_love, 3, SAME_PIXELS, false},
                   {&godot, 3, SAME_PIXELS, false},
                   {&tiles_quads, 3, SAME_PIXELS, false},
                   {&tiles_floor, 0.5, 1, false}},
    },
    {
        .name = "tiles/3x",
        .summary = "the same map, enlarged three times.",
        BESIDE_ENGINES(.view.zoom = 3),
        .rivals = {{&tiles_love, 1.5, SAME_PIXELS, false}, {&godot, 1.5, SAME_PIXELS, false}},
    },
    {
        .name = "tiles/eighth",
        .summary = "the same map at an eighth of its size.",
        BESIDE_ENGINES(.view.zoom = 1.0 / 8),
        .rivals = {{&tiles_love, 15, ALIASED, true}, {&godot, 15, ALIASED, true}},
    },
    {
        .name = "tiles/whole",
        .summary = "all of the map, at 1/24 of its size.",
        BESIDE_ENGINES(.view = {.zoom = 1.0 / 24, .motion = CAMERA_SWAYS}),
        .rivals = {{&tiles_love, 80, ALIASED, true}, {&godot, 80, ALIASED, true}},
    },
    {
        .name = "tiles/edit",
        .summary = "one cell changes, and its neighbours follow. Times are a hundredth of a frame with a hundred edits "
                   "all over the map, so they include the upload.",
        .growth = "map cells",
        .measure = BENCH_HOST,
        .repeats = EDITS_A_STEP,
        .prepare = &tiles_engine_files,
        DRAWING(&world_map, .view = {.zoom = 1, .motion = CAMERA_RESTS}, .edits = true),
        .rivals = {{&godot, 100, SAME_PIXELS, false}},
    },
    {
        .name = "tiles/jump",
        .summary =
            "`tiles/1x` with a camera that jumps in every step, so that nothing of the last frame can be reused.",
        BESIDE_ENGINES(.view = {.zoom = 1, .motion = CAMERA_JUMPS}),
        .rivals = {{&tiles_love, .tolerance = SAME_PIXELS}},
    },
    {
        .name = "tiles/water",
        .summary = "`tiles/1x` with water that changes its frame in every step, beside the same map without.",
        .settles = true,
        DRAWING(&world_map_with_water, .view.zoom = 1),
        .rivals = {{&tiles_still, 0.5, 1, false}},
    },
    {
        .name = "tiles/load",
        .summary = "loading that map from a Tiled file, in zlib and base64. The rival only inflates the four layers.",
        .unit = "cells",
        .growth = "map cells",
        .growth_limit = BENCH_GROWTH_LIMIT,
        .measure = BENCH_CPU,
        .prepare = &tiles_tiled_file,
        .advance = unload_map,
        .ours = &tiles_loader,
        .rivals = {{&tiles_inflater, 0.7, 1, false}},
    },
    {0},
};
