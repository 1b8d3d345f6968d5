// TMX, TSX and TX files, through expat.
#include <expat.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/document.h"

// Expat copies what it is fed, and scans an unfinished token again with each piece: so a few pieces, not many.
enum { PIECE_COUNT = 32, SMALLEST_PIECE = 1 << 20, LONG_TEXT = 64 << 10 };

typedef struct xml_reader {
    document *document;
    owner *owner;
    const source *file;
    XML_Parser parser;
    element *open;
    uint32_t depth;
    uint32_t cell_depth; // inside a <tile> that is one cell
    bool ignores_text;
    bool has_doctype;
    char_array text; // of the open element
    tsz_status status;
} xml_reader;

static void stop_on_failure(xml_reader *reader, tsz_status status)
{
    if (status != TSZ_OK && reader->status == TSZ_OK) {
        reader->status = status;
        owner_prefix(reader->owner, "%s:%lu: ", reader->document->path,
                     (unsigned long)XML_GetCurrentLineNumber(reader->parser));
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

// The oldest encoding has an element for each cell. They become the text that the "csv" encoding would have.
static tsz_status add_cell(xml_reader *reader, const char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 && *attributes[1] ? attributes[1] : gid;
    }
    reader->ignores_text = true;
    TRY(text_append(reader->owner, &reader->text, gid, strlen(gid)));
    return text_append(reader->owner, &reader->text, ",", 1);
}

// The start tag that is being reported, as the file has it.
static span raw_tag(const xml_reader *reader)
{
    const char *start = reader->file->data + XML_GetCurrentByteIndex(reader->parser);
    return (span){start, start + XML_GetCurrentByteCount(reader->parser)};
}

static tsz_status refuse_entity(const xml_reader *reader, const char *name)
{
    return FAIL(reader->owner, TSZ_BAD_FILE, "XML entities such as &%.*s; are refused", (int)strcspn(name, ";"), name);
}

// After a DOCTYPE, expat drops an unknown entity from an attribute without a word.
static tsz_status check_entities(const xml_reader *reader)
{
    static const char *const known[] = {"#", "amp;", "lt;", "gt;", "quot;", "apos;"};
    span tag = raw_tag(reader);
    for (const char *at = tag.start; (at = memchr(at, '&', (size_t)(tag.end - at)));) {
        bool found = false;
        at++;
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            found = found || strncmp(at, known[i], strlen(known[i])) == 0;
        }
        if (!found) {
            TRY(refuse_entity(reader, at));
        }
    }
    return TSZ_OK;
}

// A layer's cells are most of a file. Where they hold no markup, they are read from where they lie.
static void find_cells_in_place(xml_reader *reader)
{
    element *open = reader->open;
    if (!open->parent ||
        !(element_is(open, "chunk") || (element_is(open, "data") && element_is(open->parent, "layer")))) {
        return;
    }
    span tag = raw_tag(reader);
    size_t length = strcspn(tag.end, "<&");
    if (tag.end[-2] != '/' && strncmp(tag.end + length, "</", 2) == 0) {
        open->text = (text_span){tag.end, length};
        reader->ignores_text = true;
    }
}

static tsz_status open_element(xml_reader *reader, const char *name, const char **attributes)
{
    TRY(document_check_limits(reader->owner, ++reader->depth, 0, 0));
    if (reader->has_doctype) {
        TRY(check_entities(reader));
    }
    if (reader->cell_depth) {
        return TSZ_OK;
    }
    if (reader->open && strcmp(name, "tile") == 0 &&
        (element_is(reader->open, "data") || element_is(reader->open, "chunk"))) {
        reader->cell_depth = reader->depth;
        return add_cell(reader, attributes);
    }
    TRY(document_add(reader->document, reader->open, name, &reader->open));
    reader->open->place = (uint32_t)XML_GetCurrentLineNumber(reader->parser);
    reader->text.count = 0;
    for (; *attributes; attributes += 2) {
        TRY(element_set(reader->open, attributes[0], attributes[1]));
    }
    find_cells_in_place(reader);
    return TSZ_OK;
}

static tsz_status keep_text(xml_reader *reader, text_span *kept)
{
    kept->length = reader->text.count;
    if (kept->length < LONG_TEXT) {
        return document_copy(reader->document, reader->text.items, kept->length, &kept->start);
    }
    TRY(ARRAY_PUSH(reader->owner, &reader->document->blocks, reader->text.items));
    kept->start = reader->text.items;
    reader->text = (char_array){0};
    return TSZ_OK;
}

static tsz_status close_element(xml_reader *reader)
{
    reader->depth--;
    if (reader->cell_depth) {
        reader->cell_depth = reader->depth < reader->cell_depth ? 0 : reader->cell_depth;
        return TSZ_OK;
    }
    if (reader->text.count > 0 && !reader->open->first_child) {
        TRY(keep_text(reader, &reader->open->text));
    }
    reader->text.count = 0;
    reader->ignores_text = false;
    reader->open = reader->open->parent;
    return TSZ_OK;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    xml_reader *reader = user;
    if (reader->status == TSZ_OK) {
        stop_on_failure(reader, open_element(reader, name, attributes));
    }
}

static void XMLCALL on_end(void *user, const char *name)
{
    (void)name;
    xml_reader *reader = user;
    if (reader->status == TSZ_OK) {
        stop_on_failure(reader, close_element(reader));
    }
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    xml_reader *reader = user;
    if (reader->status == TSZ_OK && !reader->ignores_text) {
        stop_on_failure(reader, text_append(reader->owner, &reader->text, text, (size_t)length));
    }
}

// Old maps name Tiled's DTD, which is never fetched. Declarations of the file's own could blow it up or pull in others.
static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public, int declares)
{
    (void)name;
    (void)system;
    (void)public;
    xml_reader *reader = user;
    reader->has_doctype = true;
    if (declares) {
        stop_on_failure(reader, FAIL(reader->owner, TSZ_BAD_FILE, "XML entities and other declarations are refused"));
    }
}

static void XMLCALL on_unknown_entity(void *user, const char *name, int is_parameter)
{
    (void)is_parameter;
    xml_reader *reader = user;
    if (reader->status == TSZ_OK) {
        stop_on_failure(reader, refuse_entity(reader, name));
    }
}

static tsz_status explain_failure(xml_reader *reader)
{
    if (reader->status != TSZ_OK) {
        return reader->status;
    }
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    bool cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    return FAIL(reader->owner, code == XML_ERROR_NO_MEMORY ? TSZ_OUT_OF_MEMORY : TSZ_BAD_FILE,
                "%s:%lu:%lu: bad XML: %s", reader->document->path,
                (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                cut_short ? "the file ends too early" : XML_ErrorString(code));
}

// Expat reports a tag only at its end, and takes seconds over one with millions of attributes. So a tag that is still
// open after a piece is refused if it has far more signs of attributes than the limit allows.
static tsz_status check_open_tag(xml_reader *reader, const char *fed)
{
    enum { FAR_TOO_MANY = 256 * ATTRIBUTE_LIMIT };
    const XML_Index start = XML_GetCurrentByteIndex(reader->parser);
    const char *tag = reader->file->data + (start > 0 ? start : 0);
    const size_t length = *tag == '<' && tag[1] != '!' && tag < fed ? (size_t)(fed - tag) : 0;
    if (text_count(tag, length, '=') > FAR_TOO_MANY &&
        text_count(tag, length, '"') + text_count(tag, length, '\'') > FAR_TOO_MANY) {
        stop_on_failure(reader, document_check_limits(reader->owner, 0, 0, FAR_TOO_MANY));
    }
    return reader->status;
}

static tsz_status feed(xml_reader *reader, const char *text, size_t size)
{
    size_t piece = size / PIECE_COUNT + SMALLEST_PIECE;
    do {
        piece = piece < size ? piece : size;
        if (XML_Parse(reader->parser, text, (int)piece, piece == size) != XML_STATUS_OK) {
            return explain_failure(reader);
        }
        text += piece;
        size -= piece;
        TRY(check_open_tag(reader, text));
    } while (size > 0);
    return reader->status;
}

tsz_status document_parse_xml(document *document, const source *file)
{
    const bool is_utf8 = text_valid_length(file->data, file->size) == file->size;
    // An editor that saves in another encoding seldom changes the declaration, so that counts only for other bytes.
    xml_reader reader = {
        .document = document,
        .owner = document->loader->owner,
        .file = file,
        .parser = XML_ParserCreate(is_utf8 ? "UTF-8" : NULL),
    };
    if (!reader.parser) {
        return FAIL(reader.owner, TSZ_OUT_OF_MEMORY, "%s: out of memory", file->path);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_unknown_entity);
    tsz_status status = feed(&reader, file->data, file->size);
    if (status == TSZ_BAD_FILE && reader.status == TSZ_OK && !is_utf8) {
        owner_say(reader.owner, "%s. The text is not UTF-8; save the file as UTF-8", reader.owner->message);
    }
    XML_ParserFree(reader.parser);
    ARRAY_FREE(&reader.text);
    return status;
}
