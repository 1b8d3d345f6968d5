// The frustum and the block culler, against the clip coordinates of points.
#include <math.h>

#include "base/matrix.h"
#include "render/cull_blocks.h"
#include "support/check.h"

static frame frame_of(tsz_scene *scene, uint32_t type, uint32_t flags)
{
    tsz_camera camera = {sizeof camera, type, {1e9, 2}, 20, {1e9 + 3, 4, 9}, {1e9, 0, 0}, 50, 2, 14};
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.flags = flags;
    view.viewport[2] = 200;
    view.viewport[3] = 100;
    assert_ok(scene, tsz_scene_aim_view(scene, &camera, &view));
    frame made;
    assert_int_equal(frame_init(&(owner){0}, &made, &view), TSZ_OK);
    return made;
}

static bounds box_at(double x, double y, double z)
{
    bounds box = bounds_empty();
    bounds_add(&box, (const double[]){x, y, z});
    return box;
}

static void a_point_is_inside_where_gl_would_not_clip_it(void **state)
{
    (void)state;
    static const uint32_t flags[] = {0, TSZ_VIEW_FLIP_Y, TSZ_VIEW_DEPTH_ZERO_TO_ONE, TSZ_VIEW_REVERSED_Z,
                                     TSZ_VIEW_DEPTH_ZERO_TO_ONE | TSZ_VIEW_REVERSED_Z};
    tsz_scene *scene = new_scene();
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * COUNT_OF(flags); i++) {
        frame frame = frame_of(scene, i % 2 ? TSZ_CAMERA_2D : TSZ_CAMERA_3D, flags[i / 2]);
        frustum frustum = frustum_in_world(&frame, 10);
        int inside_count = 0;
        for (int round = 0; round < 1000; round++) {
            double at[4] = {random_between(&seed, -9, 9), random_between(&seed, -9, 9), random_between(&seed, -9, 9),
                            1};
            bounds box =
                box_at(at[0] + frame.view.origin[0], at[1] + frame.view.origin[1], at[2] + frame.view.origin[2]);
            matrix_apply(frame.relative_to_clip, at, at);
            double least = flags[i / 2] & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? 0 : -at[3];
            bool inside = fabs(at[0]) < 1.1 * at[3] && fabs(at[1]) < 1.2 * at[3] && at[2] > least && at[2] < at[3];
            assert_int_equal(frustum_meets_box(&frustum, &box, 0), inside);
            assert_int_equal(frustum_contains_box(&frustum, &box), inside);
            assert_true(frustum_meets_box(&frustum, &box, 30));
            inside_count += inside;
        }
        assert_in_range(inside_count, 20, 900);
        bounds empty = bounds_empty();
        assert_false(frustum_meets_box(&frustum, &empty, 30));
    }
    tsz_scene_destroy(scene);
}

static void measure_element(const void *user, size_t element, cull_block *block)
{
    bounds_add(&block->box, (const double[]){((const double *)user)[element], 2, 0});
}

static void assert_spans(const cull_blocks *blocks, const frustum *frustum, const cull_span *expected, size_t count)
{
    cull_span span = {.end = 3};
    for (size_t i = 0; i < count; i++) {
        assert_true(cull_blocks_next(blocks, frustum, blocks->element_count, &span));
        assert_memory_equal(&span, &expected[i], sizeof span);
    }
    assert_false(cull_blocks_next(blocks, frustum, blocks->element_count, &span));
}

static void blocks_follow_their_elements(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    frame frame = frame_of(scene, TSZ_CAMERA_2D, 0);
    frustum frustum = frustum_in_world(&frame, 0);
    memory memory;
    memory_init(&memory, NULL, NULL, 0);
    owner owner = {.memory = &memory};
    double x[300] = {[5] = 1e9, [70] = 1e9, [299] = 1e9};
    cull_blocks blocks = {0};
    assert_int_equal(cull_blocks_resize(&owner, &blocks, 290), TSZ_OK);
    assert_spans(&blocks, &frustum, (cull_span[]){{3, 290}}, 1);
    cull_blocks_update(&blocks, measure_element, x);
    assert_spans(&blocks, &frustum, (cull_span[]){{3, 128}}, 1);

    x[70] = 0;
    cull_blocks_mark_dirty(&blocks, 70);
    assert_int_equal(cull_blocks_resize(&owner, &blocks, 300), TSZ_OK);
    cull_blocks_update(&blocks, measure_element, x);
    assert_spans(&blocks, &frustum, (cull_span[]){{3, 64}, {256, 300}}, 2);
    cull_blocks_free(&blocks);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_inside_where_gl_would_not_clip_it),
        cmocka_unit_test(blocks_follow_their_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
