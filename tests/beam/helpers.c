#include "helpers.h"

#include <json.h>

int open_scene(void **state)
{
    *state = new_scene();
    return 0;
}

int close_scene(void **state)
{
    tsz_scene_destroy(*state);
    return 0;
}

tsz_beam add_beam(tsz_scene *scene, tsz_beam_material material, const float *xyz, uint32_t count)
{
    tsz_beam_desc desc;
    tsz_beam_desc_init(&desc, sizeof desc);
    desc.material = material;
    tsz_beam beam;
    assert_ok(scene, tsz_beam_create(scene, &desc, &beam));
    assert_ok(scene, tsz_beam_set_path(scene, beam, xyz, count));
    return beam;
}

tsz_beam_material add_plain_material(tsz_scene *scene)
{
    tsz_beam_material_desc desc;
    tsz_beam_material_desc_init(&desc, sizeof desc);
    desc.softness = 0;
    desc.pulse = 0;
    tsz_beam_material material;
    assert_ok(scene, tsz_beam_material_create(scene, &desc, &material));
    assert_ok(scene, tsz_beam_material_set_colors(scene, material, (const float[]){1, 1, 1, 1}, 1));
    return material;
}

void round_beam(tsz_scene *scene, tsz_beam beam, float radius, float max_deviation)
{
    EDIT_BEAM(scene, beam, corner_radius, radius);
    EDIT_BEAM(scene, beam, max_deviation, max_deviation);
}

void move_beam(tsz_scene *scene, tsz_beam beam, double x, double y, double z)
{
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(scene, tsz_item_get_placement(scene, beam, &placement));
    memcpy(placement.position, (const double[]){x, y, z}, sizeof placement.position);
    assert_ok(scene, tsz_item_set_placement(scene, beam, &placement));
}

tsz_beam_desc beam_desc_of(tsz_scene *scene, tsz_beam beam)
{
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_beam_get_desc(scene, beam, &desc));
    return desc;
}

tsz_beam_material_desc material_desc_of(tsz_scene *scene, tsz_beam_material material)
{
    tsz_beam_material_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_beam_material_get_desc(scene, material, &desc));
    return desc;
}

double length_of(tsz_scene *scene, tsz_beam beam)
{
    double length;
    assert_ok(scene, tsz_beam_get_length(scene, beam, &length));
    return length;
}

tsz_beam_frame frame_of(tsz_scene *scene, tsz_beam beam, double distance)
{
    tsz_beam_frame frame;
    assert_ok(scene, tsz_beam_get_frame(scene, beam, distance, &frame));
    return frame;
}

tsz_beam_frame *centerline_of(tsz_scene *scene, tsz_beam beam, float max_turn, uint32_t *count)
{
    assert_ok(scene, tsz_beam_get_centerline(scene, beam, max_turn, NULL, 0, count));
    tsz_beam_frame *frames = calloc(*count + 1, sizeof *frames);
    assert_non_null(frames);
    assert_ok(scene, tsz_beam_get_centerline(scene, beam, max_turn, frames, *count, count));
    return frames;
}

void for_each_navmesh_path(void (*visit)(void *user, const float *xyz, uint32_t count), void *user)
{
    enum { MAX_POINTS = 256 };
    static const char *const files[] = {"paths/dungeon.json", "paths/nav_test.json", "paths/undulating.json"};
    static const char *const lists[] = {"paths", "paths_all_crossings"};
    size_t visited = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(files); i++) {
        json_object *root = json_object_from_file(shared_data_path(files[i / 2]));
        json_object *paths = json_object_object_get(root, lists[i % 2]);
        for (size_t index = 0; index < json_object_array_length(paths); index++, visited++) {
            json_object *points = json_object_array_get_idx(paths, index);
            size_t count = json_object_array_length(points);
            float xyz[3 * MAX_POINTS];
            assert_true(count <= MAX_POINTS);
            for (size_t at = 0; at < 3 * count; at++) {
                json_object *point = json_object_array_get_idx(points, at / 3);
                xyz[at] = (float)json_object_get_double(json_object_array_get_idx(point, at % 3));
            }
            visit(user, xyz, (uint32_t)count);
        }
        json_object_put(root);
    }
    assert_int_equal(visited, 1000);
}
