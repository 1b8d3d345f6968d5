// The encodings of text files.
#include <string.h>

#include "base/text.h"
#include "formats/loader.h"

#define UTF8_MARK "\xEF\xBB\xBF"

static size_t encode_utf8(uint32_t code_point, char *text)
{
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6) {
        text[i] = (char)(0x80 | (code_point & 0x3F));
    }
    text[0] = (char)(leads[size] | code_point);
    return size;
}

static tsz_status decode_utf16(loader *loader, source *file, size_t start, bool big_endian)
{
    if (file->size > SLOW_TEXT_SIZE_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT,
                    "%s: the file is larger than the limit of %d MiB for UTF-16; save it as UTF-8", file->path,
                    SLOW_TEXT_SIZE_LIMIT >> 20);
    }
    const unsigned char *bytes = (const unsigned char *)file->data;
    char *text = memory_uninitialized(loader->owner, file->size / 2 * 3 + 1, 1);
    if (!text) {
        return TSZ_OUT_OF_MEMORY;
    }
    size_t length = 0;
    uint32_t high = 0; // the first half of a surrogate pair
    bool valid = file->size % 2 == 0;
    for (size_t at = start; at < file->size && valid; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + !big_endian] << 8 | bytes[at + big_endian];
        valid = (high != 0) == ((unit & 0xFC00) == 0xDC00);
        if ((unit & 0xFC00) == 0xD800) {
            high = unit;
        } else {
            length += encode_utf8(high ? 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)) : unit, text + length);
            high = 0;
        }
    }
    if (!valid || high != 0) {
        memory_release(text);
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the file is UTF-16, but is damaged or cut short", file->path);
    }
    text[length] = '\0';
    memory_release(file->data);
    file->data = text;
    file->size = length;
    return TSZ_OK;
}

// Without a BOM, UTF-16 shows by its zero bytes, which other text never has: ASCII puts them on one side.
static tsz_status decode_if_utf16(loader *loader, source *file)
{
    enum { SAMPLE = 512 };
    if (strncmp(file->data, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
        return TSZ_OK;
    }
    if (strncmp(file->data, "\xFF\xFE", 2) == 0 || strncmp(file->data, "\xFE\xFF", 2) == 0) {
        return decode_utf16(loader, file, 2, file->data[0] == '\xFE');
    }
    size_t zeros[2] = {0};
    size_t sampled = file->size < SAMPLE ? file->size : SAMPLE;
    for (size_t i = 0; i < sampled; i++) {
        zeros[i % 2] += file->data[i] == '\0';
    }
    size_t more = zeros[0] > zeros[1] ? zeros[0] : zeros[1];
    bool utf16 = more > sampled / 8 && more > 2 * (zeros[0] + zeros[1] - more);
    return utf16 ? decode_utf16(loader, file, 0, zeros[0] > zeros[1]) : TSZ_OK;
}

tsz_status source_decode_text(loader *loader, source *file)
{
    if (!file->decoded) {
        TRY(decode_if_utf16(loader, file));
    }
    file->decoded = true;
    // A tool that takes the mark for text adds another when it saves.
    size_t marks = 0;
    while (strncmp(file->data + marks, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
        marks += strlen(UTF8_MARK);
    }
    if (marks > 0) {
        file->size -= marks;
        memmove((char *)file->data, file->data + marks, file->size + 1);
    }
    return TSZ_OK;
}

bool source_is_utf8(const source *file)
{
    return text_valid_length(file->data, file->size) == file->size;
}

char source_first_character(const source *file)
{
    return file->data[strspn(file->data, " \t\r\n")];
}
