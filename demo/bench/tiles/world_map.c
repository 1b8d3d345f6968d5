// The world as a tsuzura tile map.
#include <math.h>
#include <stdlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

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
            frames[i] = (tsz_tile_frame){.at = {tile.at[0], i * BLOCK_HEIGHT}, .duration = (float)bench_time(1)};
        }
        tile.frames = frames;
        tile.frame_count = water && kind == WATER_KIND ? WATER_FRAMES : 0;
        made = bench_check(run, tsz_tileset_add_terrain(run->scene, *tileset, name, &tile.terrain)) &&
               bench_check(run, tsz_tileset_add_tile(run->scene, *tileset, &tile, NULL));
    }
    return made;
}

static bool paint_layers(bench_run *run, tsz_tilemap map, uint32_t side)
{
    const world *source = world_get();
    tsz_cell *cells = malloc(side * sizeof *cells);
    bool painted = cells || bench_fail("out of memory");
    for (uint32_t layer = 0; layer < WORLD_LAYERS && cells && painted; layer++) {
        painted = bench_check(run, tsz_tilemap_add_layer(run->scene, map, NULL, NULL));
        for (uint32_t row = 0; row < side && painted; row++) {
            for (uint32_t column = 0; column < side; column++) {
                cells[column] = source->kinds[layer][row % WORLD_SIDE][column % WORLD_SIDE];
            }
            painted = bench_check(run, tsz_tilemap_set_cells(run->scene, map, layer, 0, (int32_t)row, side, 1, cells));
        }
    }
    free(cells);
    return painted;
}

static bool make_world(bench_run *run, const map_source *source, placed_map *made)
{
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.size[0] = desc.size[1] = (uint32_t)lround(WORLD_SIDE * sqrt(run->scale));
    bool added = make_tileset(run, source == &world_map_with_water, &desc.tileset) &&
                 bench_check(run, tsz_tilemap_create(run->scene, &desc, &made->map)) &&
                 paint_layers(run, made->map, desc.size[0]) && map_place(run, made);
    // A larger world shows the same cells.
    made->middle[0] = made->middle[1] = WORLD_MIDDLE;
    return added;
}

const map_source world_map = {.file_name = "world", .make = make_world};
const map_source world_map_with_water = {.make = make_world};

bool edit_world(bench_run *run, tsz_tilemap map, uint32_t step)
{
    const world_edit *first = &world_get()->edits[step % (EDIT_PERIOD / EDITS_A_STEP) * EDITS_A_STEP];
    for (const world_edit *edit = first; edit < first + EDITS_A_STEP; edit++) {
        if (!bench_check(run, tsz_tilemap_set_cell(run->scene, map, (uint32_t)edit->layer, edit->column, edit->row,
                                                   (tsz_cell)edit->kind))) {
            return false;
        }
    }
    return true;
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

static bool double_the_side(bench_run *run, tsz_tilemap map)
{
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    if (!bench_check(run, tsz_tilemap_get_desc(run->scene, map, &desc))) {
        return false;
    }
    desc.size[0] = desc.size[1] = 2 * WORLD_SIDE;
    return bench_check(run, tsz_object_destroy(run->scene, map)) &&
           bench_check(run, tsz_tilemap_create(run->scene, &desc, &map)) && paint_layers(run, map, desc.size[0]) &&
           bench_draw(run);
}

// What a larger map adds, which leaves out the art and whatever has the size of the screen.
void note_world_memory(bench_run *run, tsz_tilemap map)
{
    double on_gpu[2];
    double in_all[2];
    if (count_bytes(run, &on_gpu[0], &in_all[0]) && double_the_side(run, map) &&
        count_bytes(run, &on_gpu[1], &in_all[1])) {
        double cells = 3.0 * WORLD_SIDE * WORLD_SIDE;
        peer_note("bytes for each further cell of four layers, on the GPU", (on_gpu[1] - on_gpu[0]) / cells);
        peer_note("the same, in all", (in_all[1] - in_all[0]) / cells);
    }
}
