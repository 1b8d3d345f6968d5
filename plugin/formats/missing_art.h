// Art that a map names but that is gone or cannot be read. An importer notes it and goes on with a marker, as only
// later does it know whether anything shows it. At the end of the load, all that is shown is reported at once.
#ifndef FORMATS_MISSING_ART_H
#define FORMATS_MISSING_ART_H

#include "base/hash_map.h"
#include "base/image.h"

struct loader;

enum { MISSING_ART_LIMIT = 10000 };

typedef enum art_use {
    ART_UNUSED,   // it is passed over in silence
    ART_OPTIONAL, // a warning
    ART_SHOWN,    // an error, or with TSZ_LOAD_MARK_MISSING_ART a warning
} art_use;

typedef struct missing_art {
    char *message;
    tsz_status status;
    art_use use;
} missing_art;

// Zeroed, it is empty.
typedef struct missing_art_list {
    ARRAY(missing_art) entries;
    hash_map numbers; // by name, in the same order
} missing_art_list;

// Notes the failure that has just happened, with the owner's message, under a short name. `number` counts from 1, and
// is the same for the same name.
tsz_status missing_art_add(struct loader *loader, tsz_status failure, const char *name, uint32_t *number);
// Takes the status of reading a picture. If the file is gone or is no picture that we read, that is noted and the
// result is TSZ_OK. Otherwise `number` is 0, and the status passes through.
tsz_status missing_art_catch(struct loader *loader, tsz_status status, const char *base, const char *reference,
                             uint32_t *number);
void missing_art_use(struct loader *loader, uint32_t number, art_use use);

// A crossed box that stands in for art. It is smaller than very large art.
tsz_status missing_art_marker(struct loader *loader, const uint32_t size[2], image **marker);

bool missing_art_is_fatal(const struct loader *loader);
// Fails, or adds the warnings.
tsz_status missing_art_report(struct loader *loader);
void missing_art_free(missing_art_list *list);

#endif
