// The file browser: a dialog that asks for a file to open or for a name to save under.
#ifndef VIEWER_WORKBENCH_BROWSER_H
#define VIEWER_WORKBENCH_BROWSER_H

#include "viewer/workbench/workbench.h"

#define IMAGE_ENDINGS ".png .jpg .jpeg .webp .bmp .gif .tga"
#define SHEET_ENDINGS ".xlsx .xlsm .csv .tsv .tab .txt"
#define IMPORTED_ENDINGS ".tmx .tmj .world .ldtk .svg " SHEET_ENDINGS

typedef struct browser_task {
    const char *title;
    const char *verb;    // On its button.
    const char *endings; // Of the files that are listed.
    bool saves;          // The file need not exist. Its name gets the ending, which is then a single one.
    // Returns null, or why the file will not do, and then the browser stays.
    const char *(*accept)(workbench *bench, const char *path);
} browser_task;

// Starts in the folder of `suggestion`, with its file name in the field. Null starts beside the scene.
void browser_open(workbench *bench, const browser_task *task, const char *suggestion);
void browser_close(workbench *bench);
void browser_step(workbench *bench);
const char *browser_title(const workbench *bench);

#endif
