/// Meshes: triangles with colours and textures, which a beam bends along its path and a terrain stands on its ground.
/// docs/meshes.md says what is read from a glTF file.
#ifndef TSUZURA_MESH_H
#define TSUZURA_MESH_H

#include "files.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A resource. Its vertices and triangles never change, and each renderer uploads them once.
typedef tsz_handle tsz_mesh;

enum {
    TSZ_MESH_VERTEX_LIMIT = 4000000,
    TSZ_MESH_TRIANGLE_LIMIT = 4000000,
    TSZ_MESH_PART_LIMIT = 256,
    TSZ_MESH_COORDINATE_LIMIT = 1000000000, ///< Of a position or a uv, either way from 0.
};

typedef struct tsz_mesh_vertex {
    float position[3];
    float normal[3]; ///< Of any length. Zeros give the mean of the triangles that share the vertex.
    float uv[2];     ///< (0, 0) is the top left of the image, and (1, 1) its bottom right.
    float color[4];  ///< It is kept as 8 bits a channel. If every vertex has four zeros, all are white.
} tsz_mesh_vertex;

/// A run of a mesh's triangles that have one material, and take one draw call.
typedef struct tsz_mesh_part {
    uint32_t struct_size;
    uint32_t triangles;    ///< How many follow those of the parts before. The last part takes all that are left.
    float color[4];        ///< Multiplies the vertices' colours.
    tsz_image image;       ///< Multiplies them too, or 0.
    uint32_t smooth;       ///< Whether the image is filtered. 0 suits pixel art.
    uint32_t repeat;       ///< Whether the image repeats outside 0 to 1. Otherwise its edge goes on.
    uint32_t double_sided; ///< Whether triangles also show from behind, as leaves do.
    float alpha_cutoff;    ///< What has less alpha than this is cut out. The rest is opaque.
    uint32_t reserved;     ///< 0.
} tsz_mesh_part;

/// Fills a part with the defaults: white, opaque and one-sided. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_mesh_part_init(tsz_mesh_part *part, size_t size);

/// Makes a mesh with one default part. Each three `indices` are a triangle, counter-clockwise from outside.
/// Errors: TSZ_BAD_ARGUMENT (there is no triangle, `index_count` is no multiple of 3, an index names no vertex, or a
/// number is out of range), TSZ_OVER_LIMIT, TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_create(tsz_scene *scene, const tsz_mesh_vertex *vertices, uint32_t vertex_count,
                                   const uint32_t *indices, uint32_t index_count, tsz_mesh *mesh);

/// Makes one mesh of all that the default scene of a glTF 2 or GLB file shows, with a part for each material. The mesh
/// stays until you destroy it, and its images go with it. `options` may be null. tsz_scene_get_warnings names what was
/// left out, such as animations.
/// Errors: TSZ_NOT_FOUND, TSZ_IO_ERROR, TSZ_BAD_FILE, TSZ_UNSUPPORTED (the file needs an extension that is not read,
/// such as a compression, or this build has no formats), TSZ_OVER_LIMIT. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_mesh *mesh);

/// Lists a mesh's vertices, with unit normals. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_get_vertices(tsz_scene *scene, tsz_mesh mesh, tsz_mesh_vertex *vertices, uint32_t capacity,
                                         uint32_t *count);

/// Lists a mesh's indices, three to a triangle. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_get_indices(tsz_scene *scene, tsz_mesh mesh, uint32_t *indices, uint32_t capacity,
                                        uint32_t *count);

/// Lists a mesh's parts. Set `struct_size` in the first element, which is also the distance between elements.
/// Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_get_parts(tsz_scene *scene, tsz_mesh mesh, tsz_mesh_part *parts, uint32_t capacity,
                                      uint32_t *count);

/// Replaces a mesh's parts, for all that use it. The first's `struct_size` is the distance between elements.
/// Errors: TSZ_BAD_HANDLE (also if an `image` is no image), TSZ_BAD_ARGUMENT (there is no part, or one would have no
/// triangle), TSZ_OVER_LIMIT (there are more than TSZ_MESH_PART_LIMIT), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_mesh_set_parts(tsz_scene *scene, tsz_mesh mesh, const tsz_mesh_part *parts, uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
