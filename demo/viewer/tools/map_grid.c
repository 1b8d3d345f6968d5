// A map's cells in the window, and the overlay: cell and quarter borders, and the terrain map.
#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"

// The sizes on screen, in points, from which a cell shows each part of the overlay.
enum { LEAST_CELL_FOR_BORDERS = 8, LEAST_CELL_FOR_QUARTERS = 20, LEAST_CELL_FOR_NAMES = 44, MAX_CELLS_ACROSS = 160 };

bool cell_at(workbench *bench, tsz_tilemap map, point at, int32_t cell[2])
{
    double matrix[16];
    tsz_item_get_matrix(bench->scene, map, matrix);
    vector hit;
    vector normal = vector_cross(matrix_column(matrix, 0), matrix_column(matrix, 1));
    if (!viewport_hit_plane(&bench->viewport, at, matrix_column(matrix, 3), normal, &hit)) {
        return false;
    }
    double position[3];
    vector_store(hit, position);
    return tsz_tilemap_find_cell(bench->scene, map, position, &cell[0], &cell[1]) == TSZ_OK;
}

cell_range range_within_map(workbench *bench, tsz_tilemap map, cell_range range)
{
    tsz_tilemap_desc desc = map_desc(bench->scene, map);
    for (int axis = 0; axis < 2; axis++) {
        double first = desc.first_cell[axis];
        range.low[axis] = (int32_t)clamp(range.low[axis], first, first + desc.size[axis]);
        range.high[axis] = (int32_t)clamp(range.high[axis], range.low[axis], first + desc.size[axis]);
    }
    return range;
}

cell_range range_in_view(workbench *bench, tsz_tilemap map)
{
    cell_range range = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (int corner = 0; corner < 4; corner++) {
        int32_t cell[2];
        if (!cell_at(bench, map, (point){corner & 1 ? bench->size.x : 0, corner & 2 ? bench->size.y : 0}, cell)) {
            return range_within_map(bench, map, (cell_range){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}});
        }
        for (int axis = 0; axis < 2; axis++) {
            range.low[axis] = (int32_t)clamp(cell[axis] - 1.0, INT32_MIN, range.low[axis]);
            range.high[axis] = (int32_t)clamp(cell[axis] + 2.0, range.high[axis], INT32_MAX);
        }
    }
    return range_within_map(bench, map, range);
}

static vector center_of(workbench *bench, tsz_tilemap map, int32_t column, int32_t row)
{
    double position[3] = {0};
    tsz_tilemap_get_cell_center(bench->scene, map, column, row, position);
    return vector_of(position);
}

// A place between the middles of cells, which are at whole numbers. Exact for orthogonal and isometric maps.
static vector grid_position(workbench *bench, tsz_tilemap map, double column, double row)
{
    int32_t left = (int32_t)floor(column);
    int32_t top = (int32_t)floor(row);
    vector above = vector_mix(center_of(bench, map, left, top), center_of(bench, map, left + 1, top), column - left);
    vector below =
        vector_mix(center_of(bench, map, left, top + 1), center_of(bench, map, left + 1, top + 1), column - left);
    return vector_mix(above, below, row - top);
}

vector nearest_half_cell(workbench *bench, tsz_tilemap map, vector world)
{
    double position[3];
    int32_t cell[2];
    vector_store(world, position);
    if (tsz_tilemap_find_cell(bench->scene, map, position, &cell[0], &cell[1]) != TSZ_OK ||
        fmax(fabs((double)cell[0]), fabs((double)cell[1])) > INT32_MAX - 2) {
        return world;
    }
    vector nearest = center_of(bench, map, cell[0], cell[1]);
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            vector place = grid_position(bench, map, cell[0] + across / 2.0, cell[1] + down / 2.0);
            nearest = vector_distance(place, world) < vector_distance(nearest, world) ? place : nearest;
        }
    }
    return nearest;
}

void cell_size_of(workbench *bench, tsz_tilemap map, uint32_t size[2])
{
    const tsz_tilemap_desc desc = map_desc(bench->scene, map);
    tsz_tileset_desc of_tileset;
    tsz_tileset_desc_init(&of_tileset, sizeof of_tileset);
    tsz_tileset_get_desc(bench->scene, desc.tileset, &of_tileset);
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = desc.cell_size[axis] ? desc.cell_size[axis] : of_tileset.tile_size[axis];
    }
}

void sketch_range(workbench *bench, tsz_tilemap map, cell_range range, color color)
{
    const int32_t columns[] = {range.low[0], range.high[0], range.high[0], range.low[0], range.low[0]};
    const int32_t rows[] = {range.low[1], range.low[1], range.high[1], range.high[1], range.low[1]};
    for (int i = 0; i < 4; i++) {
        overlay_stroke(bench, grid_position(bench, map, columns[i] - 0.5, rows[i] - 0.5),
                       grid_position(bench, map, columns[i + 1] - 0.5, rows[i + 1] - 0.5), color);
    }
}

static float cell_size_on_screen(workbench *bench, tsz_tilemap map, int32_t column, int32_t row)
{
    vector center = center_of(bench, map, column, row);
    double side = fmin(vector_distance(center, center_of(bench, map, column + 1, row)),
                       vector_distance(center, center_of(bench, map, column, row + 1)));
    return (float)(side / viewport_point_size(&bench->viewport, center));
}

static void sketch_borders(workbench *bench, tsz_tilemap map, cell_range range, bool with_quarters)
{
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t half = 0; half <= 2 * (range.high[axis] - range.low[axis]); half += with_quarters ? 1 : 2) {
            double from[2] = {range.low[0] - 0.5, range.low[1] - 0.5};
            double to[2] = {range.high[0] - 0.5, range.high[1] - 0.5};
            to[axis] = from[axis] += half / 2.0;
            overlay_line(bench, grid_position(bench, map, from[0], from[1]), grid_position(bench, map, to[0], to[1]), 1,
                         half % 2 ? 0xffffff50 : 0x0b0c12d0);
        }
    }
}

// `stride` cells share the patch.
static void sketch_terrain(workbench *bench, tsz_tilemap map, tsz_tileset tileset, const int32_t cell[2],
                           int32_t stride)
{
    uint32_t terrain = 0;
    point at;
    tsz_tilemap_get_terrain(bench->scene, map, cell[0], cell[1], &terrain);
    if (!terrain || !viewport_project(&bench->viewport, center_of(bench, map, cell[0], cell[1]), &at)) {
        return;
    }
    float size = cell_size_on_screen(bench, map, cell[0], cell[1]) * (float)stride;
    if (size < LEAST_CELL_FOR_NAMES) {
        float radius = fmaxf(size / 7, 1.5f);
        if (size >= LEAST_CELL_FOR_BORDERS) {
            sketch_disc(&bench->overlay, at, radius + 1, COLOR_INK);
        }
        sketch_disc(&bench->overlay, at, radius, color_of_index(terrain));
        return;
    }
    const char *name = terrain_name(bench->scene, tileset, terrain);
    float width = fminf(sketch_text_width(&bench->overlay, name, SMALL_TEXT_SIZE) + 6, size - 4);
    box label = {at.x - width / 2, at.y - 8, width, 16};
    sketch_fill(&bench->overlay, label, 4, COLOR_INK);
    sketch_text(&bench->overlay, label, ALIGN_CENTER, name, SMALL_TEXT_SIZE, color_of_index(terrain));
}

void sketch_map_overlay(workbench *bench, tsz_tilemap map)
{
    tsz_tilemap_desc desc = map_desc(bench->scene, map);
    cell_range range = range_in_view(bench, map);
    int32_t columns = range.high[0] - range.low[0];
    int32_t rows = range.high[1] - range.low[1];
    if (!columns || !rows) {
        return;
    }
    float size = cell_size_on_screen(bench, map, range.low[0] + columns / 2, range.low[1] + rows / 2);
    if (size >= LEAST_CELL_FOR_BORDERS && desc.orientation <= TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        sketch_borders(bench, map, range, size >= LEAST_CELL_FOR_QUARTERS);
    }
    int32_t stride = 1 + (columns > rows ? columns : rows) / MAX_CELLS_ACROSS;
    for (int32_t row = range.low[1]; row < range.high[1]; row += stride) {
        for (int32_t column = range.low[0]; column < range.high[0]; column += stride) {
            sketch_terrain(bench, map, desc.tileset, (int32_t[]){column, row}, stride);
        }
    }
}
