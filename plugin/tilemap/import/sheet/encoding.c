#include "tilemap/import/sheet/encoding.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <errno.h>
#include <iconv.h>
#endif

// One byte of either code page is three in UTF-8 at most.
enum { MOST_GROWTH = 3 };

static bool is_letter(uint8_t byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// In Western text a byte above 127 is an accent inside a word, or a sign alone in its cell. In Japanese text such
// bytes come in runs, in which only the second byte of a pair may look like a letter.
code_page code_page_guess(const char *text, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)text;
    int64_t western_lead = 0;
    for (size_t i = 0; i + 1 < size; i++) {
        if (bytes[i] < 0x80) {
            continue;
        }
        bool in_word =
            (i > 0 && is_letter(bytes[i - 1])) || (i + 2 < size && is_letter(bytes[i + 1]) && is_letter(bytes[i + 2]));
        western_lead += in_word || bytes[i + 1] < '@' ? 1 : -1;
        while (i + 1 < size && (bytes[i] >= 0x80 || bytes[i + 1] >= 0x80) && bytes[i + 1] >= '@') {
            i++;
        }
    }
    return western_lead > 0 ? CODE_PAGE_WESTERN : CODE_PAGE_SHIFT_JIS;
}

#ifdef _WIN32

static tsz_status convert(owner *owner, code_page page, const char *text, size_t size, char_array *utf8)
{
    wchar_t *wide = memory_uninitialized(owner, size, sizeof *wide);
    if (!wide) {
        return TSZ_OUT_OF_MEMORY;
    }
    int length = MultiByteToWideChar((UINT)page, MB_ERR_INVALID_CHARS, text, (int)size, wide, (int)size);
    if (length > 0) {
        length = WideCharToMultiByte(CP_UTF8, 0, wide, length, utf8->items, (int)(size * MOST_GROWTH), NULL, NULL);
    }
    memory_release(wide);
    utf8->count = (size_t)length;
    return length > 0 ? TSZ_OK : TSZ_BAD_FILE;
}

#else

static tsz_status convert(owner *owner, code_page page, const char *text, size_t size, char_array *utf8)
{
    const char *name = page == CODE_PAGE_SHIFT_JIS ? "CP932" : "CP1252";
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        return FAIL(owner, errno == ENOMEM ? TSZ_OUT_OF_MEMORY : TSZ_UNSUPPORTED,
                    "this system cannot convert %s; save the file as UTF-8", name);
    }
    char *input = (char *)text;
    char *output = utf8->items;
    size_t room = size * MOST_GROWTH;
    size_t result = iconv(converter, &input, &size, &output, &room);
    iconv_close(converter);
    utf8->count = (size_t)(output - utf8->items);
    return result == SIZE_MAX ? TSZ_BAD_FILE : TSZ_OK;
}

#endif

tsz_status code_page_decode(owner *owner, code_page page, const char *text, size_t size, char_array *utf8)
{
    TRY(ARRAY_RESERVE(owner, utf8, size * MOST_GROWTH + 1));
    TRY(convert(owner, page, text, size, utf8));
    utf8->items[utf8->count] = '\0';
    return TSZ_OK;
}
