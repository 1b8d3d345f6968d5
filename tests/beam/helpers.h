// What the beam tests share.
#ifndef BEAM_HELPERS_H
#define BEAM_HELPERS_H

#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "support/check.h"

// A list of coordinates as the two arguments that a path takes.
#define POINTS(...) (const float[]){__VA_ARGS__}, (uint32_t)(sizeof((const float[]){__VA_ARGS__}) / (3 * sizeof(float)))

// Sets one member of a beam's description, or of a material's.
#define EDIT_BEAM(scene, beam, member, value)                                                                          \
    do {                                                                                                               \
        tsz_beam_desc edited = beam_desc_of(scene, beam);                                                              \
        edited.member = (value);                                                                                       \
        assert_ok(scene, tsz_beam_set_desc(scene, beam, &edited));                                                     \
    } while (0)
#define EDIT_MATERIAL(scene, material, member, value)                                                                  \
    do {                                                                                                               \
        tsz_beam_material_desc edited = material_desc_of(scene, material);                                             \
        edited.member = (value);                                                                                       \
        assert_ok(scene, tsz_beam_material_set_desc(scene, material, &edited));                                        \
    } while (0)

// A test whose state is an empty scene.
#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, open_scene, close_scene)
int open_scene(void **state);
int close_scene(void **state);

tsz_beam add_beam(tsz_scene *scene, tsz_beam_material material, const float *xyz, uint32_t count);
// White, hard-edged and without pulses, so that a picture shows the geometry alone.
tsz_beam_material add_plain_material(tsz_scene *scene);
void round_beam(tsz_scene *scene, tsz_beam beam, float radius, float max_deviation);
void move_beam(tsz_scene *scene, tsz_beam beam, double x, double y, double z);

tsz_beam_desc beam_desc_of(tsz_scene *scene, tsz_beam beam);
tsz_beam_material_desc material_desc_of(tsz_scene *scene, tsz_beam_material material);
double length_of(tsz_scene *scene, tsz_beam beam);
tsz_beam_frame frame_of(tsz_scene *scene, tsz_beam beam, double distance);
// For free().
tsz_beam_frame *centerline_of(tsz_scene *scene, tsz_beam beam, float max_turn, uint32_t *count);

// Calls `visit` for each of the 1,000 navmesh paths of the shared data, or skips the test.
void for_each_navmesh_path(void (*visit)(void *user, const float *xyz, uint32_t count), void *user);

typedef struct triple {
    double x, y, z;
} triple;

#define TRIPLE(array) ((triple){(array)[0], (array)[1], (array)[2]})

static inline triple plus(triple a, triple b, double factor)
{
    return (triple){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline triple minus(triple a, triple b)
{
    return plus(a, b, -1.0);
}

static inline double dot(triple a, triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline triple cross(triple a, triple b)
{
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(triple a)
{
    return sqrt(dot(a, a));
}

static inline triple unit(triple a)
{
    return plus((triple){0}, a, 1.0 / norm(a));
}

static inline double angle_between(triple a, triple b)
{
    return atan2(norm(cross(a, b)), dot(a, b));
}

#define assert_triple(actual, expected, tolerance) assert_near(norm(minus(actual, expected)), 0.0, tolerance)
#define assert_xyz(array, x, y, z, tolerance) assert_triple(TRIPLE(array), ((triple){x, y, z}), tolerance)

#endif
