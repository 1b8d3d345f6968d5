#include "shape/model/geometry.h"

#include "shape/model/resolve.h"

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
    return snapshot->source.nodes.count + snapshot->props.count;
}

size_t snapshot_vertex_limit(const shape_snapshot *snapshot)
{
    size_t allowed = VERTEX_ALLOWANCE + VERTICES_FOR_A_NODE * snapshot_size(snapshot);
    return allowed < VERTEX_LIMIT ? allowed : VERTEX_LIMIT;
}

static tsz_status build_outline(owner *owner, shape_geometry *geometry)
{
    const shape_snapshot *from = &geometry->from;
    flat_outlines flat;
    tsz_status status = flatten_outlines(owner, &from->source, from->basis, from->desc.tolerance, &flat);
    geometry->center = flat.center;
    geometry->precision = flat.precision;
    geometry->paths = flat.paths;
    if (status == TSZ_OK) {
        status = resolve_figures(owner, &flat, &geometry->outline.region, &geometry->crossings);
    }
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
    return (offsets){layer->top, layer->bottom, layer->side};
}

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
    TRY(offset_region(owner, &geometry->outline.region.rim, by, geometry->from.desc.tolerance, geometry->precision,
                      &made.region));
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
    const design_data *design = geometry->from.design;
    if (index < TSZ_SHAPE_COLLIDER || index >= (int32_t)design->counts[DESIGN_LAYERS]) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no layer %d: the shape's design has %u", index,
                    design->counts[DESIGN_LAYERS]);
    }
    if (!geometry->built) {
        TRY(build_outline(owner, geometry));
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
    return segment_bvh_build(owner, &layer->region.rim, geometry->precision, &layer->bvh);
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
}

void geometry_drop_layers(shape_geometry *geometry, const design_data *kept)
{
    for (built_layer **link = &geometry->outline.next; *link;) {
        built_layer *layer = *link;
        bool wanted = false;
        for (uint32_t i = 0; kept && i < kept->counts[DESIGN_LAYERS]; i++) {
            wanted |= offsets_equal(layer->by, offsets_of(kept, i));
        }
        if (wanted) {
            link = &layer->next;
        } else {
            *link = layer->next;
            free_layer(layer);
            memory_release(layer);
        }
    }
}

void geometry_clear(shape_geometry *geometry)
{
    geometry_drop_layers(geometry, NULL);
    free_layer(&geometry->outline);
    contours_free(&geometry->paths);
    ARRAY_FREE(&geometry->crossings);
    geometry->built = false;
}

xy layer_path_shift(const built_layer *layer)
{
    return (xy){0, -layer->by.bottom};
}
