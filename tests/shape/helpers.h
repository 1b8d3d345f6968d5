// What the shape tests share: ways to make shapes, and measurements that do not use the plugin's geometry.
#ifndef SHAPE_HELPERS_H
#define SHAPE_HELPERS_H

#include <math.h>

#include "base/placement.h"
#include "support/check.h"

#define GROUND "{'fill': '#00ff00'}"
#define CLIFF "{'fill': '#ff0000', 'top': -0.1, 'bottom': 0.5, 'side': 0.2}"
#define SHADOW "{'fill': '#00000080', 'top': -0.2, 'bottom': 0.9, 'side': 0.4}"
#define LAND "{'layers': [" GROUND ", " CLIFF ", " SHADOW "]}"

#define SQUARE "[[-1, -1], [1, -1], [1, 1], [-1, 1]]"
#define CIRCLE                                                                                                         \
    "[{'at': [0, 1], 'in': [-0.5523, 0], 'out': [0.5523, 0]}, {'at': [1, 0], 'in': [0, 0.5523], 'out': [0, -0.5523]}," \
    " {'at': [0, -1], 'in': [0.5523, 0], 'out': [-0.5523, 0]}, {'at': [-1, 0], 'in': [0, -0.5523], 'out': [0, "        \
    "0.5523]}]"

// Each takes JSON with single quotes. The last two take what follows "type" in an item, and fail the test on an error.
tsz_status load_quoted(tsz_scene *scene, const char *text, tsz_item *first);
tsz_shape add_shape(tsz_scene *scene, const char *keys);
tsz_shape add_shapef(tsz_scene *scene, const char *format, ...) PRINTF_LIKE(2);

// Makes an image with a name that scene text can use.
tsz_image add_image(tsz_scene *scene, const char *name, uint32_t width, uint32_t height, const uint8_t *rgba);
void point_y_down(tsz_scene *scene);
void move_to(tsz_scene *scene, tsz_shape moved, double x, double y);
double area_of(tsz_scene *scene, tsz_shape measured, int32_t layer);
bool holds(tsz_scene *scene, tsz_shape asked, int32_t layer, double x, double y);
// Of four automatic nodes, in the shape's own coordinates.
tsz_status carve_circle(tsz_scene *scene, tsz_shape carved, double x, double y, double radius, bool adds);
uint32_t crossings_of(tsz_scene *scene, tsz_shape asked);

typedef struct polygons {
    double *xyz;
    tsz_shape_outline *contours;
    uint32_t point_count;
    uint32_t contour_count;
} polygons;

polygons polygons_of_layer(tsz_scene *scene, tsz_shape asked, int32_t layer);
// A file of rings under the shared data, rounded to floats.
polygons polygons_from_file(const char *relative);
// A ring around the origin whose radius varies at random.
polygons random_star(uint64_t *random, uint32_t count, double least_radius, double most_radius);
void give_polygons(tsz_scene *scene, tsz_shape given, const polygons *rings);
void polygons_free(polygons *freed);

double polygons_distance(const polygons *rings, double x, double y);
int polygons_winding(const polygons *rings, double x, double y);
// By the shoelace formula, so holes count as negative.
double polygons_signed_area(const polygons *rings);

extern const char *const real_outlines[];

#endif
