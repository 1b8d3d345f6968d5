#include "viewer/workbench/viewport.h"

// Lines are cut this far outside the window, in halves of its size, so that floats can hold their ends.
static const double guard_band = 1.2;
static const double least_w = 1e-6;

void viewport_update(viewport *viewport, tsz_scene *scene, const tsz_camera *camera, point size, float scale)
{
    tsz_camera in_pixels = *camera;
    in_pixels.zoom *= scale;
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = (int32_t)lroundf(size.x * scale);
    view.viewport[3] = (int32_t)lroundf(size.y * scale);
    if (tsz_scene_aim_view(scene, &in_pixels, &view) != TSZ_OK) {
        return;
    }
    *viewport = (struct viewport){.view = view, .size = size, .perspective = view.projection[11] != 0};
    double *matrix = viewport->eye_from_world;
    for (int i = 0; i < 16; i++) {
        matrix[i] = view.view[i];
    }
    viewport->right = vector_unit(vector_scale((vector){matrix[0], matrix[4], matrix[8]}, view.projection[0]));
    viewport->up = vector_unit(vector_scale((vector){matrix[1], matrix[5], matrix[9]}, view.projection[5]));
    viewport->forward = vector_unit((vector){-matrix[2], -matrix[6], -matrix[10]});
}

// Clip space's x and y, with w in place of z.
static vector to_clip(const viewport *viewport, vector world)
{
    vector eye = transform_point(viewport->eye_from_world, vector_subtract(world, vector_of(viewport->view.origin)));
    const float *p = viewport->view.projection;
    return (vector){p[0] * eye.x + p[12], p[5] * eye.y + p[13], p[11] * eye.z + p[15]};
}

static point to_window(const viewport *viewport, vector clip)
{
    return (point){(float)((1 + clip.x / clip.z) * viewport->size.x / 2),
                   (float)((1 - clip.y / clip.z) * viewport->size.y / 2)};
}

bool viewport_project(const viewport *viewport, vector world, point *at)
{
    vector clip = to_clip(viewport, world);
    *at = to_window(viewport, clip);
    return clip.z > least_w && fmax(fabs(clip.x), fabs(clip.y)) < guard_band * clip.z;
}

bool viewport_project_line(const viewport *viewport, vector from, vector to, point ends[2])
{
    const vector planes[] = {{1, 0, guard_band}, {-1, 0, guard_band}, {0, 1, guard_band}, {0, -1, guard_band}};
    vector a = to_clip(viewport, from);
    vector b = to_clip(viewport, to);
    double first = 0;
    double last = 1;
    for (int i = 0; i < 4; i++) {
        double at_a = vector_dot(planes[i], a) - least_w;
        double at_b = vector_dot(planes[i], b) - least_w;
        if (at_a < 0 && at_b < 0) {
            return false;
        }
        first = at_a < 0 ? fmax(first, at_a / (at_a - at_b)) : first;
        last = at_b < 0 ? fmin(last, at_a / (at_a - at_b)) : last;
    }
    ends[0] = to_window(viewport, vector_mix(a, b, first));
    ends[1] = to_window(viewport, vector_mix(a, b, last));
    return first <= last;
}

ray viewport_ray(const viewport *viewport, point at)
{
    const float *p = viewport->view.projection;
    vector eye = {(2.0 * at.x / viewport->size.x - 1 - p[12]) / p[0],
                  (1 - 2.0 * at.y / viewport->size.y - p[13]) / p[5], -1};
    vector near =
        untransform_point(viewport->eye_from_world, viewport->perspective ? (vector){0} : (vector){eye.x, eye.y, 0});
    vector far = untransform_point(viewport->eye_from_world, eye);
    return (ray){vector_add(near, vector_of(viewport->view.origin)), vector_unit(vector_subtract(far, near))};
}

bool viewport_hit_plane(const viewport *viewport, point at, vector on_plane, vector normal, vector *hit)
{
    ray ray = viewport_ray(viewport, at);
    double distance = vector_dot(vector_subtract(on_plane, ray.origin), normal) / vector_dot(ray.direction, normal);
    *hit = vector_step(ray.origin, ray.direction, distance);
    return isfinite(distance) && (distance > 0 || !viewport->perspective);
}

double viewport_point_size(const viewport *viewport, vector world)
{
    return fabs(2 * to_clip(viewport, world).z / (viewport->view.projection[5] * viewport->size.y));
}
