// Makes one mesh of a glTF scene: each node's transform is baked into its vertices, and the triangles of one material
// become one part.
#include <stdio.h>
#include <string.h>

#include "base/matrix.h"
#include "formats/gltf.h"

// The first bounds the work of nodes that show one mesh many times over.
enum { PRIMITIVE_LIMIT = 200000, NODE_DEPTH_LIMIT = 64 };
enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct gathered_part {
    int64_t material_index; // -1 for the default
    gltf_material material;
    uint32_array indices;
} gathered_part;

typedef ARRAY(tsz_mesh_vertex) vertex_array;

typedef struct mesh_builder {
    gltf file;
    owner *owner;
    vertex_array vertices;
    ARRAY(gathered_part) parts;
    byte_array visited; // by node
    gltf_elements elements;
    size_t vertices_read;
    size_t triangles;
    size_t primitives;
    bool has_lines;

    // The vertices of the last primitive, which the next of its node often shares.
    vertex_array decoded;
    json_object *decoded_attributes;
    gltf_material decoded_material;
    size_t decoded_start; // in `vertices`, if they have normals
} mesh_builder;

// ---- What is not read ----

static tsz_status check_required_extensions(const node *root)
{
    static const char *const known[] = {"KHR_texture_transform", "KHR_mesh_quantization", "EXT_texture_webp",
                                        "KHR_materials_unlit", "KHR_lights_punctual"};
    node required = node_member(root, "extensionsRequired");
    for (node name = node_element(&required, 0); name.value; name = node_element(&required, name.index + 1)) {
        const char *text;
        bool is_known = false;
        TRY(node_string(&name, &text));
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            is_known |= strcmp(text, known[i]) == 0;
        }
        if (!is_known) {
            const bool compressed = strstr(text, "compression") || strstr(text, "basisu");
            return node_locate_error(&name, FAIL(root->loader->owner, TSZ_UNSUPPORTED,
                                                 "the file needs %.80s, which is not read; export it without %s", text,
                                                 compressed ? "compression" : "that extension"));
        }
    }
    return TSZ_OK;
}

static tsz_status warn_of_motion(const node *root)
{
    static const char *const lists[] = {"animations", "skins"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        node list = node_member(root, lists[i]);
        if (node_element(&list, 0).value) {
            TRY(NODE_WARN(&list, "these are not read, so the mesh keeps its rest pose"));
        }
    }
    node used = node_member(root, "extensionsUsed");
    for (node name = node_element(&used, 0); name.value; name = node_element(&used, name.index + 1)) {
        const char *text;
        TRY(node_string(&name, &text));
        if (strcmp(text, "EXT_mesh_gpu_instancing") == 0) {
            TRY(NODE_WARN(&name, "%s is not read, so each node shows its mesh once", text));
        }
    }
    return TSZ_OK;
}

// ---- Vertices ----

// The columns of the matrix for normals, and the determinant, which is negative where the node mirrors.
static double find_cofactors(const double matrix[16], double cofactors[3][3])
{
    for (size_t i = 0; i < 3; i++) {
        vector_cross(matrix + 4 * ((i + 1) % 3), matrix + 4 * ((i + 2) % 3), cofactors[i]);
    }
    return vector_dot(matrix, cofactors[0]);
}

static void transform_vertices(vertex_array *vertices, const double matrix[16], const gltf_material *material)
{
    double cofactors[3][3];
    const double determinant = find_cofactors(matrix, cofactors);
    // This keeps a unit normal's length under a uniform scale, and its bits under none.
    const double scale = determinant == 0 ? 0 : copysign(pow(fabs(determinant), -2.0 / 3), determinant);
    for (size_t i = 0; i < vertices->count; i++) {
        tsz_mesh_vertex *vertex = &vertices->items[i];
        const tsz_mesh_vertex own = *vertex;
        double position[4];
        matrix_apply(matrix, (double[4]){own.position[0], own.position[1], own.position[2], 1}, position);
        for (int axis = 0; axis < 3; axis++) {
            vertex->position[axis] = (float)position[axis];
            vertex->normal[axis] =
                (float)(scale * (cofactors[0][axis] * own.normal[0] + cofactors[1][axis] * own.normal[1] +
                                 cofactors[2][axis] * own.normal[2]));
            vertex->color[axis] = (float)gltf_to_srgb(own.color[axis]);
        }
        vertex->color[3] = fminf(fmaxf(own.color[3], 0), 1);
        for (int axis = 0; axis < 2; axis++) {
            vertex->uv[axis] = (float)vector_dot(material->uv_transform[axis], (double[3]){own.uv[0], own.uv[1], 1});
        }
    }
}

// Copies `least` to `most` numbers of each element into the member of the decoded vertices at `offset`.
static tsz_status read_attribute(mesh_builder *builder, const node *attributes, const char *name, size_t offset,
                                 size_t least, size_t most)
{
    node reference = node_member(attributes, name);
    gltf_elements *elements = &builder->elements;
    const bool is_first = offset == offsetof(tsz_mesh_vertex, position);
    if (!reference.value && !is_first) {
        return TSZ_OK;
    }
    TRY(gltf_read_accessor(&builder->file, &reference, least, TSZ_MESH_VERTEX_LIMIT - builder->vertices_read,
                           elements));
    for (size_t i = 0; is_first && i < elements->count; i++) {
        TRY(ARRAY_PUSH(builder->owner, &builder->decoded, (tsz_mesh_vertex){.color = {1, 1, 1, 1}}));
    }
    if (elements->count != builder->decoded.count) {
        return NODE_FAIL(&reference, "it has %zu elements, but POSITION has %zu", elements->count,
                         builder->decoded.count);
    }
    for (size_t i = 0; i < elements->count; i++) {
        memcpy((char *)&builder->decoded.items[i] + offset, elements->numbers.items + i * elements->width,
               (elements->width < most ? elements->width : most) * sizeof(float));
    }
    return TSZ_OK;
}

static bool have_same_uv(const gltf_material *a, const gltf_material *b)
{
    bool same = a->uv_set == b->uv_set;
    for (int i = 0; i < 6; i++) {
        same &= a->uv_transform[i / 3][i % 3] == b->uv_transform[i / 3][i % 3];
    }
    return same;
}

static tsz_status decode_vertices(mesh_builder *builder, const node *attributes, const double matrix[16],
                                  const gltf_material *material)
{
    if (json_object_equal(attributes->value, builder->decoded_attributes) &&
        have_same_uv(material, &builder->decoded_material)) {
        return TSZ_OK;
    }
    char uv_name[32];
    snprintf(uv_name, sizeof uv_name, "TEXCOORD_%d", (int)material->uv_set);
    builder->decoded.count = 0;
    TRY(read_attribute(builder, attributes, "POSITION", offsetof(tsz_mesh_vertex, position), 3, 3));
    TRY(read_attribute(builder, attributes, "NORMAL", offsetof(tsz_mesh_vertex, normal), 3, 3));
    TRY(read_attribute(builder, attributes, uv_name, offsetof(tsz_mesh_vertex, uv), 2, 2));
    TRY(read_attribute(builder, attributes, "COLOR_0", offsetof(tsz_mesh_vertex, color), 3, 4));
    transform_vertices(&builder->decoded, matrix, material);
    builder->vertices_read += builder->decoded.count;
    builder->decoded_attributes = attributes->value;
    builder->decoded_material = *material;
    builder->decoded_start = builder->vertices.count;
    if (!node_member(attributes, "NORMAL").value) {
        return TSZ_OK;
    }
    return ARRAY_APPEND(builder->owner, &builder->vertices, builder->decoded.items, builder->decoded.count);
}

// ---- Triangles ----

static tsz_status find_part(mesh_builder *builder, const node *primitive, gathered_part **found)
{
    int64_t index = -1;
    TRY(gltf_integer(primitive, "material", INT32_MAX, &index));
    for (size_t i = 0; i < builder->parts.count; i++) {
        if (builder->parts.items[i].material_index == index) {
            *found = &builder->parts.items[i];
            return TSZ_OK;
        }
    }
    node reference = node_member(primitive, "material");
    if (builder->parts.count == TSZ_MESH_PART_LIMIT) {
        owner_say(builder->owner, "the mesh is over the limit of %d materials", TSZ_MESH_PART_LIMIT);
        node_prefix(&reference);
        return TSZ_OVER_LIMIT;
    }
    TRY(ARRAY_PUSH(builder->owner, &builder->parts, (gathered_part){.material_index = index}));
    *found = &builder->parts.items[builder->parts.count - 1];
    return gltf_read_material(&builder->file, &reference, &(*found)->material);
}

// Where a triangle's corner stands among the primitive's indices.
static size_t corner_place(int64_t mode, size_t triangle, size_t corner)
{
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    }
    return mode == MODE_FAN ? (corner == 2 ? 0 : triangle + 1 + corner) : 3 * triangle + corner;
}

// Triangles without normals are flat, so each gets vertices of its own.
static tsz_status add_corner(mesh_builder *builder, gathered_part *part, size_t index, bool flat)
{
    if (flat) {
        TRY(ARRAY_PUSH(builder->owner, &builder->vertices, builder->decoded.items[index]));
    }
    return ARRAY_PUSH(builder->owner, &part->indices,
                      (uint32_t)(flat ? builder->vertices.count - 1 : builder->decoded_start + index));
}

static tsz_status add_triangles(mesh_builder *builder, const node *primitive, int64_t mode, bool mirrored, bool flat,
                                gathered_part *part)
{
    node reference = node_member(primitive, "indices");
    const gltf_elements *indices = &builder->elements;
    size_t count = builder->decoded.count;
    if (reference.value) {
        TRY(gltf_read_accessor(&builder->file, &reference, 1, 3 * (TSZ_MESH_TRIANGLE_LIMIT - builder->triangles),
                               &builder->elements));
        count = indices->count;
    }
    const size_t triangles = mode == MODE_TRIANGLES ? count / 3 : count > 2 ? count - 2 : 0;
    builder->triangles += triangles;
    if (builder->triangles > TSZ_MESH_TRIANGLE_LIMIT ||
        builder->vertices.count + (flat ? 3 * triangles : 0) > TSZ_MESH_VERTEX_LIMIT) {
        return node_locate_error(primitive, FAIL(builder->owner, TSZ_OVER_LIMIT,
                                                 "the mesh is over the limit of %d triangles or %d vertices",
                                                 TSZ_MESH_TRIANGLE_LIMIT, TSZ_MESH_VERTEX_LIMIT));
    }
    for (size_t i = 0; i < 3 * triangles; i++) {
        const size_t place = corner_place(mode, i / 3, mirrored ? 2 - i % 3 : i % 3);
        const float index = reference.value ? indices->numbers.items[place * indices->width] : (float)place;
        if (!(index >= 0 && index < (float)builder->decoded.count)) {
            return NODE_FAIL(&reference, "index %zu is %.0f, but there are %zu vertices", place, (double)index,
                             builder->decoded.count);
        }
        TRY(add_corner(builder, part, (size_t)index, flat));
    }
    return TSZ_OK;
}

static tsz_status read_primitive(mesh_builder *builder, const node *primitive, const double matrix[16])
{
    if (++builder->primitives > PRIMITIVE_LIMIT) {
        return node_locate_error(primitive, FAIL(builder->owner, TSZ_OVER_LIMIT,
                                                 "the scene is over the limit of %d primitives", PRIMITIVE_LIMIT));
    }
    int64_t mode = MODE_TRIANGLES;
    node attributes = node_member(primitive, "attributes");
    TRY(node_object(&attributes));
    TRY(gltf_integer(primitive, "mode", MODE_FAN, &mode));
    if (mode < MODE_TRIANGLES) {
        const bool is_first = !builder->has_lines;
        builder->has_lines = true;
        return is_first ? NODE_WARN(primitive, "points and lines are left out") : TSZ_OK;
    }
    gathered_part *part;
    double cofactors[3][3];
    TRY(find_part(builder, primitive, &part));
    TRY(decode_vertices(builder, &attributes, matrix, &part->material));
    return add_triangles(builder, primitive, mode, find_cofactors(matrix, cofactors) < 0,
                         !node_member(&attributes, "NORMAL").value, part);
}

static tsz_status read_primitives(mesh_builder *builder, const node *shown, const double matrix[16])
{
    node primitives = node_member(shown, "primitives");
    size_t count;
    TRY(node_array(&primitives, &count));
    builder->decoded_attributes = NULL;
    for (size_t i = 0; i < count; i++) {
        node primitive = node_element(&primitives, i);
        TRY(read_primitive(builder, &primitive, matrix));
    }
    return TSZ_OK;
}

// ---- Nodes ----

static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static tsz_status read_transform(const node *at, double matrix[16])
{
    double turn[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    memcpy(matrix, identity, sizeof identity);
    TRY(gltf_numbers(at, "translation", 3, matrix + 12));
    TRY(gltf_numbers(at, "rotation", 4, turn));
    TRY(gltf_numbers(at, "scale", 3, scale));
    const double square = vector_dot(turn, turn) + turn[3] * turn[3];
    for (size_t i = 0; i < 3; i++) { // each axis, turned by the quaternion
        double once[3];
        double twice[3];
        vector_cross(turn, identity + 4 * i, once);
        vector_cross(turn, once, twice);
        for (size_t k = 0; k < 3; k++) {
            const double turned = square > 0 ? 2 * (turn[3] * once[k] + twice[k]) / square : 0;
            matrix[4 * i + k] = scale[i] * (identity[4 * i + k] + turned);
        }
    }
    return gltf_numbers(at, "matrix", 16, matrix);
}

static tsz_status read_nodes(mesh_builder *builder, const node *references, const double parent[16], int depth)
{
    for (node reference = node_element(references, 0); reference.value;
         reference = node_element(references, reference.index + 1)) {
        gltf_entry entry;
        double matrix[16];
        TRY(gltf_follow(&builder->file, &reference, "nodes", &entry));
        if (builder->visited.items[entry.at.index]++) {
            return NODE_FAIL(&reference, "node %zu is reached twice, but nodes must form trees", entry.at.index);
        }
        if (depth == NODE_DEPTH_LIMIT) {
            return node_locate_error(&reference, FAIL(builder->owner, TSZ_OVER_LIMIT,
                                                      "nodes are nested deeper than the limit of %d", depth));
        }
        TRY(read_transform(&entry.at, matrix));
        matrix_multiply(parent, matrix, matrix);
        node shown = node_member(&entry.at, "mesh");
        if (shown.value) {
            gltf_entry found;
            TRY(gltf_follow(&builder->file, &shown, "meshes", &found));
            // Joints place a skinned mesh, and its node does not.
            TRY(read_primitives(builder, &found.at, node_member(&entry.at, "skin").value ? identity : matrix));
        }
        node children = node_member(&entry.at, "children");
        TRY(read_nodes(builder, &children, matrix, depth + 1));
    }
    return TSZ_OK;
}

// A file without scenes is a library, which shows each of its meshes as it is.
static tsz_status read_scene(mesh_builder *builder)
{
    const node *root = &builder->file.root;
    node nodes = node_member(root, "nodes");
    node scenes = node_member(root, "scenes");
    node chosen = node_member(root, "scene");
    gltf_entry scene = {.at = node_element(&scenes, 0)};
    if (chosen.value) {
        TRY(gltf_follow(&builder->file, &chosen, "scenes", &scene));
    }
    if (scene.at.value) {
        node roots = node_member(&scene.at, "nodes");
        TRY(ARRAY_RESIZE(builder->owner, &builder->visited,
                         node_is(&nodes, json_type_array) ? json_object_array_length(nodes.value) : 0));
        return read_nodes(builder, &roots, identity, 0);
    }
    node meshes = node_member(root, "meshes");
    for (node each = node_element(&meshes, 0); each.value; each = node_element(&meshes, each.index + 1)) {
        TRY(read_primitives(builder, &each, identity));
    }
    return TSZ_OK;
}

// ---- The mesh ----

static tsz_status build(mesh_builder *builder, source *file, uint32_array *indices, tsz_mesh *handle)
{
    loader *loader = builder->file.loader;
    const node *root = &builder->file.root;
    TRY(check_required_extensions(root));
    TRY(warn_of_motion(root));
    TRY(read_scene(builder));
    tsz_mesh_part parts[TSZ_MESH_PART_LIMIT];
    uint32_t count = 0;
    for (size_t i = 0; i < builder->parts.count; i++) {
        const gathered_part *part = &builder->parts.items[i];
        if (part->indices.count > 0) {
            parts[count] = part->material.part;
            parts[count++].triangles = (uint32_t)(part->indices.count / 3);
            TRY(ARRAY_APPEND(loader->owner, indices, part->indices.items, part->indices.count));
        }
    }
    if (count == 0) {
        return NODE_FAIL(root, "its scene has no triangles");
    }
    TRY(node_locate_error(root,
                          tsz_mesh_create(loader->scene, builder->vertices.items, (uint32_t)builder->vertices.count,
                                          indices->items, (uint32_t)indices->count, handle)));
    TRY(node_locate_error(root, tsz_mesh_set_parts(loader->scene, *handle, parts, count)));
    return loader_set_file(loader, *handle, file->path);
}

tsz_status read_gltf_file(loader *loader, source *file, tsz_handle *handle)
{
    mesh_builder builder = {.owner = loader->owner};
    uint32_array indices = {0};
    tsz_status status = gltf_open(loader, file, &builder.file);
    if (status == TSZ_OK) {
        status = build(&builder, file, &indices, handle);
    }
    for (size_t i = 0; i < builder.parts.count; i++) {
        ARRAY_FREE(&builder.parts.items[i].indices);
    }
    ARRAY_FREE(&indices);
    ARRAY_FREE(&builder.parts);
    ARRAY_FREE(&builder.vertices);
    ARRAY_FREE(&builder.decoded);
    ARRAY_FREE(&builder.visited);
    ARRAY_FREE(&builder.elements.numbers);
    gltf_close(&builder.file);
    return status;
}
