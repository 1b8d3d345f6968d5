// --inspect. json-c writes each value. They are printed one by one, so that a map of any size takes a row's memory.
#include "viewer/inspect.h"

#include <errno.h>
#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/support.h"

// Takes over the value. JSON allows DEL and the C1 controls as they are, but a terminal would act on them.
static void print_value(json_object *value)
{
    const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    const char *printed = text;
    for (; *text; text++) {
        size_t length = control_length(text);
        if (length > 0) {
            printf("%.*s\\u%04x", (int)(text - printed), printed, (unsigned char)text[length - 1]);
            printed = text + length;
        }
    }
    fputs(printed, stdout);
    json_object_put(value);
}

static void print_member(const char *key, json_object *value)
{
    printf(",\n   \"%s\": ", key);
    print_value(value);
}

static json_object *number(double value)
{
    return isfinite(value) ? json_object_new_double(value + 0.0) : NULL;
}

static json_object *pair(json_object *first, json_object *second)
{
    json_object *list = json_object_new_array();
    json_object_array_add(list, first);
    json_object_array_add(list, second);
    return list;
}

static json_object *whole_pair(int64_t first, int64_t second)
{
    return pair(json_object_new_int64(first), json_object_new_int64(second));
}

static json_object *triple(double x, double y, double z)
{
    json_object *list = pair(number(x), number(y));
    json_object_array_add(list, number(z));
    return list;
}

static void print_beam(tsz_scene *scene, tsz_beam beam, const options *options)
{
    (void)options;
    double length = 0;
    double repeats = 0;
    tsz_beam_get_length(scene, beam, &length);
    tsz_beam_get_uv_repeats(scene, beam, &repeats);
    print_member("length", number(length));
    print_member("uv_repeats", number(repeats));

    uint32_t count;
    tsz_beam_frame *frames = beam_centerline(scene, beam, &count);
    json_object *positions = json_object_new_array();
    json_object *normals = json_object_new_array();
    for (const tsz_beam_frame *frame = frames; frame < frames + count; frame++) {
        json_object_array_add(positions, triple(frame->position[0], frame->position[1], frame->position[2]));
        json_object_array_add(normals, triple(frame->normal[0], frame->normal[1], frame->normal[2]));
    }
    print_member("centerline", positions);
    print_member("normals", normals);
    free(frames);
}

static void print_tilemap(tsz_scene *scene, tsz_tilemap map, const options *options)
{
    (void)options;
    tsz_tilemap_desc desc = map_desc(scene, map);
    print_member("size", whole_pair(desc.size[0], desc.size[1]));
    print_member("first_cell", whole_pair(desc.first_cell[0], desc.first_cell[1]));
    fputs(",\n   \"terrain\": [", stdout);
    uint32_t *terrains = allocate(desc.size[0], sizeof *terrains);
    for (uint32_t row = 0; row < desc.size[1]; row++) {
        tsz_tilemap_get_terrains(scene, map, desc.first_cell[0], desc.first_cell[1] + (int32_t)row, desc.size[0], 1,
                                 terrains);
        json_object *names = json_object_new_array();
        for (uint32_t column = 0; column < desc.size[0]; column++) {
            const char *name = terrain_name(scene, desc.tileset, terrains[column]);
            json_object_array_add(names, name ? json_object_new_string(name) : NULL);
        }
        fputs(row ? ",\n    " : "\n    ", stdout);
        print_value(names);
    }
    putchar(']');
    free(terrains);
}

static void print_shape(tsz_scene *scene, tsz_shape shape, const options *options)
{
    (void)options;
    uint32_t count = 0;
    tsz_shape_get_layer_count(scene, shape, &count);
    json_object *layers = json_object_new_array();
    for (uint32_t index = 0; index < count; index++) {
        double area = 0;
        tsz_shape_get_area(scene, shape, (int32_t)index, &area);
        json_object *layer = json_object_new_object();
        json_object_object_add(layer, "area", number(area));
        json_object_array_add(layers, layer);
    }
    print_member("layers", layers);
}

static void print_terrain(tsz_scene *scene, tsz_terrain terrain, const options *options)
{
    json_object *answers = json_object_new_array();
    for (size_t i = 0; i < options->place_count; i++) {
        const double *place = options->places[i];
        double height = 0;
        double normal[3] = {0};
        int64_t chunk[2] = {0};
        tsz_terrain_get_height(scene, terrain, place[0], place[1], &height, normal);
        tsz_terrain_find_chunk(scene, terrain, place[0], place[1], chunk);
        json_object *answer = json_object_new_object();
        json_object_object_add(answer, "height", number(height));
        json_object_object_add(answer, "normal", triple(normal[0], normal[1], normal[2]));
        json_object_object_add(answer, "chunk", whole_pair(chunk[0], chunk[1]));
        json_object_array_add(answers, answer);
    }
    print_member("at", answers);
}

static void print_sprite(tsz_scene *scene, tsz_sprite sprite, const options *options)
{
    (void)options;
    tsz_placement placement = placement_of(scene, sprite);
    print_member("foot", triple(placement.position[0], placement.position[1], placement.position[2]));
}

static void (*const printers[])(tsz_scene *scene, tsz_item item, const options *options) = {
    [TSZ_KIND_BEAM] = print_beam,       [TSZ_KIND_TILEMAP] = print_tilemap, [TSZ_KIND_SHAPE] = print_shape,
    [TSZ_KIND_TERRAIN] = print_terrain, [TSZ_KIND_SPRITE] = print_sprite,
};

// Asks first for all that can be refused, so that an error never follows half of the output.
static bool can_answer(tsz_scene *scene, tsz_item item, const options *options)
{
    uint32_t kind = kind_of(scene, item);
    for (size_t i = 0; kind == TSZ_KIND_TERRAIN && i < options->place_count; i++) {
        const double *place = options->places[i];
        double height;
        if (tsz_terrain_get_height(scene, item, place[0], place[1], &height, NULL) != TSZ_OK) {
            return complain("--at=%g,%g: %s", place[0], place[1], tsz_scene_get_error(scene));
        }
    }
    uint32_t count = 0;
    tsz_status status = TSZ_OK;
    if (kind == TSZ_KIND_BEAM) {
        status = tsz_beam_get_centerline(scene, item, CENTERLINE_TURN, NULL, 0, &count);
    } else if (kind == TSZ_KIND_SHAPE) {
        status = tsz_shape_get_layer_count(scene, item, &count);
        for (int32_t layer = TSZ_SHAPE_COLLIDER; status == TSZ_OK && layer < (int32_t)count; layer++) {
            double area;
            status = tsz_shape_get_area(scene, item, layer, &area);
        }
    }
    return status == TSZ_OK || complain("%s", tsz_scene_get_error(scene));
}

static void print_item(tsz_scene *scene, tsz_item item, const options *options)
{
    printf("\n  {\"type\": \"%s\"", type_of(scene, item));
    if (*name_of(scene, item)) {
        print_member("name", json_object_new_string(name_of(scene, item)));
    }
    double low[3], high[3];
    if (tsz_item_get_bounds(scene, item, low, high) == TSZ_OK) {
        print_member("bounds", pair(triple(low[0], low[1], low[2]), triple(high[0], high[1], high[2])));
    }
    uint32_t kind = kind_of(scene, item);
    if (kind < COUNT_OF(printers) && printers[kind]) {
        printers[kind](scene, item, options);
    }
    putchar('}');
}

bool inspect(tsz_scene *scene, const options *options)
{
    uint32_t count;
    tsz_item *items = list_objects(scene, TSZ_KIND_ANY_ITEM, &count);
    bool good = true;
    for (uint32_t i = 0; i < count && good; i++) {
        good = can_answer(scene, items[i], options);
    }
    if (good) {
        fputs("{\"items\": [", stdout);
        for (uint32_t i = 0; i < count; i++) {
            fputs(i ? "," : "", stdout);
            print_item(scene, items[i], options);
        }
        puts("\n]}");
        good = (fflush(stdout) == 0 && !ferror(stdout)) || complain("standard output: %s", strerror(errno));
    }
    free(items);
    return good;
}
