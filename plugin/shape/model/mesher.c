#include "shape/model/mesher.h"

#include <string.h>

enum { MESH_VERTEX_LIMIT = 16000000 };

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

tsz_status mesher_reserve(mesher *mesh, size_t added)
{
    if (mesh->vertices.count + added > MESH_VERTEX_LIMIT) {
        return FAIL(mesh->owner, TSZ_OVER_LIMIT, "the shape's mesh is over the limit of %d vertices",
                    MESH_VERTEX_LIMIT);
    }
    return ARRAY_RESERVE(mesh->owner, &mesh->vertices, mesh->vertices.count + added);
}

tsz_status mesher_add_vertex(mesher *mesh, xy at, shape_vertex vertex)
{
    TRY(mesher_reserve(mesh, 1));
    shape_vertex *added = mesher_next_vertex(mesh, at);
    memcpy(vertex.at, added->at, sizeof vertex.at);
    *added = vertex;
    return TSZ_OK;
}

tsz_status mesher_join_pairs(mesher *mesh, uint32_array *indices, uint32_t first, uint32_t second)
{
    const uint32_t quad[6] = {first, first + 1, second, second, first + 1, second + 1};
    return ARRAY_APPEND(mesh->owner, indices, quad, COUNT_OF(quad));
}
