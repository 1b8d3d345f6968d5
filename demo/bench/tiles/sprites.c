// Every cell, tile object and image becomes one sprite, with an autotile's shape worked out beforehand. Cells are
// batched in square chunks, and neighbouring layers share their chunks where no art leaves its cell. Objects are
// batched in the order in which they are drawn. Only the public API is used, so this is also a check of the plugin's
// picture.
#include "bench/tiles/sprites.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "bench/tiles/layers.h"
#include "bench/tiles/sprite_art.h"
#include "bench/tiles/sprite_file.h"

enum {
    CHUNK_TEXELS = 512,
    LEAST_CHUNK_CELLS = 8,
    MOST_CHUNK_CELLS = 32,
    OBJECTS_IN_A_BATCH = 256,
    TURNS = TSZ_CELL_TURN_60 | TSZ_CELL_TURN_120,
};

#define ANY_LAYER UINT32_MAX

// A quad that was written for a cell's value on a layer. For ANY_LAYER, only its picture was.
typedef struct known_quad {
    uint32_t key[3]; // The layer, the value and the joins.
    uint32_t number;
    sprite_quad quad;
} known_quad;

typedef struct exporter {
    bench_run *run;
    tsz_tilemap map;
    tsz_tilemap_desc desc; // With its cell size filled in.
    tsz_tile *tiles;       // By number, with their sizes filled in.
    uint32_t tile_count;
    sprite_file file;
    void *known; // A search tree of known_quad.
    bool failed;
} exporter;

// A sprite that waits to be sorted.
typedef struct pending {
    double order[2];
    double position[2];
    const known_quad *quad; // Of a cell.
    uint32_t object;
} pending;

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((known_quad){0}).key);
}

static int compare_pending(const void *first, const void *second)
{
    const double *a = ((const pending *)first)->order;
    const double *b = ((const pending *)second)->order;
    int key = a[0] == b[0];
    return (a[key] > b[key]) - (a[key] < b[key]);
}

// Sets `fresh` if the caller has to fill it in. Null if memory is short.
static known_quad *look_up(exporter *out, uint32_t layer, tsz_cell cell, uint32_t joins, bool *fresh)
{
    known_quad wanted = {.key = {layer, cell, joins}};
    known_quad **found = (known_quad **)tfind(&wanted, &out->known, compare_keys);
    *fresh = false;
    if (found) {
        return *found;
    }
    known_quad *added = malloc(sizeof *added);
    if (!added || !tsearch(memcpy(added, &wanted, sizeof wanted), &out->known, compare_keys)) {
        free(added);
        out->failed = !bench_fail("out of memory");
        return NULL;
    }
    *fresh = true;
    return added;
}

static const tsz_tile *tile_of(const exporter *out, tsz_cell cell)
{
    return &out->tiles[cell & TSZ_CELL_TILE_MASK];
}

static bool has_art(const tsz_tile *tile)
{
    return tile->image || tile->frame_count > 0;
}

static bool follows_neighbours(const tsz_tile *tile, tsz_cell cell)
{
    return tile->layout == TSZ_TILE_LAYOUT_DUAL ||
           (tile->layout != TSZ_TILE_LAYOUT_1X1 && !(cell & TSZ_CELL_SHAPE_MASK));
}

static uint32_t add_picture(exporter *out, const tsz_tile *tile, tsz_cell cell, uint32_t joins, const uint32_t *repeat)
{
    uint32_t frames = tile->frame_count > 0 ? tile->frame_count : 1;
    for (uint32_t i = 0; i < frames && !out->failed; i++) {
        float duration = tile->frame_count > 0 ? tile->frames[i].duration : 0;
        sprite_file_add_row(&out->file, TABLE_FRAMES, &duration, sizeof duration);
        out->failed = !write_sprite_art(out->run, out->file.pixels, tile, i, cell, joins);
    }
    const float row[] = {(float)tile->size[0], (float)tile->size[1], (float)frames, (float)repeat[0], (float)repeat[1]};
    return sprite_file_add_row(&out->file, TABLE_PICTURES, row, sizeof row);
}

static void tint_quad(sprite_quad *quad, const tsz_tilemap_layer *layer, float opacity)
{
    quad->color[3] = layer->tint[3] * layer->opacity * opacity;
    for (int i = 0; i < 3; i++) {
        quad->color[i] = layer->tint[i] * quad->color[3];
    }
}

static void turn(float vector[2], double degrees)
{
    double x = vector[0];
    double y = vector[1];
    double angle = degrees * M_PI / 180;
    vector[0] = (float)(x * cos(angle) - y * sin(angle));
    vector[1] = (float)(x * sin(angle) + y * cos(angle));
}

// From the bottom left corner of a cell's box.
static sprite_quad shape_quad(exporter *out, tsz_cell cell, uint32_t joins)
{
    const tsz_tile *tile = tile_of(out, cell);
    cell &= follows_neighbours(tile, cell) ? TSZ_CELL_TILE_MASK : UINT32_MAX;
    bool fresh;
    known_quad *art = look_up(out, ANY_LAYER, cell & (TSZ_CELL_TILE_MASK | TSZ_CELL_SHAPE_MASK), joins, &fresh);
    if (fresh) {
        art->number = add_picture(out, tile, cell, joins, (const uint32_t[2]){0});
    }
    int swapped = (cell & TSZ_CELL_FLIP_DIAGONAL) != 0;
    const float signs[2] = {cell & TSZ_CELL_FLIP_X ? -1.0f : 1.0f, cell & TSZ_CELL_FLIP_Y ? -1.0f : 1.0f};
    sprite_quad quad = {
        .picture = art ? (float)art->number : 0,
        .texels = {(float)tile->size[0], (float)tile->size[1]},
        .corner = {tile->offset[0] + tile->draw_size[swapped] / 2, tile->offset[1] - tile->draw_size[!swapped] / 2},
    };
    for (int i = 0; i < 2; i++) {
        quad.edges[i][i ^ swapped] = tile->draw_size[i] * signs[i ^ swapped];
        turn(quad.edges[i], 60.0 * (cell & TURNS) / TSZ_CELL_TURN_60);
        quad.corner[0] -= quad.edges[i][0] / 2;
        quad.corner[1] -= quad.edges[i][1] / 2;
    }
    return quad;
}

static const known_quad *quad_of_cell(exporter *out, const shown_layer *layer, tsz_cell cell, uint32_t joins)
{
    bool fresh;
    known_quad *known = look_up(out, layer->index, cell, joins, &fresh);
    if (fresh) {
        known->quad = shape_quad(out, cell, joins);
        tint_quad(&known->quad, &layer->desc, 1);
        known->number = sprite_file_add_row(&out->file, TABLE_QUADS, &known->quad, sizeof known->quad);
    }
    return known;
}

// Columns and rows count from 0 here.
static tsz_cell cell_at(const exporter *out, const shown_layer *layer, int32_t x, int32_t y)
{
    tsz_cell cell = 0;
    tsz_tilemap_get_cell(out->run->scene, out->map, layer->index, out->desc.first_cell[0] + x,
                         out->desc.first_cell[1] + y, &cell);
    return cell;
}

static bool joins_edge(const tsz_tile *tile)
{
    return tile->edge == TSZ_TILE_EDGE_AUTOMATIC ? tile->layout != TSZ_TILE_LAYOUT_2X2
                                                 : tile->edge == TSZ_TILE_EDGE_JOINED;
}

static bool joins_tile(const exporter *out, uint32_t number, uint32_t other)
{
    bool joined = number == other;
    for (uint32_t i = 0; i < out->tiles[number].join_count; i++) {
        joined |= out->tiles[number].joins[i] == other;
    }
    return joined;
}

static uint32_t joins_of_cell(const exporter *out, const shown_layer *layer, uint32_t number, int32_t x, int32_t y)
{
    const uint32_t sides = 0x55;
    uint32_t joins = 0;
    for (int i = 0; i < 8; i++) {
        int32_t column = x + neighbour_offsets[i][0];
        int32_t row = y + neighbour_offsets[i][1];
        bool outside = (uint32_t)column >= out->desc.size[0] || (uint32_t)row >= out->desc.size[1];
        bool joined = outside ? joins_edge(&out->tiles[number])
                              : joins_tile(out, number, cell_at(out, layer, column, row) & TSZ_CELL_TILE_MASK);
        joins |= (uint32_t)joined << i;
    }
    // A diagonal neighbour matters only where both sides next to it join.
    return joins & (sides | (joins << 1 & (joins >> 1 | joins << 7)));
}

// The four cells about the top left corner of one, or 0 if the dual tile is in none of them.
static uint32_t joins_of_corner(const exporter *out, const shown_layer *layer, uint32_t number, int32_t x, int32_t y)
{
    uint32_t joins = 0;
    bool present = false;
    for (int i = 0; i < 4; i++) {
        int32_t at[2] = {x - 1 + i % 2, y - 1 + i / 2};
        for (int axis = 0; axis < 2 && joins_edge(&out->tiles[number]); axis++) {
            at[axis] += (at[axis] < 0) - (at[axis] >= (int32_t)out->desc.size[axis]);
        }
        uint32_t other = cell_at(out, layer, at[0], at[1]) & TSZ_CELL_TILE_MASK;
        joins |= (uint32_t)joins_tile(out, number, other) << i;
        present |= other == number;
    }
    return present ? joins : 0;
}

// With `dual`, the number of a dual tile, it is that tile's quad on the cell's corner. Null if there is none.
static const known_quad *quad_at(exporter *out, const shown_layer *layer, uint32_t dual, int32_t x, int32_t y)
{
    if (dual) {
        uint32_t joins = joins_of_corner(out, layer, dual, x, y);
        return joins ? quad_of_cell(out, layer, dual, joins) : NULL;
    }
    tsz_cell cell = cell_at(out, layer, x, y);
    const tsz_tile *tile = tile_of(out, cell);
    if (!has_art(tile) || tile->layout == TSZ_TILE_LAYOUT_DUAL) {
        return NULL;
    }
    bool automatic = follows_neighbours(tile, cell);
    return quad_of_cell(out, layer, cell, automatic ? joins_of_cell(out, layer, cell & TSZ_CELL_TILE_MASK, x, y) : 0);
}

// 1 or -1: which way cells follow each other along an axis.
static int direction(const tsz_tilemap_desc *desc, int axis)
{
    uint32_t order = desc->orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL ? desc->cell_order : 0;
    uint32_t backward = axis == 0 ? TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN : TSZ_TILEMAP_CELL_ORDER_RIGHT_UP;
    return order == backward || order == TSZ_TILEMAP_CELL_ORDER_LEFT_UP ? -1 : 1;
}

static pending place_cell(const exporter *out, const shown_layer *layer, bool dual, int32_t x, int32_t y)
{
    const tsz_tilemap_desc *desc = &out->desc;
    double center[3] = {0};
    tsz_tilemap_get_cell_center(out->run->scene, out->map, desc->first_cell[0] + x, desc->first_cell[1] + y, center);
    pending placed = {.order = {direction(desc, 1) * center[1], direction(desc, 0) * center[0]}};
    for (int axis = 0; axis < 2; axis++) {
        double half = desc->cell_size[axis] / 2.0;
        bool on_corner = dual && (axis == 1 || desc->orientation != TSZ_TILEMAP_ORIENTATION_ISOMETRIC);
        placed.position[axis] =
            center[axis] + (axis ? half : -half) + layer->desc.offset[axis] - (on_corner ? floor(half) : 0);
    }
    return placed;
}

static void add_chunk(exporter *out, const shown_layer *layer, uint32_t dual, const int32_t first[2], int32_t side)
{
    pending sprites[MOST_CHUNK_CELLS * MOST_CHUNK_CELLS];
    size_t count = 0;
    for (int32_t y = first[1]; y < first[1] + side && y <= (int32_t)out->desc.size[1]; y++) {
        for (int32_t x = first[0]; x < first[0] + side && x <= (int32_t)out->desc.size[0]; x++) {
            const known_quad *quad = quad_at(out, layer, dual, x, y);
            if (quad) {
                sprites[count] = place_cell(out, layer, dual, x, y);
                sprites[count++].quad = quad;
            }
        }
    }
    qsort(sprites, count, sizeof *sprites, compare_pending);
    for (size_t i = 0; i < count; i++) {
        sprite_file_add_sprite(&out->file, sprites[i].position, &sprites[i].quad->quad, sprites[i].quad->number);
    }
}

static void add_chunks(exporter *out, const shown_layer *layers, uint32_t layer_count, uint32_t dual)
{
    double cell_side = sqrt((double)out->desc.cell_size[0] * out->desc.cell_size[1]);
    int32_t side = (int32_t)fmin(fmax(CHUNK_TEXELS / cell_side, LEAST_CHUNK_CELLS), MOST_CHUNK_CELLS);
    const int32_t counts[2] = {(int32_t)out->desc.size[0] / side + 1, (int32_t)out->desc.size[1] / side + 1};
    for (int32_t i = 0; i < counts[0] * counts[1] && !out->failed; i++) {
        int32_t first[2] = {i % counts[0], i / counts[0]};
        for (int axis = 0; axis < 2; axis++) {
            first[axis] = side * (direction(&out->desc, axis) > 0 ? first[axis] : counts[axis] - 1 - first[axis]);
        }
        for (uint32_t layer = 0; layer < layer_count; layer++) {
            add_chunk(out, &layers[layer], dual, first, side);
        }
        sprite_file_end_batch(&out->file, layers->desc.parallax);
    }
}

static bool layer_uses(const exporter *out, const shown_layer *layer, uint32_t number)
{
    for (uint32_t i = 0; i < out->desc.size[0] * out->desc.size[1]; i++) {
        tsz_cell cell = cell_at(out, layer, (int32_t)(i % out->desc.size[0]), (int32_t)(i / out->desc.size[0]));
        if ((cell & TSZ_CELL_TILE_MASK) == number) {
            return true;
        }
    }
    return false;
}

static bool stays_in_cells(const exporter *out, const shown_layer *layer)
{
    const uint32_t *box = out->desc.cell_size;
    bool stays =
        layer->desc.type == TSZ_TILEMAP_LAYER_TILES && out->desc.orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL;
    for (uint32_t i = 0; stays && i < out->desc.size[0] * out->desc.size[1]; i++) {
        tsz_cell cell = cell_at(out, layer, (int32_t)(i % out->desc.size[0]), (int32_t)(i / out->desc.size[0]));
        const tsz_tile *tile = tile_of(out, cell);
        int swapped = (cell & TSZ_CELL_FLIP_DIAGONAL) != 0;
        stays = tile->draw_size[swapped] <= (float)box[0] && tile->draw_size[!swapped] <= (float)box[1] &&
                tile->offset[0] == 0 && tile->offset[1] == 0 && !(cell & TURNS) && tile->layout != TSZ_TILE_LAYOUT_DUAL;
    }
    return stays;
}

static bool move_together(const tsz_tilemap_layer *a, const tsz_tilemap_layer *b)
{
    return a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] && a->parallax[0] == b->parallax[0] &&
           a->parallax[1] == b->parallax[1];
}

// Takes the first layer and those that can share its chunks, and returns their number.
static uint32_t add_tile_layers(exporter *out, const shown_layer *layers, uint32_t count)
{
    for (uint32_t number = 1; number <= out->tile_count; number++) {
        if (out->tiles[number].layout == TSZ_TILE_LAYOUT_DUAL && layer_uses(out, layers, number)) {
            add_chunks(out, layers, 1, number);
        }
    }
    uint32_t taken = 1;
    bool shares = stays_in_cells(out, layers);
    while (shares && taken < count && move_together(&layers->desc, &layers[taken].desc) &&
           stays_in_cells(out, &layers[taken])) {
        taken++;
    }
    add_chunks(out, layers, taken, 0);
    return taken;
}

static void add_own_quad(exporter *out, const shown_layer *layer, const sprite_quad *quad, const double position[2])
{
    const double moved[2] = {position[0] + layer->desc.offset[0], position[1] + layer->desc.offset[1]};
    sprite_file_add_sprite(&out->file, moved, quad, sprite_file_add_row(&out->file, TABLE_QUADS, quad, sizeof *quad));
}

static void add_object(exporter *out, const shown_layer *layer, uint32_t index)
{
    tsz_map_object object = {.struct_size = sizeof object};
    tsz_map_object_get(out->run->scene, out->map, index, &object);
    const float *size = tile_of(out, object.cell)->draw_size;
    sprite_quad quad = shape_quad(out, object.cell, 0);
    quad.corner[0] -= object.anchor[0] * size[0];
    quad.corner[1] += (1 - object.anchor[1]) * size[1];
    float *vectors[] = {quad.corner, quad.edges[0], quad.edges[1]};
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 2; axis++) {
            vectors[i][axis] *= object.size[axis] != 0 ? object.size[axis] / size[axis] : 1;
        }
        turn(vectors[i], object.rotation);
    }
    tint_quad(&quad, &layer->desc, object.opacity);
    add_own_quad(out, layer, &quad, object.position);
}

static void add_objects(exporter *out, const shown_layer *layer)
{
    uint32_t total = 0;
    tsz_map_part_get_count(out->run->scene, out->map, TSZ_MAP_PART_OBJECT, &total);
    pending *objects = calloc(total + 1, sizeof *objects);
    if (!objects) {
        out->failed = !bench_fail("out of memory");
        return;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        tsz_map_object object = {.struct_size = sizeof object};
        tsz_map_object_get(out->run->scene, out->map, i, &object);
        if (object.parent == layer->index && object.type == TSZ_MAP_OBJECT_TILE && object.visible &&
            has_art(tile_of(out, object.cell))) {
            objects[count++] = (pending){.order = {layer->desc.sort_objects ? object.position[1] : 0, i}, .object = i};
        }
    }
    qsort(objects, count, sizeof *objects, compare_pending);
    for (size_t i = 0; i < count; i++) {
        add_object(out, layer, objects[i].object);
        if ((i + 1) % OBJECTS_IN_A_BATCH == 0 || i + 1 == count) {
            sprite_file_end_batch(&out->file, layer->desc.parallax);
        }
    }
    free(objects);
}

// A repeating image is one quad, which reaches past all that any view sees.
static void add_image(exporter *out, const shown_layer *layer, const double middle[2])
{
    const tsz_tilemap_layer *desc = &layer->desc;
    const double reach = 4 * PEER_WIDTH;
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    tile.image = desc->image;
    tsz_image_get_pixels(out->run->scene, tile.image, &tile.size[0], &tile.size[1], NULL);
    sprite_quad quad = {.picture = (float)add_picture(out, &tile, 0, 0, desc->repeat)};
    double position[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        double side = tile.size[axis];
        double seen = middle[axis] - (1 - desc->parallax[axis]) * (middle[axis] - out->desc.parallax_origin[axis]);
        position[axis] = desc->repeat[axis] ? side * floor((seen - desc->offset[axis] - reach) / side) : 0;
        quad.edges[axis][axis] = quad.texels[axis] = (float)(side + (desc->repeat[axis] ? 2 * reach : 0));
    }
    tint_quad(&quad, desc, 1);
    add_own_quad(out, layer, &quad, position);
    sprite_file_end_batch(&out->file, desc->parallax);
}

static bool read_tiles(exporter *out)
{
    tsz_scene *scene = out->run->scene;
    tsz_tileset_desc tileset = {.struct_size = sizeof tileset, .tile_size = {1, 1}};
    if (out->desc.tileset) {
        tsz_tileset_get_desc(scene, out->desc.tileset, &tileset);
        tsz_map_part_get_count(scene, out->desc.tileset, TSZ_MAP_PART_TILE, &out->tile_count);
    }
    out->tiles = calloc(out->tile_count + 1, sizeof *out->tiles);
    if (!out->tiles) {
        return bench_fail("out of memory");
    }
    for (uint32_t number = 1; number <= out->tile_count; number++) {
        tsz_tile *tile = &out->tiles[number];
        tile->struct_size = sizeof *tile;
        tsz_tileset_get_tile(scene, out->desc.tileset, number, tile);
        for (int axis = 0; axis < 2; axis++) {
            tile->size[axis] = tile->size[axis] ? tile->size[axis] : tileset.tile_size[axis];
            tile->draw_size[axis] = tile->draw_size[axis] != 0 ? tile->draw_size[axis] : (float)tile->size[axis];
        }
    }
    // Tiled gives a staggered or hexagonal cell even sides.
    uint32_t even = out->desc.orientation >= TSZ_TILEMAP_ORIENTATION_STAGGERED ? ~1u : ~0u;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t *side = &out->desc.cell_size[axis];
        *side = (*side ? *side : tileset.tile_size[axis]) & even;
    }
    return true;
}

static void add_layers(exporter *out, const placed_map *placed)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    tsz_scene_get_settings(out->run->scene, &settings);
    const float *color = settings.background;
    const float *origin = out->desc.parallax_origin;
    const float row[] = {color[0] * color[3],      color[1] * color[3],      color[2] * color[3], color[3],
                         (float)placed->middle[0], (float)placed->middle[1], origin[0],           origin[1]};
    sprite_file_add_row(&out->file, TABLE_MAP, row, sizeof row);

    uint32_t count = 0;
    shown_layer *layers = list_shown_layers(out->run, out->map, &count);
    if (!layers) {
        out->failed = true;
        return;
    }
    for (uint32_t i = 0; i < count && !out->desc.parallax; i++) {
        layers[i].desc.parallax[0] = layers[i].desc.parallax[1] = 1;
    }
    for (uint32_t i = 0; i < count && !out->failed; i++) {
        if (layers[i].desc.type == TSZ_TILEMAP_LAYER_TILES) {
            i += add_tile_layers(out, &layers[i], count - i) - 1;
        } else if (layers[i].desc.type == TSZ_TILEMAP_LAYER_OBJECTS) {
            add_objects(out, &layers[i]);
        } else if (layers[i].desc.image) {
            add_image(out, &layers[i], placed->middle);
        }
    }
    free(layers);
}

bool write_map_as_sprites(bench_run *run, const placed_map *placed, const char *name)
{
    exporter out = {.run = run, .map = placed->map, .desc.struct_size = sizeof out.desc};
    tsz_placement hidden;
    tsz_placement_init(&hidden, sizeof hidden);
    hidden.visible = 0;
    bool ready = sprite_file_open(&out.file, name) &&
                 bench_check(run, tsz_item_set_placement(run->scene, out.map, &hidden)) &&
                 bench_check(run, tsz_tilemap_get_desc(run->scene, out.map, &out.desc)) && read_tiles(&out);
    if (ready) {
        add_layers(&out, placed);
    }
    tdestroy(out.known, free);
    free(out.tiles);
    return sprite_file_close(&out.file, name, ready && !out.failed);
}
