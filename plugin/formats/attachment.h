// Bulk data that a key of a scene file names: a file, or a file's bytes in a data URI (RFC 2397).
#ifndef FORMATS_ATTACHMENT_H
#define FORMATS_ATTACHMENT_H

#include "formats/json.h"

// Opens what a string names. The message has the place. Close it after a failure too.
tsz_status attachment_open(const node *at, source *opened);
void attachment_close(const node *at, source *closed);
// Whether a string is a data URI.
bool attachment_is_embedded(const node *at);
// The bytes of one that is. The message has no place.
tsz_status attachment_decode(const node *at, byte_array *bytes);

#endif
