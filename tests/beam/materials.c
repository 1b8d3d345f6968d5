// Colours, edges and blending. Most tests draw one straight strand, a unit wide, from x = -4 to 4.
#include "pictures.h"

enum { SOURCE_X = WIDTH / 2 - 64, TARGET_X = WIDTH / 2 + 64, ROW = HEIGHT / 2 };

static stage *straight_strand(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-4, 0, 0, 4, 0, 0));
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    EDIT_MATERIAL(stage->scene, stage->material, width, 1);
    EDIT_MATERIAL(stage->scene, stage->material, blend, TSZ_BEAM_BLEND_ALPHA);
    return stage;
}

static void set_colors(stage *stage, const float *rgba, uint32_t count)
{
    assert_ok(stage->scene, tsz_beam_material_set_colors(stage->scene, stage->material, rgba, count));
}

#define assert_pixel(stage, x, y, ...) check_pixel(stage, x, y, (const double[]){__VA_ARGS__}, __LINE__)

static void check_pixel(stage *stage, int x, int y, const double expected[4], int line)
{
    canvas_render(&stage->canvas);
    for (int i = 0; i < 4; i++) {
        check_near(canvas_pixel(&stage->canvas, x, y)[i], 255 * expected[i], 3, __FILE__, line);
    }
}

static void the_gradient_runs_from_source_to_target_and_flows_that_way(void **state)
{
    stage *stage = straight_strand(state);
    set_colors(stage, (const float[]){1, 0, 0, 1, 0, 0, 1, 1}, 2);
    assert_pixel(stage, SOURCE_X + 32, ROW, 0.75, 0, 0.25, 1);
    set_colors(stage, (const float[]){1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0.5f}, 3);
    assert_pixel(stage, SOURCE_X, ROW, 1, 0, 0, 1);
    assert_pixel(stage, SOURCE_X + 32, ROW, 0.5, 0.5, 0, 1);
    assert_pixel(stage, WIDTH / 2, ROW, 0, 1, 0, 1);
    assert_pixel(stage, TARGET_X - 1, ROW, 0, 0, 0.5, 0.5);

    EDIT_MATERIAL(stage->scene, stage->material, gradient_flow, 1);
    stage->canvas.view.time = 0.5;
    assert_pixel(stage, WIDTH / 2 + 32, ROW, 0, 1, 0, 1);
    assert_pixel(stage, SOURCE_X, ROW, 0.5, 0.5, 0, 1);
}

static int brightest_column(const canvas *canvas)
{
    int best = SOURCE_X;
    for (int x = SOURCE_X; x < TARGET_X; x++) {
        best = canvas_pixel(canvas, x, ROW)[0] > canvas_pixel(canvas, best, ROW)[0] ? x : best;
    }
    return best;
}

static void pulses_travel_toward_the_target(void **state)
{
    stage *stage = straight_strand(state);
    EDIT_MATERIAL(stage->scene, stage->material, pulse, 1);
    EDIT_MATERIAL(stage->scene, stage->material, reference_length, 8);
    stage->canvas.view.time = 0.5;
    canvas_render(&stage->canvas);
    int before = brightest_column(&stage->canvas);
    stage->canvas.view.time = 0.75;
    canvas_render(&stage->canvas);
    assert_near(brightest_column(&stage->canvas) - before, 32, 1);

    // An eighth of a turn at a flow of -3 is 48 pixels back.
    EDIT_MATERIAL(stage->scene, stage->material, pulse_flow, -3);
    stage->canvas.view.time = 1;
    canvas_render(&stage->canvas);
    assert_near(brightest_column(&stage->canvas) - before, 32 - 48, 1);
}

static void an_image_lies_upright_and_scrolls_toward_the_target(void **state)
{
    stage *stage = straight_strand(state);
    uint8_t texels[16][16][4] = {0};
    for (int i = 0; i < 16 * 16; i++) {
        texels[i / 16][i % 16][i % 16 >= 8 ? 2 : i / 16 >= 8] = texels[i / 16][i % 16][3] = 255;
    }
    tsz_image image;
    assert_ok(stage->scene, tsz_image_create(stage->scene, 16, 16, texels[0][0], &image));
    EDIT_MATERIAL(stage->scene, stage->material, image, image);
    assert_pixel(stage, SOURCE_X + 16, ROW - 8, 1, 0, 0, 1);
    assert_pixel(stage, SOURCE_X + 80, ROW + 7, 0, 1, 0, 1);
    assert_pixel(stage, SOURCE_X + 40, ROW - 4, 0, 0, 1, 1);
    stage->canvas.view.time = 0.25;
    assert_pixel(stage, SOURCE_X + 40, ROW - 4, 1, 0, 0, 1);
    assert_pixel(stage, SOURCE_X + 8, ROW - 4, 0, 0, 1, 1);

    EDIT_MATERIAL(stage->scene, stage->material, image_flow, -1);
    stage->canvas.view.time = 0.75;
    assert_pixel(stage, SOURCE_X + 40, ROW - 4, 0, 0, 1, 1);
    // A sharp corner changes the form, and not the image.
    set_path(stage, POINTS(-4, 0, 0, 4, 0, 0, 4, 3, 0));
    EDIT_BEAM(stage->scene, stage->beam, corner_radius, 0);
    assert_pixel(stage, SOURCE_X + 16, ROW - 8, 1, 0, 0, 1);
    assert_pixel(stage, SOURCE_X + 80, ROW + 7, 0, 1, 0, 1);
}

static void added_light_brightens_the_target_and_leaves_its_alpha(void **state)
{
    stage *stage = straight_strand(state);
    EDIT_MATERIAL(stage->scene, stage->material, blend, TSZ_BEAM_BLEND_ADD);
    set_colors(stage, (const float[]){0.4f, 0.2f, 0, 1}, 1);
    assert_pixel(stage, WIDTH / 2, ROW, 0.4, 0.2, 0, 0);
    EDIT_MATERIAL(stage->scene, stage->material, intensity, 2);
    assert_pixel(stage, WIDTH / 2, ROW, 0.8, 0.4, 0, 0);
    EDIT_BEAM(stage->scene, stage->beam, tint[3], 0.5f);
    tsz_scene_settings settings = {.struct_size = sizeof settings, .background = {0.2f, 0.2f, 0.6f, 1}};
    assert_ok(stage->scene, tsz_scene_set_settings(stage->scene, &settings));
    assert_pixel(stage, WIDTH / 2, ROW, 0.6, 0.4, 0.6, 1);
    EDIT_MATERIAL(stage->scene, stage->material, blend, TSZ_BEAM_BLEND_ALPHA);
    assert_pixel(stage, WIDTH / 2, ROW, 0.5, 0.3, 0.3, 1);
}

static void a_linear_target_gets_decoded_colours(void **state)
{
    stage *stage = straight_strand(state);
    set_colors(stage, (const float[]){1, 0.5f, 0, 1}, 1);
    stage->canvas.view.flags |= TSZ_VIEW_LINEAR;
    assert_pixel(stage, WIDTH / 2, ROW, 1, pow(0.555 / 1.055, 2.4), 0, 1);
}

static void the_core_is_white_and_the_glow_ends_at_its_width(void **state)
{
    stage *stage = straight_strand(state);
    set_colors(stage, (const float[]){0, 0, 1, 1}, 1);
    EDIT_MATERIAL(stage->scene, stage->material, core, 1);
    EDIT_MATERIAL(stage->scene, stage->material, glow, 1);
    EDIT_MATERIAL(stage->scene, stage->material, glow_width, 1.5f);
    assert_pixel(stage, WIDTH / 2, ROW + 6, 0, 0, 1, 1);
    assert_in_range(canvas_pixel(&stage->canvas, WIDTH / 2, ROW)[0], 235, 255);
    assert_true(canvas_pixel(&stage->canvas, WIDTH / 2, ROW + 16)[2] > 20);
    assert_true(canvas_pixel(&stage->canvas, TARGET_X + 16, ROW)[2] > 20);
    assert_pixel(stage, WIDTH / 2, ROW + 32, 0, 0, 0, 0);
}

static void a_tube_is_lit_from_the_side_of_its_light(void **state)
{
    stage *stage = straight_strand(state);
    EDIT_MATERIAL(stage->scene, stage->material, style, TSZ_BEAM_STYLE_TUBE);
    for (int side = -1; side <= 1; side += 2) {
        EDIT_MATERIAL(stage->scene, stage->material, light[1], (float)side);
        canvas_render(&stage->canvas);
        int above = canvas_pixel(&stage->canvas, WIDTH / 2, ROW - 7)[0];
        int below = canvas_pixel(&stage->canvas, WIDTH / 2, ROW + 6)[0];
        assert_true((above - below) * side > 100);
    }
}

// Half a turn apart, the two crossings have opposite strands in front.
static void strands_that_cover_pass_over_and_under_each_other(void **state)
{
    stage *stage = straight_strand(state);
    tsz_image image;
    assert_ok(stage->scene,
              tsz_image_create(stage->scene, 1, 3, (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 255},
                               &image));
    tsz_beam_material_desc material_desc = material_desc_of(stage->scene, stage->material);
    material_desc.strands = 2;
    material_desc.radius = 1.3f;
    material_desc.reference_length = 8;
    material_desc.taper = 0;
    material_desc.image = image;
    assert_ok(stage->scene, tsz_beam_material_set_desc(stage->scene, stage->material, &material_desc));
    canvas_render(&stage->canvas);
    // The helix is right-handed, so the strand in front always runs down to the right, with its bright middle unbroken.
    for (int x = SOURCE_X + 32; x < TARGET_X; x += 64) {
        assert_true(canvas_pixel(&stage->canvas, x + 4, ROW + 4)[0] > 200);
        assert_true(canvas_pixel(&stage->canvas, x + 4, ROW - 5)[0] < 60);
    }
}

static void a_strand_thinner_than_a_pixel_gives_the_same_light_wherever_it_falls(void **state)
{
    stage *stage = straight_strand(state);
    const float radii[] = {0, 1e-3f}; // one for each form
    for (int step = 0; step < 32; step++) {
        double width = step / 8 % 2 ? 0.3 : 1.6;
        EDIT_MATERIAL(stage->scene, stage->material, radius, radii[step / 16]);
        EDIT_MATERIAL(stage->scene, stage->material, width, (float)width / 16);
        canvas_look_2d(&stage->canvas, 0, step / 8.0 / 16, 16);
        canvas_render(&stage->canvas);
        assert_near(column_light(&stage->canvas, WIDTH / 2, NULL), width, 0.05 * width);
    }
}

static void the_hosts_depth_hides_a_beam_that_tests_it_and_stays_unwritten(void **state)
{
    stage *stage = straight_strand(state);
    canvas *canvas = &stage->canvas;
    set_path(stage, POINTS(-4, 0, 3, 4, 0, -3));
    canvas_look_3d(canvas, (const double[]){0, 0, 12}, (const double[]){0, 0, 0}, 40);
    const float *projection = canvas->view.projection;
    float wall = 0.5f + 0.5f * (projection[14] / 12 - projection[10]);
    for (uint32_t test = 0; test <= 1; test++) {
        EDIT_MATERIAL(stage->scene, stage->material, depth_test, test);
        canvas_clear(canvas);
        canvas->gl->ClearBufferfv(GL_DEPTH, 0, &wall);
        canvas_draw(canvas);
        canvas_read(canvas);
        assert_int_equal(canvas_pixel(canvas, WIDTH / 2 - 20, ROW)[0], 255);
        assert_int_equal(canvas_pixel(canvas, WIDTH / 2 + 20, ROW)[0], test ? 0 : 255);
        float *depths = canvas_read_depth(canvas);
        assert_near(depths[ROW * WIDTH + WIDTH / 2 - 20], wall, 1e-6);
        free(depths);
    }
}

static void beams_that_cover_keep_their_order_across_materials_and_forms(void **state)
{
    stage *stage = straight_strand(state);
    tsz_scene *scene = stage->scene;
    EDIT_MATERIAL(scene, stage->material, radius, 0.1f);
    tsz_beam_material green = add_plain_material(scene);
    EDIT_MATERIAL(scene, green, radius, 0);
    EDIT_MATERIAL(scene, green, width, 1);
    EDIT_MATERIAL(scene, green, blend, TSZ_BEAM_BLEND_ALPHA);
    assert_ok(scene, tsz_beam_material_set_colors(scene, green, (const float[]){0, 1, 0, 1}, 1));
    tsz_beam wide = add_beam(scene, stage->material, POINTS(-2, -3, 0, -2, 3, 0));
    EDIT_BEAM(scene, wide, thickness, 3);
    EDIT_BEAM(scene, wide, tint[1], 0);
    add_beam(scene, green, POINTS(2, -3, 0, 2, 3, 0));
    add_beam(scene, stage->material, POINTS(-4, 2, 0, 4, 2, 0));
    assert_pixel(stage, WIDTH / 2 - 32, ROW, 1, 0, 1, 1);
    assert_pixel(stage, WIDTH / 2 + 32, ROW, 0, 1, 0, 1);
    assert_pixel(stage, WIDTH / 2 + 32, ROW - 32, 1, 1, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_gradient_runs_from_source_to_target_and_flows_that_way),
        STAGE_TEST(pulses_travel_toward_the_target),
        STAGE_TEST(an_image_lies_upright_and_scrolls_toward_the_target),
        STAGE_TEST(added_light_brightens_the_target_and_leaves_its_alpha),
        STAGE_TEST(a_linear_target_gets_decoded_colours),
        STAGE_TEST(the_core_is_white_and_the_glow_ends_at_its_width),
        STAGE_TEST(a_tube_is_lit_from_the_side_of_its_light),
        STAGE_TEST(strands_that_cover_pass_over_and_under_each_other),
        STAGE_TEST(a_strand_thinner_than_a_pixel_gives_the_same_light_wherever_it_falls),
        STAGE_TEST(the_hosts_depth_hides_a_beam_that_tests_it_and_stays_unwritten),
        STAGE_TEST(beams_that_cover_keep_their_order_across_materials_and_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
