#include "formats/xml.h"

#include <expat.h>

#include "base/hash_map.h"
#include "base/text.h"
#include "formats/unicode.h"

enum {
    // Expat keeps a record for each different name, and for each attribute of the tag in hand.
    NAME_LIMIT = 4096,
    EQUALS_SIGN_LIMIT = 65536,
    DOCTYPE_SIZE_LIMIT = 1 << 20,
    ENTITY_TEXT_LIMIT = 32 << 20,
    // It also copies what it is fed, and scans an unfinished token again with each piece.
    PIECE_COUNT = 32,
    SMALLEST_PIECE = 1 << 18,
};

typedef struct xml_stream {
    owner *owner;
    const char *text;
    size_t size;
    const xml_handlers *handlers;
    void *user;
    XML_Parser parser;
    hash_map names;
    uint32_t depth;
    bool in_doctype;
    size_t ampersands; // in the whole text, once an entity has been declared
    tsz_status status;
} xml_stream;

const char *xml_attribute(const char *const *attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        const char *compared = *name == ':' ? strchr(*attributes, ':') : *attributes;
        if (compared && strcmp(compared, name) == 0) {
            return attributes[1];
        }
    }
    return NULL;
}

static const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void keep_status(xml_stream *stream, tsz_status status)
{
    if (status != TSZ_OK) {
        stream->status = status;
        XML_StopParser(stream->parser, XML_FALSE);
    }
}

static tsz_status count_name(xml_stream *stream, const char *name)
{
    const size_t length = strlen(name);
    if (hash_map_find(&stream->names, name, length)) {
        return TSZ_OK;
    }
    if (stream->names.entries.count >= NAME_LIMIT) {
        return FAIL(stream->owner, TSZ_OVER_LIMIT,
                    "more than the limit of %d different names of elements and attributes", NAME_LIMIT);
    }
    return hash_map_set(stream->owner, &stream->names, name, length, 1);
}

static tsz_status enter_element(xml_stream *stream, const char *name, const char **attributes)
{
    if (++stream->depth > XML_DEPTH_LIMIT) {
        return FAIL(stream->owner, TSZ_OVER_LIMIT, "elements are nested deeper than the limit of %d", XML_DEPTH_LIMIT);
    }
    TRY(count_name(stream, name));
    for (const char **each = attributes; *each; each += 2) {
        TRY(count_name(stream, *each));
    }
    return stream->handlers->open(stream->user, local_name(name), attributes);
}

static void XMLCALL on_open(void *user, const char *name, const char **attributes)
{
    xml_stream *stream = user;
    if (stream->status == TSZ_OK) {
        keep_status(stream, enter_element(stream, name, attributes));
    }
}

static void XMLCALL on_close(void *user, const char *name)
{
    xml_stream *stream = user;
    stream->depth--;
    if (stream->status == TSZ_OK && stream->handlers->close) {
        keep_status(stream, stream->handlers->close(stream->user, local_name(name)));
    }
}

static void XMLCALL on_characters(void *user, const char *text, int length)
{
    xml_stream *stream = user;
    if (stream->status == TSZ_OK && stream->handlers->text) {
        keep_status(stream, stream->handlers->text(stream->user, text, (size_t)length));
    }
}

// Illustrator declares entities for its namespaces and styles. Those hold plain text, so their growth is known.
static void XMLCALL on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                              const char *base, const char *system_id, const char *public_id, const char *notation)
{
    (void)base, (void)system_id, (void)public_id, (void)notation;
    xml_stream *stream = user;
    if (stream->ampersands == 0) {
        stream->ampersands = 1 + text_count(stream->text, stream->size, '&');
    }
    if (is_parameter || !value || memchr(value, '&', (size_t)length) || memchr(value, '<', (size_t)length) ||
        (uint64_t)length * stream->ampersands > ENTITY_TEXT_LIMIT) {
        keep_status(stream, FAIL(stream->owner, TSZ_BAD_FILE,
                                 "XML entities such as &%.40s; are refused, unless they hold a short text", name));
    }
}

// A default value would be handed over again with every element.
static void XMLCALL on_attribute_list(void *user, const char *element, const char *name, const char *type,
                                      const char *default_value, int is_required)
{
    (void)element, (void)name, (void)type, (void)default_value, (void)is_required;
    xml_stream *stream = user;
    keep_status(stream, FAIL(stream->owner, TSZ_BAD_FILE, "a DOCTYPE that declares attributes is refused"));
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system_id, const char *public_id, int subset)
{
    (void)name, (void)system_id, (void)public_id, (void)subset;
    ((xml_stream *)user)->in_doctype = true;
}

static void XMLCALL on_doctype_end(void *user)
{
    ((xml_stream *)user)->in_doctype = false;
}

// No tag holds a '<', so this bounds its attributes before expat has stored them.
static tsz_status check_tags(const xml_stream *stream)
{
    const char *end = stream->text + stream->size;
    for (const char *at = stream->text, *next; at < end; at = next) {
        next = memchr(at + 1, '<', (size_t)(end - at - 1));
        next = next ? next : end;
        if (next - at > EQUALS_SIGN_LIMIT && text_count(at, (size_t)(next - at), '=') > EQUALS_SIGN_LIMIT) {
            return FAIL(stream->owner, TSZ_OVER_LIMIT, "an element has more than the limit of %d attributes",
                        NAME_LIMIT);
        }
    }
    return TSZ_OK;
}

static tsz_status describe_error(const xml_stream *stream)
{
    const enum XML_Error code = XML_GetErrorCode(stream->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        return FAIL(stream->owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    const bool ends_early = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                            code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    return FAIL(stream->owner, TSZ_BAD_FILE, "bad XML: %s",
                ends_early ? "the file ends too early" : XML_ErrorString(code));
}

static tsz_status run_parser(xml_stream *stream)
{
    TRY(check_tags(stream));
    size_t fed = 0;
    do {
        size_t piece = stream->size / PIECE_COUNT + SMALLEST_PIECE;
        piece = piece < stream->size - fed ? piece : stream->size - fed;
        if (XML_Parse(stream->parser, stream->text + fed, (int)piece, fed + piece == stream->size) != XML_STATUS_OK) {
            return stream->status != TSZ_OK ? stream->status : describe_error(stream);
        }
        fed += piece;
        if (stream->in_doctype && fed > DOCTYPE_SIZE_LIMIT) {
            return FAIL(stream->owner, TSZ_OVER_LIMIT, "the DOCTYPE is longer than the limit of 1 MiB");
        }
    } while (fed < stream->size);
    return TSZ_OK;
}

tsz_status xml_parse(owner *owner, const char *path, const char *text, size_t size, const xml_handlers *handlers,
                     void *user)
{
    // An editor that saves in another encoding seldom changes the declaration, so that counts only for other bytes.
    XML_Parser parser = XML_ParserCreate(text_valid_length(text, size) == size ? "UTF-8" : NULL);
    if (!parser) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "%s: out of memory", path);
    }
    xml_stream stream = {owner, text, size, handlers, user, .parser = parser};
    XML_SetUserData(parser, &stream);
    XML_SetElementHandler(parser, on_open, on_close);
    XML_SetCharacterDataHandler(parser, on_characters);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetAttlistDeclHandler(parser, on_attribute_list);
    XML_SetDoctypeDeclHandler(parser, on_doctype, on_doctype_end);
    const tsz_status status = run_parser(&stream);
    if (status != TSZ_OK) {
        owner_prefix(owner, "%s:%lu: ", path, (unsigned long)XML_GetCurrentLineNumber(parser));
    }
    XML_ParserFree(parser);
    hash_map_free(&stream.names);
    return status;
}
