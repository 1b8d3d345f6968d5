#include "viewer/workbench/thumbnail.h"

#include <stdio.h>
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/support.h"
#include "viewer/vector.h"

// The sample's order is above every item's, and its layers' orders may add or take the reach.
enum { SAMPLE_ORDER = 900000, ORDER_REACH = 10000, SUPERSAMPLING = 3, MOST_TAPS = 8 };

bool (*thumbnail_draw)(void *user, const tsz_view *view, uint8_t *rgba);
void *thumbnail_draw_user;

typedef struct picture {
    const uint8_t *rgba;
    uint32_t width, height;
    bool premultiplied;
} picture;

// The mean over a square of the picture, outside of which it is clear.
static void box_filter(const picture *from, double left, double top, double size, uint8_t *to)
{
    const int taps = (int)clamp(ceil(size), 1, MOST_TAPS);
    double sums[4] = {0};
    for (int row = 0; row < taps; row++) {
        for (int column = 0; column < taps; column++) {
            const double x = left + (column + 0.5) * size / taps;
            const double y = top + (row + 0.5) * size / taps;
            if (x < 0 || y < 0 || x >= from->width || y >= from->height) {
                continue;
            }
            const uint8_t *texel = from->rgba + 4 * ((size_t)y * from->width + (size_t)x);
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += texel[channel] * (from->premultiplied || channel == 3 ? 1 : texel[3] / 255.0);
            }
        }
    }
    for (int channel = 0; channel < 3 && sums[3] > 0; channel++) {
        to[channel] = (uint8_t)lround(fmin(sums[channel] / sums[3], 1) * 255);
    }
    to[3] = (uint8_t)lround(sums[3] / (taps * taps));
}

static uint8_t *fit_in_square(const picture *from, int side)
{
    uint8_t *square = allocate((size_t)side * side, 4);
    const double size = fmax(from->width, from->height) / side;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            box_filter(from, from->width / 2.0 + (x - side / 2.0) * size, from->height / 2.0 + (y - side / 2.0) * size,
                       size, square + 4 * (y * side + x));
        }
    }
    return square;
}

// The width of a design's widest edge says which units it is drawn in.
static double unit_of_design(tsz_scene *scene, tsz_shape_design design)
{
    tsz_shape_edge edges[TSZ_SHAPE_ART_LIMIT] = {{.struct_size = sizeof edges[0]}};
    uint32_t count = 0;
    tsz_shape_design_get_edges(scene, design, edges, COUNT_OF(edges), &count);
    double unit = 0;
    for (uint32_t i = 0; i < count; i++) {
        unit = fmax(unit, edges[i].width);
    }
    return unit > 0 ? unit : 1;
}

// Each gives the keys of an item that shows the resource, and a camera for a picture of `side` pixels.
static void describe_island(tsz_scene *scene, tsz_shape_design design, int side, char *keys, tsz_camera *camera)
{
    snprintf(keys, MESSAGE_SIZE,
             "\"type\": \"shape\", \"design\": %u, \"design_scale\": %g, \"seed\": 2, \"outlines\": [["
             "{\"at\": [-2.5, -1.8], \"type\": \"automatic\"}, {\"at\": [2.4, -1.7], \"type\": \"automatic\"},"
             "{\"at\": [2.2, 1.9], \"type\": \"automatic\"}, {\"at\": [-2.1, 1.7], \"type\": \"automatic\"}]]",
             (unsigned)design, 1 / unit_of_design(scene, design));
    camera->type = TSZ_CAMERA_2D;
    camera->zoom = side / 7.6;
    camera->center[1] = settings_of(scene).y_axis == TSZ_Y_UP ? -0.3 : 0.3;
}

static void describe_mesh(tsz_scene *scene, tsz_mesh mesh, char *keys, tsz_camera *camera)
{
    uint32_t count = 0;
    tsz_mesh_get_vertices(scene, mesh, NULL, 0, &count);
    tsz_mesh_vertex *vertices = allocate(count, sizeof *vertices);
    tsz_mesh_get_vertices(scene, mesh, vertices, count, &count);
    vector low = {INFINITY, INFINITY, INFINITY};
    vector high = vector_scale(low, -1);
    for (uint32_t i = 0; i < count; i++) {
        const float *at = vertices[i].position;
        low = (vector){fmin(low.x, at[0]), fmin(low.y, at[1]), fmin(low.z, at[2])};
        high = (vector){fmax(high.x, at[0]), fmax(high.y, at[1]), fmax(high.z, at[2])};
    }
    free(vertices);
    const double size = fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z));
    const double length = fmax(high.z - low.z, size / 100);
    snprintf(keys, MESSAGE_SIZE,
             "\"type\": \"beam\", \"mesh\": %u, \"points\": [[0, 0, %g], [0, 0, %g]], \"reference_length\": %g, "
             "\"frames\": \"upright\", \"colors\": [\"#ffffff\"]",
             (unsigned)mesh, low.z, low.z + length, length);
    const vector middle = vector_mix(low, high, 0.5);
    camera->type = TSZ_CAMERA_3D;
    camera->fov = 20;
    camera->near_distance = size;
    camera->far_distance = 6 * size;
    vector_store(middle, camera->target);
    vector_store(vector_step(middle, (vector){2.6, 1.2, 1.8}, size), camera->eye);
}

static uint8_t *draw_sample(tsz_scene *scene, const char *keys, const tsz_camera *camera, int side)
{
    char json[2 * MESSAGE_SIZE];
    snprintf(json, sizeof json, "{\"transient\": true, \"order\": %d, %s}", SAMPLE_ORDER, keys);
    tsz_item sample;
    if (!thumbnail_draw || tsz_scene_add_json(scene, TSZ_KIND_ANY_ITEM, json, NULL, &sample) != TSZ_OK) {
        return NULL;
    }
    const int large = side * SUPERSAMPLING;
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    // A mesh has y up, whichever way the scene has it.
    const bool flipped = camera->type == TSZ_CAMERA_3D && settings_of(scene).y_axis == TSZ_Y_DOWN;
    view.flags = TSZ_VIEW_NO_CACHE | (flipped ? TSZ_VIEW_FLIP_Y : 0);
    view.viewport[2] = view.viewport[3] = large;
    view.first_order = SAMPLE_ORDER - ORDER_REACH;
    view.hidden_kinds = ~(1u << kind_of(scene, sample));
    uint8_t *rgba = allocate((size_t)large * large, 4);
    const bool drawn =
        tsz_scene_aim_view(scene, camera, &view) == TSZ_OK && thumbnail_draw(thumbnail_draw_user, &view, rgba);
    uint8_t *square = drawn ? fit_in_square(&(picture){rgba, (uint32_t)large, (uint32_t)large, true}, side) : NULL;
    free(rgba);
    tsz_object_destroy(scene, sample);
    return square;
}

uint8_t *thumbnail_make(tsz_scene *scene, tsz_handle resource, int side)
{
    picture image = {0};
    char keys[MESSAGE_SIZE];
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    switch (kind_of(scene, resource)) {
    case TSZ_KIND_IMAGE:
        tsz_image_get_pixels(scene, resource, &image.width, &image.height, &image.rgba);
        return fit_in_square(&image, side);
    case TSZ_KIND_SHAPE_DESIGN:
        describe_island(scene, resource, side * SUPERSAMPLING, keys, &camera);
        return draw_sample(scene, keys, &camera, side);
    case TSZ_KIND_MESH:
        describe_mesh(scene, resource, keys, &camera);
        return draw_sample(scene, keys, &camera, side);
    default:
        return NULL;
    }
}
