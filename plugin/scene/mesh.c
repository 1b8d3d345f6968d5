// The public calls on meshes.
#include "scene/mesh.h"

#include <string.h>

#include "base/matrix.h"
#include "scene/keys.h"

#define PART(member, type) FIELD(tsz_mesh_part, member, type)

static const field part_rows[] = {
    {PART(triangles, UINT), .maximum = TSZ_MESH_TRIANGLE_LIMIT,
     .help = "How many triangles it has. The last part takes all that are left."},
    {PART(color, COLOR), .initial = {1, 1, 1, 1}, .help = "Multiplies the vertices' colours."},
    {PART(image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "Multiplies the vertices' colours."},
    {PART(smooth, BOOL), .initial = {1}, .help = "Whether the image is filtered."},
    {PART(repeat, BOOL), .initial = {1}, .help = "Whether the image repeats outside 0 to 1."},
    {PART(double_sided, BOOL), .help = "Whether triangles also show from behind."},
    {PART(alpha_cutoff, FLOAT), .maximum = 1, .help = "What has less alpha than this is cut out."},
};

const field_table mesh_part_fields = FIELD_TABLE(tsz_mesh_part, part_rows);

// ---- Geometry ----

static tsz_status check_indices(owner *owner, uint32_t vertex_count, const uint32_t *indices, uint32_t index_count)
{
    if (vertex_count > TSZ_MESH_VERTEX_LIMIT || index_count / 3 > TSZ_MESH_TRIANGLE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u vertices and %u triangles are over a mesh's limits of %d and %d",
                    vertex_count, index_count / 3, TSZ_MESH_VERTEX_LIMIT, TSZ_MESH_TRIANGLE_LIMIT);
    }
    if (index_count == 0 || index_count % 3 != 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a mesh needs triangles of three indices each, but has %u indices",
                    index_count);
    }
    TRY(REQUIRE(owner, indices));
    for (uint32_t i = 0; i < index_count; i++) {
        if (indices[i] >= vertex_count) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "indices[%u] is %u, but there are %u vertices", i, indices[i],
                        vertex_count);
        }
    }
    return TSZ_OK;
}

static bool all_within(const float *numbers, size_t count, float least, float most)
{
    bool within = true;
    for (size_t i = 0; i < count; i++) {
        within &= numbers[i] >= least && numbers[i] <= most;
    }
    return within;
}

static tsz_status take_vertex(owner *owner, const tsz_mesh_vertex *given, uint32_t index, mesh_vertex *taken)
{
    const float limit = TSZ_MESH_COORDINATE_LIMIT;
    if (!all_within(given->position, 3, -limit, limit) || !all_within(given->normal, 3, -limit, limit) ||
        !all_within(given->uv, 2, -limit, limit)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "vertex %u has a number that is not finite, or lies past %d from 0", index,
                    TSZ_MESH_COORDINATE_LIMIT);
    }
    if (!all_within(given->color, 4, 0, 1)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the colour of vertex %u has a channel outside 0 to 1", index);
    }
    memcpy(taken->position, given->position, sizeof taken->position);
    memcpy(taken->normal, given->normal, sizeof taken->normal);
    memcpy(taken->uv, given->uv, sizeof taken->uv);
    for (int i = 0; i < 4; i++) {
        taken->color[i] = (uint8_t)lroundf(given->color[i] * 255);
    }
    return TSZ_OK;
}

// Adds a triangle's normal, weighted by its area, to those of its corners that were given none.
static void share_normal(mesh_geometry *geometry, const tsz_mesh_vertex *given, const uint32_t corners[3])
{
    double edges[2][3];
    double normal[3];
    for (int axis = 0; axis < 3; axis++) {
        edges[0][axis] = (double)given[corners[1]].position[axis] - given[corners[0]].position[axis];
        edges[1][axis] = (double)given[corners[2]].position[axis] - given[corners[0]].position[axis];
    }
    vector_cross(edges[0], edges[1], normal);
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3 && all_within(given[corners[i]].normal, 3, 0, 0); axis++) {
            geometry->vertices[corners[i]].normal[axis] += (float)normal[axis];
        }
    }
}

// One that is a unit vector already keeps its bits, so that a saved mesh loads as it was.
static void normalize_normal(float normal[3])
{
    double unit[3] = {normal[0], normal[1], normal[2]};
    const double length = vector_normalize(unit);
    for (int axis = 0; axis < 3 && fabs(length - 1) > 1e-5; axis++) {
        normal[axis] = length > 0 ? (float)unit[axis] : (float)(axis == 1);
    }
}

static tsz_status fill_geometry(owner *owner, mesh_geometry *geometry, const tsz_mesh_vertex *vertices)
{
    bool colored = false;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        TRY(take_vertex(owner, &vertices[i], i, &geometry->vertices[i]));
        colored |= memcmp(geometry->vertices[i].color, (uint8_t[4]){0}, 4) != 0;
    }
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        const float *position = vertices[geometry->indices[i]].position;
        bounds_add(&geometry->box, (double[3]){position[0], position[1], position[2]});
        if (i % 3 == 0) {
            share_normal(geometry, vertices, &geometry->indices[i]);
        }
    }
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        normalize_normal(geometry->vertices[i].normal);
        if (!colored) {
            memset(geometry->vertices[i].color, 255, 4);
        }
    }
    return TSZ_OK;
}

// ---- Parts ----

static void use_images(tsz_scene *scene, mesh *user, void (*use)(object *resource))
{
    for (uint32_t i = 0; i < user->part_count; i++) {
        use(slots_find(&scene->slots, user->parts[i].image));
    }
}

static tsz_status check_part(tsz_scene *scene, tsz_mesh_part *part, bool is_last, uint32_t *triangles_left)
{
    object *picture;
    TRY(check_reserved(&scene->owner, mesh_part_fields.name, part->reserved));
    TRY(scene_lookup_optional(scene, part->image, TSZ_KIND_IMAGE, &picture));
    if (is_last) {
        part->triangles = *triangles_left;
    } else if (part->triangles == 0 || part->triangles >= *triangles_left) {
        return FAIL(&scene->owner, TSZ_BAD_ARGUMENT,
                    "it takes %u of the %u triangles that are left, but each part needs one", part->triangles,
                    *triangles_left);
    }
    *triangles_left -= part->triangles;
    return TSZ_OK;
}

static tsz_status set_parts(tsz_scene *scene, mesh *changed, const tsz_mesh_part *given, uint32_t count)
{
    owner *owner = &scene->owner;
    if (count == 0 || count > TSZ_MESH_PART_LIMIT) {
        return FAIL(owner, count == 0 ? TSZ_BAD_ARGUMENT : TSZ_OVER_LIMIT, "a mesh has 1 to %d parts, but is given %u",
                    TSZ_MESH_PART_LIMIT, count);
    }
    tsz_mesh_part *parts = memory_uninitialized(owner, count, sizeof *parts);
    if (!parts) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status =
        fields_update_list(owner, &mesh_part_fields, "parts", given, count, changed->parts, changed->part_count, parts);
    for (uint32_t i = 0, left = changed->geometry->index_count / 3; i < count && status == TSZ_OK; i++) {
        status = check_part(scene, &parts[i], i + 1 == count, &left);
        if (status != TSZ_OK) {
            owner_prefix(owner, "parts[%u]: ", i);
        }
    }
    if (status != TSZ_OK) {
        memory_release(parts);
        return status;
    }
    mesh before = *changed;
    changed->parts = parts;
    changed->part_count = count;
    use_images(scene, changed, object_use);
    use_images(scene, &before, object_unuse);
    memory_release(before.parts);
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

// ---- The resource ----

static void destroy(object *destroyed)
{
    mesh *held = (mesh *)destroyed;
    use_images((tsz_scene *)((char *)destroyed->world - offsetof(tsz_scene, world)), held, object_unuse);
    memory_release(held->parts);
    memory_release(held->geometry);
}

static const object_class mesh_class = {.kind = TSZ_KIND_MESH, .destroy = destroy};

static tsz_status fill_mesh(tsz_scene *scene, mesh *made, const tsz_mesh_vertex *vertices, uint32_t vertex_count,
                            const uint32_t *indices, uint32_t index_count)
{
    const size_t index_bytes = index_count * sizeof *indices;
    mesh_geometry *geometry =
        memory_uninitialized(&scene->owner, sizeof *geometry + vertex_count * sizeof(mesh_vertex) + index_bytes, 1);
    if (!geometry) {
        return TSZ_OUT_OF_MEMORY;
    }
    made->geometry = geometry;
    geometry->box = bounds_empty();
    geometry->vertex_count = vertex_count;
    geometry->index_count = index_count;
    geometry->indices = memcpy(geometry->vertices + vertex_count, indices, index_bytes);
    TRY(fill_geometry(&scene->owner, geometry, vertices));
    tsz_mesh_part part;
    tsz_mesh_part_init(&part, sizeof part);
    return set_parts(scene, made, &part, 1);
}

static tsz_status create(tsz_scene *scene, const tsz_mesh_vertex *vertices, uint32_t vertex_count,
                         const uint32_t *indices, uint32_t index_count, tsz_mesh *mesh)
{
    TRY(REQUIRE(&scene->owner, mesh));
    TRY(check_indices(&scene->owner, vertex_count, indices, index_count));
    TRY(REQUIRE(&scene->owner, vertices));
    object *added;
    TRY(scene_add(scene, &mesh_class, sizeof(struct mesh), &added));
    tsz_status status = fill_mesh(scene, (struct mesh *)added, vertices, vertex_count, indices, index_count);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *mesh = added->handle;
    return TSZ_OK;
}

tsz_mesh_vertex mesh_vertex_unpack(const mesh_vertex *packed)
{
    tsz_mesh_vertex vertex;
    memcpy(vertex.position, packed->position, sizeof vertex.position);
    memcpy(vertex.normal, packed->normal, sizeof vertex.normal);
    memcpy(vertex.uv, packed->uv, sizeof vertex.uv);
    for (int i = 0; i < 4; i++) {
        vertex.color[i] = (float)packed->color[i] / 255;
    }
    return vertex;
}

static tsz_status get_vertices(owner *owner, const mesh_geometry *geometry, tsz_mesh_vertex *vertices,
                               uint32_t capacity, uint32_t *count)
{
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(owner, vertices));
    }
    for (uint32_t i = 0; i < capacity && i < geometry->vertex_count; i++) {
        vertices[i] = mesh_vertex_unpack(&geometry->vertices[i]);
    }
    *count = geometry->vertex_count;
    return TSZ_OK;
}

void tsz_mesh_part_init(tsz_mesh_part *part, size_t size)
{
    fields_init(&mesh_part_fields, part, size);
}

tsz_status tsz_mesh_create(tsz_scene *scene, const tsz_mesh_vertex *vertices, uint32_t vertex_count,
                           const uint32_t *indices, uint32_t index_count, tsz_mesh *mesh)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, vertices, vertex_count, indices, index_count, mesh));
}

tsz_status tsz_mesh_get_vertices(tsz_scene *scene, tsz_mesh mesh, tsz_mesh_vertex *vertices, uint32_t capacity,
                                 uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, mesh, TSZ_KIND_MESH, &found));
    return scene_leave(scene, get_vertices(&scene->owner, ((struct mesh *)found)->geometry, vertices, capacity, count));
}

tsz_status tsz_mesh_get_indices(tsz_scene *scene, tsz_mesh mesh, uint32_t *indices, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, mesh, TSZ_KIND_MESH, &found));
    const mesh_geometry *geometry = ((struct mesh *)found)->geometry;
    return scene_leave(scene, array_give(&scene->owner, geometry->indices, geometry->index_count, sizeof *indices,
                                         indices, capacity, count));
}

tsz_status tsz_mesh_get_parts(tsz_scene *scene, tsz_mesh mesh, tsz_mesh_part *parts, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, mesh, TSZ_KIND_MESH, &found));
    const struct mesh *held = (struct mesh *)found;
    return scene_leave(scene, fields_give_list(&scene->owner, &mesh_part_fields, held->parts, held->part_count, parts,
                                               capacity, count));
}

tsz_status tsz_mesh_set_parts(tsz_scene *scene, tsz_mesh mesh, const tsz_mesh_part *parts, uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, mesh, TSZ_KIND_MESH, &found));
    return scene_leave(scene, set_parts(scene, (struct mesh *)found, parts, count));
}

KEY_LIST(parts, mesh_part_fields, tsz_mesh_get_parts, tsz_mesh_set_parts)

const key_group mesh_key_groups[] = {{TSZ_KIND_MESH, "parts", &mesh_part_fields, parts_transfer, parts_count}, {0}};
