// Bytes as text (RFC 4648).
#ifndef FORMATS_BASE64_H
#define FORMATS_BASE64_H

#include "base/array.h"
#include "formats/json_text.h"

// Replaces the array's content. The text may hold JSON's escapes, and the message has no place.
tsz_status base64_decode(owner *owner, span text, byte_array *bytes);
// Appends, and keeps a NUL after the array's last element.
tsz_status base64_append(owner *owner, const uint8_t *bytes, size_t count, char_array *text);

#endif
