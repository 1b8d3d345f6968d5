// The world's cases again inside Godot 4, where both contenders run in the engine.
#include <unistd.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

static bool write_files(bench_run *run, uint32_t step)
{
    placed_map placed;
    return tiles_engine_files.step(run, step) &&
           (access("world.json", R_OK) == 0 ||
            (world_map.make(run, &world_map, &placed) && bench_check(run, tsz_scene_save(run->scene, "world.json"))));
}

#define IN_GODOT(node)                                                                                                 \
    &(const bench_program)                                                                                             \
    {                                                                                                                  \
        .package = "bash", .command = {"bash", "@/tiles/godot4/start", (node)}, .needs_display = true                  \
    }

static const bench_contender files = {.name = "prepare-godot4", .step = write_files};
static const bench_contender ours = {.name = "tsuzura-in-godot4", .program = IN_GODOT("Tsuzura2D")};
static const bench_contender rival = {.name = "godot4", .program = IN_GODOT("TileMapLayer")};

#define VIEW(view_name, ...)                                                                                           \
    .name = "tiles/" view_name, .summary = "the same map and camera, with the plugin inside Godot 4.",                 \
    .unit = "cells", .settles = true, .prepare = &files, .ours = &ours, .workload = &(const tile_workload)             \
    {                                                                                                                  \
        &world_map, .view = { __VA_ARGS__ }                                                                            \
    }

const bench_case godot4_tile_cases[] = {
    {VIEW("1x", .zoom = 1), .rivals = {{&rival, 1.5, SAME_PIXELS, false}}},
    {VIEW("3x", .zoom = 3), .rivals = {{&rival, 1, SAME_PIXELS, false}}},
    {VIEW("eighth", .zoom = 1.0 / 8), .rivals = {{&rival, 1, 2 * SAME_BLOCKS, true}}},
    {VIEW("jump", .zoom = 1, .motion = CAMERA_JUMPS), .rivals = {{&rival, 1, SAME_PIXELS, false}}},
    {0},
};
