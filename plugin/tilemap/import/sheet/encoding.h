// The code pages that Excel saves plain "CSV" in, on Japanese and on Western Windows.
#ifndef TILEMAP_IMPORT_SHEET_ENCODING_H
#define TILEMAP_IMPORT_SHEET_ENCODING_H

#include "base/array.h"

typedef enum code_page { CODE_PAGE_SHIFT_JIS = 932, CODE_PAGE_WESTERN = 1252 } code_page;

// Which of the two some text that is not UTF-8 looks more like.
code_page code_page_guess(const char *text, size_t size);

// Replaces `utf8`, and puts a NUL after it. Gives TSZ_BAD_FILE, with no message, if the text is not in that code page.
tsz_status code_page_decode(owner *owner, code_page page, const char *text, size_t size, char_array *utf8);

#endif
