// One load: it finds and reads files, and undoes everything if any of them fails.
#ifndef FORMATS_LOADER_H
#define FORMATS_LOADER_H

#include <json.h>

#include "base/hash_map.h"
#include "formats/cache.h"
#include "formats/disk.h"
#include "formats/encoding.h"
#include "formats/json_text.h"
#include "formats/missing_art.h"
#include "formats/unicode.h"
#include "formats/warnings.h"
#include "scene/scene.h"
#include "tsuzura/files.h"

// The last two bound the work of files that refer to others many times over.
enum { REFERENCE_DEPTH_LIMIT = 16, FILES_READ_LIMIT = 20000, MEBIBYTES_READ_LIMIT = 1024 };

// For CSV and UTF-16, whose other limits can only be checked at several times the cost of a byte.
enum { SLOW_TEXT_SIZE_LIMIT = 40 << 20 };

typedef struct loader {
    tsz_scene *scene;
    owner *owner;
    tsz_load_options options;
    const text_encoding *encoding;  // the options', or null
    const struct source *innermost; // the files that are open, as a stack
    uint32_t depth;
    void *context;              // the caller's of loader_run_with
    uint32_t wanted_kind;       // of the resource whose file is about to be read
    const char *host_text_path; // the `path` of the JSON that a host gave to a call of keys.h, or null
    uint32_t files_read;
    uint64_t bytes_read;
    memory_budget budget;
    folder_lists folders;
    format_caches caches;
    missing_art_list missing_art;
    char *kept_json_path;
    json_object *kept_json;
    json_object *shared; // the handles of resources, by kind and by name or path
} loader;

// A whole file in memory.
typedef struct source {
    char *path;       // with forward slashes; use it in messages
    const char *data; // followed by a NUL
    size_t size;
    const text_encoding *marked_encoding; // what its byte order mark said, once source_apply_bom has taken that off
    const struct node *item;              // the scene file's item that imports it, whose keys an importer may read
    const struct source *outer;
} source;

// Reads `reference`, which is relative to the file at `base`. Backslashes and another letter case resolve. A file
// that is already open (a cycle), one outside the root and one that is no regular file are refused. The message names
// the file, and the caller puts the place of the reference before it. Close files in reverse order.
tsz_status source_open(loader *loader, const char *base, const char *reference, source *opened);
void source_close(loader *loader, source *closed);
// The path that source_open would read.
tsz_status source_find(loader *loader, const char *base, const char *reference, char path[PATH_LIMIT]);

// The checks of source_open: for a reference's text before any system call, and for the file that it names.
tsz_status source_check_host(const loader *loader, const char *base, const char *reference, const char *path);
tsz_status source_check_root(const loader *loader, const char *path);
// The further check for a format that any text satisfies.
tsz_status source_check_plain_text(const loader *loader, const source *file, bool (*has_extension)(const char *path));
// Whether that check would refuse a file on the disk to a load of the file at `loaded` which has no root.
bool source_plain_text_needs_root(const char *loaded, const char *path, bool (*has_extension)(const char *path));

// If the file starts with a byte order mark, turns it into UTF-8 without one, in place. Other bytes stay as they are,
// which is enough to recognise a format. A second call does nothing.
tsz_status source_apply_bom(loader *loader, source *file);
// The same, and refuses what is then not UTF-8.
tsz_status source_decode_text(loader *loader, source *file);
// Gives a file's text as UTF-8, with a NUL after it and none inside. It lies in the file, or in `storage` if it had to
// be converted from `named`, which may be null. `advice` ends the message for bytes that are no such text.
tsz_status source_get_text(loader *loader, source *file, const text_encoding *named, const char *advice,
                           char_array *storage, span *text);
// The first character that is no white space, or a NUL.
char source_first_character(const source *file);

// For loader_run: the file that the host named, from the options' data if they have any.
tsz_status source_open_first(loader *loader, const char *path, source *opened);

// What one load shares. `space` is 'n' for a name, 'f' for a file's path, 'k' for an image with a colour key and
// 'm' for a marker. An unknown key gives 0.
tsz_handle loader_find_shared(const loader *loader, uint32_t kind, char space, const char *key);
tsz_status loader_add_shared(loader *loader, uint32_t kind, char space, const char *key, tsz_handle handle);

// Keeps a file's parsed JSON until another is kept, for a large file that many items name. Another path gives null.
tsz_status loader_keep_json(loader *loader, const char *path, json_object *root);
json_object *loader_find_json(const loader *loader, const char *path);

// Lists the names in the folder that `reference` names, sorted, and each with a NUL after it. A folder that cannot be
// read is empty. It gives TSZ_UNSUPPORTED without a message if the host supplies the files, or outside the root.
tsz_status source_list_folder(loader *loader, const char *base, const char *reference, char_array *names);

// Reads a picture's file as an automatic image, once in a load. Messages are as for source_open.
tsz_status loader_image(loader *loader, const char *base, const char *reference, image **loaded);

// Marks a resource as brought in by a file: it goes with its last user, or at the end of the load if it has none.
void loader_adopt(loader *loader, tsz_handle resource);
// Copies the path of an open file for a later save, which may run in another working directory.
tsz_status loader_keep_path(loader *loader, const char *path, char **kept);
// Records the file that an object was read from, for saving.
tsz_status loader_set_file(loader *loader, tsz_handle handle, const char *path);

// Reads an open file into the scene, with the public API or behind it. It need not undo anything when it fails.
typedef tsz_status (*source_reader)(loader *loader, source *file, tsz_handle *result);

// Reads a resource from a file, or finds the one that this load has already made of it. It is automatic.
tsz_status loader_resource(loader *loader, const char *base, const char *reference, uint32_t kind, source_reader read,
                           tsz_handle *handle);

// The body of a public `_load` function. `result` may be null.
tsz_status loader_run(tsz_scene *scene, const char *path, const tsz_load_options *options, source_reader read,
                      tsz_handle *result);

// The same for a reader that has more arguments.
tsz_status loader_run_with(tsz_scene *scene, const char *path, const tsz_load_options *options, source_reader read,
                           void *context, tsz_handle *result);

// Another program's kind of file, which becomes an item.
typedef struct importer {
    const char *noun; // for messages, without an article
    // How sure it is, from the name and the first bytes: 0 for not at all, up to 100.
    int (*recognize)(const source *file);
    source_reader read;
} importer;

// The importer that is surest of a file, or null.
const importer *loader_find_importer(const source *file, int *certainty);

// Refuses a file of no known kind, and lists the kinds. `first_noun` is one more to list, or null.
tsz_status loader_refuse_kind(loader *loader, const source *file, const char *first_noun);

// Reads an item with whichever importer knows its file, and records the file unless the importer has.
tsz_status loader_import(loader *loader, source *file, tsz_handle *imported);

#endif
