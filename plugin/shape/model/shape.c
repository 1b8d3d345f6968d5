#include "shape/model/shape.h"

#include "shape/model/mesh.h"
#include "shape/model/resolve.h"

static double upward(const shape *of)
{
    return of->item.object.world->y_axis == TSZ_Y_DOWN ? -1 : 1;
}

static xy_basis upright_basis(const shape *of)
{
    tsz_placement flat = of->item.placement;
    flat.rotation[0] = flat.rotation[1] = 0;
    transform turned = transform_from_placement(&flat);
    return (xy_basis){{turned.axes[0][0], upward(of) * turned.axes[0][1]},
                      {turned.axes[1][0], upward(of) * turned.axes[1][1]}};
}

transform shape_plane(const shape *of)
{
    tsz_placement tilt = of->item.placement;
    tilt.rotation[2] = 0;
    tilt.scale[0] = tilt.scale[2] = 1;
    tilt.scale[1] = (float)upward(of);
    transform plane = transform_from_placement(&tilt);
    const double center[3] = {of->geometry.center.x, of->geometry.center.y, 0};
    transform_point(&of->item.transform, center, plane.position);
    return plane;
}

tsz_status shape_geometry_build(owner *owner, const shape *of, const outline_set *source, shape_geometry *geometry)
{
    *geometry = (shape_geometry){.basis = upright_basis(of)};
    flat_outlines flat;
    tsz_status status = flatten_outlines(owner, source, geometry->basis, of->desc.tolerance, &flat);
    geometry->center = flat.center;
    geometry->precision = flat.precision;
    geometry->paths = flat.paths;
    if (status == TSZ_OK) {
        status = resolve_rings(owner, &flat.rings, flat.precision, &geometry->outline.region, &geometry->crossings);
    }
    contours_free(&flat.rings);
    geometry->built = status == TSZ_OK;
    return status;
}

static void drop_layer(built_layer **link)
{
    built_layer *dropped = *link;
    *link = dropped->next;
    segment_bvh_free(&dropped->bvh);
    region_free(&dropped->region);
    memory_release(dropped);
}

void shape_geometry_free(shape_geometry *geometry)
{
    while (geometry->outline.next) {
        drop_layer(&geometry->outline.next);
    }
    segment_bvh_free(&geometry->outline.bvh);
    region_free(&geometry->outline.region);
    contours_free(&geometry->paths);
    ARRAY_FREE(&geometry->crossings);
    geometry->built = false;
}

void shape_invalidate_mesh(shape *changed)
{
    memory_release(changed->mesh);
    changed->mesh = NULL;
}

void shape_invalidate_geometry(shape *changed)
{
    shape_geometry_free(&changed->geometry);
    shape_invalidate_mesh(changed);
}

static offsets offsets_of(const design_data *data, uint32_t index)
{
    const tsz_shape_layer *layer = design_layer(data, index);
    return (offsets){layer->top, layer->bottom, layer->side};
}

static bool offsets_equal(offsets a, offsets b)
{
    return a.top == b.top && a.bottom == b.bottom && a.side == b.side;
}

void shape_take_design(shape *changed, design *taken, const design_data *data)
{
    object_use((object *)taken);
    object_unuse((object *)changed->design);
    changed->design = taken;
    changed->desc.design = taken ? taken->object.handle : 0;
    memory_retain(data);
    memory_release(changed->data);
    changed->data = data;
    shape_invalidate_mesh(changed);
    // Layers whose offsets stay, as when only a colour changes, are kept.
    for (built_layer **link = &changed->geometry.outline.next; *link;) {
        bool wanted = false;
        for (uint32_t i = 0; i < data->counts[DESIGN_LAYERS]; i++) {
            wanted |= offsets_equal((*link)->by, offsets_of(data, i));
        }
        if (wanted) {
            link = &(*link)->next;
        } else {
            drop_layer(link);
        }
    }
}

tsz_status shape_get_layer(owner *owner, shape *of, int32_t index, built_layer **layer)
{
    if (index < TSZ_SHAPE_COLLIDER || index >= (int32_t)of->data->counts[DESIGN_LAYERS]) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no layer %d: the shape's design has %u", index,
                    of->data->counts[DESIGN_LAYERS]);
    }
    shape_geometry *geometry = &of->geometry;
    if (!geometry->built) {
        shape_geometry_free(geometry);
        TRY(shape_geometry_build(owner, of, &of->source, geometry));
    }
    offsets by = index == TSZ_SHAPE_COLLIDER ? (offsets){0} : offsets_of(of->data, (uint32_t)index);
    for (*layer = &geometry->outline; *layer; *layer = (*layer)->next) {
        if (offsets_equal((*layer)->by, by)) {
            return TSZ_OK;
        }
    }
    built_layer made = {.by = by, .next = geometry->outline.next};
    TRY(offset_region(owner, &geometry->outline.region.rim, by, of->desc.tolerance, geometry->precision, &made.region));
    *layer = memory_duplicate(owner, &made, 1, sizeof made);
    if (!*layer) {
        region_free(&made.region);
        return TSZ_OUT_OF_MEMORY;
    }
    geometry->outline.next = *layer;
    return TSZ_OK;
}

tsz_status shape_layer_bvh(owner *owner, const shape *of, built_layer *layer, const segment_bvh **bvh)
{
    *bvh = &layer->bvh;
    return layer->bvh.boxes ? TSZ_OK
                            : segment_bvh_build(owner, &layer->region.rim, of->geometry.precision, &layer->bvh);
}

xy shape_path_shift(const built_layer *layer)
{
    return (xy){0, -layer->by.bottom};
}

tsz_status shape_get_mesh(owner *owner, shape *of, const shape_mesh **mesh)
{
    if (!of->mesh) {
        TRY(shape_mesh_build(owner, of, &of->mesh));
    }
    *mesh = of->mesh;
    return TSZ_OK;
}

static void destroy(object *destroyed)
{
    shape *old = (shape *)destroyed;
    shape_invalidate_geometry(old);
    outline_set_free(&old->source);
    ARRAY_FREE(&old->props);
    memory_release(old->data);
    object_unuse((object *)old->design);
}

static tsz_status get_bounds(item *measured, owner *owner, bounds *box)
{
    const shape_mesh *mesh;
    TRY(shape_get_mesh(owner, (shape *)measured, &mesh));
    transform plane = shape_plane((shape *)measured);
    *box = shape_mesh_bounds(mesh, &plane);
    return TSZ_OK;
}

static tsz_status place(item *placed, owner *owner, const tsz_placement *placement, const transform *transform)
{
    (void)owner;
    (void)transform;
    const tsz_placement *old = &placed->placement;
    if (placement->rotation[2] != old->rotation[2] || placement->scale[0] != old->scale[0] ||
        placement->scale[1] != old->scale[1]) {
        shape_invalidate_geometry((shape *)placed);
    }
    return TSZ_OK;
}

static void turn_over(item *turned)
{
    shape_invalidate_geometry((shape *)turned);
}

const object_class shape_class = {
    .kind = TSZ_KIND_SHAPE,
    .destroy = destroy,
    .get_bounds = get_bounds,
    .place = place,
    .turn_over = turn_over,
};
