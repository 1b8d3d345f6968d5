// A zip archive that lies in memory, through minizip.
#ifndef FORMATS_ARCHIVE_H
#define FORMATS_ARCHIVE_H

#include "formats/loader.h"

enum { ARCHIVE_MEMBER_MEBIBYTES = 128 };

typedef struct archive {
    loader *loader;
    const source *file;
    uint64_t position;
    void *reader;
} archive;

// The file must stay open, and the struct where it is. Close it after a failure too.
tsz_status archive_open(loader *loader, const source *file, archive *opened);
void archive_close(archive *closed);

// Letter case does not count in a member's name.
bool archive_has(archive *from, const char *name);
// Replaces the array's content. The bytes count as read by the load. The message names the file.
tsz_status archive_unpack(archive *from, const char *name, char_array *content);

#endif
