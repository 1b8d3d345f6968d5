// Static meshes in glTF 2.0 (Khronos), as JSON or as GLB. The rest of the plugin calls only the first two functions.
#ifndef FORMATS_GLTF_H
#define FORMATS_GLTF_H

#include "formats/object_format.h"
#include "scene/mesh.h"

// A source_reader.
tsz_status read_gltf_file(loader *loader, source *file, tsz_handle *handle);
// As `encode` of an object_format: a GLB file with the mesh's images in it.
tsz_status encode_mesh(writer *writer, const object *encoded, byte_array *bytes);

// The numbers that glTF takes from GL.
enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_NEAREST = 9728,
    GLTF_LINEAR = 9729,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
};

// A GLB file is a header and then chunks, each with a length and a type. All numbers are little-endian.
enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

// ---- gltf_data.c ----

// A file that is being read.
typedef struct gltf {
    loader *loader;
    node root;
    span binary_chunk;
    ARRAY(byte_array) buffers; // by index; each is read when it is first needed
    uint32_array images;       // their handles by index, or 0
} gltf;

// Close it after a failure too. It may not be moved.
tsz_status gltf_open(loader *loader, source *file, gltf *opened);
void gltf_close(gltf *closed);

// An element of one of the file's lists, such as "accessors". It may not be moved.
typedef struct gltf_entry {
    node list;
    node at;
} gltf_entry;

// Finds the entry whose index `reference` holds.
tsz_status gltf_follow(const gltf *file, const node *reference, const char *list, gltf_entry *entry);

// These leave the value as it is if the object lacks the key.
tsz_status gltf_integer(const node *parent, const char *key, int64_t most, int64_t *value);
tsz_status gltf_numbers(const node *parent, const char *key, size_t count, double *values);
tsz_status gltf_bool(const node *parent, const char *key, bool *value);

// An accessor's elements. Floats hold every index up to the limit on vertices exactly.
typedef struct gltf_elements {
    float_array numbers;
    size_t count;
    size_t width; // numbers in an element
} gltf_elements;

// Refuses one with more than `most_elements`, or whose elements have fewer than `least_width` numbers.
tsz_status gltf_read_accessor(gltf *file, const node *reference, size_t least_width, size_t most_elements,
                              gltf_elements *elements);

tsz_status gltf_read_image(gltf *file, const node *reference, tsz_image *handle);

// ---- gltf_material.c ----

typedef struct gltf_material {
    tsz_mesh_part part;
    int64_t uv_set;
    double uv_transform[2][3]; // its rows
} gltf_material;

// A reference without a value gives the default material.
tsz_status gltf_read_material(gltf *file, const node *reference, gltf_material *material);

// glTF's colours are linear.
static inline double gltf_to_srgb(double linear)
{
    return linear >= 1 ? 1 : linear > 0.0031308 ? 1.055 * pow(linear, 1 / 2.4) - 0.055 : 12.92 * fmax(linear, 0);
}

static inline double gltf_from_srgb(double srgb)
{
    return srgb >= 1 ? 1 : srgb > 12.92 * 0.0031308 ? pow((srgb + 0.055) / 1.055, 2.4) : srgb / 12.92;
}

#endif
