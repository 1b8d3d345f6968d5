// The world as files for Godot, with each cell's shape worked out and baked so that a cell is one sprite.
//
// atlas.png     a row of 47 shapes for each kind, each with a rim of one texel that repeats its edge
// layerN.var    a layer's cells as a PoolIntArray, in the form in which a TileMap is saved
// workload.txt  lines of numbers: sizes, the zoom, the item count and the filter; the shapes' masks; the cameras; the
// edits
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"
#include "common/picture.h"

enum {
    SHAPES = 47,
    SLOT = TILE + 2,
    ATLAS_WIDTH = SHAPES * SLOT,
    ATLAS_HEIGHT = WORLD_KINDS * SLOT,
    GODOT_INT_ARRAY = 21,
};

typedef struct shape_table {
    uint8_t masks[SHAPES];
    uint8_t of_joins[256];
} shape_table;

// A diagonal neighbour matters only where both sides next to it join.
static shape_table number_shapes(void)
{
    const uint32_t sides = 0x55;
    shape_table shapes;
    uint8_t count = 0;
    for (uint32_t joins = 0; joins < 256; joins++) {
        uint32_t mask = joins & (sides | (joins << 1 & (joins >> 1 | joins << 7)));
        if (mask == joins) {
            shapes.masks[count] = (uint8_t)mask;
        }
        shapes.of_joins[joins] = mask == joins ? count++ : shapes.of_joins[mask];
    }
    return shapes;
}

static bool write_atlas(const shape_table *shapes)
{
    static uint8_t atlas[ATLAS_HEIGHT][ATLAS_WIDTH][4];
    for (int y = 0; y < ATLAS_HEIGHT; y++) {
        for (int x = 0; x < ATLAS_WIDTH; x++) {
            int u;
            int v;
            int across = (int)fmin(fmax(x % SLOT - 1, 0), TILE - 1);
            int down = (int)fmin(fmax(y % SLOT - 1, 0), TILE - 1);
            quarter_source(shapes->masks[x / SLOT], across / QUARTER + down / QUARTER * 2, &u, &v);
            const uint8_t *texel = world_get()->art[v + down % QUARTER][y / SLOT * BLOCK_WIDTH + u + across % QUARTER];
            for (int channel = 0; channel < 4; channel++) {
                atlas[y][x][channel] = (uint8_t)(channel == 3 ? texel[3] : (texel[channel] * texel[3] + 127) / 255);
            }
        }
    }
    return picture_write("atlas.png", ATLAS_WIDTH, ATLAS_HEIGHT, atlas[0][0]) || bench_close_file(NULL);
}

static bool write_layer(const shape_table *shapes, int layer)
{
    char name[32];
    snprintf(name, sizeof name, "layer%d.var", layer);
    FILE *saved = fopen(name, "wb");
    if (!saved) {
        return bench_close_file(NULL);
    }
    uint32_t head[] = {GODOT_INT_ARRAY, 0};
    fwrite(head, sizeof head, 1, saved);
    for (int row = 0; row < WORLD_SIDE; row++) {
        for (int column = 0; column < WORLD_SIDE; column++) {
            uint8_t kind = world_get()->kinds[layer][row][column];
            uint32_t shape = kind ? shapes->of_joins[world_joins(layer, column, row)] : 0;
            const uint32_t record[] = {(uint32_t)(row << 16 | column), kind, shape};
            head[1] += (uint32_t)fwrite(record, sizeof *record, kind ? 3 : 0, saved);
        }
    }
    fseek(saved, 0, SEEK_SET);
    fwrite(head, sizeof head, 1, saved);
    return bench_close_file(saved);
}

static bool write_numbers(const tile_workload *workload, const shape_table *shapes)
{
    FILE *file = fopen("workload.txt", "w");
    if (!file) {
        return bench_close_file(NULL);
    }
    fprintf(file, "%d %d %d %d %d %d %.17g %.0f %d\n", WORLD_SIDE, WORLD_LAYERS, WORLD_KINDS, TILE, CHUNK,
            workload->edits ? EDITS_A_STEP : 0, workload->view.zoom, world_items(workload),
            !view_is_whole(&workload->view));
    for (int i = 0; i < SHAPES; i++) {
        fprintf(file, "%d ", shapes->masks[i]);
    }
    fputc('\n', file);
    for (uint32_t step = 0; step < CAMERA_PERIOD; step++) {
        double corner[2];
        world_camera(&workload->view, step, corner);
        fprintf(file, "%.17g %.17g ", corner[0], corner[1]);
    }
    fputc('\n', file);
    for (int i = 0; workload->edits && i < EDIT_PERIOD; i++) {
        const world_edit *edit = &world_get()->edits[i];
        fprintf(file, "%d %d %d %d ", edit->layer, edit->column, edit->row, edit->kind);
    }
    fputc('\n', file);
    return bench_close_file(file);
}

static bool write_files(bench_run *run, uint32_t step)
{
    shape_table shapes = number_shapes();
    bool written = tiles_love_files.step(run, step) && write_numbers(run->workload, &shapes);
    // The atlas comes last, and so shows that an earlier case has written the map.
    if (access("atlas.png", R_OK) == 0) {
        return written;
    }
    for (int layer = 0; layer < WORLD_LAYERS && written; layer++) {
        written = write_layer(&shapes, layer);
    }
    return written && write_atlas(&shapes);
}

const bench_contender tiles_engine_files = {.name = "prepare", .step = write_files};
