// A reader cannot go on without the file that it asked for. So the other references are found without the readers: in
// JSON, text that ends like a file which we read, and in XML, the attributes that name a file. One that is overlooked
// is still reported by its reader, in a later load.
#include "formats/missing_files.h"

#include <string.h>

#include "base/text.h"
#include "formats/json.h"

static const char *const document_endings[] = {".json", ".tmx", ".tmj",  ".tsx",   ".tsj",   ".tx",
                                               ".tj",   ".xml", ".ldtk", ".ldtkl", ".world", ".gltf"};
static const char *const other_endings[] = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga",  ".csv", ".tsv",
                                            ".tab", ".txt", ".xlsx", ".svg",  ".glb", ".bin", ".glsl", ".r16", ".raw"};
// What these keys hold is the game's or an editor's, and no load follows it.
static const char *const foreign_keys[] = {"$schema", "comment", "editorsettings", "fieldInstances",
                                           "name",    "text",    "properties",     "regexp"};
static const char *const file_attributes[] = {" source=\"", " template=\""};

typedef struct search {
    loader *loader;
    json_object *seen; // paths, as keys
    const char *first_message;
    char_array missing;
    size_t missing_count;
} search;

static void search_file(search *search, source *file);

static bool has_ending(const char *name, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_ends_with_any_case(name, endings[i])) {
            return true;
        }
    }
    return false;
}

static void follow(search *search, const char *base, const char *reference)
{
    loader *loader = search->loader;
    char path[PATH_LIMIT];
    const bool is_document = has_ending(reference, document_endings, COUNT_OF(document_endings));
    if (!(is_document || has_ending(reference, other_endings, COUNT_OF(other_endings))) ||
        json_object_object_length(search->seen) >= FILES_READ_LIMIT ||
        source_find(loader, base, reference, path) != TSZ_OK || json_object_object_get_ex(search->seen, path, NULL) ||
        json_object_object_add(search->seen, path, NULL) != 0) {
        return;
    }
    source file;
    tsz_status status = source_open(loader, base, reference, &file);
    if (status == TSZ_OK) {
        if (is_document) {
            search_file(search, &file);
        }
        source_close(loader, &file);
    } else if (status == TSZ_NOT_FOUND && !strstr(search->first_message, loader->owner->message)) {
        search->missing_count++;
        text_format(loader->owner, &search->missing, "%s%s", search->missing.count > 0 ? ", " : "", path);
    }
}

static bool is_foreign(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(foreign_keys); i++) {
        if (strcmp(key, foreign_keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void search_json(search *search, const node *at)
{
    if (node_is(at, json_type_string)) {
        follow(search, at->path, json_object_get_string(at->value));
    } else if (node_is(at, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(at->value); i++) {
            node element = node_element(at, i);
            search_json(search, &element);
        }
    } else if (node_is(at, json_type_object)) {
        for (member_walk walk = node_members(at); node_next_member(&walk);) {
            if (!is_foreign(walk.member.key)) {
                search_json(search, &walk.member);
            }
        }
    }
}

static void search_xml(search *search, const source *file, const char *attribute)
{
    char reference[PATH_LIMIT];
    for (const char *at = file->data; (at = strstr(at, attribute));) {
        at += strlen(attribute);
        const size_t length = strcspn(at, "\"&");
        if (at[length] == '"' && length < sizeof reference) {
            memcpy(reference, at, length);
            reference[length] = '\0';
            follow(search, file->path, reference);
        }
    }
}

static void search_file(search *search, source *file)
{
    node root;
    if (source_apply_bom(search->loader, file) != TSZ_OK) {
        return;
    }
    if (source_first_character(file) == '<') {
        for (size_t i = 0; i < COUNT_OF(file_attributes); i++) {
            search_xml(search, file, file_attributes[i]);
        }
    } else if (node_parse(search->loader, file->path, file->data, file->size, &root) == TSZ_OK) {
        search_json(search, &root);
        node_free(&root);
    }
}

void loader_report_missing_files(loader *loader, source *file, tsz_status status)
{
    if (status != TSZ_NOT_FOUND && !(status == TSZ_IO_ERROR && loader->options.read)) {
        return;
    }
    const owner before = *loader->owner;
    search search = {.loader = loader, .seen = json_object_new_object(), .first_message = before.message};
    if (search.seen) {
        search_file(&search, file);
    }
    *loader->owner = before;
    if (status == TSZ_NOT_FOUND && search.missing.count > 0) {
        owner_say(loader->owner, "%s; %zu more missing: %s", before.message, search.missing_count,
                  search.missing.items);
    }
    json_object_put(search.seen);
    ARRAY_FREE(&search.missing);
}
