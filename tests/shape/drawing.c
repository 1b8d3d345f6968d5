// What shapes look like.
#include "helpers.h"

#include <string.h>

#include "support/canvas.h"

enum { SIDE = 96, ZOOM = 16, RED = 0, GREEN = 1, BLUE = 2, ALPHA = 3 };

// On a transparent background, with the origin in the middle.
static canvas open_canvas(void)
{
    tsz_scene *scene = new_scene();
    tsz_scene_settings settings;
    tsz_scene_settings_init(&settings, sizeof settings);
    memset(settings.background, 0, sizeof settings.background);
    assert_ok(scene, tsz_scene_set_settings(scene, &settings));
    canvas opened = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&opened, 0, 0, ZOOM);
    return opened;
}

static void close_canvas(canvas *closed)
{
    tsz_scene *scene = closed->scene;
    canvas_close(closed);
    tsz_scene_destroy(scene);
}

// The pixel at a place on the screen, with y up.
static const uint8_t *seen_at(const canvas *picture, double x, double y)
{
    return canvas_pixel(picture, (int)floor(SIDE / 2.0 + x * ZOOM), (int)floor(SIDE / 2.0 - y * ZOOM));
}

static void check_color(const canvas *picture, double x, double y, uint32_t rgba)
{
    const uint8_t *pixel = seen_at(picture, x, y);
    for (int i = 0; i < 4; i++) {
        if (abs(pixel[i] - (int)(rgba >> (24 - 8 * i) & 0xff)) > 2) {
            fail_msg("(%g, %g) is %02x%02x%02x%02x, not %08x", x, y, pixel[0], pixel[1], pixel[2], pixel[3], rgba);
        }
    }
}

static double channel_sum(const canvas *picture, int channel)
{
    double sum = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        sum += picture->rgba[4 * i + channel] / 255.0;
    }
    return sum;
}

static void ground_cliff_and_shadow_stack_down_the_screen_whichever_way_y_points(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" CIRCLE "], 'design': " LAND ", 'rotation': 130, 'scale': [-1, 1]");
    for (int round = 0; round < 2; round++) {
        canvas_render(&picture);
        check_color(&picture, 0, 1.1, 0);
        check_color(&picture, 0, 0.9, 0x00ff00ff);
        check_color(&picture, 0, -1.3, 0xff0000ff);
        check_color(&picture, 0, -1.7, 0x00000080);
        check_color(&picture, 0, -2.05, 0);
        point_y_down(picture.scene);
        canvas_look_2d(&picture, 0, 0, ZOOM);
    }
    close_canvas(&picture);
}

static void rims_are_antialiased_to_the_true_coverage_at_any_zoom(void **state)
{
    (void)state;
    static const double zooms[] = {4, 16, 300, 5000};
    const char *const fills[] = {"#ffffff", "#ffffff80"};
    for (size_t i = 0; i < COUNT_OF(zooms) * COUNT_OF(fills); i++) {
        canvas picture = open_canvas();
        add_shapef(
            picture.scene,
            "'outlines': [[[-99, -33], [99, 33], [0, -99]]], 'scale': %g, 'design': {'layers': [{'fill': '%s'}]}", 0.5,
            fills[i % 2]);
        canvas_look_2d(&picture, 0, 0, zooms[i / 2]);
        canvas_render(&picture);
        for (int y = SIDE / 2 - 9; y < SIDE / 2 + 9; y++) {
            for (int x = SIDE / 2 - 9; x < SIDE / 2 + 9; x++) {
                double depth = ((x + 0.5 - SIDE / 2.0) + 3 * (y + 0.5 - SIDE / 2.0)) / sqrt(10);
                assert_near(canvas_pixel(&picture, x, y)[ALPHA] / (i % 2 ? 128.0 : 255.0),
                            fmax(0, fmin(0.5 + depth, 1)), 0.15);
            }
        }
        close_canvas(&picture);
    }
}

static void a_shape_covers_its_area_down_to_the_size_of_a_pixel(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" CIRCLE "]");
    static const double cases[][2] = {{40, 0.002}, {20, 0.015}, {5, 0.02}, {1, 0.2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        canvas_look_2d(&picture, 0.01, 0.02, cases[i][0]);
        canvas_render(&picture);
        assert_near(channel_sum(&picture, ALPHA) / (PI * cases[i][0] * cases[i][0]), 1, cases[i][1]);
    }
    close_canvas(&picture);
}

static void a_translucent_layer_is_blended_once_within_and_between_shapes(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    uint64_t random = 9;
    for (int i = 0; i < 3; i++) {
        tsz_shape made = add_shapef(picture.scene,
                                    "'outlines': [], 'position': [%g, 0], 'design': {'layers': [" SHADOW "]}", 0.7 * i);
        polygons tangle = random_star(&random, 30, -2, 2);
        give_polygons(picture.scene, made, &tangle);
        polygons_free(&tangle);
    }
    // The second zoom makes the shapes small, which clears the merging texture in another way.
    for (int round = 0; round < 2; round++) {
        canvas_look_2d(&picture, 0, 0, round ? ZOOM / 4 : ZOOM);
        canvas_render(&picture);
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_true(picture.rgba[4 * i + ALPHA] <= 0x80);
        }
        check_color(&picture, 0, 0, 0x00000080);
    }
    assert_true(channel_sum(&picture, ALPHA) < 0.5 * 6 * 5 * ZOOM * ZOOM / 16);
    close_canvas(&picture);
}

static void shapes_of_one_design_merge_unless_their_orders_differ(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" SQUARE "], 'design': " LAND ", 'position': [0, -1]");
    add_shape(picture.scene, "'outlines': [" SQUARE "], 'position': [9, 9]");
    tsz_shape upper = add_shape(picture.scene, "'outlines': [" SQUARE "], 'design': " LAND ", 'position': [0, 0.5]");
    canvas_render(&picture);
    check_color(&picture, 0, -0.7, 0x00ff00ff);
    check_color(&picture, 0, -1.2, 0x00ff00ff);
    check_color(&picture, 1.28, -0.4, 0x00000080);

    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(picture.scene, tsz_item_get_placement(picture.scene, upper, &placement));
    placement.order = 1;
    assert_ok(picture.scene, tsz_item_set_placement(picture.scene, upper, &placement));
    canvas_render(&picture);
    check_color(&picture, 0, -0.7, 0xff0000ff);
    check_color(&picture, 0, -1.2, 0x007f00ff);
    close_canvas(&picture);
}

static void a_shape_never_jumps_under_another_design_that_it_overlaps(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    for (int i = 0; i < 3; i++) {
        add_shapef(picture.scene,
                   "'outlines': [" SQUARE "], 'position': [%d, 0], 'design': {'layers': [{'fill': '%s'}]}", i - 1,
                   i == 1 ? "#0000ff" : "#ff0000");
    }
    canvas_render(&picture);
    check_color(&picture, -0.5, 0, 0x0000ffff);
    check_color(&picture, 0.5, 0, 0xff0000ff);
    close_canvas(&picture);
}

static void a_range_of_orders_picks_layers(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" SQUARE "], 'order': 10, 'design': {'layers': [{'order': 5}, " CLIFF "]}");
    picture.view.last_order = 14;
    canvas_render(&picture);
    check_color(&picture, 0, 0, 0xff0000ff);
    picture.view.first_order = picture.view.last_order = 15;
    canvas_render(&picture);
    check_color(&picture, 0, 0, 0xffffffff);
    check_color(&picture, 0, -1.3, 0);
    close_canvas(&picture);
}

static const uint8_t quarters[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};

static void images_are_anchored_to_the_world_or_to_the_shape(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        canvas picture = open_canvas();
        add_image(picture.scene, "quarters", 2, 2, quarters);
        bool to_shape = round & 1;
        bool y_down = round & 2;
        if (y_down) {
            point_y_down(picture.scene);
        }
        // Far away, where floats cannot tell one repeat from the next.
        add_shapef(picture.scene,
                   "'outlines': [[[-2,-2],[3,-2],[3,3],[-2,3]]], 'position': [1000000001, 0], 'rotation': %d, "
                   "'design': {'filter': 'nearest',"
                   "'layers': [{'image': 'quarters', 'image_width': 2, 'anchor': '%s'}]}",
                   y_down ? -90 : 90, to_shape ? "shape" : "world");
        canvas_look_2d(&picture, 1e9, 0, ZOOM);
        canvas_render(&picture);
        // The image's top left corner is at the origin of its anchor.
        check_color(&picture, to_shape ? 1.5 : 0.5, to_shape ? 0.5 : -0.5, 0xff0000ff);
        check_color(&picture, 1.5, to_shape ? 1.5 : -0.5, 0x00ff00ff);
        close_canvas(&picture);
    }
}

static void art_shows_its_region_the_right_way_round(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_image(picture.scene, "quarters", 2, 2, quarters);
    add_shape(picture.scene,
              "'outlines': [[[-2,-2],[2,-2],[2,2],[-2,2]]], 'props': [{'at': [0, 0]}], 'design': {'filter': 'nearest',"
              "'layers': [{'fill': '#000000', 'edges': [{'image': 'quarters', 'region': [1, 0, 1, 2], 'width': 1}]}],"
              "'details': [{'image': 'quarters', 'width': 1, 'density': 0, 'color': '#ff80ff'}]}");
    canvas_render(&picture);
    check_color(&picture, 0.2, 2.25, 0x00ff00ff);
    check_color(&picture, 0.2, 1.75, 0xffffffff);
    check_color(&picture, -2.25, 0.2, 0x00ff00ff);
    check_color(&picture, 0.2, 2.55, 0);
    check_color(&picture, -0.25, 0.25, 0xff0000ff);
    check_color(&picture, 0.25, 0.25, 0x008000ff);
    check_color(&picture, -0.25, -0.25, 0x0000ffff);
    close_canvas(&picture);
}

static void one_outline_in_both_orders_gives_one_picture(void **state)
{
    (void)state;
    const char *const rings[] = {"[[-2,-1],[2,-2],[1,0],[2,2],[-1,1.5]]", "[[1,0],[2,-2],[-2,-1],[-1,1.5],[2,2]]"};
    canvas pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = open_canvas();
        add_image(pictures[i].scene, "quarters", 2, 2, quarters);
        add_shapef(pictures[i].scene,
                   "'outlines': [%s], 'design': {'layers': [{'edges': [{'image': 'quarters', 'angles': [0, 180]},"
                   "{'color': '#0000ff'}]}, " CLIFF "], 'details': [{'density': 2, 'color': '#000000'}]}",
                   rings[i]);
        canvas_render(&pictures[i]);
    }
    assert_true(channel_sum(&pictures[0], BLUE) > 1000);
    assert_int_equal(canvas_differences(&pictures[0], pictures[1].rgba, 1), 0);
    close_canvas(&pictures[0]);
    close_canvas(&pictures[1]);
}

static void a_linear_target_gets_decoded_colors(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" SQUARE
                             "], 'design': {'layers': [{'fill': '#bc0000'}, {'fill': '#00bc0080', 'side': 1}]}");
    picture.view.flags |= TSZ_VIEW_LINEAR;
    canvas_render(&picture);
    check_color(&picture, 0, 0, 0x800000ff);
    check_color(&picture, 1.5, 0, 0x00400080);
    close_canvas(&picture);
}

static void merged_layers_keep_to_the_viewport_and_the_scissor(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    add_shape(picture.scene, "'outlines': [" SQUARE "], 'design': {'layers': [{'fill': '#00000080'}]}");
    memcpy(picture.view.viewport, (int32_t[]){SIDE / 2, 0, SIDE / 2, SIDE / 2}, sizeof picture.view.viewport);
    canvas_look_2d(&picture, 0, 0, ZOOM);
    canvas_clear(&picture);
    picture.gl->Enable(GL_SCISSOR_TEST);
    picture.gl->Scissor(0, 0, SIDE * 3 / 4, SIDE);
    canvas_draw(&picture);
    picture.gl->Disable(GL_SCISSOR_TEST);
    canvas_read(&picture);
    check_color(&picture, 1, -1.5, 0x00000080);
    assert_near(channel_sum(&picture, ALPHA), 0.5 * 2 * ZOOM * ZOOM, 3);
    close_canvas(&picture);
}

static void depth_hides_shapes_that_ask_and_coplanar_layers_do_not_fight(void **state)
{
    (void)state;
    canvas picture = open_canvas();
#define ON_THE_GROUND "'outlines': [" CIRCLE "], 'rotation': [-90, 0, 0], "
    add_shape(picture.scene,
              ON_THE_GROUND "'scale': 30, 'design': {'depth_write': true, 'layers': [" GROUND ", " CLIFF "]}");
    add_shape(picture.scene,
              ON_THE_GROUND "'scale': 30, 'position': [0, -0.1, 0], 'design': {'depth_test': true, 'layers': [" CLIFF
                            ", " SHADOW "]}");
    add_shape(picture.scene,
              ON_THE_GROUND "'scale': 29, 'design': {'depth_test': true, 'layers': [{'fill': '#0000ff80'}]}");
    canvas_look_3d(&picture, (double[3]){1, 4, 5}, (double[3]){0, 0, 0}, 40);
    canvas_render(&picture);
    assert_near(channel_sum(&picture, RED), 0, 0);
    assert_near(channel_sum(&picture, GREEN) / (SIDE * SIDE), 0.5, 0.005);
    assert_near(channel_sum(&picture, BLUE) / (SIDE * SIDE), 0.5, 0.005);
    close_canvas(&picture);
}

static void real_outlines_draw_with_three_layers(void **state)
{
    (void)state;
    shared_data_path(real_outlines[0]);
    canvas picture = open_canvas();
    for (const char *const *name = real_outlines; *name; name++) {
        polygons rings = polygons_from_file(*name);
        tsz_shape made = add_shape(picture.scene, "'outlines': []");
        give_polygons(picture.scene, made, &rings);
        double size = sqrt(area_of(picture.scene, made, 0));
        assert_ok(picture.scene, tsz_object_destroy(picture.scene, made));
        made = add_shapef(picture.scene, "'outlines': [], 'design': " LAND ", 'scale': %f", 50 / size);
        give_polygons(picture.scene, made, &rings);
        // Looks at the lowest point, below which all three layers show.
        const double *lowest = rings.xyz;
        for (size_t i = 0; i < rings.point_count; i++) {
            lowest = rings.xyz[3 * i + 1] < lowest[1] ? &rings.xyz[3 * i] : lowest;
        }
        const double middle[2] = {lowest[0] * 50 / size, lowest[1] * 50 / size};
        canvas_look_2d(&picture, middle[0], middle[1], ZOOM);
        canvas_render(&picture);
        double expected[3] = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            double x = middle[0] + (i % SIDE + 0.5 - SIDE / 2.0) / ZOOM;
            double y = middle[1] + (row + 0.5 - SIDE / 2.0) / ZOOM;
            bool land = holds(picture.scene, made, 0, x, y);
            bool cliff = !land && holds(picture.scene, made, 1, x, y);
            expected[0] += land;
            expected[1] += cliff;
            expected[2] += land || cliff ? 1 : 0.5 * holds(picture.scene, made, 2, x, y);
        }
        assert_true(expected[1] > 0 && expected[2] > expected[0] + expected[1]);
        assert_near(channel_sum(&picture, GREEN), expected[0], SIDE * 0.75);
        assert_near(channel_sum(&picture, RED), expected[1], SIDE * 0.75);
        assert_near(channel_sum(&picture, ALPHA), expected[2], SIDE * 0.75);
        assert_ok(picture.scene, tsz_object_destroy(picture.scene, made));
        polygons_free(&rings);
    }
    close_canvas(&picture);
}

static void the_demo_level_is_covered_by_each_of_its_designs(void **state)
{
    (void)state;
    canvas picture = open_canvas();
    tsz_scene *scene = picture.scene;
    assert_ok(scene, tsz_scene_load(scene, source_path("demo/scenes/shapes.json"), NULL, NULL));
    tsz_shape_design designs[6]; // three of land, and their seas
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHAPE_DESIGN, designs, 6, &count));
    assert_int_equal(count, 6);
    canvas_look_2d(&picture, 0, 0, 3);
    picture.view.flags |= TSZ_VIEW_NO_CACHE;
    static const int strongest[] = {BLUE, RED, BLUE};
    for (int i = 0; i < 3; i++) {
        canvas_render(&picture);
        const uint8_t *backdrop = canvas_pixel(&picture, 2, 2);
        assert_true(backdrop[strongest[i]] > 60 && backdrop[strongest[i]] > 2 * backdrop[BLUE - strongest[i]]);
        assert_true(canvas_stats(&picture).draw_calls <= 16);
        assert_ok(scene, tsz_shape_design_replace(scene, designs[i], designs[(i + 1) % 3]));
        assert_ok(scene, tsz_shape_design_replace(scene, designs[3 + i], designs[3 + (i + 1) % 3]));
    }
    close_canvas(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_cliff_and_shadow_stack_down_the_screen_whichever_way_y_points),
        cmocka_unit_test(rims_are_antialiased_to_the_true_coverage_at_any_zoom),
        cmocka_unit_test(a_shape_covers_its_area_down_to_the_size_of_a_pixel),
        cmocka_unit_test(a_translucent_layer_is_blended_once_within_and_between_shapes),
        cmocka_unit_test(shapes_of_one_design_merge_unless_their_orders_differ),
        cmocka_unit_test(a_shape_never_jumps_under_another_design_that_it_overlaps),
        cmocka_unit_test(a_range_of_orders_picks_layers),
        cmocka_unit_test(images_are_anchored_to_the_world_or_to_the_shape),
        cmocka_unit_test(art_shows_its_region_the_right_way_round),
        cmocka_unit_test(one_outline_in_both_orders_gives_one_picture),
        cmocka_unit_test(a_linear_target_gets_decoded_colors),
        cmocka_unit_test(merged_layers_keep_to_the_viewport_and_the_scissor),
        cmocka_unit_test(depth_hides_shapes_that_ask_and_coplanar_layers_do_not_fight),
        cmocka_unit_test(real_outlines_draw_with_three_layers),
        cmocka_unit_test(the_demo_level_is_covered_by_each_of_its_designs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
