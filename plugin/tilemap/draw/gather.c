#include "tilemap/draw/gather.h"

#include "tilemap/draw/borders.h"
#include "tilemap/draw/cell_window.h"

typedef struct gathering {
    const painter *painter;
    const atlas *atlas;
    xy_box area;
    double filter_reach;
    bool chosen; // the walk visits only the cells that are wanted
    time_span span;
    tsz_status status;
} gathering;

static bool is_wanted(const gathering *job, xy_box box)
{
    const painter *painter = job->painter;
    return xy_boxes_meet(box, job->area) &&
           (!painter->fill || cache_fill_wants(painter->fill, xy_box_move(box, painter->offset)));
}

// Adds the parts of a quad that lie within a fill's limits. It reaches into `patches`.
static tsz_status add_within_limits(const painter *painter, placed_quad placed, const atlas_picture *picture,
                                    cell_box patches)
{
    const uint64_t *limits = painter->fill->limits->rows;
    const uint64_t columns = patch_mask_clip(&patches);
    for (int32_t top = patches.top, bottom; top < patches.bottom; top = bottom) {
        uint64_t row = limits[top] & columns;
        for (bottom = top + 1; bottom < patches.bottom && (limits[bottom] & columns) == row; bottom++) {
        }
        if (row == columns && top == patches.top && bottom == patches.bottom) {
            return ARRAY_PUSH(painter->context->owner, &painter->space->quads, placed);
        }
        for (uint64_t run; (run = patch_row_first_run(row)) != 0; row &= ~run) {
            const xy_mapping to_plane = xy_mapping_invert(&painter->fill->to_samples);
            const cell_box part = {patch_row_first(run), top, patch_row_end(run), bottom};
            const xy_box box = xy_box_move(xy_map_box(&to_plane, patch_samples(part)), xy_scale(painter->offset, -1));
            placed.part = placed_quad_texels(&placed, picture, box);
            if (!cell_box_is_empty(placed.part)) {
                TRY(ARRAY_PUSH(painter->context->owner, &painter->space->quads, placed));
            }
        }
    }
    return TSZ_OK;
}

// `placed` has the picture of the first frame, and `box` is around it. True if what is added is opaque.
static bool add_quad(gathering *job, const tile *tile, placed_quad placed, xy_box box)
{
    const painter *painter = job->painter;
    if (tile && tile->timing != 0) {
        const timing_state *timing = tileset_mirror_timing(painter->map->tileset, tile, painter->frame->view.time);
        placed.picture += timing->frame;
        job->span = time_span_intersect(job->span, timing->span);
        if (painter->fill) {
            cache_fill_animate(painter->fill, xy_box_move(box, painter->offset), timing->span);
        }
    }
    const atlas_picture *picture = &job->atlas->pictures.items[placed.picture];
    if (cell_box_is_empty(picture->summary.visible) || job->status != TSZ_OK) {
        return false;
    }
    if (painter->fill) {
        box = picture->summary.opaque ? box : placed_quad_box(&placed, picture, job->filter_reach);
        cache_fill_occupy(painter->fill, xy_box_move(box, painter->offset));
    }
    if (painter->fill && painter->fill->limits) {
        job->status = add_within_limits(painter, placed, picture,
                                        cache_fill_patches(painter->fill, xy_box_move(box, painter->offset)));
    } else {
        job->status = ARRAY_PUSH(painter->context->owner, &painter->space->quads, placed);
    }
    return picture->summary.opaque;
}

static bool can_occlude(const painter *painter)
{
    const layer_mirror *layer = painter->layer;
    return painter->fill && !layer->off_grid && layer_is_opaque(&layer->desc);
}

static patch_mask patches_covered(const painter *painter, xy_box box)
{
    patch_mask covered = {0};
    patch_mask_add(&covered, cache_fill_patches_within(painter->fill, xy_box_move(box, painter->offset)));
    return covered;
}

// ---- Cells ----

static bool add_tile(gathering *job, const cell_window *window, const palette_tile *own, int32_t x, int32_t y)
{
    double corner[2];
    lattice_cell_corner(&job->painter->map->lattice, x, y, corner);
    placed_quad placed = {.quad = &own->quad,
                          .offset = {corner[0], corner[1]},
                          .picture = own->first_picture,
                          .opacity = 1,
                          .cell = {(uint16_t)x, (uint16_t)y}};
    xy_box box = xy_box_move(own->box, placed.offset);
    if (!job->chosen && !is_wanted(job, box)) {
        return false;
    }
    int32_t shape = own->automatic ? cell_window_shape(window, x, y) : 0;
    placed.picture += (uint32_t)shape * own->frames;
    return shape != NO_SHAPE && add_quad(job, own->tile, placed, box);
}

static inline bool add_cell(gathering *job, const cell_window *window, int32_t x, int32_t y)
{
    const palette_tile *own = cell_window_tile(window, x, y);
    return own && add_tile(job, window, own, x, y);
}

// Where tiles fill their cells, a fill's patches lie in rows and columns as those do. So a few bits tell which cells it
// wants, however they are scattered, and what lies between the gaps in the opaque ones hides the layers below.
static tsz_status walk_patches(gathering *job, const cell_window *window)
{
    const painter *painter = job->painter;
    cache_fill *fill = painter->fill;
    const double *size = painter->map->lattice.cell;
    const cell_box box = window->box;
    const xy_box area = {{box.left * size[0], box.top * size[1]}, {box.right * size[0], box.bottom * size[1]}};
    const xy start = xy_map(&fill->to_samples, xy_add(area.low, painter->offset));
    const xy step = xy_apply(fill->to_samples.basis, (xy){size[0], size[1]});
    TRY(ARRAY_RESERVE(painter->context->owner, &painter->space->column_patches, (size_t)(box.right - box.left)));
    uint64_t *columns = painter->space->column_patches.items;
    for (int32_t i = 0; i < box.right - box.left; i++) {
        columns[i] = patch_row_over(start.x + i * step.x, start.x + (i + 1) * step.x);
    }
    patch_mask opaque = patches_covered(painter, area);
    job->chosen = true;
    for (int32_t y = box.top; y < box.bottom; y++) {
        const double top = start.y + (y - box.top) * step.y;
        const int32_t first = patch_floor(fmax(top + PATCH_TOLERANCE, 0));
        const int32_t end = -patch_floor(fmax(PATCH_TOLERANCE - top - step.y, -MASK_SIDE * PATCH_SIDE));
        uint64_t wanted = 0;
        uint64_t gaps = 0;
        for (int32_t row = first; row < end; row++) {
            wanted |= fill->wanted.rows[row];
        }
        for (int32_t x = box.left; x < box.right && wanted != 0; x++) {
            if ((columns[x - box.left] & wanted) != 0 && !add_cell(job, window, x, y)) {
                gaps |= columns[x - box.left];
            }
        }
        for (int32_t row = first; row < end; row++) {
            opaque.rows[row] &= ~gaps;
        }
    }
    if (can_occlude(painter)) {
        cache_fill_occlude(fill, &opaque);
    }
    return TSZ_OK;
}

static void walk_rows(gathering *job, const cell_window *window, uint32_t order)
{
    cell_box box = window->box;
    bool leftward = order == TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN || order == TSZ_TILEMAP_CELL_ORDER_LEFT_UP;
    bool upward = order == TSZ_TILEMAP_CELL_ORDER_RIGHT_UP || order == TSZ_TILEMAP_CELL_ORDER_LEFT_UP;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            add_cell(job, window, leftward ? box.left + box.right - 1 - x : x,
                     upward ? box.top + box.bottom - 1 - y : y);
        }
    }
}

// A row of the screen is a diagonal of the cells.
static void walk_diagonals(gathering *job, const cell_window *window)
{
    cell_box box = window->box;
    for (int32_t sum = box.left + box.top; sum < box.right + box.bottom - 1; sum++) {
        int32_t first = sum - box.bottom + 1 > box.left ? sum - box.bottom + 1 : box.left;
        for (int32_t x = first; x < box.right && sum - x >= box.top; x++) {
            add_cell(job, window, x, sum - x);
        }
    }
}

// In each row, the columns that are shifted down come last.
static void walk_staggered_columns(gathering *job, const cell_window *window, int32_t shifted_parity)
{
    cell_box box = window->box;
    for (int32_t line = 2 * box.top; line < 2 * box.bottom; line++) {
        for (int32_t x = box.left + ((box.left ^ shifted_parity ^ line ^ 1) & 1); x < box.right; x += 2) {
            add_cell(job, window, x, line / 2);
        }
    }
}

static tsz_status gather_cells(gathering *job, const sublayer *part)
{
    const painter *painter = job->painter;
    const lattice *cells = &painter->map->lattice;
    cell_box box = sublayer_cells_around(painter->map, painter->layer, part, job->area);
    if (cell_box_is_empty(box)) {
        return TSZ_OK;
    }
    // In perspective an overview takes over around the box of cells, so all of that is needed.
    if (painter->view.perspective) {
        job->area = painter->layer->bounds;
    }
    cell_window window;
    TRY(cell_window_read(painter, part, box, &window));
    if (painter->fill && painter->layer->fills_cells && !painter->layer->off_grid && !part->dual) {
        return walk_patches(job, &window);
    }
    if (painter_border_width(painter) > 0) {
        size_t first = painter->space->quads.count;
        walk_rows(job, &window, TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN);
        return soften_borders(painter, box, first);
    }
    if (cells->orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL ||
        cells->orientation == TSZ_TILEMAP_ORIENTATION_OBLIQUE) {
        walk_rows(job, &window, painter->map->desc.cell_order);
    } else if (cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        walk_diagonals(job, &window);
    } else if (cells->stagger_axis == 0) {
        walk_staggered_columns(job, &window, cells->stagger_parity);
    } else {
        walk_rows(job, &window, TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN);
    }
    return TSZ_OK;
}

// ---- Objects and images ----

static void gather_props(gathering *job)
{
    const prop_layer *props = &job->painter->layer->props;
    for (size_t block = 0; block < props->blocks.count; block++) {
        size_t end = is_wanted(job, props->blocks.items[block]) ? (block + 1) * PROP_BLOCK : 0;
        for (size_t i = block * PROP_BLOCK; i < end && i < props->placed.count; i++) {
            const placed_prop *own = &props->placed.items[i];
            xy_box box = tile_quad_box(&own->quad);
            if (is_wanted(job, box)) {
                add_quad(job, own->tile,
                         (placed_quad){.quad = &own->quad, .picture = own->first_picture, .opacity = own->opacity},
                         box);
            }
        }
    }
}

// Where a repeating image would be too many quads, it is a few pixels wide. One quad then stands for several, or in
// perspective the image ends far away.
static void gather_image(gathering *job)
{
    const double most_repeats = 512;
    const painter *painter = job->painter;
    const picture_recipe *recipe = &job->atlas->pictures.items[0].recipe;
    xy size = {recipe->size[0], recipe->size[1]};
    xy_box area = xy_box_intersect(job->area, painter->layer->bounds);
    if (painter->view.perspective) {
        xy reach = xy_scale(size, most_repeats / 4);
        area = xy_box_intersect(area, xy_box_move((xy_box){xy_scale(reach, -1), reach}, painter->view.focus));
    }
    if (xy_box_is_empty(area)) {
        return;
    }
    size.x *= exp2(fmax(ceil(log2((area.high.x - area.low.x) / size.x / most_repeats)), 0));
    size.y *= exp2(fmax(ceil(log2((area.high.y - area.low.y) / size.y / most_repeats)), 0));
    xy first = {floor(area.low.x / size.x), floor(area.low.y / size.y)};
    int32_t columns = (int32_t)(ceil(area.high.x / size.x) - first.x);
    int32_t count = columns * (int32_t)(ceil(area.high.y / size.y) - first.y);
    tile_quad *quad = &painter->layer->picture_quad;
    *quad = (tile_quad){.edges = {{size.x, 0}, {0, size.y}}};
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / columns;
        xy corner = {(first.x + i % columns) * size.x, (first.y + row) * size.y};
        xy_box box = {corner, xy_add(corner, size)};
        if (is_wanted(job, box)) {
            add_quad(job, NULL, (placed_quad){.quad = quad, .offset = corner, .opacity = 1}, box);
        }
    }
    if (job->atlas->pictures.items[0].summary.opaque && can_occlude(painter)) {
        patch_mask opaque = patches_covered(painter, area);
        cache_fill_occlude(painter->fill, &opaque);
    }
}

tsz_status gather_quads(const painter *painter, const sublayer *part, xy_box area, time_span *span)
{
    gathering job = {.painter = painter,
                     .atlas = layer_atlas(painter->map, painter->layer),
                     .area = area,
                     .filter_reach = painter_filter_reach(painter),
                     .span = *span};
    if (painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
        TRY(gather_cells(&job, part));
    } else if (painter->layer->desc.type == TSZ_TILEMAP_LAYER_OBJECTS) {
        gather_props(&job);
    } else {
        gather_image(&job);
    }
    *span = job.span;
    return job.status;
}
