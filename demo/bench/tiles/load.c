// Loading the world from a Tiled map, stored as Tiled stores large ones: zlib and base64.
#include <math.h>
#include <stdlib.h>

#include <zlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"
#include "common/picture.h"

#define MAP_FILE "world.tmx"
#define GROWN_MAP_FILE "grown.tmx"

static tsz_item loaded;

// A layer's tile numbers, and the same deflated.
typedef struct packed_layer {
    uint32_t *ids;
    uLong size;
    uint8_t *packed;
    uLong packed_size;
} packed_layer;

static uint32_t side_at(uint32_t scale)
{
    return (uint32_t)lround(WORLD_SIDE * sqrt(scale));
}

static void write_base64(FILE *file, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', file);
        }
    }
}

// Free it after a failure too.
static bool pack_layer(packed_layer *made, int layer, uint32_t side)
{
    const world *source = world_get();
    uLong size = (uLong)side * side * sizeof(uint32_t);
    *made = (packed_layer){malloc(size), size, malloc(compressBound(size)), compressBound(size)};
    if (!made->ids || !made->packed) {
        return bench_fail("out of memory");
    }
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            uint32_t kind = source->kinds[layer][row % WORLD_SIDE][column % WORLD_SIDE];
            made->ids[row * side + column] = kind * (BLOCK_WIDTH / TILE);
        }
    }
    return compress2(made->packed, &made->packed_size, (const Bytef *)made->ids, size, Z_BEST_SPEED) == Z_OK ||
           bench_fail("out of memory");
}

static void free_layer(packed_layer *layer)
{
    free(layer->ids);
    free(layer->packed);
}

static bool write_layer(FILE *file, int layer, uint32_t side)
{
    packed_layer cells;
    bool packed = pack_layer(&cells, layer, side);
    if (packed) {
        fprintf(file, "<layer width='%u' height='%u'><data encoding='base64' compression='zlib'>", side, side);
        write_base64(file, cells.packed, cells.packed_size);
        fputs("</data></layer>\n", file);
    }
    free_layer(&cells);
    return packed;
}

static bool write_map(const char *name, uint32_t side)
{
    FILE *file = fopen(name, "w");
    if (!file) {
        return bench_close_file(NULL);
    }
    fprintf(file,
            "<map version='1.8' orientation='orthogonal' width='%u' height='%u' tilewidth='%d' tileheight='%d'>\n",
            side, side, TILE, TILE);
    fprintf(file, "<tileset firstgid='1' name='art' tilewidth='%d' tileheight='%d'>", TILE, TILE);
    fputs("<image source='art.png'/></tileset>\n", file);
    bool written = true;
    for (int layer = 0; layer < WORLD_LAYERS && written; layer++) {
        written = write_layer(file, layer, side);
    }
    fputs("</map>\n", file);
    return bench_close_file(file) && written;
}

static bool write_maps(bench_run *run, uint32_t step)
{
    (void)run;
    (void)step;
    return (picture_write("art.png", ART_WIDTH, ART_HEIGHT, world_get()->art[0][0]) || bench_close_file(NULL)) &&
           write_map(MAP_FILE, side_at(1)) && write_map(GROWN_MAP_FILE, side_at(BENCH_GROWTH));
}

void unload_map(bench_run *run, uint32_t step)
{
    (void)step;
    if (loaded) {
        tsz_object_destroy(run->scene, loaded);
    }
}

static double count_cells(const bench_run *run)
{
    return (double)side_at(run->scale) * side_at(run->scale);
}

static bool load_map(bench_run *run, uint32_t step)
{
    (void)step;
    run->counts.items = count_cells(run);
    return bench_check(run, tsz_scene_load(run->scene, run->scale == 1 ? MAP_FILE : GROWN_MAP_FILE, NULL, &loaded));
}

static void note_memory(bench_run *run)
{
    uint64_t bytes;
    if (tsz_scene_get_memory(run->scene, &bytes) == TSZ_OK) {
        peer_note("bytes a cell in the scene", (double)bytes / count_cells(run));
    }
}

static packed_layer rival_layers[WORLD_LAYERS];

static bool open_inflater(bench_run *run)
{
    bool packed = true;
    for (int layer = 0; layer < WORLD_LAYERS && packed; layer++) {
        packed = pack_layer(&rival_layers[layer], layer, WORLD_SIDE);
    }
    run->counts.items = count_cells(run);
    return packed;
}

static bool inflate_layers(bench_run *run, uint32_t step)
{
    (void)run;
    (void)step;
    for (packed_layer *layer = rival_layers; layer < rival_layers + WORLD_LAYERS; layer++) {
        if (uncompress((Bytef *)layer->ids, &layer->size, layer->packed, layer->packed_size) != Z_OK) {
            return bench_fail("zlib cannot inflate what it deflated");
        }
    }
    return true;
}

static void close_inflater(bench_run *run)
{
    (void)run;
    for (int layer = 0; layer < WORLD_LAYERS; layer++) {
        free_layer(&rival_layers[layer]);
    }
}

const bench_contender tiles_tiled_file = {.name = "prepare", .step = write_maps};
const bench_contender tiles_inflater = {
    .name = "zlib", .open = open_inflater, .step = inflate_layers, .close = close_inflater};
const bench_contender tiles_loader = {.name = "tsuzura", .step = load_map, .close = note_memory};
