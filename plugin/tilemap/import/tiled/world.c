// Tiled's .world files, which place maps by a list or by patterns in their file names. Each map becomes an item.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/placing.h"
#include "tilemap/import/tiled/pattern.h"
#include "tilemap/import/tiled/reader.h"

typedef struct world_reader {
    loader *loader;
    const source *file;
    tsz_tilemap first;
    uint32_t map_count;
    char_array names; // in the world's folder
    uint32_t pattern_steps;
    pattern pattern;
} world_reader;

static tsz_status read_map(world_reader *reader, source *file, const double position[2])
{
    if (++reader->map_count > IMPORTED_MAP_LIMIT) {
        return FAIL(reader->loader->owner, TSZ_OVER_LIMIT, "more than the limit of %d maps", IMPORTED_MAP_LIMIT);
    }
    tsz_tilemap map;
    double origin[2];
    TRY(tiled_read_map(reader->loader, file, &map, origin));
    TRY(loader_set_file(reader->loader, map, file->path));
    reader->first = reader->first ? reader->first : map;
    char name[PATH_LIMIT];
    (void)snprintf(name, sizeof name, "%s", path_file_name(file->path));
    char *ending = strrchr(name, '.');
    if (ending && ending != name) {
        *ending = '\0';
    }
    name[text_valid_length(name, strlen(name))] = '\0';
    return place_imported_map(reader->loader->scene, map, name,
                              (double[]){position[0] + origin[0], position[1] + origin[1]}, 0);
}

static tsz_status read_pair(const node *at, const char *x_key, const char *y_key, double pair[2])
{
    for (int axis = 0; axis < 2; axis++) {
        node member = node_member(at, axis ? y_key : x_key);
        if (member.value) {
            TRY(node_number(&member, &pair[axis]));
        }
    }
    return TSZ_OK;
}

static tsz_status read_listed_map(world_reader *reader, const node *at)
{
    node name = node_member(at, "fileName");
    const char *reference;
    double position[2] = {0, 0};
    TRY(node_string(&name, &reference));
    TRY(read_pair(at, "x", "y", position));
    source file;
    tsz_status status = node_locate_error(&name, source_open(reader->loader, at->path, reference, &file));
    if (status == TSZ_NOT_FOUND) {
        uint32_t missing;
        TRY(missing_art_catch(reader->loader, status, at->path, reference, &missing));
        missing_art_use(reader->loader, missing, ART_SHOWN);
        return TSZ_OK;
    }
    TRY(status);
    status = read_map(reader, &file, position);
    source_close(reader->loader, &file);
    return node_locate_error(at, status);
}

// A pattern seldom ends in "$", and so also fits backups, pictures and scene files that are named after a map.
static tsz_status read_matching_map(world_reader *reader, const char *name, const double position[2])
{
    if (*name == '.' || !(text_ends_with_any_case(name, ".tmx") || text_ends_with_any_case(name, ".tmj") ||
                          text_ends_with_any_case(name, ".json"))) {
        return TSZ_OK;
    }
    source file;
    TRY(source_open(reader->loader, reader->file->path, name, &file));
    tsz_status status = source_apply_bom(reader->loader, &file);
    if (status == TSZ_OK && tiled_importer.recognize(&file) > 0) {
        status = read_map(reader, &file, position);
    }
    source_close(reader->loader, &file);
    return status;
}

static tsz_status read_pattern(world_reader *reader, const node *at)
{
    owner *owner = reader->loader->owner;
    node expression = node_member(at, "regexp");
    const char *text;
    double multiplier[2] = {1, 1};
    double offset[2] = {0, 0};
    TRY(node_string(&expression, &text));
    TRY(read_pair(at, "multiplierX", "multiplierY", multiplier));
    TRY(read_pair(at, "offsetX", "offsetY", offset));
    TRY(node_locate_error(&expression, pattern_compile(owner, text, &reader->pattern)));
    tsz_status status =
        reader->names.count ? TSZ_OK : source_list_folder(reader->loader, at->path, ".", &reader->names);
    if (status == TSZ_UNSUPPORTED) {
        owner_say(owner, "a pattern needs a folder that can be listed, and this host's cannot; list the world's maps "
                         "under \"maps\"");
    }
    TRY(node_locate_error(at, status));
    for (size_t start = 0; start < reader->names.count; start += strlen(reader->names.items + start) + 1) {
        const char *name = reader->names.items + start;
        bool matched;
        double place[2];
        TRY(node_locate_error(at,
                              pattern_match(owner, &reader->pattern, name, &reader->pattern_steps, &matched, place)));
        if (matched) {
            const double position[2] = {place[0] * multiplier[0] + offset[0], place[1] * multiplier[1] + offset[1]};
            TRY(node_locate_error(at, read_matching_map(reader, name, position)));
        }
    }
    return TSZ_OK;
}

static tsz_status read_list(world_reader *reader, const node *root, const char *key,
                            tsz_status (*read)(world_reader *reader, const node *at))
{
    node list = node_member(root, key);
    size_t count = 0;
    if (list.value) {
        TRY(node_array(&list, &count));
    }
    for (size_t i = 0; i < count; i++) {
        node entry = node_element(&list, i);
        TRY(node_object(&entry));
        TRY(read(reader, &entry));
    }
    return TSZ_OK;
}

static tsz_status read_root(world_reader *reader, const node *root)
{
    TRY(node_object(root));
    TRY(read_list(reader, root, "maps", read_listed_map));
    TRY(read_list(reader, root, "patterns", read_pattern));
    if (reader->map_count == 0 && reader->loader->missing_art.entries.count == 0) {
        return NODE_FAIL(root, "the world lists no maps, and no map in its folder fits a pattern");
    }
    return TSZ_OK;
}

static tsz_status read_world(loader *loader, source *file, tsz_handle *first)
{
    if (file->item) {
        return FAIL(loader->owner, TSZ_BAD_FILE,
                    "%s: a world is several items; name one of its maps here, or load the world by itself", file->path);
    }
    node root;
    TRY(source_decode_text(loader, file));
    TRY(node_parse(loader, file->path, file->data, file->size, &root));
    world_reader *reader = memory_zeroed(loader->owner, 1, sizeof *reader);
    tsz_status status = TSZ_OUT_OF_MEMORY;
    if (reader) {
        reader->loader = loader;
        reader->file = file;
        status = read_root(reader, &root);
        *first = reader->first;
        ARRAY_FREE(&reader->names);
    }
    memory_release(reader);
    node_free(&root);
    return status;
}

static int recognize_world(const source *file)
{
    return text_ends_with_any_case(file->path, ".world") ? 100 : 0;
}

const importer tiled_world_importer = {"Tiled world", recognize_world, read_world};
