// Loading the world from a Tiled map, stored as Tiled stores large ones: zlib and base64.
#include <stdio.h>
#include <stdlib.h>

#include <zlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"
#include "common/picture.h"

#define MAP_FILE "world.tmx"

static tsz_item loaded;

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

static bool write_layer(FILE *file, int layer, uint32_t side)
{
    const world *source = world_get();
    uLong size = (uLong)side * side * sizeof(uint32_t);
    uLong packed_size = compressBound(size);
    uint32_t *ids = malloc(size);
    uint8_t *packed = malloc(packed_size);
    for (uint32_t row = 0; ids && row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            uint32_t kind = source->kinds[layer][row % WORLD_SIDE][column % WORLD_SIDE];
            ids[row * side + column] = kind * (BLOCK_WIDTH / TILE);
        }
    }
    bool written = ids && packed && compress2(packed, &packed_size, (const Bytef *)ids, size, Z_BEST_SPEED) == Z_OK;
    if (written) {
        fprintf(file, "<layer width='%u' height='%u'><data encoding='base64' compression='zlib'>", side, side);
        write_base64(file, packed, packed_size);
        fputs("</data></layer>\n", file);
    }
    free(ids);
    free(packed);
    return written;
}

bool write_tiled_map(const void *workload)
{
    uint32_t side = ((const tile_workload *)workload)->side;
    FILE *file = fopen(MAP_FILE, "w");
    if (!file) {
        return false;
    }
    fprintf(file,
            "<map version='1.8' orientation='orthogonal' width='%u' height='%u' tilewidth='%d' tileheight='%d'>\n",
            side, side, TILE, TILE);
    fprintf(file, "<tileset firstgid='1' name='art' tilewidth='%d' tileheight='%d'>", TILE, TILE);
    fputs("<image source='art.png'/></tileset>\n", file);
    bool written = picture_write("art.png", ART_WIDTH, ART_HEIGHT, world_get()->art[0][0]);
    for (int layer = 0; layer < WORLD_LAYERS && written; layer++) {
        written = write_layer(file, layer, side);
    }
    written = fputs("</map>\n", file) >= 0 && !ferror(file) && written;
    return fclose(file) == 0 && written;
}

void unload_map(bench_run *run, uint32_t step)
{
    if (step > 0) {
        tsz_object_destroy(run->scene, loaded);
    }
}

static double count_cells(const bench_run *run)
{
    const tile_workload *workload = run->workload;
    return (double)workload->side * workload->side;
}

static bool load_map(bench_run *run, uint32_t step)
{
    (void)step;
    run->counts.items = count_cells(run);
    return bench_check(run, tsz_scene_load(run->scene, MAP_FILE, NULL, &loaded));
}

static void note_memory(bench_run *run)
{
    uint64_t bytes;
    if (tsz_scene_get_memory(run->scene, &bytes) == TSZ_OK) {
        peer_note("bytes a cell in the scene", (double)bytes / count_cells(run));
    }
}

const bench_contender tiles_loader = {.name = "tsuzura", .step = load_map, .close = note_memory};
