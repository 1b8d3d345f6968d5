// What a scene remembers of the files that it was loaded from, for the sake of saving.
#ifndef FORMATS_DOCUMENT_H
#define FORMATS_DOCUMENT_H

#include "formats/loader.h"

typedef struct scene_document {
    const char *typed; // the scene file's text; null if the scene did not come from one
    size_t typed_size;
    char *as_loaded;       // the scene's description at that time
    uint32_array items;    // the handles of the file's items, in its order
    uint64_t first_serial; // of the objects that the file made

    hash_map file_digests; // of each file that a load has asked for, by its absolute path
    bool uses_host_files;  // some objects refer to files that the host supplied, and that the disk may lack
    bool has_markers;      // for missing art, which a save's read-back must then accept too
    uint64_t fresh_digest; // of the last text that a save had to write afresh
    char_array last_text;  // of tsz_scene_get_text
} scene_document;

// The scene's, which is made if there is none. Null if memory runs out.
scene_document *document_get(tsz_scene *scene);

// Notes the content of a file that has just been read.
tsz_status document_note_file(loader *loader, const source *file);
// Whether a file that both scenes have read had another content each time.
bool documents_saw_other_files(const scene_document *first, const scene_document *second);

// Keeps the text that a scene was just loaded from, so that a save can change only what was edited.
tsz_status document_keep_text(tsz_scene *scene, const source *file, uint64_t first_serial);

#endif
