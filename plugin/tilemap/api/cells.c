// The calls of tilemap.h for cells and the terrain map.
#include <math.h>

#include "tilemap/api/lookup.h"

// A rectangle in the caller's columns and rows.
typedef struct rectangle {
    int32_t column;
    int32_t row;
    uint32_t columns;
    uint32_t rows;
} rectangle;

// False if it reaches outside the map.
static bool to_box(const tilemap *map, rectangle given, cell_box *box)
{
    int64_t left = (int64_t)given.column - map->desc.first_cell[0];
    int64_t top = (int64_t)given.row - map->desc.first_cell[1];
    if (left < 0 || top < 0 || left + given.columns > map->desc.size[0] || top + given.rows > map->desc.size[1]) {
        return false;
    }
    *box = (cell_box){(int32_t)left, (int32_t)top, (int32_t)(left + given.columns), (int32_t)(top + given.rows)};
    return true;
}

static tsz_status require_box(owner *owner, const tilemap *map, rectangle given, cell_box *box)
{
    if (to_box(map, given, box)) {
        return TSZ_OK;
    }
    const tsz_tilemap_desc *desc = &map->desc;
    return FAIL(owner, TSZ_BAD_ARGUMENT,
                "%u x %u cells at (%d, %d) reach outside the map, which is %u x %u at (%d, %d)", given.columns,
                given.rows, given.column, given.row, desc->size[0], desc->size[1], desc->first_cell[0],
                desc->first_cell[1]);
}

static tsz_status check_cell_layer(owner *owner, const tilemap *map, uint32_t layer)
{
    TRY(check_part(owner, TSZ_MAP_PART_LAYER, layer, map->layers.count));
    return layer_has_cells(&map->layers.items[layer].desc)
               ? TSZ_OK
               : FAIL(owner, TSZ_BAD_ARGUMENT, "layer %u holds an image, objects or colours, and has no cells", layer);
}

typedef struct tile_check {
    owner *owner;
    const tileset *tileset;
    uint32_t refused;
} tile_check;

static tsz_status check_tile(void *user, uint32_t given, uint32_t *value)
{
    tile_check *check = user;
    *value = given;
    tsz_status status = tileset_check_cell(check->owner, check->tileset, given);
    check->refused = status == TSZ_OK ? 0 : given;
    return status;
}

// Puts the place of the first cell with a value before the message.
static void locate_error(owner *owner, rectangle given, const tsz_cell *cells, tsz_cell refused)
{
    size_t i = 0;
    while (cells[i] != refused) {
        i++;
    }
    owner_prefix(owner, "cell (%d, %d): ", given.column + (int32_t)(i % given.columns),
                 given.row + (int32_t)(i / given.columns));
}

static tsz_status write_cells(tsz_scene *scene, tilemap *map, uint32_t layer, rectangle given, const tsz_cell *cells,
                              bool one_for_all)
{
    owner *owner = &scene->owner;
    cell_box box;
    TRY(check_cell_layer(owner, map, layer));
    TRY(require_box(owner, map, given, &box));
    if (cell_box_is_empty(box)) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, cells));
    tile_check check = {owner, map->tileset, 0};
    cell_source source = {cells, one_for_all ? 0 : 1, one_for_all ? 0 : given.columns, NULL, &check};
    if (map->layers.items[layer].desc.type == TSZ_TILEMAP_LAYER_TILES) {
        source.translate = check_tile;
    }
    tsz_status status = cell_grid_write(owner, &map->layers.items[layer].cells, box, source);
    if (check.refused) {
        locate_error(owner, given, cells, check.refused);
    }
    TRY(status);
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

tsz_status tsz_tilemap_set_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                tsz_cell cell)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, write_cells(scene, found, layer, (rectangle){column, row, 1, 1}, &cell, true));
}

tsz_status tsz_tilemap_set_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, const tsz_cell *cells)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, write_cells(scene, found, layer, (rectangle){column, row, columns, rows}, cells, false));
}

tsz_status tsz_tilemap_fill_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  uint32_t columns, uint32_t rows, tsz_cell cell)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, write_cells(scene, found, layer, (rectangle){column, row, columns, rows}, &cell, true));
}

// Reads a layer's cells, or with a null grid the terrain map.
static tsz_status read_cells(owner *owner, const tilemap *map, const cell_grid *grid, rectangle given, uint32_t *values)
{
    cell_box box;
    TRY(require_box(owner, map, given, &box));
    if (cell_box_is_empty(box)) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, values));
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            *values++ = grid ? cell_grid_value(grid, x, y) : tilemap_terrain(map, x, y);
        }
    }
    return TSZ_OK;
}

static tsz_status read_cell(owner *owner, const tilemap *map, const cell_grid *grid, int32_t column, int32_t row,
                            uint32_t *value)
{
    rectangle one = {column, row, 1, 1};
    cell_box box;
    TRY(REQUIRE(owner, value));
    *value = 0;
    return to_box(map, one, &box) ? read_cells(owner, map, grid, one, value) : TSZ_OK;
}

static tsz_status get_cell(owner *owner, const tilemap *map, uint32_t layer, int32_t column, int32_t row,
                           tsz_cell *cell)
{
    TRY(check_cell_layer(owner, map, layer));
    return read_cell(owner, map, &map->layers.items[layer].cells, column, row, cell);
}

tsz_status tsz_tilemap_get_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                tsz_cell *cell)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, get_cell(&scene->owner, found, layer, column, row, cell));
}

static tsz_status get_cells(owner *owner, const tilemap *map, uint32_t layer, rectangle given, tsz_cell *cells)
{
    TRY(check_cell_layer(owner, map, layer));
    return read_cells(owner, map, &map->layers.items[layer].cells, given, cells);
}

tsz_status tsz_tilemap_get_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, tsz_cell *cells)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, get_cells(&scene->owner, found, layer, (rectangle){column, row, columns, rows}, cells));
}

tsz_status tsz_tilemap_get_terrain(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row, uint32_t *terrain)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, read_cell(&scene->owner, found, NULL, column, row, terrain));
}

tsz_status tsz_tilemap_get_terrains(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row, uint32_t columns,
                                    uint32_t rows, uint32_t *terrains)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene,
                       read_cells(&scene->owner, found, NULL, (rectangle){column, row, columns, rows}, terrains));
}

static tsz_status check_positions(owner *owner, const tilemap *map, const double *positions, size_t count)
{
    TRY(REQUIRE(owner, positions));
    for (size_t i = 0; i < 3 * count; i++) {
        if (!isfinite(positions[i])) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "position %zu is not finite", i / 3);
        }
    }
    double local[3];
    return transform_point_back(&map->item.transform, positions, local)
               ? TSZ_OK
               : FAIL(owner, TSZ_BAD_ARGUMENT, "the map has a scale of 0, so no position lies in it");
}

// A cell too far away to number gets the nearest number that there is.
static void cell_under(const tilemap *map, const lattice *cells, const double position[3], int32_t cell[2])
{
    double local[3];
    double found[2];
    transform_point_back(&map->item.transform, position, local);
    local[1] *= tilemap_y_sign(map->item.object.world->y_axis);
    lattice_find_cell(cells, local, found);
    for (int i = 0; i < 2; i++) {
        cell[i] = (int32_t)fmin(fmax(found[i] + map->desc.first_cell[i], INT32_MIN), INT32_MAX);
    }
}

static tsz_status find_cell(owner *owner, const tilemap *map, const double *position, int32_t *column, int32_t *row)
{
    TRY(REQUIRE(owner, column));
    TRY(REQUIRE(owner, row));
    TRY(check_positions(owner, map, position, 1));
    lattice cells = tilemap_lattice(map);
    int32_t cell[2];
    cell_under(map, &cells, position, cell);
    *column = cell[0];
    *row = cell[1];
    return TSZ_OK;
}

tsz_status tsz_tilemap_find_cell(tsz_scene *scene, tsz_tilemap map, const double *position, int32_t *column,
                                 int32_t *row)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, find_cell(&scene->owner, found, position, column, row));
}

static tsz_status get_terrains_at(owner *owner, const tilemap *map, const double *positions, uint32_t count,
                                  uint32_t *terrains)
{
    if (count == 0) {
        return TSZ_OK;
    }
    if (count > TSZ_TILEMAP_AREA_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "one call takes at most %d positions (TSZ_TILEMAP_AREA_LIMIT)",
                    TSZ_TILEMAP_AREA_LIMIT);
    }
    TRY(REQUIRE(owner, terrains));
    TRY(check_positions(owner, map, positions, count));
    lattice cells = tilemap_lattice(map);
    for (size_t i = 0; i < count; i++) {
        int32_t cell[2];
        cell_under(map, &cells, positions + 3 * i, cell);
        TRY(read_cell(owner, map, NULL, cell[0], cell[1], &terrains[i]));
    }
    return TSZ_OK;
}

tsz_status tsz_tilemap_get_terrains_at(tsz_scene *scene, tsz_tilemap map, const double *positions, uint32_t count,
                                       uint32_t *terrains)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, get_terrains_at(&scene->owner, found, positions, count, terrains));
}

static tsz_status get_cell_center(owner *owner, const tilemap *map, int64_t column, int64_t row, double *position)
{
    TRY(REQUIRE(owner, position));
    lattice cells = tilemap_lattice(map);
    double corner[2];
    lattice_cell_corner(&cells, column - map->desc.first_cell[0], row - map->desc.first_cell[1], corner);
    corner[0] -= cells.skew[0] / 2;
    corner[1] += cells.skew[1] / 2;
    double sign = tilemap_y_sign(map->item.object.world->y_axis);
    double local[3] = {corner[0] + cells.cell[0] / 2, sign * (corner[1] + cells.cell[1] / 2), 0};
    transform_point(&map->item.transform, local, position);
    return TSZ_OK;
}

tsz_status tsz_tilemap_get_cell_center(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row, double *position)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, get_cell_center(&scene->owner, found, column, row, position));
}

// ---- Tints ----

static tsz_status find_tinted_box(owner *owner, const tilemap *map, uint32_t layer, rectangle given,
                                  const uint8_t *rgba, cell_box *box)
{
    TRY(check_part(owner, TSZ_MAP_PART_LAYER, layer, map->layers.count));
    uint32_t type = map->layers.items[layer].desc.type;
    if (type != TSZ_TILEMAP_LAYER_TILES && type != TSZ_TILEMAP_LAYER_COLORS) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "layer %u holds neither tiles nor colours, so its cells have no tints",
                    layer);
    }
    TRY(require_box(owner, map, given, box));
    return cell_box_is_empty(*box) ? TSZ_OK : REQUIRE(owner, rgba);
}

static tsz_status set_tints(tsz_scene *scene, tilemap *map, uint32_t layer, rectangle given, const uint8_t *rgba)
{
    cell_box box;
    TRY(find_tinted_box(&scene->owner, map, layer, given, rgba, &box));
    TRY(cell_tints_write(&scene->owner, &map->layers.items[layer].tints, box, rgba, given.columns));
    scene_touch(scene, &map->item.object);
    return TSZ_OK;
}

tsz_status tsz_tilemap_set_tints(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, const uint8_t *rgba)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, set_tints(scene, found, layer, (rectangle){column, row, columns, rows}, rgba));
}

tsz_status tsz_tilemap_get_tints(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, uint8_t *rgba)
{
    tilemap *found;
    cell_box box;
    TRY(enter_tilemap(scene, map, &found));
    tsz_status status =
        find_tinted_box(&scene->owner, found, layer, (rectangle){column, row, columns, rows}, rgba, &box);
    if (status == TSZ_OK) {
        cell_tints_read(&found->layers.items[layer].tints, box, rgba);
    }
    return scene_leave(scene, status);
}
