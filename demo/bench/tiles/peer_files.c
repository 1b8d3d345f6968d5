// The world as files for LÖVE and Godot, with each cell's shape worked out and baked so that a cell is one sprite.
//
// atlas.png     a row of 47 shapes for each kind
// cells.bytes   for each layer, row and column: the kind and the shape
// layerN.var    the same as a Godot PoolIntArray, in the form in which a TileMap is saved
// workload.txt  lines of numbers: the sizes, the zoom and the item count; the shapes' masks; the cameras; the edits
#include <stdio.h>
#include <stdlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"
#include "common/picture.h"

enum {
    SHAPES = 47,
    ATLAS_WIDTH = SHAPES * TILE,
    ATLAS_HEIGHT = WORLD_KINDS * TILE,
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
            quarter_source(shapes->masks[x / TILE], x / QUARTER % 2 + y / QUARTER % 2 * 2, &u, &v);
            const uint8_t *texel = world_get()->art[v + y % QUARTER][y / TILE * BLOCK_WIDTH + u + x % QUARTER];
            for (int channel = 0; channel < 4; channel++) {
                atlas[y][x][channel] = (uint8_t)(channel == 3 ? texel[3] : (texel[channel] * texel[3] + 127) / 255);
            }
        }
    }
    return picture_write("atlas.png", ATLAS_WIDTH, ATLAS_HEIGHT, atlas[0][0]);
}

static bool finish(FILE *file)
{
    bool sound = file && !ferror(file);
    return file && fclose(file) == 0 && sound;
}

static bool write_layer(FILE *cells, const shape_table *shapes, int layer)
{
    char name[32];
    snprintf(name, sizeof name, "layer%d.var", layer);
    FILE *saved = fopen(name, "wb");
    if (!saved) {
        return false;
    }
    uint32_t head[] = {GODOT_INT_ARRAY, 0};
    fwrite(head, sizeof head, 1, saved);
    for (int row = 0; row < WORLD_SIDE; row++) {
        for (int column = 0; column < WORLD_SIDE; column++) {
            uint8_t kind = world_get()->kinds[layer][row][column];
            const uint8_t cell[] = {kind, kind ? shapes->of_joins[world_joins(layer, column, row)] : 0};
            const uint32_t record[] = {(uint32_t)(row << 16 | column), kind, cell[1]};
            fwrite(cell, sizeof cell, 1, cells);
            head[1] += (uint32_t)fwrite(record, sizeof *record, kind ? 3 : 0, saved);
        }
    }
    bool written = fseek(saved, 0, SEEK_SET) == 0 && fwrite(head, sizeof head, 1, saved) == 1;
    return finish(saved) && written;
}

static bool write_cells(const shape_table *shapes)
{
    FILE *cells = fopen("cells.bytes", "wb");
    bool written = cells;
    for (int layer = 0; layer < WORLD_LAYERS && written; layer++) {
        written = write_layer(cells, shapes, layer);
    }
    return finish(cells) && written;
}

static bool write_numbers(const tile_workload *workload, const shape_table *shapes)
{
    FILE *file = fopen("workload.txt", "w");
    if (!file) {
        return false;
    }
    fprintf(file, "%d %d %d %d %d %d %.17g %.0f\n", WORLD_SIDE, WORLD_LAYERS, WORLD_KINDS, TILE, CHUNK,
            workload->edits ? EDITS_A_STEP : 0, workload->zoom, world_items(workload));
    for (int i = 0; i < SHAPES; i++) {
        fprintf(file, "%d ", shapes->masks[i]);
    }
    fputc('\n', file);
    for (uint32_t step = 0; step < CAMERA_PERIOD; step++) {
        double corner[2];
        world_camera(workload, step, corner);
        fprintf(file, "%.17g %.17g ", corner[0], corner[1]);
    }
    fputc('\n', file);
    for (int i = 0; workload->edits && i < EDIT_PERIOD; i++) {
        const world_edit *edit = &world_get()->edits[i];
        fprintf(file, "%d %d %d %d ", edit->layer, edit->column, edit->row, edit->kind);
    }
    fputc('\n', file);
    return finish(file);
}

bool write_peer_files(const void *workload)
{
    static bool map_written;
    shape_table shapes = number_shapes();
    map_written = map_written || (write_atlas(&shapes) && write_cells(&shapes));
    return map_written && write_numbers(workload, &shapes);
}
