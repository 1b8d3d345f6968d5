#include "tilemap/draw/tint_texture.h"

#include "tilemap/draw/cell_window.h"

// A view of more cells than the texture has texels takes every second, fourth or further one.
enum { TEXTURE_SIDE_LIMIT = 4096, SPARE_SHARE = 8, UNIT_TINTS = 2 };

static bool is_staggered(const lattice *cells)
{
    return cells->orientation == TSZ_TILEMAP_ORIENTATION_STAGGERED ||
           cells->orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL;
}

// From the layer to coordinates in which cell (x, y) covers the unit square from (x, y). On a staggered map that is
// before the shift of every other line, and lines overlap by their slopes.
static xy_mapping grid_mapping(const lattice *cells)
{
    double left = cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC ? cells->step[0] : -cells->skew[0];
    return (xy_mapping){xy_invert(lattice_basis(cells)), {cells->start[0] + left, cells->start[1]}, {0, 0}};
}

static double line_overlap(const lattice *cells)
{
    return cells->cell[cells->stagger_axis] / fmax(cells->step[cells->stagger_axis], 0.5) - 1;
}

// ---- The texture ----

static cell_box widen(cell_box box, int32_t by, const cell_tints *tints)
{
    return cell_box_intersect((cell_box){box.left - by, box.top - by, box.right + by, box.bottom + by},
                              (cell_box){0, 0, tints->size[0], tints->size[1]});
}

static int64_t longer_side(cell_box box)
{
    return cell_box_length(box, cell_box_length(box, 1) > cell_box_length(box, 0));
}

static tsz_status upload(const painter *painter, tint_texture *kept)
{
    gl_device *device = painter->context->device;
    const cell_box box = kept->cells;
    const int32_t width = (box.right - box.left - 1) / kept->step + 1;
    const int32_t height = (box.bottom - box.top - 1) / kept->step + 1;
    if (width > kept->texture.width || height > kept->texture.height) {
        TRY(gl_texture_allocate(device, &kept->texture, FORMAT_RGBA8,
                                width > kept->texture.width ? width : kept->texture.width,
                                height > kept->texture.height ? height : kept->texture.height, 0, 1));
    }
    byte_array *texels = &painter->space->texels;
    size_t count = (size_t)width * (size_t)height;
    TRY(ARRAY_RESERVE(device->owner, texels, count * TINT_BYTES));
    uint8_t *texel = texels->items;
    for (int32_t y = box.top; y < box.bottom; y += kept->step) {
        for (int32_t x = box.left; x < box.right; x += kept->step, texel += TINT_BYTES) {
            memcpy(texel, cell_tints_at(&painter->layer->tints, x, y), TINT_BYTES);
        }
    }
    pixels_premultiply(texels->items, texels->items, count);
    gl_texture_write(device, &kept->texture, (gl_region){.width = width, .height = height}, texels->items, 0);
    return TSZ_OK;
}

tsz_status tint_texture_update(const painter *painter)
{
    const int32_t blended_cells = 2;
    layer_mirror *layer = painter->layer;
    tint_texture *kept = &layer->tint_texture;
    cell_box seen = sublayer_cells_around(painter->map, layer, &(sublayer){.dual = 1}, painter->view.seen);
    seen = widen(cell_box_is_empty(seen) ? (cell_box){0, 0, 1, 1} : seen, blended_cells, &layer->tints);
    cell_box both = cell_box_unite(seen, kept->cells);
    if (kept->valid && kept->revision == layer->tints.revision && memcmp(&both, &kept->cells, sizeof both) == 0 &&
        (kept->step == 1 || 2 * longer_side(seen) > longer_side(both))) {
        return TSZ_OK;
    }
    int32_t limit = painter->context->device->max_texture_size;
    limit = limit < TEXTURE_SIDE_LIMIT ? limit : TEXTURE_SIDE_LIMIT;
    kept->valid = false;
    kept->revision = layer->tints.revision;
    kept->cells = widen(seen, (int32_t)(longer_side(seen) / SPARE_SHARE), &layer->tints);
    kept->step = 1;
    while (longer_side(kept->cells) > (int64_t)limit * kept->step) {
        kept->step *= 2;
    }
    kept->cells.left -= kept->cells.left % kept->step;
    kept->cells.top -= kept->cells.top % kept->step;
    TRY(upload(painter, kept));
    kept->valid = true;
    return TSZ_OK;
}

void tint_texture_bind(const painter *painter, gl_program *program, xy anchor, bool by_quad)
{
    gl_device *device = painter->context->device;
    const GladGLContext *gl = &device->gl;
    const lattice *cells = &painter->map->lattice;
    const layer_mirror *layer = painter->layer;
    const tint_texture *kept = &layer->tint_texture;
    const cell_box box = kept->cells;
    const bool smooth = layer->desc.tint_edges == TSZ_TILEMAP_TINT_EDGES_SMOOTH;
    by_quad &= !smooth;
    const xy_mapping to_grid = grid_mapping(cells);
    const xy origin = by_quad ? (xy){0.5, 0.5} : xy_map(&to_grid, anchor);
    const xy_basis basis = by_quad ? (xy_basis){{1, 0}, {0, 1}} : to_grid.basis;
    const float matrix[6] = {
        (float)basis.x.x,           (float)basis.x.y, (float)basis.y.x, (float)basis.y.y, (float)(origin.x - box.left),
        (float)(origin.y - box.top)};
    const int32_t first_line = (int32_t)cell_box_start(box, cells->stagger_axis);
    // Art may overhang the map, but plain colours end with its cells.
    const float overhang = layer->desc.type == TSZ_TILEMAP_LAYER_COLORS ? 0 : (float)WORLD_LIMIT;
    const int32_t size[2] = {(box.right - box.left - 1) / kept->step + 1, (box.bottom - box.top - 1) / kept->step + 1};
    gl_texture_bind(device, UNIT_TINTS, &kept->texture, SAMPLER_LINEAR);
    gl->Uniform1i(gl_uniform(device, program, "cell_tints"), UNIT_TINTS);
    gl->UniformMatrix3x2fv(gl_uniform(device, program, "to_grid"), 1, GL_FALSE, matrix);
    gl->Uniform1i(gl_uniform(device, program, "tints_by_quad"), by_quad);
    gl->Uniform1i(gl_uniform(device, program, "smooth_tints"), smooth);
    gl->Uniform3f(gl_uniform(device, program, "tint_window"), (float)size[0], (float)size[1], 1 / (float)kept->step);
    gl->Uniform4f(gl_uniform(device, program, "tinted_cells"), (float)-box.left - overhang, (float)-box.top - overhang,
                  (float)(cells->size[0] - box.left) + overhang, (float)(cells->size[1] - box.top) + overhang);
    gl->Uniform4f(gl_uniform(device, program, "stagger"), is_staggered(cells) && !by_quad, (float)cells->stagger_axis,
                  (float)((first_line ^ cells->stagger_parity) & 1), (float)line_overlap(cells));
}

// ---- On the CPU ----

void tint_of_cell(const layer_mirror *layer, int32_t x, int32_t y, float tint[4])
{
    const int32_t *size = layer->tints.size;
    const uint8_t *own = cell_tints_at(&layer->tints,
                                       x < 0         ? 0
                                       : x < size[0] ? x
                                                     : size[0] - 1,
                                       y < 0         ? 0
                                       : y < size[1] ? y
                                                     : size[1] - 1);
    for (int i = 0; i < 4; i++) {
        tint[i] *= (float)own[i] / UINT8_MAX;
    }
}

void tint_at_point(const lattice *cells, const layer_mirror *layer, xy point, float tint[4])
{
    const xy_mapping to_grid = grid_mapping(cells);
    const xy at = xy_map(&to_grid, point);
    const bool staggered = is_staggered(cells);
    const bool swapped = staggered && cells->stagger_axis == 0;
    const double lines = (swapped ? at.x : at.y) - 0.5 - (staggered ? 0.5 * line_overlap(cells) : 0);
    float sum[4] = {0};
    for (int i = 0; i < 4; i++) {
        int32_t line = (int32_t)floor(lines) + i / 2;
        double along = (swapped ? at.y : at.x) - (staggered && (line & 1) == cells->stagger_parity ? 1 : 0.5);
        int32_t cell = (int32_t)floor(along) + i % 2;
        float own[4] = {1, 1, 1, (float)((1 - fabs(lines - line)) * (1 - fabs(along - cell)))};
        tint_of_cell(layer, swapped ? line : cell, swapped ? cell : line, own);
        for (int k = 0; k < 4; k++) {
            sum[k] += k < 3 ? own[k] * own[3] : own[3];
        }
    }
    for (int k = 0; k < 4; k++) {
        tint[k] *= fminf(k < 3 && sum[3] > 0 ? sum[k] / sum[3] : sum[k], 1);
    }
}
