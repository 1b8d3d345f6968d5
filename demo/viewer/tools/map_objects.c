// A map's objects: shown, dragged and resized in the window, and listed in the panel.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"

// `focus.part` is one of these, or from PART_POINT on a point of a polygon.
enum { PART_WHOLE, PART_SIZE, PART_POINT };
enum { ARC_STEPS = 8, ROUND_POINTS = 4 * (ARC_STEPS + 1), MAX_OBJECTS_NAMED = 200, MAX_POINTS_WITH_HANDLES = 256 };

static const color object_color = 0x7fe3ffff;

static const struct {
    const char *icon;
    const char *name;
} types[] = {
    [TSZ_MAP_OBJECT_RECTANGLE] = {"▭", "rectangle"}, [TSZ_MAP_OBJECT_ELLIPSE] = {"○", "ellipse"},
    [TSZ_MAP_OBJECT_POINT] = {"•", "point"},         [TSZ_MAP_OBJECT_POLYGON] = {"△", "polygon"},
    [TSZ_MAP_OBJECT_POLYLINE] = {"∿", "polyline"},   [TSZ_MAP_OBJECT_TEXT] = {"T", "text"},
    [TSZ_MAP_OBJECT_TILE] = {"▣", "tile"},           [TSZ_MAP_OBJECT_CAPSULE] = {"▢", "capsule"},
};

// An object, and the matrices that take its layer's texels and its own into the world.
typedef struct placed_object {
    tsz_map_object desc;
    bool shown;
    double size[2];
    double layer_matrix[16];
    double matrix[16];
} placed_object;

static tsz_map_object object_of(workbench *bench, tsz_tilemap map, uint32_t index)
{
    tsz_map_object object = {.struct_size = sizeof object};
    tsz_map_object_get(bench->scene, map, index, &object);
    return object;
}

static bool has_chosen_object(workbench *bench, tsz_tilemap map)
{
    return (uint32_t)bench->focus.handle < part_count(bench->scene, map, TSZ_MAP_PART_OBJECT);
}

static void find_layer_matrix(workbench *bench, tsz_tilemap map, const tsz_tilemap_layer *layer, double matrix[16])
{
    tsz_item_get_matrix(bench->scene, map, matrix);
    const double y_sign = settings_of(bench->scene).y_axis == TSZ_Y_UP ? -1 : 1;
    vector_store(vector_scale(matrix_column(matrix, 1), y_sign), &matrix[4]);
    vector_store(transform_point(matrix, (vector){layer->offset[0], layer->offset[1], 0}), &matrix[12]);
}

static placed_object place_object(workbench *bench, tsz_tilemap map, uint32_t index)
{
    placed_object placed = {.desc = object_of(bench, map, index)};
    const tsz_map_object *desc = &placed.desc;
    const tsz_tilemap_layer layer = layer_of(bench, map, desc->parent);
    placed.shown = layer.visible && desc->visible;
    find_layer_matrix(bench, map, &layer, placed.layer_matrix);
    const double turn = desc->rotation * PI / 180;
    memcpy(placed.matrix, placed.layer_matrix, sizeof placed.matrix);
    vector_store(transform_direction(placed.layer_matrix, (vector){cos(turn), sin(turn), 0}), &placed.matrix[0]);
    vector_store(transform_direction(placed.layer_matrix, (vector){-sin(turn), cos(turn), 0}), &placed.matrix[4]);
    vector_store(transform_point(placed.layer_matrix, (vector){desc->position[0], desc->position[1], 0}),
                 &placed.matrix[12]);
    uint32_t of_tile[2] = {0};
    if (desc->type == TSZ_MAP_OBJECT_TILE) {
        tile_size_of(bench, map_desc(bench->scene, map).tileset, desc->cell & TSZ_CELL_TILE_MASK, of_tile);
    }
    for (int axis = 0; axis < 2; axis++) {
        placed.size[axis] = desc->size[axis] != 0 ? (double)desc->size[axis] : of_tile[axis];
    }
    return placed;
}

static bool has_points(const placed_object *object)
{
    return object->desc.type == TSZ_MAP_OBJECT_POLYGON || object->desc.type == TSZ_MAP_OBJECT_POLYLINE;
}

static bool has_box(const placed_object *object)
{
    return !has_points(object) && object->desc.type != TSZ_MAP_OBJECT_POINT;
}

// From (0, 0) at the top left of its box to (1, 1).
static vector box_place(const placed_object *object, double across, double down)
{
    return transform_point(object->matrix, (vector){(across - object->desc.anchor[0]) * object->size[0],
                                                    (down - object->desc.anchor[1]) * object->size[1], 0});
}

static uint32_t outline_length(const placed_object *object)
{
    const bool round = object->desc.type == TSZ_MAP_OBJECT_ELLIPSE || object->desc.type == TSZ_MAP_OBJECT_CAPSULE;
    return has_points(object) ? object->desc.point_count : round ? ROUND_POINTS : has_box(object) ? 4 : 0;
}

// Ellipses and capsules are boxes with round corners.
static vector outline_point(const placed_object *object, uint32_t index)
{
    if (has_points(object)) {
        const float *xy = &object->desc.points[2 * index];
        return transform_point(object->matrix, (vector){xy[0], xy[1], 0});
    }
    const bool round = outline_length(object) == ROUND_POINTS;
    const uint32_t corner = round ? index / (ARC_STEPS + 1) : index;
    const double angle = (corner + (double)(index % (ARC_STEPS + 1)) / ARC_STEPS) * PI / 2;
    const double side[2] = {corner == 0 || corner == 3 ? 1 : -1, corner < 2 ? 1 : -1};
    double share[2];
    for (int axis = 0; axis < 2; axis++) {
        const bool is_longer = object->desc.type == TSZ_MAP_OBJECT_CAPSULE && object->size[axis] > object->size[!axis];
        const double radius = !round ? 0 : is_longer ? 0.5 * object->size[!axis] / object->size[axis] : 0.5;
        share[axis] = 0.5 + side[axis] * (0.5 - radius) + radius * (axis ? sin(angle) : cos(angle));
    }
    return box_place(object, share[0], share[1]);
}

static uint32_t side_count(const placed_object *object)
{
    const uint32_t length = outline_length(object);
    return length - (length && object->desc.type == TSZ_MAP_OBJECT_POLYLINE);
}

static vector plane_normal(const double *matrix)
{
    return vector_cross(matrix_column(matrix, 0), matrix_column(matrix, 1));
}

// ---- In the window ----

// The corner that is farthest from the anchor sets the size.
static double sizing_corner(const placed_object *object, int axis)
{
    return object->desc.anchor[axis] > 0.5f ? 0 : 1;
}

static int part_count_of(const placed_object *object)
{
    const bool few_points = has_points(object) && object->desc.point_count <= MAX_POINTS_WITH_HANDLES;
    return few_points ? PART_POINT + (int)object->desc.point_count : has_box(object) ? PART_POINT : PART_SIZE;
}

static vector part_place(const placed_object *object, int part)
{
    if (part >= PART_POINT) {
        return outline_point(object, (uint32_t)(part - PART_POINT));
    }
    return part == PART_SIZE ? box_place(object, sizing_corner(object, 0), sizing_corner(object, 1))
                             : matrix_column(object->matrix, 3);
}

static int first_handle(const placed_object *object)
{
    return has_points(object) ? PART_POINT : PART_SIZE;
}

// 0 on its outline. Inside it, the smaller of two objects is the nearer.
static double distance_to_object(workbench *bench, const placed_object *object)
{
    const uint32_t length = outline_length(object);
    if (!has_points(object) && pointer_distance(bench, part_place(object, PART_WHOLE)) < HANDLE_REACH) {
        return 0;
    }
    bool inside = false;
    double area = 0;
    vector hit;
    const bool on_plane = viewport_hit_plane(&bench->viewport, bench->input.pointer, part_place(object, PART_WHOLE),
                                             plane_normal(object->matrix), &hit);
    const vector pointer = untransform_point(object->matrix, hit);
    for (uint32_t i = 0; i < side_count(object); i++) {
        const vector from = outline_point(object, i);
        const vector to = outline_point(object, (i + 1) % length);
        if (pointer_distance_to_line(bench, from, to, NULL) < LINE_REACH) {
            return 0;
        }
        const vector a = vector_subtract(untransform_point(object->matrix, from), pointer);
        const vector b = vector_subtract(untransform_point(object->matrix, to), pointer);
        inside ^= (a.y > 0) != (b.y > 0) && (vector_cross(a, b).z > 0) == (b.y > 0);
        area += vector_cross(a, b).z;
    }
    return on_plane && inside && side_count(object) == length ? fabs(area) : INFINITY;
}

static int object_under_pointer(workbench *bench, tsz_tilemap map, int *found_part)
{
    if (has_chosen_object(bench, map)) {
        const placed_object object = place_object(bench, map, (uint32_t)bench->focus.handle);
        for (*found_part = first_handle(&object); *found_part < part_count_of(&object); ++*found_part) {
            if (pointer_distance(bench, part_place(&object, *found_part)) < HANDLE_REACH) {
                return bench->focus.handle;
            }
        }
    }
    *found_part = PART_WHOLE;
    int found = NO_HANDLE;
    double least = INFINITY;
    for (uint32_t i = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT); i--;) {
        const placed_object object = place_object(bench, map, i);
        const double distance = object.shown ? distance_to_object(bench, &object) : INFINITY;
        if (distance < least || (isfinite(distance) && distance == least && (int)i == bench->focus.handle)) {
            least = distance;
            found = (int)i;
        }
    }
    return found;
}

bool pointer_is_on_object(workbench *bench, tsz_tilemap map)
{
    return object_under_pointer(bench, map, &(int){0}) != NO_HANDLE;
}

bool press_object(workbench *bench, tsz_tilemap map)
{
    focus *focus = &bench->focus;
    if (bench->input.pressed != BUTTON_LEFT) {
        return false;
    }
    focus->handle = object_under_pointer(bench, map, &focus->part);
    if (focus->handle == NO_HANDLE) {
        return false;
    }
    const placed_object object = place_object(bench, map, (uint32_t)focus->handle);
    focus->layer = object.desc.parent;
    focus->layer_chosen = false;
    handle_grab(bench, part_place(&object, focus->part), plane_normal(object.matrix));
    return true;
}

static void store_texels(workbench *bench, const double *matrix, vector world, double xy[2])
{
    const vector local = untransform_point(matrix, world);
    const double precision = pointer_precision(bench, world) / vector_length(matrix_column(matrix, 0));
    xy[0] = tidy_coordinate(local.x, precision);
    xy[1] = tidy_coordinate(local.y, precision);
}

void drag_object(workbench *bench, tsz_tilemap map)
{
    const int part = bench->focus.part;
    vector to;
    if (!has_chosen_object(bench, map) || !handle_follow(bench, &to)) {
        return;
    }
    placed_object object = place_object(bench, map, (uint32_t)bench->focus.handle);
    tsz_map_object *desc = &object.desc;
    float *points = allocate(desc->point_count, 2 * sizeof *points);
    for (uint32_t i = 0; i < 2 * desc->point_count; i++) {
        points[i] = desc->points[i];
    }
    desc->points = points;
    double xy[2];
    store_texels(bench, part == PART_WHOLE ? object.layer_matrix : object.matrix, to, xy);
    for (int axis = 0; axis < 2; axis++) {
        if (part == PART_WHOLE) {
            desc->position[axis] = xy[axis];
        } else if (part == PART_SIZE) {
            desc->size[axis] = (float)fmax(xy[axis] / (sizing_corner(&object, axis) - desc->anchor[axis]), 1);
        } else if (part < part_count_of(&object)) {
            points[2 * (part - PART_POINT) + axis] = (float)xy[axis];
        }
    }
    session_edit(bench, tsz_map_object_set(bench->scene, map, (uint32_t)bench->focus.handle, desc));
    free(points);
}

void delete_object(workbench *bench, tsz_tilemap map)
{
    if (has_chosen_object(bench, map)) {
        session_edit(bench, tsz_map_object_remove(bench->scene, map, (uint32_t)bench->focus.handle));
    }
    bench->focus.handle = NO_HANDLE;
}

static void sketch_object(workbench *bench, const placed_object *object, bool chosen, bool named)
{
    const color color = chosen ? COLOR_ACCENT : object_color;
    const uint32_t length = outline_length(object);
    vector *points = allocate(length + 1, sizeof *points);
    for (uint32_t i = 0; length && i <= length; i++) {
        points[i] = outline_point(object, i % length);
    }
    overlay_polyline(bench, points, side_count(object) + 1, color);
    free(points);
    point at;
    const bool is_dot = has_box(object) ? object->size[0] + object->size[1] == 0 : !has_points(object);
    if (is_dot && viewport_project(&bench->viewport, part_place(object, PART_WHOLE), &at)) {
        sketch_disc(&bench->overlay, at, 6, COLOR_INK);
        sketch_disc(&bench->overlay, at, 4.5f, color);
    }
    for (int part = first_handle(object); chosen && part < part_count_of(object); part++) {
        overlay_handle(bench, part_place(object, part), 3, true, false);
    }
    if (named || chosen) {
        overlay_label(bench, has_box(object) ? box_place(object, 0.5, 0) : part_place(object, PART_WHOLE),
                      object->desc.name, color);
    }
}

void sketch_objects(workbench *bench, tsz_tilemap map)
{
    const uint32_t count = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT);
    for (uint32_t i = 0; i < count && bench->overlay.count < MAX_OVERLAY_MARKS; i++) {
        const placed_object object = place_object(bench, map, i);
        const bool chosen = (int)i == bench->focus.handle;
        if (object.shown || chosen) {
            sketch_object(bench, &object, chosen, count <= MAX_OBJECTS_NAMED && bench->focus.mode == MAP_SELECT);
        }
    }
}

// ---- In the panel ----

static uint32_t greatest_id(workbench *bench, tsz_tilemap map)
{
    uint32_t greatest = 0;
    for (uint32_t i = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT); i--;) {
        const uint32_t id = object_of(bench, map, i).id;
        greatest = id > greatest ? id : greatest;
    }
    return greatest;
}

// Properties refer to objects by id, so a copy gets the one after `*last_id`.
static bool copy_object(workbench *bench, tsz_tilemap map, uint32_t index, tsz_map_object copy, uint32_t *last_id)
{
    uint32_t added;
    copy.id = copy.id ? ++*last_id : 0;
    return session_edit(bench, tsz_map_object_add(bench->scene, map, &copy, &added)) &&
           copy_properties(bench, map, TSZ_MAP_PART_OBJECT, index, added);
}

bool copy_objects(workbench *bench, tsz_tilemap map, uint32_t from, uint32_t to)
{
    uint32_t last_id = greatest_id(bench, map);
    bool copied = true;
    for (uint32_t i = 0, count = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT); i < count && copied; i++) {
        tsz_map_object object = object_of(bench, map, i);
        if (object.parent == from) {
            object.parent = to;
            copied = copy_object(bench, map, i, object, &last_id);
        }
    }
    return copied;
}

// A rectangle of one cell, in the middle of the view.
static void add_object(workbench *bench, tsz_tilemap map, const uint32_t cell_size[2])
{
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = bench->focus.layer;
    const tsz_tilemap_layer layer = layer_of(bench, map, object.parent);
    double matrix[16];
    find_layer_matrix(bench, map, &layer, matrix);
    const box room = free_room(bench);
    vector middle;
    if (viewport_hit_plane(&bench->viewport, (point){room.x + room.width / 2, room.y + room.height / 2},
                           matrix_column(matrix, 3), plane_normal(matrix), &middle)) {
        store_texels(bench, matrix, middle, object.position);
    }
    for (int axis = 0; axis < 2; axis++) {
        object.size[axis] = (float)cell_size[axis];
        object.position[axis] = floor(object.position[axis] / cell_size[axis]) * cell_size[axis];
    }
    session_edit(bench, tsz_map_object_add(bench->scene, map, &object, NULL));
}

typedef struct object_list {
    tsz_tilemap map;
    uint32_t *indices; // Of the chosen layer's objects.
} object_list;

static void describe_object(workbench *bench, const void *context, uint32_t index, list_row *row)
{
    const object_list *list = context;
    const tsz_map_object object = object_of(bench, list->map, list->indices[index]);
    row->icon = types[object.type].icon;
    row->name = object.name;
    row->can_hide = true;
    row->visible = object.visible;
    snprintf(row->label, sizeof row->label, "%s", *object.name ? object.name : types[object.type].name);
    snprintf(row->detail, sizeof row->detail, "%.16s", object.class_name);
}

static void carry_out(workbench *bench, tsz_tilemap map, list_edit edit, uint32_t index, const char *name)
{
    const uint32_t count = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT);
    tsz_map_object object = object_of(bench, map, index);
    uint32_t cell_size[2];
    cell_size_of(bench, map, cell_size);
    tool_set_mode(bench, MAP_SELECT);
    bench->focus.handle = (int)(edit.action == LIST_ADD || edit.action == LIST_DUPLICATE ? count : index);
    if (edit.action == LIST_TOGGLE || edit.action == LIST_RENAME) {
        object.visible ^= edit.action == LIST_TOGGLE;
        object.name = edit.action == LIST_RENAME ? name : object.name;
        session_edit(bench, tsz_map_object_set(bench->scene, map, index, &object));
    } else if (edit.action == LIST_ADD) {
        add_object(bench, map, cell_size);
    } else if (edit.action == LIST_DUPLICATE) {
        object.position[0] += cell_size[0];
        copy_object(bench, map, index, object, &(uint32_t){greatest_id(bench, map)});
    } else if (edit.action == LIST_DELETE) {
        delete_object(bench, map);
    }
}

static void object_fields(workbench *bench, tsz_tilemap map)
{
    ui *ui = &bench->ui;
    tsz_map_object object = object_of(bench, map, (uint32_t)bench->focus.handle);
    const char *const labels[] = {"name", "class"};
    const char **const members[] = {&object.name, &object.class_name};
    char texts[2][ENTRY_SIZE];
    bool changed = false;
    for (int i = 0; i < 2; i++) {
        snprintf(texts[i], sizeof texts[i], "%s", *members[i]);
        if (ui_text(ui, ui_labelled_row(ui, labels[i], NULL), texts[i])) {
            *members[i] = texts[i];
            changed = true;
        }
    }
    changed |= edit_fields(bench, "tsz_map_object", &object);
    if (changed) {
        session_edit(bench, tsz_map_object_set(bench->scene, map, (uint32_t)bench->focus.handle, &object));
    }
}

void object_section(workbench *bench, tsz_tilemap map)
{
    if (layer_of(bench, map, bench->focus.layer).type != TSZ_TILEMAP_LAYER_OBJECTS ||
        !ui_section(&bench->ui, "Objects", true)) {
        return;
    }
    const uint32_t count = part_count(bench->scene, map, TSZ_MAP_PART_OBJECT);
    object_list list = {map, allocate(count + 1, sizeof *list.indices)};
    char name[ENTRY_SIZE] = "";
    list_view view = {
        .chosen = UINT32_MAX,
        .slot = OBJECT_SLOT,
        .add_tip = "A rectangle in the middle of the view.",
        .fixed_order = true,
        .describe = describe_object,
        .context = &list,
        .new_name = name,
    };
    for (uint32_t i = 0; i < count; i++) {
        if (object_of(bench, map, i).parent == bench->focus.layer) {
            view.chosen = (int)i == bench->focus.handle ? view.count : view.chosen;
            list.indices[view.count++] = i;
        }
    }
    const list_edit edit = list_rows(bench, &view);
    if (edit.action != LIST_KEEP) {
        carry_out(bench, map, edit, edit.index < view.count ? list.indices[edit.index] : count, name);
    } else if (view.chosen < view.count) {
        object_fields(bench, map);
    }
    free(list.indices);
}
