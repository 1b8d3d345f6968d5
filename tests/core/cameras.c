// Cameras, views, and what a frame works out from them.
#include <cglm/cglm.h>

#include "base/matrix.h"
#include "render/frame.h"
#include "support/check.h"

static frame aim(const char *scene_text, uint32_t flags)
{
    tsz_scene *scene = new_scene();
    tsz_view view;
    frame result;
    owner owner;
    assert_ok(scene, load_text(scene, scene_text, NULL));
    tsz_view_init(&view, sizeof view);
    view.flags = flags;
    view.viewport[2] = 400;
    view.viewport[3] = 200;
    assert_ok(scene, tsz_scene_aim_view(scene, NULL, &view));
    assert_int_equal(frame_init(&owner, &result, &view), TSZ_OK);
    tsz_scene_destroy(scene);
    return result;
}

static void project(const frame *frame, double x, double y, double z, double clip[4])
{
    const double *origin = frame->view.origin;
    matrix_apply(frame->relative_to_clip, (double[]){x - origin[0], y - origin[1], z - origin[2], 1}, clip);
    for (int i = 0; i < 3; i++) {
        clip[i] /= clip[3];
    }
}

static void a_2d_camera_has_its_zoom_far_from_the_origin_and_clips_no_z(void **state)
{
    (void)state;
    double clip[4];
    frame up = aim("{\"camera\": {\"center\": [1e9, -1e9], \"zoom\": 20}}", 0);
    project(&up, 1e9 + 5, -1e9 + 1, 1e11, clip);
    assert_near(clip[0], 5 * 20 / 200.0, 1e-6);
    assert_near(clip[1], 1 * 20 / 100.0, 1e-6);
    assert_near(clip[2], 0, 1);
    assert_near(up.pixels_per_unit, 20, 1e-5);
    assert_true(!up.perspective && !up.mirrored && up.toward_eye[2] == 1);

    frame down = aim("{\"y_axis\": \"down\", \"camera\": {\"zoom\": 20}}", 0);
    project(&down, 0, 1, 0, clip);
    assert_near(clip[1], -0.2, 1e-6);
    assert_true(down.mirrored && down.toward_eye[2] == 1);
}

static void a_3d_camera_agrees_with_cglm(void **state)
{
    (void)state;
    frame ours = aim("{\"camera\": {\"eye\": [3, 4, 5], \"target\": [0, 1, 0], \"fov\": 40, \"near_distance\": 0.5, "
                     "\"far_distance\": 90}}",
                     0);
    mat4 view;
    mat4 whole;
    vec4 theirs;
    double clip[4];
    glm_lookat((vec3){3, 4, 5}, (vec3){0, 1, 0}, (vec3){0, 1, 0}, view);
    glm_perspective(glm_rad(40), 2, 0.5f, 90, whole);
    glm_mat4_mul(whole, view, whole);
    glm_mat4_mulv(whole, (vec4){1, -2, 0.5f, 1}, theirs);
    project(&ours, 1, -2, 0.5, clip);
    for (int i = 0; i < 3; i++) {
        assert_near(clip[i], theirs[i] / theirs[3], 1e-5);
        assert_near(ours.eye[i], 0, 1e-6);
        assert_near(ours.toward_eye[i], (i == 2 ? 5 : 3) / sqrt(43), 1e-6);
    }
    assert_near(ours.pixels_per_unit, 100 / tan(20 * RADIANS_PER_DEGREE), 1e-3);
    assert_true(ours.perspective && !ours.mirrored);
}

static void depth_conventions_move_the_planes_but_mirror_nothing(void **state)
{
    (void)state;
    static const struct {
        uint32_t flags;
        double nearest;
        double farthest;
    } cases[] = {
        {0, -1, 1},
        {TSZ_VIEW_DEPTH_ZERO_TO_ONE, 0, 1},
        {TSZ_VIEW_REVERSED_Z, 1, -1},
        {TSZ_VIEW_REVERSED_Z | TSZ_VIEW_DEPTH_ZERO_TO_ONE, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = "{\"camera\": {\"eye\": [0, 0, 10], \"near_distance\": 1, \"far_distance\": 20}}";
        frame deep = aim(text, cases[i].flags);
        double clip[4];
        project(&deep, 0, 0, 9, clip);
        assert_near(clip[2], cases[i].nearest, 1e-6);
        project(&deep, 0, 0, -10, clip);
        assert_near(clip[2], cases[i].farthest, 1e-6);
        assert_false(deep.mirrored);
        assert_false(aim("{\"camera\": {\"zoom\": 2}}", cases[i].flags).mirrored);
        assert_true(aim(text, cases[i].flags | TSZ_VIEW_FLIP_Y).mirrored);
    }
}

static void without_a_camera_the_items_fill_the_picture(void **state)
{
    (void)state;
    static const char *const scenes[] = {
        "{\"items\": [{\"type\": \"beam\", \"points\": [[100, 0, 0], [140, 0, 0], [140, 30, 0]]}]}",
        "{\"items\": [{\"type\": \"beam\", \"points\": [[100, 0, 0], [140, 0, 0], [140, 0, 30]]}]}",
    };
    for (int deep = 0; deep < 2; deep++) {
        frame framed = aim(scenes[deep], 0);
        double first[4];
        double last[4];
        project(&framed, 100, 0, 0, first);
        project(&framed, 140, deep ? 0 : 30, deep ? 30 : 0, last);
        assert_int_equal(framed.perspective, deep);
        for (int i = 0; i < 3; i++) {
            assert_true(fabs(first[i]) < 1 && fabs(last[i]) < 1);
        }
        assert_true(hypot(2 * (first[0] - last[0]), first[1] - last[1]) > 1.2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_2d_camera_has_its_zoom_far_from_the_origin_and_clips_no_z),
        cmocka_unit_test(a_3d_camera_agrees_with_cglm),
        cmocka_unit_test(depth_conventions_move_the_planes_but_mirror_nothing),
        cmocka_unit_test(without_a_camera_the_items_fill_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
