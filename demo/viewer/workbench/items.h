// Adds, copies, moves and deletes whole items.
#ifndef VIEWER_WORKBENCH_ITEMS_H
#define VIEWER_WORKBENCH_ITEMS_H

#include "viewer/workbench/workbench.h"

// What a new item starts as: a file in scenes/starters/.
typedef struct starter {
    uint32_t kind;
    const char *file;
    const char *title;
    const char *summary;
    const char *lengths[8]; // Its keys in world units, which an item's scale leaves alone.
} starter;

enum { STARTER_COUNT = 5 };
extern const starter starters[STARTER_COUNT];

// Both select what they add, and see that it is in view.
void items_add(workbench *bench, const starter *starter);
// Adds the items of a map, a drawing or a scene, or a sprite of an image. Returns null, or why it could not.
const char *items_add_file(workbench *bench, const char *path);
// The same, with a notice if it fails.
void items_drop(workbench *bench, const char *path);
// Asks which file to add.
void items_browse(workbench *bench);

// These act on the selected item.
void items_duplicate(workbench *bench);
void items_delete(workbench *bench);
// -1 moves it up the list, and 1 down.
void items_move(workbench *bench, int step);

#endif
