// The custom properties that make an autotile of a tile in Tiled.
#include <string.h>

#include "base/text.h"
#include "tilemap/import/tiled/reader.h"

enum { BLOB_TILE_COUNT = 47, DUAL_TILE_COUNT = 16 };

static const struct {
    const char *name;
    uint32_t columns;
    uint32_t count;
} layouts[] = {
    [TSZ_TILE_LAYOUT_1X1] = {"1x1", 1, 1},
    [TSZ_TILE_LAYOUT_1X5] = {"1x5", 1, 5},
    [TSZ_TILE_LAYOUT_2X3] = {"2x3", 2, 6},
    [TSZ_TILE_LAYOUT_2X2] = {"2x2", 2, 4},
    [TSZ_TILE_LAYOUT_WATERFALL] = {"waterfall", 2, 2},
    [TSZ_TILE_LAYOUT_3X4] = {"3x4", 3, 12},
    [TSZ_TILE_LAYOUT_BLOB] = {"blob", 8, BLOB_TILE_COUNT},
    [TSZ_TILE_LAYOUT_DUAL] = {"dual", 4, DUAL_TILE_COUNT},
};

static tsz_status read_layout(const element *property, uint32_t *layout)
{
    const char *name = tiled_property_text(property);
    for (uint32_t i = 0; i < COUNT_OF(layouts); i++) {
        if (text_equal_any_case(name, layouts[i].name)) {
            *layout = i;
            return TSZ_OK;
        }
    }
    return ELEMENT_FAIL(property, "\"%s\" is no autotile layout; use 1x5, 2x3, 2x2, waterfall, 3x4, blob or dual",
                        name);
}

static tsz_status read_sheet_order(const element *property, tsz_tile *tile, int32_t *sheet)
{
    static const char gaps[] = ", \t\r\n";
    const char *at = tiled_property_text(property);
    while (*(at += strspn(at, gaps))) {
        double mask;
        at = text_to_double(at, &mask);
        if (!at || mask < -1 || mask > UINT8_MAX || tile->sheet_count == TSZ_TILE_SHEET_LIMIT) {
            return ELEMENT_FAIL(property, "autotile_sheet must list up to %d masks from -1 to 255",
                                TSZ_TILE_SHEET_LIMIT);
        }
        sheet[tile->sheet_count++] = (int32_t)mask;
        tile->sheet = sheet;
    }
    return TSZ_OK;
}

tsz_status tiled_read_autotile(const element *definition, bool is_whole_block, tsz_tile *tile, int32_t *sheet)
{
    // A game may have a flag or a number of that name for its own use.
    const element *mark = tiled_find_property(definition, "autotile");
    const char *type = element_text(mark, "type");
    if (!*tiled_property_text(mark) || (*type && strcmp(type, "string") != 0)) {
        return TSZ_OK;
    }
    int32_t columns = 0;
    TRY(read_layout(mark, &tile->layout));
    TRY(element_choice(tiled_find_property(definition, "autotile_edge"), "value", "automatic|joined|apart",
                       &tile->edge));
    TRY(element_integer(tiled_find_property(definition, "autotile_columns"), "value", 0, TSZ_TILE_SHEET_LIMIT,
                        &columns));
    TRY(read_sheet_order(tiled_find_property(definition, "autotile_sheet"), tile, sheet));
    tile->sheet_columns = (uint32_t)columns;
    if (is_whole_block) {
        uint32_t across = columns ? (uint32_t)columns : layouts[tile->layout].columns;
        uint32_t down = ((tile->sheet_count ? tile->sheet_count : layouts[tile->layout].count) + across - 1) / across;
        if (tile->size[0] % across != 0 || tile->size[1] % down != 0) {
            return ELEMENT_FAIL(mark, "an image of %u x %u pixels does not divide into %u x %u tiles", tile->size[0],
                                tile->size[1], across, down);
        }
        tile->size[0] /= across;
        tile->size[1] /= down;
    }
    return TSZ_OK;
}

typedef struct join_finder {
    tiled_reader *reader;
    uint32_array newest_of_terrain; // the tiles of each terrain, as linked lists
    uint32_array previous;
    uint32_array joins;
    char_array name;
} join_finder;

static tsz_status list_terrains(join_finder *finder)
{
    tiled_reader *reader = finder->reader;
    uint32_t terrains;
    TRY(tsz_map_part_get_count(reader->scene, reader->desc.tileset, TSZ_MAP_PART_TERRAIN, &terrains));
    TRY(ARRAY_RESIZE(reader->owner, &finder->newest_of_terrain, terrains + 1));
    TRY(ARRAY_RESIZE(reader->owner, &finder->previous, reader->tiles.count));
    for (uint32_t gid = 1; gid < reader->tiles.count; gid++) {
        tsz_tile tile = {.struct_size = sizeof tile};
        TRY(tsz_tileset_get_tile(reader->scene, reader->desc.tileset, gid, &tile));
        finder->previous.items[gid] = finder->newest_of_terrain.items[tile.terrain];
        finder->newest_of_terrain.items[tile.terrain] = gid;
    }
    return TSZ_OK;
}

static tsz_status join_terrain(join_finder *finder, const element *property, const char *name, size_t length)
{
    tiled_reader *reader = finder->reader;
    uint32_t terrain;
    finder->name.count = 0;
    TRY(text_append(reader->owner, &finder->name, name, length));
    if (tsz_tileset_find_terrain(reader->scene, reader->desc.tileset, finder->name.items, &terrain) != TSZ_OK) {
        return ELEMENT_FAIL(property, "autotile_joins names \"%s\", but no tile has that terrain or class",
                            finder->name.items);
    }
    for (uint32_t gid = finder->newest_of_terrain.items[terrain]; gid; gid = finder->previous.items[gid]) {
        TRY(tiled_charge_bytes(reader, property, sizeof gid));
        TRY(ARRAY_PUSH(reader->owner, &finder->joins, gid));
    }
    return TSZ_OK;
}

static tsz_status join_tile(join_finder *finder, uint32_t gid, const element *property)
{
    tiled_reader *reader = finder->reader;
    if (finder->previous.count == 0) {
        TRY(list_terrains(finder));
    }
    finder->joins.count = 0;
    for (const char *at = tiled_property_text(property); *(at += strspn(at, ", \r\n"));) {
        size_t length = strcspn(at, ",\r\n");
        while (at[length - 1] == ' ') {
            length--;
        }
        TRY(join_terrain(finder, property, at, length));
        at += length;
    }
    tsz_tile tile = {.struct_size = sizeof tile};
    TRY(tsz_tileset_get_tile(reader->scene, reader->desc.tileset, gid, &tile));
    tile.joins = finder->joins.items;
    tile.join_count = (uint32_t)finder->joins.count;
    return element_locate_error(property, tsz_tileset_set_tile(reader->scene, reader->desc.tileset, gid, &tile));
}

tsz_status tiled_join_autotiles(tiled_reader *reader)
{
    join_finder finder = {.reader = reader};
    tsz_status status = TSZ_OK;
    for (uint32_t gid = 1; gid < reader->tiles.count && status == TSZ_OK; gid++) {
        const element *property = tiled_find_property(reader->tiles.items[gid].definition, "autotile_joins");
        status = property ? join_tile(&finder, gid, property) : TSZ_OK;
    }
    ARRAY_FREE(&finder.newest_of_terrain);
    ARRAY_FREE(&finder.previous);
    ARRAY_FREE(&finder.joins);
    ARRAY_FREE(&finder.name);
    return status;
}
