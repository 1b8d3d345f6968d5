#include "tilemap/model/lattice.h"

#include <math.h>

static void stagger_lattice(lattice *made, const tsz_tilemap_desc *desc)
{
    int axis =
        desc->stagger == TSZ_TILEMAP_STAGGER_ODD_COLUMNS || desc->stagger == TSZ_TILEMAP_STAGGER_EVEN_COLUMNS ? 0 : 1;
    int other = 1 - axis;
    bool odd = desc->stagger == TSZ_TILEMAP_STAGGER_ODD_ROWS || desc->stagger == TSZ_TILEMAP_STAGGER_ODD_COLUMNS;
    double side = desc->orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL ? desc->hex_side : 0;
    // A cell is its side and two slopes of whole texels, as in Tiled since 1.10.1.
    double slope = trunc((fmax(made->cell[axis], 2) - side) / 2);
    made->cell[axis] = 2 * slope + side;
    made->cell[other] = fmax(2 * floor(made->cell[other] / 2), 2);
    made->stagger_axis = axis;
    made->stagger_parity = (int32_t)(((uint32_t)desc->first_cell[axis] + odd) & 1);
    made->stagger = made->cell[other] / 2;
    made->step[axis] = slope + side;
    made->step[other] = made->cell[other];
    made->extent[axis] = made->size[axis] * made->step[axis] + slope;
    made->extent[other] = made->size[other] * made->step[other] + (made->size[axis] > 1 ? made->stagger : 0);
    made->start[other] = made->size[axis] == 1 && made->stagger_parity == 0 ? -made->stagger : 0;
}

// A cell is a parallelogram, and its art stands on that one's bottom left corner.
static void skew_lattice(lattice *made, const tsz_tilemap_desc *desc)
{
    // A skew that folds the grid into a line would leave no cell to find, and is ignored.
    if ((double)desc->skew[0] * desc->skew[1] == made->step[0] * made->step[1]) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        made->skew[i] = desc->skew[i];
        made->start[i] = fmax(-made->skew[i] * made->size[1 - i], 0);
        made->extent[i] += fabs(made->skew[i]) * made->size[1 - i];
    }
    made->start[0] += made->skew[0];
}

lattice lattice_from_desc(const tsz_tilemap_desc *desc, const uint32_t tile_size[2])
{
    lattice made = {.orientation = desc->orientation};
    bool isometric = desc->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    for (int i = 0; i < 2; i++) {
        made.size[i] = (int32_t)desc->size[i];
        made.cell[i] = desc->cell_size[i] ? desc->cell_size[i] : tile_size[i];
        made.step[i] = isometric ? made.cell[i] / 2 : made.cell[i];
        made.extent[i] = floor(made.step[i] * (isometric ? desc->size[0] + desc->size[1] : desc->size[i]));
    }
    if (isometric) {
        made.start[0] = floor(made.size[1] * made.step[0]) - floor(made.step[0]);
    } else if (desc->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        skew_lattice(&made, desc);
    } else if (desc->orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL) {
        stagger_lattice(&made, desc);
    }
    return made;
}

xy_basis lattice_basis(const lattice *lattice)
{
    const double *step = lattice->step;
    if (lattice->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        return (xy_basis){{step[0], step[1]}, {-step[0], step[1]}};
    }
    return (xy_basis){{step[0], lattice->skew[1]}, {lattice->skew[0], step[1]}};
}

void lattice_cell_corner(const lattice *lattice, int64_t x, int64_t y, double corner[2])
{
    bool isometric = lattice->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    int64_t steps[2] = {isometric ? x - y : x, isometric ? x + y : y};
    for (int i = 0; i < 2; i++) {
        corner[i] = lattice->start[i] + (double)steps[i] * lattice->step[i] + (double)steps[1 - i] * lattice->skew[i];
    }
    // Where an isometric cell's width is odd, every other row would start between two texels.
    corner[0] = ceil(corner[0]);
    if ((steps[lattice->stagger_axis] & 1) == lattice->stagger_parity) {
        corner[1 - lattice->stagger_axis] += lattice->stagger;
    }
}

// A diamond is a hexagon with two sides of no length.
static uint32_t outline_staggered_cell(const lattice *lattice, int64_t x, int64_t y, xy corners[LATTICE_CORNER_LIMIT])
{
    const int axis = lattice->stagger_axis;
    const double across = lattice->cell[1 - axis];
    const double slope = lattice->cell[axis] - lattice->step[axis];
    const xy hexagon[] = {{0, across / 2},
                          {slope, 0},
                          {lattice->step[axis], 0},
                          {lattice->cell[axis], across / 2},
                          {lattice->step[axis], across},
                          {slope, across}};
    double corner[2];
    lattice_cell_corner(lattice, x, y, corner);
    for (uint32_t i = 0; i < LATTICE_CORNER_LIMIT; i++) {
        const xy point = axis == 0 ? hexagon[i] : (xy){across - hexagon[i].y, hexagon[i].x};
        corners[i] = (xy){corner[0] + point.x, corner[1] + point.y};
    }
    return LATTICE_CORNER_LIMIT;
}

uint32_t lattice_cell_outline(const lattice *lattice, int64_t x, int64_t y, xy corners[LATTICE_CORNER_LIMIT])
{
    static const xy square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (lattice->orientation == TSZ_TILEMAP_ORIENTATION_STAGGERED ||
        lattice->orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL) {
        return outline_staggered_cell(lattice, x, y, corners);
    }
    const bool isometric = lattice->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    const xy_basis basis = lattice_basis(lattice);
    const xy first = {lattice->start[0] + (isometric ? lattice->step[0] : -lattice->skew[0]), lattice->start[1]};
    for (int i = 0; i < 4; i++) {
        const xy unit = square[xy_cross(basis.x, basis.y) > 0 ? i : 3 - i];
        corners[i] = xy_add(first, xy_apply(basis, (xy){(double)x + unit.x, (double)y + unit.y}));
    }
    return 4;
}

// A point lies in the line of cells that starts before it, unless it is beyond the slope of the nearest cell there,
// and so in the line before. A staggered map's diamonds are hexagons with two sides of no length.
static void find_staggered_cell(const lattice *lattice, const double point[2], double cell[2])
{
    int axis = lattice->stagger_axis;
    int other = 1 - axis;
    double first_line = floor(point[axis] / lattice->step[axis]);
    double into_line = point[axis] - first_line * lattice->step[axis];
    double slope = lattice->cell[axis] - lattice->step[axis];
    for (int back = 0; back < 2; back++) {
        cell[axis] = first_line - back;
        double shift = fabs(fmod(cell[axis], 2)) == lattice->stagger_parity ? lattice->stagger : 0;
        double along = (point[other] - lattice->start[other] - shift) / lattice->step[other];
        cell[other] = floor(along);
        if (into_line >= slope * fabs(2 * (along - cell[other]) - 1)) {
            return;
        }
    }
}

void lattice_find_cell(const lattice *lattice, const double point[2], double cell[2])
{
    if (lattice->orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL) {
        cell[0] = floor(point[0] / lattice->step[0]);
        cell[1] = floor(point[1] / lattice->step[1]);
    } else if (lattice->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        double across = (point[0] - lattice->start[0] - lattice->step[0]) / lattice->cell[0];
        double down = point[1] / lattice->cell[1];
        cell[0] = floor(down + across);
        cell[1] = floor(down - across);
    } else if (lattice->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        const xy_basis basis = lattice_basis(lattice);
        const xy from_corner = {point[0] - lattice->start[0] + lattice->skew[0], point[1] - lattice->start[1]};
        cell[0] = floor(xy_cross(from_corner, basis.y) / xy_cross(basis.x, basis.y));
        cell[1] = floor(xy_cross(basis.x, from_corner) / xy_cross(basis.x, basis.y));
    } else {
        find_staggered_cell(lattice, point, cell);
    }
}
