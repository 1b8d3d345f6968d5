/// Loading and saving files. docs/importing.md says which files are read, and docs/safety.md what a load may do.
/// In a build without formats, every call here but tsz_load_options_init returns TSZ_UNSUPPORTED.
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

/// Gives 1 if two file names differ only in their letter case or in how their accents are stored, and 0 otherwise. A
/// load from the disk forgives that, since maps are drawn on systems that do; with this, a tsz_read_function can too.
/// A build without formats compares the names as they are. Thread: any.
TSZ_API uint32_t tsz_file_names_match(const char *first, const char *second);

/// Hears of each file that a load needs, also one that is missing, so that a tool can watch it.
typedef void (*tsz_notify_function)(void *user, const char *path);

enum {
    /// Adds a scene file's objects, but leaves the scene's settings and camera as they are.
    TSZ_LOAD_KEEP_SETTINGS = 1,
    /// Loads a map whose art is missing, with a marker in its place and a warning for each missing file or tile.
    TSZ_LOAD_MARK_MISSING_ART = 2,
    /// Lets files hold shaders. A loop in one can hang the GPU, so set it only for files that you trust. Without it, a
    /// file that has a shader is refused with TSZ_IO_ERROR.
    TSZ_LOAD_SHADERS = 4,
};

enum {
    /// The MiB that a load may take when neither its options nor its scene have a `memory_limit`.
    TSZ_LOAD_DEFAULT_MEBIBYTES = 512,
};

/// How one load finds its files, and what it may take. Every member may be 0 or null.
typedef struct tsz_load_options {
    uint32_t struct_size;
    uint32_t flags;   ///< Any of the TSZ_LOAD_ flags.
    uint64_t size;    ///< The number of bytes at `data`.
    const void *data; ///< The file's bytes, if you have them. The path then names it, and anchors its references.
    /// The folder that holds every file which the load may read, once links are followed. "/" allows any local file.
    /// If it is null, a file may name any local image or map, but only the spreadsheets near it (docs/safety.md).
    const char *root;
    tsz_read_function read;     ///< Supplies the files. Null reads them from the disk.
    tsz_notify_function notify; ///< Hears of each file before it is read.
    void *user;                 ///< The first argument of `read` and `notify`.
    void *reserved;             ///< Null.
    /// The bytes that the load may add to the scene, its working memory included. With 0, the scene's own
    /// `memory_limit` holds, or TSZ_LOAD_DEFAULT_MEBIBYTES if it has none. UINT64_MAX sets no limit.
    uint64_t memory_limit;
    /// The encoding of the text spreadsheets for which no scene file names one: "utf-8", "utf-16le", "utf-16be",
    /// "cp932", "cp936", "cp949", "cp950", "cp1250" to "cp1258", or "macintosh". If it is null, a spreadsheet is in
    /// the encoding that its byte order mark names, or else in UTF-8.
    const char *encoding;
    void *reserved_2; ///< Null.
} tsz_load_options;

/// Fills in the defaults. `size` is `sizeof *options`. Thread: any.
TSZ_API void tsz_load_options_init(tsz_load_options *options, size_t size);

/// Adds to the scene what a file holds: a scene file, a Tiled map or world, an LDtk project, an RPG Maker map or a
/// spreadsheet. A world gives an item for each map, and an LDtk project one for each level. A scene file also
/// sets the scene's settings and camera. `path` is UTF-8, and the references in a file start from that file's folder.
/// `options` may be null. `first`, which may be null, gets the first new item, or 0 if the file has none.
/// Renderers see all of a load or none of it, and a load that fails leaves the scene as it was.
/// Errors, each with a message that names the file, the place and the cause: TSZ_NOT_FOUND (a file is missing),
/// TSZ_IO_ERROR (a file cannot be read, or lies where the load may not read), TSZ_BAD_FILE, TSZ_OVER_LIMIT (also the
/// load's `memory_limit`), TSZ_UNSUPPORTED (the file needs a newer library), TSZ_BAD_ARGUMENT (an unknown `encoding`).
/// Thread: the scene's.
TSZ_API tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first);

/// Makes an image of a PNG, JPEG, WebP, BMP, GIF or TGA file, whatever the file's name ends in. Its samples are taken
/// as they are stored, without gamma or a colour profile. The image stays until you destroy it. `options` may be null.
/// Errors: TSZ_NOT_FOUND, TSZ_IO_ERROR, TSZ_BAD_FILE (the file is damaged, or is another kind of file),
/// TSZ_UNSUPPORTED (a CMYK JPEG or an animated WebP), TSZ_OVER_LIMIT (an image's limits in core.h, or the load's
/// `memory_limit`). Thread: the scene's.
TSZ_API tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                  tsz_image *image);

/// Gives the warnings of the last call that loaded or saved a file: what it had to leave out or work around, although
/// it succeeded. Each warning is a line that names the file and the place, and ends with a newline. The text is "" if
/// there are none, holds the first 100 at most, and lasts until the next load or save. Show it to whoever edits the
/// files. Thread: the scene's.
TSZ_API tsz_status tsz_scene_get_warnings(tsz_scene *scene, const char **text);

/// Writes the scene as a scene file. What it accepts loads again as the scene was: before it replaces the file, it
/// loads the new text into a second scene and compares the two, which takes the time and the memory of a load. The
/// file is replaced all at once or not at all, and only if it is a scene file.
///
/// If the scene was loaded from a scene file, all that was not edited stays as it was typed, comments included. Should
/// that text not pass the comparison, the scene is written afresh, the old file is kept beside it with the ending
/// ".bak", and tsz_scene_get_warnings says so. Imported maps and other files are never written: edits to them go into
/// the scene file. Pixels that came from no file are written beside it as PNG files. Items and layers that are marked
/// `transient` are left out.
///
/// Errors: TSZ_IO_ERROR (the file cannot be written or is no scene file, or a file that the scene needs no longer
/// loads), TSZ_UNSUPPORTED (the scene holds something that a file cannot say; the message names it), TSZ_OVER_LIMIT
/// (the file would be too large to load). Thread: the scene's.
TSZ_API tsz_status tsz_scene_save(tsz_scene *scene, const char *path);

/// Stores a file, in a game's save folder for example, or removes it if `data` is null. `path` is as for
/// tsz_read_function. Returns TSZ_OK or TSZ_IO_ERROR.
typedef tsz_status (*tsz_write_function)(void *user, const char *path, const void *data, uint64_t size);

/// Where one save finds and puts its files.
typedef struct tsz_save_options {
    uint32_t struct_size;
    uint32_t reserved; ///< 0.
    /// Supplies the files that the scene refers to, and those that `write` has stored. Null reads them from the disk.
    tsz_read_function read;
    tsz_write_function write; ///< Null writes to the disk.
    void *user;               ///< The first argument of `read` and `write`.
    void *reserved_2;         ///< Null.
} tsz_save_options;

/// Fills in the defaults. `size` is `sizeof *options`. Thread: any.
TSZ_API void tsz_save_options_init(tsz_save_options *options, size_t size);

/// Saves as tsz_scene_save does, and with the same errors, for a host that keeps its files in an archive or a file
/// system of its own. `options` may be null. Thread: the scene's.
TSZ_API tsz_status tsz_scene_save_with(tsz_scene *scene, const char *path, const tsz_save_options *options);

/// Gives the scene as the text of a scene file at `path`, for an undo history or a message. It is the text that
/// tsz_scene_save starts from, but it is not read back, and pixels that came from no file are embedded in it. It lasts
/// until the next call of this function. Errors: TSZ_UNSUPPORTED and TSZ_OVER_LIMIT, for the reasons of a save.
/// Thread: the scene's.
TSZ_API tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text);

#ifdef __cplusplus
}
#endif

#endif
