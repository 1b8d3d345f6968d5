// The growth cases of shapes and beams.
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "bench/growth/contenders.h"
#include "bench/noise.h"
#include "bench/shapes/shapes.h"

enum {
    COAST_NODES = 10000,
    ALTERNATING_ITEMS = 4000,
    SHAPES = 2000,
    MOVED_ONE_IN = 100,
    LEVELS = 5,
    LEVEL_NODES = 2000,
    GRID_COLUMNS = 100,
    GRID_SPACING = 3,
    GRID_ZOOM = 40,
    QUERY_PAUSE_NANOSECONDS = 50000,
};

static tsz_shape shapes[SHAPES * BENCH_GROWTH];
static tsz_beam added_beam;
static tsz_shape_design design;

// Octaves of noise down to the distance between two nodes, each a little over half as strong as the last.
static double fractal_radius(uint32_t node, uint32_t count)
{
    double radius = 1;
    double strength = 0.3;
    for (uint32_t bays = 4; bays <= count; bays *= 2) {
        double place = (double)node * bays / count;
        uint32_t before = (uint32_t)place;
        double share = place - before;
        double noise = (1 - share) * noise_white(bays, before, 0) + share * noise_white(bays, (before + 1) % bays, 0);
        radius += strength * (2 * noise - 1);
        strength *= 0.6;
    }
    return radius;
}

static bool add_coast(bench_run *run, uint32_t count, double size, tsz_shape *shape)
{
    tsz_shape_node *nodes = calloc(count, sizeof *nodes);
    if (!nodes) {
        return bench_fail("out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        double angle = FULL_TURN * i / count;
        double radius = size * fractal_radius(i, count);
        nodes[i] = (tsz_shape_node){.at = {(float)(radius * cos(angle)), (float)(radius * sin(angle))}};
    }
    tsz_shape_desc desc;
    tsz_shape_desc_init(&desc, sizeof desc);
    desc.design = design;
    bool added = bench_check(run, tsz_shape_create(run->scene, &desc, shape)) &&
                 bench_check(run, tsz_shape_set_outlines(run->scene, *shape, nodes, count, NULL, 0));
    free(nodes);
    return added;
}

static bool open_coast(bench_run *run)
{
    return add_coast(run, COAST_NODES * run->scale, 1000, &shapes[0]);
}

static bool build_coast(bench_run *run, uint32_t step)
{
    tsz_shape_node node = {0};
    tsz_shape_get_node(run->scene, shapes[0], 0, &node);
    node.at[0] += step % 2 ? -0.1F : 0.1F;
    uint32_t triangles = 0;
    return bench_check(run, tsz_shape_set_node(run->scene, shapes[0], 0, &node)) &&
           bench_check(run, tsz_shape_get_triangles(run->scene, shapes[0], 0, NULL, 0, &triangles));
}

// Only the first rows and columns are in sight.
static bool place_in_grid(bench_run *run, tsz_item item, uint32_t index, double shift)
{
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    uint32_t row = index / GRID_COLUMNS;
    placement.position[0] = GRID_SPACING * (index % GRID_COLUMNS) + shift;
    placement.position[1] = GRID_SPACING * row;
    return bench_check(run, tsz_item_set_placement(run->scene, item, &placement));
}

static bool add_small_shape(bench_run *run, uint32_t index, tsz_shape *shape)
{
    const uint32_t nodes = 8;
    return add_coast(run, nodes, 1, shape) && place_in_grid(run, *shape, index, 0);
}

static bool add_beam(bench_run *run, uint32_t index, tsz_beam *beam)
{
    return bench_check(run, tsz_beam_create(run->scene, NULL, beam)) &&
           bench_check(run, tsz_beam_set_path(run->scene, *beam, (const float[]){-1, 0, 0, 1, 0, 0}, 2)) &&
           place_in_grid(run, *beam, index, 0);
}

static bool open_alternating(bench_run *run)
{
    bool added = true;
    for (uint32_t i = 0; i < ALTERNATING_ITEMS * run->scale && added; i += 2) {
        added = add_beam(run, i, &added_beam) && add_small_shape(run, i + 1, &shapes[0]);
    }
    return added && aim_at_origin(run, GRID_ZOOM);
}

// The last one goes, so that the scene keeps its size.
static bool replace_beam(bench_run *run, uint32_t step)
{
    (void)step;
    return bench_check(run, tsz_object_destroy(run->scene, added_beam)) && add_beam(run, 0, &added_beam) &&
           bench_draw(run);
}

static bool open_shapes(bench_run *run)
{
    bool added = true;
    for (uint32_t i = 0; i < SHAPES * run->scale && added; i++) {
        added = add_small_shape(run, i, &shapes[i]);
    }
    return added && aim_at_origin(run, GRID_ZOOM);
}

static bool move_shapes(bench_run *run, uint32_t step)
{
    bool moved = true;
    for (uint32_t i = 0; i < SHAPES * run->scale && moved; i += MOVED_ONE_IN) {
        uint32_t index = i + noise_hash(i, 0, 0) % MOVED_ONE_IN;
        moved = place_in_grid(run, shapes[index], index, step % 2 ? 0.2 : -0.2);
    }
    return moved && bench_draw(run);
}

// The first shape is the one that the game asks about, and the levels follow it.
static bool open_levels(bench_run *run)
{
    return make_three_layers(run, &design) && add_small_shape(run, 0, &shapes[0]) && aim_at_origin(run, 1);
}

void replace_levels(bench_run *run, uint32_t step)
{
    for (uint32_t i = 1; i <= LEVELS * run->scale; i++) {
        if (step > 0) {
            tsz_object_destroy(run->scene, shapes[i]);
        }
        add_coast(run, LEVEL_NODES, 300 + i, &shapes[i]);
    }
}

typedef struct game_thread {
    tsz_scene *scene;
    clockid_t drawing_clock;
    atomic_bool drawn;
    double longest_wait_ms;
} game_thread;

static void *keep_querying(void *argument)
{
    game_thread *game = argument;
    while (!atomic_load(&game->drawn)) {
        double area;
        double start = peer_clock_ms(game->drawing_clock);
        tsz_shape_get_area(game->scene, shapes[0], 0, &area);
        game->longest_wait_ms = fmax(game->longest_wait_ms, peer_clock_ms(game->drawing_clock) - start);
        nanosleep(&(struct timespec){.tv_nsec = QUERY_PAUSE_NANOSECONDS}, NULL);
    }
    return NULL;
}

static bool draw_while_queried(bench_run *run, uint32_t step)
{
    (void)step;
    game_thread game = {.scene = run->scene};
    pthread_t thread;
    if (pthread_getcpuclockid(pthread_self(), &game.drawing_clock) != 0 ||
        pthread_create(&thread, NULL, keep_querying, &game) != 0) {
        return bench_fail("the game's thread cannot be started");
    }
    bool drawn = bench_draw(run);
    atomic_store(&game.drawn, true);
    pthread_join(thread, NULL);
    peer_set_host_time(game.longest_wait_ms);
    return drawn;
}

const bench_contender growth_coast = {.name = "tsuzura", .open = open_coast, .step = build_coast};
const bench_contender growth_alternating_items = {.name = "tsuzura", .open = open_alternating, .step = replace_beam};
const bench_contender growth_moved_shapes = {.name = "tsuzura", .open = open_shapes, .step = move_shapes};
const bench_contender growth_query_wait = {.name = "tsuzura", .open = open_levels, .step = draw_while_queried};
