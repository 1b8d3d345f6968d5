// Meshes through the API, from glTF and GLB files, and through a save.
#include <json.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/check.h"

// Two quads: one textured under two nested nodes, and a mirrored strip with a sparse accessor and no normals.
#define PANELS "tests/fuzz/corpus/gltf/panels"

enum { ROOM = 1024 };

typedef struct content {
    tsz_mesh_vertex vertices[ROOM];
    uint32_t indices[ROOM];
    tsz_mesh_part parts[4];
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t part_count;
} content;

static void get_content(tsz_scene *scene, tsz_mesh mesh, content *got)
{
    *got = (content){.parts[0].struct_size = sizeof(tsz_mesh_part)};
    assert_ok(scene, tsz_mesh_get_vertices(scene, mesh, got->vertices, ROOM, &got->vertex_count));
    assert_ok(scene, tsz_mesh_get_indices(scene, mesh, got->indices, ROOM, &got->index_count));
    assert_ok(scene, tsz_mesh_get_parts(scene, mesh, got->parts, 4, &got->part_count));
}

static void assert_floats(const float *actual, const float *expected, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], tolerance);
    }
}

static uint32_t count_of(tsz_scene *scene, uint32_t kind)
{
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, kind, NULL, 0, &count));
    return count;
}

static tsz_status load_bytes(tsz_scene *scene, const char *name, const void *data, size_t size, tsz_mesh *mesh)
{
    const tsz_load_options options = {.struct_size = sizeof options, .data = data, .size = size};
    return tsz_mesh_load(scene, scratch_path(name), &options, mesh);
}

static tsz_status load_variant(tsz_scene *scene, const char *from, const char *to)
{
    char *text = read_whole_file(source_path(PANELS ".gltf"), NULL);
    char changed[8192];
    const char *at = strstr(text, from);
    assert_non_null(at);
    snprintf(changed, sizeof changed, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    free(text);
    return load_bytes(scene, "variant.gltf", changed, strlen(changed), &(tsz_mesh){0});
}

static void a_mesh_checks_its_indices_and_fills_in_normals_and_colours(void **state)
{
    (void)state;
    static content got;
    tsz_scene *scene = new_scene();
    tsz_mesh_vertex roof[] = {{.position = {0, 1, 0}},
                              {.position = {0, 1, 1}},
                              {.position = {1, 0, 0}},
                              {.position = {-1, 0, 0}, .normal = {0, 0, 5}}};
    const uint32_t indices[] = {0, 1, 2, 1, 0, 3};
    tsz_mesh mesh;
    assert_fails(scene, tsz_mesh_create(scene, roof, 3, indices, 6, &mesh), TSZ_BAD_ARGUMENT, "indices[5] is 3");
    assert_fails(scene, tsz_mesh_create(scene, roof, 4, indices, 5, &mesh), TSZ_BAD_ARGUMENT, "three indices");
    assert_fails(scene, tsz_mesh_create(scene, roof, TSZ_MESH_VERTEX_LIMIT + 1, indices, 6, &mesh), TSZ_OVER_LIMIT,
                 "4000000");
    assert_ok(scene, tsz_mesh_create(scene, roof, 4, indices, 6, &mesh));
    get_content(scene, mesh, &got);
    assert_floats(got.vertices[0].normal, (float[]){0, 1, 0}, 3, 1e-6);
    assert_floats(got.vertices[2].normal, (float[]){sqrtf(0.5f), sqrtf(0.5f), 0}, 3, 1e-6);
    assert_floats(got.vertices[3].normal, (float[]){0, 0, 1}, 3, 0);
    assert_floats(got.vertices[1].color, (float[]){1, 1, 1, 1}, 4, 0);
    assert_int_equal(got.parts[0].triangles, 2);
    got.parts[1] = got.parts[0];
    assert_fails(scene, tsz_mesh_set_parts(scene, mesh, got.parts, 2), TSZ_BAD_ARGUMENT, "parts[0]: it takes 2");
    roof[2].uv[1] = NAN;
    assert_fails(scene, tsz_mesh_create(scene, roof, 4, indices, 6, &mesh), TSZ_BAD_ARGUMENT, "vertex 2");
    assert_int_equal(count_of(scene, TSZ_KIND_MESH), 1);
    tsz_scene_destroy(scene);
}

static void nodes_colours_and_materials_are_baked_in(void **state)
{
    (void)state;
    static content got;
    static const char *const files[] = {PANELS ".gltf", PANELS ".glb"};
    for (size_t i = 0; i < 2; i++) {
        tsz_scene *scene = new_scene();
        tsz_mesh mesh;
        const char *warnings;
        const uint8_t *rgba;
        assert_ok(scene, tsz_mesh_load(scene, source_path(files[i]), NULL, &mesh));
        assert_ok(scene, tsz_scene_get_warnings(scene, &warnings));
        assert_non_null(strstr(warnings, "meshes[1].primitives[1]: points and lines are left out"));
        get_content(scene, mesh, &got);
        assert_int_equal(got.vertex_count, 4 + 6);
        assert_int_equal(got.part_count, 2);
        // (1, 1, 0) is moved to z = 1, doubled, turned so that z becomes x, and moved by 10.
        assert_floats(got.vertices[3].position, (float[]){12, 2, -2}, 3, 1e-5);
        assert_floats(got.vertices[3].normal, (float[]){1, 0, 0}, 3, 1e-5);
        assert_floats(got.vertices[3].uv, (float[]){0.75f, 2}, 2, 1e-6);
        assert_floats(got.vertices[3].color, (float[]){1, 128 / 255.0f, 0, 1}, 4, 0);
        assert_true(got.parts[0].double_sided && !got.parts[0].smooth && !got.parts[0].repeat);
        assert_near(got.parts[0].alpha_cutoff, 0.25, 0);
        assert_ok(scene, tsz_image_get_pixels(scene, got.parts[0].image, NULL, NULL, &rgba));
        assert_memory_equal(rgba, ((uint8_t[]){255, 0, 0, 255, 0, 255, 0, 64}), 8);
        assert_floats(got.parts[1].color, (float[]){0.5f, 0, 1, 1}, 4, 1e-6);
        for (size_t k = 6; k < 12; k++) { // a mirror keeps the outside
            assert_floats(got.vertices[got.indices[k]].normal, (float[]){0, 0, 1}, 3, 0);
        }
        assert_floats(got.vertices[got.indices[10]].position, (float[]){-1, 2, 5}, 3, 0);
        assert_ok(scene, tsz_object_destroy(scene, mesh));
        assert_int_equal(count_of(scene, TSZ_KIND_IMAGE), 0);
        tsz_scene_destroy(scene);
    }
}

static void check_public_mesh(const char *path, json_object *expected)
{
    static content got;
    tsz_scene *scene = new_scene();
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_load(scene, shared_data_path(path), NULL, &mesh));
    get_content(scene, mesh, &got);
    assert_int_equal(got.index_count, 3 * json_object_get_int(json_object_object_get(expected, "triangles")));
    assert_int_not_equal(got.parts[0].image, 0);
    json_object *box = json_object_array_get_idx(json_object_object_get(expected, "primitive_bounds"), 0);
    for (size_t i = 0; i < 6; i++) {
        float most = -INFINITY;
        const float sign = i < 3 ? -1 : 1;
        for (uint32_t k = 0; k < got.vertex_count; k++) {
            most = fmaxf(most, sign * got.vertices[k].position[i % 3]);
        }
        json_object *corner = json_object_array_get_idx(box, i / 3);
        assert_near(sign * most, json_object_get_double(json_object_array_get_idx(corner, i % 3)), 1e-6);
    }
    tsz_scene_destroy(scene);
}

static void public_meshes_have_their_triangles_bounds_and_textures(void **state)
{
    (void)state;
    static const char *const sets[][2] = {{"kaykit-medieval-hexagon", "gltf/"}, {"kenney-platformer", ""}};
    for (size_t i = 0; i < 2; i++) {
        char path[256];
        snprintf(path, sizeof path, "meshes/%s/expected.json", sets[i][0]);
        json_object *expected = json_object_from_file(shared_data_path(path));
        assert_int_equal(json_object_object_length(expected), 3);
        json_object_object_foreach(expected, name, facts)
        {
            snprintf(path, sizeof path, "meshes/%s/%s%s", sets[i][0], sets[i][1], name);
            check_public_mesh(path, facts);
        }
        json_object_put(expected);
    }
}

static void what_is_wrong_or_not_read_is_named(void **state)
{
    (void)state;
    static const struct {
        const char *from;
        const char *to;
        tsz_status status;
        const char *words;
    } cases[] = {
        {"[\"KHR_mesh_quantization\"]", "[\"KHR_draco_mesh_compression\"]", TSZ_UNSUPPORTED,
         "extensionsRequired[0]: the file needs KHR_draco_mesh_compression"},
        {"\"2.0\"", "\"1.0\"", TSZ_UNSUPPORTED, "export it as glTF 2"},
        {"\"asset\"", "\"items\"", TSZ_BAD_FILE, "no glTF or GLB file"},
        {"\"children\": [1]", "\"children\": [0]", TSZ_BAD_FILE, "node 0 is reached twice"},
        {"\"indices\": 4", "\"indices\": 9", TSZ_BAD_FILE, "indices: is 9, but the file has 6 accessors"},
        {"{\"bufferView\": 1,", "{\"bufferView\": 4,", TSZ_BAD_FILE, "index 0 is 137, but there are 4 vertices"},
        {"\"count\": 4", "\"count\": 5", TSZ_BAD_FILE, "accessors[0]: its 5 elements run past the end"},
        {"\"count\": 4", "\"count\": 4000001", TSZ_OVER_LIMIT, "limit of 4000000"},
        {"\"byteLength\": 96", "\"byteLength\": 9600", TSZ_BAD_FILE, "bufferViews[0]: it ends at byte 9600"},
        {"\"uri\"", "\"uri\": \"my%20data.bin\", \"name\"", TSZ_NOT_FOUND, "my data.bin"},
        {"\"uri\"", "\"uri\": \"notes.txt\", \"name\"", TSZ_IO_ERROR, "must be a .bin file"},
        {"\"nodes\": [0, 2]", "\"nodes\": []", TSZ_BAD_FILE, "no triangles"},
        {"[10, 0, 0]", "[1e30, 0, 0]", TSZ_BAD_FILE, "vertex 0"},
    };
    tsz_scene *scene = new_scene();
    write_scratch_file("notes.txt", "private", 7);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_fails(scene, load_variant(scene, cases[i].from, cases[i].to), cases[i].status, cases[i].words);
        assert_non_null(strstr(tsz_scene_get_error(scene), "variant.gltf"));
        assert_int_equal(count_of(scene, TSZ_KIND_MESH) + count_of(scene, TSZ_KIND_IMAGE), 0);
    }
    const char *warnings;
    assert_ok(scene, load_variant(scene, "{", "\xEF\xBB\xBF{\"animations\": [{}],\r\n"));
    assert_ok(scene, tsz_scene_get_warnings(scene, &warnings));
    assert_non_null(strstr(warnings, "animations: these are not read"));
    tsz_scene_destroy(scene);
}

static void a_file_may_be_cut_short_anywhere(void **state)
{
    (void)state;
    static const char *const files[] = {PANELS ".gltf", PANELS ".glb"};
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    for (size_t i = 0; i < 2; i++) {
        size_t size;
        char *bytes = read_whole_file(source_path(files[i]), &size);
        for (uint32_t length = 0; length + 1 < size; length++) {
            if (i == 1 && length % 2) { // or only the header would ever be looked at
                memcpy(bytes + 8, &length, sizeof length);
            }
            assert_fails(scene, load_bytes(scene, "cut.glb", bytes, length, &(tsz_mesh){0}), TSZ_BAD_FILE, "cut.glb");
        }
        free(bytes);
    }
    assert_int_equal(count_of(scene, TSZ_KIND_MESH) + count_of(scene, TSZ_KIND_IMAGE), 0);
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
}

static void each_allocation_of_a_load_and_its_save_may_fail(void **state)
{
    (void)state;
    long failures = 0;
    for (tsz_status status = TSZ_OUT_OF_MEMORY; status != TSZ_OK; failures++) {
        watched_memory watched = {0};
        tsz_scene *scene = new_watched_scene(&watched);
        tsz_mesh mesh;
        const char *text;
        watched.fail_at = watched.allocations + failures + 1;
        status = tsz_mesh_load(scene, source_path(failures % 2 ? PANELS ".glb" : PANELS ".gltf"), NULL, &mesh);
        if (status != TSZ_OK) {
            assert_int_equal(count_of(scene, TSZ_KIND_MESH) + count_of(scene, TSZ_KIND_IMAGE), 0);
        }
        status = status ? status : tsz_object_set_name(scene, mesh, "panels");
        status = status ? status : tsz_object_set_value(scene, mesh, "parts[1].double_sided", &(double){1}, 1);
        status = status ? status : tsz_scene_get_text(scene, "scene.json", &text);
        assert_true(status == TSZ_OK || status == TSZ_OUT_OF_MEMORY);
        tsz_scene_destroy(scene);
        assert_int_equal(watched.live_blocks, 0);
    }
    assert_true(failures > 40);
}

// Saves the scene, and checks that its mesh loads as it is. Returns whether the text names `file`.
static bool save_and_compare(tsz_scene *scene, tsz_mesh mesh, const char *file)
{
    static content before;
    static content after;
    tsz_scene *again = new_scene();
    assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
    assert_ok(again, tsz_scene_load(again, scratch_path("saved.json"), NULL, NULL));
    get_content(scene, mesh, &before);
    assert_ok(again, tsz_scene_find(again, TSZ_KIND_MESH, "kept", &mesh));
    get_content(again, mesh, &after);
    assert_int_equal(after.vertex_count, before.vertex_count);
    assert_memory_equal(after.indices, before.indices, sizeof before.indices);
    for (uint32_t i = 0; i < before.vertex_count; i++) {
        assert_floats(after.vertices[i].position, before.vertices[i].position, 3, 0);
        assert_floats(after.vertices[i].color, before.vertices[i].color, 4, 0);
    }
    for (uint32_t i = 0; i < before.part_count; i++) {
        assert_int_equal(!after.parts[i].image, !before.parts[i].image);
        after.parts[i].image = before.parts[i].image;
    }
    assert_memory_equal(after.parts, before.parts, sizeof before.parts);
    tsz_scene_destroy(again);
    char *text = read_whole_file(scratch_path("saved.json"), NULL);
    const bool named = strstr(text, file) != NULL;
    free(text);
    return named;
}

static void a_save_names_the_file_until_the_mesh_or_its_image_changes(void **state)
{
    (void)state;
    static content got;
    tsz_scene *scene = new_scene();
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_load(scene, source_path(PANELS ".glb"), NULL, &mesh));
    assert_ok(scene, tsz_object_set_name(scene, mesh, "kept"));
    assert_true(save_and_compare(scene, mesh, "panels.glb"));
    get_content(scene, mesh, &got);
    assert_ok(scene, tsz_image_set_pixels(scene, got.parts[0].image, (uint8_t[8]){1, 2, 3, 4, 5, 6, 7, 8}));
    assert_false(save_and_compare(scene, mesh, "panels.glb"));
    tsz_scene_destroy(scene);
}

static void a_mesh_from_the_api_is_saved_to_the_bit(void **state)
{
    (void)state;
    static content made;
    uint64_t seed = 7;
    tsz_scene *scene = new_scene();
    tsz_mesh mesh;
    for (uint32_t i = 0; i < 300; i++) {
        for (int k = 0; k < 3; k++) {
            made.vertices[i].position[k] = (float)random_between(&seed, -9, 9);
            made.vertices[i].normal[k] = i % 2 ? (float)random_between(&seed, -1, 1) : 0;
            made.vertices[i].color[k] = (float)(i % 256) / 255;
        }
        made.indices[i] = random_next(&seed) % 300;
    }
    for (int i = 0; i < 4; i++) {
        tsz_mesh_part_init(&made.parts[i], sizeof made.parts[i]);
        made.parts[i].triangles = 7;
        made.parts[i].alpha_cutoff = 0.1f * (float)i;
        made.parts[i].color[i] = (float)random_between(&seed, 0, 1);
    }
    assert_ok(scene, tsz_mesh_create(scene, made.vertices, 300, made.indices, 300, &mesh));
    assert_ok(scene, tsz_mesh_set_parts(scene, mesh, made.parts, 4));
    assert_ok(scene, tsz_object_set_name(scene, mesh, "kept"));
    assert_true(save_and_compare(scene, mesh, ".glb"));
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_checks_its_indices_and_fills_in_normals_and_colours),
        cmocka_unit_test(nodes_colours_and_materials_are_baked_in),
        cmocka_unit_test(public_meshes_have_their_triangles_bounds_and_textures),
        cmocka_unit_test(what_is_wrong_or_not_read_is_named),
        cmocka_unit_test(a_file_may_be_cut_short_anywhere),
        cmocka_unit_test(each_allocation_of_a_load_and_its_save_may_fail),
        cmocka_unit_test(a_save_names_the_file_until_the_mesh_or_its_image_changes),
        cmocka_unit_test(a_mesh_from_the_api_is_saved_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
