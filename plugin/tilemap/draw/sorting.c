#include "tilemap/draw/sorting.h"

#include "tilemap/draw/gather.h"
#include "tilemap/draw/tint_texture.h"

static void blend_tints(const void *user, xy point, float tint[4])
{
    const painter *painter = user;
    tint_at_point(&painter->map->lattice, painter->layer, xy_subtract(point, painter->offset), tint);
}

static quad_style style_for(const painter *painter, const plane_view *view)
{
    static const quad_filter filters[] = {[TSZ_TILEMAP_FILTER_SHARP] = QUAD_SHARP,
                                          [TSZ_TILEMAP_FILTER_NEAREST] = QUAD_NEAREST,
                                          [TSZ_TILEMAP_FILTER_SMOOTH] = QUAD_SMOOTH};
    const map_mirror *map = painter->map;
    const layer_mirror *layer = painter->layer;
    bool blends = layer_has_tints(layer) && layer->desc.tint_edges == TSZ_TILEMAP_TINT_EDGES_SMOOTH;
    double own_origin[3] = {0};
    transform_point_back(&map->transform, view->plane.origin, own_origin);
    quad_style style = {
        .filter = painter->filtered ? filters[map->desc.filter] : QUAD_NEAREST,
        .depth = map->desc.depth == TSZ_TILEMAP_DEPTH_NONE ? QUAD_DEPTH_NONE : QUAD_DEPTH_TEST,
        .blend = layer_blend(&layer->desc),
        .interlocking =
            map->desc.orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL && layer->desc.type == TSZ_TILEMAP_LAYER_TILES,
        .pixels_only = true,
        .tint_at = blends ? blend_tints : NULL,
        .user = painter,
        .shader = map->shading.shader,
        .to_own = {{{1, 0}, {0, tilemap_y_sign(painter->context->y_axis)}}, {0, 0}, {own_origin[0], own_origin[1]}},
        .layer = (uint32_t)(layer - map->layers.items),
    };
    quad_style_follow(&style, view);
    return style;
}

static tsz_status add_quad(const painter *painter, const quad_style *style, const placed_quad *placed,
                           quad_batch *batch)
{
    const layer_mirror *layer = painter->layer;
    const tile_quad *own = placed->quad;
    atlas_picture *picture = &painter->map->tileset->atlas.pictures.items[placed->picture];
    xy offset = xy_add(placed->offset, painter->offset);
    batch_quad quad = {.corner = xy_add(own->corner, offset),
                       .edges = own->edges,
                       .foot = xy_add(own->foot, offset),
                       .recipe = &picture->recipe,
                       .link = &picture->link};
    for (int i = 0; i < 4; i++) {
        quad.tint[i] = layer->desc.tint[i] * painter->map->shading.tint[i];
    }
    quad.tint[3] *= layer->desc.opacity * placed->opacity;
    if (layer_has_tints(layer) && !style->tint_at) {
        tint_of_cell(layer, placed->cell[0], placed->cell[1], quad.tint);
    }
    return quad_batch_add(batch, style, &quad);
}

tsz_status sort_layer(const painter *painter, const plane_view *view, xy_box area, quad_batch *batch)
{
    const quad_style style = style_for(painter, view);
    placed_quad_array *quads = &painter->space->quads;
    quads->count = 0;
    for (size_t i = 0; i < painter->layer->sublayers.count; i++) {
        time_span span = ALL_TIME;
        TRY(gather_quads(painter, &painter->layer->sublayers.items[i], area, &span));
        if (!isinf(span.from) || !isinf(span.until)) {
            quad_batch_note_animation(batch);
        }
    }
    for (size_t i = 0; i < quads->count; i++) {
        TRY(add_quad(painter, &style, &quads->items[i], batch));
    }
    return TSZ_OK;
}
