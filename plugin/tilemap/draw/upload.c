#include "tilemap/draw/upload.h"

#include <stdlib.h>
#include <string.h>

#include "tilemap/draw/cell_window.h"
#include "tilemap/draw/groups.h"

// A small image that repeats is baked several times over, to at least this size, so that it takes few quads.
enum { LEAST_REPEATED_SIDE = 256 };
// How far a repeating image reaches: past anything that a camera can see of a map.
#define REPEAT_REACH (4 * WORLD_LIMIT)

static void damage(render_context *context, map_mirror *map, layer_mirror *layer, xy_box area)
{
    view_cache_damage(context, map, (uint64_t)(layer - map->layers.items),
                      xy_box_move(area, layer_group_offset(layer)));
    for (size_t i = 0; i < layer->sublayers.count; i++) {
        sublayer *part = &layer->sublayers.items[i];
        part->mesh_valid &= !xy_boxes_meet(area, part->mesh_reach);
    }
}

// Adds a sublayer at its place: dual-grid tiles by their numbers and then the rest, never by the order of painting.
static tsz_status reach_sublayer(owner *owner, map_mirror *map, layer_mirror *layer, uint32_t dual, uint32_t entry)
{
    size_t place = layer->sublayers.count;
    while (place > 0 && layer->sublayers.items[place - 1].dual - 1 >= dual - 1) {
        if (layer->sublayers.items[--place].dual == dual) {
            return TSZ_OK;
        }
    }
    if (dual && map->dual_count == TSZ_TILEMAP_LAYER_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a map's layers use over the limit of %d dual-grid tiles, counting each once for each layer",
                    TSZ_TILEMAP_LAYER_LIMIT);
    }
    TRY(ARRAY_RESIZE(owner, &layer->sublayers, layer->sublayers.count + 1));
    sublayer *added = &layer->sublayers.items[place];
    memmove(added + 1, added, (layer->sublayers.count - 1 - place) * sizeof *added);
    *added = (sublayer){.dual = dual, .dual_entry = entry};
    map->dual_count += dual != 0;
    return TSZ_OK;
}

static bool is_whole(xy point)
{
    return point.x == floor(point.x) && point.y == floor(point.y);
}

// Notes how a quad stretches its tile. True if each texel of each frame is a unit square of the layer.
static bool note_quad(const tileset_mirror *set, layer_mirror *layer, const tile *tile, const tile_quad *quad)
{
    const xy_basis *edges = &quad->edges;
    xy size = {xy_length(edges->x), xy_length(edges->y)};
    bool on_grid = is_whole(quad->corner) && edges->x.x * edges->x.y == 0 && edges->y.x * edges->y.y == 0;
    for (uint32_t frame = 0; frame < tile_frame_count(tile); frame++) {
        tile_art art = tile_frame_art(tile, set->tile_size, frame);
        on_grid &= art.size[0] == size.x && art.size[1] == size.y;
        layer->texels_per_unit = fmax(layer->texels_per_unit, fmax(art.size[0] / size.x, art.size[1] / size.y));
    }
    layer->off_grid |= !on_grid;
    return on_grid;
}

// ---- Layers of cells ----

static tsz_status look_up(owner *owner, map_mirror *map, layer_mirror *layer, uint32_t entry)
{
    const lattice *cells = &map->lattice;
    uint32_t value = layer->cells.palette.items[entry];
    const tile *tile = tileset_mirror_tile(map->tileset, value);
    palette_tile *own = &layer->palette.items[entry];
    *own = (palette_tile){.tile = tile, .number = tile ? value & TSZ_CELL_TILE_MASK : 0, .value = value};
    if (!tile || !tile_has_art(tile)) {
        return TSZ_OK;
    }
    own->dual = tile->desc.layout == TSZ_TILE_LAYOUT_DUAL;
    TRY(tileset_mirror_find_pictures(owner, map->tileset, value, &own->first_picture));
    TRY(reach_sublayer(owner, map, layer, own->dual ? own->number : 0, entry));
    own->frames = tile_frame_count(tile);
    own->automatic = tile_is_automatic(tile, value);
    own->inner_shape = own->automatic ? (int32_t)autotile_shape(tile->desc.layout, UINT8_MAX) : 0;
    own->quad = tileset_mirror_quad(map->tileset, tile, value);
    const bool swapped = !own->automatic && (value & TSZ_CELL_FLIP_DIAGONAL);
    own->quad.corner.x += tile->desc.padding[swapped];
    own->quad.corner.y += cells->cell[1] - tile->desc.padding[!swapped];
    // A dual-grid tile lies on a corner, which is the bottom edge of the cells that its upper half shows.
    own->quad.foot.y += own->dual ? 0 : cells->cell[1];
    xy_box box = tile_quad_box(&own->quad);
    own->fills_cell = note_quad(map->tileset, layer, tile, &own->quad) &&
                      cells->orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL && box.low.x == 0 && box.low.y == 0 &&
                      box.high.x == cells->cell[0] && box.high.y == cells->cell[1];
    if (own->dual) {
        own->quad.corner.x -= cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC ? 0 : floor(cells->cell[0] / 2);
        own->quad.corner.y -= floor(cells->cell[1] / 2);
    }
    own->box = tile_quad_box(&own->quad);
    layer->fills_cells &= own->fills_cell;
    layer->reach = xy_box_unite(layer->reach, own->box);
    return TSZ_OK;
}

static void forget_kept(layer_mirror *layer)
{
    for (size_t i = 0; i < layer->sublayers.count; i++) {
        sublayer_forget_kept(&layer->sublayers.items[i]);
    }
}

static tsz_status look_up_palette(owner *owner, map_mirror *map, layer_mirror *layer)
{
    const lattice *cells = &map->lattice;
    TRY(ARRAY_RESERVE(owner, &layer->palette, layer->cells.palette.count));
    for (; layer->palette.count < layer->cells.palette.count; layer->palette.count++) {
        TRY(look_up(owner, map, layer, (uint32_t)layer->palette.count));
    }
    layer->off_grid |= !is_whole((xy){0, cells->step[1]});
    layer->bounds = (xy_box){{0, 0}, {cells->extent[0], cells->extent[1]}};
    if (!layer->fills_cells) {
        cell_box all = sublayer_cells(map, &layer->sublayers.items[0]);
        layer->bounds = xy_box_unite(layer->bounds, layer_area_of_cells(map, layer, all));
    }
    return TSZ_OK;
}

static tsz_status upload_cells(render_context *context, map_mirror *map, layer_mirror *layer)
{
    bool new_tiles = layer->palette.count < layer->cells.palette.count;
    if (new_tiles) {
        forget_kept(layer);
        TRY(look_up_palette(context->owner, map, layer));
    }
    for (size_t i = 0; i < layer->changes.count; i++) {
        cell_box box = layer->changes.items[i];
        layer->estimate.edited_cells += cell_box_length(box, 0) * cell_box_length(box, 1);
        cell_box ringed = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
        damage(context, map, layer, layer_area_of_cells(map, layer, ringed));
        for (size_t j = 0; j < layer->sublayers.count * OVERVIEW_RINGS; j++) {
            overview *kept = &layer->sublayers.items[j / OVERVIEW_RINGS].overviews[j % OVERVIEW_RINGS];
            kept->valid &= cell_box_is_empty(cell_box_intersect(kept->cells, ringed));
        }
    }
    layer->changes.count = 0;
    // Fewer edits than the cells between two probes hardly change the estimate.
    if (new_tiles ||
        layer->estimate.edited_cells * 64 * PROBE_WORDS >= (int64_t)map->lattice.size[0] * map->lattice.size[1]) {
        layer_estimate_cost(map, layer);
    }
    return TSZ_OK;
}

// ---- Layers of objects ----

static int compare_props(const void *a, const void *b)
{
    const prop *first = a;
    const prop *second = b;
    if (first->position.y != second->position.y) {
        return first->position.y < second->position.y ? -1 : 1;
    }
    return (first->number > second->number) - (first->number < second->number);
}

static tile_quad place_prop(const tileset_mirror *set, const tile *tile, const prop *placed)
{
    tile_quad quad = tileset_mirror_quad(set, tile, placed->cell);
    double size[2];
    tile_get_draw_size(tile, set->tile_size, size);
    xy across = xy_rotate((xy){1, 0}, placed->rotation * RADIANS_PER_DEGREE);
    if (fmodf(placed->rotation, 90) == 0) {
        across = (xy){round(across.x), round(across.y)};
    }
    xy_basis turn = {xy_scale(across, placed->size[0] != 0 ? placed->size[0] / size[0] : 1),
                     xy_scale(xy_left(across), placed->size[1] != 0 ? placed->size[1] / size[1] : 1)};
    xy corner = xy_add(quad.corner, (xy){-placed->anchor[0] * size[0], (1.0 - placed->anchor[1]) * size[1]});
    double height = placed->size[1] != 0 ? placed->size[1] : size[1];
    return (tile_quad){round_like_tiled(xy_add(placed->position, xy_apply(turn, corner))),
                       {xy_apply(turn, quad.edges.x), xy_apply(turn, quad.edges.y)},
                       {placed->position.x, placed->position.y + (1.0 - placed->anchor[1]) * height + quad.foot.y}};
}

static tsz_status place_props(owner *owner, map_mirror *map, layer_mirror *layer, placed_prop_array *placed)
{
    prop_layer *props = &layer->props;
    if (layer->desc.sort_objects && props->all.count > 1) {
        qsort(props->all.items, props->all.count, sizeof(prop), compare_props);
    }
    props->blocks.count = 0;
    TRY(ARRAY_RESERVE(owner, placed, props->all.count));
    TRY(ARRAY_RESERVE(owner, &props->blocks, props->all.count / PROP_BLOCK + 1));
    layer->bounds = xy_box_empty();
    for (const prop *given = props->all.items; placed->items && given < ARRAY_END(&props->all); given++) {
        const tile *tile = tileset_mirror_tile(map->tileset, given->cell);
        if (!tile || !tile_has_art(tile)) {
            continue;
        }
        placed_prop added = {.quad = place_prop(map->tileset, tile, given), .tile = tile, .opacity = given->opacity};
        TRY(tileset_mirror_find_pictures(owner, map->tileset, given->cell, &added.first_picture));
        TRY(reach_sublayer(owner, map, layer, 0, 0));
        if (tile_is_automatic(tile, given->cell)) {
            added.first_picture += autotile_shape(tile->desc.layout, 0) * tile_frame_count(tile);
        }
        note_quad(map->tileset, layer, tile, &added.quad);
        if (placed->count % PROP_BLOCK == 0) {
            props->blocks.items[props->blocks.count++] = xy_box_empty();
        }
        xy_box *block = &props->blocks.items[props->blocks.count - 1];
        *block = xy_box_unite(*block, tile_quad_box(&added.quad));
        layer->bounds = xy_box_unite(layer->bounds, *block);
        placed->items[placed->count++] = added;
    }
    return TSZ_OK;
}

static bool props_equal(const placed_prop *a, const placed_prop *b)
{
    return a->first_picture == b->first_picture && a->opacity == b->opacity &&
           xy_distance(a->quad.corner, b->quad.corner) + xy_distance(a->quad.edges.x, b->quad.edges.x) +
                   xy_distance(a->quad.edges.y, b->quad.edges.y) ==
               0;
}

// What stays in its place in the order, counted from the start or from the end, needs no drawing.
static void damage_props(render_context *context, map_mirror *map, layer_mirror *layer, placed_prop_array before,
                         placed_prop_array after)
{
    while (before.count > 0 && after.count > 0 &&
           props_equal(&before.items[before.count - 1], &after.items[after.count - 1])) {
        before.count--;
        after.count--;
    }
    for (size_t i = 0; i < before.count || i < after.count; i++) {
        if (i < before.count && i < after.count && props_equal(&before.items[i], &after.items[i])) {
            continue;
        }
        if (i < before.count) {
            damage(context, map, layer, tile_quad_box(&before.items[i].quad));
        }
        if (i < after.count) {
            damage(context, map, layer, tile_quad_box(&after.items[i].quad));
        }
    }
}

static tsz_status upload_props(render_context *context, map_mirror *map, layer_mirror *layer)
{
    prop_layer *props = &layer->props;
    placed_prop_array placed = {0};
    tsz_status status = place_props(context->owner, map, layer, &placed);
    if (status != TSZ_OK) {
        ARRAY_FREE(&placed);
        return status;
    }
    damage_props(context, map, layer, props->placed, placed);
    ARRAY_FREE(&props->placed);
    props->placed = placed;
    props->stale = false;
    layer_estimate_cost(map, layer);
    return TSZ_OK;
}

// ---- Image layers ----

static tsz_status upload_image(render_context *context, map_mirror *map, layer_mirror *layer)
{
    const tsz_tilemap_layer *desc = &layer->desc;
    const pixels *source = desc->image ? image_cache_pixels(context->images, desc->image) : NULL;
    if (source && layer->picture.pictures.count == 0) {
        picture_recipe recipe = picture_of_region(desc->image, (uint32_t[]){0, 0, source->width, source->height});
        xy size = {source->width, source->height};
        for (int i = 0; i < 2; i++) {
            int32_t side = (int32_t)recipe.art_size[i];
            recipe.size[i] = desc->repeat[i] ? (LEAST_REPEATED_SIDE + side - 1) / side * side : side;
        }
        layer->bounds = (xy_box){{desc->repeat[0] ? -REPEAT_REACH : 0, desc->repeat[1] ? -REPEAT_REACH : 0},
                                 {desc->repeat[0] ? REPEAT_REACH : size.x, desc->repeat[1] ? REPEAT_REACH : size.y}};
        TRY(reach_sublayer(context->owner, map, layer, 0, 0));
        TRY(ARRAY_PUSH(context->owner, &layer->picture.pictures, (atlas_picture){.recipe = recipe}));
        layer_estimate_cost(map, layer);
    }
    return picture_atlas_update(context, &layer->picture);
}

// ---- The map ----

static void start_again(gl_device *device, map_mirror *map, layer_mirror *layer)
{
    map_mirror_clear_layer(device, map, layer);
    picture_atlas_free(device, &layer->picture);
    layer->revision = ++map->last_revision;
    layer->palette.count = layer->changes.count = layer->props.placed.count = 0;
    layer->props.stale = true;
    layer->reach = (xy_box){{0, 0}, {map->lattice.cell[0], map->lattice.cell[1]}};
    layer->fills_cells = true;
    layer->off_grid = false;
    layer->texels_per_unit = 1;
    layer->stale = false;
}

tsz_status map_mirror_upload(render_context *context, map_mirror *map, tileset_mirror *set)
{
    bool new_art = set != map->tileset || (set && set->generation != map->tileset_generation);
    map->tileset = set;
    map->tileset_generation = set ? set->generation : 0;
    map->lattice = tilemap_lattice_with(&map->desc, set ? set->tile_size : NULL);
    map_mirror_trim(context->device, map);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (map->layers.items[i].stale || new_art) {
            start_again(context->device, map, &map->layers.items[i]);
        }
    }
    for (size_t i = 0; i < map->layer_count; i++) {
        layer_mirror *layer = &map->layers.items[i];
        if (layer->desc.type == TSZ_TILEMAP_LAYER_TILES) {
            TRY(upload_cells(context, map, layer));
        } else if (layer->desc.type == TSZ_TILEMAP_LAYER_IMAGE) {
            TRY(upload_image(context, map, layer));
        } else if (layer->desc.type == TSZ_TILEMAP_LAYER_COLORS) {
            layer->bounds = (xy_box){{0, 0}, {map->lattice.extent[0], map->lattice.extent[1]}};
            TRY(reach_sublayer(context->owner, map, layer, 0, 0));
        } else if (layer->desc.type == TSZ_TILEMAP_LAYER_OBJECTS && layer->props.stale) {
            TRY(upload_props(context, map, layer));
        }
    }
    return TSZ_OK;
}
