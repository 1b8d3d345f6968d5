// Finds every file that a failed load lacks, so that its user, or a host that fetches files, gets them all at once.
#ifndef FORMATS_MISSING_FILES_H
#define FORMATS_MISSING_FILES_H

#include "formats/loader.h"

// For a load of `file` that failed with `status`. If it could not get a file, this asks for each other file that `file`
// names, and that those name in turn, and adds the missing ones to the message.
void loader_report_missing_files(loader *loader, source *file, tsz_status status);

#endif
