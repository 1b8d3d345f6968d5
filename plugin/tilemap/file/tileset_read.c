#include <string.h>

#include "tilemap/file/cell_text.h"
#include "tilemap/file/origins.h"
#include "tilemap/file/part_setters.h"
#include "tilemap/file/tileset.h"
#include "tilemap/model/fields.h"

#define IMAGE_SCHEMA "{\"$ref\": \"#/$defs/image\"}"
#define DURATION_SCHEMA "{\"type\": \"number\", \"minimum\": 0, \"maximum\": 3600}"
#define USUAL_FRAME_SECONDS 0.25

static const record_key frame_keys[] = {
    {"image", IMAGE_SCHEMA, "Without one, the tile's"},
    {"at", PAIR_SCHEMA("integer"), "The corner of the frame's art, in tiles"},
    {"at_texel", PAIR_SCHEMA("integer"), "Texels that are added to \"at\""},
    {"size", PAIR_SCHEMA("integer"), "The size of the frame's art, if it is not the tile's"},
    {"duration", DURATION_SCHEMA, "In seconds; 0.25 by default"},
    {0},
};
static const record frame_record = {.name = "tile_frame", .keys = frame_keys};

static const record_key strip_keys[] = {
    {"count", "{\"type\": \"integer\", \"minimum\": 1}",
     "How many frames there are, the tile's own art being the first"},
    {"step", PAIR_SCHEMA("integer"), "From a frame to the next, in tiles; by default one block to the right"},
    {"duration", DURATION_SCHEMA, "Of each frame, in seconds; 0.25 by default"},
    {0},
};
static const record strip_record = {.name = "frame_strip", .keys = strip_keys};

#define SHARED_TILE_KEYS                                                                                               \
    {"at", PAIR_SCHEMA("integer"), "The corner of the art in the image, in tiles; \"at_texel\" is added to it"},       \
        {"frames", "{\"anyOf\": [" LIST_OF("tile_frame") ", {\"$ref\": \"#/$defs/frame_strip\"}]}",                    \
         "An animation: a list of frames, or a strip of them"},                                                        \
        {"joins", "{\"type\": \"array\", \"items\": {\"type\": [\"string\", \"integer\"]}}",                           \
         "The other tiles that an autotile joins, by key, terrain name or number"},                                    \
        {"sheet", "{\"type\": \"array\", \"items\": {\"type\": \"integer\"}}",                                         \
         "The mask of each place in a blob or dual block, or -1 to skip one"},                                         \
        {"objects", LIST_OF("map_object"), "The tile's collision shapes"}, PROPERTIES_KEY

static const record_key terrain_tile_keys[] = {
    {"name", STRING_SCHEMA, "The terrain's name: the key by default, and \"\" for decoration, which has no terrain"},
    SHARED_TILE_KEYS,
    {0},
};
static const record_key tile_keys[] = {
    {"key", STRING_SCHEMA, "What stands for the tile in rows and spreadsheets"},
    {"terrain", STRING_SCHEMA, "The name of the tile's terrain"},
    SHARED_TILE_KEYS,
    {0},
};
static const record *const tile_children[] = {&frame_record, &strip_record, &map_object_record, NULL};
const record terrain_tile_record = {"terrain_tile", {&tile_fields}, terrain_tile_keys, tile_children};
const record tile_record = {"tile", {&tile_fields}, tile_keys, tile_children};

static const record_key terrain_type_keys[] = {{"name", STRING_SCHEMA, "The terrain's name"}, PROPERTIES_KEY, {0}};
const record terrain_type_record = {.name = "terrain_type", .keys = terrain_type_keys};

static const record_key tileset_keys[] = {
    TERRAINS_KEY,
    TILES_KEY,
    {"terrain_types", LIST_OF("terrain_type"), "Terrains in the order of their numbers, with their properties"},
    PROPERTIES_KEY,
    {0},
};
static const record *const tileset_children[] = {&terrain_tile_record, &tile_record, &terrain_type_record, NULL};
static const record tileset_record = {"tileset_object", {&tileset_fields}, tileset_keys, tileset_children};

const object_format tileset_format = {
    .kind = TSZ_KIND_TILESET,
    .type = "tileset",
    .section = "tilesets",
    .record = &tileset_record,
    .setters = tileset_setters,
    .read = read_tileset,
    .write = write_tileset,
};

typedef struct tileset_reader {
    tsz_scene *scene;
    owner *owner;
    tsz_tileset handle;
    tsz_tileset_desc desc;
    uint32_t number; // of the tile in hand
    uint32_t earlier_tiles;
    const tile_ids *ids; // null unless the tiles are added to an imported map's
    size_t frame_total;
    tile_names words;
    ARRAY(tsz_tile_frame) frames;
    ARRAY(int32_t) sheet;
    uint32_array joins;
    byte_array has_strip;
} tileset_reader;

// Moves a corner by whole tiles.
static tsz_status move_corner(const tileset_reader *reader, const node *at, const tsz_tile *tile,
                              const int32_t tiles[2], uint32_t corner[2])
{
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = tile->size[axis] ? tile->size[axis] : reader->desc.tile_size[axis];
        int64_t moved = corner[axis] + tiles[axis] * (size + tile->spacing);
        if (moved < 0 || moved > TSZ_IMAGE_SIDE_LIMIT) {
            return NODE_FAIL(at, "the art starts at texel %lld, outside the image", (long long)moved);
        }
        corner[axis] = (uint32_t)moved;
    }
    return TSZ_OK;
}

static tsz_status read_corner(const tileset_reader *reader, const node *at, const tsz_tile *tile, uint32_t corner[2])
{
    int32_t tiles[2] = {0, 0};
    TRY(read_optional_pair(at, "at", 0, TSZ_IMAGE_SIDE_LIMIT, tiles));
    return move_corner(reader, at, tile, tiles, corner);
}

static tsz_status read_duration(const node *at, float *duration)
{
    enum { LONGEST = 3600 };
    node member = node_member(at, "duration");
    double seconds = USUAL_FRAME_SECONDS;
    if (member.value) {
        TRY(node_number(&member, &seconds));
    }
    if (seconds < 0 || seconds > LONGEST) {
        return NODE_FAIL(&member, "must be from 0 to %d seconds", LONGEST);
    }
    *duration = (float)seconds;
    return TSZ_OK;
}

static tsz_status read_frame(tileset_reader *reader, const node *at, const tsz_tile *tile)
{
    TRY(record_check(at, &frame_record));
    tsz_tile_frame frame = {0};
    node picture = node_member(at, "image");
    if (picture.value) {
        TRY(read_resource(&picture, TSZ_KIND_IMAGE, &frame.image));
    }
    TRY(read_optional_pair(at, "at_texel", 0, TSZ_IMAGE_SIDE_LIMIT, (int32_t *)frame.at));
    TRY(read_optional_pair(at, "size", 0, TSZ_TILE_SIZE_LIMIT, (int32_t *)frame.size));
    TRY(read_corner(reader, at, tile, frame.at));
    TRY(read_duration(at, &frame.duration));
    return ARRAY_PUSH(reader->owner, &reader->frames, frame);
}

static tsz_status read_strip(tileset_reader *reader, const node *at, const tsz_tile *tile)
{
    TRY(record_check(at, &strip_record));
    autotile_block block;
    TRY(node_locate_error(at->parent, autotile_block_init(reader->owner, tile, &block)));
    int32_t step[2] = {(int32_t)block.size[0], 0};
    node count_node = node_member(at, "count");
    int64_t count;
    tsz_tile_frame frame = {.at = {tile->at[0], tile->at[1]}};
    TRY(node_integer(&count_node, 1, TSZ_TILE_FRAME_LIMIT, &count));
    TRY(read_optional_pair(at, "step", -TSZ_IMAGE_SIDE_LIMIT, TSZ_IMAGE_SIDE_LIMIT, step));
    TRY(read_duration(at, &frame.duration));
    // A strip says in a few bytes what a list says in many values, so it counts as those would.
    reader->frame_total += (size_t)count;
    if (reader->frame_total > JSON_VALUE_LIMIT) {
        return node_locate_error(
            at, FAIL(reader->owner, TSZ_OVER_LIMIT, "more than the limit of %d frames", JSON_VALUE_LIMIT));
    }
    for (int64_t i = 0; i < count; i++) {
        if (i > 0) {
            TRY(move_corner(reader, at, tile, step, frame.at));
        }
        TRY(ARRAY_PUSH(reader->owner, &reader->frames, frame));
    }
    return TSZ_OK;
}

static tsz_status read_frames(tileset_reader *reader, const node *at, tsz_tile *tile)
{
    node frames = node_member(at, "frames");
    size_t count = 0;
    reader->frames.count = 0;
    if (node_is(&frames, json_type_object)) {
        TRY(read_strip(reader, &frames, tile));
        TRY(ARRAY_RESIZE(reader->owner, &reader->has_strip, reader->number + 1));
        reader->has_strip.items[reader->number] = true;
    } else if (frames.value) {
        TRY(node_array(&frames, &count));
    }
    for (size_t i = 0; i < count; i++) {
        node frame = node_element(&frames, i);
        TRY(read_frame(reader, &frame, tile));
    }
    tile->frames = reader->frames.items;
    tile->frame_count = (uint32_t)reader->frames.count;
    return TSZ_OK;
}

static tsz_status read_sheet_order(tileset_reader *reader, const node *at, tsz_tile *tile)
{
    node sheet = node_member(at, "sheet");
    size_t count = 0;
    if (sheet.value) {
        TRY(node_array(&sheet, &count));
    }
    TRY(ARRAY_RESIZE(reader->owner, &reader->sheet, count));
    for (size_t i = 0; i < count; i++) {
        node place = node_element(&sheet, i);
        int64_t mask;
        TRY(node_integer(&place, -1, UINT8_MAX, &mask));
        reader->sheet.items[i] = (int32_t)mask;
    }
    tile->sheet = reader->sheet.items;
    tile->sheet_count = (uint32_t)count;
    return node_locate_error(&sheet, tile_check_lists(reader->owner, tile));
}

// In "terrains" an entry's key is its member's, and its properties are its terrain's.
static tsz_status read_tile(tileset_reader *reader, const node *at)
{
    TRY(record_check(at, at->key ? &terrain_tile_record : &tile_record));
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    const char *terrain = at->key ? at->key : "";
    tile.key = at->key;
    TRY(read_fields(at, &tile_fields, &tile));
    TRY(read_optional_string(at, "key", &tile.key));
    TRY(read_optional_string(at, at->key ? "name" : "terrain", &terrain));
    TRY(read_corner(reader, at, &tile, tile.at));
    TRY(read_sheet_order(reader, at, &tile));
    TRY(read_frames(reader, at, &tile));
    uint32_t known;
    TRY(tsz_map_part_get_count(reader->scene, reader->handle, TSZ_MAP_PART_TERRAIN, &known));
    if (*terrain) {
        TRY(node_locate_error(at, tsz_tileset_add_terrain(reader->scene, reader->handle, terrain, &tile.terrain)));
    }
    TRY(node_locate_error(at, tsz_tileset_add_tile(reader->scene, reader->handle, &tile, NULL)));
    if (!at->key || !tile.terrain) {
        return read_map_properties(at, reader->handle, TSZ_MAP_PART_TILE, reader->number);
    }
    if (tile.terrain <= known && node_member(at, "properties").value) {
        return NODE_FAIL(at, "the properties of terrain \"%s\" belong where it is first named", terrain);
    }
    return read_map_properties(at, reader->handle, TSZ_MAP_PART_TERRAIN, tile.terrain);
}

static tsz_status read_join(tileset_reader *reader, const node *at)
{
    int64_t number;
    uint32_t tile;
    if (node_is(at, json_type_string)) {
        TRY(read_word(at, &reader->words, &tile));
    } else {
        TRY(node_integer(at, 1, TSZ_TILESET_TILE_LIMIT, &number));
        if (!tile_ids_to_scene(reader->ids, (uint32_t)number, &tile)) {
            return NODE_WARN(at, "the map no longer has this tile, so it is not joined");
        }
    }
    return ARRAY_PUSH(reader->owner, &reader->joins, tile);
}

static tsz_status read_join_list(tileset_reader *reader, const node *joins, tsz_tile *tile)
{
    size_t count;
    TRY(node_array(joins, &count));
    reader->joins.count = 0;
    for (size_t i = 0; i < count; i++) {
        node join = node_element(joins, i);
        TRY(read_join(reader, &join));
    }
    tile->joins = reader->joins.items;
    tile->join_count = (uint32_t)reader->joins.count;
    return TSZ_OK;
}

// Objects and joins may name later tiles, so they wait until all are there.
static tsz_status read_links(tileset_reader *reader, const node *at)
{
    TRY(read_map_objects(at, reader->handle, reader->number, reader->ids, NULL));
    node joins = node_member(at, "joins");
    if (!joins.value) {
        return TSZ_OK;
    }
    tsz_tile tile = {.struct_size = sizeof tile};
    TRY(tsz_tileset_get_tile(reader->scene, reader->handle, reader->number, &tile));
    TRY(read_join_list(reader, &joins, &tile));
    return node_locate_error(&joins, tsz_tileset_set_tile(reader->scene, reader->handle, reader->number, &tile));
}

static tsz_status visit_tiles(tileset_reader *reader, const node *at,
                              tsz_status (*visit)(tileset_reader *, const node *))
{
    node terrains = node_member(at, "terrains");
    node tiles = node_member(at, "tiles");
    if (terrains.value && tiles.value) {
        return NODE_FAIL(&tiles, "give either \"terrains\" or \"tiles\"; among terrains, the name \"\" is decoration");
    }
    size_t count = 0;
    if (tiles.value) {
        TRY(node_array(&tiles, &count));
    } else if (terrains.value) {
        TRY(node_object(&terrains));
    }
    reader->number = reader->earlier_tiles + 1;
    for (size_t i = 0; i < count; i++, reader->number++) {
        node entry = node_element(&tiles, i);
        TRY(visit(reader, &entry));
    }
    for (member_walk walk = node_members(&terrains); node_next_member(&walk);) {
        if (strcmp(walk.member.key, "comment") != 0 || !node_is(&walk.member, json_type_string)) {
            TRY(visit(reader, &walk.member));
            reader->number++;
        }
    }
    return TSZ_OK;
}

static tsz_status read_terrain_types(tileset_reader *reader, const node *at)
{
    node types = node_member(at, "terrain_types");
    size_t count = 0;
    if (types.value) {
        TRY(node_array(&types, &count));
    }
    for (size_t i = 0; i < count; i++) {
        node type = node_element(&types, i);
        TRY(record_check(&type, &terrain_type_record));
        node name = node_member(&type, "name");
        const char *text;
        uint32_t terrain;
        TRY(node_string(&name, &text));
        TRY(node_locate_error(&name, tsz_tileset_add_terrain(reader->scene, reader->handle, text, &terrain)));
        TRY(read_map_properties(&type, reader->handle, TSZ_MAP_PART_TERRAIN, terrain));
    }
    return TSZ_OK;
}

static tsz_status read_tiles(tileset_reader *reader, const node *at)
{
    tsz_tileset_desc_init(&reader->desc, sizeof reader->desc);
    TRY(read_fields(at, &tileset_fields, &reader->desc));
    TRY(node_locate_error(at, tsz_tileset_create(reader->scene, &reader->desc, &reader->handle)));
    TRY(read_terrain_types(reader, at));
    TRY(visit_tiles(reader, at, read_tile));
    TRY(tile_names_read(reader->scene, reader->handle, &reader->words));
    TRY(visit_tiles(reader, at, read_links));
    return origin_record_tileset(at, reader->handle, &reader->has_strip);
}

static void free_reader(tileset_reader *reader)
{
    tile_names_free(&reader->words);
    ARRAY_FREE(&reader->frames);
    ARRAY_FREE(&reader->sheet);
    ARRAY_FREE(&reader->joins);
    ARRAY_FREE(&reader->has_strip);
}

static tsz_status add_tiles(tileset_reader *reader, const node *at, tile_ids *ids)
{
    TRY(tsz_tileset_get_desc(reader->scene, reader->handle, &reader->desc));
    TRY(tsz_map_part_get_count(reader->scene, reader->handle, TSZ_MAP_PART_TILE, &reader->earlier_tiles));
    TRY(visit_tiles(reader, at, read_tile));
    ids->tile_count = reader->number - 1;
    if (ids->tile_count > reader->earlier_tiles) {
        TRY(tile_names_read(reader->scene, reader->handle, &reader->words));
    }
    return visit_tiles(reader, at, read_links);
}

tsz_status read_added_tiles(const node *at, tsz_tileset handle, tile_ids *ids)
{
    tileset_reader reader = {.scene = at->loader->scene,
                             .owner = at->loader->owner,
                             .handle = handle,
                             .desc.struct_size = sizeof reader.desc,
                             .ids = ids};
    tsz_status status = add_tiles(&reader, at, ids);
    free_reader(&reader);
    return status;
}

static tsz_status lay_keys_over_tile(tileset_reader *reader, const node *at, tsz_tile *tile)
{
    if (node_member(at, "at").value) {
        memset(tile->at, 0, sizeof tile->at);
    }
    TRY(read_fields(at, &tile_fields, tile));
    TRY(read_optional_string(at, "key", &tile->key));
    TRY(read_corner(reader, at, tile, tile->at));
    if (node_member(at, "sheet").value) {
        TRY(read_sheet_order(reader, at, tile));
    }
    if (node_member(at, "frames").value) {
        TRY(read_frames(reader, at, tile));
    }
    node joins = node_member(at, "joins");
    if (joins.value) {
        TRY(tile_names_read(reader->scene, reader->handle, &reader->words));
        TRY(read_join_list(reader, &joins, tile));
    }
    const char *terrain = NULL;
    TRY(read_optional_string(at, "terrain", &terrain));
    tile->terrain = terrain ? 0 : tile->terrain;
    if (terrain && *terrain) {
        TRY(node_locate_error(at, tsz_tileset_add_terrain(reader->scene, reader->handle, terrain, &tile->terrain)));
    }
    return TSZ_OK;
}

tsz_status read_tile_keys(const node *at, tsz_tileset handle, uint32_t number)
{
    tileset_reader reader = {
        .scene = at->loader->scene, .owner = at->loader->owner, .handle = handle, .number = number};
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    reader.desc.struct_size = sizeof reader.desc;
    TRY(tsz_tileset_get_desc(reader.scene, handle, &reader.desc));
    bool is_new = tsz_tileset_get_tile(reader.scene, handle, number, &tile) != TSZ_OK;
    tsz_status status = lay_keys_over_tile(&reader, at, &tile);
    if (status == TSZ_OK) {
        status = node_locate_error(at, is_new ? tsz_tileset_add_tile(reader.scene, handle, &tile, NULL)
                                              : tsz_tileset_set_tile(reader.scene, handle, number, &tile));
    }
    free_reader(&reader);
    return status;
}

tsz_status read_tileset_in_map(const node *at, tsz_tileset *handle)
{
    tileset_reader reader = {.scene = at->loader->scene, .owner = at->loader->owner};
    tsz_status status = read_tiles(&reader, at);
    *handle = reader.handle;
    free_reader(&reader);
    return status;
}

tsz_status read_tileset(const node *at, tsz_handle *handle)
{
    TRY(read_tileset_in_map(at, handle));
    return read_map_properties(at, *handle, TSZ_MAP_PART_WHOLE, 0);
}
