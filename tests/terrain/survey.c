#include "survey.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"

void aim_down(canvas *canvas, double x, double z, float half_width, float half_depth)
{
    const float view[16] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1};
    const float projection[16] = {[0] = 1 / half_width, [5] = 1 / half_width, [10] = -1 / half_depth, [15] = 1};
    memcpy(canvas->view.origin, (double[]){x, 0, z}, sizeof canvas->view.origin);
    memcpy(canvas->view.view, view, sizeof view);
    memcpy(canvas->view.projection, projection, sizeof projection);
}

void aim_at(canvas *canvas, const double eye[3], const double target[3], double near_distance)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_3D;
    camera.fov = 60;
    camera.near_distance = near_distance;
    memcpy(camera.eye, eye, sizeof camera.eye);
    memcpy(camera.target, target, sizeof camera.target);
    assert_ok(canvas->scene, tsz_scene_aim_view(canvas->scene, &camera, &canvas->view));
}

survey measure_depth_error(const fixture *world, canvas *canvas)
{
    double view[16];
    double to_clip[16];
    double from_clip[16];
    matrix_from_floats(canvas->view.view, view);
    matrix_from_floats(canvas->view.projection, to_clip);
    matrix_multiply(to_clip, view, to_clip);
    assert_true(matrix_invert(to_clip, from_clip));
    canvas_render(canvas);
    float *depths = canvas_read_depth(canvas);
    const double *origin = canvas->view.origin;
    survey result = {0};
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        if (depths[i] == 1) {
            continue;
        }
        int row = i / canvas->width;
        double clip[4] = {(i % canvas->width + 0.5) * 2 / canvas->width - 1, 1 - (row + 0.5) * 2 / canvas->height,
                          2.0 * depths[i] - 1, 1};
        double point[4];
        matrix_apply(from_clip, clip, point);
        double ground[4] = {point[0] / point[3], 0, point[2] / point[3], 1};
        ground[1] = height_at(world, origin[0] + ground[0], origin[2] + ground[2]) - origin[1];
        result.height_error = fmax(result.height_error, fabs(ground[1] - point[1] / point[3]));
        matrix_apply(to_clip, ground, ground);
        double pixels = 0.5 * hypot((ground[0] / ground[3] - clip[0]) * canvas->width,
                                    (ground[1] / ground[3] - clip[1]) * canvas->height);
        result.pixel_error = fmax(result.pixel_error, pixels);
        bool is_far = hypot(point[0] / point[3], point[2] / point[3]) > world->desc.chunk_distance;
        result.far_covered += is_far;
        result.far_strays += is_far && pixels > world->desc.pixel_error;
        result.covered++;
    }
    free(depths);
    return result;
}
