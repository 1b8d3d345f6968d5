// What games change and ask of items while they run.
#include <stdlib.h>

#include "calls.h"

// scene, beam, points
GODOT_CALL(beam_set_path)
{
    content points = content_of_vectors(argument(arguments, 2));
    tsz_status status =
        tsz_beam_set_path(scene_of(arguments), handle_of(arguments), points.data, (uint32_t)points.count);
    content_close(&points);
    return give_done(status);
}

GODOT_CALL(beam_get_length)
{
    double length;
    return give_numbers(tsz_beam_get_length(scene_of(arguments), handle_of(arguments), &length), &length, 1);
}

// scene, beam, distance. Gives the side, the normal, the direction of travel and the position.
GODOT_CALL(beam_get_frame)
{
    tsz_beam_frame frame = {0};
    tsz_status status =
        tsz_beam_get_frame(scene_of(arguments), handle_of(arguments), argument_real(arguments, 2), &frame);
    double numbers[12];
    for (int axis = 0; axis < 3; axis++) {
        numbers[axis] = frame.side[axis];
        numbers[3 + axis] = frame.normal[axis];
        numbers[6 + axis] = frame.binormal[axis];
        numbers[9 + axis] = frame.position[axis];
    }
    return give_numbers(status, numbers, 12);
}

static int32_t argument_int32(reference *arguments, int index)
{
    int64_t value = argument_int(arguments, index);
    return (int32_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

static tsz_status get_tileset(reference *arguments, tsz_tileset *tileset)
{
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    tsz_status status = tsz_tilemap_get_desc(scene_of(arguments), handle_of(arguments), &desc);
    *tileset = desc.tileset;
    return status;
}

// scene, map, key
GODOT_CALL(tilemap_find_tile)
{
    tsz_tileset tileset;
    uint32_t tile;
    content key = content_of_text(argument(arguments, 2));
    tsz_status status = get_tileset(arguments, &tileset);
    if (status == TSZ_OK) {
        status = tsz_tileset_find_tile(scene_of(arguments), tileset, key.data, &tile);
    }
    content_close(&key);
    return give_uint(status, &tile);
}

// scene, map, layer, column, row, cell
GODOT_CALL(tilemap_set_cell)
{
    return give_done(tsz_tilemap_set_cell(scene_of(arguments), handle_of(arguments), argument_uint(arguments, 2),
                                          argument_int32(arguments, 3), argument_int32(arguments, 4),
                                          argument_uint(arguments, 5)));
}

// scene, map, layer, column, row
GODOT_CALL(tilemap_get_cell)
{
    tsz_cell cell;
    return give_uint(tsz_tilemap_get_cell(scene_of(arguments), handle_of(arguments), argument_uint(arguments, 2),
                                          argument_int32(arguments, 3), argument_int32(arguments, 4), &cell),
                     &cell);
}

// scene, map, position
GODOT_CALL(tilemap_find_cell)
{
    double position[3] = {0};
    int32_t column = 0;
    int32_t row = 0;
    argument_numbers(arguments, 2, position, 3);
    tsz_status status = tsz_tilemap_find_cell(scene_of(arguments), handle_of(arguments), position, &column, &row);
    return give_numbers(status, (double[]){column, row}, 2);
}

// scene, map, column, row. Gives the terrain's name.
GODOT_CALL(tilemap_get_terrain)
{
    tsz_tileset tileset;
    uint32_t terrain = 0;
    const char *name = "";
    tsz_status status = get_tileset(arguments, &tileset);
    if (status == TSZ_OK) {
        status = tsz_tilemap_get_terrain(scene_of(arguments), handle_of(arguments), argument_int32(arguments, 2),
                                         argument_int32(arguments, 3), &terrain);
    }
    if (status == TSZ_OK && terrain != 0) {
        status = tsz_tileset_get_terrain_name(scene_of(arguments), tileset, terrain, &name);
    }
    return status == TSZ_OK ? variant_text(name) : variant_nil();
}

// scene, shape, index, x, y
GODOT_CALL(shape_move_node)
{
    tsz_shape_node node;
    uint32_t index = argument_uint(arguments, 2);
    if (tsz_shape_get_node(scene_of(arguments), handle_of(arguments), index, &node) != TSZ_OK) {
        return variant_nil();
    }
    node.at[0] = (float)argument_real(arguments, 3);
    node.at[1] = (float)argument_real(arguments, 4);
    return give_done(tsz_shape_set_node(scene_of(arguments), handle_of(arguments), index, &node));
}

// scene, shape, position
GODOT_CALL(shape_test_point)
{
    double position[3] = {0};
    uint32_t inside;
    argument_numbers(arguments, 2, position, 3);
    return give_uint(
        tsz_shape_test_points(scene_of(arguments), handle_of(arguments), TSZ_SHAPE_COLLIDER, position, 1, &inside),
        &inside);
}

// Gives a list of x, y and z for each contour.
GODOT_CALL(shape_get_contours)
{
    tsz_scene *scene = scene_of(arguments);
    tsz_shape shape = handle_of(arguments);
    uint32_t point_count;
    uint32_t count;
    if (tsz_shape_get_points(scene, shape, TSZ_SHAPE_COLLIDER, NULL, 0, &point_count) != TSZ_OK ||
        tsz_shape_get_contours(scene, shape, TSZ_SHAPE_COLLIDER, NULL, 0, &count) != TSZ_OK) {
        return variant_nil();
    }
    double *xyz = calloc(point_count + (size_t)1, 3 * sizeof *xyz);
    tsz_shape_outline *contours = calloc(count + (size_t)1, sizeof *contours);
    bool fetched = xyz && contours &&
                   tsz_shape_get_points(scene, shape, TSZ_SHAPE_COLLIDER, xyz, point_count, &point_count) == TSZ_OK &&
                   tsz_shape_get_contours(scene, shape, TSZ_SHAPE_COLLIDER, contours, count, &count) == TSZ_OK;
    variant result = fetched ? variant_array() : variant_nil();
    for (size_t index = 0, first = 0; fetched && index < count; first += contours[index++].count) {
        variant_append(&result, variant_numbers(xyz + 3 * first, 3 * (size_t)contours[index].count));
    }
    free(contours);
    free(xyz);
    return result;
}

// scene, terrain, pairs of x and z, whether to wait for the chunks
GODOT_CALL(terrain_update)
{
    double players[2 * TSZ_TERRAIN_PLAYER_LIMIT];
    size_t count = argument_numbers(arguments, 2, players, sizeof players / sizeof *players) / 2;
    count = count < TSZ_TERRAIN_PLAYER_LIMIT ? count : TSZ_TERRAIN_PLAYER_LIMIT;
    tsz_status status = tsz_terrain_update(scene_of(arguments), handle_of(arguments), players, (uint32_t)count);
    if (status == TSZ_OK && argument_int(arguments, 3)) {
        status = tsz_terrain_wait(scene_of(arguments), handle_of(arguments), -1, NULL);
    }
    return give_done(status);
}

// scene, terrain, x, z. Gives the height and the normal.
GODOT_CALL(terrain_get_height)
{
    double numbers[4];
    return give_numbers(tsz_terrain_get_height(scene_of(arguments), handle_of(arguments), argument_real(arguments, 2),
                                               argument_real(arguments, 3), numbers, numbers + 1),
                        numbers, 4);
}
