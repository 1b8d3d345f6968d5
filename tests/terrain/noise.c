// The landscape: that it is Perlin's noise, the same everywhere and for ever, and good at any distance.
#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "fixture.h"
#include "terrain/model/noise.h"

enum { SIDE = 96, SAMPLES = SIDE * SIDE };

// Perlin's definition, point by point and in doubles, with none of the grid form's algebra.
static double textbook_noise(uint64_t key, double x, double z)
{
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double lattice_x = floor(x) + (corner & 1);
        double lattice_z = floor(z) + (corner >> 1);
        uint64_t hash = noise_hash(noise_hash(key, (int64_t)lattice_z), (int64_t)lattice_x);
        double angle = ((double)(hash >> 59) + 0.5) * PI / 16;
        double weight = 1;
        for (int axis = 0; axis < 2; axis++) {
            double t = 1 - fabs(axis ? z - lattice_z : x - lattice_x);
            weight *= 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
        }
        sum += weight * (cos(angle) * (x - lattice_x) + sin(angle) * (z - lattice_z));
    }
    return sum;
}

static void without_plains_and_peaks_it_is_a_sum_of_perlin_octaves(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.plains = desc.peaks = 0;
    desc.gain = 0.6;
    desc.lacunarity = 2.3;
    fractal_noise noise;
    noise_init(&noise, &desc);
    static float heights[SAMPLES];
    static const int64_t firsts[] = {-SIDE / 2, 1000000000, -1000000000};
    for (size_t place = 0; place < COUNT_OF(firsts); place++) {
        noise_fill(&noise, &(noise_grid){{firsts[place], -firsts[place]}, {SIDE, SIDE}, 3, 2}, heights, SIDE);
        for (int i = 0; i < SAMPLES; i += 7) {
            int row = i / SIDE;
            double sum = 0;
            for (uint32_t k = 0; k < desc.octaves; k++) {
                const noise_octave *octave = &noise.octaves[k];
                double scale = 1.5 * pow(desc.lacunarity, k) / desc.wavelength;
                sum += noise.octaves[0].lowland * pow(desc.gain, k) *
                       textbook_noise(octave->key, (double)(firsts[place] + i % SIDE) * scale + octave->offset[0],
                                      (double)(row - firsts[place]) * scale + octave->offset[1]);
            }
            double eased = fabs(sum) <= 0.7 ? sum : copysign(1 - 0.09 / (fabs(sum) - 0.4), sum);
            assert_near(heights[i], desc.height * eased, 1e-5 * desc.height);
        }
    }
}

static tsz_terrain_desc random_desc(uint64_t *random)
{
    tsz_terrain_desc desc = small_desc();
    desc.seed = random_next(random);
    desc.height = random_between(random, 0, 500);
    desc.wavelength = random_between(random, 1, 300);
    desc.octaves = 1 + random_next(random) % 10;
    desc.gain = random_between(random, 0, 1);
    desc.lacunarity = random_between(random, 1, 3);
    desc.plains = random_between(random, 0, 1);
    desc.peaks = random_between(random, 0, 1);
    return desc;
}

static noise_grid random_grid(uint64_t *random)
{
    noise_grid grid;
    for (int axis = 0; axis < 2; axis++) {
        grid.first[axis] = (int32_t)random_next(random) / 16;
        grid.count[axis] = 1 + random_next(random) % SIDE;
    }
    grid.length = random_between(random, 1, 64);
    grid.divisions = 2 + random_next(random) % 64;
    return grid;
}

static void avx2_and_the_baseline_give_the_same_bits(void **state)
{
    (void)state;
    if (!noise_find_avx2_kernel()) {
        print_message("this machine has no AVX2\n");
        skip();
    }
    static float fast[SAMPLES];
    static float plain[SAMPLES];
    uint64_t random = 1;
    for (int round = 0; round < 100; round++) {
        tsz_terrain_desc desc = random_desc(&random);
        noise_grid grid = random_grid(&random);
        fractal_noise noise;
        noise_init(&noise, &desc);
        assert_true(noise.kernel != noise_kernel_baseline);
        noise_fill(&noise, &grid, fast, SIDE);
        noise.kernel = noise_kernel_baseline;
        noise_fill(&noise, &grid, plain, SIDE);
        assert_memory_equal(fast, plain, sizeof fast);
    }
}

static uint64_t fnv_hash(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    }
    return hash;
}

// Players' saved games stand on this land. If this test fails, the change is wrong: never update the numbers.
static void landscapes_and_scatter_points_never_change(void **state)
{
    (void)state;
    static const int64_t chunks[][2] = {{0, 0}, {-1, -1}, {5, -9}, {15625000, -15625000}};
    tsz_terrain_desc descs[3];
    tsz_terrain_desc_init(&descs[0], sizeof descs[0]);
    descs[1] = descs[2] = small_desc();
    descs[2].seed = UINT32_MAX;
    descs[2].octaves = 11;
    descs[2].gain = 0.61;
    descs[2].lacunarity = 2.17;
    descs[2].plains = 0.3;
    descs[2].peaks = 1;
    descs[2].chunk_size = 33.3;
    descs[2].resolution = 75;
    uint64_t height_hash = 0xcbf29ce484222325u;
    uint64_t scatter_hash = height_hash;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        fixture world = fixture_open(&descs[i]);
        size_t side = world.desc.resolution + 1;
        for (size_t k = 0; k < COUNT_OF(chunks); k++) {
            float *heights = chunk_heights(&world, chunks[k][0], chunks[k][1]);
            height_hash = fnv_hash(height_hash, heights, side * side * sizeof *heights);
            free(heights);
            tsz_terrain_point points[128];
            uint32_t count;
            assert_ok(world.scene, tsz_terrain_scatter(world.scene, world.terrain, chunks[k][0], chunks[k][1], NULL,
                                                       points, 128, &count));
            scatter_hash = fnv_hash(scatter_hash, points, count * sizeof *points);
        }
        tsz_scene_destroy(world.scene);
    }
    assert_int_equal(height_hash, 0x8d0d289be8313efcu);
    assert_int_equal(scatter_hash, 0xbe52e38a4180af17u);
}

// Samples more than a wavelength apart, and so unrelated to each other, with their mean taken off.
static void survey(const tsz_terrain_desc *desc, double x, double z, double samples[SAMPLES])
{
    enum { STEP = 64 };
    static float heights[SAMPLES];
    fractal_noise noise;
    noise_init(&noise, desc);
    noise_fill(&noise, &(noise_grid){{llround(x / STEP), llround(z / STEP)}, {SIDE, SIDE}, STEP, 1}, heights, SIDE);
    double mean = 0;
    for (int i = 0; i < SAMPLES; i++) {
        mean += (double)heights[i] / SAMPLES;
    }
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = heights[i] - mean;
    }
}

static double covariance(const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sum += a[i] * b[i] / SAMPLES;
    }
    return sum;
}

static void seeds_and_distant_places_are_unrelated_but_alike(void **state)
{
    (void)state;
    static double home[SAMPLES];
    static double other[SAMPLES];
    tsz_terrain_desc desc = small_desc();
    desc.wavelength = 1.0 / 3;
    survey(&desc, 0, 0, home);
    double variance = covariance(home, home);
    assert_true(sqrt(variance) > 0.15 * desc.height);
    // Three times these powers of two, in lattice cells, are the periods of a table or of a narrow hash.
    for (int power = 13; power <= 33; power++) {
        double distance = ldexp(power % 2 ? -1 : 1, power);
        survey(&desc, power % 3 ? distance : 0, power % 3 == 1 ? 0 : distance, other);
        assert_near(covariance(home, other) / variance, 0, 0.05);
        assert_near(covariance(other, other) / variance, 1, 0.12);
    }
    static const uint32_t seeds[] = {6, 8, 7 + 256, 7 + 65536, 7 + 0x80000000u};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        desc.seed = seeds[i];
        survey(&desc, 0, 0, other);
        assert_near(covariance(home, other) / variance, 0, 0.05);
    }
}

// Rounded positions would show as steps, and a broken floor as a cliff at zero.
static void land_is_smooth_across_zero_and_far_out(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.peaks = desc.plains = 0;
    desc.resolution = 256;
    fixture world = fixture_open(&desc);
    static const double centers[] = {0, -60, 1e9, -9.9e9};
    double cell = desc.chunk_size / desc.resolution;
    for (size_t i = 0; i < COUNT_OF(centers); i++) {
        for (int step = -200; step < 200; step++) {
            double at = centers[i] + step * cell;
            double before = height_at(&world, at - cell, at - cell);
            assert_near(height_at(&world, at, at), 0.5 * (before + height_at(&world, at + cell, at + cell)), 0.005);
        }
    }
    tsz_scene_destroy(world.scene);
}

static void heights_stay_within_the_height(void **state)
{
    (void)state;
    static float heights[SAMPLES];
    uint64_t random = 2;
    double greatest = 0;
    for (int round = 0; round < 100; round++) {
        tsz_terrain_desc desc = random_desc(&random);
        fractal_noise noise;
        noise_init(&noise, &desc);
        noise_fill(&noise, &(noise_grid){{0, 0}, {SIDE, SIDE}, 50, 1}, heights, SIDE);
        for (int i = 0; i < SAMPLES; i++) {
            assert_true(fabsf(heights[i]) <= desc.height);
            greatest = fmax(greatest, fabsf(heights[i]) / desc.height);
        }
    }
    assert_true(greatest > 0.9);
}

static void any_two_chunk_layouts_agree_at_shared_vertices(void **state)
{
    (void)state;
    static const double layouts[][2] = {{64, 64}, {32, 16}, {100, 50}, {10, 30},
                                        {6, 3},   {2, 1},   {2.5, 35}, {512, 1024}};
    fixture first = fixture_open(NULL);
    uint64_t random = 3;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        tsz_terrain_desc desc = small_desc();
        desc.chunk_size = layouts[i][0];
        desc.resolution = (uint32_t)layouts[i][1];
        fixture other = fixture_open(&desc);
        for (int round = 0; round < 200; round++) {
            double reach = round % 2 ? 500 : 5e8;
            double x = 2 * floor(random_between(&random, -reach, reach));
            double z = 2 * floor(random_between(&random, -reach, reach));
            assert_true(height_at(&first, x, z) == height_at(&other, x, z));
        }
        tsz_scene_destroy(other.scene);
    }
    tsz_scene_destroy(first.scene);
}

static void what_cannot_work_is_refused(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain refused;
    world.desc.octaves = 476;
    assert_fails(world.scene, tsz_terrain_create(world.scene, &world.desc, &refused), TSZ_BAD_ARGUMENT, "octaves");
    world.desc.octaves = 20;
    world.desc.lacunarity = 8;
    assert_fails(world.scene, tsz_terrain_create(world.scene, &world.desc, &refused), TSZ_BAD_ARGUMENT, "at most 8");
    double height;
    assert_ok(world.scene, tsz_terrain_get_height(world.scene, world.terrain, 1e10, -1e10, &height, NULL));
    assert_fails(world.scene, tsz_terrain_get_height(world.scene, world.terrain, 0, -1.1e10, &height, NULL),
                 TSZ_OVER_LIMIT, "1e10");
    tsz_scene_destroy(world.scene);
}

static void a_lone_cell_has_the_bits_of_a_whole_grid(void **state)
{
    (void)state;
    enum { GRID = 12 };
    uint64_t random = 4;
    for (int round = 0; round < 200; round++) {
        tsz_terrain_desc desc = random_desc(&random);
        noise_grid grid = random_grid(&random);
        grid.first[0] = round % 2 ? grid.first[0] : -GRID / 2;
        grid.count[0] = grid.count[1] = GRID;
        fractal_noise noise;
        noise_init(&noise, &desc);
        float whole[GRID][GRID];
        float pieced[GRID][GRID];
        noise_fill(&noise, &grid, whole[0], GRID);
        for (int z = 0; z < GRID; z += 2) {
            for (int x = 0; x < GRID; x += 2) {
                noise_grid cell = {{grid.first[0] + x, grid.first[1] + z}, {2, 2}, grid.length, grid.divisions};
                noise_fill(&noise, &cell, &pieced[z][x], GRID);
            }
        }
        assert_memory_equal(whole, pieced, sizeof whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_plains_and_peaks_it_is_a_sum_of_perlin_octaves),
        cmocka_unit_test(avx2_and_the_baseline_give_the_same_bits),
        cmocka_unit_test(landscapes_and_scatter_points_never_change),
        cmocka_unit_test(seeds_and_distant_places_are_unrelated_but_alike),
        cmocka_unit_test(land_is_smooth_across_zero_and_far_out),
        cmocka_unit_test(heights_stay_within_the_height),
        cmocka_unit_test(any_two_chunk_layouts_agree_at_shared_vertices),
        cmocka_unit_test(what_cannot_work_is_refused),
        cmocka_unit_test(a_lone_cell_has_the_bits_of_a_whole_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
