// The spline mesh that a host can take away.
#include "helpers.h"

typedef struct mesh {
    tsz_beam_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} mesh;

static mesh mesh_of(tsz_scene *scene, tsz_beam beam, const tsz_beam_mesh_desc *desc)
{
    mesh made;
    assert_ok(scene, tsz_beam_get_mesh_vertices(scene, beam, desc, NULL, 0, &made.vertex_count));
    assert_ok(scene, tsz_beam_get_mesh_indices(scene, beam, desc, NULL, 0, &made.index_count));
    made.vertices = calloc(made.vertex_count + 1, sizeof *made.vertices);
    made.indices = calloc(made.index_count + 1, sizeof *made.indices);
    assert_true(made.vertices && made.indices);
    assert_ok(scene,
              tsz_beam_get_mesh_vertices(scene, beam, desc, made.vertices, made.vertex_count, &made.vertex_count));
    assert_ok(scene, tsz_beam_get_mesh_indices(scene, beam, desc, made.indices, made.index_count, &made.index_count));
    return made;
}

static void mesh_free(mesh *freed)
{
    free(freed->vertices);
    free(freed->indices);
}

static void the_tube_faces_outward_and_has_the_area_of_pappus(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, 6, 0, 0, 6, 5, 0, 6, 5, 7));
    tsz_beam_mesh_desc desc;
    tsz_beam_mesh_desc_init(&desc, sizeof desc);
    desc.sides = 64;
    desc.max_turn = 2;
    mesh tube = mesh_of(*state, beam, &desc);
    double area = 0;
    for (const uint32_t *index = tube.indices; index < tube.indices + tube.index_count; index += 3) {
        assert_true(index[0] < tube.vertex_count && index[1] < tube.vertex_count && index[2] < tube.vertex_count);
        triple first = TRIPLE(tube.vertices[index[0]].position);
        triple face = cross(minus(TRIPLE(tube.vertices[index[1]].position), first),
                            minus(TRIPLE(tube.vertices[index[2]].position), first));
        assert_true(dot(unit(face), TRIPLE(tube.vertices[index[0]].normal)) > 0.99);
        area += norm(face) / 2;
    }
    assert_near(area, 2 * PI * 0.3 * (14 + PI), 0.03);
    mesh_free(&tube);
}

static void rings_follow_the_turns_and_carry_their_uvs(void **state)
{
    for (int length = 8; length <= 800; length *= 10) {
        tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, (float)length, 0, 0));
        EDIT_BEAM(*state, beam, lift, 1);
        move_beam(*state, beam, 1e9, 0, 0);
        mesh tube = mesh_of(*state, beam, NULL);
        assert_int_equal(tube.vertex_count, (length / 4 * 16 + 1) * 9);
        for (uint32_t i = 0; i < tube.vertex_count; i++) {
            const tsz_beam_vertex *vertex = &tube.vertices[i];
            uint32_t ring = i / 9;
            double around = 2 * PI * (i % 9) / 8;
            assert_xyz(vertex->position, ring / 4.0, 1 + 0.3 * sin(around), 0.3 * cos(around), 1e-4);
            assert_xyz(vertex->normal, 0, sin(around), cos(around), 1e-6);
            assert_xyz(vertex->binormal, 1, 0, 0, 1e-6);
            assert_near(vertex->uv[0], ring / 16.0, 1e-4);
            assert_near(vertex->uv[1], i % 9 / 8.0, 0);
        }
        mesh_free(&tube);
    }
}

static void a_short_array_gets_the_start_of_the_list(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, 6, 0, 0, 6, 5, 0));
    mesh whole = mesh_of(*state, beam, NULL);
    tsz_beam_vertex vertices[13];
    uint32_t indices[7];
    uint32_t count;
    assert_ok(*state, tsz_beam_get_mesh_vertices(*state, beam, NULL, vertices, COUNT_OF(vertices), &count));
    assert_int_equal(count, whole.vertex_count);
    assert_memory_equal(vertices, whole.vertices, sizeof vertices);
    assert_ok(*state, tsz_beam_get_mesh_indices(*state, beam, NULL, indices, COUNT_OF(indices), &count));
    assert_int_equal(count, whole.index_count);
    assert_memory_equal(indices, whole.indices, sizeof indices);
    mesh_free(&whole);
}

static void an_empty_path_has_no_mesh_and_an_endless_one_is_refused(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(1, 1, 1));
    mesh none = mesh_of(*state, beam, NULL);
    assert_int_equal(none.vertex_count + none.index_count, 0);
    mesh_free(&none);
    uint32_t count;
    assert_ok(*state, tsz_beam_set_path(*state, beam, POINTS(0, 0, 0, 1e9f, 0, 0)));
    assert_fails(*state, tsz_beam_get_mesh_vertices(*state, beam, NULL, NULL, 0, &count), TSZ_OVER_LIMIT, "16000000");
    assert_fails(*state, tsz_beam_get_mesh_indices(*state, beam, NULL, NULL, 0, &count), TSZ_OVER_LIMIT, "16000000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_tube_faces_outward_and_has_the_area_of_pappus),
        SCENE_TEST(rings_follow_the_turns_and_carry_their_uvs),
        SCENE_TEST(a_short_array_gets_the_start_of_the_list),
        SCENE_TEST(an_empty_path_has_no_mesh_and_an_endless_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
