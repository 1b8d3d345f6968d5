#include "shape/model/mesher.h"

#include "shape/model/clip.h"

// Enough for most small shapes, so that their vertices are never moved.
enum { FIRST_CAPACITY = 1024 };

mesher mesher_start(owner *owner, shape_geometry *geometry)
{
    return (mesher){.owner = owner,
                    .geometry = geometry,
                    .clip = EVERYWHERE,
                    .design = geometry->design,
                    .box = xy_box_empty(),
                    .vertex_limit = snapshot_vertex_limit(&geometry->from)};
}

tsz_status mesher_part(mesher *mesh, mesh_stage stage, uint32_t first_picture, uint32_t second_picture,
                       uint32_array **indices)
{
    const design_picture *pictures = mesh->design->pictures;
    mesh_key key =
        mesh_key_make(mesh->layer, stage, pictures[first_picture].first_alike, pictures[second_picture].first_alike);
    size_t index = mesh->parts.count;
    while (index > 0 && mesh->parts.items[index - 1].key != key) {
        index--;
    }
    if (index == 0) {
        TRY(ARRAY_PUSH(mesh->owner, &mesh->parts, (growing_part){.key = key}));
        index = mesh->parts.count;
    }
    *indices = &mesh->parts.items[index - 1].indices;
    return TSZ_OK;
}

tsz_status mesher_grow(mesher *mesh, size_t added)
{
    if (mesh->vertices.count + added > mesh->vertex_limit) {
        return FAIL(mesh->owner, TSZ_OVER_LIMIT,
                    "the shape's mesh is over its limit of %zu vertices; raise the tolerance", mesh->vertex_limit);
    }
    size_t wanted = mesh->vertices.count + added;
    return ARRAY_RESERVE(mesh->owner, &mesh->vertices, wanted > FIRST_CAPACITY ? wanted : FIRST_CAPACITY);
}

tsz_status mesher_join_pairs(mesher *mesh, uint32_array *indices, uint32_t first, uint32_t second)
{
    const uint32_t quad[6] = {first, first + 1, second, second, first + 1, second + 1};
    TRY(ARRAY_RESERVE(mesh->owner, indices, indices->count + COUNT_OF(quad)));
    for (size_t i = 0; i < COUNT_OF(quad); i++) {
        indices->items[indices->count++] = quad[i];
    }
    return TSZ_OK;
}
