// A crowd of sprites among the trees and walls of a scrolling map, beside LÖVE.
//
// LÖVE's script reads crowd.png, which is the sheet, and crowd.txt. That has a line for each row of the ground and then
// of what stands on it, with a tile's number for each cell, and a line for each walker with the members of `walker`.
#include <math.h>
#include <stdlib.h>

#include "bench/case.h"
#include "bench/noise.h"
#include "common/picture.h"

enum { WALKERS = 5000, CELL = 16, MAP_SIDE = 128, MIDDLE = CELL * MAP_SIDE / 2, SHEET_SIDE = 128, SWAY_PERIOD = 120 };
enum { GRASS_KINDS = 4, TILE_WALL = GRASS_KINDS + 1, TILE_TREE, WALKER_KINDS = 2, WALKER_FRAMES = 4, FRAME_RATE = 8 };

// x, y, width and height in the sheet. Walkers have a row of frames for each kind, and the wall has 2 x 2 tiles.
static const uint32_t wall_region[4] = {0, 16, 32, 32};
static const uint32_t tree_region[4] = {32, 16, 32, 48};
static const uint32_t walker_region[4] = {0, 64, 16, 24};

// It walks in a circle.
typedef struct walker {
    double middle[2];
    double radius;
    double phase;
} walker;

typedef struct crowd {
    uint32_t count;
    tsz_sprite *sprites;
    double (*positions)[3];
} crowd;

// They fill all that the camera passes over, so about three in four are in view.
static walker walker_of(uint32_t index)
{
    return (walker){{MIDDLE + 1500 * (noise_white(index, 0, 1) - 0.5), MIDDLE + 830 * (noise_white(index, 1, 1) - 0.5)},
                    10 + 30.0 * noise_white(index, 2, 1),
                    2 * M_PI * noise_white(index, 3, 1)};
}

static tsz_cell cell_of(uint32_t layer, uint32_t column, uint32_t row)
{
    if (layer == 0) {
        return 1 + noise_hash(column, row, 2) % GRASS_KINDS;
    }
    if (fabsf(noise_smooth(3, column, row) - 0.5f) < 0.025f) {
        return TILE_WALL;
    }
    return noise_white(column, row, 4) < 0.06f ? TILE_TREE : 0;
}

static void paint_sheet(uint8_t sheet[SHEET_SIDE][SHEET_SIDE][4])
{
    for (uint32_t y = 0; y < SHEET_SIDE; y++) {
        for (uint32_t x = 0; x < SHEET_SIDE; x++) {
            uint32_t color = 0;
            if (y < CELL) {
                color = 0x407838;
            } else if (y < 48 && x < 32) {
                color = x % 31 == 0 || (y - CELL) % 31 == 0 ? 0x282830 : 0x888898;
            } else if (y < 64 && x >= 32 && x < 64) {
                color = hypot(x - 47.5, y - 32.5) < 16 ? 0x185028 : y > 40 && x / 4 == 12 ? 0x604020 : 0;
            } else if (y >= 64 && y < 112 && hypot(x % 16 - 7.5, ((y - 64) % 24 - 11.5) * 0.65) < 7.4) {
                color = (y < 88 ? 0xc04040 : 0x4060d0) + x / 16 * 0x1000;
            }
            for (int i = 0; i < 3; i++) {
                sheet[y][x][i] = color ? (uint8_t)((color >> (16 - 8 * i)) + noise_hash(x, y, 5) % 16) : 0;
            }
            sheet[y][x][3] = color ? UINT8_MAX : 0;
        }
    }
}

static bool write_files(bench_run *run, uint32_t step)
{
    (void)run;
    (void)step;
    static uint8_t sheet[SHEET_SIDE][SHEET_SIDE][4];
    paint_sheet(sheet);
    FILE *file = picture_write("crowd.png", SHEET_SIDE, SHEET_SIDE, sheet[0][0]) ? fopen("crowd.txt", "w") : NULL;
    for (uint32_t i = 0; file && i < 2 * MAP_SIDE * MAP_SIDE; i++) {
        fprintf(file, i % MAP_SIDE == MAP_SIDE - 1 ? "%u\n" : "%u",
                cell_of(i / MAP_SIDE / MAP_SIDE, i % MAP_SIDE, i / MAP_SIDE % MAP_SIDE));
    }
    for (uint32_t i = 0; file && i < WALKERS; i++) {
        walker own = walker_of(i);
        fprintf(file, "%.17g %.17g %.17g %.17g\n", own.middle[0], own.middle[1], own.radius, own.phase);
    }
    return bench_close_file(file);
}

static bool make_crowd(bench_run *run)
{
    static crowd made;
    made.count = WALKERS * run->scale;
    made.sprites = calloc(made.count, sizeof *made.sprites);
    made.positions = calloc(made.count, sizeof *made.positions);
    run->input = &made;
    run->counts.items = made.count;
    return (made.sprites && made.positions) || bench_fail("out of memory");
}

static void free_crowd(bench_run *run)
{
    crowd *own = run->input;
    free(own->sprites);
    free(own->positions);
}

// No position lies half way between two pixels, and no two feet are level, so that both contenders draw one picture.
static void walk(bench_run *run, uint32_t step)
{
    const crowd *own = run->input;
    for (uint32_t i = 0; i < own->count; i++) {
        walker moved = walker_of(i);
        double angle = moved.phase + step / moved.radius;
        own->positions[i][0] = floor(moved.middle[0] + moved.radius * cos(angle));
        own->positions[i][1] = floor(moved.middle[1] + moved.radius * sin(angle)) + 0.4 * (i + 1) / own->count;
    }
}

static bool add_tiles(bench_run *run, tsz_tileset set, tsz_image image)
{
    bool added = true;
    for (uint32_t number = 1; number <= TILE_TREE && added; number++) {
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        tile.image = image;
        tile.at[0] = (number - 1) * CELL;
        if (number >= TILE_WALL) {
            const uint32_t *region = number == TILE_WALL ? wall_region : tree_region;
            tile.layout = number == TILE_WALL ? TSZ_TILE_LAYOUT_2X2 : TSZ_TILE_LAYOUT_1X1;
            for (int i = 0; i < 2; i++) {
                tile.at[i] = region[i];
                tile.size[i] = number == TILE_WALL ? CELL : region[2 + i];
            }
        }
        added = bench_check(run, tsz_tileset_add_tile(run->scene, set, &tile, NULL));
    }
    return added;
}

static bool add_map(bench_run *run, tsz_image image)
{
    static tsz_cell cells[MAP_SIDE * MAP_SIDE];
    tsz_tileset_desc set;
    tsz_tileset_desc_init(&set, sizeof set);
    set.tile_size[0] = set.tile_size[1] = CELL;
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.size[0] = desc.size[1] = MAP_SIDE;
    tsz_tilemap map = 0;
    bool added = bench_check(run, tsz_tileset_create(run->scene, &set, &desc.tileset)) &&
                 add_tiles(run, desc.tileset, image) && bench_check(run, tsz_tilemap_create(run->scene, &desc, &map));
    for (uint32_t index = 0; index < 2 && added; index++) {
        tsz_tilemap_layer layer;
        tsz_tilemap_layer_init(&layer, sizeof layer);
        layer.y_sort = index;
        for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
            cells[i] = cell_of(index, i % MAP_SIDE, i / MAP_SIDE);
        }
        added = bench_check(run, tsz_tilemap_add_layer(run->scene, map, &layer, NULL)) &&
                bench_check(run, tsz_tilemap_set_cells(run->scene, map, index, 0, 0, MAP_SIDE, MAP_SIDE, cells));
    }
    return added;
}

static bool open_ours(bench_run *run)
{
    static uint8_t sheet[SHEET_SIDE][SHEET_SIDE][4];
    const crowd *own = run->input;
    paint_sheet(sheet);
    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    settings.y_axis = TSZ_Y_DOWN;
    tsz_sprite_desc desc;
    tsz_sprite_desc_init(&desc, sizeof desc);
    bool opened = bench_check(run, tsz_scene_set_settings(run->scene, &settings)) &&
                  bench_check(run, tsz_image_create(run->scene, SHEET_SIDE, SHEET_SIDE, sheet[0][0], &desc.image)) &&
                  add_map(run, desc.image);
    desc.frames = WALKER_FRAMES;
    desc.frame_rate = FRAME_RATE;
    for (uint32_t i = 0; i < own->count && opened; i++) {
        for (int k = 0; k < 4; k++) {
            desc.region[k] = walker_region[k] + (k == 1 ? i % WALKER_KINDS * walker_region[3] : 0);
        }
        desc.frame = i / WALKER_KINDS % WALKER_FRAMES;
        opened = bench_check(run, tsz_sprite_create(run->scene, &desc, &own->sprites[i]));
    }
    return opened;
}

static bool draw_ours(bench_run *run, uint32_t step)
{
    const crowd *own = run->input;
    double sway = fmin(step % SWAY_PERIOD, SWAY_PERIOD - step % SWAY_PERIOD) - SWAY_PERIOD / 4.0;
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.zoom = 1;
    camera.center[0] = MIDDLE + 4 * sway;
    camera.center[1] = MIDDLE + 2 * sway;
    run->view.time = bench_time(step);
    return bench_check(run, tsz_scene_move_sprites(run->scene, own->sprites, own->positions[0], own->count)) &&
           bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view)) && bench_draw(run);
}

static const bench_contender files = {.name = "prepare", .step = write_files};
static const bench_contender ours = {.name = "tsuzura", .open = open_ours, .step = draw_ours};
static const bench_contender love = {
    .name = "love",
    .program =
        &(const bench_program){.package = "love", .command = {"love", "@/sprites/love", "@/tiles/engine-hooks.so"}},
};

#define CROWD                                                                                                          \
    .unit = "sprites", .settles = true, .prepare = &files, .setup = make_crowd, .advance = walk,                       \
    .teardown = free_crowd, .ours = &ours
#define SAME_PIXELS 0.0001

const bench_case sprite_cases[] = {
    {.name = "sprites/sorted",
     .summary = "5,000 animated sprites of 16 x 24 texels all move, among the trees and walls of a scrolling map.",
     .growth = "sprites",
     .measure = BENCH_HOST,
     CROWD,
     .rivals = {{&love, 4, SAME_PIXELS, false}}},
    {.name = "sprites/frame",
     .summary = "the same, as a whole frame.",
     .in_window = true,
     CROWD,
     .rivals = {{&love, 1, SAME_PIXELS, false}}},
    {0},
};
