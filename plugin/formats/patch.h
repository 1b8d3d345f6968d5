// Carries edits into a file's text as it was typed.
#ifndef FORMATS_PATCH_H
#define FORMATS_PATCH_H

#include "base/text.h"
#include "formats/json_text.h"

// Three versions of one value. `before` and `after` are as the writer gives them, so equal values are equal bytes.
typedef struct revision {
    span typed;  // with the author's layout, comments and ways of saying things
    span before; // what `typed` meant when it was loaded
    span after;  // what it must mean now
} revision;

#define PATCH_GONE UINT32_MAX

// Appends the whole `typed` file, changed only where `before` and `after` differ. With no `before`, it lays `after`
// out afresh. `item_successors` gives each of the typed "items" its index in `after`, in ascending order, or
// PATCH_GONE.
tsz_status patch_file(owner *owner, revision file, const uint32_array *item_successors, char_array *text);

#endif
