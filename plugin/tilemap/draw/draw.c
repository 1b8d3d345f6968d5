#include "tilemap/draw/draw.h"

#include "tilemap/draw/cell_window.h"
#include "tilemap/draw/gather.h"
#include "tilemap/draw/overview.h"
#include "tilemap/draw/sorting.h"
#include "tilemap/draw/tint_texture.h"

enum {
    STREAMED_QUADS = 8192, // in one buffer
    SMALL_FILL_PATCHES = 512,
    KEPT_QUAD_LIMIT = 1 << 17,
    RING_AREA_RATIO = 16, // of a unit's pixels, from one overview in perspective to the next
};

// A mesh holds this share of the view's size more on each side, and serves until the view leaves that or shrinks to
// less than a share of it.
#define SPARE_SHARE (1.0 / 16)
#define LEAST_USED_SHARE 0.5
// Cells whose art is all smaller on the screen are not worth sorting, and are drawn behind the sprites.
#define LEAST_SORTED_PIXELS 6
// The share by which the zoom may change before the open sides of cells are laid out again.
#define BORDER_TOLERANCE 0.08

static mesh_recipe recipe_for(const painter *painter, const sublayer *part, double filter_reach, xy_box *clip)
{
    const lattice *cells = &painter->map->lattice;
    *clip = (xy_box){{0, 0}, {cells->extent[0], cells->extent[1]}};
    bool clipped = part->dual && painter->layer->palette.items[part->dual_entry].fills_cell;
    return (mesh_recipe){.atlas = layer_atlas(painter->map, painter->layer),
                         .anchor = {round(painter->view.focus.x), round(painter->view.focus.y)},
                         .filter_reach = filter_reach,
                         .filter_width = painter_border_width(painter),
                         .disjoint =
                             painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES && painter->layer->fills_cells,
                         .least_kind = painter->small_fill ? QUAD_BLENDED : QUAD_OPAQUE,
                         .clip = clipped ? clip : NULL};
}

// Quads that are drawn once. Those of layers in a row share a mesh, as long as one call can draw them.
typedef struct quad_stream {
    painter painter;      // for the first of them
    const sublayer *part; // null while it is empty
} quad_stream;

static tsz_status flush_stream(quad_stream *stream)
{
    const sublayer *part = stream->part;
    if (!part) {
        return TSZ_OK;
    }
    workspace *space = stream->painter.space;
    stream->part = NULL;
    TRY(tile_mesh_upload(stream->painter.context->device, &space->mesh_tools, &space->stream));
    return painter_draw_mesh(&stream->painter, part, &space->stream);
}

// For two layers of one cached group.
static bool draws_alike(const painter *a, const painter *b)
{
    const tsz_tilemap_layer *first = &a->layer->desc;
    const tsz_tilemap_layer *second = &b->layer->desc;
    bool alike = first->type == second->type && first->opacity == second->opacity &&
                 layer_atlas(a->map, a->layer) == layer_atlas(b->map, b->layer) &&
                 a->layer->texels_per_unit == b->layer->texels_per_unit && xy_distance(a->offset, b->offset) == 0;
    for (int i = 0; i < 4; i++) {
        alike &= first->tint[i] == second->tint[i];
    }
    return alike;
}

// Adds the workspace's quads from `first` on.
static tsz_status stream_quads(quad_stream *stream, const painter *painter, const sublayer *part, size_t first)
{
    workspace *space = painter->space;
    xy_box clip;
    mesh_recipe recipe = recipe_for(painter, part, painter_filter_reach(painter), &clip);
    for (size_t count = 0; first < space->quads.count; first += count) {
        count = space->quads.count - first < STREAMED_QUADS ? space->quads.count - first : STREAMED_QUADS;
        if (stream->part && (space->mesh_tools.vertices.count / QUAD_VERTICES + count > STREAMED_QUADS ||
                             !draws_alike(&stream->painter, painter))) {
            TRY(flush_stream(stream));
        }
        if (!stream->part) {
            *stream = (quad_stream){*painter, part};
            tile_mesh_start(&space->mesh_tools, &space->stream, &recipe);
        }
        TRY(tile_mesh_add(painter->context->owner, &space->mesh_tools, &space->stream, &recipe,
                          space->quads.items + first, count));
    }
    return TSZ_OK;
}

// The part of the view that is drawn as quads.
static xy_box near_area(const painter *painter)
{
    bool has_cells = painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES;
    if (!has_cells || xy_box_is_empty(painter->view.seen)) {
        return painter->view.seen;
    }
    return plane_view_magnified(&painter->view, overview_threshold(painter->map, painter->layer));
}

static double pixels_per_square_unit(const plane_view *view)
{
    return fabs(xy_cross(view->to_pixels.basis.x, view->to_pixels.basis.y));
}

// ---- The direct path ----

static double box_area(xy_box box)
{
    return (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

static bool mesh_serves(const painter *painter, const sublayer *part, xy_box area)
{
    double border_width = painter_border_width(painter);
    return part->mesh_valid && part->mesh_in_perspective == painter->view.perspective &&
           fabs(part->mesh.filter_width - border_width) <= BORDER_TOLERANCE * border_width &&
           xy_box_contains(part->mesh_area, area) && box_area(area) >= LEAST_USED_SHARE * box_area(part->mesh_area) &&
           part->mesh.filter_reach >= painter_filter_reach(painter) &&
           time_span_holds(part->mesh_span, painter->frame->view.time);
}

// Leaves the mesh invalid, and the quads in the workspace, if they are too many to keep.
static tsz_status build_mesh(const painter *painter, sublayer *part, xy_box area)
{
    workspace *space = painter->space;
    xy spare = xy_scale(xy_subtract(area.high, area.low), SPARE_SHARE);
    part->mesh_valid = false;
    part->mesh_area = part->mesh_reach = (xy_box){xy_subtract(area.low, spare), xy_add(area.high, spare)};
    part->mesh_in_perspective = painter->view.perspective;
    part->mesh_span = ALL_TIME;
    if (painter->view.perspective && painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
        cell_box cells = sublayer_cells_around(painter->map, painter->layer, part, part->mesh_area);
        part->mesh_reach = xy_box_unite(part->mesh_area, layer_area_of_cells(painter->map, painter->layer, cells));
    }
    space->quads.count = 0;
    TRY(gather_quads(painter, part, part->mesh_area, &part->mesh_span));
    if (space->quads.count <= KEPT_QUAD_LIMIT) {
        xy_box clip;
        mesh_recipe recipe = recipe_for(painter, part, (1 + 2 * SPARE_SHARE) * painter_filter_reach(painter), &clip);
        tile_mesh_start(&space->mesh_tools, &part->mesh, &recipe);
        TRY(tile_mesh_add(painter->context->owner, &space->mesh_tools, &part->mesh, &recipe, space->quads.items,
                          space->quads.count));
        TRY(tile_mesh_upload(painter->context->device, &space->mesh_tools, &part->mesh));
        part->mesh_valid = true;
    }
    return TSZ_OK;
}

static tsz_status draw_overviews(const painter *painter, sublayer *part, cell_box hole)
{
    const plane_view *view = &painter->view;
    if (!view->perspective) {
        return overview_draw(painter, part, &part->overviews[0], view->seen, pixels_per_square_unit(view), &hole);
    }
    double pixels = fmin(overview_threshold(painter->map, painter->layer), pixels_per_square_unit(view));
    for (int ring = 0; ring < OVERVIEW_RINGS; ring++) {
        xy_box area = ring == OVERVIEW_RINGS - 1 ? view->seen : plane_view_magnified(view, pixels / RING_AREA_RATIO);
        TRY(overview_draw(painter, part, &part->overviews[ring], area, pixels, &hole));
        pixels /= RING_AREA_RATIO;
    }
    return TSZ_OK;
}

static tsz_status draw_sublayer(const painter *painter, sublayer *part, xy_box close)
{
    if (xy_box_is_empty(close)) {
        return draw_overviews(painter, part, (cell_box){0});
    }
    if (painter->sorts) {
        bool has_far_cells = painter->view.perspective && painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES;
        return has_far_cells
                   ? draw_overviews(painter, part, sublayer_cells_around(painter->map, painter->layer, part, close))
                   : TSZ_OK;
    }
    if (!mesh_serves(painter, part, close)) {
        TRY(build_mesh(painter, part, close));
    }
    if (painter->view.perspective && painter->layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
        TRY(draw_overviews(painter, part, sublayer_cells_around(painter->map, painter->layer, part, part->mesh_area)));
    }
    if (part->mesh_valid) {
        return painter_draw_mesh(painter, part, &part->mesh);
    }
    quad_stream stream = {0};
    TRY(stream_quads(&stream, painter, part, 0));
    return flush_stream(&stream);
}

// False if the layer has nothing in view.
static bool aim_at_member(painter *painter, const layer_group *group, size_t member, const plane_view *view)
{
    layer_mirror *layer = &group->map->layers.items[group->entries[member].part];
    if (layer->sublayers.count == 0 || !layer_is_shown(&layer->desc)) {
        return false;
    }
    painter_aim(painter, layer, view, layer_group_offset(layer));
    painter->sorts = layer_is_y_sorted(&layer->desc) && !painter->depth_only &&
                     (view->perspective || layer->desc.type != TSZ_TILEMAP_LAYER_TILES ||
                      xy_box_size(layer->reach) >= LEAST_SORTED_PIXELS * plane_view_pixel_width(view));
    return !xy_box_is_empty(painter->view.seen);
}

tsz_status draw_group(painter *painter, const layer_group *group)
{
    for (size_t member = 0; member < group->count; member++) {
        if (!aim_at_member(painter, group, member, &group->view)) {
            continue;
        }
        layer_mirror *layer = painter->layer;
        if (blend_reads_backdrop(layer_blend(&layer->desc)) && !painter->depth_only) {
            TRY(backdrop_copy(painter->context->device, &painter->context->backdrop, painter->frame->linear));
        }
        if (layer_has_tints(layer)) {
            TRY(tint_texture_update(painter));
        }
        if (layer->desc.type == TSZ_TILEMAP_LAYER_COLORS) {
            if (layer_has_tints(layer)) {
                TRY(painter_draw_colors(painter));
            }
            continue;
        }
        uint64_t atlas_revision = layer_atlas(painter->map, layer)->revision;
        for (size_t i = 0; i < layer->sublayers.count && layer->atlas_revision != atlas_revision; i++) {
            sublayer_forget_kept(&layer->sublayers.items[i]);
        }
        layer->atlas_revision = atlas_revision;
        xy_box close = near_area(painter);
        for (size_t i = 0; i < layer->sublayers.count; i++) {
            TRY(draw_sublayer(painter, &layer->sublayers.items[i], close));
        }
    }
    return TSZ_OK;
}

tsz_status sort_group(painter *painter, const layer_group *group, quad_batch *batch)
{
    quad_batch_note_ground(batch, &group->view.plane);
    for (size_t member = 0; member < group->count; member++) {
        if (aim_at_member(painter, group, member, &group->view) && painter->sorts &&
            !xy_box_is_empty(near_area(painter))) {
            TRY(sort_layer(painter, &group->view, near_area(painter), batch));
        }
    }
    return TSZ_OK;
}

// ---- Filling the cache ----

// From the top down, so that what opaque tiles hide is left out. The list of starts is a stack of the sublayers.
static tsz_status gather_group(painter *painter, const layer_group *group)
{
    workspace *space = painter->space;
    space->quads.count = space->quad_starts.count = 0;
    for (size_t member = group->count; member-- > 0;) {
        if (!aim_at_member(painter, group, member, &painter->fill->view) || xy_box_is_empty(near_area(painter))) {
            continue;
        }
        for (size_t i = painter->layer->sublayers.count; i-- > 0;) {
            time_span span = ALL_TIME;
            TRY(ARRAY_PUSH(painter->context->owner, &space->quad_starts, space->quads.count));
            TRY(gather_quads(painter, &painter->layer->sublayers.items[i], painter->view.seen, &span));
        }
    }
    return TSZ_OK;
}

tsz_status paint_group(painter *painter, const layer_group *group)
{
    workspace *space = painter->space;
    quad_stream stream = {0};
    painter->small_fill =
        patch_mask_measure(&painter->fill->wanted, &(cell_box){0, 0, MASK_SIDE, MASK_SIDE}) < SMALL_FILL_PATCHES;
    TRY(gather_group(painter, group));
    for (size_t member = 0; member < group->count; member++) {
        if (!aim_at_member(painter, group, member, &painter->fill->view)) {
            continue;
        }
        bool distant = xy_box_is_empty(near_area(painter));
        for (size_t i = 0; i < painter->layer->sublayers.count; i++) {
            const sublayer *part = &painter->layer->sublayers.items[i];
            if (distant) {
                TRY(flush_stream(&stream));
                TRY(overview_draw(painter, part, &space->stream_overview, painter->view.seen,
                                  pixels_per_square_unit(&painter->view), &(cell_box){0}));
            } else {
                size_t first = space->quad_starts.items[--space->quad_starts.count];
                TRY(stream_quads(&stream, painter, part, first));
                space->quads.count = first;
            }
        }
    }
    return flush_stream(&stream);
}
