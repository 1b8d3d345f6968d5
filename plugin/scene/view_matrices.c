// Turns a camera into a view's matrices.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "scene/camera.h"

static void orthographic_view(const tsz_camera *camera, double up, tsz_view *view, double projection[16])
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    memcpy(view->view, identity, sizeof identity);
    view->origin[0] = camera->center[0];
    view->origin[1] = camera->center[1];
    view->origin[2] = 0;
    projection[0] = 2 * camera->zoom / view->viewport[2];
    projection[5] = 2 * camera->zoom / view->viewport[3] * up;
    projection[10] = -0.5 / WORLD_LIMIT;
    projection[15] = 1;
}

// The near plane decides how fine depths are. It follows the reach of an endless item, else the distance of the target.
static void choose_clip_planes(tsz_scene *scene, const tsz_camera *camera, double distance, double *nearest,
                               double *farthest)
{
    double reach = 0;
    for (const item *at = scene->endless_items; at; at = at->next_endless) {
        if (at->placement.visible) {
            reach = fmax(reach, at->object.type->get_reach(at));
        }
    }
    *nearest = camera->near_distance;
    *farthest = camera->far_distance;
    if (*nearest == 0) {
        *nearest = reach > 0 ? fmin(reach / 5000, 1) : distance / 500;
        *nearest = *farthest == 0 ? *nearest : fmin(*nearest, 0.01 * *farthest);
    }
    if (*farthest == 0) {
        *farthest = fmax(*nearest * 1e6, 2 * reach);
    }
}

static void perspective_view(tsz_scene *scene, const tsz_camera *camera, tsz_view *view, double projection[16])
{
    double axes[3][3] = {{0}, {0, scene_up_sign(scene), 0}, {0}}; // right, up, back
    for (int i = 0; i < 3; i++) {
        view->origin[i] = camera->eye[i];
        axes[2][i] = camera->eye[i] - camera->target[i];
    }
    double distance = vector_normalize(axes[2]);
    vector_cross(axes[1], axes[2], axes[0]);
    if (vector_normalize(axes[0]) < 1e-9) { // straight up or down: +x is to the right
        memcpy(axes[0], (double[3]){1, 0, 0}, sizeof axes[0]);
    }
    vector_cross(axes[2], axes[0], axes[1]);
    memset(view->view, 0, sizeof view->view);
    for (int i = 0; i < 9; i++) {
        view->view[4 * (i / 3) + i % 3] = (float)axes[i % 3][i / 3];
    }
    view->view[15] = 1;

    double nearest;
    double farthest;
    choose_clip_planes(scene, camera, distance, &nearest, &farthest);
    projection[5] = 1 / tan(0.5 * camera->fov * RADIANS_PER_DEGREE);
    projection[0] = projection[5] * view->viewport[3] / view->viewport[2];
    projection[10] = (farthest + nearest) / (nearest - farthest);
    projection[11] = -1;
    projection[14] = 2 * farthest * nearest / (nearest - farthest);
}

static tsz_status aim_view(tsz_scene *scene, const tsz_camera *camera, tsz_view *view)
{
    tsz_camera chosen = scene->camera;
    tsz_view whole = {0};
    if (camera) {
        TRY(camera_accept(&scene->owner, camera, NULL, &chosen));
    }
    TRY(struct_accept(&scene->owner, "tsz_view", view, &whole, sizeof whole));
    TRY(check_reserved(&scene->owner, "tsz_view", whole.reserved));
    TRY(camera_fit(scene, whole.viewport[2], whole.viewport[3], &chosen));
    double projection[16] = {0};
    if (chosen.type == TSZ_CAMERA_2D) {
        orthographic_view(&chosen, scene_up_sign(scene), &whole, projection);
    } else {
        perspective_view(scene, &chosen, &whole, projection);
    }
    for (int column = 0; column < 16; column += 4) {
        double *z = &projection[column + 2];
        *z = whole.flags & TSZ_VIEW_REVERSED_Z ? -*z : *z;
        *z = whole.flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? 0.5 * (*z + projection[column + 3]) : *z;
    }
    matrix_to_floats(projection, whole.projection);
    return struct_give(&scene->owner, "tsz_view", &whole, sizeof whole, view);
}

tsz_status tsz_scene_aim_view(tsz_scene *scene, const tsz_camera *camera, tsz_view *view)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, aim_view(scene, camera, view));
}
