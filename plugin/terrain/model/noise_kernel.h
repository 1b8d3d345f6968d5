// The noise of one tile, written once for every instruction set so that all of them round alike. The file that
// includes it supplies KERNEL, to go before each function, and the type `lanes` of eight floats with its operations.
//
// Along a lattice row, the two gradients on either side of a column blend to a + b * dz. So the hashing is done once
// for each lattice point, and a sample between two rows costs only three products and three sums.
#ifndef TERRAIN_MODEL_NOISE_KERNEL_H
#define TERRAIN_MODEL_NOISE_KERNEL_H

#include <string.h>

#include "terrain/model/noise.h"

enum { LANE_COUNT = 8, PADDED_TILE = NOISE_TILE + LANE_COUNT, GRADIENT_COUNT = 32, GRADIENT_SHIFT = 59 };

// The x of unit vectors at even angles, none along an axis. Each one's z is the x of a quarter turn before.
static const float gradient_x[GRADIENT_COUNT] = {
    0.99518473f,  0.95694034f,  0.88192126f,  0.77301045f,  0.63439328f,  0.47139674f,  0.29028468f,  0.09801714f,
    -0.09801714f, -0.29028468f, -0.47139674f, -0.63439328f, -0.77301045f, -0.88192126f, -0.95694034f, -0.99518473f,
    -0.99518473f, -0.95694034f, -0.88192126f, -0.77301045f, -0.63439328f, -0.47139674f, -0.29028468f, -0.09801714f,
    0.09801714f,  0.29028468f,  0.47139674f,  0.63439328f,  0.77301045f,  0.88192126f,  0.95694034f,  0.99518473f,
};

// Where the samples along one axis fall in an octave's lattice. A run is the samples within one lattice cell.
typedef struct lattice_axis {
    float within[PADDED_TILE];
    float fade[PADDED_TILE];
    int64_t run_cell[NOISE_TILE];
    uint32_t run_start[NOISE_TILE + 1];
    uint32_t run_count;
} lattice_axis;

typedef struct lattice_row {
    float a[PADDED_TILE];
    float b[PADDED_TILE];
} lattice_row;

// Only the part within a cell becomes a float, which is why the noise is as fine far out as at the origin.
KERNEL void locate(lattice_axis *axis, const double *positions, uint32_t count, double frequency, double offset)
{
    uint32_t runs = 0;
    double cell_start = 0;
    for (uint32_t i = 0; i < count; i++) {
        double place = positions[i] * frequency + offset;
        if (i == 0 || place - cell_start >= 1) {
            int64_t cell = floor_to_integer(place);
            cell_start = (double)cell;
            axis->run_cell[runs] = cell;
            axis->run_start[runs++] = i;
        }
        axis->within[i] = (float)(place - cell_start);
    }
    axis->run_start[runs] = count;
    axis->run_count = runs;

    lanes_store(axis->within + count, lanes_all(0));
    lanes_store(axis->fade + count, lanes_all(0));
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        lanes t = lanes_load(axis->within + i);
        lanes inner =
            lanes_add(lanes_multiply(t, lanes_add(lanes_multiply(t, lanes_all(6)), lanes_all(-15))), lanes_all(10));
        lanes_store(axis->fade + i, lanes_multiply(lanes_multiply(lanes_multiply(t, t), t), inner));
    }
}

KERNEL lanes blend(lanes from, lanes to, lanes amount)
{
    return lanes_add(from, lanes_multiply(lanes_subtract(to, from), amount));
}

KERNEL float gradient_z(size_t index)
{
    return gradient_x[(index + GRADIENT_COUNT - GRADIENT_COUNT / 4) % GRADIENT_COUNT];
}

// A run's last lanes spill into the next run, which then overwrites them.
KERNEL void blend_row(lattice_row *row, const lattice_axis *columns, uint64_t key)
{
    uint32_t count = columns->run_start[columns->run_count];
    lanes_store(row->a + count, lanes_all(0));
    lanes_store(row->b + count, lanes_all(0));
    for (uint32_t run = 0; run < columns->run_count; run++) {
        size_t left = (size_t)(noise_hash(key, columns->run_cell[run]) >> GRADIENT_SHIFT);
        size_t right = (size_t)(noise_hash(key, columns->run_cell[run] + 1) >> GRADIENT_SHIFT);
        for (uint32_t i = columns->run_start[run]; i < columns->run_start[run + 1]; i += LANE_COUNT) {
            lanes dx = lanes_load(columns->within + i);
            lanes fade = lanes_load(columns->fade + i);
            lanes from_left = lanes_multiply(lanes_all(gradient_x[left]), dx);
            lanes from_right = lanes_multiply(lanes_all(gradient_x[right]), lanes_subtract(dx, lanes_all(1)));
            lanes_store(row->a + i, blend(from_left, from_right, fade));
            lanes_store(row->b + i, blend(lanes_all(gradient_z(left)), lanes_all(gradient_z(right)), fade));
        }
    }
}

// The rows of samples between two rows of the lattice.
typedef struct lattice_band {
    const lattice_row *before;
    const lattice_row *after;
    const lattice_axis *rows;
    uint32_t run;
    uint32_t width;
} lattice_band;

KERNEL void add_band(const fractal_noise *noise, uint32_t index, const lattice_band *band, float sums[][NOISE_TILE])
{
    const noise_octave *octave = &noise->octaves[index];
    const lattice_axis *rows = band->rows;
    uint32_t first = rows->run_start[band->run];
    uint32_t end = rows->run_start[band->run + 1];
    lanes lowland = lanes_all(octave->lowland);
    lanes highland = lanes_all(octave->highland);
    lanes lift = lanes_all(octave->lift);
    lanes fold = lanes_all(octave->fold);
    lanes shift = lanes_all(noise->rugged_shift);
    for (uint32_t column = 0; column < band->width; column += LANE_COUNT) {
        lanes a = lanes_load(band->before->a + column);
        lanes b = lanes_load(band->before->b + column);
        lanes b_after = lanes_load(band->after->b + column);
        lanes a_change = lanes_subtract(lanes_subtract(lanes_load(band->after->a + column), b_after), a);
        lanes b_change = lanes_subtract(b_after, b);
        for (uint32_t row = first; row < end; row++) {
            lanes dz = lanes_all(rows->within[row]);
            lanes change = lanes_add(a_change, lanes_multiply(b_change, dz));
            lanes value =
                lanes_add(lanes_add(a, lanes_multiply(b, dz)), lanes_multiply(change, lanes_all(rows->fade[row])));
            lanes term = lanes_multiply(lowland, value);
            if (index > 0) {
                lanes sum = lanes_load(sums[row] + column);
                lanes ruggedness = lanes_minimum(lanes_maximum(lanes_add(sum, shift), lanes_all(0)), lanes_all(1));
                lanes ridge = lanes_subtract(lift, lanes_multiply(fold, lanes_magnitude(value)));
                lanes rugged = lanes_multiply(ruggedness, lanes_add(lanes_multiply(highland, value), ridge));
                term = lanes_add(lanes_add(sum, term), rugged);
            }
            lanes_store(sums[row] + column, term);
        }
    }
}

KERNEL void add_octave(const fractal_noise *noise, uint32_t index, const noise_grid *tile,
                       double positions[2][NOISE_TILE], float sums[][NOISE_TILE])
{
    const noise_octave *octave = &noise->octaves[index];
    lattice_axis columns;
    lattice_axis rows;
    locate(&columns, positions[0], tile->count[0], octave->frequency, octave->offset[0]);
    locate(&rows, positions[1], tile->count[1], octave->frequency, octave->offset[1]);

    lattice_row pair[2];
    for (uint32_t run = 0; run < rows.run_count; run++) {
        int64_t cell = rows.run_cell[run];
        lattice_row *before = &pair[run % 2];
        lattice_row *after = &pair[1 - run % 2];
        if (run == 0 || cell != rows.run_cell[run - 1] + 1) {
            blend_row(before, &columns, noise_hash(octave->key, cell));
        }
        blend_row(after, &columns, noise_hash(octave->key, cell + 1));
        add_band(noise, index, &(lattice_band){before, after, &rows, run, tile->count[0]}, sums);
    }
}

// The result is straight up to 0.7, and from there only ever nears 1, so that no summit is cut flat.
KERNEL lanes apply_curve(const fractal_noise *noise, lanes sum)
{
    lanes above = lanes_maximum(lanes_subtract(sum, lanes_all(noise->curve_knee)), lanes_all(0));
    lanes line = lanes_add(lanes_multiply(sum, lanes_all(noise->curve_slope)), lanes_all(noise->curve_shift));
    lanes x = lanes_add(line, lanes_multiply(lanes_multiply(above, above), lanes_all(noise->curve_bend)));
    lanes straight = lanes_minimum(lanes_maximum(x, lanes_all(-0.7f)), lanes_all(0.7f));
    lanes excess = lanes_subtract(x, straight);
    lanes room = lanes_all(0.3f);
    lanes eased = lanes_divide(lanes_multiply(excess, room), lanes_add(lanes_magnitude(excess), room));
    return lanes_multiply(lanes_add(straight, eased), lanes_all(noise->height));
}

KERNEL void fill_tile(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    double positions[2][NOISE_TILE];
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < tile->count[axis]; i++) {
            positions[axis][i] = (double)(tile->first[axis] + i) * tile->length / tile->divisions;
        }
    }
    _Alignas(32) float sums[NOISE_TILE][NOISE_TILE];
    for (uint32_t index = 0; index < noise->octave_count; index++) {
        add_octave(noise, index, tile, positions, sums);
    }
    for (uint32_t row = 0; row < tile->count[1]; row++) {
        for (uint32_t column = 0; column < tile->count[0]; column += LANE_COUNT) {
            lanes_store(sums[row] + column, apply_curve(noise, lanes_load(sums[row] + column)));
        }
        memcpy(heights + row * stride, sums[row], tile->count[0] * sizeof(float));
    }
}

#endif
