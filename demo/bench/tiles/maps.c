// Maps of the kinds that games have, beside the dense orthogonal world. They and their art are generated.
#include "bench/tiles/maps.h"

#include <math.h>
#include <stdlib.h>

#include "bench/noise.h"

enum { MOST_LAYERS = 10, VARIANTS = 6 };

typedef enum silhouette { SQUARE, DIAMOND, HEXAGON, ROUND, TREE } silhouette;

typedef struct layer_recipe {
    silhouette art;
    uint32_t size[2]; // 0 ends the list.
    float threshold;  // Cells are filled where smooth noise lies below this.
    uint32_t props;   // In place of cells, this many tile objects.
    float translucency;
} layer_recipe;

typedef struct map_recipe {
    uint32_t orientation;
    uint32_t size[2];
    uint32_t cell_size[2];
    layer_recipe layers[MOST_LAYERS];
} map_recipe;

// x and y run from -1 to 1 over the picture.
static float opacity_at(silhouette art, float x, float y)
{
    switch (art) {
    case DIAMOND:
        return fabsf(x) + fabsf(y) <= 1.03f;
    case HEXAGON:
        return 0.5f * fabsf(x) + fabsf(y) <= 1.02f;
    case ROUND:
        return fminf(fmaxf(6 * (1 - hypotf(x, y)), 0), 1);
    case TREE:
        return y < 0.55f ? fabsf(x) < 0.55f * (y + 1) : fabsf(x) < 0.15f && y < 0.85f;
    default:
        return 1;
    }
}

// Lit from the left, so that a wrong flip shows.
static void paint_art(const layer_recipe *layer, uint32_t seed, uint8_t *rgba)
{
    for (uint32_t i = 0; i < layer->size[0] * layer->size[1]; i++, rgba += 4) {
        uint32_t row = i / layer->size[0];
        float x = (2 * (float)(i % layer->size[0]) + 1) / (float)layer->size[0] - 1;
        float y = (2 * (float)row + 1) / (float)layer->size[1] - 1;
        float light = 20 * noise_white(seed, i, 0) - 20 * x;
        for (uint32_t channel = 0; channel < 3; channel++) {
            float color = 40 + 120 * noise_white(seed / VARIANTS, channel, 1) + 40 * noise_white(seed, channel, 2);
            rgba[channel] = (uint8_t)(color + light);
        }
        rgba[3] = (uint8_t)(UINT8_MAX * opacity_at(layer->art, x, y));
    }
}

static bool add_tiles(bench_run *run, tsz_tileset tileset, const layer_recipe *layer, uint32_t index)
{
    uint8_t *rgba = malloc((size_t)4 * layer->size[0] * layer->size[1]);
    if (!rgba) {
        return bench_fail("out of memory");
    }
    bool added = true;
    for (uint32_t variant = 0; variant < VARIANTS && added; variant++) {
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        tile.size[0] = layer->size[0];
        tile.size[1] = layer->size[1];
        paint_art(layer, index * VARIANTS + variant, rgba);
        added = bench_check(run, tsz_image_create(run->scene, tile.size[0], tile.size[1], rgba, &tile.image)) &&
                bench_check(run, tsz_tileset_add_tile(run->scene, tileset, &tile, NULL));
    }
    free(rgba);
    return added;
}

static tsz_cell choose_cell(uint32_t layer, uint32_t place)
{
    uint32_t bits = noise_hash(layer, place, 3);
    return (1 + layer * VARIANTS + (bits >> 8) % VARIANTS) | (bits & 3 ? 0 : TSZ_CELL_FLIP_X);
}

static bool add_props(bench_run *run, tsz_tilemap map, const map_recipe *recipe, uint32_t layer)
{
    tsz_map_object prop;
    tsz_map_object_init(&prop, sizeof prop);
    prop.type = TSZ_MAP_OBJECT_TILE;
    prop.parent = layer;
    prop.anchor[1] = 1;
    bool added = true;
    for (uint32_t i = 0; i < recipe->layers[layer].props && added; i++) {
        prop.cell = choose_cell(layer, i);
        for (uint32_t axis = 0; axis < 2; axis++) {
            prop.position[axis] = noise_hash(layer, i, axis) % (recipe->size[axis] * recipe->cell_size[axis]);
        }
        added = bench_check(run, tsz_map_object_add(run->scene, map, &prop, NULL));
    }
    return added;
}

static bool add_layer(bench_run *run, tsz_tilemap map, const map_recipe *recipe, uint32_t index)
{
    const layer_recipe *layer = &recipe->layers[index];
    tsz_tilemap_layer desc;
    tsz_tilemap_layer_init(&desc, sizeof desc);
    desc.type = layer->props ? TSZ_TILEMAP_LAYER_OBJECTS : TSZ_TILEMAP_LAYER_TILES;
    desc.opacity = 1 - layer->translucency;
    bool added = bench_check(run, tsz_tilemap_add_layer(run->scene, map, &desc, NULL));
    for (uint32_t i = 0; i < recipe->size[0] * recipe->size[1] && added; i++) {
        uint32_t column = i % recipe->size[0];
        uint32_t row = i / recipe->size[0];
        // Three times as fine as the world's patches, as these cells are larger.
        if (noise_smooth(index, 3 * column, 3 * row) < layer->threshold) {
            added = bench_check(run, tsz_tilemap_set_cell(run->scene, map, index, (int32_t)column, (int32_t)row,
                                                          choose_cell(index, i)));
        }
    }
    return added && add_props(run, map, recipe, index);
}

static bool make_map(bench_run *run, const map_source *source, placed_map *made)
{
    const map_recipe *recipe = source->recipe;
    tsz_tileset_desc tiles;
    tsz_tileset_desc_init(&tiles, sizeof tiles);
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.orientation = recipe->orientation;
    desc.hex_side = recipe->orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL ? recipe->cell_size[1] / 2 : 0;
    for (int axis = 0; axis < 2; axis++) {
        desc.size[axis] = recipe->size[axis];
        tiles.tile_size[axis] = recipe->cell_size[axis];
    }
    bool added = bench_check(run, tsz_tileset_create(run->scene, &tiles, &desc.tileset)) &&
                 bench_check(run, tsz_tilemap_create(run->scene, &desc, &made->map));
    for (uint32_t i = 0; i < MOST_LAYERS && recipe->layers[i].size[0] && added; i++) {
        added = add_tiles(run, desc.tileset, &recipe->layers[i], i) && add_layer(run, made->map, recipe, i);
    }
    return added && map_place(run, made);
}

bool map_place(bench_run *run, placed_map *placed)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    tsz_scene_get_settings(run->scene, &settings);
    settings.y_axis = TSZ_Y_DOWN;
    double low[3] = {0};
    double high[3] = {0};
    bool found = bench_check(run, tsz_scene_set_settings(run->scene, &settings)) &&
                 bench_check(run, tsz_item_get_bounds(run->scene, placed->map, low, high));
    placed->middle[0] = floor((low[0] + high[0]) / 2);
    placed->middle[1] = floor((low[1] + high[1]) / 2);
    return found;
}

#define OWN_MAP(name, summary, ...)                                                                                    \
    {                                                                                                                  \
        name, name, summary, make_map, &(const map_recipe)                                                             \
        {                                                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }
#define LARGE(art, share)                                                                                              \
    {                                                                                                                  \
        art, {64, 64}, .threshold = (share)                                                                            \
    }

const map_source own_maps[OWN_MAP_COUNT] = {
    OWN_MAP("isometric", "128 x 128 diamonds of 64 x 32 texels, with trees three cells tall on a second layer.",
            TSZ_TILEMAP_ORIENTATION_ISOMETRIC, {128, 128}, {64, 32},
            {{DIAMOND, {64, 32}, .threshold = 1}, {TREE, {64, 96}, .threshold = 0.25f}}),
    OWN_MAP("hexagonal", "128 x 128 hexagons of 56 x 64 texels, a quarter of which have a tree on a second layer.",
            TSZ_TILEMAP_ORIENTATION_HEXAGONAL, {128, 128}, {56, 64},
            {{HEXAGON, {56, 64}, .threshold = 1}, {TREE, {56, 64}, .threshold = 0.34f}}),
    OWN_MAP("sparse", "a platform game's one layer of 256 x 64 cells of 32 texels, a tenth of them filled.",
            TSZ_TILEMAP_ORIENTATION_ORTHOGONAL, {256, 64}, {32, 32}, {{SQUARE, {32, 32}, .threshold = 0.21f}}),
    OWN_MAP("props", "256 x 256 cells of 16 texels under 12,000 tile objects of two sizes, which are sorted by y.",
            TSZ_TILEMAP_ORIENTATION_ORTHOGONAL, {256, 256}, {16, 16},
            {{SQUARE, {16, 16}, .threshold = 1}, {ROUND, {20, 14}, .props = 6000}, {TREE, {32, 48}, .props = 6000}}),
    OWN_MAP("layered",
            "64 x 64 cells of 64 texels in ten layers: one full, and nine that are a tenth to "
            "a third full.",
            TSZ_TILEMAP_ORIENTATION_ORTHOGONAL, {64, 64}, {64, 64},
            {LARGE(SQUARE, 1),
             LARGE(SQUARE, 0.4f),
             LARGE(ROUND, 0.34f),
             LARGE(ROUND, 0.3f),
             LARGE(SQUARE, 0.21f),
             LARGE(ROUND, 0.21f),
             LARGE(TREE, 0.3f),
             LARGE(ROUND, 0.21f),
             LARGE(TREE, 0.21f),
             {ROUND, {64, 64}, .threshold = 0.3f, .translucency = 0.5f}}),
};
