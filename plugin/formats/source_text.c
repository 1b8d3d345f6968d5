// How a file's bytes become text: by the encoding that the user names, else by its byte order mark, else as UTF-8.
// Nothing is guessed, since a wrong guess garbles names without a message.
#include <string.h>

#include "base/text.h"
#include "formats/loader.h"

#define UTF8_MARK "\xEF\xBB\xBF"

static const struct {
    const char *bytes;
    unsigned code_page;
} byte_order_marks[] = {{UTF8_MARK, CODE_PAGE_UTF8}, {"\xFF\xFE", CODE_PAGE_UTF16LE}, {"\xFE\xFF", CODE_PAGE_UTF16BE}};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static tsz_status convert_utf16(loader *loader, source *file)
{
    if (file->size > SLOW_TEXT_SIZE_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT,
                    "%s: the file is larger than the limit of %d MiB for UTF-16; save it as UTF-8", file->path,
                    SLOW_TEXT_SIZE_LIMIT >> 20);
    }
    char_array text = {0};
    tsz_status status = text_encoding_convert(loader->owner, file->marked_encoding, file->data, file->size, &text);
    if (status != TSZ_OK) {
        ARRAY_FREE(&text);
        if (status == TSZ_BAD_FILE) {
            owner_say(loader->owner, "%s: the file is UTF-16, but is damaged or cut short", file->path);
        }
        return status;
    }
    memory_release(file->data);
    file->data = text.items;
    file->size = text.count;
    return TSZ_OK;
}

tsz_status source_apply_bom(loader *loader, source *file)
{
    if (file->marked_encoding) {
        return TSZ_OK;
    }
    for (size_t i = 0; i < COUNT_OF(byte_order_marks); i++) {
        if (starts_with(file->data, byte_order_marks[i].bytes)) {
            file->marked_encoding = text_encoding_of_code_page(byte_order_marks[i].code_page);
        }
    }
    if (file->marked_encoding && file->marked_encoding->code_page != CODE_PAGE_UTF8) {
        TRY(convert_utf16(loader, file));
    }
    // A tool that takes the mark for text adds another when it saves.
    size_t marks = 0;
    while (starts_with(file->data + marks, UTF8_MARK)) {
        marks += strlen(UTF8_MARK);
    }
    if (marks > 0) {
        file->size -= marks;
        memmove((char *)file->data, file->data + marks, file->size + 1);
    }
    return TSZ_OK;
}

// `text` is what was understood before the fault.
static tsz_status refuse_text(loader *loader, const source *file, const char *text, size_t size, const char *encoding,
                              const char *advice)
{
    return FAIL(loader->owner, TSZ_BAD_FILE, "%s:%zu: the text is not %s; %s", file->path,
                text_count(text, size, '\n') + 1, encoding, advice);
}

tsz_status source_get_text(loader *loader, source *file, const text_encoding *named, const char *advice,
                           char_array *storage, span *text)
{
    TRY(source_apply_bom(loader, file));
    if (named && file->marked_encoding && named != file->marked_encoding) {
        return FAIL(loader->owner, TSZ_BAD_FILE,
                    "%s: its encoding is given as %s, but its byte order mark says %s; change or remove \"encoding\"",
                    file->path, named->name, file->marked_encoding->name);
    }
    *text = (span){file->data, file->data + file->size};
    const bool converts = named && !file->marked_encoding && named->code_page != CODE_PAGE_UTF8;
    const char *name = converts ? named->name : "UTF-8";
    size_t valid;
    if (converts) {
        tsz_status status = text_encoding_convert(loader->owner, named, file->data, file->size, storage);
        if (status == TSZ_BAD_FILE) {
            return refuse_text(loader, file, storage->items, storage->count, name, advice);
        }
        TRY(status);
        *text = (span){storage->items, ARRAY_END(storage)};
        valid = strlen(text->start);
    } else {
        valid = text_valid_length(file->data, strlen(file->data));
    }
    if (valid == span_size(*text)) {
        return TSZ_OK;
    }
    return refuse_text(loader, file, text->start, valid,
                       text->start[valid] ? name : "readable: it has a zero byte, as UTF-16 and binary files have",
                       advice);
}

tsz_status source_decode_text(loader *loader, source *file)
{
    span unused;
    return source_get_text(loader, file, NULL, "save the file as UTF-8", NULL, &unused);
}

char source_first_character(const source *file)
{
    return file->data[strspn(file->data, " \t\r\n")];
}
