// The world's cases again inside Phaser and PixiJS, where both contenders run in the engine, in Chromium.
#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

#define IN_BROWSER(contender, ...)                                                                                     \
    &(const bench_contender)                                                                                           \
    {                                                                                                                  \
        .name = (contender),                                                                                           \
        .program =                                                                                                     \
            &(const bench_program){.package = "nodejs", .command = {"node", "@/tiles/web/start.mjs", __VA_ARGS__}},    \
    }

// Without mipmaps, a rival that is zoomed out sees a few of the texels under each pixel.
#define IN_ENGINE(engine, title, view_name, target, ...)                                                               \
    {                                                                                                                  \
        .name = "tiles/" view_name, .summary = "the same map and camera, with the plugin inside " title ".",           \
        .unit = "cells", .settles = true, .workload = &(const tile_workload){&world_map, .view = {__VA_ARGS__}},       \
        .prepare = &tiles_engine_files, .ours = IN_BROWSER("tsuzura-in-" engine, engine, "ours"),                      \
        .rivals = {{IN_BROWSER(engine, engine, "rival"), target, 2 * SAME_BLOCKS, true}},                              \
    }

#define IN_BOTH(...) IN_ENGINE("phaser", "Phaser", __VA_ARGS__), IN_ENGINE("pixi", "PixiJS", __VA_ARGS__)

const bench_case web_tile_cases[] = {
    IN_BOTH("1x", 1.5, .zoom = 1),
    IN_BOTH("3x", 1, .zoom = 3),
    IN_BOTH("eighth", 1, .zoom = 1.0 / 8),
    IN_BOTH("jump", 1, .zoom = 1, .motion = CAMERA_JUMPS),
    {0},
};
