// The beam cases, and the plugin's part in them.
#include <math.h>
#include <stdlib.h>

#include "bench/beams/chains.h"
#include "bench/beams/cpu.h"
#include "bench/beams/crowd.h"

static bool setup(bench_run *run)
{
    static crowd paths;
    run->input = &paths;
    const beam_workload *workload = run->workload;
    crowd_camera(workload->zoom, run->view.view, run->view.projection);
    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    settings.background[0] = settings.background[1] = settings.background[2] = 0;
    settings.background[3] = 1;
    return (crowd_open(&paths, workload->count * run->scale, workload->navmesh, workload->zoom) ||
            bench_fail("out of memory")) &&
           bench_check(run, tsz_scene_set_settings(run->scene, &settings));
}

static void advance(bench_run *run, uint32_t step)
{
    crowd_advance(run->input, step);
}

static void teardown(bench_run *run)
{
    crowd_close(run->input);
}

static bool make_material(bench_run *run, tsz_beam_material *material)
{
    const beam_workload *workload = run->workload;
    tsz_beam_material_desc desc;
    tsz_beam_material_desc_init(&desc, sizeof desc);
    desc.strands = CROWD_STRANDS;
    desc.radius = CROWD_RADIUS;
    desc.width = CROWD_WIDTH;
    desc.taper = CROWD_TAPER;
    desc.reference_length = CROWD_TURN_LENGTH;
    desc.snap = 1;
    desc.speed = CROWD_SPEED;
    desc.intensity = workload->intensity;
    desc.glow = workload->glow;
    desc.glow_width = GLOW_WIDTH;
    desc.softness = 0;
    desc.pulse = 0;
    desc.segments = workload->segments;
    if (workload->chains) {
        return chain_load(run, &desc.mesh) && bench_check(run, tsz_beam_material_create(run->scene, &desc, material));
    }
    return bench_check(run, tsz_beam_material_create(run->scene, &desc, material)) &&
           bench_check(run, tsz_beam_material_set_colors(run->scene, *material, crowd_colors[0], 2));
}

static bool open_ours(bench_run *run)
{
    const crowd *paths = run->input;
    tsz_beam *beams = run->state = calloc(paths->count, sizeof *beams);
    if (!beams) {
        return bench_fail("out of memory");
    }
    tsz_beam_desc desc;
    tsz_beam_desc_init(&desc, sizeof desc);
    desc.corner_radius = CROWD_CORNER_RADIUS;
    desc.max_deviation = CROWD_MAX_DEVIATION;
    desc.thickness = ((const beam_workload *)run->workload)->chains ? CHAIN_THICKNESS : 1;
    bool made = make_material(run, &desc.material);
    for (uint32_t i = 0; i < paths->count && made; i++) {
        made = bench_check(run, tsz_beam_create(run->scene, &desc, &beams[i]));
    }
    return made;
}

static bool step_ours(bench_run *run, uint32_t step)
{
    (void)step;
    const crowd *paths = run->input;
    run->view.time = paths->time;
    run->counts.items = paths->count;
    return bench_check(run,
                       tsz_beam_set_paths(run->scene, run->state, paths->point_counts, paths->xyz, paths->count)) &&
           bench_draw(run);
}

// Each further crowd stands a few screens to the side.
static bool open_resting(bench_run *run)
{
    const crowd *paths = run->input;
    bool made = open_ours(run) && bench_check(run, tsz_beam_set_paths(run->scene, run->state, paths->point_counts,
                                                                      paths->xyz, paths->count));
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    for (uint32_t i = CROWD_BEAMS; i < paths->count && made; i++) {
        uint32_t number = i / CROWD_BEAMS;
        placement.position[0] = 3.0 * PEER_WIDTH * number;
        made = bench_check(run, tsz_item_set_placement(run->scene, ((const tsz_beam *)run->state)[i], &placement));
    }
    return made;
}

static bool step_resting(bench_run *run, uint32_t step)
{
    run->view.time = ((const crowd *)run->input)->time;
    run->view.origin[0] = 40 * sin(0.1 * step);
    run->counts.items = CROWD_BEAMS;
    return bench_draw(run);
}

static void close_ours(bench_run *run)
{
    free(run->state);
}

static const bench_contender ours = {.name = "tsuzura", .open = open_ours, .step = step_ours, .close = close_ours};
static const bench_contender resting = {
    .name = "tsuzura", .open = open_resting, .step = step_resting, .close = close_ours};

#define OGRE_PEER(paths, segments)                                                                                     \
    {                                                                                                                  \
        .name = "ogre",                                                                                                \
        .program = &(const bench_program){                                                                             \
            .package = "libogre-1.12-dev",                                                                             \
            .command = {"@/beams/ogre-peer", (paths), (segments), "@/beams/chains.vert", "@/beams/ribbons.frag"},      \
            .needs_display = true},                                                                                    \
    }
static const bench_contender ogre = OGRE_PEER("even", "16");
static const bench_contender coarse_ogre = OGRE_PEER("even", "8");
static const bench_contender ogre_on_a_navmesh = OGRE_PEER("navmesh", "16");

// Ogre gets the same points, but turns each ribbon by its neighbours and not by the true tangent. Where four strands
// overlap, as they do on average, that adds up to a few levels.
#define OGRE_TOLERANCE 0.03

#define CROWD_CASE(...)                                                                                                \
    .unit = "beams", .workload = &(const beam_workload){__VA_ARGS__}, .setup = setup, .advance = advance,              \
    .teardown = teardown
#define THIN_BEAMS(...) CROWD_CASE(.count = CROWD_BEAMS, .zoom = 1, .intensity = CROWD_INTENSITY, __VA_ARGS__)
#define WIDE_BEAMS(...)                                                                                                \
    CROWD_CASE(.count = 30, .zoom = 5, .intensity = 0.6f, .rival_segments = CROWD_SEGMENTS_A_TURN, __VA_ARGS__)
#define SAME_SEGMENTS .segments = CROWD_SEGMENTS_A_TURN, .rival_segments = CROWD_SEGMENTS_A_TURN

// Where the plugin chooses its own detail, the rivals' strands lie a fraction of a pixel from its own.
#define SAME_BLOCKS 0.02
// A strip that is wider than its bends are tight folds over itself, and is brighter there.
#define FOLDED_HALO 0.05

const bench_case beam_cases[] = {
    {.name = "beams/moving",
     .summary = "10,000 double helices of four points and 100 px, 64 segments a strand; every path changes each frame.",
     .growth = "beams",
     .measure = BENCH_HOST,
     THIN_BEAMS(SAME_SEGMENTS),
     .ours = &ours,
     .rivals = {{&beams_on_the_cpu, 10, 0.01, false}, {&ogre, 80, OGRE_TOLERANCE, false}}},
    {.name = "beams/navmesh",
     .summary = "the same with paths of 2 to 12 points and legs of 8 to 40 px, 16 segments a turn.",
     .measure = BENCH_HOST,
     THIN_BEAMS(.navmesh = true, SAME_SEGMENTS),
     .ours = &ours,
     .rivals = {{&ogre_on_a_navmesh, 50, OGRE_TOLERANCE, false}}},
    {.name = "beams/frame",
     .summary = "the whole frame of beams/moving, with the same segments and the same picture.",
     .measure = BENCH_FRAME,
     THIN_BEAMS(SAME_SEGMENTS),
     .ours = &ours,
     .rivals = {{&beams_on_the_cpu, .tolerance = 0.01}, {&ogre, 1, OGRE_TOLERANCE, false}}},
    {.name = "beams/lod",
     .summary = "the same frame, with our default detail, which follows the size on screen. The rivals take 8 segments "
                "a turn, "
                "which looks the same.",
     .measure = BENCH_FRAME,
     THIN_BEAMS(.rival_segments = 8),
     .ours = &ours,
     .rivals = {{&beams_on_the_cpu, 1.5, SAME_BLOCKS, true}, {&coarse_ogre, 0, SAME_BLOCKS, true}}},
    {.name = "beams/wide",
     .summary = "30 of those beams, enlarged to strands of 7.5 px, with our default detail. The rival draws plain "
                "strips of 16 "
                "segments a turn.",
     .measure = BENCH_FRAME,
     WIDE_BEAMS(.glow = 0),
     .ours = &ours,
     .rivals = {{&beams_on_the_cpu, 0.9, SAME_BLOCKS, true}}},
    {.name = "beams/glow",
     .summary = "the same with a halo of 19 px, for which the rival draws a second, soft strip.",
     .measure = BENCH_FRAME,
     WIDE_BEAMS(.glow = 0.5f),
     .ours = &ours,
     .rivals = {{&beams_on_the_cpu, 0.9, FOLDED_HALO, true}}},
    {.name = "beams/mesh",
     .summary = "1,000 lit chains of four repeats, with 288 vertices in each; every path changes each frame.",
     .measure = BENCH_HOST,
     .depth = true,
     CROWD_CASE(.count = 1000, .chains = true, .zoom = 1, .intensity = 1),
     .ours = &ours,
     .rivals = {{&chains_on_the_cpu, 20, 0.01, false}}},
    {.name = "beams/resting",
     .summary = "the beams of beams/lod keep their paths, and the camera sways by up to 4 px a step.",
     .growth = "beams, of which 10,000 are in sight",
     .measure = BENCH_HOST,
     THIN_BEAMS(.segments = 0),
     .ours = &resting},
    {0},
};
