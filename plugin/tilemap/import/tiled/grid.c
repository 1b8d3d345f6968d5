// Where a Tiled map's cells lie. Tiled draws on a canvas whose origin is fixed; map space starts at the grid's corner.
#include <math.h>
#include <stdlib.h>

#include "tilemap/file/map_size.h"
#include "tilemap/import/tiled/reader.h"

#define ORIENTATION_NAMES "orthogonal|isometric|staggered|hexagonal|oblique"

// Tiled keeps cells in square blocks, and exports an infinite map as far as it has blocks.
enum { BLOCK_SIDE = 16 };

typedef struct layer_totals {
    cell_box box;
    int64_t layers; // with cells
    int64_t other_layers;
    uint64_t cells;
} layer_totals;

static tsz_status refuse_far_cells(const tiled_reader *reader)
{
    return FAIL(reader->owner, TSZ_OVER_LIMIT, "cells lie past the limit of %d from the origin",
                TILED_COORDINATE_LIMIT);
}

tsz_status tiled_read_box(const tiled_reader *reader, const element *at, cell_box *box)
{
    static const char *const keys[2][3] = {{"x", "startx", "width"}, {"y", "starty", "height"}};
    const element *layer = element_is(at, "chunk") ? at->parent->parent : NULL;
    int64_t first[2];
    int64_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t starts[3] = {0};
        int32_t size = layer ? 0 : reader->stated_size[axis];
        TRY(element_integer(at, keys[axis][0], -TILED_COORDINATE_LIMIT, TILED_COORDINATE_LIMIT, &starts[0]));
        TRY(element_integer(at, keys[axis][1], -TILED_COORDINATE_LIMIT, TILED_COORDINATE_LIMIT, &starts[1]));
        TRY(element_integer(layer, keys[axis][0], -TILED_COORDINATE_LIMIT, TILED_COORDINATE_LIMIT, &starts[2]));
        TRY(element_integer(at, keys[axis][2], 0, INT32_MAX, &size));
        first[axis] = (int64_t)starts[0] + starts[1] + starts[2];
        end[axis] = first[axis] + size;
        if (llabs(first[axis]) > TILED_COORDINATE_LIMIT || end[axis] > INT32_MAX) {
            return element_locate_error(at, refuse_far_cells(reader));
        }
    }
    *box = (cell_box){(int32_t)first[0], (int32_t)first[1], (int32_t)end[0], (int32_t)end[1]};
    return TSZ_OK;
}

static tsz_status count_block(const tiled_reader *reader, const element *at, layer_totals *found)
{
    cell_box box;
    TRY(tiled_read_box(reader, at, &box));
    found->box = cell_box_unite(found->box, box);
    found->cells += (uint64_t)cell_box_length(box, 0) * (uint64_t)cell_box_length(box, 1);
    if (found->cells > TSZ_TILEMAP_CELL_LIMIT) {
        return element_locate_error(at,
                                    FAIL(reader->owner, TSZ_OVER_LIMIT,
                                         "the layers hold more than the limit of %d cells", TSZ_TILEMAP_CELL_LIMIT));
    }
    return TSZ_OK;
}

static tsz_status count_layers(const tiled_reader *reader, const element *parent, layer_totals *found)
{
    for (const element *layer = parent->first_child; layer; layer = layer->next) {
        if (element_is(layer, "group")) {
            TRY(count_layers(reader, layer, found));
        }
        found->other_layers += element_is(layer, "objectgroup") || element_is(layer, "imagelayer");
        if (!element_is(layer, "layer")) {
            continue;
        }
        found->layers++;
        if (tiled_has_own_cells(reader, layer)) {
            TRY(count_block(reader, layer, found));
        }
        const element *chunk = element_child(element_child(layer, "data"), "chunk");
        for (; chunk; chunk = element_sibling(chunk)) {
            TRY(count_block(reader, chunk, found));
        }
    }
    return TSZ_OK;
}

static tsz_status read_orientation(tiled_reader *reader)
{
    const element *at = reader->document.root;
    tsz_tilemap_desc *desc = &reader->desc;
    TRY(element_choice(at, "orientation", ORIENTATION_NAMES, &desc->orientation));
    TRY(element_choice(at, "renderorder", "right-down|right-up|left-down|left-up", &desc->cell_order));
    if (desc->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        TRY(element_integer(at, "skewx", -TSZ_TILE_SIZE_LIMIT, TSZ_TILE_SIZE_LIMIT, &desc->skew[0]));
        return element_integer(at, "skewy", -TSZ_TILE_SIZE_LIMIT, TSZ_TILE_SIZE_LIMIT, &desc->skew[1]);
    }
    if (desc->orientation < TSZ_TILEMAP_ORIENTATION_STAGGERED) {
        return TSZ_OK;
    }
    uint32_t columns = 0;
    uint32_t even = 0;
    int32_t side = 0;
    TRY(element_choice(at, "staggeraxis", "y|x", &columns));
    TRY(element_choice(at, "staggerindex", "odd|even", &even));
    TRY(element_integer(at, "hexsidelength", 0, TSZ_TILE_SIZE_LIMIT, &side));
    desc->stagger = (columns ? TSZ_TILEMAP_STAGGER_ODD_COLUMNS : TSZ_TILEMAP_STAGGER_ODD_ROWS) + even;
    desc->hex_side = desc->orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL ? (uint32_t)side : 0;
    return TSZ_OK;
}

static int staggered_axis(const tsz_tilemap_desc *desc)
{
    return desc->stagger >= TSZ_TILEMAP_STAGGER_ODD_COLUMNS ? 0 : 1;
}

// The box on the canvas, as a corner and a size, that Tiled exports for some cells.
static void canvas_box(const tsz_tilemap_desc *desc, const cell_box *cells, double box[4])
{
    const int64_t count[2] = {cell_box_length(*cells, 0), cell_box_length(*cells, 1)};
    const int lines = staggered_axis(desc);
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = desc->cell_size[axis];
        int64_t start = cell_box_start(*cells, axis) * size;
        int64_t length = count[axis] * size;
        if (desc->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
            start = (cell_box_start(*cells, 0) + cell_box_start(*cells, 1)) * size / 2;
            length = (count[0] + count[1]) * size / 2;
        } else if (desc->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
            const int64_t skew = desc->skew[axis];
            start += skew * (cell_box_start(*cells, 1 - axis) + (skew < 0 ? count[1 - axis] : 0));
            length += llabs(skew) * count[1 - axis];
        } else if (desc->orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL) {
            int64_t side = axis == lines ? desc->hex_side : 0;
            int64_t slope = (size - side) / 2;
            int64_t step = axis == lines ? slope + side : 2 * slope;
            start = cell_box_start(*cells, axis) * step;
            length = count[axis] * step + (axis == lines || count[lines] > 1 ? slope : 0);
        }
        box[axis] = (double)start;
        box[axis + 2] = (double)length;
    }
}

// Where the top corner of an isometric map's cell (0, 0) lies on the canvas.
static double isometric_top_x(const tiled_reader *reader)
{
    return floor(0.5 * reader->stated_size[1] * reader->desc.cell_size[0]);
}

static void find_origin(tiled_reader *reader, const cell_box *grid)
{
    double box[4];
    canvas_box(&reader->desc, grid, box);
    reader->origin[0] = box[0];
    reader->origin[1] = box[1];
    if (reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        double half_width = 0.5 * reader->desc.cell_size[0];
        reader->origin[0] =
            isometric_top_x(reader) + ceil((double)(cell_box_start(*grid, 0) - grid->bottom) * half_width);
    } else if (reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_STAGGERED ||
               reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL) {
        // A map of a single line starts with that line's shift.
        int axis = staggered_axis(&reader->desc);
        bool even = reader->desc.stagger == TSZ_TILEMAP_STAGGER_EVEN_ROWS ||
                    reader->desc.stagger == TSZ_TILEMAP_STAGGER_EVEN_COLUMNS;
        bool shifted = cell_box_length(*grid, axis) == 1 && (cell_box_start(*grid, axis) % 2 == 0) == even;
        reader->origin[1 - axis] += shifted ? floor(0.5 * reader->desc.cell_size[1 - axis]) : 0;
    }
}

static tsz_status check_limits(const tiled_reader *reader, const cell_box *grid, int64_t layers)
{
    return map_size_check(reader->owner, cell_box_length(*grid, 0), cell_box_length(*grid, 1), layers);
}

static tsz_status read_sizes(tiled_reader *reader)
{
    static const char *const keys[2][2] = {{"tilewidth", "width"}, {"tileheight", "height"}};
    const element *at = reader->document.root;
    TRY(element_bool(at, "infinite", &reader->infinite));
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = 0;
        TRY(element_require(at, keys[axis][0]));
        TRY(element_integer(at, keys[axis][0], 1, TSZ_TILE_SIZE_LIMIT, &size));
        reader->desc.cell_size[axis] = (uint32_t)size;
        if (!reader->infinite) {
            TRY(element_require(at, keys[axis][1]));
        }
        TRY(element_integer(at, keys[axis][1], !reader->infinite, INT32_MAX, &reader->stated_size[axis]));
    }
    return TSZ_OK;
}

tsz_status tiled_read_grid(tiled_reader *reader)
{
    const element *at = reader->document.root;
    TRY(read_orientation(reader));
    TRY(read_sizes(reader));
    layer_totals found = {0};
    if (!reader->infinite) {
        found.box = (cell_box){0, 0, reader->stated_size[0], reader->stated_size[1]};
        TRY(element_locate_error(at, check_limits(reader, &found.box, 0)));
    }
    TRY(count_layers(reader, at, &found));
    if (cell_box_is_empty(found.box)) {
        found.box = (cell_box){0, 0, 1, 1};
    }
    TRY(element_locate_error(at, check_limits(reader, &found.box, found.layers)));
    TRY(element_locate_error(at, map_size_check(reader->owner, 0, 0, found.layers + found.other_layers)));
    if (!reader->earlier) {
        TRY(element_locate_error(at, memory_check_budget(reader->owner, found.cells * sizeof(uint16_t))));
    }
    find_origin(reader, &found.box);
    for (int axis = 0; axis < 2; axis++) {
        double parallax_origin = 0;
        TRY(element_number(at, axis ? "parallaxoriginy" : "parallaxoriginx", &parallax_origin));
        reader->desc.parallax_origin[axis] = (float)(parallax_origin - reader->origin[axis]);
        reader->desc.first_cell[axis] = (int32_t)cell_box_start(found.box, axis);
        reader->desc.size[axis] = (uint32_t)cell_box_length(found.box, axis);
    }
    return TSZ_OK;
}

// An isometric map's objects are stored along the grid's axes, in units of which a cell's height makes one cell.
void tiled_project_direction(const tiled_reader *reader, double point[2])
{
    const tsz_tilemap_desc *desc = &reader->desc;
    if (desc->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        double across = (point[0] - point[1]) / desc->cell_size[1];
        point[1] = 0.5 * (point[0] + point[1]);
        point[0] = 0.5 * across * desc->cell_size[0];
    } else if (desc->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        double x = point[0];
        point[0] += point[1] * desc->skew[0] / desc->cell_size[1];
        point[1] += x * desc->skew[1] / desc->cell_size[0];
    }
}

void tiled_project_position(const tiled_reader *reader, double point[2])
{
    tiled_project_direction(reader, point);
    point[0] += (reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC ? isometric_top_x(reader) : 0) -
                reader->origin[0];
    point[1] -= reader->origin[1];
}

void tiled_export_bounds(const tiled_reader *reader, float bounds[4])
{
    cell_box cells = {0, 0, reader->stated_size[0], reader->stated_size[1]};
    if (reader->infinite) {
        cell_box filled = reader->filled;
        cell_box blocks = {filled.left & -BLOCK_SIDE, filled.top & -BLOCK_SIDE,
                           (filled.right + BLOCK_SIDE - 1) & -BLOCK_SIDE,
                           (filled.bottom + BLOCK_SIDE - 1) & -BLOCK_SIDE};
        cells = cell_box_is_empty(filled) ? (cell_box){0, 0, 1, 1} : blocks;
    }
    double box[4];
    canvas_box(&reader->desc, &cells, box);
    for (int axis = 0; axis < 2; axis++) {
        double before = ceil(reader->margins[axis][0]);
        bounds[axis] = (float)(box[axis] - reader->origin[axis] - before);
        bounds[axis + 2] = (float)(box[axis + 2] + before + ceil(reader->margins[axis][1]));
    }
}
