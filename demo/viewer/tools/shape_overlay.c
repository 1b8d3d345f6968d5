// The outlines of a shape's layers, the normals that they are pushed along, and the places where rings cross.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/shape_tool.h"

enum { NORMAL_SPACING = 26, NORMAL_LENGTH = 14, MAX_NORMALS_ON_A_SEGMENT = 200, MAX_CROSSINGS_SHOWN = 256 };

// `*ahead` is the distance in points to the next normal, and is carried from segment to segment.
static void sketch_normals(workbench *bench, vector from, vector to, vector facing, float *ahead)
{
    point ends[2];
    if (!viewport_project_line(&bench->viewport, from, to, ends)) {
        return;
    }
    vector outward = vector_unit(vector_cross(vector_subtract(to, from), facing));
    double length = vector_distance(from, to) / viewport_point_size(&bench->viewport, vector_mix(from, to, 0.5));
    double along = *ahead;
    while (along < length) {
        vector at = vector_mix(from, to, along / length);
        overlay_stroke(bench, at, vector_step(at, outward, NORMAL_LENGTH * viewport_point_size(&bench->viewport, at)),
                       COLOR_AXIS_Z);
        along += fmax(NORMAL_SPACING, length / MAX_NORMALS_ON_A_SEGMENT);
    }
    *ahead = (float)(along - length);
}

// Islands turn from +x toward +y of the shape's plane, whether or not its scale mirrors it.
static vector facing_of(workbench *bench, tsz_shape shape)
{
    double matrix[16];
    tsz_item_get_matrix(bench->scene, shape, matrix);
    tsz_placement placement = placement_of(bench->scene, shape);
    return vector_scale(vector_cross(matrix_column(matrix, 0), matrix_column(matrix, 1)),
                        placement.scale[0] * placement.scale[1]);
}

static void sketch_layer(workbench *bench, tsz_shape shape, int32_t layer, color color)
{
    uint32_t point_count = 0;
    uint32_t contour_count = 0;
    tsz_shape_get_points(bench->scene, shape, layer, NULL, 0, &point_count);
    tsz_shape_get_contours(bench->scene, shape, layer, NULL, 0, &contour_count);
    double(*points)[3] = allocate(point_count, sizeof *points);
    tsz_shape_outline *contours = allocate(contour_count, sizeof *contours);
    tsz_shape_get_points(bench->scene, shape, layer, points[0], point_count, &point_count);
    tsz_shape_get_contours(bench->scene, shape, layer, contours, contour_count, &contour_count);
    vector facing = facing_of(bench, shape);
    float ahead = 0;
    for (uint32_t ring = 0, first = 0; ring < contour_count; first += contours[ring++].count) {
        for (uint32_t i = 0; i + contours[ring].open < contours[ring].count; i++) {
            vector from = vector_of(points[first + i]);
            vector to = vector_of(points[first + (i + 1) % contours[ring].count]);
            overlay_line(bench, from, to, 1.5f, color);
            if (layer == TSZ_SHAPE_COLLIDER) {
                sketch_normals(bench, from, to, facing, &ahead);
            }
        }
    }
    free(contours);
    free(points);
}

void sketch_shape_overlay(workbench *bench, tsz_shape shape)
{
    uint32_t count = 0;
    tsz_shape_get_layer_count(bench->scene, shape, &count);
    while (count--) {
        sketch_layer(bench, shape, (int32_t)count, color_of_index(count + 2));
    }
    sketch_layer(bench, shape, TSZ_SHAPE_COLLIDER, COLOR_WHITE);

    double crossings[MAX_CROSSINGS_SHOWN][3];
    count = 0;
    tsz_shape_get_crossings(bench->scene, shape, crossings[0], MAX_CROSSINGS_SHOWN, &count);
    for (uint32_t i = 0; i < count && i < MAX_CROSSINGS_SHOWN; i++) {
        point at;
        if (viewport_project(&bench->viewport, vector_of(crossings[i]), &at)) {
            sketch_outline(&bench->overlay, box_around(at, 8), 8, 2, COLOR_ERROR);
        }
    }
}
