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
        simd_float t = simd_load(axis->within + i);
        simd_float inner =
            simd_add(simd_multiply(t, simd_add(simd_multiply(t, simd_splat(6)), simd_splat(-15))), simd_splat(10));
        simd_store(axis->fade + i, simd_multiply(simd_multiply(simd_multiply(t, t), t), inner));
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
            simd_float dx = simd_load(columns->within + i);
            simd_float fade = simd_load(columns->fade + i);
            simd_float from_left = simd_multiply(simd_splat(gradient_x[left]), dx);
            simd_float from_right = simd_multiply(simd_splat(gradient_x[right]), simd_subtract(dx, simd_splat(1)));
            simd_store(row->a + i, blend(from_left, from_right, fade));
            simd_store(row->b + i, blend(simd_splat(gradient_z(left)), simd_splat(gradient_z(right)), fade));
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
    const noise_octave *octave = &noise->octaves[index];
    const lattice_axis *rows = band->rows;
    uint32_t first = rows->run_start[band->run];
    uint32_t end = rows->run_start[band->run + 1];
    simd_float lowland = simd_splat(octave->lowland);
    simd_float highland = simd_splat(octave->highland);
    simd_float lift = simd_splat(octave->lift);
    simd_float fold = simd_splat(octave->fold);
    simd_float shift = simd_splat(noise->rugged_shift);
    for (uint32_t column = 0; column < band->width; column += SIMD_WIDTH) {
        simd_float a = simd_load(band->before->a + column);
        simd_float b = simd_load(band->before->b + column);
        simd_float b_after = simd_load(band->after->b + column);
        simd_float a_change = simd_subtract(simd_subtract(simd_load(band->after->a + column), b_after), a);
        simd_float b_change = simd_subtract(b_after, b);
        for (uint32_t row = first; row < end; row++) {
            simd_float dz = simd_splat(rows->within[row]);
            simd_float change = simd_add(a_change, simd_multiply(b_change, dz));
            simd_float value =
                simd_add(simd_add(a, simd_multiply(b, dz)), simd_multiply(change, simd_splat(rows->fade[row])));
            simd_float term = simd_multiply(lowland, value);
            if (index > 0) {
                simd_float sum = simd_load(sums[row] + column);
                simd_float ruggedness = simd_min(simd_max(simd_add(sum, shift), simd_splat(0)), simd_splat(1));
                simd_float ridge = simd_subtract(lift, simd_multiply(fold, simd_abs(value)));
                simd_float rugged = simd_multiply(ruggedness, simd_add(simd_multiply(highland, value), ridge));
                term = simd_add(simd_add(sum, term), rugged);
            }
            simd_store(sums[row] + column, term);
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
