// The climate, as a game asks for it.
#include <math.h>
#include <string.h>

#include "fixture.h"
#include "terrain/model/noise.h"

static fixture open_climate(double wavelength)
{
    tsz_terrain_desc desc = small_desc();
    desc.seed = 7;
    desc.climate_wavelength = wavelength;
    return fixture_open(&desc);
}

static void climate_of(const fixture *world, double x, double z, double values[2])
{
    assert_ok(world->scene, tsz_terrain_get_climate(world->scene, world->terrain, x, z, &values[0], &values[1]));
}

static void a_terrain_has_no_climate_unless_it_asks(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    double values[2];
    climate_of(&world, 123, -4567, values);
    assert_true(values[0] == 0.5 && values[1] == 0.5);
    double height = height_at(&world, 123, -4567);
    world.desc.climate_wavelength = 900;
    fixture_apply(&world);
    climate_of(&world, 123, -4567, values);
    assert_true(values[0] != 0.5 && height_at(&world, 123, -4567) == height);
    tsz_scene_destroy(world.scene);
}

static void both_values_are_even_smooth_and_unrelated(void **state)
{
    (void)state;
    enum { SIDE = 200, BINS = 3 };
    fixture world = open_climate(1000);
    int counts[BINS * BINS] = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double here[2];
            double nearby[2];
            climate_of(&world, 9e9 + 373 * column, -417 * row, here);
            climate_of(&world, 9e9 + 373 * column + 1, -417 * row + 1, nearby);
            assert_true(here[0] > 0 && here[0] < 1 && here[1] > 0 && here[1] < 1);
            assert_true(fabs(nearby[0] - here[0]) < 0.02 && fabs(nearby[1] - here[1]) < 0.02);
            counts[BINS * (int)(BINS * here[0]) + (int)(BINS * here[1])]++;
        }
    }
    for (int i = 0; i < BINS * BINS; i++) {
        assert_near(counts[i] / (double)(SIDE * SIDE), 1.0 / (BINS * BINS), 0.015);
    }
    tsz_scene_destroy(world.scene);
}

// Forests are stored as a seed, so this number may never change.
static void a_seeds_climate_is_the_same_for_ever(void **state)
{
    (void)state;
    fixture world = open_climate(1500);
    uint64_t hash = 0;
    for (int i = -500; i < 500; i++) {
        double values[2];
        int64_t bits[2];
        climate_of(&world, 77.7 * i * i * i, 131.3 * i, values);
        memcpy(bits, values, sizeof bits);
        hash = noise_hash(noise_hash(hash, bits[0]), bits[1]);
    }
    assert_int_equal(hash, 0xb358d3c80a5dac00u);
    tsz_scene_destroy(world.scene);
}

static void a_bad_climate_is_refused_with_its_key(void **state)
{
    (void)state;
    fixture world = open_climate(1500);
    world.desc.climate_wavelength = 1e-9;
    assert_fails(world.scene, tsz_terrain_set_desc(world.scene, world.terrain, &world.desc), TSZ_BAD_ARGUMENT,
                 "climate_wavelength");
    tsz_terrain_layer layer;
    tsz_terrain_layer_init(&layer, sizeof layer);
    memcpy(layer.temperature, (float[]){0.6f, 0.4f}, sizeof layer.temperature);
    assert_fails(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &layer, 1), TSZ_BAD_ARGUMENT,
                 "temperature must give the lower number first");
    assert_fails(world.scene, tsz_terrain_get_climate(world.scene, world.terrain, 2e10, 0, NULL, NULL), TSZ_OVER_LIMIT,
                 "range");
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terrain_has_no_climate_unless_it_asks),
        cmocka_unit_test(both_values_are_even_smooth_and_unrelated),
        cmocka_unit_test(a_seeds_climate_is_the_same_for_ever),
        cmocka_unit_test(a_bad_climate_is_refused_with_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
