/// Scenes, handles, placement and images. Nothing here calls GL.
///
/// Rules for every call in the library, unless its comment says otherwise:
/// - Errors. A call returns TSZ_OK or a status, and a failed call changes nothing. The scene or renderer that it was
///   given keeps a message. Any call may return TSZ_BAD_ARGUMENT (a null pointer, a number that is not finite or is
///   out of range), TSZ_BAD_HANDLE if it takes a handle, and TSZ_OUT_OF_MEMORY if it makes or changes something.
/// - Threads. One thread at a time edits and queries a scene: "the scene's thread". Others may draw it meanwhile.
/// - Structs that start with `struct_size` grow only at their end. Fill one that you pass in with its `_init`
///   function. In one that you only receive, set `struct_size` to its `sizeof`. Other structs never change.
///   Members that a shorter struct lacks keep their values in a call that sets, and have their defaults in any other.
/// - A member called `reserved` must be 0. A call that finds another value there, or in a member that this release
///   does not know, returns TSZ_UNSUPPORTED.
/// - A constant that ends in _LIMIT is the most that is allowed. A later release may raise it, and never lowers it.
/// - Lists come out through `capacity` and `count`: up to `capacity` elements are written, and `count` gets the
///   number that exist. The array may be null when `capacity` is 0.
/// - Ownership. What you pass in is copied. A string that you get belongs to the library, and lasts until the thing
///   that it describes changes. Strings are UTF-8.
/// - Units. Lengths are in world units, angles in degrees and times in seconds. Colours are four floats, sRGB with
///   straight alpha. Matrices are column-major. A `uint32_t` that says yes or no is 1 or 0.
#ifndef TSUZURA_CORE_H
#define TSUZURA_CORE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TSZ_BUILDING)
#define TSZ_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TSZ_API __attribute__((visibility("default")))
#else
#define TSZ_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TSZ_VERSION_MAJOR = 1,
    TSZ_VERSION_MINOR = 1,
    TSZ_VERSION_PATCH = 0,
};

/// The version of the library that is loaded, as major * 10000 + minor * 100 + patch. Thread: any.
TSZ_API uint32_t tsz_version(void);

typedef int32_t tsz_status;
enum {
    TSZ_OK = 0,
    TSZ_BAD_ARGUMENT = 1,
    TSZ_BAD_HANDLE = 2,    ///< Destroyed, never made, of another kind, or of another scene.
    TSZ_OUT_OF_MEMORY = 3, ///< The allocator, the memory limit or GL refused.
    TSZ_OVER_LIMIT = 4,    ///< More than a documented limit; the message names it.
    TSZ_IN_USE = 5,        ///< A resource that something uses cannot be destroyed.
    TSZ_NOT_FOUND = 6,     ///< No such name, index or file.
    TSZ_BAD_FILE = 7,      ///< The content of a file is wrong.
    TSZ_IO_ERROR = 8,      ///< A file cannot be read or written, or may not be.
    TSZ_UNSUPPORTED = 9,   ///< It needs a newer library, or a part that this build leaves out.
    TSZ_NO_CONTEXT = 10,   ///< No GL context is current, or it is too old.
    TSZ_GL_ERROR = 11,     ///< The driver refused a shader or a target; the message has its reason.
};

/// Gives a status's name as it stands above, such as "TSZ_BAD_HANDLE", or "unknown status". Thread: any.
TSZ_API const char *tsz_status_get_name(tsz_status status);

// ---- Scenes ----

/// Items and the resources that they share, as plain data.
typedef struct tsz_scene tsz_scene;

/// Allocates (`block` is null), resizes, or frees (`new_size` is 0) memory aligned as malloc's is. Returns null to
/// refuse. It is called from the scene's thread, from drawing threads and from terrain workers, possibly at once.
typedef void *(*tsz_reallocate_function)(void *user, void *block, size_t old_size, size_t new_size);

typedef struct tsz_scene_desc {
    uint32_t struct_size;
    uint32_t reserved;                  ///< 0.
    uint64_t memory_limit;              ///< Bytes that the scene may hold; 0 for no limit.
    tsz_reallocate_function reallocate; ///< Null for the C library's. The scene's renderers use it too.
    void *user;                         ///< Must outlive the scene and its renderers.
} tsz_scene_desc;

/// Fills in the defaults: no memory limit, and the C library's allocator. `size` is the caller's `sizeof` of the
/// struct. Thread: any.
TSZ_API void tsz_scene_desc_init(tsz_scene_desc *desc, size_t size);

/// Makes an empty scene. `desc` may be null. Thread: any.
TSZ_API tsz_status tsz_scene_create(const tsz_scene_desc *desc, tsz_scene **scene);

/// Destroys a scene and all that it holds. Its renderers may be destroyed before or after. Null is ignored.
TSZ_API void tsz_scene_destroy(tsz_scene *scene);

/// Gives the message of the last call on the scene that failed, or "". It is never null, and the next failure replaces
/// it.
TSZ_API const char *tsz_scene_get_error(const tsz_scene *scene);

/// Gives the number of bytes that the scene holds, which is what `memory_limit` is compared with.
TSZ_API tsz_status tsz_scene_get_memory(tsz_scene *scene, uint64_t *bytes);

/// Groups the edits up to the matching tsz_scene_end_edits, so that a frame shows all of them or none. Groups nest.
/// While one is open, renderers draw the scene as they last saw it. One that would otherwise miss a finished group
/// waits up to 50 ms for the open one, so keep groups short.
TSZ_API tsz_status tsz_scene_begin_edits(tsz_scene *scene);

/// Closes the innermost group that tsz_scene_begin_edits opened. When the outermost one closes, renderers see its
/// edits.
/// Errors: TSZ_BAD_ARGUMENT (no group is open).
TSZ_API tsz_status tsz_scene_end_edits(tsz_scene *scene);

enum {
    TSZ_Y_UP = 0,
    TSZ_Y_DOWN = 1,
};

typedef struct tsz_scene_settings {
    uint32_t struct_size;
    uint32_t y_axis;     ///< Which way +y points on the screen. Map rows and cliffs follow it.
    float background[4]; ///< For the host to clear with: a draw never paints it.
    uint32_t shader;     ///< A tsz_shader for every view that has none of its own, or 0.
    uint32_t reserved;   ///< 0.
} tsz_scene_settings;

/// Fills in the defaults: y points up, and the background is transparent. `size` is the caller's `sizeof` of the
/// struct. Thread: any.
TSZ_API void tsz_scene_settings_init(tsz_scene_settings *settings, size_t size);

/// Gives the scene's y axis, background and shader.
TSZ_API tsz_status tsz_scene_get_settings(tsz_scene *scene, tsz_scene_settings *settings);

/// Changes the scene's y axis, background and shader. Every item follows a new y axis in the next frame.
/// Errors: TSZ_BAD_HANDLE (`shader` is no shader).
TSZ_API tsz_status tsz_scene_set_settings(tsz_scene *scene, const tsz_scene_settings *settings);

// ---- Objects: items and resources ----

/// Names an object in one scene. 0 is none. A destroyed object's handle is refused, and is not given out again
/// before four million more objects have been made. Each scene scrambles its handles with 32 bits of its own, so it
/// takes another scene's handle for one of its N objects only N times in four billion. Handles differ from run to run.
typedef uint32_t tsz_handle;
/// An object that is drawn: a beam, a tile map, a shape, a terrain or a sprite.
typedef tsz_handle tsz_item;

enum {
    TSZ_KIND_ANY_ITEM = 0, ///< For tsz_scene_list.
    TSZ_KIND_BEAM = 1,
    TSZ_KIND_TILEMAP = 2,
    TSZ_KIND_SHAPE = 3,
    TSZ_KIND_TERRAIN = 4,
    TSZ_KIND_SPRITE = 5,
    TSZ_KIND_IMAGE = 16,
    TSZ_KIND_BEAM_MATERIAL = 17,
    TSZ_KIND_TILESET = 18,
    TSZ_KIND_SHAPE_DESIGN = 19,
    TSZ_KIND_SHADER = 20,
    TSZ_KIND_MESH = 21,
    TSZ_KIND_TABLE = 24,
};

/// Lists the handles of the objects of one kind, which is a TSZ_KIND_ value, oldest first.
TSZ_API tsz_status tsz_scene_list(tsz_scene *scene, uint32_t kind, tsz_handle *handles, uint32_t capacity,
                                  uint32_t *count);

/// Finds the oldest object of a kind that has a name. It goes through all objects, so keep the handle.
/// Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_scene_find(tsz_scene *scene, uint32_t kind, const char *name, tsz_handle *handle);

/// Destroys an item or a resource. Resources that a file brought in for an item, and did not name, go with their
/// last user. Errors: TSZ_IN_USE.
TSZ_API tsz_status tsz_object_destroy(tsz_scene *scene, tsz_handle handle);

/// Gives an object's TSZ_KIND_ value. This is also the way to ask whether a handle is still valid.
TSZ_API tsz_status tsz_object_get_kind(tsz_scene *scene, tsz_handle handle, uint32_t *kind);

/// Gives the name of an item or a resource. An object without a name has "".
TSZ_API tsz_status tsz_object_get_name(tsz_scene *scene, tsz_handle handle, const char **name);

/// Names an item or a resource; "" removes the name. Names need not be unique. A resource that has been named is no
/// longer destroyed with its last user. Errors: TSZ_OVER_LIMIT (more than 1,024 bytes).
TSZ_API tsz_status tsz_object_set_name(tsz_scene *scene, tsz_handle handle, const char *name);

/// Gives the path of the file that a resource or an imported map was read from, also after it has been edited. The path
/// is absolute, unless the host supplied the file. An object that has no file of its own has "".
TSZ_API tsz_status tsz_object_get_file(tsz_scene *scene, tsz_handle handle, const char **path);

/// Where an item is. Its geometry is scaled, turned about z, then x, then y, and moved.
/// 2D items lie in their own XY plane. A terrain takes no rotation or scale.
typedef struct tsz_placement {
    uint32_t struct_size;
    int32_t order; ///< Draws sort by this plus a layer's order, and ties by creation.
    double position[3];
    float rotation[3]; ///< About x, y and z. The last turns +x toward +y.
    float scale[3];    ///< A negative scale mirrors.
    uint32_t visible;
    uint32_t reserved;   ///< 0.
    uint32_t transient;  ///< 1 leaves the item out of saved files, as suits a cursor or an effect.
    uint32_t reserved_2; ///< 0.
} tsz_placement;

/// Fills in the defaults: visible, at the origin, not turned and not scaled. `size` is the caller's `sizeof` of the
/// struct. Thread: any.
TSZ_API void tsz_placement_init(tsz_placement *placement, size_t size);

/// Gives an item's position, rotation, scale, order and visibility.
TSZ_API tsz_status tsz_item_get_placement(tsz_scene *scene, tsz_item item, tsz_placement *placement);

/// Moves, turns, scales, reorders, shows or hides an item.
/// Errors: TSZ_BAD_ARGUMENT (a terrain is given a rotation or a scale).
TSZ_API tsz_status tsz_item_set_placement(tsz_scene *scene, tsz_item item, const tsz_placement *placement);

/// Gives the 16 numbers of the matrix that takes an item's own coordinates to the world's.
TSZ_API tsz_status tsz_item_get_matrix(tsz_scene *scene, tsz_item item, double *matrix);

/// Gives the axis-aligned box in the world around what an item draws, as two corners of three numbers each. A tile
/// map's box is its grid, unless its description has `bounds`. Errors: TSZ_NOT_FOUND (it draws nothing, or is endless).
TSZ_API tsz_status tsz_item_get_bounds(tsz_scene *scene, tsz_item item, double *minimum, double *maximum);

// ---- Images ----

typedef tsz_handle tsz_image;

enum {
    TSZ_IMAGE_SIDE_LIMIT = 32768,
    TSZ_IMAGE_PIXEL_LIMIT = 268435456,
};

/// Makes an image from rows of 8-bit RGBA, top row first, with no gap between rows. Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_image_create(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba,
                                    tsz_image *image);

/// Replaces all of an image's pixels by as many new ones, laid out as for tsz_image_create. Whatever uses the image
/// shows them in the next frame.
TSZ_API tsz_status tsz_image_set_pixels(tsz_scene *scene, tsz_image image, const uint8_t *rgba);

/// Gives an image's size and the scene's own copy of its pixels, which lasts until they are replaced or the image is
/// destroyed. Each of the three results may be null.
TSZ_API tsz_status tsz_image_get_pixels(tsz_scene *scene, tsz_image image, uint32_t *width, uint32_t *height,
                                        const uint8_t **rgba);

// ---- Fields: descriptions, described, for editors and language bindings ----

enum {
    TSZ_FIELD_FLOAT = 0,
    TSZ_FIELD_DOUBLE = 1,
    TSZ_FIELD_INT = 2,    ///< int32_t.
    TSZ_FIELD_UINT = 3,   ///< uint32_t, as are the next three.
    TSZ_FIELD_BOOL = 4,   ///< 0 or 1.
    TSZ_FIELD_CHOICE = 5, ///< An index into `choices`.
    TSZ_FIELD_HANDLE = 6, ///< A resource of `kind`, or 0.
    TSZ_FIELD_COLOR = 7,  ///< Four floats.
};

typedef struct tsz_field {
    uint32_t struct_size;
    uint32_t type;
    uint32_t offset; ///< Bytes from the start of the struct.
    uint32_t count;  ///< Numbers in the member: 3 for a position, 4 for a colour.
    double minimum;
    double maximum;
    const char *key; ///< Its key in scene files.
    const char *help;
    const char *choices; ///< Names with "|" between them, or "".
    uint32_t kind;
    uint32_t reserved;
    double initial[4]; ///< The default of each number. In a longer member, these four repeat.
} tsz_field;

/// Describes member number `index` of the struct called `name`, such as "tsz_placement".
/// Errors: TSZ_NOT_FOUND (no such struct, or past its last member). Thread: any.
TSZ_API tsz_status tsz_field_get(const char *name, uint32_t index, tsz_field *field);

#ifdef __cplusplus
}
#endif

#endif
