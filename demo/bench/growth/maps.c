// The growth cases of tilesets and tile maps.
#include "bench/growth/contenders.h"

enum { TILE_KEYS = 2000, MAP_OBJECTS = 5000, MAP_LAYERS = 400, MAP_SIDE = 8, TILE_SIDE = 16, KEY_SIZE = 24 };

static tsz_tileset tileset;
static tsz_tilemap map;

static const char *key_of(uint32_t index, char *key)
{
    snprintf(key, KEY_SIZE, "tile %u", index);
    return key;
}

static bool add_keyed_tiles(bench_run *run)
{
    bool added = bench_check(run, tsz_tileset_create(run->scene, NULL, &tileset));
    for (uint32_t i = 0; i < TILE_KEYS * run->scale && added; i++) {
        char key[KEY_SIZE];
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        tile.key = key_of(i, key);
        added = bench_check(run, tsz_tileset_add_tile(run->scene, tileset, &tile, NULL));
    }
    return added;
}

static bool find_tiles(bench_run *run, uint32_t step)
{
    (void)step;
    bool found = true;
    for (uint32_t i = 0; i < TILE_KEYS * run->scale && found; i++) {
        char key[KEY_SIZE];
        uint32_t number = 0;
        found = bench_check(run, tsz_tileset_find_tile(run->scene, tileset, key_of(i, key), &number)) &&
                (number == i + 1 || bench_fail("a key gave another tile"));
    }
    return found;
}

static bool make_map(bench_run *run)
{
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.tileset = tileset;
    desc.size[0] = desc.size[1] = MAP_SIDE;
    return bench_check(run, tsz_tilemap_create(run->scene, &desc, &map));
}

static bool add_object_layer(bench_run *run)
{
    tsz_tilemap_layer layer;
    tsz_tilemap_layer_init(&layer, sizeof layer);
    layer.type = TSZ_TILEMAP_LAYER_OBJECTS;
    return make_map(run) && bench_check(run, tsz_tilemap_add_layer(run->scene, map, &layer, NULL));
}

void refill_objects(bench_run *run, uint32_t step)
{
    (void)step;
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    for (uint32_t i = 0; i < MAP_OBJECTS * run->scale; i++) {
        tsz_map_object_add(run->scene, map, &object, NULL);
    }
}

static bool remove_objects(bench_run *run, uint32_t step)
{
    (void)step;
    bool removed = true;
    for (uint32_t i = 0; i < MAP_OBJECTS * run->scale && removed; i++) {
        removed = bench_check(run, tsz_map_object_remove(run->scene, map, 0));
    }
    return removed;
}

static bool add_layers(bench_run *run)
{
    uint8_t art[TILE_SIDE * TILE_SIDE * 4];
    for (size_t i = 0; i < sizeof art; i++) {
        art[i] = (uint8_t)(i % 4 == 3 ? UINT8_MAX / 2 : i);
    }
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    bool added = bench_check(run, tsz_image_create(run->scene, TILE_SIDE, TILE_SIDE, art, &tile.image)) &&
                 bench_check(run, tsz_tileset_create(run->scene, NULL, &tileset)) &&
                 bench_check(run, tsz_tileset_add_tile(run->scene, tileset, &tile, NULL)) && make_map(run);
    for (uint32_t i = 0; i < MAP_LAYERS * run->scale && added; i++) {
        int32_t cell = (int32_t)(i % (MAP_SIDE * MAP_SIDE));
        added = bench_check(run, tsz_tilemap_add_layer(run->scene, map, NULL, NULL)) &&
                bench_check(run, tsz_tilemap_set_cell(run->scene, map, i, cell % MAP_SIDE, cell / MAP_SIDE, 1));
    }
    return added && aim_at_origin(run, 1);
}

static bool draw_layers(bench_run *run, uint32_t step)
{
    run->view.time = bench_time(step);
    return bench_draw(run);
}

const bench_contender growth_tile_keys = {.name = "tsuzura", .open = add_keyed_tiles, .step = find_tiles};
const bench_contender growth_object_removal = {.name = "tsuzura", .open = add_object_layer, .step = remove_objects};
const bench_contender growth_layers = {.name = "tsuzura", .open = add_layers, .step = draw_layers};
