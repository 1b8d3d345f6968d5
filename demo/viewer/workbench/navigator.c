#include "viewer/workbench/navigator.h"

#include "viewer/queries.h"
#include "viewer/support.h"
#include "viewer/tour/tour.h"

static const double radians_per_point = 0.005;
static const double steepest_pitch = PI / 2 - 0.01;
static const double zoom_per_notch = 1.2;
static const double least_scale = 1e-6;
static const double greatest_scale = 1e7;
static const double walking_speed = 14;
static const double least_flying_speed = 4;
static const double points_per_second = 700;
static const double hurry = 4;
static const double least_clearance = 1;
static const double framed_share = 0.9;

static bool is_flat(const navigator *navigator)
{
    return navigator->camera.type == TSZ_CAMERA_2D;
}

// From the eye to the target.
static vector gaze(const tsz_camera *camera)
{
    return vector_subtract(vector_of(camera->target), vector_of(camera->eye));
}

static void shift(navigator *navigator, vector by)
{
    tsz_camera *camera = &navigator->camera;
    if (is_flat(navigator)) {
        camera->center[0] += by.x;
        camera->center[1] += by.y;
    } else {
        vector_store(vector_add(vector_of(camera->eye), by), camera->eye);
        vector_store(vector_add(vector_of(camera->target), by), camera->target);
    }
}

static void pan(navigator *navigator, const lens *lens, point motion)
{
    double size = lens_point_size(lens, vector_of(navigator->camera.target));
    shift(navigator, vector_step(vector_scale(lens->right, -motion.x * size), lens->up, motion.y * size));
}

// Turns the gaze right and down with the pointer, whichever way y points.
static vector turned_gaze(const tsz_camera *camera, const lens *lens, point motion)
{
    vector old = gaze(camera);
    // Looking straight down, ahead is the top of the window.
    vector level = old.x != 0 || old.z != 0 ? vector_unit((vector){old.x, 0, old.z}) : lens->up;
    double yaw = motion.x * radians_per_point;
    level = vector_step(vector_scale(level, cos(yaw)), lens->right, sin(yaw));
    double pitch = atan2(old.y, hypot(old.x, old.z)) - motion.y * radians_per_point * (lens->up.y < 0 ? -1 : 1);
    pitch = clamp(pitch, -steepest_pitch, steepest_pitch);
    return vector_scale(vector_step((vector){0, sin(pitch), 0}, vector_unit(level), cos(pitch)), vector_length(old));
}

bool navigator_drag(navigator *navigator, const lens *lens, const input *input)
{
    tsz_camera *camera = &navigator->camera;
    if (!input->buttons || (input->motion.x == 0 && input->motion.y == 0)) {
        return false;
    }
    if (is_flat(navigator) || (input->buttons & BUTTON_MIDDLE) ||
        (input->modifiers & GLFW_MOD_SHIFT && !navigator->on_foot)) {
        pan(navigator, lens, input->motion);
    } else if (navigator->on_foot || (input->buttons & BUTTON_RIGHT)) {
        vector_store(vector_add(vector_of(camera->eye), turned_gaze(camera, lens, input->motion)), camera->target);
    } else {
        vector_store(vector_subtract(vector_of(camera->target), turned_gaze(camera, lens, input->motion)), camera->eye);
    }
    return true;
}

bool navigator_zoom(navigator *navigator, const lens *lens, const input *input)
{
    tsz_camera *camera = &navigator->camera;
    if (input->wheel == 0) {
        return false;
    }
    double factor = pow(zoom_per_notch, input->wheel);
    if (is_flat(navigator)) {
        double zoom = clamp(camera->zoom * factor, least_scale, greatest_scale);
        float kept = (float)(camera->zoom / zoom - 1); // Keeps the world still under the pointer.
        pan(navigator, lens,
            (point){(input->pointer.x - lens->size.x / 2) * kept, (input->pointer.y - lens->size.y / 2) * kept});
        camera->zoom = zoom;
    } else if (navigator->on_foot) {
        shift(navigator, vector_scale(lens->forward, input->wheel * walking_speed / 4));
    } else {
        double distance = clamp(vector_length(gaze(camera)) / factor, 1000 * least_scale, greatest_scale);
        vector_store(vector_step(vector_of(camera->target), vector_unit(gaze(camera)), -distance), camera->eye);
    }
    return true;
}

bool navigator_travel(navigator *navigator, const lens *lens, const input *input, double seconds)
{
    const bool *held = input->held;
    int across = held[GLFW_KEY_D] - held[GLFW_KEY_A];
    int ahead = held[GLFW_KEY_W] - held[GLFW_KEY_S];
    int upward = held[GLFW_KEY_E] - held[GLFW_KEY_Q];
    if ((!across && !ahead && !upward) || (input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT))) {
        return false;
    }
    vector forward = lens->forward;
    double speed = fmax(vector_length(gaze(&navigator->camera)), least_flying_speed);
    if (is_flat(navigator)) {
        forward = lens->up;
        speed = points_per_second / navigator->camera.zoom;
        upward = 0;
    } else if (navigator->on_foot) {
        forward = vector_unit((vector){forward.x, 0, forward.z});
        speed = walking_speed;
    }
    vector way = vector_step(vector_scale(forward, ahead), lens->right, across);
    way.y += lens->up.y < 0 ? -upward : upward;
    speed *= input->modifiers & GLFW_MOD_SHIFT ? hurry : 1;
    shift(navigator, vector_scale(vector_unit(way), speed * seconds));
    return true;
}

void navigator_meet_ground(navigator *navigator, tsz_scene *scene)
{
    const double *eye = navigator->camera.eye;
    tsz_terrain terrain = find_object(scene, TSZ_KIND_TERRAIN, NULL);
    double ground;
    if (is_flat(navigator) || !terrain ||
        tsz_terrain_get_height(scene, terrain, eye[0], eye[2], &ground, NULL) != TSZ_OK) {
        navigator->on_foot = false;
        return;
    }
    double height = navigator->on_foot ? ground + WALKING_EYE_HEIGHT : fmax(eye[1], ground + least_clearance);
    shift(navigator, (vector){0, height - eye[1], 0});
}

void navigator_switch_type(navigator *navigator, const lens *lens)
{
    tsz_camera *camera = &navigator->camera;
    if (is_flat(navigator)) {
        double distance = lens->size.y / 2 / camera->zoom / tan(camera->fov * PI / 360);
        vector target = {camera->center[0], camera->center[1], 0};
        vector_store(target, camera->target);
        vector_store(vector_step(target, vector_cross(lens->right, lens->up), distance), camera->eye);
        camera->type = TSZ_CAMERA_3D;
    } else {
        camera->center[0] = camera->target[0];
        camera->center[1] = camera->target[1];
        camera->zoom = clamp(1 / lens_point_size(lens, vector_of(camera->target)), least_scale, greatest_scale);
        camera->type = TSZ_CAMERA_2D;
    }
    navigator->on_foot = false;
}

void navigator_frame(navigator *navigator, const lens *lens, vector low, vector high, box room)
{
    tsz_camera *camera = &navigator->camera;
    vector middle = vector_mix(low, high, 0.5);
    double point_size;
    if (is_flat(navigator)) {
        point_size = fmax((high.x - low.x) / room.width, (high.y - low.y) / room.height) / framed_share;
        point_size = clamp(point_size, 1 / greatest_scale, 1 / least_scale);
        camera->zoom = 1 / point_size;
        camera->center[0] = middle.x;
        camera->center[1] = middle.y;
    } else {
        point_size = fmax(vector_distance(low, high) / fminf(room.width, room.height), least_scale);
        double distance = point_size * lens->size.y / 2 / tan(camera->fov * PI / 360);
        vector_store(vector_step(middle, lens->forward, -distance), camera->eye);
        vector_store(middle, camera->target);
    }
    vector sideways = vector_scale(lens->right, ((lens->size.x - room.width) / 2 - room.x) * point_size);
    shift(navigator, vector_step(sideways, lens->up, (room.y - (lens->size.y - room.height) / 2) * point_size));
    navigator->on_foot = false;
}
