#include "formats/unicode.h"

#include <string.h>
#include <utf8proc.h>

#include "tsuzura/files.h"

size_t text_decode(const char *text, size_t length, uint32_t *code_point)
{
    utf8proc_int32_t decoded;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &decoded);
    if (size <= 0) {
        return 0;
    }
    *code_point = (uint32_t)decoded;
    return (size_t)size;
}

// Maps are nearly all ASCII, which is passed eight bytes at a time.
size_t text_valid_length(const char *text, size_t length)
{
    size_t at = 0;
    for (size_t step = 1; step > 0; at += step) {
        uint64_t eight = UINT64_MAX;
        uint32_t code_point;
        if (length - at >= sizeof eight) {
            memcpy(&eight, text + at, sizeof eight);
        }
        bool ascii = (eight & 0x8080808080808080u) == 0;
        step = ascii ? sizeof eight : text_decode(text + at, length - at, &code_point);
    }
    return at;
}

#ifdef __EMSCRIPTEN__

// In bindings/web/host_library.js. JavaScript has Unicode's tables, and utf8proc's would be an eighth of the download.
size_t web_fold_text(const char *text, size_t length, bool compatibility, char *folded, size_t capacity);

void unicode_fold(const char *text, size_t length, fold_kind kind, folded_text *folded)
{
    const bool fits = length < FOLDED_CAPACITY && text_valid_length(text, length) == length;
    folded->size = fits ? web_fold_text(text, length, kind == FOLD_COMPATIBILITY, folded->text, FOLDED_CAPACITY) : 0;
    folded->text[folded->size] = '\0';
}

#else

// Shift-JIS has one code for the wave dash and the full-width tilde, and systems differ in which they make of it.
static utf8proc_int32_t wave_dash_as_tilde(utf8proc_int32_t code_point, void *unused)
{
    enum { WAVE_DASH = 0x301C };
    (void)unused;
    return code_point == WAVE_DASH ? '~' : code_point;
}

// Decomposing into our own buffer, and encoding that in place, keeps utf8proc from calling malloc.
void unicode_fold(const char *text, size_t length, fold_kind kind, folded_text *folded)
{
    utf8proc_int32_t code_points[FOLDED_CAPACITY];
    const bool compatibility = kind == FOLD_COMPATIBILITY;
    const int options = UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | (compatibility ? UTF8PROC_COMPAT : 0);
    utf8proc_ssize_t size = -1;
    if (length < FOLDED_CAPACITY) {
        size = utf8proc_decompose_custom((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, code_points,
                                         FOLDED_CAPACITY, (utf8proc_option_t)options,
                                         compatibility ? wave_dash_as_tilde : NULL, NULL);
    }
    if (size > 0 && size < FOLDED_CAPACITY) {
        size = utf8proc_reencode(code_points, size, (utf8proc_option_t)0);
    }
    folded->size = size > 0 && size < FOLDED_CAPACITY ? (size_t)size : 0;
    memcpy(folded->text, code_points, folded->size);
    folded->text[folded->size] = '\0';
}

#endif

uint32_t tsz_file_names_match(const char *first, const char *second)
{
    if (!first || !second) {
        return 0;
    }
    folded_text folded[2];
    unicode_fold(first, strlen(first), FOLD_CANONICAL, &folded[0]);
    unicode_fold(second, strlen(second), FOLD_CANONICAL, &folded[1]);
    return folded[0].size > 0 && folded[1].size > 0 ? strcmp(folded[0].text, folded[1].text) == 0
                                                    : strcmp(first, second) == 0;
}
