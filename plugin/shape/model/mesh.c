// Builds a shape's meshes, layer by layer, and packs each into one block.
#include "shape/model/mesher.h"

#include <string.h>

#include "shape/model/art_runs.h"
#include "shape/model/clip.h"

// The coarse fill strays by this share of the shape's size.
#define COARSE_SHARE (1.0 / 256)
// A soft rim's mitres are at most this much longer than its softness.
#define SOFT_MITRE 1.02

static tsz_status mesh_path(mesher *mesh, rim_path path)
{
    TRY(mesh_edges(mesh, path, true));
    TRY(mesh_edges(mesh, path, false));
    return mesh_corners(mesh, path);
}

// A ring that leaves a chunk starts outside it, so that its start cuts no run of art in two.
static uint32_t ring_start(const mesher *mesh, const contour_point *points, uint32_t count)
{
    for (uint32_t i = 0; mesh->base && i < count; i++) {
        if (!box_holds(mesh->clip, points[i].at)) {
            return i;
        }
    }
    return art_start(mesh->geometry->space.basis, points, count);
}

static tsz_status mesh_rings(mesher *mesh, built_layer *layer, contours *scratch)
{
    const contours *rim = &layer->region.rim;
    for (size_t index = 0; index < rim->list.count; index++) {
        contour ring = rim->list.items[index];
        if (mesh->base && !xy_boxes_meet(contour_box(rim->points.items + ring.first, ring.count), mesh->clip)) {
            continue;
        }
        contours_clear(scratch);
        // Twice over, so that it can start anywhere.
        TRY(contours_add(mesh->owner, scratch, rim->points.items + ring.first, ring.count, true));
        TRY(contours_add(mesh->owner, scratch, rim->points.items + ring.first, ring.count, true));
        uint32_t start = ring_start(mesh, scratch->points.items, ring.count);
        TRY(mesh_path(mesh, (rim_path){scratch->points.items + start, ring.count, true, layer, 0}));
    }
    return TSZ_OK;
}

static tsz_status mesh_roads(mesher *mesh, built_layer *layer, contours *scratch)
{
    const contours *lines = &mesh->geometry->roads.lines;
    for (uint32_t index = 0; index < lines->list.count; index++) {
        contour line = lines->list.items[index];
        contours_clear(scratch);
        TRY(contours_add(mesh->owner, scratch, lines->points.items + line.first, line.count, false));
        for (uint32_t i = 0; i < line.count; i++) {
            scratch->points.items[i].at = xy_add(scratch->points.items[i].at, layer_path_shift(layer));
        }
        TRY(mesh_path(mesh, (rim_path){scratch->points.items, line.count, false, layer, index}));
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

static tsz_status get_layer(const mesher *mesh, built_layer **layer)
{
    return geometry_get_layer(mesh->owner, mesh->geometry, (int32_t)mesh->layer, layer);
}

static bool has_fill(const mesher *mesh)
{
    return design_layer(mesh->design, mesh->layer)->fill[3] > 0;
}

// A chunk has no coarse fill of its own, since a simplified rim would not meet that of the next chunk.
static tsz_status mesh_chunk_fill(mesher *mesh, const built_layer *layer)
{
    region within;
    TRY(clip_region(mesh->owner, &layer->region, mesh->clip, mesh->geometry->space.precision, &within));
    const tsz_status status = mesh_fill(mesh, &within);
    region_free(&within);
    return status;
}

static tsz_status add_layer(mesher *mesh, mesh_kind kind, bool has_land, contours *scratch)
{
    built_layer *layer;
    if (kind == MESH_RIM_ART && has_rim_art(mesh->design, mesh->layer)) {
        TRY(get_layer(mesh, &layer));
        if (has_land) {
            TRY(mesh_rings(mesh, layer, scratch));
        }
        return mesh_roads(mesh, layer, scratch);
    }
    if (kind == MESH_DETAILS && mesh->layer == 0) {
        TRY(get_layer(mesh, &layer));
        return mesh_details(mesh, layer);
    }
    if (kind > MESH_FINE_FILL || !has_land || !has_fill(mesh)) {
        return TSZ_OK;
    }
    TRY(get_layer(mesh, &layer));
    if (mesh->base) {
        return mesh_chunk_fill(mesh, layer);
    }
    return kind == MESH_FINE_FILL ? mesh_fill(mesh, &layer->region)
                                  : mesh_coarse_fill(mesh, &layer->region, shape_coarse_error(mesh->geometry));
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
    *made = (shape_mesh){
        .box = mesh->box, .window = mesh->window, .vertices = vertices, .vertex_count = (uint32_t)mesh->vertices.count};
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

static tsz_status build(mesher mesh, mesh_kind kind, bool has_land, const shape_mesh **built)
{
    contours scratch = {0};
    tsz_status status = TSZ_OK;
    for (; status == TSZ_OK && mesh.layer < mesh.design->counts[DESIGN_LAYERS]; mesh.layer++) {
        status = add_layer(&mesh, kind, has_land, &scratch);
    }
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

tsz_status shape_mesh_build(owner *owner, shape_geometry *geometry, mesh_kind kind, xy_box window,
                            const shape_mesh **built)
{
    TRY(geometry_build(owner, geometry));
    mesher mesh = mesher_start(owner, geometry);
    mesh.window = window;
    return build(mesh, kind, !geometry->carving, built);
}

tsz_status chunk_mesh_build(owner *owner, shape_geometry *base, land_chunk *chunk, mesh_kind kind,
                            const shape_mesh **built)
{
    mesher mesh = mesher_start(owner, &chunk->geometry);
    mesh.base = base;
    mesh.clip = chunk->box;
    return build(mesh, kind, true, built);
}

tsz_status shape_measure(owner *owner, shape_geometry *geometry, xy_box *box, const shape_mesh **art)
{
    TRY(geometry_build(owner, geometry));
    mesher mesh = mesher_start(owner, geometry);
    built_layer *layer;
    size_t filled_points = 0;
    for (; mesh.layer < mesh.design->counts[DESIGN_LAYERS]; mesh.layer++) {
        TRY(get_layer(&mesh, &layer));
        if (has_fill(&mesh)) {
            xy_box filled = contour_box(layer->region.rim.points.items, layer->region.rim.points.count);
            double softness = design_layer(mesh.design, mesh.layer)->softness;
            mesh.box = xy_box_unite(mesh.box, xy_box_grow(filled, SOFT_MITRE * softness));
            filled_points += layer->region.rim.points.count;
        }
        if (mesh.layer == 0) {
            measure_details(&mesh, layer);
        }
    }
    TRY(geometry_check_points(owner, geometry, filled_points));
    TRY(build(mesher_start(owner, geometry), MESH_RIM_ART, true, art));
    *box = xy_box_unite(mesh.box, (*art)->box);
    return TSZ_OK;
}

double shape_coarse_error(const shape_geometry *geometry)
{
    return COARSE_SHARE * geometry->size;
}
