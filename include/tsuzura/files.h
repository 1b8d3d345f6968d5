/// Loading and saving. In a build without formats, these calls return TSZ_UNSUPPORTED.
/// Errors of every load: TSZ_NOT_FOUND, TSZ_IO_ERROR, TSZ_BAD_FILE, TSZ_OVER_LIMIT and TSZ_UNSUPPORTED, with a message
/// that names the file, the place and the cause. Thread: the scene's.
#ifndef TSUZURA_FILES_H
#define TSUZURA_FILES_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Supplies a file, from an archive for example. `path` has forward slashes, and "." and ".." are worked out.
/// The bytes stay the host's, and must last until the next call of this function or the end of the load.
/// Returns TSZ_OK, TSZ_NOT_FOUND or TSZ_IO_ERROR.
typedef tsz_status (*tsz_read_function)(void *user, const char *path, const void **data, uint64_t *size);

/// Hears of each file that a load needs, also one that is missing, so that a tool can watch it.
typedef void (*tsz_notify_function)(void *user, const char *path);

enum {
    /// Adds a scene file's objects, but leaves the scene's settings and camera as they are.
    TSZ_LOAD_KEEP_SETTINGS = 1,
};

typedef struct tsz_load_options {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t size;          ///< Of `data`.
    const void *data;       ///< The file's bytes, if you have them. The path then names it, and anchors its references.
    const char *root;       ///< If set, no file outside this folder is read, through links either.
    tsz_read_function read; ///< Null reads from the disk.
    tsz_notify_function notify;
    void *user;
    void *reserved; ///< Null.
} tsz_load_options;

TSZ_API void tsz_load_options_init(tsz_load_options *options, size_t size);

/// Adds to the scene what a file holds: a scene file, a Tiled map, an RPG Maker map or a spreadsheet.
/// `options` may be null. `first`, which may be null, gets the first new item, or 0.
TSZ_API tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first);

/// Loads a PNG or JPEG file.
TSZ_API tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                  tsz_image *image);

/// Writes the scene as a scene file, atomically. If the scene was loaded from one, all that was not edited stays as
/// it was typed, comments included. It refuses to overwrite a file that is not a scene file.
/// Errors: TSZ_IO_ERROR, TSZ_UNSUPPORTED (the scene holds something that a file cannot say; the message names it),
/// TSZ_OVER_LIMIT (the file would be too large to load).
TSZ_API tsz_status tsz_scene_save(tsz_scene *scene, const char *path);

/// Gives the text that tsz_scene_save would write to `path`, for hosts that store files themselves.
/// It lasts until the next call of this function.
TSZ_API tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text);

#ifdef __cplusplus
}
#endif

#endif
