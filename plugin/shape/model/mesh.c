// Builds a shape's mesh, layer by layer, and packs it into one block.
#include "shape/model/mesher.h"

#include <string.h>

static tsz_status mesh_path(mesher *mesh, rim_path path)
{
    TRY(mesh_edges(mesh, path, true));
    TRY(mesh_edges(mesh, path, false));
    return mesh_corners(mesh, path);
}

// Art starts at the point that is farthest in a direction fixed to the shape, so that it neither slides as the shape
// turns nor depends on the order of the nodes. The direction is skew, so that a box has one such point.
static uint32_t art_start(const shape *of, const contour_point *points, uint32_t count)
{
    const xy skew = {-1, 0.0137};
    xy_basis basis = of->geometry.basis;
    xy direction = xy_apply((xy_basis){xy_unit(basis.x), xy_unit(basis.y)}, skew);
    uint32_t start = 0;
    for (uint32_t i = 1; i < count; i++) {
        start = xy_dot(points[i].at, direction) > xy_dot(points[start].at, direction) ? i : start;
    }
    return start;
}

static tsz_status mesh_rim_art(mesher *mesh, const built_layer *layer, contours *scratch)
{
    const contours *rim = &layer->region.rim;
    for (size_t index = 0; index < rim->list.count; index++) {
        contour ring = rim->list.items[index];
        contours_clear(scratch);
        // Twice over, so that it can start anywhere.
        TRY(contours_add(mesh->owner, scratch, rim->points.items + ring.first, ring.count, true));
        TRY(contours_add(mesh->owner, scratch, rim->points.items + ring.first, ring.count, true));
        uint32_t start = art_start(mesh->shape, scratch->points.items, ring.count);
        TRY(mesh_path(mesh, (rim_path){scratch->points.items + start, ring.count, true}));
    }
    const contours *paths = &mesh->shape->geometry.paths;
    for (size_t index = 0; index < paths->list.count; index++) {
        contour path = paths->list.items[index];
        contours_clear(scratch);
        TRY(contours_add(mesh->owner, scratch, paths->points.items + path.first, path.count, false));
        for (uint32_t i = 0; i < path.count; i++) {
            scratch->points.items[i].at = xy_add(scratch->points.items[i].at, shape_path_shift(layer));
        }
        TRY(mesh_path(mesh, (rim_path){scratch->points.items, path.count, false}));
    }
    return TSZ_OK;
}

static bool has_rim_art(const design_data *data, uint32_t layer)
{
    const tsz_shape_edge *edges = design_items(data, DESIGN_EDGES);
    const tsz_shape_corner *corners = design_items(data, DESIGN_CORNERS);
    bool found = false;
    for (uint32_t i = 0; i < data->counts[DESIGN_EDGES]; i++) {
        found |= edges[i].layer == layer;
    }
    for (uint32_t i = 0; i < data->counts[DESIGN_CORNERS]; i++) {
        found |= corners[i].layer == layer;
    }
    return found;
}

static tsz_status mesh_layers(mesher *mesh, contours *scratch)
{
    built_layer *layer;
    TRY(shape_get_layer(mesh->owner, mesh->shape, TSZ_SHAPE_COLLIDER, &layer));
    size_t rim_points = 0;
    for (uint32_t i = 0; i < mesh->design->counts[DESIGN_LAYERS]; i++) {
        TRY(shape_get_layer(mesh->owner, mesh->shape, (int32_t)i, &layer));
        rim_points += layer->region.rim.points.count;
    }
    // Two for each point of a fine fill, and some for the coarse one.
    TRY(mesher_reserve(mesh, rim_points * 5 / 2));
    for (mesh->layer = 0; mesh->layer < mesh->design->counts[DESIGN_LAYERS]; mesh->layer++) {
        TRY(shape_get_layer(mesh->owner, mesh->shape, (int32_t)mesh->layer, &layer));
        TRY(mesh_fill(mesh, &layer->region));
        if (has_rim_art(mesh->design, mesh->layer)) {
            TRY(mesh_rim_art(mesh, layer, scratch));
        }
        if (mesh->layer == 0) {
            TRY(mesh_details(mesh, layer));
        }
    }
    return TSZ_OK;
}

static tsz_status pack(const mesher *mesh, const shape_mesh **packed)
{
    size_t head_size = sizeof(shape_mesh) + mesh->parts.count * sizeof(mesh_part);
    size_t vertex_size = mesh->vertices.count * sizeof(shape_vertex);
    size_t size = head_size + vertex_size;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        size += mesh->parts.items[i].indices.count * sizeof(uint32_t);
    }
    shape_mesh *made = memory_uninitialized(mesh->owner, size, 1);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    shape_vertex *vertices = (shape_vertex *)((char *)made + head_size);
    *made = (shape_mesh){.box = mesh->box,
                         .coarse_error = mesh->coarse_error,
                         .vertices = vertices,
                         .vertex_count = (uint32_t)mesh->vertices.count};
    if (vertex_size) {
        memcpy(vertices, mesh->vertices.items, vertex_size);
    }
    uint32_t *indices = (uint32_t *)(vertices + made->vertex_count);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const growing_part *part = &mesh->parts.items[i];
        if (part->indices.count) {
            memcpy(indices, part->indices.items, part->indices.count * sizeof(uint32_t));
            made->parts[made->part_count++] = (mesh_part){part->key, (uint32_t)part->indices.count, indices};
            indices += part->indices.count;
        }
    }
    *packed = made;
    return TSZ_OK;
}

tsz_status shape_mesh_build(owner *owner, shape *of, const shape_mesh **built)
{
    mesher mesh = {.owner = owner, .shape = of, .design = of->data, .box = xy_box_empty()};
    contours scratch = {0};
    tsz_status status = mesh_layers(&mesh, &scratch);
    if (status == TSZ_OK) {
        status = pack(&mesh, built);
    }
    contours_free(&scratch);
    for (size_t i = 0; i < mesh.parts.count; i++) {
        ARRAY_FREE(&mesh.parts.items[i].indices);
    }
    ARRAY_FREE(&mesh.parts);
    ARRAY_FREE(&mesh.vertices);
    return status;
}

bounds shape_mesh_bounds(const shape_mesh *mesh, const transform *plane)
{
    if (xy_box_is_empty(mesh->box)) {
        return bounds_empty();
    }
    bounds flat = {{mesh->box.low.x, mesh->box.low.y, 0}, {mesh->box.high.x, mesh->box.high.y, 0}};
    return transform_bounds(plane, &flat);
}
