// The noise of one tile, written once for every instruction set so that all of them round alike.
//
// Along a lattice row, the two gradients on either side of a column blend to a + b * dz. So the hashing is done once
// for each lattice point, and a sample between two rows costs only three products and three sums.
#ifndef TERRAIN_MODEL_NOISE_KERNEL_H
#define TERRAIN_MODEL_NOISE_KERNEL_H

#include <string.h>

#include "base/simd.h"
#include "terrain/model/noise.h"

enum { PADDED_TILE = NOISE_TILE + SIMD_WIDTH, GRADIENT_COUNT = 32, GRADIENT_SHIFT = 59 };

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

SIMD_INLINE simd_float quintic_fade(simd_float t)
{
    simd_float inner =
        simd_add(simd_multiply(t, simd_add(simd_multiply(t, simd_splat(6)), simd_splat(-15))), simd_splat(10));
    return simd_multiply(simd_multiply(simd_multiply(t, t), t), inner);
}

// Only the part within a cell becomes a float, which is why the noise is as fine far out as at the origin.
SIMD_INLINE void locate(lattice_axis *axis, const double *positions, uint32_t count, double frequency, double offset)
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

    simd_store(axis->within + count, simd_splat(0));
    simd_store(axis->fade + count, simd_splat(0));
    for (uint32_t i = 0; i < count; i += SIMD_WIDTH) {
        simd_store(axis->fade + i, quintic_fade(simd_load(axis->within + i)));
    }
}

SIMD_INLINE simd_float blend(simd_float from, simd_float to, simd_float amount)
{
    return simd_add(from, simd_multiply(simd_subtract(to, from), amount));
}

SIMD_INLINE float gradient_z(size_t index)
{
    return gradient_x[(index + GRADIENT_COUNT - GRADIENT_COUNT / 4) % GRADIENT_COUNT];
}

typedef struct gradient {
    simd_float x;
    simd_float z;
} gradient;

SIMD_INLINE gradient splat_gradient(size_t index)
{
    return (gradient){simd_splat(gradient_x[index]), simd_splat(gradient_z(index))};
}

// a + b * dz
typedef struct lattice_line {
    simd_float a;
    simd_float b;
} lattice_line;

SIMD_INLINE lattice_line blend_gradients(gradient left, gradient right, simd_float dx, simd_float fade)
{
    simd_float from_right = simd_multiply(right.x, simd_subtract(dx, simd_splat(1)));
    return (lattice_line){blend(simd_multiply(left.x, dx), from_right, fade), blend(left.z, right.z, fade)};
}

// From the line of one lattice row to that of the next, both with dz counted from the first.
SIMD_INLINE lattice_line line_change(lattice_line before, lattice_line after)
{
    return (lattice_line){simd_subtract(simd_subtract(after.a, after.b), before.a), simd_subtract(after.b, before.b)};
}

SIMD_INLINE simd_float blend_lines(lattice_line before, lattice_line change, simd_float dz, simd_float fade)
{
    return simd_add_product(simd_add_product(before.a, before.b, dz), simd_add_product(change.a, change.b, dz), fade);
}

// See noise_octave.
typedef struct octave_weights {
    simd_float lowland;
    simd_float highland;
    simd_float lift;
    simd_float fold;
    simd_float rugged_shift;
} octave_weights;

SIMD_INLINE octave_weights splat_weights(const fractal_noise *noise, uint32_t index)
{
    const noise_octave *octave = &noise->octaves[index];
    return (octave_weights){simd_splat(octave->lowland), simd_splat(octave->highland), simd_splat(octave->lift),
                            simd_splat(octave->fold), simd_splat(noise->rugged_shift)};
}

// For every octave but the first.
SIMD_INLINE simd_float add_to_sum(const octave_weights *weights, simd_float sum, simd_float value)
{
    simd_float ruggedness = simd_min(simd_max(simd_add(sum, weights->rugged_shift), simd_splat(0)), simd_splat(1));
    simd_float ridge = simd_subtract_product(weights->lift, weights->fold, simd_abs(value));
    simd_float rugged = simd_multiply(ruggedness, simd_add(simd_multiply(weights->highland, value), ridge));
    return simd_add(simd_add_product(sum, weights->lowland, value), rugged);
}

// A run's last lanes spill into the next run, which then overwrites them.
SIMD_INLINE void blend_row(lattice_row *row, const lattice_axis *columns, uint64_t key)
{
    uint32_t count = columns->run_start[columns->run_count];
    simd_store(row->a + count, simd_splat(0));
    simd_store(row->b + count, simd_splat(0));
    for (uint32_t run = 0; run < columns->run_count; run++) {
        size_t left = (size_t)(noise_hash(key, columns->run_cell[run]) >> GRADIENT_SHIFT);
        size_t right = (size_t)(noise_hash(key, columns->run_cell[run] + 1) >> GRADIENT_SHIFT);
        for (uint32_t i = columns->run_start[run]; i < columns->run_start[run + 1]; i += SIMD_WIDTH) {
            lattice_line line = blend_gradients(splat_gradient(left), splat_gradient(right),
                                                simd_load(columns->within + i), simd_load(columns->fade + i));
            simd_store(row->a + i, line.a);
            simd_store(row->b + i, line.b);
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

SIMD_INLINE void add_band(const fractal_noise *noise, uint32_t index, const lattice_band *band,
                          float sums[][NOISE_TILE])
{
    const lattice_axis *rows = band->rows;
    uint32_t first = rows->run_start[band->run];
    uint32_t end = rows->run_start[band->run + 1];
    octave_weights weights = splat_weights(noise, index);
    for (uint32_t column = 0; column < band->width; column += SIMD_WIDTH) {
        lattice_line before = {simd_load(band->before->a + column), simd_load(band->before->b + column)};
        lattice_line after = {simd_load(band->after->a + column), simd_load(band->after->b + column)};
        lattice_line change = line_change(before, after);
        for (size_t row = first; row < end && index == 0; row++) {
            simd_float value = blend_lines(before, change, simd_splat(rows->within[row]), simd_splat(rows->fade[row]));
            simd_store(sums[row] + column, simd_multiply(weights.lowland, value));
        }
        for (size_t row = first; row < end && index > 0; row++) {
            simd_float value = blend_lines(before, change, simd_splat(rows->within[row]), simd_splat(rows->fade[row]));
            simd_store(sums[row] + column, add_to_sum(&weights, simd_load(sums[row] + column), value));
        }
    }
}

SIMD_INLINE void add_octave(const fractal_noise *noise, uint32_t index, const noise_grid *tile,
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
SIMD_INLINE simd_float apply_curve(const fractal_noise *noise, simd_float sum)
{
    simd_float above = simd_max(simd_subtract(sum, simd_splat(noise->curve_knee)), simd_splat(0));
    simd_float line = simd_add(simd_multiply(sum, simd_splat(noise->curve_slope)), simd_splat(noise->curve_shift));
    simd_float x = simd_add(line, simd_multiply(simd_multiply(above, above), simd_splat(noise->curve_bend)));
    simd_float straight = simd_min(simd_max(x, simd_splat(-0.7f)), simd_splat(0.7f));
    simd_float excess = simd_subtract(x, straight);
    simd_float room = simd_splat(0.3f);
    simd_float eased = simd_divide(simd_multiply(excess, room), simd_add(simd_abs(excess), room));
    return simd_multiply(simd_add(straight, eased), simd_splat(noise->height));
}

SIMD_INLINE void fill_tile(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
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
        for (uint32_t column = 0; column < tile->count[0]; column += SIMD_WIDTH) {
            simd_store(sums[row] + column, apply_curve(noise, simd_load(sums[row] + column)));
        }
        memcpy(heights + row * stride, sums[row], tile->count[0] * sizeof(float));
    }
}

#endif
