#include "shape/model/shape.h"

#include "shape/model/mesh.h"

// Layers that were built only for the bounds are kept if they have no more points than this for each node.
enum { KEPT_POINTS_FOR_A_NODE = 16 };

double shape_upward(const shape *of)
{
    return of->item.object.world->y_axis == TSZ_Y_DOWN ? -1 : 1;
}

shape_snapshot shape_get_snapshot(const shape *of)
{
    tsz_placement flat = of->item.placement;
    flat.rotation[0] = flat.rotation[1] = 0;
    transform turned = transform_from_placement(&flat);
    xy_basis basis = {{turned.axes[0][0], shape_upward(of) * turned.axes[0][1]},
                      {turned.axes[1][0], shape_upward(of) * turned.axes[1][1]}};
    return (shape_snapshot){of->source, of->props, of->data, of->desc, basis};
}

shape_geometry *shape_get_geometry(shape *of)
{
    if (!of->geometry.from.design) {
        of->geometry.from = shape_get_snapshot(of);
    }
    return &of->geometry;
}

transform upright_plane(const tsz_placement *placement, const transform *placed, double upward, xy center)
{
    tsz_placement tilt = *placement;
    tilt.rotation[2] = 0;
    tilt.scale[0] = tilt.scale[2] = 1;
    tilt.scale[1] = (float)upward;
    transform plane = transform_from_placement(&tilt);
    transform_point(placed, (const double[3]){center.x, center.y, 0}, plane.position);
    return plane;
}

transform shape_plane(const shape *of)
{
    return upright_plane(&of->item.placement, &of->item.transform, shape_upward(of), of->geometry.center);
}

bounds plane_bounds(const transform *plane, xy_box box)
{
    if (xy_box_is_empty(box)) {
        return bounds_empty();
    }
    return transform_bounds(plane, &(bounds){{box.low.x, box.low.y, 0}, {box.high.x, box.high.y, 0}});
}

void shape_invalidate_mesh(shape *changed)
{
    changed->mesh_revision++;
    changed->measured = false;
    changed->geometry.from = (shape_snapshot){0};
}

void shape_invalidate_geometry(shape *changed)
{
    geometry_clear(&changed->geometry);
    shape_invalidate_mesh(changed);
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
    geometry_drop_layers(&changed->geometry, data);
}

static void destroy(object *destroyed)
{
    shape *old = (shape *)destroyed;
    geometry_clear(&old->geometry);
    outline_set_free(&old->source);
    ARRAY_FREE(&old->props);
    origin_free(old->origin);
    memory_release(old->data);
    object_unuse((object *)old->design);
}

static tsz_status measure(owner *owner, shape *of)
{
    shape_geometry *geometry = shape_get_geometry(of);
    bool had_layers = geometry->outline.next != NULL;
    const shape_mesh *art = NULL;
    tsz_status status = shape_measure(owner, geometry, &of->box, &art);
    memory_release(art);
    if (!had_layers && geometry_point_count(geometry) > KEPT_POINTS_FOR_A_NODE * of->source.nodes.count) {
        geometry_drop_layers(geometry, NULL);
    }
    of->measured = status == TSZ_OK;
    return status;
}

static tsz_status get_bounds(item *measured, owner *owner, bounds *box)
{
    shape *of = (shape *)measured;
    if (!of->measured) {
        TRY(measure(owner, of));
    }
    transform plane = shape_plane(of);
    *box = plane_bounds(&plane, of->box);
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
