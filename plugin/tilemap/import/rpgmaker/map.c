// The importer of RPG Maker MV's and MZ's MapNNN.json.
//
// A map's "data" holds six planes of numbers: four of tile ids, one of shadows and one of regions. tileset.c reads the
// project's sheets and flags into one tileset, with the help of ids.c, which knows where each id's art lies, and
// baked_art.c, which paints what the game composes as it draws. Each row of `rules` below then derives one layer from
// the planes, in the order in which the game draws them. events.c makes objects of the events.
#include <math.h>
#include <string.h>

#include "tilemap/file/cell_arrays.h"
#include "tilemap/file/map_size.h"
#include "tilemap/file/origins.h"
#include "tilemap/import/rpgmaker/baked_art.h"
#include "tilemap/import/rpgmaker/events.h"
#include "tilemap/import/rpgmaker/tileset.h"

// The planes of a map's "data".
enum { TILE_PLANES = 4, PLANE_SHADOWS = 4, PLANE_REGIONS = 5, PLANE_COUNT = 6 };
// A game draws its characters between the two.
enum { ORDER_BELOW = 0, ORDER_ABOVE = 1 };

typedef struct rpgmaker_reader {
    tsz_scene *scene;
    tsz_tilemap map;
    uint32_t size[2];
    size_t area;
    uint32_t *ids;
    tsz_cell *cells; // of the layer that is being made
    bool used[ID_END];
    size_t bad_cells; // whose ids have no art
    rpgmaker_tileset tileset;
} rpgmaker_reader;

typedef struct layer_rule {
    const char *name;
    uint32_t type;
    int32_t order;
    uint32_t plane;
    bool optional; // left out where it would be empty
    tsz_status (*find_cell)(rpgmaker_reader *reader, const struct layer_rule *rule, size_t index, tsz_cell *cell);
} layer_rule;

static uint32_t id_at(const rpgmaker_reader *reader, uint32_t plane, size_t index)
{
    return reader->ids[plane * reader->area + index];
}

static uint32_t flags_at(const rpgmaker_reader *reader, uint32_t plane, size_t index)
{
    uint32_t id = id_at(reader, plane, index);
    return id > 0 ? reader->tileset.flags[id] : 0;
}

static tsz_status find_tile(rpgmaker_reader *reader, const layer_rule *rule, size_t index, tsz_cell *cell)
{
    uint32_t id = id_at(reader, rule->plane, index);
    uint32_t flags = flags_at(reader, rule->plane, index);
    if (id == 0 || (flags & FLAG_ABOVE ? ORDER_ABOVE : ORDER_BELOW) != rule->order) {
        return TSZ_OK;
    }
    TRY(rpgmaker_tileset_find_cell(&reader->tileset, id, cell));
    reader->bad_cells += *cell == 0;
    // The last plane with a tag gives the cell's, also where an earlier one is drawn above it.
    for (uint32_t later = rule->plane + 1; later < TILE_PLANES; later++) {
        if (rule->order == ORDER_ABOVE && flags >> FLAG_TAG_SHIFT && flags_at(reader, later, index) >> FLAG_TAG_SHIFT) {
            return rpgmaker_tileset_untag(&reader->tileset, cell);
        }
    }
    return TSZ_OK;
}

static tsz_status find_shadow(rpgmaker_reader *reader, const layer_rule *rule, size_t index, tsz_cell *cell)
{
    uint32_t quarters = id_at(reader, rule->plane, index) % SHADOW_COUNT;
    *cell = quarters ? TILE_SHADOWS + quarters : 0;
    return TSZ_OK;
}

// A table's legs hang into the cell below, unless that is a table too, or a wall.
static tsz_status find_legs(rpgmaker_reader *reader, const layer_rule *rule, size_t index, tsz_cell *cell)
{
    uint32_t above = index >= reader->size[0] ? id_at(reader, rule->plane, index - reader->size[0]) : 0;
    if (rpgmaker_tileset_is_table(&reader->tileset, above) && id_at(reader, 0, index) < ID_A3 &&
        !rpgmaker_tileset_is_table(&reader->tileset, id_at(reader, rule->plane, index))) {
        *cell = rpgmaker_table_legs(&reader->tileset, above);
    }
    return TSZ_OK;
}

static tsz_status find_region(rpgmaker_reader *reader, const layer_rule *rule, size_t index, tsz_cell *cell)
{
    *cell = id_at(reader, rule->plane, index);
    return TSZ_OK;
}

// The topmost tile that is not above characters decides. Without one, nothing passes.
static tsz_status find_passage(rpgmaker_reader *reader, const layer_rule *rule, size_t index, tsz_cell *cell)
{
    (void)rule;
    *cell = FLAG_BLOCKED_MASK;
    for (uint32_t plane = 0; plane < TILE_PLANES; plane++) {
        uint32_t flags = flags_at(reader, plane, index);
        *cell = id_at(reader, plane, index) && !(flags & FLAG_ABOVE) ? flags & FLAG_BLOCKED_MASK : *cell;
    }
    return TSZ_OK;
}

static const layer_rule rules[] = {
    {"layer 1", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, 0, false, find_tile},
    {"layer 2", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, 1, false, find_tile},
    {"shadows", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, PLANE_SHADOWS, true, find_shadow},
    {"table legs", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, 1, true, find_legs},
    {"layer 3", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, 2, false, find_tile},
    {"layer 4", TSZ_TILEMAP_LAYER_TILES, ORDER_BELOW, 3, false, find_tile},
    {"above 1", TSZ_TILEMAP_LAYER_TILES, ORDER_ABOVE, 0, true, find_tile},
    {"above 2", TSZ_TILEMAP_LAYER_TILES, ORDER_ABOVE, 1, true, find_tile},
    {"above 3", TSZ_TILEMAP_LAYER_TILES, ORDER_ABOVE, 2, true, find_tile},
    {"above 4", TSZ_TILEMAP_LAYER_TILES, ORDER_ABOVE, 3, true, find_tile},
    {"regions", TSZ_TILEMAP_LAYER_NUMBERS, ORDER_ABOVE, PLANE_REGIONS, false, find_region},
    {"passage", TSZ_TILEMAP_LAYER_NUMBERS, ORDER_ABOVE, 0, false, find_passage},
};

static tsz_status add_layer(rpgmaker_reader *reader, const layer_rule *rule)
{
    bool empty = true;
    for (size_t i = 0; i < reader->area; i++) {
        reader->cells[i] = 0;
        TRY(rule->find_cell(reader, rule, i, &reader->cells[i]));
        empty &= reader->cells[i] == 0;
    }
    if (empty && rule->optional) {
        return TSZ_OK;
    }
    tsz_tilemap_layer layer;
    tsz_tilemap_layer_init(&layer, sizeof layer);
    layer.name = rule->name;
    layer.type = rule->type;
    layer.order = rule->order;
    uint32_t index;
    TRY(tsz_tilemap_add_layer(reader->scene, reader->map, &layer, &index));
    return tsz_tilemap_set_cells(reader->scene, reader->map, index, 0, 0, reader->size[0], reader->size[1],
                                 reader->cells);
}

// A backdrop whose name starts with "!" moves with the map. Another moves half as fast where it loops, else not at all.
// Where it loops it also scrolls, as the game moves it by half its speed in texels at each tick, times that share.
static tsz_status add_backdrop(rpgmaker_reader *reader, const node *root)
{
    enum { TICKS_PER_SECOND = 60, SPEED_LIMIT = 10000 };
    node name = node_member(root, "parallaxName");
    image *picture = NULL;
    uint32_t missing = 0;
    if (name.value) {
        TRY(rpgmaker_read_image(&name, "parallaxes", &picture, &missing));
    }
    if (missing) {
        missing_art_use(root->loader, missing, ART_SHOWN);
        TRY(missing_art_marker(root->loader, (uint32_t[]){UINT32_MAX, UINT32_MAX}, &picture));
    }
    if (!picture) {
        return TSZ_OK;
    }
    tsz_tilemap_layer layer;
    tsz_tilemap_layer_init(&layer, sizeof layer);
    layer.name = "parallax";
    layer.type = TSZ_TILEMAP_LAYER_IMAGE;
    layer.image = picture->object.handle;
    for (int axis = 0; axis < 2; axis++) {
        node loop = node_member(root, axis ? "parallaxLoopY" : "parallaxLoopX");
        node speed_node = node_member(root, axis ? "parallaxSy" : "parallaxSx");
        bool loops = false;
        double speed = 0;
        if (loop.value) {
            TRY(node_bool(&loop, &loops));
        }
        if (loops && speed_node.value) {
            TRY(node_number(&speed_node, &speed));
        }
        layer.repeat[axis] = 1;
        layer.parallax[axis] = json_object_get_string(name.value)[0] == '!' ? 1.0f : loops ? 0.5f : 0.0f;
        layer.scroll[axis] =
            (float)(0 - fmax(fmin(speed, SPEED_LIMIT), -SPEED_LIMIT) / 2 * TICKS_PER_SECOND * layer.parallax[axis]);
    }
    return tsz_tilemap_add_layer(reader->scene, reader->map, &layer, NULL);
}

// The game takes a null, or a number that is no id, for an empty cell.
static tsz_status read_numbers(rpgmaker_reader *reader, text_span numbers, size_t count)
{
    char *end = (char *)numbers.start + numbers.length;
    for (char *at = (char *)numbers.start; (at = memchr(at, 'n', (size_t)(end - at))); at++) {
        if (strncmp(at, "null", strlen("null")) == 0) {
            memset(at, '0', strlen("null"));
        }
    }
    TRY(cell_array_read(&reader->scene->owner, numbers, reader->ids, count));
    for (size_t i = 0; i < TILE_PLANES * reader->area; i++) {
        reader->bad_cells += reader->ids[i] >= ID_END;
        reader->ids[i] = reader->ids[i] < ID_END ? reader->ids[i] : 0;
        reader->used[reader->ids[i]] = true;
    }
    return TSZ_OK;
}

static tsz_status read_ids(rpgmaker_reader *reader, const source *file, const node *root, const node *data)
{
    owner *owner = &reader->scene->owner;
    for (int axis = 0; axis < 2; axis++) {
        node side = node_member(root, axis ? "height" : "width");
        int64_t value;
        TRY(node_integer(&side, 1, INT32_MAX, &value));
        reader->size[axis] = (uint32_t)value;
    }
    TRY(node_locate_error(root, map_size_check(owner, reader->size[0], reader->size[1], COUNT_OF(rules))));
    reader->area = (size_t)reader->size[0] * reader->size[1];
    text_span numbers;
    if (!cell_array_find(data, file, &numbers)) {
        return NODE_FAIL(data, "expected an array of tile ids");
    }
    size_t count = cell_array_count(numbers);
    if (count < PLANE_COUNT * reader->area) {
        return NODE_FAIL(data, "it holds %zu cells, but a map of %u x %u has %zu in its %d layers", count,
                         reader->size[0], reader->size[1], PLANE_COUNT * reader->area, PLANE_COUNT);
    }
    count = PLANE_COUNT * reader->area; // the game ignores any more
    reader->ids = memory_uninitialized(owner, count + reader->area, sizeof *reader->ids);
    if (!reader->ids) {
        return TSZ_OUT_OF_MEMORY;
    }
    reader->cells = reader->ids + count;
    return node_locate_error(data, read_numbers(reader, numbers, count));
}

static tsz_status read_map(rpgmaker_reader *reader, const source *file, const node *root)
{
    TRY(node_object(root));
    node data = node_member(root, "data");
    node tileset = node_member(root, "tilesetId");
    TRY(read_ids(reader, file, root, &data));
    const node size_key = file->item ? node_member(file->item, "tile_size") : (node){0};
    TRY(rpgmaker_read_tile_size(&size_key, &reader->tileset.tile_size));
    TRY(rpgmaker_tileset_read(root->loader, &tileset, reader->used, &reader->tileset));
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.tileset = reader->tileset.handle;
    desc.parallax_anchor[0] = desc.parallax_anchor[1] = 0;
    memcpy(desc.size, reader->size, sizeof desc.size);
    TRY(node_locate_error(root, tsz_tilemap_create(reader->scene, &desc, &reader->map)));
    TRY(add_backdrop(reader, root));
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        TRY(node_locate_error(&data, add_layer(reader, &rules[i])));
    }
    if (reader->bad_cells > 0) {
        TRY(NODE_WARN(&data, "%zu of the cells name tiles that the tileset lacks, and show nothing, as in the game",
                      reader->bad_cells));
    }
    TRY(rpgmaker_read_events(root, reader->map, reader->tileset.tile_size, ORDER_ABOVE));
    map_origin *record;
    TRY(origin_find(reader->scene, reader->map, &record));
    record->tile_size = size_key.value ? reader->tileset.tile_size : 0;
    return origin_record_import(reader->scene, reader->map);
}

static tsz_status read_rpgmaker(loader *loader, source *file, tsz_handle *map)
{
    node root;
    TRY(source_decode_text(loader, file));
    TRY(cell_arrays_parse(loader, file, &root));
    rpgmaker_reader *reader = memory_zeroed(loader->owner, 1, sizeof *reader);
    tsz_status status = TSZ_OUT_OF_MEMORY;
    if (reader) {
        reader->scene = loader->scene;
        status = read_map(reader, file, &root);
        *map = reader->map;
        memory_release(reader->ids);
    }
    memory_release(reader);
    node_free(&root);
    return status;
}

static int recognize_rpgmaker(const source *file)
{
    char first = source_first_character(file);
    return (first == '{' || first == '/') && strstr(file->data, "\"tilesetId\"") ? 70 : 0;
}

const importer rpgmaker_importer = {"RPG Maker map", recognize_rpgmaker, read_rpgmaker};
