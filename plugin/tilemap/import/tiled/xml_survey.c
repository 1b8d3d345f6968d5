// A quick look at the tags of an XML file. Text that is not well formed is left for expat to explain.
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/document.h"

typedef struct xml_survey {
    size_t depth;
    size_t data_depth; // of the open <data>, or 0
    size_t elements;
    size_t attributes; // of the last tag
} xml_survey;

static bool tag_is(const char *tag, const char *name)
{
    size_t length = strlen(name);
    return *tag == *name && strncmp(tag, name, length) == 0 &&
           (tag[length] == '>' || tag[length] == '/' || text_is_space(tag[length]));
}

// `tag` is after the "<". Returns the ">", or null if there is none.
static const char *pass_start_tag(xml_survey *survey, const char *tag)
{
    survey->depth++;
    survey->elements += !survey->data_depth || !tag_is(tag, "tile");
    survey->data_depth = !survey->data_depth && tag_is(tag, "data") ? survey->depth : survey->data_depth;
    survey->attributes = 0;
    for (const char *at = tag; *at; at++) {
        if (*at == '>') {
            return at;
        }
        if (*at == '"' || *at == '\'') {
            survey->attributes++;
            at = strchr(at + 1, *at);
            if (!at) {
                break;
            }
        }
    }
    return NULL;
}

static const char *pass_comment_or_declaration(const char *tag)
{
    if (*tag == '?') {
        return strstr(tag, "?>");
    }
    return strncmp(tag, "!--", 3) == 0 ? strstr(tag + 3, "-->") : tag[1] == '[' ? strstr(tag, "]]>") : tag;
}

tsz_status document_survey_xml(const document *document, const source *file)
{
    owner *owner = document->loader->owner;
    xml_survey survey = {0};
    for (const char *at = file->data; at && (at = strchr(at, '<'));) {
        const char *tag = ++at;
        bool closes = *tag == '/';
        if (*tag == '?' || *tag == '!') {
            at = pass_comment_or_declaration(tag);
        } else if (!closes) {
            at = pass_start_tag(&survey, tag);
            closes = at && at[-1] == '/';
        }
        if (document_check_limits(owner, survey.depth, survey.elements, survey.attributes) != TSZ_OK) {
            owner_prefix(owner, "%s:%zu: ", document->path,
                         text_count(file->data, (size_t)(tag - file->data), '\n') + 1);
            return TSZ_OVER_LIMIT;
        }
        survey.depth -= closes && survey.depth > 0;
        survey.data_depth = survey.depth < survey.data_depth ? 0 : survey.data_depth;
    }
    return TSZ_OK;
}
