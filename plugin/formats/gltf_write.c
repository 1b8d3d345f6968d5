// A mesh that came from no file, or has changed, as the GLB file that a save writes for it.
#include <string.h>

#include "formats/gltf.h"
#include "formats/image_file.h"

static const struct {
    const char *name;
    const char *type;
    size_t offset;
} attributes[] = {{"POSITION", "VEC3", offsetof(tsz_mesh_vertex, position)},
                  {"NORMAL", "VEC3", offsetof(tsz_mesh_vertex, normal)},
                  {"TEXCOORD_0", "VEC2", offsetof(tsz_mesh_vertex, uv)},
                  {"COLOR_0", "VEC4", offsetof(tsz_mesh_vertex, color)}};

typedef struct glb_writer {
    writer json;
    byte_array binary;
    hash_map image_numbers; // by handle, from 1
} glb_writer;

// Adds an object to a list of the file, which it makes when it is first needed, since none may be empty.
static json_object *add_entry(glb_writer *glb, const char *key, double *index)
{
    json_object *list = json_object_object_get(glb->json.root, key);
    list = list ? list : write_array(&glb->json, glb->json.root, key);
    *index = list ? (double)json_object_array_length(list) : 0;
    return write_object(&glb->json, list, NULL);
}

static tsz_status pad(owner *owner, byte_array *bytes, uint8_t padding)
{
    while (bytes->count % 4 != 0) {
        TRY(ARRAY_PUSH(owner, bytes, padding));
    }
    return TSZ_OK;
}

// Makes a view of the binary chunk from `start` to its end.
static json_object *add_view(glb_writer *glb, size_t start, double *index)
{
    json_object *view = add_entry(glb, "bufferViews", index);
    write_double(&glb->json, view, "buffer", 0);
    write_double(&glb->json, view, "byteOffset", (double)start);
    write_double(&glb->json, view, "byteLength", (double)(glb->binary.count - start));
    writer_check(&glb->json, pad(glb->json.owner, &glb->binary, 0));
    return view;
}

static json_object *add_accessor(glb_writer *glb, double view, size_t offset, const char *type, size_t count,
                                 double *index)
{
    json_object *accessor = add_entry(glb, "accessors", index);
    write_double(&glb->json, accessor, "bufferView", view);
    write_double(&glb->json, accessor, "byteOffset", (double)offset);
    write_double(&glb->json, accessor, "componentType", strcmp(type, "SCALAR") == 0 ? GLTF_UNSIGNED_INT : GLTF_FLOAT);
    write_string(&glb->json, accessor, "type", type);
    write_double(&glb->json, accessor, "count", (double)count);
    return accessor;
}

// Their accessors are the first, in the order of `attributes`.
static tsz_status write_vertices(glb_writer *glb, const mesh_geometry *geometry)
{
    float box[2][3] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        tsz_mesh_vertex vertex = mesh_vertex_unpack(&geometry->vertices[i]);
        for (int axis = 0; axis < 3; axis++) {
            vertex.color[axis] = (float)gltf_from_srgb(vertex.color[axis]);
            box[0][axis] = fminf(box[0][axis], vertex.position[axis]);
            box[1][axis] = fmaxf(box[1][axis], vertex.position[axis]);
        }
        TRY(ARRAY_APPEND(glb->json.owner, &glb->binary, (const uint8_t *)&vertex, sizeof vertex));
    }
    double view;
    double index;
    json_object *interleaved = add_view(glb, 0, &view);
    write_double(&glb->json, interleaved, "byteStride", sizeof(tsz_mesh_vertex));
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        json_object *accessor =
            add_accessor(glb, view, attributes[i].offset, attributes[i].type, geometry->vertex_count, &index);
        if (i == 0) {
            write_floats(&glb->json, accessor, "min", box[0], 3);
            write_floats(&glb->json, accessor, "max", box[1], 3);
        }
    }
    return glb->json.status;
}

static tsz_status write_texture(glb_writer *glb, const tsz_mesh_part *part, double *index)
{
    writer *json = &glb->json;
    if (!hash_map_get_int(&glb->image_numbers, part->image)) {
        const size_t start = glb->binary.count;
        double view;
        TRY(encode_image(json, slots_find(&json->scene->slots, part->image), &glb->binary));
        add_view(glb, start, &view);
        json_object *picture = add_entry(glb, "images", index);
        write_double(json, picture, "bufferView", view);
        write_string(json, picture, "mimeType", "image/png");
        TRY(hash_map_set_int(json->owner, &glb->image_numbers, part->image, (uint32_t)*index + 1));
    }
    json_object *sampler = add_entry(glb, "samplers", index);
    write_double(json, sampler, "magFilter", part->smooth ? GLTF_LINEAR : GLTF_NEAREST);
    write_double(json, sampler, "wrapS", part->repeat ? GLTF_REPEAT : GLTF_CLAMP_TO_EDGE);
    write_double(json, sampler, "wrapT", part->repeat ? GLTF_REPEAT : GLTF_CLAMP_TO_EDGE);
    json_object *texture = add_entry(glb, "textures", index);
    write_double(json, texture, "sampler", *index);
    write_double(json, texture, "source", hash_map_get_int(&glb->image_numbers, part->image) - 1);
    return json->status;
}

static tsz_status write_material(glb_writer *glb, const tsz_mesh_part *part, double *index)
{
    writer *json = &glb->json;
    json_object *material = add_entry(glb, "materials", index);
    json_object *surface = write_object(json, material, "pbrMetallicRoughness");
    json_object *color = write_array(json, surface, "baseColorFactor");
    for (int i = 0; i < 4; i++) {
        write_double(json, color, NULL, i < 3 ? gltf_from_srgb(part->color[i]) : part->color[i]);
    }
    write_double(json, surface, "metallicFactor", 0);
    write_bool(json, material, "doubleSided", part->double_sided);
    if (part->alpha_cutoff > 0) {
        write_string(json, material, "alphaMode", "MASK");
        write_float(json, material, "alphaCutoff", part->alpha_cutoff);
    }
    if (part->image) {
        double texture;
        TRY(write_texture(glb, part, &texture));
        write_double(json, write_object(json, surface, "baseColorTexture"), "index", texture);
    }
    return json->status;
}

static tsz_status write_content(glb_writer *glb, const mesh *written)
{
    writer *json = &glb->json;
    const mesh_geometry *geometry = written->geometry;
    write_json(json, json->root, "asset", "{\"version\": \"2.0\", \"generator\": \"tsuzura\"}");
    write_json(json, json->root, "scenes", "[{\"nodes\": [0]}]");
    write_json(json, json->root, "nodes", "[{\"mesh\": 0}]");
    write_double(json, json->root, "scene", 0);
    TRY(write_vertices(glb, geometry));
    const size_t start = glb->binary.count;
    double view;
    double index;
    TRY(ARRAY_APPEND(json->owner, &glb->binary, (const uint8_t *)geometry->indices,
                     geometry->index_count * sizeof(uint32_t)));
    add_view(glb, start, &view);
    json_object *primitives = write_array(json, add_entry(glb, "meshes", &index), "primitives");
    for (size_t i = 0, first = 0; i < written->part_count; first += 3 * (size_t)written->parts[i++].triangles) {
        json_object *primitive = write_object(json, primitives, NULL);
        json_object *named = write_object(json, primitive, "attributes");
        for (size_t k = 0; k < COUNT_OF(attributes); k++) {
            write_double(json, named, attributes[k].name, (double)k);
        }
        add_accessor(glb, view, first * sizeof(uint32_t), "SCALAR", 3 * (size_t)written->parts[i].triangles, &index);
        write_double(json, primitive, "indices", index);
        TRY(write_material(glb, &written->parts[i], &index));
        write_double(json, primitive, "material", index);
    }
    write_double(json, add_entry(glb, "buffers", &index), "byteLength", (double)glb->binary.count);
    return json->status;
}

static tsz_status write_container(glb_writer *glb, byte_array *bytes)
{
    owner *owner = glb->json.owner;
    size_t length;
    const char *text = json_object_to_json_string_length(glb->json.root, JSON_C_TO_STRING_PLAIN, &length);
    if (!text) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    const size_t padded = (length + 3) / 4 * 4;
    const size_t size = GLB_HEADER_SIZE + 2 * GLB_CHUNK_HEADER_SIZE + padded + glb->binary.count;
    if (size > FILE_SIZE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a mesh's file of %zu bytes would be too large to load", size);
    }
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)size, (uint32_t)padded, GLB_JSON_CHUNK};
    const uint32_t binary_header[] = {(uint32_t)glb->binary.count, GLB_BINARY_CHUNK};
    TRY(ARRAY_APPEND(owner, bytes, (const uint8_t *)header, sizeof header));
    TRY(ARRAY_APPEND(owner, bytes, (const uint8_t *)text, length));
    TRY(pad(owner, bytes, ' '));
    TRY(ARRAY_APPEND(owner, bytes, (const uint8_t *)binary_header, sizeof binary_header));
    return ARRAY_APPEND(owner, bytes, glb->binary.items, glb->binary.count);
}

// Adding 0 makes a negative zero positive, as reading does.
static uint64_t digest_floats(uint64_t digest, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        digest = hash_bytes(digest, &(float){numbers[i] + 0.0f}, sizeof(float));
    }
    return digest;
}

static tsz_status write_digest(writer *writer, const mesh *written, byte_array *bytes)
{
    const mesh_geometry *geometry = written->geometry;
    uint64_t digest = hash_bytes(0, geometry->indices, geometry->index_count * sizeof(uint32_t));
    for (const mesh_vertex *at = geometry->vertices; at < geometry->vertices + geometry->vertex_count; at++) {
        digest = digest_floats(digest_floats(digest_floats(digest, at->position, 3), at->normal, 3), at->uv, 2);
        digest = hash_bytes(digest, at->color, sizeof at->color);
    }
    for (const tsz_mesh_part *part = written->parts; part < written->parts + written->part_count; part++) {
        const uint32_t numbers[] = {part->triangles, part->double_sided, part->image && part->smooth,
                                    part->image && part->repeat};
        digest = digest_floats(digest_floats(digest, part->color, 4), &part->alpha_cutoff, 1);
        digest = hash_bytes(digest, numbers, sizeof numbers);
        if (part->image) {
            TRY(encode_image(writer, slots_find(&writer->scene->slots, part->image), bytes));
        }
    }
    return ARRAY_APPEND(writer->owner, bytes, (const uint8_t *)&digest, sizeof digest);
}

tsz_status encode_mesh(writer *writer, const object *encoded, byte_array *bytes)
{
    if (writer->comparing) {
        return write_digest(writer, (const mesh *)encoded, bytes);
    }
    glb_writer glb = {.json = {.scene = writer->scene, .owner = writer->owner, .root = json_object_new_object()}};
    tsz_status status = glb.json.root ? write_content(&glb, (const mesh *)encoded)
                                      : FAIL(writer->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    if (status == TSZ_OK) {
        status = write_container(&glb, bytes);
    }
    writer_free(&glb.json);
    ARRAY_FREE(&glb.binary);
    hash_map_free(&glb.image_numbers);
    return status;
}
