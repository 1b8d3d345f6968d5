// The objects of an object layer, and the collision shapes of a tile.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/reader.h"

enum { SEGMENTS_PER_CORNER = 8 };

static const struct {
    const char *name;
    uint32_t type;
} shapes[] = {
    {"ellipse", TSZ_MAP_OBJECT_ELLIPSE},   {"point", TSZ_MAP_OBJECT_POINT}, {"polygon", TSZ_MAP_OBJECT_POLYGON},
    {"polyline", TSZ_MAP_OBJECT_POLYLINE}, {"text", TSZ_MAP_OBJECT_TEXT},   {"capsule", TSZ_MAP_OBJECT_CAPSULE},
};

typedef struct object_entry {
    const element *at;
    double y;
    size_t order;
} object_entry;

typedef struct object_reader {
    tiled_reader *reader;
    tsz_handle holder;
    uint32_t parent;
    bool in_map;
    ARRAY(object_entry) entries;
    float_array points;
} object_reader;

// What an object's template says, and then the object itself.
typedef struct object_values {
    tsz_map_object object;
    double size[2];
    const element *shape;
    const element *gid_holder; // the one of the two that names a tile, or null
} object_values;

static bool is_shown(const object_reader *objects, const tsz_map_object *object)
{
    return objects->in_map && objects->reader->layer_is_shown && object->visible;
}

static tsz_status mark_missing(object_reader *objects, uint32_t missing, tsz_map_object *object)
{
    missing_art_use(objects->reader->loader, missing, is_shown(objects, object) ? ART_SHOWN : ART_OPTIONAL);
    return objects->in_map ? tiled_find_marker_tile(objects->reader, &object->cell) : TSZ_OK;
}

static tsz_status read_gid(object_reader *objects, const element *at, object_values *result)
{
    tiled_reader *reader = objects->reader;
    uint32_t gid = 0;
    TRY(element_gid(at, "gid", &gid));
    if (element_is(at->parent, "template")) {
        const element *tileset = element_child(at->parent, "tileset");
        int32_t own_first = 1;
        uint32_t first_gid = 0;
        uint32_t missing;
        if (!tileset) {
            return ELEMENT_FAIL(at, "the template shows a tile, but has no tileset");
        }
        TRY(element_integer(tileset, "firstgid", 1, (int32_t)(gid & GID_NUMBER_MASK), &own_first));
        TRY(tiled_find_tileset(reader, tileset, &first_gid, &missing));
        if (missing) {
            return mark_missing(objects, missing, &result->object);
        }
        gid = (gid & ~GID_NUMBER_MASK) | ((gid - (uint32_t)own_first + first_gid) & GID_NUMBER_MASK);
    }
    return tiled_find_object_cell(reader, at, gid, is_shown(objects, &result->object), &result->object.cell);
}

static tsz_status read_attributes(object_reader *objects, const element *at, object_values *result)
{
    tsz_map_object *object = &result->object;
    object->name = *element_text(at, "name") ? element_text(at, "name") : object->name;
    object->class_name = *tiled_class(at) ? tiled_class(at) : object->class_name;
    double size[2] = {0, 0};
    double rotation = object->rotation;
    double opacity = object->opacity;
    bool visible = object->visible;
    TRY(element_number(at, "width", &size[0]));
    TRY(element_number(at, "height", &size[1]));
    TRY(element_number(at, "rotation", &rotation));
    TRY(element_number(at, "opacity", &opacity));
    TRY(element_bool(at, "visible", &visible));
    // An instance replaces its template's size with both sides, or not at all.
    if (!*element_text(at, "template") || (size[0] > 0 && size[1] > 0)) {
        memcpy(result->size, size, sizeof size);
    }
    object->rotation = (float)fmod(rotation, 360);
    object->opacity = (float)fmin(fmax(opacity, 0), 1);
    object->visible = visible;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const element *shape = element_child(at, shapes[i].name);
        if (shape) {
            result->shape = shape;
            object->type = shapes[i].type;
        }
    }
    // A tile object among a tile's collision shapes is only a box to Tiled.
    uint32_t gid = 0;
    TRY(element_gid(at, "gid", &gid));
    result->gid_holder = (gid & GID_NUMBER_MASK) != 0 && objects->in_map ? at : result->gid_holder;
    return TSZ_OK;
}

static tsz_status add_point(object_reader *objects, double x, double y)
{
    double point[2] = {x, y};
    if (objects->in_map) {
        tiled_project_direction(objects->reader, point);
    }
    const float pair[2] = {(float)point[0], (float)point[1]};
    return ARRAY_APPEND(objects->reader->owner, &objects->points, pair, 2);
}

static tsz_status read_points(object_reader *objects, const element *shape)
{
    const char *at = element_text(shape, "points");
    while (*(at += strspn(at, " \t\r\n"))) {
        double x;
        double y;
        at = text_to_double(at, &x);
        at = at && *at == ',' ? text_to_double(at + 1, &y) : NULL;
        if (!at || fabs(x) > WORLD_LIMIT || fabs(y) > WORLD_LIMIT) {
            return ELEMENT_FAIL(shape, "point %zu is not like 12.5,40", objects->points.count / 2 + 1);
        }
        TRY(add_point(objects, x, y));
    }
    return TSZ_OK;
}

// On an isometric or oblique map a box lies along the grid, so in map space it is a polygon.
static tsz_status project_box(object_reader *objects, object_values *result)
{
    uint32_t type = result->object.type;
    const double *size = result->size;
    double radius[2] = {0, 0};
    for (int axis = 0; axis < 2 && type != TSZ_MAP_OBJECT_RECTANGLE; axis++) {
        radius[axis] = 0.5 * (type == TSZ_MAP_OBJECT_ELLIPSE ? size[axis] : fmin(size[0], size[1]));
    }
    int segments = type == TSZ_MAP_OBJECT_RECTANGLE ? 0 : SEGMENTS_PER_CORNER;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 1 || corner == 2 ? size[0] - radius[0] : radius[0];
        double y = corner >= 2 ? size[1] - radius[1] : radius[1];
        for (int step = 0; step <= segments - (type == TSZ_MAP_OBJECT_ELLIPSE); step++) {
            double angle = 0.5 * PI * (corner + 2 + (double)step / SEGMENTS_PER_CORNER);
            TRY(add_point(objects, x + radius[0] * cos(angle), y + radius[1] * sin(angle)));
        }
    }
    result->object.type = TSZ_MAP_OBJECT_POLYGON;
    return TSZ_OK;
}

static tsz_status finish_shape(object_reader *objects, object_values *result)
{
    tsz_map_object *object = &result->object;
    if (object->type == TSZ_MAP_OBJECT_POLYGON || object->type == TSZ_MAP_OBJECT_POLYLINE) {
        TRY(read_points(objects, result->shape));
    } else if (object->type == TSZ_MAP_OBJECT_TEXT) {
        object->text = result->shape->text.start;
    } else if (object->type != TSZ_MAP_OBJECT_POINT && objects->in_map &&
               (objects->reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC ||
                objects->reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE)) {
        TRY(project_box(objects, result));
    }
    object->points = objects->points.items;
    object->point_count = (uint32_t)(objects->points.count / 2);
    for (int axis = 0; axis < 2; axis++) {
        object->size[axis] = (float)fabs(result->size[axis]);
        object->anchor[axis] = result->size[axis] < 0 ? 1.0f : 0.0f;
    }
    return TSZ_OK;
}

static tsz_status finish_tile(tiled_reader *reader, object_values *result)
{
    tsz_map_object *object = &result->object;
    uint32_t number = object->cell & TSZ_CELL_TILE_MASK;
    const tiled_tile *record = &reader->tiles.items[number];
    static const tiled_tileset of_marker = {.anchor = {0, 1}};
    const tiled_tileset *set = record->exists ? &reader->tilesets.items[record->tileset] : &of_marker;
    tsz_tile tile = {.struct_size = sizeof tile};
    TRY(tsz_tileset_get_tile(reader->scene, reader->desc.tileset, number, &tile));
    if (record->definition) {
        TRY(tiled_charge_bytes(reader, record->definition, record->definition->weight));
    }
    object->type = TSZ_MAP_OBJECT_TILE;
    object->class_name = *object->class_name ? object->class_name : tiled_class(record->definition);
    double scale[2];
    for (int axis = 0; axis < 2; axis++) {
        double size = result->size[axis];
        scale[axis] = size != 0 ? fabs(size) / tile.size[axis] : 1;
        object->anchor[axis] = size < 0 ? 1 - set->anchor[axis] : set->anchor[axis];
        object->cell ^= size >= 0 ? 0 : axis ? TSZ_CELL_FLIP_Y : TSZ_CELL_FLIP_X;
    }
    for (int axis = 0; axis < 2; axis++) {
        // Art that keeps its aspect is centred in the object's box.
        double fitted = set->keeps_aspect ? fmin(scale[0], scale[1]) : scale[axis];
        object->size[axis] = (float)(tile.size[axis] * fitted);
        object->anchor[axis] = (float)(0.5 - (0.5 - object->anchor[axis]) * scale[axis] / fitted);
    }
    return TSZ_OK;
}

// An object has its class's properties, under its tile's, under its template's, under its own.
static tsz_status store_object(object_reader *objects, const element *at, const element *template_object,
                               const object_values *result)
{
    tiled_reader *reader = objects->reader;
    const tsz_map_object *object = &result->object;
    TRY(tiled_charge_bytes(reader, at,
                           sizeof *object + strlen(object->name) + strlen(object->class_name) + strlen(object->text) +
                               strlen(element_text(result->shape, "points"))));
    property_target target = {.holder = objects->holder, .part = TSZ_MAP_PART_OBJECT};
    TRY(element_locate_error(at, tsz_map_object_add(reader->scene, objects->holder, object, &target.index)));
    const element *defaults;
    TRY(tiled_find_class(reader, object->class_name, &defaults));
    TRY(tiled_read_properties(reader, defaults, "", target));
    TRY(tiled_read_properties(reader, reader->tiles.items[object->cell & TSZ_CELL_TILE_MASK].definition, "", target));
    TRY(tiled_read_properties(reader, template_object, "", target));
    return tiled_read_properties(reader, at, "", target);
}

static tsz_status read_object(object_reader *objects, const element *at)
{
    tiled_reader *reader = objects->reader;
    object_values result = {0};
    tsz_map_object *object = &result.object;
    tsz_map_object_init(object, sizeof *object);
    object->parent = objects->parent;
    object->name = object->class_name = object->text = "";
    objects->points.count = 0;
    const element *template_object = NULL;
    const element *root = NULL;
    uint32_t missing_template = 0;
    if (*element_text(at, "template")) {
        TRY(tiled_follow(reader, at, "template", "template", &root, &missing_template));
    }
    if (root) {
        template_object = element_child(root, "object");
        if (!template_object || *element_text(template_object, "template")) {
            return ELEMENT_FAIL(root, "a template must hold an object, and not one that refers to a template in turn");
        }
        TRY(tiled_charge_bytes(reader, at, root->weight + template_object->weight));
        TRY(read_attributes(objects, template_object, &result));
    }
    TRY(read_attributes(objects, at, &result));
    if (missing_template) {
        TRY(mark_missing(objects, missing_template, object));
    }
    if (result.gid_holder) {
        TRY(read_gid(objects, result.gid_holder, &result));
    }
    TRY(element_gid(at, "id", &object->id));
    TRY(element_number(at, "x", &object->position[0]));
    TRY(element_number(at, "y", &object->position[1]));
    if (objects->in_map) {
        tiled_project_position(reader, object->position);
    }
    TRY(object->cell ? finish_tile(reader, &result) : finish_shape(objects, &result));
    return store_object(objects, at, template_object, &result);
}

static int compare_entries(const void *first, const void *second)
{
    const object_entry *a = first;
    const object_entry *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->order > b->order) - (a->order < b->order);
}

static tsz_status read_in_order(object_reader *objects, const element *group, bool sorted)
{
    for (const element *at = element_child(group, "object"); at; at = element_sibling(at)) {
        object_entry entry = {.at = at, .order = objects->entries.count};
        TRY(element_number(at, "y", &entry.y));
        TRY(ARRAY_PUSH(objects->reader->owner, &objects->entries, entry));
    }
    if (sorted && objects->entries.count > 0) {
        qsort(objects->entries.items, objects->entries.count, sizeof(object_entry), compare_entries);
    }
    for (size_t i = 0; i < objects->entries.count; i++) {
        TRY(read_object(objects, objects->entries.items[i].at));
    }
    return TSZ_OK;
}

tsz_status tiled_read_objects(tiled_reader *reader, const element *group, tsz_handle holder, uint32_t parent,
                              bool sorted)
{
    object_reader objects = {.reader = reader, .holder = holder, .parent = parent, .in_map = holder == reader->map};
    tsz_status status = read_in_order(&objects, group, sorted);
    ARRAY_FREE(&objects.entries);
    ARRAY_FREE(&objects.points);
    return status;
}
