// A lookup stays within its picture, so two tiles side by side meet at a hard border. That leaves no seam, and does
// not show where the art goes on across it. Elsewhere it would crawl as the camera moves, so:
// - A side that faces nothing is open: it fades out over the width of the filter.
// - Between opaque tiles of unlike colours, the second's side is open, and the first reaches under it. Blending then
//   gives what a filter across the border would.
// - Any other opaque side is sealed: it overlaps its neighbour by a hair. Open sides and trimmed rims move the corners
//   of quads apart, and in a turned view the rasteriser would leave pinholes between them.
//
// Quads with open sides are blended, after the others. Of a large opaque tile, only strips along those sides are.
#include "tilemap/draw/borders.h"

#include <stdlib.h>

// The most that a channel of two sides' mean colours may differ across a hard border.
enum { UNSEEN_CONTRAST = 12 };
// Strips cost less than blending a whole tile if that is so many pixels wide for each of them.
enum { PIXELS_FOR_A_STRIP = 36 };

typedef struct border_cell {
    placed_quad *placed; // null for none
    const picture_summary *summary;
} border_cell;

// The side of a picture that lies toward a direction, flipped as its quad is.
static int side_toward(const placed_quad *placed, xy direction)
{
    double across = xy_dot(placed->quad->edges.x, direction);
    if (across != 0) {
        return across > 0 ? SIDE_RIGHT : SIDE_LEFT;
    }
    return xy_dot(placed->quad->edges.y, direction) > 0 ? SIDE_BOTTOM : SIDE_TOP;
}

static bool is_opaque(border_cell cell)
{
    return cell.placed && cell.summary->opaque;
}

static void soften_border(border_cell first, border_cell second, xy direction, bool solid)
{
    static const uint8_t nothing[4] = {0};
    int first_side = first.placed ? side_toward(first.placed, direction) : 0;
    int second_side = second.placed ? side_toward(second.placed, xy_scale(direction, -1)) : 0;
    const uint8_t *first_color = first.placed ? first.summary->side_colors[first_side] : nothing;
    const uint8_t *second_color = second.placed ? second.summary->side_colors[second_side] : nothing;
    bool contrast = false;
    for (int i = 0; i < 3; i++) {
        contrast |= abs(first_color[i] - second_color[i]) > UNSEEN_CONTRAST;
    }
    bool overlap = solid && contrast && is_opaque(first) && is_opaque(second);
    if (first.placed && first_color[3] > 0 && second_color[3] == 0) {
        first.placed->open_sides |= 1 << first_side;
    }
    if (second.placed && second_color[3] > 0 && (first_color[3] == 0 || overlap)) {
        second.placed->open_sides |= 1 << second_side;
    }
    if (overlap && first.placed) {
        first.placed->extended_sides |= 1 << first_side;
    } else if (first.placed && second.placed && solid && first_color[3] == UINT8_MAX) {
        first.placed->sealed_sides |= 1 << first_side;
    }
}

static border_cell cell_at(const painter *painter, size_t place)
{
    uint32_t number = painter->space->quad_numbers.items[place];
    placed_quad *placed = number ? &painter->space->quads.items[number - 1] : NULL;
    return (border_cell){placed, placed ? &painter->map->tileset->atlas.pictures.items[placed->picture].summary : NULL};
}

// For a cell whose sides are settled. `diagonal` is the next along both axes, or null.
static void choose_blending(border_cell own, placed_quad *diagonal, int most_strips)
{
    placed_quad *placed = own.placed;
    if (!placed) {
        return;
    }
    placed->fades |= patch_row_count(placed->open_sides) > (own.summary->opaque ? most_strips : 0);
    // It reaches under the corner of that cell too, which must therefore come later.
    if (placed->fades && diagonal && patch_row_count(placed->extended_sides) == 2) {
        diagonal->fades = true;
    }
}

tsz_status soften_borders(const painter *painter, cell_box box, size_t first)
{
    workspace *space = painter->space;
    const double *size = painter->map->lattice.cell;
    size_t width = (size_t)cell_box_length(box, 0);
    size_t count = width * (size_t)cell_box_length(box, 1);
    if (first == space->quads.count) {
        return TSZ_OK;
    }
    space->quad_numbers.count = 0;
    TRY(ARRAY_RESIZE(painter->context->owner, &space->quad_numbers, count));
    for (size_t i = first; i < space->quads.count; i++) {
        xy corner = space->quads.items[i].offset;
        size_t place = (size_t)(corner.y / size[1] - box.top) * width + (size_t)(corner.x / size[0] - box.left);
        space->quad_numbers.items[place] = (uint32_t)i + 1;
    }
    bool solid = layer_is_opaque(&painter->layer->desc) && !layer_has_tints(painter->layer);
    double pixels = fmin(size[0], size[1]) / painter_border_width(painter);
    int most_strips = solid ? (int)fmin(pixels / PIXELS_FOR_A_STRIP, SIDE_COUNT) : 0;
    for (size_t row = 0; row < count; row += width) {
        for (size_t place = row; place < row + width; place++) {
            border_cell own = cell_at(painter, place);
            if (place + 1 < row + width) {
                soften_border(own, cell_at(painter, place + 1), (xy){1, 0}, solid);
            }
            if (place + width < count) {
                soften_border(own, cell_at(painter, place + width), (xy){0, 1}, solid);
            }
            bool inner = place + 1 < row + width && place + width < count;
            choose_blending(own, inner ? cell_at(painter, place + width + 1).placed : NULL, most_strips);
        }
    }
    return TSZ_OK;
}
