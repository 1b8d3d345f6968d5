#include "shape/model/geometry.h"

#include "shape/model/carving.h"
#include "shape/model/figures.h"

void snapshot_retain(const shape_snapshot *snapshot)
{
    memory_retain(snapshot->source.nodes.items);
    memory_retain(snapshot->source.outlines.items);
    memory_retain(snapshot->source.operations.items);
    memory_retain(snapshot->props.items);
    memory_retain(snapshot->design);
}

void snapshot_release(const shape_snapshot *snapshot)
{
    memory_release(snapshot->source.nodes.items);
    memory_release(snapshot->source.outlines.items);
    memory_release(snapshot->source.operations.items);
    memory_release(snapshot->props.items);
    memory_release(snapshot->design);
}

size_t snapshot_size(const shape_snapshot *snapshot)
{
    return snapshot->carved.nodes.count + snapshot->props.count;
}

size_t snapshot_vertex_limit(const shape_snapshot *snapshot)
{
    size_t allowed = VERTEX_ALLOWANCE + VERTICES_FOR_A_NODE * snapshot_size(snapshot);
    return allowed < VERTEX_LIMIT ? allowed : VERTEX_LIMIT;
}

static tsz_status build_outline(owner *owner, shape_geometry *geometry, flat_outlines *flat)
{
    const shape_snapshot *from = &geometry->from;
    TRY(design_data_scale(owner, from->design, from->desc.design_scale, &geometry->design));
    TRY(flatten_outlines(owner, &from->source, flat));
    TRY(resolve_figures(owner, flat, &geometry->outline.region, &geometry->crossings));
    const contours *rim = &geometry->outline.region.rim;
    geometry->size = xy_box_size(contour_box(rim->points.items, rim->points.count));
    geometry->flat_points = flat->rings.points.count + flat->paths.points.count;
    return roads_build(owner, flat, geometry->design, &geometry->roads);
}

tsz_status geometry_build(owner *owner, shape_geometry *geometry)
{
    if (geometry->built) {
        return TSZ_OK;
    }
    const shape_snapshot *from = &geometry->from;
    flat_outlines flat = {.space =
                              flat_space_of(&from->source, from->basis, tolerance_rule_of(&from->desc, from->design))};
    const tsz_status status = build_outline(owner, geometry, &flat);
    geometry->space = flat.space;
    geometry->paths = flat.paths;
    geometry->path_sources = flat.path_sources;
    ARRAY_FREE(&flat.figures);
    contours_free(&flat.rings);
    geometry->built = status == TSZ_OK;
    if (!geometry->built) {
        geometry_clear(geometry);
    }
    return status;
}

static offsets offsets_of(const design_data *design, uint32_t index)
{
    const tsz_shape_layer *layer = design_layer(design, index);
    return (offsets){layer->top, layer->bottom, layer->side, design->desc.round_cliffs};
}

// All layers of a design are swept, or none.
static bool offsets_equal(offsets a, offsets b)
{
    return a.top == b.top && a.bottom == b.bottom && a.side == b.side;
}

tsz_status geometry_check_points(owner *owner, const shape_geometry *geometry, size_t count)
{
    // A fill has two vertices for each point.
    size_t most = snapshot_vertex_limit(&geometry->from) / 2;
    if (count > most) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the shape's layers are over its limit of %zu points; raise the tolerance",
                    most);
    }
    return TSZ_OK;
}

static tsz_status add_layer(owner *owner, shape_geometry *geometry, offsets by, built_layer **layer)
{
    TRY(geometry_check_points(owner, geometry, geometry_point_count(geometry)));
    built_layer made = {.by = by, .next = geometry->outline.next};
    const double tolerance = flatten_tolerance(geometry->space.tolerance, geometry->size + 2 * offsets_reach(by));
    TRY(offset_region(owner, &geometry->outline.region.rim, by, tolerance, geometry->space.precision, &made.region));
    *layer = memory_duplicate(owner, &made, 1, sizeof made);
    if (!*layer) {
        region_free(&made.region);
        return TSZ_OUT_OF_MEMORY;
    }
    geometry->outline.next = *layer;
    return TSZ_OK;
}

tsz_status geometry_get_layer(owner *owner, shape_geometry *geometry, int32_t index, built_layer **layer)
{
    TRY(geometry_build(owner, geometry));
    const design_data *design = geometry->design;
    if (index < TSZ_SHAPE_COLLIDER || index >= (int32_t)design->counts[DESIGN_LAYERS]) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no layer %d: the shape's design has %u", index,
                    design->counts[DESIGN_LAYERS]);
    }
    offsets by = index == TSZ_SHAPE_COLLIDER ? (offsets){0} : offsets_of(design, (uint32_t)index);
    for (*layer = &geometry->outline; *layer; *layer = (*layer)->next) {
        if (offsets_equal((*layer)->by, by)) {
            return TSZ_OK;
        }
    }
    return add_layer(owner, geometry, by, layer);
}

tsz_status geometry_get_bvh(owner *owner, const shape_geometry *geometry, built_layer *layer, const segment_bvh **bvh)
{
    *bvh = &layer->bvh;
    if (layer->bvh.nodes) {
        return TSZ_OK;
    }
    return segment_bvh_build(owner, &layer->region.rim, geometry->space.precision, &layer->bvh);
}

size_t geometry_point_count(const shape_geometry *geometry)
{
    size_t count = geometry->paths.points.count;
    for (const built_layer *layer = &geometry->outline; layer; layer = layer->next) {
        count += layer->region.rim.points.count;
    }
    return count;
}

static void free_layer(built_layer *layer)
{
    segment_bvh_free(&layer->bvh);
    region_free(&layer->region);
    ARRAY_FREE(&layer->triangles);
    ARRAY_FREE(&layer->art_distances);
}

void geometry_drop_layers(shape_geometry *geometry)
{
    while (geometry->outline.next) {
        built_layer *layer = geometry->outline.next;
        geometry->outline.next = layer->next;
        free_layer(layer);
        memory_release(layer);
    }
}

void geometry_clear(shape_geometry *geometry)
{
    carving_free(geometry->carving);
    geometry->carving = NULL;
    geometry_drop_layers(geometry);
    free_layer(&geometry->outline);
    contours_free(&geometry->paths);
    ARRAY_FREE(&geometry->path_sources);
    ARRAY_FREE(&geometry->path_distances);
    roads_free(&geometry->roads);
    ARRAY_FREE(&geometry->crossings);
    memory_release(geometry->design);
    geometry->design = NULL;
    geometry->built = false;
}

xy layer_path_shift(const built_layer *layer)
{
    return (xy){0, -layer->by.bottom};
}
