#include "terrain/model/noise.h"

#include <math.h>

#include "terrain/model/noise_kernel.h"

// An octave this weak is lost in the rounding of the sum.
#define WEAKEST_OCTAVE 1e-8
// Scales the sum so that the highest summits come near `height`.
#define SPREAD 1.55
// A little over the mean of |n|, so that folded octaves build summits up more than they carve them away.
#define RIDGE_LIFT 0.22
#define FOLD_STRENGTH 2.4
// Each octave is folded less than the one before: large ridges make mountains, but small ones look like worms.
#define FOLD_DECAY 0.85
// How much of the later octaves `plains` takes from low ground.
#define LOWLAND_CALM 0.85

static void init_octaves(fractal_noise *noise, const tsz_terrain_desc *desc)
{
    double strengths[TSZ_TERRAIN_OCTAVE_LIMIT];
    double strength = 1;
    double power = 0;
    uint32_t count = 0;
    for (; count < desc->octaves && strength >= WEAKEST_OCTAVE; count++) {
        strengths[count] = strength;
        power += strength * strength;
        strength *= desc->gain;
    }

    uint64_t seed_key = noise_hash(0, desc->seed);
    double frequency = 1 / desc->wavelength;
    double peaks = desc->peaks;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = noise_hash(seed_key, i);
        double scale = SPREAD * strengths[i] / sqrt(power);
        // The first octave stays as it is, and so keeps its wavelength.
        double lowland = i == 0 ? scale : scale * (1 - LOWLAND_CALM * desc->plains);
        double fold = scale * peaks * FOLD_STRENGTH;
        noise->octaves[i] = (noise_octave){
            .key = noise_hash(key, 0),
            .frequency = frequency,
            .offset = {noise_fraction(noise_hash(key, 1)), noise_fraction(noise_hash(key, 2))},
            .lowland = (float)lowland,
            .highland = (float)(scale * (1 - peaks) - lowland),
            .lift = (float)(fold * RIDGE_LIFT),
            .fold = (float)fold,
        };
        frequency *= desc->lacunarity;
        peaks *= i == 0 ? 1 : FOLD_DECAY;
    }
    noise->octave_count = count;
}

void noise_kernel_baseline(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    fill_tile(noise, tile, heights, stride);
}

void noise_init(fractal_noise *noise, const tsz_terrain_desc *desc)
{
    noise_kernel fast = noise_find_avx2_kernel();
    double plains = desc->plains;
    *noise = (fractal_noise){
        .kernel = fast ? fast : noise_kernel_baseline,
        .rugged_shift = 0.1f,
        .curve_slope = (float)(1 - 0.85 * plains),
        .curve_bend = (float)(0.55 * plains),
        .curve_knee = -0.2f,
        .curve_shift = (float)(-0.1 * plains),
        // A little less, so that no rounding carries a height past the limit.
        .height = (float)(desc->height * 0.999999),
    };
    init_octaves(noise, desc);
}

// ---- The four corners of one cell, a corner in each lane: a lone query needs no runs or rows ----

_Static_assert(SIMD_WIDTH == 4, "a cell's corners fill the lanes");

// Where the two columns, or the two rows, lie in an octave's lattice.
typedef struct lattice_pair {
    int64_t cells[2];
    simd_float within; // the first's, the second's, and both again
} lattice_pair;

SIMD_INLINE lattice_pair locate_pair(const double positions[2], double frequency, double offset)
{
    double first = positions[0] * frequency + offset;
    double second = positions[1] * frequency + offset;
    int64_t cell = floor_to_integer(first);
    int64_t next = second - (double)cell >= 1 ? floor_to_integer(second) : cell;
    return (lattice_pair){
        {cell, next},
        simd_zip_low(simd_splat((float)(first - (double)cell)), simd_splat((float)(second - (double)next)))};
}

SIMD_INLINE size_t gradient_at(uint64_t key, int64_t x, int64_t z)
{
    return (size_t)(noise_hash(noise_hash(key, z), x) >> GRADIENT_SHIFT);
}

// For the rare cell that lies across a line of the lattice.
static gradient gather_gradient(uint64_t key, const lattice_pair *columns, const lattice_pair *rows, int corner)
{
    float x[SIMD_WIDTH];
    float z[SIMD_WIDTH];
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        size_t index = gradient_at(key, columns->cells[lane % 2] + corner % 2, rows->cells[lane / 2] + corner / 2);
        x[lane] = gradient_x[index];
        z[lane] = gradient_z(index);
    }
    return (gradient){simd_load(x), simd_load(z)};
}

SIMD_INLINE simd_float cell_octave(const noise_octave *octave, double positions[2][2])
{
    lattice_pair columns = locate_pair(positions[0], octave->frequency, octave->offset[0]);
    lattice_pair rows = locate_pair(positions[1], octave->frequency, octave->offset[1]);
    int64_t x = columns.cells[0];
    int64_t z = rows.cells[0];
    gradient corners[4] = {
        splat_gradient(gradient_at(octave->key, x, z)), splat_gradient(gradient_at(octave->key, x + 1, z)),
        splat_gradient(gradient_at(octave->key, x, z + 1)), splat_gradient(gradient_at(octave->key, x + 1, z + 1))};
    for (int i = 0; i < 4 && (x != columns.cells[1] || z != rows.cells[1]); i++) {
        corners[i] = gather_gradient(octave->key, &columns, &rows, i);
    }
    simd_float dx = columns.within;
    simd_float dz = simd_zip_low(rows.within, rows.within);
    simd_float fade = quintic_fade(dx);
    lattice_line before = blend_gradients(corners[0], corners[1], dx, fade);
    lattice_line after = blend_gradients(corners[2], corners[3], dx, fade);
    return blend_lines(before, line_change(before, after), dz, quintic_fade(dz));
}

static void fill_cell(const fractal_noise *noise, const noise_grid *grid, float *heights, size_t stride)
{
    double positions[2][2];
    for (int axis = 0; axis < 2; axis++) {
        positions[axis][0] = (double)grid->first[axis] * grid->length / grid->divisions;
        positions[axis][1] = (double)(grid->first[axis] + 1) * grid->length / grid->divisions;
    }
    simd_float sum = simd_splat(0);
    for (uint32_t index = 0; index < noise->octave_count; index++) {
        octave_weights weights = splat_weights(noise, index);
        simd_float value = cell_octave(&noise->octaves[index], positions);
        sum = index > 0 ? add_to_sum(&weights, sum, value) : simd_multiply(weights.lowland, value);
    }
    float corners[SIMD_WIDTH];
    simd_store(corners, apply_curve(noise, sum));
    memcpy(heights, corners, 2 * sizeof *heights);
    memcpy(heights + stride, corners + 2, 2 * sizeof *heights);
}

// ---- Grids ----

static uint32_t tile_side(uint32_t remaining)
{
    return remaining < NOISE_TILE ? remaining : NOISE_TILE;
}

void noise_fill(const fractal_noise *noise, const noise_grid *grid, float *heights, size_t stride)
{
    if (grid->count[0] == 2 && grid->count[1] == 2) {
        fill_cell(noise, grid, heights, stride);
        return;
    }
    for (uint32_t row = 0; row < grid->count[1]; row += NOISE_TILE) {
        for (uint32_t column = 0; column < grid->count[0]; column += NOISE_TILE) {
            noise_grid tile = *grid;
            tile.first[0] += column;
            tile.first[1] += row;
            tile.count[0] = tile_side(grid->count[0] - column);
            tile.count[1] = tile_side(grid->count[1] - row);
            noise->kernel(noise, &tile, heights + row * stride + column, stride);
        }
    }
}
