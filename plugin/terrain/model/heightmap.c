// Outside the samples, the height of the nearest point of their border fades into the noise. That alone would draw each
// bump of the border out into a ridge, so the border is averaged over a stretch that grows with the distance from it.
#include "terrain/model/heightmap.h"

#include <math.h>

// In samples. A mean over less would be lost in the rounding of the border's sums.
#define SHORTEST_STRETCH 0.001

tsz_status heightmap_check_size(owner *owner, uint32_t columns, uint32_t rows)
{
    if (columns < 2 || rows < 2) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a heightmap needs at least 2 x 2 samples, but this has %u x %u", columns,
                    rows);
    }
    if (columns > TSZ_IMAGE_SIDE_LIMIT || rows > TSZ_IMAGE_SIDE_LIMIT ||
        (uint64_t)columns * rows > TSZ_IMAGE_PIXEL_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a heightmap of %u x %u is over the limit of %d samples a side, or %d in all", columns, rows,
                    TSZ_IMAGE_SIDE_LIMIT, TSZ_IMAGE_PIXEL_LIMIT);
    }
    return TSZ_OK;
}

tsz_status heightmap_make_samples(owner *owner, uint32_t columns, uint32_t rows, heightmap_samples **made)
{
    TRY(heightmap_check_size(owner, columns, rows));
    *made = memory_uninitialized(owner, 1, sizeof **made + (size_t)columns * rows * sizeof *(*made)->values);
    if (!*made) {
        return TSZ_OUT_OF_MEMORY;
    }
    (*made)->count[0] = columns;
    (*made)->count[1] = rows;
    return TSZ_OK;
}

static uint32_t border_length(const heightmap_samples *samples)
{
    return 2 * (samples->count[0] - 1 + samples->count[1] - 1);
}

// The border starts along the first row, and ends back up the first column.
static double border_value(const heightmap_samples *samples, uint32_t step)
{
    size_t last_column = samples->count[0] - 1;
    size_t last_row = samples->count[1] - 1;
    bool returning = step > last_column + last_row;
    size_t along = returning ? step - last_column - last_row : step;
    size_t index = along <= last_column ? along : last_column + (along - last_column) * samples->count[0];
    return samples->values[returning ? last_row * samples->count[0] + last_column - index : index];
}

static double height_of(const heightmap *map, double value)
{
    return map->desc.heights[0] + (map->desc.heights[1] - map->desc.heights[0]) * (value / UINT16_MAX);
}

void heightmap_place(heightmap *map, const tsz_terrain_heightmap *desc)
{
    map->desc = *desc;
    if (map->samples) {
        map->lowest = fmin(height_of(map, map->range[0]), height_of(map, map->range[1]));
        map->highest = fmax(height_of(map, map->range[0]), height_of(map, map->range[1]));
    }
}

tsz_status heightmap_create(owner *owner, const tsz_terrain_heightmap *desc, const heightmap_samples *samples,
                            const char *file, heightmap *made)
{
    *made = (heightmap){.desc = *desc};
    if (!samples) {
        return TSZ_OK;
    }
    double *sums = memory_zeroed(owner, border_length(samples) + 1, sizeof *sums);
    if (!sums) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (uint32_t step = 0; step < border_length(samples); step++) {
        sums[step + 1] = sums[step] + 0.5 * (border_value(samples, step) + border_value(samples, step + 1));
    }
    uint16_t least = UINT16_MAX;
    uint16_t greatest = 0;
    for (size_t i = 0; i < (size_t)samples->count[0] * samples->count[1]; i++) {
        least = samples->values[i] < least ? samples->values[i] : least;
        greatest = samples->values[i] > greatest ? samples->values[i] : greatest;
    }
    *made = (heightmap){.samples = memory_retain(samples),
                        .border_sums = sums,
                        .file = memory_retain(file),
                        .range = {least, greatest}};
    heightmap_place(made, desc);
    return TSZ_OK;
}

void heightmap_assign(heightmap *target, const heightmap *source)
{
    memory_retain(source->samples);
    memory_retain(source->border_sums);
    memory_retain(source->file);
    memory_release(target->samples);
    memory_release(target->border_sums);
    memory_release(target->file);
    *target = *source;
}

// ---- Heights ----

// Where a row or a column of a grid lies among the samples.
typedef struct sample_place {
    double nearest; // in samples, and kept within them
    double outside; // how far beyond them it is, in the terrain's units
} sample_place;

static sample_place locate(const heightmap *map, const noise_grid *grid, int axis, uint32_t index)
{
    double position = (double)(grid->first[axis] + index) * grid->length / grid->divisions;
    double before = map->desc.at[axis] - position;
    double after = position - heightmap_end(map, axis);
    double last = map->samples->count[axis] - 1;
    if (before > 0 || after > 0) {
        return before > 0 ? (sample_place){0, before} : (sample_place){last, after};
    }
    double within = -before / map->desc.spacing;
    return (sample_place){within < last ? within : last, 0};
}

static inline double catmull_rom(const double points[4], double t)
{
    double cubic = 3 * (points[1] - points[2]) + points[3] - points[0];
    double square = 2 * points[0] - 5 * points[1] + 4 * points[2] - points[3];
    return points[1] + 0.5 * t * (points[2] - points[0] + t * (square + t * cubic));
}

// The border's samples are repeated beyond it. A curve may overshoot, so it is kept within the samples' range.
static double interpolate_cubic(const heightmap *map, uint32_t column, uint32_t row, double u, double v)
{
    const uint32_t *count = map->samples->count;
    const uint32_t columns[4] = {column - (column > 0), column, column + 1, column + 1 + (column + 2 < count[0])};
    const uint32_t rows[4] = {row - (row > 0), row, row + 1, row + 1 + (row + 2 < count[1])};
    double across[4];
    for (int i = 0; i < 4; i++) {
        const uint16_t *line = map->samples->values + (size_t)rows[i] * count[0];
        across[i] =
            catmull_rom((const double[]){line[columns[0]], line[columns[1]], line[columns[2]], line[columns[3]]}, u);
    }
    double value = catmull_rom(across, v);
    return value < map->range[0] ? map->range[0] : value > map->range[1] ? map->range[1] : value;
}

static double interpolate(const heightmap *map, double x, double z)
{
    const heightmap_samples *samples = map->samples;
    uint32_t column = (uint32_t)x - (x == samples->count[0] - 1);
    uint32_t row = (uint32_t)z - (z == samples->count[1] - 1);
    if (map->desc.smooth) {
        return interpolate_cubic(map, column, row, x - column, z - row);
    }
    const uint16_t *first = samples->values + (size_t)row * samples->count[0] + column;
    const uint16_t *second = first + samples->count[0];
    double before = first[0] + (first[1] - first[0]) * (x - column);
    double after = second[0] + (second[1] - second[0]) * (x - column);
    return before + (after - before) * (z - row);
}

// The integral of the border up to a place, which may lie in the round before or after.
static double border_sum(const heightmap *map, double along)
{
    int64_t length = border_length(map->samples);
    int64_t whole = floor_to_integer(along);
    int64_t rounds = whole < 0 ? -1 : whole >= length;
    uint32_t step = (uint32_t)(whole - rounds * length);
    double part = along - (double)whole;
    double value = border_value(map->samples, step);
    return (double)rounds * map->border_sums[length] + map->border_sums[step] +
           part * (value + 0.5 * part * (border_value(map->samples, step + 1) - value));
}

static double border_mean(const heightmap *map, sample_place x, sample_place z, double distance)
{
    double length = border_length(map->samples);
    bool on_the_way_out = z.nearest == 0 || x.nearest == map->samples->count[0] - 1;
    double along = on_the_way_out ? x.nearest + z.nearest : length - x.nearest - z.nearest;
    double reach = fmin(fmax(distance / map->desc.spacing, SHORTEST_STRETCH), 0.5 * length);
    return (border_sum(map, along + reach) - border_sum(map, along - reach)) / (2 * reach);
}

static void lay_over(const heightmap *map, sample_place x, sample_place z, float *height)
{
    if (map->desc.alone || (x.outside == 0 && z.outside == 0)) {
        *height = (float)height_of(map, interpolate(map, x.nearest, z.nearest));
        return;
    }
    double distance = sqrt(x.outside * x.outside + z.outside * z.outside);
    if (distance < map->desc.blend) {
        double share = distance / map->desc.blend;
        double border = height_of(map, border_mean(map, x, z, distance));
        if (map->desc.smooth && distance < map->desc.spacing) {
            // The mean is of straight lines, and the border itself is a curve.
            double exact = height_of(map, interpolate(map, x.nearest, z.nearest));
            border = exact + (border - exact) * (distance / map->desc.spacing);
        }
        *height = (float)(border + (*height - border) * (share * share * (3 - 2 * share)));
    }
}

void heightmap_fill(const heightmap *map, const fractal_noise *noise, const noise_grid *grid, float *heights,
                    size_t stride)
{
    bool reaches = map->samples && grid->count[0] > 0 && grid->count[1] > 0;
    bool covers = reaches;
    for (int axis = 0; axis < 2 && reaches && !map->desc.alone; axis++) {
        sample_place first = locate(map, grid, axis, 0);
        sample_place last = locate(map, grid, axis, grid->count[axis] - 1);
        covers = covers && first.outside == 0 && last.outside == 0;
        reaches = first.nearest != last.nearest || fmin(first.outside, last.outside) <= map->desc.blend;
    }
    if (!covers) {
        noise_fill(noise, grid, heights, stride);
    }
    for (uint32_t first = 0; reaches && first < grid->count[0]; first += NOISE_TILE) {
        sample_place columns[NOISE_TILE];
        uint32_t count = grid->count[0] - first < NOISE_TILE ? grid->count[0] - first : NOISE_TILE;
        for (uint32_t x = 0; x < count; x++) {
            columns[x] = locate(map, grid, 0, first + x);
        }
        for (uint32_t z = 0; z < grid->count[1]; z++) {
            sample_place row = locate(map, grid, 1, z);
            for (uint32_t x = 0; x < count; x++) {
                lay_over(map, columns[x], row, &heights[z * stride + first + x]);
            }
        }
    }
}
