// The open file: its scene, its history, and the files that it is reloaded from.
#ifndef VIEWER_WORKBENCH_DOCUMENT_H
#define VIEWER_WORKBENCH_DOCUMENT_H

#include <tsuzura.h>

#include "viewer/support.h"
#include "viewer/workbench/history.h"
#include "viewer/workbench/watch.h"

typedef struct document {
    char path[PATH_SIZE];
    bool imported;  // The file is a map and no scene file.
    bool borrowed;  // The file is the tour's.
    bool outdated;  // Someone has changed the file, and that is not loaded. None of these three is ever overwritten.
    bool unwritten; // No file has its name yet.
    bool untitled;  // Nor has the user chosen that name, so whatever has it is not this document's file.

    // Undo, redo and reload each replace the scene by another, with other handles.
    tsz_scene *scene;
    history history;
    char *saved_text;
    bool differs;    // The history's current text is not the saved one.
    bool unrecorded; // The scene has edits that the history lacks.
    watch watch;
    uint64_t file_digest;        // Of the file's content when it was last loaded or saved.
    char warnings[MESSAGE_SIZE]; // The first of the last load or save.
    char error[MESSAGE_SIZE];    // Why the last call that returned false did so.
} document;

// Set by whoever has a GL context. A scene that replaces another must pass it, or `error` says why not.
extern bool (*document_check_shaders)(tsz_scene *scene, char error[MESSAGE_SIZE]);

// After a failure the document holds only the error, and needs no closing.
bool document_open(document *document, const char *path);
// An empty scene, for a file that does not exist yet.
bool document_create(document *document, const char *path, bool untitled);
void document_close(document *document);

// Options under which a load's files are watched.
tsz_load_options document_load_options(document *document);

// Takes the warnings of the scene's last load or save.
void document_note_warnings(document *document);

// The scene as text, until it is next asked for. Null after a failure.
const char *document_text(document *document);
// Replaces the scene by that of such a text. A failure keeps it.
bool document_load_text(document *document, const char *text);

// False if a scene file in the folder of `path` would not open, since it could not reach a workbook that it needs.
bool document_can_lie_beside(document *document, const char *path);

// Makes the edits so far one step of the history.
bool document_record(document *document);
// -1 undoes and 1 redoes. Both this and a reload keep the scene if they fail.
bool document_step_history(document *document, int steps);
bool document_is_dirty(const document *document);

typedef enum reload { RELOAD_NOT_NEEDED, RELOAD_DONE, RELOAD_WOULD_DROP_EDITS, RELOAD_FAILED } reload;
// Reloads if a file has changed. Edits outlive a change to any file but the scene file, which is not reloaded over
// them.
reload document_refresh(document *document);
// Loads the file again, over any edits. Those are then one undo away.
bool document_revert(document *document);

// The folder that a save would go to.
void document_folder(const document *document, char folder[PATH_SIZE]);
// Where a save would go.
void document_save_path(const document *document, char path[PATH_SIZE]);
bool document_save(document *document);
bool document_save_as(document *document, const char *path);
// Saves under a new name, for when there is no asking the user, and says where on standard error.
void document_save_recovery(document *document);

#endif
