#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

// Drivers may round a sample that lies on the border of two texels either way.
#define SAME_PICTURE 0.0001

static const bench_contender love = {
    .name = "love",
    .program =
        &(const bench_program){
            .package = "love",
            .command = {"love", "@/tiles/love", "@/tiles/engine-hooks.so"},
            .needs_display = true,
        },
};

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

static bool make_world(bench_run *run)
{
    world_get();
    run->counts.items = world_items(run->workload);
    return true;
}

#define DRAWING(...) .workload = &(const tile_workload){__VA_ARGS__}, .setup = make_world, .ours = &tiles_ours
#define NEAREST(...) DRAWING(.filter = TSZ_TILEMAP_FILTER_NEAREST, __VA_ARGS__)
#define LOADING(cells)                                                                                                 \
    .name = "tiles/load-" #cells, .unit = "cells", .measure = BENCH_CPU,                                               \
    .summary = "loading a Tiled map of " #cells " x " #cells " cells in four layers, from zlib and base64.",           \
    .workload = &(const tile_workload){.side = (cells)}, .prepare = write_tiled_map, .advance = unload_map,            \
    .ours = &tiles_loader

const bench_case tile_cases[] = {
    {
        .name = "tiles/1x",
        .summary =
            "1024 x 1024 cells of 16 texels in four layers, one full and three 31% full, with ten autotiles that "
            "have translucent rims. The camera scrolls, and sampling is nearest.",
        .unit = "tiles",
        .growth = "map cells",
        .prepare = write_peer_files,
        NEAREST(.zoom = 1, .notes_memory = true),
        .rivals = {{&love, 1.8, SAME_PICTURE},
                   {&godot, 1.8, SAME_PICTURE},
                   {&tiles_quads, 3, SAME_PICTURE},
                   {&tiles_floor, 0.5, 1}},
    },
    {
        .name = "tiles/3x",
        .summary = "the same map, enlarged three times.",
        .unit = "tiles",
        .prepare = write_peer_files,
        NEAREST(.zoom = 3),
        .rivals = {{&love, 1.8, SAME_PICTURE}, {&godot, 1.8, SAME_PICTURE}},
    },
    {
        .name = "tiles/eighth",
        .summary = "the same map at an eighth of its size.",
        .unit = "tiles",
        .prepare = write_peer_files,
        NEAREST(.zoom = 1.0 / 8),
        .rivals = {{&love, 15, SAME_PICTURE}, {&godot, 15, SAME_PICTURE}},
    },
    {
        .name = "tiles/whole",
        .summary = "all of the map, at 1/24 of its size.",
        .unit = "tiles",
        .prepare = write_peer_files,
        NEAREST(.zoom = 1.0 / 24),
        .rivals = {{&love, 80, SAME_PICTURE}, {&godot, 80, SAME_PICTURE}},
    },
    {
        .name = "tiles/edit",
        .summary = "one cell changes, and its neighbours follow. Times are a hundredth of a frame with a hundred edits "
                   "all over the map, so they include the upload.",
        .unit = "edits",
        .growth = "map cells",
        .measure = BENCH_HOST,
        .repeats = EDITS_A_STEP,
        .prepare = write_peer_files,
        NEAREST(.zoom = 1, .edits = true),
        .rivals = {{&godot, 100, SAME_PICTURE}},
    },
    {
        .name = "tiles/jump",
        .summary =
            "`tiles/1x` with a camera that jumps in every step, so that nothing of the last frame can be reused.",
        .unit = "tiles",
        .prepare = write_peer_files,
        NEAREST(.zoom = 1, .jumps = true),
        .rivals = {{&love, .tolerance = SAME_PICTURE}},
    },
    {
        .name = "tiles/water",
        .summary = "`tiles/1x` with water that changes its frame in every step, beside the same map without.",
        .unit = "tiles",
        NEAREST(.zoom = 1, .water = true),
        .rivals = {{&tiles_still, .tolerance = 1}},
    },
    {
        .name = "tiles/sharp",
        .summary = "the default filter at a zoom of 2.5, beside nearest sampling.",
        .unit = "tiles",
        DRAWING(.zoom = 2.5, .filter = TSZ_TILEMAP_FILTER_SHARP),
        .rivals = {{&tiles_nearest, .tolerance = 1}},
    },
    {
        .name = "tiles/smooth",
        .summary = "the bilinear filter at a zoom of 2.5, beside nearest sampling.",
        .unit = "tiles",
        DRAWING(.zoom = 2.5, .filter = TSZ_TILEMAP_FILTER_SMOOTH),
        .rivals = {{&tiles_nearest, .tolerance = 1}},
    },
    {
        .name = "tiles/minified",
        .summary = "`tiles/eighth` with the default filter, which does not shimmer, beside nearest sampling.",
        .unit = "tiles",
        DRAWING(.zoom = 1.0 / 8, .filter = TSZ_TILEMAP_FILTER_SHARP, .notes_memory = true),
        .rivals = {{&tiles_nearest, .tolerance = 1}},
    },
    {LOADING(1024)},
    {LOADING(2048)},
    {LOADING(4096)},
    {0},
};
