#include "scene/camera.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"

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

tsz_status camera_accept(owner *owner, const tsz_camera *camera, const tsz_camera *current, tsz_camera *whole)
{
    TRY(REQUIRE(owner, camera));
    TRY(fields_update(owner, &camera_fields, camera, current, whole));
    if (whole->type != TSZ_CAMERA_3D) {
        return TSZ_OK;
    }
    double forward[3] = {whole->target[0] - whole->eye[0], whole->target[1] - whole->eye[1],
                         whole->target[2] - whole->eye[2]};
    if (vector_normalize(forward) < 1e-9) {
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
    tsz_status status = camera_accept(&scene->owner, camera, &scene->camera, &whole);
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

tsz_status camera_fit(tsz_scene *scene, double width, double height, tsz_camera *camera)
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
        frame_box(&all, width, height, scene_up_sign(scene), camera);
    }
    return TSZ_OK;
}

static tsz_status fit_given_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera)
{
    tsz_camera whole;
    TRY(camera_accept(&scene->owner, camera, NULL, &whole));
    TRY(camera_fit(scene, width, height, &whole));
    return struct_give(&scene->owner, camera_fields.name, &whole, sizeof whole, camera);
}

tsz_status tsz_scene_fit_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, fit_given_camera(scene, width, height, camera));
}
