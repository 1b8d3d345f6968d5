// The world as a tsuzura tile map.
#include <math.h>
#include <stdlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

static const double steps_a_second = 60;

static struct {
    tsz_tilemap map;
    uint32_t side;
} drawn;

static bool make_tileset(bench_run *run, bool water, tsz_tileset *tileset)
{
    tsz_tileset_desc desc;
    tsz_tileset_desc_init(&desc, sizeof desc);
    desc.tile_size[0] = desc.tile_size[1] = TILE;
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    tile.layout = TSZ_TILE_LAYOUT_2X3;
    bool made =
        bench_check(run, tsz_image_create(run->scene, ART_WIDTH, ART_HEIGHT, world_get()->art[0][0], &tile.image)) &&
        bench_check(run, tsz_tileset_create(run->scene, &desc, tileset));
    for (uint32_t kind = 1; kind <= WORLD_KINDS && made; kind++) {
        tsz_tile_frame frames[WATER_FRAMES];
        const char name[] = {(char)('a' + kind), 0};
        tile.at[0] = (kind - 1) * BLOCK_WIDTH;
        // A new frame in every step is the hardest that it gets.
        for (uint32_t i = 0; i < WATER_FRAMES; i++) {
            frames[i] = (tsz_tile_frame){.at = {tile.at[0], i * BLOCK_HEIGHT}, .duration = (float)(1 / steps_a_second)};
        }
        tile.frames = frames;
        tile.frame_count = water && kind == WATER_KIND ? WATER_FRAMES : 0;
        made = bench_check(run, tsz_tileset_add_terrain(run->scene, *tileset, name, &tile.terrain)) &&
               bench_check(run, tsz_tileset_add_tile(run->scene, *tileset, &tile, NULL));
    }
    return made;
}

static bool paint_layers(bench_run *run)
{
    const world *source = world_get();
    tsz_cell *cells = malloc(drawn.side * sizeof *cells);
    bool painted = cells || bench_fail("out of memory");
    for (uint32_t layer = 0; layer < WORLD_LAYERS && cells && painted; layer++) {
        painted = bench_check(run, tsz_tilemap_add_layer(run->scene, drawn.map, NULL, NULL));
        for (uint32_t row = 0; row < drawn.side && painted; row++) {
            for (uint32_t column = 0; column < drawn.side; column++) {
                cells[column] = source->kinds[layer][row % WORLD_SIDE][column % WORLD_SIDE];
            }
            painted = bench_check(
                run, tsz_tilemap_set_cells(run->scene, drawn.map, layer, 0, (int32_t)row, drawn.side, 1, cells));
        }
    }
    free(cells);
    return painted;
}

static bool open_map(bench_run *run, uint32_t filter, bool water)
{
    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    settings.y_axis = TSZ_Y_DOWN;
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.size[0] = desc.size[1] = drawn.side = (uint32_t)lround(WORLD_SIDE * sqrt(run->scale));
    desc.filter = filter;
    return bench_check(run, tsz_scene_set_settings(run->scene, &settings)) && make_tileset(run, water, &desc.tileset) &&
           bench_check(run, tsz_tilemap_create(run->scene, &desc, &drawn.map)) && paint_layers(run);
}

static bool open_ours(bench_run *run)
{
    const tile_workload *workload = run->workload;
    return open_map(run, workload->filter, workload->water);
}

static bool open_plain(bench_run *run)
{
    return open_map(run, TSZ_TILEMAP_FILTER_NEAREST, false);
}

static bool edit_cells(bench_run *run, uint32_t step)
{
    const world_edit *first = &world_get()->edits[step % (EDIT_PERIOD / EDITS_A_STEP) * EDITS_A_STEP];
    for (const world_edit *edit = first; edit < first + EDITS_A_STEP; edit++) {
        if (!bench_check(run, tsz_tilemap_set_cell(run->scene, drawn.map, (uint32_t)edit->layer, edit->column,
                                                   edit->row, (tsz_cell)edit->kind))) {
            return false;
        }
    }
    return true;
}

static bool draw_map(bench_run *run, uint32_t step)
{
    const tile_workload *workload = run->workload;
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.zoom = workload->zoom;
    world_camera(workload, step, camera.center);
    camera.center[0] += 0.5 * PEER_WIDTH / workload->zoom;
    camera.center[1] += 0.5 * PEER_HEIGHT / workload->zoom;
    run->view.time = step / steps_a_second;
    return (!workload->edits || edit_cells(run, step)) &&
           bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view)) && bench_draw(run);
}

static bool count_bytes(bench_run *run, double *on_gpu, double *in_all)
{
    tsz_renderer_stats stats = {.struct_size = sizeof stats};
    uint64_t scene_bytes = 0;
    bool counted = bench_draw(run) && tsz_renderer_get_stats(run->renderer, &stats) == TSZ_OK &&
                   tsz_scene_get_memory(run->scene, &scene_bytes) == TSZ_OK;
    *on_gpu = (double)stats.gpu_bytes;
    *in_all = (double)(stats.gpu_bytes + stats.cpu_bytes + scene_bytes);
    return counted;
}

static bool double_the_side(bench_run *run)
{
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    if (!bench_check(run, tsz_tilemap_get_desc(run->scene, drawn.map, &desc))) {
        return false;
    }
    desc.size[0] = desc.size[1] = drawn.side *= 2;
    return bench_check(run, tsz_object_destroy(run->scene, drawn.map)) &&
           bench_check(run, tsz_tilemap_create(run->scene, &desc, &drawn.map)) && paint_layers(run) && bench_draw(run);
}

// What a larger map adds, which leaves out the art and whatever has the size of the screen.
static void note_memory(bench_run *run)
{
    const tile_workload *workload = run->workload;
    double on_gpu[2];
    double in_all[2];
    if (workload->notes_memory && run->scale == 1 && count_bytes(run, &on_gpu[0], &in_all[0]) && double_the_side(run) &&
        count_bytes(run, &on_gpu[1], &in_all[1])) {
        double cells = (double)drawn.side * drawn.side - WORLD_SIDE * WORLD_SIDE;
        peer_note("bytes for each further cell of four layers, on the GPU", (on_gpu[1] - on_gpu[0]) / cells);
        peer_note("the same, in all", (in_all[1] - in_all[0]) / cells);
    }
}

const bench_contender tiles_ours = {.name = "tsuzura", .open = open_ours, .step = draw_map, .close = note_memory};
const bench_contender tiles_nearest = {.name = "nearest", .open = open_plain, .step = draw_map};
const bench_contender tiles_still = {.name = "still", .open = open_plain, .step = draw_map};
