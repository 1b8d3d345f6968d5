/// Tints, and shaders of your own, which change the colour of all that an item or a view draws. docs/shaders.md gives
/// the contract: the text defines `vec4 tsz_shade(tsz_surface s)`, in what GLSL 330 and 300 es have in common.
/// Thread: the scene's, for every call here but tsz_shading_init.
#ifndef TSUZURA_SHADER_H
#define TSUZURA_SHADER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A resource: GLSL text, and values for its uniforms. Shaders with the same text share their GL programs.
typedef tsz_handle tsz_shader;

enum {
    TSZ_SHADER_TEXT_LIMIT = 262144, ///< Bytes.
    TSZ_SHADER_NAME_LIMIT = 63,     ///< Bytes in a uniform's name.
    TSZ_SHADER_UNIFORM_LIMIT = 256, ///< Uniforms that have a value.
    TSZ_SHADER_NUMBER_LIMIT = 4096, ///< Numbers in one value.
    TSZ_SHADER_IMAGE_LIMIT = 4,
    /// A draw leaves this texture unit and those above it alone, so they can hold a host's own textures.
    TSZ_SHADER_FIRST_HOST_UNIT = 24,
};

/// Makes a shader. The text is compiled when it is first drawn, or by tsz_renderer_warm_up, and that call reports a
/// mistake in it. The message calls the shader by its file, or else by its name.
/// Errors: TSZ_BAD_ARGUMENT (the text has no tsz_shade), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shader_create(tsz_scene *scene, const char *text, tsz_shader *shader);

/// Gives a shader's GLSL text.
TSZ_API tsz_status tsz_shader_get_text(tsz_scene *scene, tsz_shader shader, const char **text);

/// Replaces a shader's text, and keeps its values. A save then stores the text itself, and not the name of a file.
/// Errors: TSZ_BAD_ARGUMENT (the text has no tsz_shade), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shader_set_text(tsz_scene *scene, tsz_shader shader, const char *text);

/// Gives a uniform's numbers, or the handle of its image. Errors: TSZ_NOT_FOUND (it has no value).
TSZ_API tsz_status tsz_shader_get_uniform(tsz_scene *scene, tsz_shader shader, const char *name, double *numbers,
                                          uint32_t capacity, uint32_t *count);

/// Sets a uniform of any type but a sampler: a scalar, a vector, a matrix by columns, or the first elements of an array
/// of those. A struct's member has a name such as "lamps[2].color". A `count` of 0 removes the value, and a uniform
/// without one is 0. Errors: TSZ_BAD_ARGUMENT (it is no name of a uniform, or starts with tsz_), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shader_set_uniform(tsz_scene *scene, tsz_shader shader, const char *name, const double *numbers,
                                          uint32_t count);

/// Gives a `sampler2D` an image, which it reads premultiplied, repeating and with mipmaps, its top row at v = 0.
/// The image 0 removes the value, and a sampler without one reads white.
/// Errors: TSZ_BAD_ARGUMENT (it is no name of a uniform, or starts with tsz_), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shader_set_image(tsz_scene *scene, tsz_shader shader, const char *name, tsz_image image);

/// What changes the colour of an item. The tint comes first, then the item's shader, and then the view's.
typedef struct tsz_shading {
    uint32_t struct_size;
    tsz_shader shader; ///< Or 0.
    float tint[4];     ///< Multiplies all that the item draws. It is also the `tint` of a beam's description.
} tsz_shading;

/// Fills in the defaults: white, and no shader. `size` is the caller's `sizeof` of the struct. Thread: any.
TSZ_API void tsz_shading_init(tsz_shading *shading, size_t size);

/// Gives an item's tint and shader.
TSZ_API tsz_status tsz_item_get_shading(tsz_scene *scene, tsz_item item, tsz_shading *shading);

/// Changes an item's tint and shader. Errors: TSZ_BAD_HANDLE (`shader` is no shader).
TSZ_API tsz_status tsz_item_set_shading(tsz_scene *scene, tsz_item item, const tsz_shading *shading);

#ifdef __cplusplus
}
#endif

#endif
