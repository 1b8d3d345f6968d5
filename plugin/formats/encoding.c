#include "formats/encoding.h"

#include "base/text.h"

#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <errno.h>
#include <iconv.h>
#endif

// A byte in any of the encodings is at most three in UTF-8.
enum { MOST_GROWTH = 3 };

static const text_encoding encodings[] = {
    {"utf-8", "UTF-8", "utf-8", 65001},
    {"utf-16le", "UTF-16LE", "utf-16le", 1200},
    {"utf-16be", "UTF-16BE", "utf-16be", 1201},
    {"cp932", "CP932", "shift_jis", 932},
    {"cp936", "CP936", "gbk", 936},
    {"cp949", "CP949", "euc-kr", 949},
    {"cp950", "CP950", "big5", 950},
    {"cp1250", "CP1250", "cp1250", 1250},
    {"cp1251", "CP1251", "cp1251", 1251},
    {"cp1252", "CP1252", "cp1252", 1252},
    {"cp1253", "CP1253", "cp1253", 1253},
    {"cp1254", "CP1254", "cp1254", 1254},
    {"cp1255", "CP1255", "cp1255", 1255},
    {"cp1256", "CP1256", "cp1256", 1256},
    {"cp1257", "CP1257", "cp1257", 1257},
    {"cp1258", "CP1258", "cp1258", 1258},
    {"macintosh", "MACINTOSH", "macintosh", 10000},
};

tsz_status text_encoding_find(owner *owner, const char *name, const text_encoding **found)
{
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (text_equal_any_case(name, encodings[i].name)) {
            *found = &encodings[i];
            return TSZ_OK;
        }
    }
    return FAIL(
        owner, TSZ_BAD_ARGUMENT,
        "unknown encoding \"%.40s\"; the encodings are utf-8, utf-16le, utf-16be, cp932 (Shift-JIS), cp936 (GBK), "
        "cp949 (Korean), cp950 (Big5), cp1250 to cp1258 (Windows-1250 and so on) and macintosh",
        name);
}

const text_encoding *text_encoding_of_code_page(unsigned code_page)
{
    const text_encoding *found = encodings;
    while (found->code_page != code_page) {
        found++;
    }
    return found;
}

#ifdef _WIN32

// MultiByteToWideChar does not take UTF-16, which is what it gives.
static int widen(unsigned code_page, const char *bytes, int size, wchar_t *wide)
{
    if (code_page != CODE_PAGE_UTF16LE && code_page != CODE_PAGE_UTF16BE) {
        return MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes, size, wide, size);
    }
    const int high = code_page == CODE_PAGE_UTF16LE;
    for (int i = 0; i + 1 < size; i += 2) {
        wide[i / 2] = (wchar_t)((uint8_t)bytes[i + high] << 8 | (uint8_t)bytes[i + !high]);
    }
    return size % 2 == 0 ? size / 2 : 0;
}

static tsz_status convert(owner *owner, const text_encoding *encoding, const char *bytes, size_t size, char_array *utf8)
{
    wchar_t *wide = memory_uninitialized(owner, size, sizeof *wide);
    if (!wide) {
        return TSZ_OUT_OF_MEMORY;
    }
    int length = widen(encoding->code_page, bytes, (int)size, wide);
    if (length > 0) {
        length = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, length, utf8->items,
                                     (int)(size * MOST_GROWTH), NULL, NULL);
    }
    memory_release(wide);
    utf8->count = (size_t)length;
    return length > 0 || size == 0 ? TSZ_OK : TSZ_BAD_FILE;
}

#elif defined(__EMSCRIPTEN__)

// TextDecoder, in bindings/web/host_library.js. It gives the length of the text, or one of these.
enum { NOT_IN_THAT_ENCODING = -1, UNKNOWN_LABEL = -2 };
int web_decode_text(const char *label, const char *bytes, size_t size, char *utf8, size_t capacity);

static tsz_status convert(owner *owner, const text_encoding *encoding, const char *bytes, size_t size, char_array *utf8)
{
    int length = web_decode_text(encoding->web_label, bytes, size, utf8->items, size * MOST_GROWTH);
    if (length == UNKNOWN_LABEL) {
        return FAIL(owner, TSZ_UNSUPPORTED, "this system cannot convert %s; save the file as UTF-8", encoding->name);
    }
    utf8->count = length == NOT_IN_THAT_ENCODING ? 0 : (size_t)length;
    return length == NOT_IN_THAT_ENCODING ? TSZ_BAD_FILE : TSZ_OK;
}

#else

static tsz_status convert(owner *owner, const text_encoding *encoding, const char *bytes, size_t size, char_array *utf8)
{
    iconv_t converter = iconv_open("UTF-8", encoding->iconv_name);
    if ((intptr_t)converter == -1) {
        return FAIL(owner, errno == ENOMEM ? TSZ_OUT_OF_MEMORY : TSZ_UNSUPPORTED,
                    "this system cannot convert %s; save the file as UTF-8", encoding->name);
    }
    char *input = (char *)bytes;
    char *output = utf8->items;
    size_t room = size * MOST_GROWTH;
    // The second call gives the last letter of Hebrew or Vietnamese text, which is held back in case an accent follows.
    bool converted = iconv(converter, &input, &size, &output, &room) != SIZE_MAX &&
                     iconv(converter, NULL, NULL, &output, &room) != SIZE_MAX;
    iconv_close(converter);
    utf8->count = (size_t)(output - utf8->items);
    return converted ? TSZ_OK : TSZ_BAD_FILE;
}

#endif

tsz_status text_encoding_convert(owner *owner, const text_encoding *encoding, const char *bytes, size_t size,
                                 char_array *utf8)
{
    utf8->count = 0;
    TRY(ARRAY_RESERVE(owner, utf8, size * MOST_GROWTH + 1));
    tsz_status status = convert(owner, encoding, bytes, size, utf8);
    utf8->items[utf8->count] = '\0';
    return status;
}
