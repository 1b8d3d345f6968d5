#include "viewer/workbench/camera_control.h"

#include "viewer/queries.h"
#include "viewer/support.h"
#include "viewer/tour/tour.h"

static const double radians_per_point = 0.005;
static const double steepest_pitch = PI / 2 - 0.01;
static const double zoom_per_notch = 1.2;
static const double least_scale = 1e-6;
static const double greatest_scale = 1e7;
static const double walking_speed = 7;
static const double least_flying_speed = 4;
static const double points_per_second = 700;
static const double hurry = 4;
static const double least_clearance = 1;
static const double framed_share = 0.9;

static bool is_flat(const camera_control *camera_control)
{
    return camera_control->camera.type == TSZ_CAMERA_2D;
}

// From the eye to the target.
static vector view_direction(const tsz_camera *camera)
{
    return vector_subtract(vector_of(camera->target), vector_of(camera->eye));
}

static void shift(camera_control *camera_control, vector by)
{
    tsz_camera *camera = &camera_control->camera;
    if (is_flat(camera_control)) {
        camera->center[0] += by.x;
        camera->center[1] += by.y;
    } else {
        vector_store(vector_add(vector_of(camera->eye), by), camera->eye);
        vector_store(vector_add(vector_of(camera->target), by), camera->target);
    }
}

static void pan(camera_control *camera_control, const viewport *viewport, point motion)
{
    double size = viewport_point_size(viewport, vector_of(camera_control->camera.target));
    shift(camera_control, vector_step(vector_scale(viewport->right, -motion.x * size), viewport->up, motion.y * size));
}

// Turns the view right and down with the pointer, whichever way y points.
static vector turned_direction(const tsz_camera *camera, const viewport *viewport, point motion)
{
    vector old = view_direction(camera);
    // Looking straight down, ahead is the top of the window.
    vector level = old.x != 0 || old.z != 0 ? vector_unit((vector){old.x, 0, old.z}) : viewport->up;
    double yaw = motion.x * radians_per_point;
    level = vector_step(vector_scale(level, cos(yaw)), viewport->right, sin(yaw));
    double pitch = atan2(old.y, hypot(old.x, old.z)) - motion.y * radians_per_point * (viewport->up.y < 0 ? -1 : 1);
    pitch = clamp(pitch, -steepest_pitch, steepest_pitch);
    return vector_scale(vector_step((vector){0, sin(pitch), 0}, vector_unit(level), cos(pitch)), vector_length(old));
}

bool camera_control_drag(camera_control *camera_control, const viewport *viewport, const input *input)
{
    tsz_camera *camera = &camera_control->camera;
    if (!input->buttons || (input->motion.x == 0 && input->motion.y == 0)) {
        return false;
    }
    if (is_flat(camera_control) || (input->buttons & BUTTON_MIDDLE) ||
        (input->modifiers & GLFW_MOD_SHIFT && !camera_control->on_foot)) {
        pan(camera_control, viewport, input->motion);
    } else if (camera_control->on_foot || (input->buttons & BUTTON_RIGHT)) {
        vector_store(vector_add(vector_of(camera->eye), turned_direction(camera, viewport, input->motion)),
                     camera->target);
    } else {
        vector_store(vector_subtract(vector_of(camera->target), turned_direction(camera, viewport, input->motion)),
                     camera->eye);
    }
    return true;
}

bool camera_control_zoom(camera_control *camera_control, const viewport *viewport, const input *input)
{
    tsz_camera *camera = &camera_control->camera;
    if (input->wheel == 0) {
        return false;
    }
    double factor = pow(zoom_per_notch, input->wheel);
    if (is_flat(camera_control)) {
        double zoom = clamp(camera->zoom * factor, least_scale, greatest_scale);
        float kept = (float)(camera->zoom / zoom - 1); // Keeps the world still under the pointer.
        pan(camera_control, viewport,
            (point){(input->pointer.x - viewport->size.x / 2) * kept,
                    (input->pointer.y - viewport->size.y / 2) * kept});
        camera->zoom = zoom;
    } else if (camera_control->on_foot) {
        shift(camera_control, vector_scale(viewport->forward, input->wheel * walking_speed / 4));
    } else {
        double distance = clamp(vector_length(view_direction(camera)) / factor, 1000 * least_scale, greatest_scale);
        vector_store(vector_step(vector_of(camera->target), vector_unit(view_direction(camera)), -distance),
                     camera->eye);
    }
    return true;
}

bool camera_control_move(camera_control *camera_control, const viewport *viewport, const input *input, double seconds)
{
    const bool *held = input->held;
    int across = held[GLFW_KEY_D] - held[GLFW_KEY_A];
    int ahead = held[GLFW_KEY_W] - held[GLFW_KEY_S];
    int upward = held[GLFW_KEY_E] - held[GLFW_KEY_Q];
    if ((!across && !ahead && !upward) || (input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT))) {
        return false;
    }
    vector forward = viewport->forward;
    double speed = fmax(vector_length(view_direction(&camera_control->camera)), least_flying_speed);
    if (is_flat(camera_control)) {
        forward = viewport->up;
        speed = points_per_second / camera_control->camera.zoom;
        upward = 0;
    } else if (camera_control->on_foot) {
        forward = vector_unit((vector){forward.x, 0, forward.z});
        speed = walking_speed;
    }
    vector way = vector_step(vector_scale(forward, ahead), viewport->right, across);
    way.y += viewport->up.y < 0 ? -upward : upward;
    speed *= input->modifiers & GLFW_MOD_SHIFT ? hurry : 1;
    shift(camera_control, vector_scale(vector_unit(way), speed * seconds));
    return true;
}

void camera_control_clamp_to_ground(camera_control *camera_control, tsz_scene *scene)
{
    const double *eye = camera_control->camera.eye;
    tsz_terrain terrain = find_object(scene, TSZ_KIND_TERRAIN, NULL);
    double ground;
    if (is_flat(camera_control) || !terrain ||
        tsz_terrain_get_height(scene, terrain, eye[0], eye[2], &ground, NULL) != TSZ_OK) {
        camera_control->on_foot = false;
        return;
    }
    double height = camera_control->on_foot ? ground + WALKING_EYE_HEIGHT : fmax(eye[1], ground + least_clearance);
    shift(camera_control, (vector){0, height - eye[1], 0});
}

void camera_control_switch_type(camera_control *camera_control, const viewport *viewport)
{
    tsz_camera *camera = &camera_control->camera;
    if (is_flat(camera_control)) {
        double distance = viewport->size.y / 2 / camera->zoom / tan(camera->fov * PI / 360);
        vector target = {camera->center[0], camera->center[1], 0};
        vector_store(target, camera->target);
        vector_store(vector_step(target, vector_cross(viewport->right, viewport->up), distance), camera->eye);
        camera->type = TSZ_CAMERA_3D;
    } else {
        camera->center[0] = camera->target[0];
        camera->center[1] = camera->target[1];
        camera->zoom = clamp(1 / viewport_point_size(viewport, vector_of(camera->target)), least_scale, greatest_scale);
        camera->type = TSZ_CAMERA_2D;
    }
    camera_control->on_foot = false;
}

void camera_control_frame(camera_control *camera_control, const viewport *viewport, vector low, vector high, box room)
{
    tsz_camera *camera = &camera_control->camera;
    vector middle = vector_mix(low, high, 0.5);
    double point_size;
    if (is_flat(camera_control)) {
        point_size = fmax((high.x - low.x) / room.width, (high.y - low.y) / room.height) / framed_share;
        point_size = clamp(point_size, 1 / greatest_scale, 1 / least_scale);
        camera->zoom = 1 / point_size;
        camera->center[0] = middle.x;
        camera->center[1] = middle.y;
    } else {
        point_size = fmax(vector_distance(low, high) / fminf(room.width, room.height), least_scale);
        double distance = point_size * viewport->size.y / 2 / tan(camera->fov * PI / 360);
        vector_store(vector_step(middle, viewport->forward, -distance), camera->eye);
        vector_store(middle, camera->target);
    }
    vector sideways = vector_scale(viewport->right, ((viewport->size.x - room.width) / 2 - room.x) * point_size);
    shift(camera_control,
          vector_step(sideways, viewport->up, (room.y - (viewport->size.y - room.height) / 2) * point_size));
    camera_control->on_foot = false;
}
