// The encodings that a text file may be in, and their conversion to UTF-8 by the platform.
#ifndef FORMATS_ENCODING_H
#define FORMATS_ENCODING_H

#include "base/array.h"

// The JSON Schema of a key that names one.
#define TEXT_ENCODING_SCHEMA                                                                                           \
    "{\"enum\": [\"utf-8\", \"utf-16le\", \"utf-16be\", \"cp932\", \"cp936\", \"cp949\", \"cp950\", \"cp1250\", "      \
    "\"cp1251\", \"cp1252\", \"cp1253\", \"cp1254\", \"cp1255\", \"cp1256\", \"cp1257\", \"cp1258\", \"macintosh\"]}"

typedef struct text_encoding {
    const char *name; // in scene files and options
    const char *iconv_name;
    const char *web_label; // TextDecoder's
    unsigned code_page;    // Windows' number for it
} text_encoding;

enum { CODE_PAGE_UTF8 = 65001, CODE_PAGE_UTF16LE = 1200, CODE_PAGE_UTF16BE = 1201 };

// Takes a name in any letter case. Errors: TSZ_BAD_ARGUMENT, with a message that lists the names.
tsz_status text_encoding_find(owner *owner, const char *name, const text_encoding **found);
// The code page must be one of the table's.
const text_encoding *text_encoding_of_code_page(unsigned code_page);

// Replaces the content of `utf8`, and puts a NUL after it. If the bytes are not in that encoding, it gives TSZ_BAD_FILE
// with no message, and `utf8` holds the text before the fault where the platform tells its place.
tsz_status text_encoding_convert(owner *owner, const text_encoding *encoding, const char *bytes, size_t size,
                                 char_array *utf8);

#endif
