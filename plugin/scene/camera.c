// The scene's own camera: storing it, framing the items with it, and turning it into a view.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "scene/scene.h"

#define FRAMING_MARGIN 1.08
#define ZOOM_LIMIT 1e9

static const field rows[] = {
    {FIELD(tsz_camera, type, CHOICE), .flags = FIELD_NOT_IN_FILES, .choices = "automatic|2d|3d",
     .help = "An automatic camera frames the items."},
    {FIELD(tsz_camera, center, DOUBLE), .minimum = -WORLD_LIMIT, .maximum = WORLD_LIMIT,
     .help = "2D: the world position in the middle of the picture."},
    {FIELD(tsz_camera, zoom, DOUBLE), .initial = {1}, .minimum = 1 / ZOOM_LIMIT, .maximum = ZOOM_LIMIT,
     .help = "2D: pixels per world unit."},
    {FIELD(tsz_camera, eye, DOUBLE), .initial = {0, 0, 10}, .minimum = -WORLD_LIMIT, .maximum = WORLD_LIMIT,
     .help = "3D: where the camera is."},
    {FIELD(tsz_camera, target, DOUBLE), .minimum = -WORLD_LIMIT, .maximum = WORLD_LIMIT,
     .help = "3D: what it looks at."},
    {FIELD(tsz_camera, fov, DOUBLE), .initial = {50}, .minimum = 0.001, .maximum = 179,
     .help = "3D: degrees from the bottom of the picture to its top."},
    {FIELD(tsz_camera, near_distance, DOUBLE), .maximum = WORLD_LIMIT,
     .help = "3D: nothing nearer is drawn. 0 lets the scene choose."},
    {FIELD(tsz_camera, far_distance, DOUBLE), .maximum = WORLD_LIMIT,
     .help = "3D: nothing farther is drawn. 0 lets the scene choose."},
};

const field_table camera_fields = FIELD_TABLE(tsz_camera, rows);

void tsz_camera_init(tsz_camera *camera, size_t size)
{
    fields_init(&camera_fields, camera, size);
}

static tsz_status accept_camera(owner *owner, const tsz_camera *camera, tsz_camera *whole)
{
    TRY(REQUIRE(owner, camera));
    TRY(fields_accept(owner, &camera_fields, camera, whole));
    if (whole->type != TSZ_CAMERA_3D) {
        return TSZ_OK;
    }
    double sight[3] = {whole->target[0] - whole->eye[0], whole->target[1] - whole->eye[1],
                       whole->target[2] - whole->eye[2]};
    if (vector_normalize(sight) < 1e-9) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the camera's eye and target are the same point");
    }
    if (whole->far_distance != 0 && whole->far_distance <= whole->near_distance) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the camera's far_distance must be greater than its near_distance");
    }
    return TSZ_OK;
}

tsz_status tsz_scene_get_camera(tsz_scene *scene, tsz_camera *camera)
{
    TRY(scene_enter(scene));
    return scene_leave(scene,
                       struct_give(&scene->owner, camera_fields.name, &scene->camera, sizeof scene->camera, camera));
}

tsz_status tsz_scene_set_camera(tsz_scene *scene, const tsz_camera *camera)
{
    TRY(scene_enter(scene));
    tsz_camera whole;
    tsz_status status = accept_camera(&scene->owner, camera, &whole);
    if (status == TSZ_OK) {
        scene->camera = whole;
    }
    return scene_leave(scene, status);
}

// What is thinnest in z is seen best from the front; anything else from above and a little to the side.
static void frame_box(const bounds *box, double width, double height, double up, tsz_camera *camera)
{
    double size[3];
    double middle[3];
    for (int i = 0; i < 3; i++) {
        size[i] = box->maximum[i] - box->minimum[i];
        middle[i] = fmax(-WORLD_LIMIT, fmin(WORLD_LIMIT, 0.5 * (box->minimum[i] + box->maximum[i])));
    }
    if (size[2] <= 1.001 * fmin(size[0], size[1])) {
        double units_per_pixel = FRAMING_MARGIN * fmax(size[0] / width, size[1] / height);
        camera->type = TSZ_CAMERA_2D;
        camera->zoom = 1 / fmax(1 / ZOOM_LIMIT, fmin(ZOOM_LIMIT, units_per_pixel));
        memcpy(camera->center, middle, sizeof camera->center);
        return;
    }
    double away[3] = {0.3, 0.8 * up, 0.9};
    double half_angle = atan(tan(0.5 * camera->fov * RADIANS_PER_DEGREE) * fmin(1, width / height));
    double distance = fmax(1e-3, 0.5 * sqrt(vector_dot(size, size)) / sin(half_angle));
    vector_normalize(away);
    camera->type = TSZ_CAMERA_3D;
    for (int i = 0; i < 3; i++) {
        camera->target[i] = middle[i];
        camera->eye[i] = middle[i] + away[i] * distance;
    }
}

static double up_sign(const tsz_scene *scene)
{
    return scene->world.y_axis == TSZ_Y_DOWN ? -1 : 1;
}

static tsz_status fit_camera(tsz_scene *scene, double width, double height, tsz_camera *camera)
{
    if (!(width >= 1 && height >= 1)) {
        return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "a viewport of %.0f x %.0f is empty", width, height);
    }
    if (camera->type != TSZ_CAMERA_AUTOMATIC) {
        return TSZ_OK;
    }
    bounds all = bounds_empty();
    uint32_t cursor = 0;
    for (object *at; (at = scene_next(scene, TSZ_KIND_ANY_ITEM, &cursor));) {
        bounds box = bounds_empty();
        if (!((item *)at)->placement.visible) {
            continue;
        }
        if (at->type->suggest_camera) {
            camera->type = TSZ_CAMERA_3D;
            at->type->suggest_camera((item *)at, camera);
            return TSZ_OK;
        }
        if (at->type->get_bounds) {
            TRY(at->type->get_bounds((item *)at, &scene->owner, &box));
        }
        bounds_unite(&all, &box);
    }
    camera->type = TSZ_CAMERA_2D;
    if (!bounds_is_empty(&all)) {
        frame_box(&all, width, height, up_sign(scene), camera);
    }
    return TSZ_OK;
}

static tsz_status fit_given_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera)
{
    tsz_camera whole;
    TRY(accept_camera(&scene->owner, camera, &whole));
    TRY(fit_camera(scene, width, height, &whole));
    return struct_give(&scene->owner, camera_fields.name, &whole, sizeof whole, camera);
}

tsz_status tsz_scene_fit_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, fit_given_camera(scene, width, height, camera));
}

static void aim_2d(const tsz_camera *camera, double up, tsz_view *view, double projection[16])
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
static void choose_depths(tsz_scene *scene, const tsz_camera *camera, double distance, double *nearest,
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

static void aim_3d(tsz_scene *scene, const tsz_camera *camera, tsz_view *view, double projection[16])
{
    double axes[3][3] = {{0}, {0, up_sign(scene), 0}, {0}}; // right, up, back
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
    choose_depths(scene, camera, distance, &nearest, &farthest);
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
        TRY(accept_camera(&scene->owner, camera, &chosen));
    }
    TRY(struct_accept(&scene->owner, "tsz_view", view, &whole, sizeof whole));
    TRY(fit_camera(scene, whole.viewport[2], whole.viewport[3], &chosen));
    double projection[16] = {0};
    if (chosen.type == TSZ_CAMERA_2D) {
        aim_2d(&chosen, up_sign(scene), &whole, projection);
    } else {
        aim_3d(scene, &chosen, &whole, projection);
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
