#include "viewer/inspect.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/support.h"

static const char *comma(size_t index)
{
    return index ? ", " : "";
}

// The fewest digits that read back as the same double.
static void print_number(double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    fputs(isfinite(value) ? text : "null", stdout);
}

static void print_triple(double x, double y, double z)
{
    const double values[] = {x, y, z};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        fputs(i ? ", " : "[", stdout);
        print_number(values[i]);
    }
    putchar(']');
}

static void print_string(const char *text)
{
    if (!text) {
        fputs("null", stdout);
        return;
    }
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            printf("\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            printf("\\u%04x", (unsigned)*text);
        } else {
            putchar(*text);
        }
    }
    putchar('"');
}

static void print_key(const char *key)
{
    printf(",\n   \"%s\": ", key);
}

static void print_beam(tsz_scene *scene, tsz_beam beam, const options *options)
{
    (void)options;
    double length = 0;
    double repeats = 0;
    tsz_beam_get_length(scene, beam, &length);
    tsz_beam_get_uv_repeats(scene, beam, &repeats);
    print_key("length");
    print_number(length);
    print_key("uv_repeats");
    print_number(repeats);

    uint32_t count;
    tsz_beam_frame *frames = beam_centerline(scene, beam, &count);
    print_key("centerline");
    putchar('[');
    for (uint32_t i = 0; i < count; i++) {
        fputs(comma(i), stdout);
        print_triple(frames[i].position[0], frames[i].position[1], frames[i].position[2]);
    }
    putchar(']');
    print_key("normals");
    putchar('[');
    for (uint32_t i = 0; i < count; i++) {
        fputs(comma(i), stdout);
        print_triple(frames[i].normal[0], frames[i].normal[1], frames[i].normal[2]);
    }
    putchar(']');
    free(frames);
}

static void print_tilemap(tsz_scene *scene, tsz_tilemap map, const options *options)
{
    (void)options;
    tsz_tilemap_desc desc = map_desc(scene, map);
    print_key("size");
    printf("[%" PRIu32 ", %" PRIu32 "]", desc.size[0], desc.size[1]);
    print_key("first_cell");
    printf("[%" PRId32 ", %" PRId32 "]", desc.first_cell[0], desc.first_cell[1]);
    print_key("terrain");
    putchar('[');
    uint32_t *terrains = allocate(desc.size[0], sizeof *terrains);
    for (uint32_t row = 0; row < desc.size[1]; row++) {
        tsz_tilemap_get_terrains(scene, map, desc.first_cell[0], desc.first_cell[1] + (int32_t)row, desc.size[0], 1,
                                 terrains);
        fputs(row ? ",\n    [" : "\n    [", stdout);
        for (uint32_t column = 0; column < desc.size[0]; column++) {
            fputs(comma(column), stdout);
            print_string(terrain_name(scene, desc.tileset, terrains[column]));
        }
        putchar(']');
    }
    putchar(']');
    free(terrains);
}

static void print_shape(tsz_scene *scene, tsz_shape shape, const options *options)
{
    (void)options;
    uint32_t count = 0;
    tsz_shape_get_layer_count(scene, shape, &count);
    print_key("layers");
    putchar('[');
    for (uint32_t layer = 0; layer < count; layer++) {
        double area = 0;
        tsz_shape_get_area(scene, shape, (int32_t)layer, &area);
        printf("%s{\"area\": ", comma(layer));
        print_number(area);
        putchar('}');
    }
    putchar(']');
}

static void print_terrain(tsz_scene *scene, tsz_terrain terrain, const options *options)
{
    print_key("at");
    putchar('[');
    for (size_t i = 0; i < options->place_count; i++) {
        const double *place = options->places[i];
        double height = 0;
        double normal[3] = {0};
        int64_t chunk[2] = {0};
        tsz_terrain_get_height(scene, terrain, place[0], place[1], &height, normal);
        tsz_terrain_find_chunk(scene, terrain, place[0], place[1], chunk);
        printf("%s\n    {\"height\": ", i ? "," : "");
        print_number(height);
        fputs(", \"normal\": ", stdout);
        print_triple(normal[0], normal[1], normal[2]);
        printf(", \"chunk\": [%" PRId64 ", %" PRId64 "]}", chunk[0], chunk[1]);
    }
    putchar(']');
}

static void (*const printers[])(tsz_scene *scene, tsz_item item, const options *options) = {
    [TSZ_KIND_BEAM] = print_beam,
    [TSZ_KIND_TILEMAP] = print_tilemap,
    [TSZ_KIND_SHAPE] = print_shape,
    [TSZ_KIND_TERRAIN] = print_terrain,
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
        print_key("name");
        print_string(name_of(scene, item));
    }
    double low[3], high[3];
    if (tsz_item_get_bounds(scene, item, low, high) == TSZ_OK) {
        print_key("bounds");
        putchar('[');
        print_triple(low[0], low[1], low[2]);
        fputs(", ", stdout);
        print_triple(high[0], high[1], high[2]);
        putchar(']');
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
