// An LDtk project's worlds and levels.
#include "tilemap/import/ldtk/project.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/ldtk/reader.h"
#include "tilemap/import/placing.h"

// Between the levels of a linear world, which have no places of their own, and between worlds.
enum { LEVEL_GAP = 32 };

tsz_status ldtk_integer(const node *at, const char *key, int32_t minimum, int32_t maximum, int32_t *value)
{
    node member = node_member(at, key);
    int64_t number = *value;
    if (member.value || number < minimum) {
        TRY(node_integer(&member, minimum, maximum, &number));
    }
    *value = (int32_t)number;
    return TSZ_OK;
}

tsz_status ldtk_number(const node *at, const char *key, double *value)
{
    node member = node_member(at, key);
    return member.value ? node_number(&member, value) : TSZ_OK;
}

tsz_status ldtk_list(const node *at, const char *key, node *list, size_t *count)
{
    *list = node_member(at, key);
    *count = 0;
    return list->value ? node_array(list, count) : TSZ_OK;
}

const char *ldtk_text(const node *at, const char *key)
{
    node member = node_member(at, key);
    return node_is(&member, json_type_string) ? json_object_get_string(member.value) : "";
}

typedef struct level_walk {
    ldtk_reader reader;
    const node *item;   // that wants one level; null for all
    const char *wanted; // its "level", or null
    bool has_worlds;    // several
    uint32_t level_count;
    uint32_t matches;
    hash_map full_names;
    bool wants_full_name; // which then counts alone
    char_array names;     // of the first levels, for a message
    char_array name;      // of this one
    tsz_tilemap first;
    double next[2];   // the place of a linear world's next level
    double world_top; // what is added to the y of this world's levels
    double bottom;    // of all levels so far
} level_walk;

typedef tsz_status (*level_visitor)(level_walk *walk, const node *world, const node *level);

// Several worlds each have their own coordinates, so each is put below the last.
static void start_world(level_walk *walk, const node *levels, size_t count, bool is_first)
{
    double top = INFINITY;
    for (size_t i = 0; i < count; i++) {
        node level = node_element(levels, i);
        top = fmin(top, json_object_get_double(node_member(&level, "worldY").value));
    }
    walk->next[0] = 0;
    walk->next[1] = is_first ? 0 : walk->bottom + LEVEL_GAP;
    walk->world_top = is_first || count == 0 ? 0 : walk->next[1] - top;
}

// A project with one world is that world itself.
static tsz_status for_each_level(level_walk *walk, level_visitor visit)
{
    const node *root = walk->reader.root;
    node worlds;
    size_t world_count;
    TRY(ldtk_list(root, "worlds", &worlds, &world_count));
    walk->has_worlds = world_count > 1;
    for (size_t w = 0; w < world_count || w == 0; w++) {
        const node world = world_count > 0 ? node_element(&worlds, w) : *root;
        node levels;
        size_t count;
        TRY(ldtk_list(&world, "levels", &levels, &count));
        start_world(walk, &levels, count, w == 0);
        for (size_t i = 0; i < count; i++) {
            node level = node_element(&levels, i);
            TRY(node_object(&level));
            walk->name.count = 0;
            TRY(text_format(walk->reader.owner, &walk->name, "%.400s%s%.400s",
                            walk->has_worlds ? ldtk_text(&world, "identifier") : "", walk->has_worlds ? "/" : "",
                            ldtk_text(&level, "identifier")));
            TRY(visit(walk, &world, &level));
        }
    }
    return TSZ_OK;
}

static bool is_wanted(const level_walk *walk, const node *level)
{
    if (!walk->wanted || strcmp(walk->wanted, walk->name.items) == 0) {
        return true;
    }
    return !walk->wants_full_name && (strcmp(walk->wanted, ldtk_text(level, "identifier")) == 0 ||
                                      strcmp(walk->wanted, ldtk_text(level, "iid")) == 0);
}

static tsz_status count_level(level_walk *walk, const node *world, const node *level)
{
    enum { LISTED_BYTES = 400 };
    (void)world;
    if (++walk->level_count > IMPORTED_MAP_LIMIT) {
        return node_locate_error(
            level, FAIL(walk->reader.owner, TSZ_OVER_LIMIT, "more than the limit of %d levels", IMPORTED_MAP_LIMIT));
    }
    // A saved scene finds its levels by these names.
    if (!*ldtk_text(level, "identifier") || hash_map_find(&walk->full_names, walk->name.items, walk->name.count)) {
        return NODE_FAIL(level, "a level needs an identifier of its own, but has \"%s\"", walk->name.items);
    }
    TRY(hash_map_set(walk->reader.owner, &walk->full_names, walk->name.items, walk->name.count, 0));
    walk->matches += is_wanted(walk, level);
    if (walk->names.count >= LISTED_BYTES) {
        return TSZ_OK;
    }
    TRY(text_format(walk->reader.owner, &walk->names, "%s\"%s\"", walk->names.count ? ", " : "", walk->name.items));
    return walk->names.count < LISTED_BYTES ? TSZ_OK : text_format(walk->reader.owner, &walk->names, " and so on");
}

static tsz_status read_level_file(ldtk_reader *reader, const node *level, bool shared)
{
    node reference = node_member(level, "externalRelPath");
    source file;
    TRY(node_locate_error(&reference,
                          source_open(reader->loader, level->path, ldtk_text(level, "externalRelPath"), &file)));
    node root;
    tsz_status status = source_decode_text(reader->loader, &file);
    if (status == TSZ_OK) {
        status = node_parse(reader->loader, file.path, file.data, file.size, &root);
    }
    if (status == TSZ_OK) {
        status = ldtk_read_level(reader, &root, shared);
        node_free(&root);
    }
    source_close(reader->loader, &file);
    return status;
}

static tsz_status place_level(level_walk *walk, const node *world, const node *level)
{
    const ldtk_reader *reader = &walk->reader;
    const char *layout = ldtk_text(world, "worldLayout");
    double corner[2] = {walk->next[0], walk->next[1]};
    int32_t depth = 0;
    TRY(ldtk_integer(level, "worldDepth", -LDTK_COORDINATE_LIMIT, LDTK_COORDINATE_LIMIT, &depth));
    if (strncmp(layout, "Linear", strlen("Linear")) == 0) {
        const int axis = strcmp(layout, "LinearVertical") == 0;
        walk->next[axis] += reader->level_size[axis] + LEVEL_GAP;
    } else {
        corner[1] = 0;
        TRY(ldtk_number(level, "worldX", &corner[0]));
        TRY(ldtk_number(level, "worldY", &corner[1]));
        corner[1] += walk->world_top;
    }
    walk->bottom =
        walk->first ? fmax(walk->bottom, corner[1] + reader->level_size[1]) : corner[1] + reader->level_size[1];
    return node_locate_error(level, place_imported_map(reader->scene, reader->map, walk->name.items, corner, depth));
}

static tsz_status read_level(level_walk *walk, const node *world, const node *level)
{
    ldtk_reader *reader = &walk->reader;
    if (!is_wanted(walk, level)) {
        return TSZ_OK;
    }
    const bool shared = !walk->item || !node_member(walk->item, "tiles").value;
    const bool is_separate = !node_member(level, "layerInstances").value && *ldtk_text(level, "externalRelPath");
    TRY((is_separate ? read_level_file : ldtk_read_level)(reader, level, shared));
    map_origin *record;
    TRY(origin_find(reader->scene, reader->map, &record));
    record->level = text_copy(reader->owner, walk->wanted ? walk->wanted : walk->name.items);
    if (!record->level) {
        return TSZ_OUT_OF_MEMORY;
    }
    TRY(loader_set_file(reader->loader, reader->map, reader->root->path));
    if (!walk->item) {
        TRY(place_level(walk, world, level));
    }
    walk->first = walk->first ? walk->first : reader->map;
    return TSZ_OK;
}

static tsz_status read_levels(level_walk *walk)
{
    const node *root = walk->reader.root;
    TRY(node_object(root));
    if (!node_member(root, "defs").value) {
        return NODE_FAIL(root, "%s",
                         node_member(root, "layerInstances").value
                             ? "this is one level of an LDtk project; open the project's .ldtk file"
                             : "this is no LDtk project, as it has no \"defs\"");
    }
    if (walk->item) {
        TRY(read_optional_string(walk->item, "level", &walk->wanted));
    }
    TRY(for_each_level(walk, count_level));
    if (walk->level_count == 0) {
        return NODE_FAIL(root, "the project has no levels");
    }
    walk->wants_full_name = walk->wanted && hash_map_find(&walk->full_names, walk->wanted, strlen(walk->wanted));
    if (walk->item && !walk->wanted && walk->matches != 1) {
        return NODE_FAIL(root, "the item needs a \"level\": one of %s", walk->names.items);
    }
    if (walk->item && !walk->wants_full_name && walk->matches != 1) {
        return NODE_FAIL(root, "%s called \"%.100s\"; the levels are %s",
                         walk->matches ? "several levels are" : "no level is", walk->wanted, walk->names.items);
    }
    TRY(ldtk_read_definitions(&walk->reader));
    return for_each_level(walk, read_level);
}

static tsz_status read_project(const node *root, const node *item, tsz_tilemap *first)
{
    loader *loader = root->loader;
    level_walk walk = {.reader = {.loader = loader, .scene = loader->scene, .owner = loader->owner, .root = root},
                       .item = item};
    tsz_status status = read_levels(&walk);
    *first = walk.first;
    ldtk_reader *reader = &walk.reader;
    ARRAY_FREE(&reader->tilesets);
    hash_map_free(&reader->tileset_indices);
    hash_map_free(&reader->layer_indices);
    hash_map_free(&reader->value_tiles);
    hash_map_free(&reader->entity_ids);
    ARRAY_FREE(&reader->ranges);
    ARRAY_FREE(&reader->cells);
    ARRAY_FREE(&reader->name);
    hash_map_free(&walk.full_names);
    ARRAY_FREE(&walk.names);
    ARRAY_FREE(&walk.name);
    return status;
}

tsz_status ldtk_import_again(const node *item, const char *reference, tsz_tilemap *map)
{
    char path[PATH_LIMIT];
    TRY(source_find(item->loader, item->path, reference, path));
    const node root = {.value = loader_find_json(item->loader, path), .loader = item->loader, .path = path};
    *map = 0;
    return root.value ? read_project(&root, item, map) : TSZ_OK;
}

static tsz_status read_ldtk(loader *loader, source *file, tsz_handle *first)
{
    node root;
    TRY(source_decode_text(loader, file));
    TRY(node_parse(loader, file->path, file->data, file->size, &root));
    tsz_status status = loader_keep_json(loader, file->path, root.value);
    if (status == TSZ_OK) {
        status = read_project(&root, file->item, first);
    }
    node_free(&root);
    return status;
}

// LDtk can also save a project as .json.
static int recognize_ldtk(const source *file)
{
    if (text_ends_with_any_case(file->path, ".ldtk") || text_ends_with_any_case(file->path, ".ldtkl")) {
        return 100;
    }
    return source_first_character(file) == '{' && strstr(file->data, "\"jsonVersion\"") &&
                   strstr(file->data, "\"defaultGridSize\"")
               ? 90
               : 0;
}

const importer ldtk_importer = {"LDtk project", recognize_ldtk, read_ldtk};
