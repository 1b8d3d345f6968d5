// An overview is a texture with 4 x 4 texels for each cell or fewer, copied from its picture's thumbnail, and drawn as
// one quad. Where a texel stands for a square of cells, it is the average of four of them: always the same four, so
// that nothing shimmers. Its cost so follows the pixels in view, whatever the size of the map.
#include "tilemap/draw/overview.h"

#include <string.h>

#include "tilemap/draw/cell_window.h"

enum { TEXEL = 4, RIM = PICTURE_PADDING, PERSPECTIVE_SIDE_LIMIT = 512 };

double overview_threshold(const map_mirror *map, const layer_mirror *layer)
{
    const double thumbnail_side = 1 << THUMBNAIL_DETAIL_LIMIT;
    const double *size = map->lattice.cell;
    double area = lattice_cell_area(&map->lattice);
    if (layer->fills_cells) {
        // Unless the view reduces them, texels have to be shown exactly, as a thumbnail of their own size does.
        bool exact = size[0] == size[1] && fmod(thumbnail_side, size[0]) == 0;
        return fmin(1.01 * thumbnail_side * thumbnail_side / area, exact ? 1.001 : 0.999);
    }
    // Other art shrinks to one texel at its cell, which must not show. But quads may not outnumber pixels by much.
    double small = 8 / xy_box_size(layer->reach);
    return fmin(fmax(fmin(2 / area, small * small), 0.5 / area), 0.999);
}

typedef struct composing {
    const painter *painter;
    const sublayer *part;
    overview *made;
    uint8_t *texels; // the first within the rim
    ptrdiff_t stride;
} composing;

static const uint8_t *find_thumbnail(const composing *job, const palette_tile *own, int32_t shape, cell_box cells)
{
    overview *made = job->made;
    tileset_mirror *set = job->painter->map->tileset;
    uint32_t picture = own->first_picture + (uint32_t)shape * own->frames;
    if (own->tile->timing != 0) {
        const timing_state *timing = tileset_mirror_timing(set, own->tile, job->painter->frame->view.time);
        picture += timing->frame;
        made->span = time_span_intersect(made->span, timing->span);
        made->animated = cell_box_unite(made->animated, cells);
    }
    const picture_summary *summary = &set->atlas.pictures.items[picture].summary;
    return (const uint8_t *)summary->thumbnails[made->averaged] +
           (ptrdiff_t)thumbnail_start(made->detail > 0 ? made->detail : 0) * TEXEL;
}

// The colour of a whole cell. Art of another size than the cell is spread over it.
static void cell_color(const composing *job, const palette_tile *own, const uint8_t *average, uint8_t *rgba)
{
    if (own->fills_cell || !job->made->averaged || average[3] == 0) {
        memcpy(rgba, average, TEXEL);
        return;
    }
    double share =
        fabs(xy_cross(own->quad.edges.x, own->quad.edges.y)) / lattice_cell_area(&job->painter->map->lattice);
    double scale = fmin(share, (double)UINT8_MAX / average[3]);
    for (int i = 0; i < TEXEL; i++) {
        rgba[i] = (uint8_t)(average[i] * scale + 0.499);
    }
}

static void copy_thumbnail(const uint8_t *thumbnail, int32_t side, uint32_t flips, uint8_t *rgba, ptrdiff_t stride)
{
    ptrdiff_t across = flips & TSZ_CELL_FLIP_DIAGONAL ? side * TEXEL : TEXEL;
    ptrdiff_t down = flips & TSZ_CELL_FLIP_DIAGONAL ? TEXEL : side * TEXEL;
    for (int32_t y = 0; y < side; y++) {
        const uint8_t *row = thumbnail + (flips & TSZ_CELL_FLIP_Y ? side - 1 - y : y) * down;
        for (int32_t x = 0; x < side; x++) {
            memcpy(rgba + y * stride + x * TEXEL, row + (flips & TSZ_CELL_FLIP_X ? side - 1 - x : x) * across, TEXEL);
        }
    }
}

static tsz_status compose_cells(const composing *job)
{
    overview *made = job->made;
    cell_box box = made->cells;
    int32_t side = 1 << made->detail;
    cell_window window;
    TRY(cell_window_read(job->painter, job->part, box, &window));
    for (int32_t y = box.top; y < box.bottom; y++) {
        cell_box row = {box.right, y, box.left, y + 1};
        for (int32_t x = box.left; x < box.right; x++) {
            const palette_tile *own = cell_window_tile(&window, x, y);
            int32_t shape = !own ? NO_SHAPE : own->automatic ? cell_window_shape(&window, x, y) : 0;
            if (shape == NO_SHAPE) {
                continue;
            }
            const uint8_t *thumbnail = find_thumbnail(job, own, shape, (cell_box){x, y, x + 1, y + 1});
            uint8_t *rgba = job->texels + (y - box.top) * side * job->stride + (ptrdiff_t)(x - box.left) * side * TEXEL;
            if (side == 1) {
                cell_color(job, own, thumbnail, rgba);
            } else {
                copy_thumbnail(thumbnail, side, own->automatic ? 0 : own->value, rgba, job->stride);
            }
            row.left = x < row.left ? x : row.left;
            row.right = x + 1;
        }
        made->occupied = cell_box_unite(made->occupied, row);
    }
    return TSZ_OK;
}

// Of the cells that it picks, two have an even sum of coordinates, so a checker comes out grey.
static void compose_square(const composing *job, cell_box square, uint8_t *rgba)
{
    const layer_mirror *layer = job->painter->layer;
    const int32_t *size = job->painter->map->lattice.size;
    int32_t inset = (square.right - square.left) / 4;
    int picks = job->made->averaged ? 4 : 1;
    int sum[TEXEL] = {0};
    for (int pick = 0; pick < picks; pick++) {
        int32_t x = pick & 1 ? square.right - 1 - inset : square.left + inset;
        int32_t y = pick & 2 ? square.bottom - 1 - inset : square.top + inset;
        uint16_t entry = cell_grid_entry(&layer->cells, x < size[0] ? x : size[0] - 1, y < size[1] ? y : size[1] - 1);
        const palette_tile *own = &layer->palette.items[entry];
        if (own->frames > 0 && (own->dual ? own->number : 0) == job->part->dual) {
            uint8_t color[TEXEL];
            cell_color(job, own, find_thumbnail(job, own, own->inner_shape, square), color);
            for (int i = 0; i < TEXEL; i++) {
                sum[i] += color[i];
            }
        }
    }
    if (sum[3] > 0) {
        for (int i = 0; i < TEXEL; i++) {
            rgba[i] = (uint8_t)((sum[i] + picks / 2) / picks);
        }
        job->made->occupied = cell_box_unite(job->made->occupied, square);
    }
}

static void compose_squares(const composing *job)
{
    cell_box box = job->made->cells;
    int32_t side = 1 << -job->made->detail;
    uint8_t *row = job->texels;
    for (int32_t y = box.top; y < box.bottom; y += side, row += job->stride) {
        uint8_t *rgba = row;
        for (int32_t x = box.left; x < box.right; x += side, rgba += TEXEL) {
            compose_square(job, (cell_box){x, y, x + side, y + side}, rgba);
        }
    }
}

static int32_t texels_along(int64_t cells, int32_t detail)
{
    return (int32_t)ceil(ldexp((double)cells, detail)) + 2 * RIM;
}

static tsz_status upload(const painter *painter, gl_texture *texture, int32_t width, int32_t height)
{
    gl_device *device = painter->context->device;
    int32_t levels = 1;
    while (painter->view.perspective && (width | height) >> levels != 0) {
        levels++;
    }
    bool serves = levels > 1 ? texture->width == width && texture->height == height
                             : texture->width >= width && texture->height >= height;
    if (!serves || texture->levels != levels) {
        int32_t room[2] = {width, height};
        for (int i = 0; i < 2 && levels == 1; i++) {
            room[i] =
                (int32_t)fmin(fmax(1.125 * room[i], i ? texture->height : texture->width), device->max_texture_size);
        }
        TRY(gl_texture_allocate(device, texture, FORMAT_RGBA8, room[0], room[1], 0, levels));
    }
    gl_texture_write(device, texture, (gl_region){.width = width, .height = height}, painter->space->texels.items, 0);
    if (levels > 1) {
        gl_texture_make_mipmaps(device, texture);
    }
    return TSZ_OK;
}

static tsz_status compose(const painter *painter, const sublayer *part, overview *made, cell_box cells, int32_t detail)
{
    *made = (overview){.texture = made->texture,
                       .cells = cells,
                       .detail = detail,
                       .averaged = painter->filtered,
                       .in_perspective = painter->view.perspective,
                       .span = ALL_TIME};
    int32_t width = texels_along(cell_box_length(cells, 0), detail);
    int32_t height = texels_along(cell_box_length(cells, 1), detail);
    ptrdiff_t stride = (ptrdiff_t)width * TEXEL;
    byte_array *texels = &painter->space->texels;
    texels->count = 0;
    TRY(ARRAY_RESIZE(painter->context->owner, texels, (size_t)(stride * height)));
    composing job = {painter, part, made, texels->items + RIM * (stride + TEXEL), stride};
    if (detail >= 0) {
        TRY(compose_cells(&job));
    } else {
        compose_squares(&job);
    }
    if (!cell_box_is_empty(made->occupied)) {
        pad_texels(job.texels, width - 2 * RIM, height - 2 * RIM, stride);
        TRY(upload(painter, &made->texture, width, height));
    }
    made->valid = true;
    return TSZ_OK;
}

// ---- Drawing ----

// From cells, in which the first reaches from 0 to 1, to the layer.
static xy_mapping cell_mapping(const lattice *cells, const sublayer *part)
{
    const double *step = cells->step;
    xy_mapping to_layer = {lattice_basis(cells), {0, 0}, {cells->start[0] - cells->skew[0], cells->start[1]}};
    bool isometric = cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    if (isometric) {
        to_layer.to.x += step[0];
    }
    if (part->dual) {
        to_layer.to = xy_subtract(to_layer.to, (xy){isometric ? 0 : floor(step[0] / 2), floor(cells->cell[1] / 2)});
    }
    return to_layer;
}

static xy_box as_area(cell_box cells)
{
    return (xy_box){{cells.left, cells.top}, {cells.right, cells.bottom}};
}

static tsz_status add_quad(const painter *painter, const overview *shown, const xy_mapping *to_mesh, xy_box cells)
{
    for (int corner = 0; corner < 4 && cells.low.x < cells.high.x && cells.low.y < cells.high.y; corner++) {
        xy cell = {corner & 1 ? cells.high.x : cells.low.x, corner & 2 ? cells.high.y : cells.low.y};
        xy position = xy_map(to_mesh, cell);
        xy texel = xy_scale(xy_subtract(cell, as_area(shown->cells).low), exp2(shown->detail));
        tile_vertex vertex = {.position = {(float)position.x, (float)position.y},
                              .texel = {(float)texel.x, (float)texel.y},
                              .piece = {RIM, RIM, 1, 1},
                              .opacity = UINT16_MAX};
        TRY(ARRAY_PUSH(painter->context->owner, &painter->space->mesh_tools.vertices, vertex));
    }
    return TSZ_OK;
}

// The overview reaches a hair under what fills the hole, so that no crack opens between them.
static tsz_status draw_around(const painter *painter, const sublayer *part, const overview *shown, xy_box cells,
                              cell_box hole)
{
    workspace *space = painter->space;
    xy_mapping to_mesh = cell_mapping(&painter->map->lattice, part);
    if (part->dual && painter->layer->fills_cells) {
        xy_mapping to_cells = xy_mapping_invert(&to_mesh);
        cells = xy_box_intersect(cells, xy_map_box(&to_cells, painter->layer->bounds));
    }
    const double hair = 1.0 / 64;
    xy_box inner = {{hole.left > cells.low.x ? hole.left + hair : cells.low.x,
                     hole.top > cells.low.y ? hole.top + hair : cells.low.y},
                    {hole.right < cells.high.x ? hole.right - hair : cells.high.x,
                     hole.bottom < cells.high.y ? hole.bottom - hair : cells.high.y}};
    inner = xy_box_is_empty(inner) ? (xy_box){cells.low, cells.low} : inner;
    const xy lines[4] = {cells.low, inner.low, inner.high, cells.high};
    to_mesh.to = xy_subtract(to_mesh.to, painter->view.focus);
    space->mesh_tools.vertices.count = 0;
    for (int i = 0; i < 9; i++) {
        xy_box ninth = {{lines[i % 3].x, lines[i / 3].y}, {lines[i % 3 + 1].x, lines[i / 3 + 1].y}};
        if (i != 4) {
            TRY(add_quad(painter, shown, &to_mesh, ninth));
        }
    }
    if (space->mesh_tools.vertices.count == 0) {
        return TSZ_OK;
    }
    TRY(tile_mesh_take_vertices(painter->context->device, &space->mesh_tools, &space->stream, painter->view.focus));
    return painter_draw_texture(painter, &space->stream, &shown->texture);
}

// Grows a box of cells by a share of its size and by a texel, to whole texels.
static cell_box widen(cell_box cells, double share, int32_t detail, cell_box limits)
{
    int32_t side = detail < 0 ? 1 << -detail : 1;
    int32_t x = (int32_t)(share * (cells.right - cells.left)) + side;
    int32_t y = (int32_t)(share * (cells.bottom - cells.top)) + side;
    return cell_box_intersect(limits, (cell_box){(cells.left - x) / side * side, (cells.top - y) / side * side,
                                                 (cells.right + x + side - 1) / side * side,
                                                 (cells.bottom + y + side - 1) / side * side});
}

static bool contains(cell_box outer, cell_box inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static int32_t choose_detail(const painter *painter, cell_box cells, double pixels)
{
    const int32_t least_detail = -16;
    int32_t limit = painter->view.perspective ? PERSPECTIVE_SIDE_LIMIT : painter->context->device->max_texture_size / 2;
    double wanted = round(log2(pixels * lattice_cell_area(&painter->map->lattice)) / 2);
    int32_t detail =
        (int32_t)fmax(fmin(wanted, painter->layer->fills_cells ? THUMBNAIL_DETAIL_LIMIT : 0), least_detail);
    while (texels_along(cell_box_length(cells, 0), detail) > limit ||
           texels_along(cell_box_length(cells, 1), detail) > limit) {
        detail--;
    }
    return detail;
}

tsz_status overview_draw(const painter *painter, const sublayer *part, overview *kept, xy_box area, double pixels,
                         cell_box *hole)
{
    // What the direct path composes beyond the view, so that a scroll seldom composes anything.
    const double spare_share = 1.0 / 16;
    cell_box all = sublayer_cells(painter->map, part);
    cell_box cells = sublayer_cells_around(painter->map, painter->layer, part, area);
    if (cell_box_is_empty(cells) || contains(*hole, cells)) {
        return TSZ_OK;
    }
    int32_t detail = choose_detail(painter, cells, pixels);
    if (painter->fill || !kept->valid || kept->detail != detail || kept->averaged != painter->filtered ||
        !contains(kept->cells, widen(cells, 0, detail, all)) ||
        !time_span_holds(kept->span, painter->frame->view.time) || kept->in_perspective != painter->view.perspective) {
        TRY(compose(painter, part, kept, widen(cells, painter->fill ? 0 : spare_share, detail, all), detail));
    }
    cell_box covered = *hole;
    *hole = kept->cells;
    xy_mapping to_plane = cell_mapping(&painter->map->lattice, part);
    to_plane.to = xy_add(to_plane.to, painter->offset);
    if (painter->fill && !cell_box_is_empty(kept->animated)) {
        xy_box animated = as_area(widen(kept->animated, 0, detail, all));
        cache_fill_animate(painter->fill, xy_map_box(&to_plane, animated), kept->span);
    }
    if (cell_box_is_empty(kept->occupied)) {
        return TSZ_OK;
    }
    xy_box occupied = as_area(widen(kept->occupied, 0, detail, kept->cells));
    if (painter->fill) {
        cache_fill_occupy(painter->fill, xy_map_box(&to_plane, occupied));
    }
    return draw_around(painter, part, kept, occupied, covered);
}
