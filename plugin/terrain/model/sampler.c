#include "terrain/model/sampler.h"

#include <math.h>

void sampler_init(height_sampler *sampler, const height_field *field, const chunk_table *loaded)
{
    sampler->field = field;
    sampler->loaded = loaded;
    sampler->window = NULL;
    sampler->first[0] = sampler->first[1] = 0;
    sampler->cells = 0;
}

// It goes by way of the chunk, so that a position's cell always lies in the position's chunk.
cell_position sampler_locate(const height_field *field, double x, double z)
{
    chunk_key key = height_field_find_chunk(field, x, z);
    const double position[2] = {x, z};
    const int64_t chunk[2] = {key.x, key.z};
    cell_position located;
    for (int axis = 0; axis < 2; axis++) {
        double cells =
            (position[axis] - (double)chunk[axis] * field->chunk_size) * field->resolution / field->chunk_size;
        int64_t cell = (int64_t)cells;
        cell = cell < 0 ? 0 : cell < field->resolution ? cell : field->resolution - 1;
        located.cell[axis] = chunk[axis] * field->resolution + cell;
        located.within[axis] = cells - (double)cell;
    }
    return located;
}

static bool window_holds(const height_sampler *sampler, const int64_t cell[2], int64_t margin)
{
    int64_t x = cell[0] - sampler->first[0];
    int64_t z = cell[1] - sampler->first[1];
    return sampler->window && x >= -margin && z >= -margin && x < sampler->cells + margin &&
           z < sampler->cells + margin;
}

static void move_window(height_sampler *sampler, const int64_t cell[2])
{
    const height_field *field = sampler->field;
    chunk_key key = {floor_divide(cell[0], field->resolution), floor_divide(cell[1], field->resolution)};
    const chunk_slot *loaded = chunk_table_find(sampler->loaded, key);
    // A whole tile pays only when the queries creep along; scattered ones get a single cell each.
    int64_t cells = loaded ? field->resolution : window_holds(sampler, cell, 1) ? SAMPLER_TILE - 1 : 1;
    sampler->cells = cells;
    sampler->first[0] = floor_divide(cell[0], cells) * cells;
    sampler->first[1] = floor_divide(cell[1], cells) * cells;
    if (loaded) {
        sampler->window = ((const terrain_chunk *)loaded->block)->heights;
        return;
    }
    uint32_t side = (uint32_t)cells + 1;
    noise_grid grid = {{sampler->first[0], sampler->first[1]}, {side, side}, field->chunk_size, field->resolution};
    height_field_fill(field, &grid, sampler->tile, side);
    sampler->window = sampler->tile;
}

double sampler_height(height_sampler *sampler, cell_position at, double normal[3])
{
    if (!window_holds(sampler, at.cell, 0)) {
        move_window(sampler, at.cell);
    }
    int64_t stride = sampler->cells + 1;
    const float *near_row =
        sampler->window + (at.cell[1] - sampler->first[1]) * stride + (at.cell[0] - sampler->first[0]);
    const float *far_row = near_row + stride;
    double u = at.within[0];
    double v = at.within[1];
    double start = near_row[0];
    double fall_x = u >= v ? start - near_row[1] : (double)far_row[0] - far_row[1];
    double fall_z = u >= v ? (double)near_row[1] - far_row[1] : start - far_row[0];
    if (normal) {
        double cell = sampler->field->chunk_size / sampler->field->resolution;
        double length = sqrt(fall_x * fall_x + cell * cell + fall_z * fall_z);
        normal[0] = fall_x / length;
        normal[1] = cell / length;
        normal[2] = fall_z / length;
    }
    return start - u * fall_x - v * fall_z;
}

bool sampler_is_hole(const height_sampler *sampler, cell_position at)
{
    const height_field *field = sampler->field;
    if (field->tiles[PLANE_HOLES].slots.count == 0 && !heightmap_is_alone(&field->heightmap)) {
        return false;
    }
    noise_grid grid = {{at.cell[0], at.cell[1]}, {1, 1}, field->chunk_size, field->resolution};
    uint8_t hole;
    return height_field_fill_holes(field, &grid, &hole, 1);
}

void sampler_paint(const height_sampler *sampler, cell_position at, float weights[TSZ_TERRAIN_LAYER_LIMIT])
{
    const height_field *field = sampler->field;
    noise_grid grid = {{at.cell[0], at.cell[1]}, {2, 2}, field->chunk_size, field->resolution};
    paint_texel corners[4];
    height_field_fill_paint(field, &grid, corners, 2);
    float u = (float)at.within[0];
    float v = (float)at.within[1];
    for (int i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
        float before = (float)corners[0].weights[i] + (float)(corners[1].weights[i] - corners[0].weights[i]) * u;
        float after = (float)corners[2].weights[i] + (float)(corners[3].weights[i] - corners[2].weights[i]) * u;
        weights[i] = (before + (after - before) * v) / UINT8_MAX;
    }
}
