#include "helpers.h"

#include <stdio.h>
#include <string.h>

#include <json.h>

enum { TEXT_CAPACITY = 8192 };

const char *const real_outlines[] = {
    "outlines/earcut/dude.json",
    "outlines/earcut/eberly-3.json",
    "outlines/earcut/eberly-6.json",
    "outlines/earcut/hilbert.json",
    "outlines/natural_earth/greece_10m.json",
    "outlines/natural_earth/greece_50m.json",
    "outlines/natural_earth/iceland_10m.json",
    "outlines/natural_earth/iceland_50m.json",
    "outlines/natural_earth/italy_10m.json",
    "outlines/natural_earth/italy_50m.json",
    "outlines/natural_earth/japan_10m.json",
    "outlines/natural_earth/japan_50m.json",
    "outlines/natural_earth/kyrgyzstan_10m.json",
    "outlines/natural_earth/kyrgyzstan_50m.json",
    "outlines/natural_earth/new_zealand_10m.json",
    "outlines/natural_earth/new_zealand_50m.json",
    "outlines/natural_earth/norway_10m.json",
    "outlines/natural_earth/norway_50m.json",
    "outlines/natural_earth/philippines_10m.json",
    "outlines/natural_earth/philippines_50m.json",
    "outlines/natural_earth/sea_around_greece_50m.json",
    "outlines/natural_earth/sea_around_japan_50m.json",
    "outlines/natural_earth/sea_around_philippines_50m.json",
    "outlines/natural_earth/south_africa_10m.json",
    "outlines/natural_earth/south_africa_50m.json",
    "outlines/natural_earth/united_arab_emirates_10m.json",
    "outlines/natural_earth/united_arab_emirates_50m.json",
    NULL,
};

tsz_status load_quoted(tsz_scene *scene, const char *text, tsz_item *first)
{
    char copy[TEXT_CAPACITY];
    assert_true(snprintf(copy, sizeof copy, "%s", text) < TEXT_CAPACITY);
    for (char *quote = copy; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.flags = TSZ_LOAD_KEEP_SETTINGS;
    options.data = copy;
    options.size = strlen(copy);
    return tsz_scene_load(scene, scratch_path("scene.json"), &options, first);
}

tsz_shape add_shape(tsz_scene *scene, const char *keys)
{
    char text[TEXT_CAPACITY];
    assert_true(snprintf(text, sizeof text, "{'tsuzura': 1, 'items': [{'type': 'shape', %s}]}", keys) < TEXT_CAPACITY);
    tsz_shape added = 0;
    assert_ok(scene, load_quoted(scene, text, &added));
    return added;
}

tsz_shape add_shapef(tsz_scene *scene, const char *format, ...)
{
    char keys[TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): it is started
    va_end(arguments);
    return add_shape(scene, keys);
}

tsz_image add_image(tsz_scene *scene, const char *name, uint32_t width, uint32_t height, const uint8_t *rgba)
{
    tsz_image added = 0;
    assert_ok(scene, tsz_image_create(scene, width, height, rgba, &added));
    assert_ok(scene, tsz_object_set_name(scene, added, name));
    return added;
}

void point_y_down(tsz_scene *scene)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    assert_ok(scene, tsz_scene_get_settings(scene, &settings));
    settings.y_axis = TSZ_Y_DOWN;
    assert_ok(scene, tsz_scene_set_settings(scene, &settings));
}

void move_to(tsz_scene *scene, tsz_shape moved, double x, double y)
{
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(scene, tsz_item_get_placement(scene, moved, &placement));
    placement.position[0] = x;
    placement.position[1] = y;
    assert_ok(scene, tsz_item_set_placement(scene, moved, &placement));
}

double area_of(tsz_scene *scene, tsz_shape measured, int32_t layer)
{
    double area = NAN;
    assert_ok(scene, tsz_shape_get_area(scene, measured, layer, &area));
    return area;
}

bool holds(tsz_scene *scene, tsz_shape asked, int32_t layer, double x, double y)
{
    uint32_t inside = 0;
    assert_ok(scene, tsz_shape_test_points(scene, asked, layer, (double[3]){x, y, 0}, 1, &inside));
    return inside;
}

tsz_status carve_circle(tsz_scene *scene, tsz_shape carved, double x, double y, double radius, bool adds)
{
    tsz_shape_node nodes[4];
    for (int i = 0; i < 4; i++) {
        nodes[i] =
            (tsz_shape_node){.at = {(float)(x + radius * cos(i * PI / 2)), (float)(y + radius * sin(i * PI / 2))},
                             .type = TSZ_SHAPE_NODE_AUTOMATIC};
    }
    return adds ? tsz_shape_add_ring(scene, carved, nodes, 4) : tsz_shape_subtract_ring(scene, carved, nodes, 4);
}

uint32_t crossings_of(tsz_scene *scene, tsz_shape asked)
{
    uint32_t count = 0;
    assert_ok(scene, tsz_shape_get_crossings(scene, asked, NULL, 0, &count));
    return count;
}

static polygons polygons_make(size_t point_count, size_t contour_count)
{
    polygons made = {calloc(point_count + 1, 3 * sizeof(double)), calloc(contour_count + 1, sizeof(tsz_shape_outline)),
                     (uint32_t)point_count, (uint32_t)contour_count};
    assert_true(made.xyz && made.contours);
    return made;
}

polygons polygons_of_layer(tsz_scene *scene, tsz_shape asked, int32_t layer)
{
    uint32_t counts[2] = {0};
    assert_ok(scene, tsz_shape_get_points(scene, asked, layer, NULL, 0, &counts[0]));
    assert_ok(scene, tsz_shape_get_contours(scene, asked, layer, NULL, 0, &counts[1]));
    polygons found = polygons_make(counts[0], counts[1]);
    assert_ok(scene, tsz_shape_get_points(scene, asked, layer, found.xyz, counts[0], &counts[0]));
    assert_ok(scene, tsz_shape_get_contours(scene, asked, layer, found.contours, counts[1], &counts[1]));
    return found;
}

polygons polygons_from_file(const char *relative)
{
    json_object *rings = json_object_from_file(shared_data_path(relative));
    assert_non_null(rings);
    size_t total = 0;
    for (size_t i = 0; i < json_object_array_length(rings); i++) {
        total += json_object_array_length(json_object_array_get_idx(rings, i));
    }
    polygons read = polygons_make(total, json_object_array_length(rings));
    double *point = read.xyz;
    for (size_t i = 0; i < read.contour_count; i++) {
        json_object *ring = json_object_array_get_idx(rings, i);
        read.contours[i].count = (uint32_t)json_object_array_length(ring);
        for (size_t k = 0; k < read.contours[i].count; k++, point += 3) {
            for (size_t axis = 0; axis < 2; axis++) {
                json_object *number = json_object_array_get_idx(json_object_array_get_idx(ring, k), axis);
                point[axis] = (float)json_object_get_double(number);
            }
        }
    }
    json_object_put(rings);
    return read;
}

polygons random_star(uint64_t *random, uint32_t count, double least_radius, double most_radius)
{
    polygons star = polygons_make(count, 1);
    star.contours[0].count = count;
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * PI * ((double)i + random_between(random, 0, 0.8)) / count;
        double radius = random_between(random, least_radius, most_radius);
        star.xyz[3 * i] = (float)(radius * cos(angle));
        star.xyz[3 * i + 1] = (float)(radius * sin(angle));
    }
    return star;
}

void give_polygons(tsz_scene *scene, tsz_shape given, const polygons *rings)
{
    tsz_shape_node *nodes = calloc(rings->point_count + 1, sizeof *nodes);
    assert_non_null(nodes);
    for (size_t i = 0; i < rings->point_count; i++) {
        nodes[i] = (tsz_shape_node){.at = {(float)rings->xyz[3 * i], (float)rings->xyz[3 * i + 1]}};
    }
    assert_ok(scene,
              tsz_shape_set_outlines(scene, given, nodes, rings->point_count, rings->contours, rings->contour_count));
    free(nodes);
}

void polygons_free(polygons *freed)
{
    free(freed->xyz);
    free(freed->contours);
}

typedef struct measures {
    double squared_distance;
    double area;
    int winding;
} measures;

static measures measure(const polygons *rings, double x, double y)
{
    measures found = {.squared_distance = INFINITY};
    const double *ring = rings->xyz;
    for (size_t index = 0; index < rings->contour_count && !rings->contours[index].open; index++) {
        size_t count = rings->contours[index].count;
        for (size_t i = 0; i < count; i++) {
            const double *next = ring + 3 * (i + 1 < count ? i + 1 : 0);
            const double a[2] = {ring[3 * i] - x, ring[3 * i + 1] - y};
            const double b[2] = {next[0] - x, next[1] - y};
            const double side[2] = {b[0] - a[0], b[1] - a[1]};
            double share = -(a[0] * side[0] + a[1] * side[1]) / (side[0] * side[0] + side[1] * side[1] + 1e-300);
            share = share < 0 ? 0 : share > 1 ? 1 : share;
            const double away[2] = {a[0] + share * side[0], a[1] + share * side[1]};
            double squared = away[0] * away[0] + away[1] * away[1];
            found.squared_distance = squared < found.squared_distance ? squared : found.squared_distance;
            double cross = a[0] * b[1] - a[1] * b[0];
            found.area += cross / 2;
            found.winding += (a[1] <= 0 && b[1] > 0 && cross > 0) - (a[1] > 0 && b[1] <= 0 && cross < 0);
        }
        ring += 3 * count;
    }
    return found;
}

double polygons_distance(const polygons *rings, double x, double y)
{
    return sqrt(measure(rings, x, y).squared_distance);
}

int polygons_winding(const polygons *rings, double x, double y)
{
    return measure(rings, x, y).winding;
}

double polygons_signed_area(const polygons *rings)
{
    return measure(rings, rings->xyz[0], rings->xyz[1]).area;
}
