#include "shape/model/carving.h"

#include "shape/model/clip.h"
#include "shape/model/resolve.h"

// A ring rebuilds the chunks that it comes near: the layers of each with its apron, and the art without. That is least
// work for sides of about two aprons, so a chunk is split while it is longer than this many.
#define MOST_APRONS 2.75
// One with few points may also be this many times the ring's size, and one with many this share of it.
#define MOST_RING_SIZES 4.0
#define LEAST_RING_SHARE 0.5
// Off the middle, so that no rim of a tidy level runs along the cut.
#define SPLIT_SHARE 0.48713
// Even without a design the apron is wider than the precision, so that the land's cut is not the box's.
#define LEAST_APRON_PRECISIONS 1000.0

enum { FEW_POINTS = 128 };

typedef struct carver {
    owner *owner;
    shape_geometry *base;
    carving *carved;
    region ring;
    xy_box box; // around the ring
    bool subtracts;
    contours sum;
} carver;

static xy apron_of(const carver *work)
{
    const xy influence = work->carved->reach.influence;
    const double least = LEAST_APRON_PRECISIONS * work->base->space.precision;
    return (xy){greater(influence.x, least), greater(influence.y, least)};
}

static xy_box with_apron(const carver *work, xy_box box)
{
    return (xy_box){xy_subtract(box.low, apron_of(work)), xy_add(box.high, apron_of(work))};
}

static xy_box land_box(const land_chunk *chunk)
{
    const contours *rim = &chunk->geometry.outline.region.rim;
    return contour_box(rim->points.items, rim->points.count);
}

static xy_box half_of(xy_box box, const chunk_node *node, uint32_t half)
{
    xy *moved = half ? &box.low : &box.high;
    *(node->axis ? &moved->y : &moved->x) = node->split;
    return box;
}

static uint32_t half_holding(const chunk_node *node, xy at)
{
    return (node->axis ? at.y : at.x) >= node->split;
}

// Takes over `land`.
static void set_land(const carver *work, land_chunk *chunk, region land)
{
    const shape_geometry *base = work->base;
    geometry_clear(&chunk->geometry);
    chunk->geometry = (shape_geometry){.from = {.desc = base->from.desc, .basis = base->from.basis},
                                       .built = true,
                                       .design = memory_retain(base->design),
                                       .space = base->space,
                                       .size = base->size,
                                       .outline = {.region = land}};
    chunk->geometry.from.carved.nodes.count = snapshot_size(&base->from); // for the limit of vertices
    chunk->revision = work->carved->ring_count;
}

// Adds a leaf for a chunk, with the part of `land` that its box needs.
static tsz_status add_leaf(carver *work, uint32_t index, const region *land, xy_box box)
{
    carving *carved = work->carved;
    TRY(ARRAY_PUSH(work->owner, &carved->nodes, (chunk_node){.chunk = index}));
    if (index == carved->chunks.count) {
        TRY(ARRAY_RESERVE(work->owner, &carved->chunks, index + 1));
        land_chunk *made = memory_zeroed(work->owner, 1, sizeof *made);
        if (!made) {
            return TSZ_OUT_OF_MEMORY;
        }
        made->touched = xy_box_empty();
        carved->chunks.items[carved->chunks.count++] = made;
    }
    region part;
    TRY(clip_region(work->owner, land, with_apron(work, box), work->base->space.precision, &part));
    carved->chunks.items[index]->box = box;
    set_land(work, carved->chunks.items[index], part);
    return TSZ_OK;
}

// The high half keeps the chunk's number.
static tsz_status split_if_large(carver *work, uint32_t node)
{
    carving *carved = work->carved;
    const uint32_t index = carved->nodes.items[node].chunk;
    const land_chunk *chunk = carved->chunks.items[index];
    const region *land = &chunk->geometry.outline.region;
    const xy_box used = xy_box_intersect(chunk->box, xy_box_unite(land_box(chunk), work->box));
    const double ring_sizes = land->rim.points.count > FEW_POINTS ? LEAST_RING_SHARE : MOST_RING_SIZES;
    const double longest = ring_sizes * xy_box_size(work->box);
    const xy excess = {(used.high.x - used.low.x) / greater(MOST_APRONS * apron_of(work).x, longest),
                       (used.high.y - used.low.y) / greater(MOST_APRONS * apron_of(work).y, longest)};
    if (land->rim.points.count == 0 || xy_box_is_empty(used) || greater(excess.x, excess.y) <= 1) {
        return TSZ_OK;
    }
    const xy middle = xy_mix(used.low, used.high, SPLIT_SHARE);
    const bool tall = excess.y > excess.x;
    const chunk_node inner = {tall ? middle.y : middle.x, tall, (uint32_t)carved->nodes.count, 0};
    carved->nodes.items[node] = inner;
    TRY(add_leaf(work, (uint32_t)carved->chunks.count, land, half_of(chunk->box, &inner, 0)));
    return add_leaf(work, index, land, half_of(chunk->box, &inner, 1));
}

static tsz_status carve_chunk(carver *work, land_chunk *chunk)
{
    const region *land = &chunk->geometry.outline.region;
    const double precision = work->base->space.precision;
    contours_clear(&work->sum);
    TRY(clip_rings(work->owner, &land->rim, EVERYWHERE, false, &work->sum));
    TRY(clip_rings(work->owner, &work->ring.rim, with_apron(work, chunk->box), work->subtracts, &work->sum));
    region changed;
    TRY(resolve_by_rule(work->owner, &work->sum, (fill_options){.precision = precision}, &changed));
    if (fabs(changed.area - land->area) <= precision * xy_box_size(work->box)) {
        region_free(&changed);
        return TSZ_OK;
    }
    if (work->subtracts) {
        mark_cut_corners(&changed);
    }
    set_land(work, chunk, changed);
    chunk->touched = xy_box_unite(chunk->touched, work->box);
    return TSZ_OK;
}

static tsz_status carve_node(carver *work, uint32_t index, xy_box box)
{
    carving *carved = work->carved;
    if (!xy_boxes_meet(with_apron(work, box), work->box)) {
        return TSZ_OK;
    }
    if (!carved->nodes.items[index].children) {
        TRY(split_if_large(work, index));
    }
    const chunk_node node = carved->nodes.items[index];
    if (!node.children) {
        return carve_chunk(work, carved->chunks.items[node.chunk]);
    }
    TRY(carve_node(work, node.children, half_of(box, &node, 0)));
    return carve_node(work, node.children + 1, half_of(box, &node, 1));
}

tsz_status carving_fill_ring(owner *owner, const shape_geometry *base, const outline_set *ring, uint32_t operation,
                             size_t *points_before, region *filled)
{
    outline_set figure = *ring;
    figure.operations = (uint32_array){&operation, 1, 0};
    flat_outlines flat = {.space = base->space, .points_before = *points_before};
    xy_array crossings = {0};
    *filled = (region){0};
    tsz_status status = flatten_outlines(owner, &figure, &flat);
    if (status == TSZ_OK) {
        status = resolve_rings(owner, &flat.rings, flat.space.precision, filled, &crossings);
    }
    *points_before += flat.rings.points.count;
    ARRAY_FREE(&crossings);
    flat_outlines_free(&flat);
    return status;
}

static tsz_status carve_next_ring(carver *work)
{
    carving *carved = work->carved;
    const shape_snapshot *from = &work->base->from;
    const size_t index = from->source.outlines.count + carved->ring_count++;
    tsz_shape_outline *outline = &from->carved.outlines.items[index];
    const outline_set ring = {
        .nodes = {from->carved.nodes.items + from->source.nodes.count + carved->node_count, outline->count, 0},
        .outlines = {outline, 1, 0}};
    carved->node_count += outline->count;
    region_free(&work->ring);
    const uint32_t operation = outline_operation(&from->carved, index);
    TRY(carving_fill_ring(work->owner, work->base, &ring, operation, &(size_t){0}, &work->ring));
    work->box = contour_box(work->ring.rim.points.items, work->ring.rim.points.count);
    work->subtracts = operation == TSZ_SHAPE_OPERATION_SUBTRACT;
    if (xy_box_is_empty(work->box)) {
        return TSZ_OK;
    }
    TRY(carve_node(work, 0, EVERYWHERE));
    if (!work->subtracts) {
        carved->added = xy_box_unite(carved->added, work->box);
        return TSZ_OK;
    }
    bool cut = false;
    TRY(roads_cut(work->owner, &work->base->roads, work->base->design, &work->ring.rim, &cut));
    if (cut) {
        carved->roads_touched = xy_box_unite(carved->roads_touched, work->box);
        carved->roads_revision = carved->ring_count;
    }
    return TSZ_OK;
}

static tsz_status update(carver *work)
{
    shape_geometry *base = work->base;
    if (!base->carving) {
        work->carved = base->carving = memory_zeroed(work->owner, 1, sizeof(carving));
        if (!base->carving) {
            return TSZ_OUT_OF_MEMORY;
        }
        base->carving->reach = design_get_reach(base->design);
        base->carving->added = base->carving->roads_touched = xy_box_empty();
        TRY(add_leaf(work, 0, &base->outline.region, EVERYWHERE));
    }
    while (base->carving->ring_count < snapshot_carved_rings(&base->from)) {
        TRY(carve_next_ring(work));
    }
    return TSZ_OK;
}

tsz_status carving_update(owner *owner, shape_geometry *base)
{
    TRY(geometry_build(owner, base));
    if (snapshot_carved_rings(&base->from) == 0) {
        return TSZ_OK;
    }
    carver work = {.owner = owner, .base = base, .carved = base->carving};
    const tsz_status status = update(&work);
    region_free(&work.ring);
    contours_free(&work.sum);
    if (status != TSZ_OK) {
        geometry_clear(base);
    }
    return status;
}

void carving_free(carving *freed)
{
    if (!freed) {
        return;
    }
    for (size_t i = 0; i < freed->chunks.count; i++) {
        geometry_clear(&freed->chunks.items[i]->geometry);
        memory_release(freed->chunks.items[i]);
    }
    ARRAY_FREE(&freed->chunks);
    ARRAY_FREE(&freed->nodes);
    memory_release(freed);
}

shape_geometry *carving_find(shape_geometry *base, xy at)
{
    if (!base->carving) {
        return base;
    }
    const chunk_node *nodes = base->carving->nodes.items;
    const chunk_node *node = nodes;
    while (node->children) {
        node = &nodes[node->children + half_holding(node, at)];
    }
    return &base->carving->chunks.items[node->chunk]->geometry;
}

static tsz_status visit_node(const carving *carved, const chunk_visitor *visitor, uint32_t index, xy_box box)
{
    const chunk_node *node = &carved->nodes.items[index];
    if (!visitor->wants(visitor->user, box)) {
        return TSZ_OK;
    }
    if (!node->children) {
        return visitor->visit(visitor->user, node->chunk);
    }
    const uint32_t half = half_holding(node, visitor->first);
    TRY(visit_node(carved, visitor, node->children + half, half_of(box, node, half)));
    return visit_node(carved, visitor, node->children + 1 - half, half_of(box, node, 1 - half));
}

tsz_status carving_visit(const carving *carved, const chunk_visitor *visitor)
{
    return visit_node(carved, visitor, 0, EVERYWHERE);
}

xy_box chunk_drawn_box(const carving *carved, const land_chunk *chunk)
{
    const xy_box rims = xy_box_intersect(xy_box_grow(land_box(chunk), carved->reach.offset), chunk->box);
    return xy_box_is_empty(rims) ? xy_box_empty() : xy_box_grow(rims, carved->reach.art);
}

xy_box land_drawn_box(design_reach reach, xy_box land)
{
    return xy_box_grow(land, reach.offset + greater(reach.art, reach.detail));
}
