// Shapes in the view cache look as they do when drawn directly, and a warm-up links all that either way needs.
#include "helpers.h"

#include "support/canvas.h"

enum { SIDE = 160, ZOOM = 8, SETTLING_FRAMES = 8, ISLANDS = 36, COLUMNS = 6, SPACING = 5 };

#define RICH                                                                                                           \
    "{'layers': [{'image': 'dot', 'edges': [{'color': '#0000ff'}], 'corners': [{}]},"                                  \
    "{'fill': '#00000080', 'bottom': 1, 'softness': 0.3, 'order': -1, 'edges': [{'behind': true}]}],"                  \
    "'details': [{'color': '#ff00ff', 'width': 0.6}]}"

static const uint8_t green[4] = {0, 255, 0, 255};

// One scene, seen with the cache and without.
typedef struct pair {
    tsz_scene *scene;
    tsz_image dot;
    tsz_shape shapes[ISLANDS];
    canvas cached;
    canvas direct;
} pair;

static pair open_pair(const char *design, const char *other_design)
{
    pair made = {.scene = new_scene()};
    made.dot = add_image(made.scene, "dot", 1, 1, green);
    for (int i = 0; i < ISLANDS; i++) {
        made.shapes[i] =
            add_shapef(made.scene, "'outlines': [%s], 'scale': 1.5, 'position': [%d, %d], 'rotation': %d, 'design': %s",
                       i % 2 ? CIRCLE : SQUARE, SPACING * (i % COLUMNS), SPACING * (i / COLUMNS), 7 * i,
                       i % 3 ? design : other_design);
    }
    made.cached = canvas_open(made.scene, SIDE, SIDE);
    made.direct = canvas_open(made.scene, SIDE, SIDE);
    made.direct.view.flags |= TSZ_VIEW_NO_CACHE;
    return made;
}

static void close_pair(pair *closed)
{
    canvas_close(&closed->cached);
    canvas_close(&closed->direct);
    tsz_scene_destroy(closed->scene);
}

static void settle(pair *both, double x, double y)
{
    canvas_look_2d(&both->cached, x, y, ZOOM);
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        canvas_draw(&both->cached);
    }
}

static void render_both(pair *both, double x, double y)
{
    canvas_look_2d(&both->cached, x, y, ZOOM);
    canvas_look_2d(&both->direct, x, y, ZOOM);
    canvas_render(&both->cached);
    canvas_render(&both->direct);
}

// The rim of a plain sprite may pass a pixel's middle by a rounding error.
static void check_alike(const pair *both)
{
    assert_in_range(canvas_differences(&both->cached, both->direct.rgba, 3), 0, 4);
}

static void a_scroll_by_whole_pixels_shows_the_direct_picture_for_far_fewer_triangles(void **state)
{
    (void)state;
    pair both = open_pair(RICH, LAND);
    settle(&both, 2, 3);
    uint64_t triangles[2] = {0};
    for (int frame = 0; frame < 30; frame++) {
        render_both(&both, 2 + 3.0 * frame / ZOOM, 3 + 2.0 * frame / ZOOM);
        check_alike(&both);
        triangles[0] += canvas_stats(&both.cached).triangles;
        triangles[1] += canvas_stats(&both.direct).triangles;
    }
    assert_true(3 * triangles[0] < triangles[1]);
    close_pair(&both);
}

static void a_scroll_between_pixels_has_no_seam_or_shimmer(void **state)
{
    (void)state;
    pair both = open_pair(LAND, LAND);
    for (int frame = 0; frame < 40; frame++) {
        render_both(&both, 2 + 0.413 * frame, 3 + 0.177 * frame);
        double difference = 0;
        for (size_t i = 0; i < (size_t)4 * SIDE * SIDE; i++) {
            difference += both.cached.rgba[i] - both.direct.rgba[i];
        }
        assert_near(difference / (4 * SIDE * SIDE), 0, 0.5);
        // The tips of corners may differ. A seam, or rims that are sharper in some frames, would be hundreds of pixels.
        assert_true(frame < SETTLING_FRAMES || canvas_differences(&both.cached, both.direct.rgba, 40) < 20);
    }
    settle(&both, 18.01, 9.01);
    assert_true(4 * canvas_stats(&both.cached).triangles < canvas_stats(&both.direct).triangles);
    close_pair(&both);
}

static void every_kind_of_edit_shows_in_the_next_frame(void **state)
{
    (void)state;
    pair both = open_pair(RICH, LAND);
    uint64_t random = 3;
    for (int round = 0; round < 14; round++) {
        settle(&both, 10, 10);
        tsz_shape *edited = &both.shapes[COLUMNS * (1 + round % 4) + 1 + round % 3];
        if (!*edited) {
            *edited = add_shape(both.scene, "'outlines': [" SQUARE "], 'position': [9, 9], 'design': " LAND);
        }
        tsz_placement placement = {.struct_size = sizeof placement};
        assert_ok(both.scene, tsz_item_get_placement(both.scene, *edited, &placement));
        placement.position[0] += round % 7 == 0 ? random_between(&random, -6, 6) : 0;
        placement.rotation[2] += round % 7 == 1 ? 30 : 0;
        placement.visible ^= round % 7 == 2;
        placement.order += round % 7 == 3;
        assert_ok(both.scene, tsz_item_set_placement(both.scene, *edited, &placement));
        if (round % 7 == 4) {
            assert_ok(both.scene, tsz_shape_set_node(both.scene, *edited, 0, &(tsz_shape_node){.at = {-2, 1.5F}}));
        } else if (round % 7 == 5) {
            assert_ok(both.scene, tsz_image_set_pixels(both.scene, both.dot, (uint8_t[4]){9 * round, 99, 0, 255}));
        } else if (round % 7 == 6) {
            assert_ok(both.scene, tsz_object_destroy(both.scene, *edited));
            *edited = 0;
        }
        render_both(&both, 10, 10);
        check_alike(&both);
    }
    close_pair(&both);
}

static void a_texture_of_the_host_shows_as_it_is_now(void **state)
{
    (void)state;
    pair both = open_pair(RICH, RICH);
    const GladGLContext *gl = both.cached.gl;
    GLuint texture;
    gl->GenTextures(1, &texture);
    assert_int_equal(tsz_renderer_bind_texture(both.cached.renderer, both.dot, texture, 0), TSZ_OK);
    assert_int_equal(tsz_renderer_bind_texture(both.direct.renderer, both.dot, texture, 0), TSZ_OK);
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        gl->BindTexture(GL_TEXTURE_2D, texture);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       (uint8_t[4]){30 * frame, 0, 0, 255});
        render_both(&both, 10, 10);
        check_alike(&both);
    }
    gl->DeleteTextures(1, &texture);
    close_pair(&both);
}

static void no_program_is_linked_after_a_warm_up(void **state)
{
    (void)state;
    static const uint32_t flags[] = {0, TSZ_VIEW_LINEAR, TSZ_VIEW_DEPTH_ONLY};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        pair both = open_pair(RICH, "{'depth_write': true, 'layers': [" GROUND ", {'order': -1}]}");
        add_shape(both.scene, "'outlines': [" CIRCLE "], 'order': 5, 'design': " LAND);
        canvas *picture = &both.cached;
        picture->view.flags |= flags[i];
        canvas_look_2d(picture, 999, 999, ZOOM);
        long before = spy.programs;
        assert_int_equal(tsz_renderer_warm_up(picture->renderer, &picture->view), TSZ_OK);
        assert_true(spy.programs > before);
        before = spy.programs;
        for (int frame = 0; frame < 4 * SETTLING_FRAMES; frame++) {
            canvas_look_2d(picture, 0.013 * frame, 0, frame < SETTLING_FRAMES ? 60 : frame < 20 ? 0.5 : ZOOM);
            canvas_draw(picture);
        }
        assert_ok(both.scene, tsz_image_set_pixels(both.scene, both.dot, (uint8_t[4]){0, 0, 0, 99}));
        canvas_look_3d(picture, (double[3]){0, -9, 5}, (double[3]){5, 5, 0}, 50);
        canvas_draw(picture);
        assert_int_equal(spy.programs, before);
        close_pair(&both);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scroll_by_whole_pixels_shows_the_direct_picture_for_far_fewer_triangles),
        cmocka_unit_test(a_scroll_between_pixels_has_no_seam_or_shimmer),
        cmocka_unit_test(every_kind_of_edit_shows_in_the_next_frame),
        cmocka_unit_test(a_texture_of_the_host_shows_as_it_is_now),
        cmocka_unit_test(no_program_is_linked_after_a_warm_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
