#include "terrain/model/probe.h"

#include <math.h>

void probe_init(land_probe *probe, const land *land, const chunk_table *loaded)
{
    probe->land = land;
    probe->loaded = loaded;
    probe->window = NULL;
    probe->first[0] = probe->first[1] = 0;
    probe->cells = 0;
}

// It goes by way of the chunk, so that a position's cell always lies in the position's chunk.
cell_position probe_locate(const land *land, double x, double z)
{
    chunk_key key = land_find_chunk(land, x, z);
    const double position[2] = {x, z};
    const int64_t chunk[2] = {key.x, key.z};
    cell_position located;
    for (int axis = 0; axis < 2; axis++) {
        double cells = (position[axis] - (double)chunk[axis] * land->chunk_size) * land->resolution / land->chunk_size;
        int64_t cell = (int64_t)cells;
        cell = cell < 0 ? 0 : cell < land->resolution ? cell : land->resolution - 1;
        located.cell[axis] = chunk[axis] * land->resolution + cell;
        located.within[axis] = cells - (double)cell;
    }
    return located;
}

static bool window_holds(const land_probe *probe, const int64_t cell[2], int64_t margin)
{
    int64_t x = cell[0] - probe->first[0];
    int64_t z = cell[1] - probe->first[1];
    return probe->window && x >= -margin && z >= -margin && x < probe->cells + margin && z < probe->cells + margin;
}

static void move_window(land_probe *probe, const int64_t cell[2])
{
    const land *land = probe->land;
    chunk_key key = {floor_divide(cell[0], land->resolution), floor_divide(cell[1], land->resolution)};
    const chunk_slot *loaded = chunk_table_find(probe->loaded, key);
    // A whole tile pays only when the queries creep along; scattered ones get a single cell each.
    int64_t cells = loaded ? land->resolution : window_holds(probe, cell, 1) ? PROBE_TILE - 1 : 1;
    probe->cells = cells;
    probe->first[0] = floor_divide(cell[0], cells) * cells;
    probe->first[1] = floor_divide(cell[1], cells) * cells;
    if (loaded) {
        probe->window = ((const land_chunk *)loaded->block)->heights;
        return;
    }
    uint32_t side = (uint32_t)cells + 1;
    noise_grid grid = {{probe->first[0], probe->first[1]}, {side, side}, land->chunk_size, land->resolution};
    land_fill(land, &grid, probe->tile, side);
    probe->window = probe->tile;
}

double probe_height(land_probe *probe, cell_position at, double normal[3])
{
    if (!window_holds(probe, at.cell, 0)) {
        move_window(probe, at.cell);
    }
    int64_t stride = probe->cells + 1;
    const float *near_row = probe->window + (at.cell[1] - probe->first[1]) * stride + (at.cell[0] - probe->first[0]);
    const float *far_row = near_row + stride;
    double u = at.within[0];
    double v = at.within[1];
    double start = near_row[0];
    double fall_x = u >= v ? start - near_row[1] : (double)far_row[0] - far_row[1];
    double fall_z = u >= v ? (double)near_row[1] - far_row[1] : start - far_row[0];
    if (normal) {
        double cell = probe->land->chunk_size / probe->land->resolution;
        double length = sqrt(fall_x * fall_x + cell * cell + fall_z * fall_z);
        normal[0] = fall_x / length;
        normal[1] = cell / length;
        normal[2] = fall_z / length;
    }
    return start - u * fall_x - v * fall_z;
}
