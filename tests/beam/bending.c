// Meshes along beams, in pictures.
#include "pictures.h"

enum { RINGS = 17 };

// Gives the stage's material a double-sided strip from z = 3 to 5, between two points of the xy plane. It is unlit, and
// its red rises from 0 to 1 along it.
static tsz_mesh use_strip(stage *stage, float x0, float y0, float x1, float y1)
{
    tsz_mesh_vertex vertices[2 * RINGS];
    uint32_t indices[6 * (RINGS - 1)];
    for (uint32_t i = 0; i < 2 * RINGS; i++) {
        const float share = (float)(i >> 1) / (RINGS - 1);
        vertices[i] = (tsz_mesh_vertex){{i % 2 ? x1 : x0, i % 2 ? y1 : y0, 3 + 2 * share}, .color = {share, 1, 0, 1}};
    }
    for (uint32_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = i / 6 * 2 + (uint32_t[]){0, 2, 1, 1, 2, 3}[i % 6];
    }
    tsz_mesh mesh;
    assert_ok(stage->scene, tsz_mesh_create(stage->scene, vertices, 2 * RINGS, indices, COUNT_OF(indices), &mesh));
    assert_ok(stage->scene, tsz_object_set_value(stage->scene, mesh, "parts[0].double_sided", &(double){1}, 1));
    assert_ok(stage->scene, tsz_object_set_value(stage->scene, stage->material, "light", (double[3]){0}, 3));
    EDIT_MATERIAL(stage->scene, stage->material, mesh, mesh);
    return mesh;
}

static const uint8_t *pixel_at(const stage *stage, triple world)
{
    const triple place = project(&stage->canvas, world);
    return canvas_pixel(&stage->canvas, (int)place.x, (int)place.y);
}

static void repeats_keep_their_length_and_the_last_is_cut(void **state)
{
    stage *stage = *state;
    use_strip(stage, 0, 0, 0, 1);
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    for (int snap = 0; snap < 2; snap++) {
        EDIT_MATERIAL(stage->scene, stage->material, snap, snap);
        canvas_render(&stage->canvas);
        for (int x = 0; x < WIDTH; x++) {
            const double along = (x + 0.5 - WIDTH / 2.0) / 16 + 5;
            const uint8_t *pixel = canvas_pixel(&stage->canvas, x, HEIGHT / 2 - 8);
            assert_int_equal(pixel[3], along > 0 && along < 10 ? 255 : 0);
            assert_near(pixel[0], pixel[3] * fmod(along / (snap ? 10 / 3.0 : 4), 1), 2);
            assert_int_equal(canvas_pixel(&stage->canvas, x, HEIGHT / 2 + 1)[3], 0);
        }
    }
}

// The strip lies at +x of the mesh, which is against the frame's side if nothing is mirrored.
static void a_mesh_follows_the_queried_frames_and_is_not_mirrored(void **state)
{
    stage *stage = *state;
    use_strip(stage, 0.2f, 0, 0.9f, 0);
    set_path(stage, POINTS(-5, 0, 2, -2, 2, -2, 2, 0, -2, 5, 1, 2));
    round_beam(stage->scene, stage->beam, 2, 9);
    canvas_look_3d(&stage->canvas, (double[]){0, 14, 1}, (double[]){0, 0, 0}, 40);
    for (int variant = 0; variant < 3; variant++) {
        EDIT_BEAM(stage->scene, stage->beam, frames, variant > 0);
        assert_ok(stage->scene, tsz_beam_set_rolls(stage->scene, stage->beam, (float[]){30, -30}, variant / 2 * 2));
        canvas_render(&stage->canvas);
        for (int i = 1; i < 40; i++) {
            const tsz_beam_frame frame =
                frame_of(stage->scene, stage->beam, length_of(stage->scene, stage->beam) * i / 40);
            const triple on = TRIPLE(frame.position);
            const uint8_t *inside = pixel_at(stage, plus(on, TRIPLE(frame.side), -0.55));
            assert_int_equal(inside[3], 255);
            if (fabs(fmod(frame.u, 1) - 0.5) < 0.45) {
                assert_near(inside[0], 255 * fmod(frame.u, 1), 8);
            }
            assert_int_equal(pixel_at(stage, plus(on, TRIPLE(frame.side), 0.05))[3], 0);
            assert_int_equal(pixel_at(stage, plus(on, TRIPLE(frame.side), -1.1))[3], 0);
        }
    }
}

static void a_mesh_winds_where_the_strands_would(void **state)
{
    stage *stage = *state;
    use_strip(stage, 0, -0.2f, 0, 0.2f);
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    EDIT_MATERIAL(stage->scene, stage->material, radius, 2);
    EDIT_MATERIAL(stage->scene, stage->material, taper, 0);
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, reference_length, 2);
    EDIT_MATERIAL(stage->scene, stage->material, wind_repeats, 4);
    stage->canvas.view.time = 0.5;
    canvas_render(&stage->canvas);
    EDIT_MATERIAL(stage->scene, stage->material, reference_length, 8);
    for (int crest = 0; crest < 2; crest++) { // where the strip faces the camera
        const triple place = helix_point(stage, 2.1 + 4 * crest, 0);
        assert_near(fabs(place.y), 2, 0.02);
        assert_int_equal(pixel_at(stage, place)[3], 255);
        assert_int_equal(pixel_at(stage, (triple){place.x, -place.y, 0})[3], 0);
    }
}

static void a_mesh_is_lit_writes_depth_and_takes_a_shader(void **state)
{
    stage *stage = *state;
    tsz_scene *scene = stage->scene;
    use_strip(stage, -1, 0, 1, 0);
    // The strand was made first, and lies above the mesh.
    EDIT_BEAM(scene, stage->beam, material, add_plain_material(scene));
    set_path(stage, POINTS(0, 1, -5, 0, 1, 5));
    tsz_beam road = add_beam(scene, stage->material, POINTS(-5, 0, 0, 5, 0, 0));
    canvas_look_3d(&stage->canvas, (double[]){0, 10, 0.01}, (double[]){0, 0, 0}, 40);
    const triple spot = {2, 0, 0};
    int greens[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(scene, tsz_object_set_value(scene, stage->material, "light", (double[]){0, i ? -1 : 1, 0}, 3));
        canvas_render(&stage->canvas);
        greens[i] = pixel_at(stage, spot)[1];
    }
    assert_true(greens[0] == 255 && greens[1] < 128);
    int blue = 0;
    for (int x = 0; x < WIDTH; x++) {
        blue += canvas_pixel(&stage->canvas, x, HEIGHT / 2)[2];
    }
    assert_true(blue > 255);
    float *depths = canvas_read_depth(&stage->canvas);
    const size_t column = (size_t)project(&stage->canvas, spot).x;
    assert_true(depths[HEIGHT / 2 * WIDTH + column] < 1 && depths[column] == 1);
    free(depths);

    tsz_shading shading = {sizeof shading, .tint = {1, 1, 1, 1}};
    assert_ok(scene,
              tsz_shader_create(
                  scene, "vec4 tsz_shade(tsz_surface s) { return vec4(s.place.x / 4.0, s.place.y, s.normal.y, 1.0); }",
                  &shading.shader));
    assert_ok(scene, tsz_item_set_shading(scene, road, &shading));
    canvas_render(&stage->canvas);
    assert_near(pixel_at(stage, spot)[0], 255 * 7 / 16.0, 2);
    assert_near(pixel_at(stage, spot)[1], 255 * 0.7, 2);
    assert_int_equal(pixel_at(stage, spot)[2], 255);
}

static void a_2d_view_sorts_a_mesh_and_lets_later_strands_cover_it(void **state)
{
    stage *stage = *state;
    use_strip(stage, 0, -1, 0, 1);
    set_path(stage, POINTS(-5, 0, 0.2f, 5, 0, 0.2f));
    tsz_beam behind = add_beam(stage->scene, stage->material, POINTS(-5, 0, 0.1f, 5, 0, 0.1f));
    assert_ok(stage->scene, tsz_object_set_value(stage->scene, behind, "tint", (double[]){0, 0, 0}, 3));
    canvas_render(&stage->canvas);
    assert_int_equal(pixel_at(stage, (triple){1, 0.5, 0})[1], 255);
    add_beam(stage->scene, add_plain_material(stage->scene), POINTS(-5, 0, 0, 5, 0, 0));
    canvas_render(&stage->canvas);
    int blue = 0;
    for (int y = 0; y < HEIGHT; y++) {
        blue += canvas_pixel(&stage->canvas, WIDTH / 2, y)[2];
    }
    assert_true(blue > 255);
}

static void many_meshes_take_one_draw_and_only_what_is_seen(void **state)
{
    stage *stage = *state;
    tsz_mesh mesh = use_strip(stage, 0, 0, 0, 1);
    for (int i = 0; i < 50; i++) {
        const float y = 0.1f * (float)i - 3;
        add_beam(stage->scene, stage->material, POINTS(-1e5f, y, 0, 1e5f, y, 0));
    }
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_stats(&stage->canvas).draw_calls, 1);
    assert_in_range(canvas_stats(&stage->canvas).triangles, 50 * 3 * 32, 50 * 20 * 32);
    stage->canvas.view.time = 1;
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_stats(&stage->canvas).uploaded_bytes, 0);
    assert_fails(stage->scene, tsz_object_destroy(stage->scene, mesh), TSZ_IN_USE, "mesh");
    // Repeats far below a pixel are merged.
    EDIT_MATERIAL(stage->scene, stage->material, reference_length, 1e-5f);
    canvas_render(&stage->canvas);
    assert_in_range(canvas_stats(&stage->canvas).triangles, 1, 50 * 3 * WIDTH * 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(repeats_keep_their_length_and_the_last_is_cut),
        STAGE_TEST(a_mesh_follows_the_queried_frames_and_is_not_mirrored),
        STAGE_TEST(a_mesh_winds_where_the_strands_would),
        STAGE_TEST(a_mesh_is_lit_writes_depth_and_takes_a_shader),
        STAGE_TEST(a_2d_view_sorts_a_mesh_and_lets_later_strands_cover_it),
        STAGE_TEST(many_meshes_take_one_draw_and_only_what_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
