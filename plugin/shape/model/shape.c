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
    outline_set before = of->source;
    before.nodes.count -= of->carved_nodes;
    before.outlines.count -= of->carved_rings;
    before.operations.count = of->carved_rings > 0 ? before.outlines.count : before.operations.count;
    while (before.operations.count > 0 &&
           before.operations.items[before.operations.count - 1] == TSZ_SHAPE_OPERATION_PLAIN) {
        before.operations.count--;
    }
    return (shape_snapshot){before, of->source, of->props, of->data, of->desc, basis};
}

shape_geometry *shape_get_geometry(shape *of)
{
    if (!of->geometry.from.design) {
        of->geometry.from = shape_get_snapshot(of);
    }
    return &of->geometry;
}

tsz_status shape_get_whole(owner *owner, shape *of, shape_geometry **whole)
{
    if (of->carved_rings == 0) {
        *whole = shape_get_geometry(of);
        return TSZ_OK;
    }
    *whole = of->whole = of->whole ? of->whole : memory_zeroed(owner, 1, sizeof *of->whole);
    if (!of->whole) {
        return TSZ_OUT_OF_MEMORY;
    }
    of->whole->from = shape_get_snapshot(of);
    of->whole->from.source = of->source;
    return TSZ_OK;
}

static void drop_whole(shape *of)
{
    if (of->whole) {
        geometry_clear(of->whole);
        memory_release(of->whole);
        of->whole = NULL;
    }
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

transform shape_plane(const shape *of, const shape_geometry *geometry)
{
    return upright_plane(&of->item.placement, &of->item.transform, shape_upward(of), geometry->space.center);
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

static void revise_collider(shape *changed)
{
    changed->collider_revision += changed->carved_rings + 1;
}

void shape_invalidate_geometry(shape *changed)
{
    revise_collider(changed);
    changed->geometry_revision++;
    changed->carved_rings = 0;
    changed->carved_nodes = changed->carved_points = 0;
    drop_whole(changed);
    geometry_clear(&changed->geometry);
    shape_invalidate_mesh(changed);
}

// The ring is filled at once, so that one past a limit is refused here. The land is carved when it is next needed.
tsz_status shape_carve(owner *owner, shape *changed, const outline_set *ring, uint32_t operation)
{
    shape_geometry *base = shape_get_geometry(changed);
    TRY(geometry_build(owner, base));
    region filled;
    size_t points = base->flat_points + changed->carved_points;
    TRY(carving_fill_ring(owner, base, ring, operation, &points, &filled));
    const xy_box box = contour_box(filled.rim.points.items, filled.rim.points.count);
    region_free(&filled);
    base->from = (shape_snapshot){0}; // its blocks may move, also in a failure
    // A file's outlines are known by their block, so the first ring moves them.
    TRY(outline_set_append(owner, &changed->source, ring, operation, changed->carved_rings == 0));
    if (base->space.precision == 0) {
        shape_invalidate_geometry(changed); // there was nothing to carve
        return TSZ_OK;
    }
    changed->carved_rings++;
    changed->carved_nodes += ring->nodes.count;
    changed->carved_points = points - base->flat_points;
    changed->mesh_revision++;
    drop_whole(changed);
    if (operation != TSZ_SHAPE_OPERATION_SUBTRACT) {
        changed->box = xy_box_unite(changed->box, land_drawn_box(design_get_reach(base->design), box));
    }
    return TSZ_OK;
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
    shape_invalidate_geometry(changed);
}

static void destroy(object *destroyed)
{
    shape *old = (shape *)destroyed;
    drop_whole(old);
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
    TRY(carving_update(owner, geometry));
    const shape_mesh *art = NULL;
    tsz_status status = shape_measure(owner, geometry, &of->box, &art);
    memory_release(art);
    if (geometry->carving) {
        of->box = xy_box_unite(of->box, land_drawn_box(geometry->carving->reach, geometry->carving->added));
    }
    if (!had_layers && geometry_point_count(geometry) > KEPT_POINTS_FOR_A_NODE * of->source.nodes.count) {
        geometry_drop_layers(geometry);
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
    transform plane = shape_plane(of, &of->geometry);
    *box = plane_bounds(&plane, of->box);
    return TSZ_OK;
}

static bool transforms_equal(const transform *a, const transform *b)
{
    bool equal = true;
    for (int i = 0; i < 3; i++) {
        equal &= a->position[i] == b->position[i] && a->axes[0][i] == b->axes[0][i] && a->axes[1][i] == b->axes[1][i];
    }
    return equal;
}

static tsz_status place(item *placed, owner *owner, const tsz_placement *placement, const transform *transform)
{
    (void)owner;
    const tsz_placement *old = &placed->placement;
    if (placement->rotation[2] != old->rotation[2] || placement->scale[0] != old->scale[0] ||
        placement->scale[1] != old->scale[1]) {
        shape_invalidate_geometry((shape *)placed);
    } else if (!transforms_equal(transform, &placed->transform)) {
        revise_collider((shape *)placed);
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
