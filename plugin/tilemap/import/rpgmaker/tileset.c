#include "tilemap/import/rpgmaker/tileset.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/rpgmaker/baked_art.h"

enum { USUAL_TILE_SIZE = 48, LARGEST_TILE_SIZE = 256, SMALLEST_TILE_SIZE = 4, TILE_LEGS = TILE_SHADOWS + SHADOW_COUNT };

#define FRAME_SECONDS 0.5f // 30 ticks

// The standard columns and rows of each sheet.
static const uint32_t sheet_grids[SHEET_COUNT][2] = {{16, 12}, {16, 12}, {16, 8},  {16, 15}, {8, 16},
                                                     {16, 16}, {16, 16}, {16, 16}, {16, 16}};

static bool art_fits(const rpgmaker_tileset *tileset, const id_art *art)
{
    const image *sheet = tileset->sheets[art->sheet];
    for (uint32_t frame = 0; sheet && frame < art->frame_count; frame++) {
        if ((art->at[frame][0] + art->block[0]) * tileset->tile_size > sheet->pixels->width ||
            (art->at[frame][1] + art->block[1]) * tileset->tile_size > sheet->pixels->height) {
            return false;
        }
    }
    return sheet != NULL;
}

static bool has_art(const rpgmaker_tileset *tileset, uint32_t number, id_art *art)
{
    return id_shape(number) == 0 && id_find_art(number, art) && art_fits(tileset, art);
}

static tsz_cell with_shape(uint32_t tile, uint32_t id)
{
    return id < ID_A1 ? tile : tile | (id_shape(id) + 1) << TSZ_CELL_SHAPE_SHIFT;
}

static tsz_status find_marker_tile(rpgmaker_tileset *tileset, tsz_cell *cell)
{
    if (!tileset->marker_tile) {
        image *marker;
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        TRY(missing_art_marker(tileset->loader, (uint32_t[]){tileset->tile_size, tileset->tile_size}, &marker));
        tile.image = marker->object.handle;
        TRY(tsz_tileset_add_tile(tileset->loader->scene, tileset->handle, &tile, &tileset->marker_tile));
    }
    *cell = tileset->marker_tile;
    return TSZ_OK;
}

tsz_status rpgmaker_tileset_find_cell(rpgmaker_tileset *tileset, uint32_t id, tsz_cell *cell)
{
    id_art art;
    *cell = 0;
    if (!id_find_art(id, &art) || id_shape(id) >= art.shape_count) {
        return TSZ_OK;
    }
    if (tileset->missing_sheets[art.sheet]) {
        missing_art_use(tileset->loader, tileset->missing_sheets[art.sheet], ART_SHOWN);
        return find_marker_tile(tileset, cell);
    }
    *cell = art_fits(tileset, &art) ? with_shape(id - id_shape(id), id) : 0;
    return TSZ_OK;
}

bool rpgmaker_tileset_is_table(const rpgmaker_tileset *tileset, uint32_t id)
{
    return id >= ID_A2 && id < ID_A3 && (tileset->flags[id - id_shape(id)] & FLAG_TABLE);
}

tsz_cell rpgmaker_table_legs(const rpgmaker_tileset *tileset, uint32_t id)
{
    const uint32_t kind = (id - ID_A2) / SHAPES_PER_KIND;
    return tileset->table_art[kind] ? with_shape(TILE_LEGS + kind, id) | TSZ_CELL_FLIP_Y : 0;
}

tsz_status rpgmaker_tileset_untag(rpgmaker_tileset *tileset, tsz_cell *cell)
{
    tsz_scene *scene = tileset->loader->scene;
    uint32_t number = *cell & TSZ_CELL_TILE_MASK;
    if (number == 0 || number == tileset->marker_tile) {
        return TSZ_OK;
    }
    if (!tileset->untagged_twins[number]) {
        tsz_tile tile = {.struct_size = sizeof tile};
        TRY(tsz_tileset_get_tile(scene, tileset->handle, number, &tile));
        tile.terrain = 0;
        TRY(tsz_tileset_add_tile(scene, tileset->handle, &tile, &tileset->untagged_twins[number]));
    }
    *cell = *cell - number + tileset->untagged_twins[number];
    return TSZ_OK;
}

static tsz_status adopt_pixels(loader *loader, const pixels *baked, tsz_image *handle)
{
    image *added;
    TRY(scene_add_image(loader->scene, baked, &added));
    *handle = added->object.handle;
    loader_adopt(loader, *handle);
    return TSZ_OK;
}

static tsz_status bake_tables(rpgmaker_tileset *tileset)
{
    for (uint32_t kind = 0; kind < COUNT_OF(tileset->table_art); kind++) {
        uint32_t id = ID_A2 + kind * SHAPES_PER_KIND;
        id_art art;
        if (rpgmaker_tileset_is_table(tileset, id) && has_art(tileset, id, &art)) {
            const uint32_t at[2] = {art.at[0][0] * tileset->tile_size, art.at[0][1] * tileset->tile_size};
            pixels *baked;
            TRY(bake_table(tileset->loader->owner, tileset->sheets[SHEET_A2]->pixels, at, tileset->tile_size, &baked));
            TRY(adopt_pixels(tileset->loader, baked, &tileset->table_art[kind]));
        }
    }
    return TSZ_OK;
}

static tsz_status describe_id(rpgmaker_tileset *tileset, uint32_t id, const id_art *art, tsz_tile *tile,
                              tsz_tile_frame *frames)
{
    bool is_table = rpgmaker_tileset_is_table(tileset, id);
    tile->layout = art->layout;
    tile->image =
        is_table ? tileset->table_art[(id - ID_A2) / SHAPES_PER_KIND] : tileset->sheets[art->sheet]->object.handle;
    for (uint32_t frame = 0; frame < art->frame_count && !is_table; frame++) {
        frames[frame] = (tsz_tile_frame){
            .at = {art->at[frame][0] * tileset->tile_size, art->at[frame][1] * tileset->tile_size},
            .duration = FRAME_SECONDS,
        };
        memcpy(tile->at, frames[0].at, sizeof tile->at);
    }
    if (art->frame_count > 1) {
        tile->frames = frames;
        tile->frame_count = art->frame_count;
    }
    uint32_t tag = tileset->flags[id] >> FLAG_TAG_SHIFT;
    char name[NUMBER_TEXT_CAPACITY];
    (void)snprintf(name, sizeof name, "%u", tag);
    return tag ? tsz_tileset_add_terrain(tileset->loader->scene, tileset->handle, name, &tile->terrain) : TSZ_OK;
}

static tsz_status add_tile(rpgmaker_tileset *tileset, uint32_t number, tsz_image shadows)
{
    tsz_scene *scene = tileset->loader->scene;
    tsz_tile_frame frames[MOST_FRAMES];
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    id_art art;
    bool is_id = has_art(tileset, number, &art);
    if (is_id) {
        TRY(describe_id(tileset, number, &art, &tile, frames));
    } else if (number > TILE_SHADOWS && number < TILE_LEGS) {
        tile.image = shadows;
        tile.at[0] = (number - TILE_SHADOWS) * tileset->tile_size;
    } else if (number - TILE_LEGS < COUNT_OF(tileset->table_art) && tileset->table_art[number - TILE_LEGS]) {
        tile.layout = TSZ_TILE_LAYOUT_2X3;
        tile.image = tileset->table_art[number - TILE_LEGS];
        tile.at[0] = 2 * tileset->tile_size;
    }
    TRY(tsz_tileset_add_tile(scene, tileset->handle, &tile, NULL));
    tsz_map_property flags = {
        .struct_size = sizeof flags, .type = TSZ_MAP_PROPERTY_INT, .name = "flags", .number = tileset->flags[number]};
    return is_id ? tsz_map_property_set(scene, tileset->handle, TSZ_MAP_PART_TILE, number, &flags) : TSZ_OK;
}

static tsz_status add_tiles(rpgmaker_tileset *tileset)
{
    tsz_tileset_desc desc = {.struct_size = sizeof desc, .tile_size = {tileset->tile_size, tileset->tile_size}};
    TRY(tsz_tileset_create(tileset->loader->scene, &desc, &tileset->handle));
    loader_adopt(tileset->loader, tileset->handle);
    pixels *baked;
    tsz_image shadows;
    TRY(bake_shadows(tileset->loader->owner, tileset->tile_size, &baked));
    TRY(adopt_pixels(tileset->loader, baked, &shadows));
    TRY(bake_tables(tileset));
    uint32_t last = ID_END - 1;
    while (last >= TILE_LEGS && !has_art(tileset, last, &(id_art){0})) {
        last--;
    }
    for (uint32_t number = 1; number <= last; number++) {
        TRY(add_tile(tileset, number, shadows));
    }
    return TSZ_OK;
}

// A deployed game may have its pictures encrypted, under the endings that MZ and MV give them.
static tsz_status explain_encryption(const node *name, char_array *path)
{
    static const char *const endings[] = {"png_", "rpgmvp"};
    loader *loader = name->loader;
    const owner first_failure = *loader->owner;
    const size_t stem = path->count - strlen("png");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        source file;
        path->count = stem;
        TRY(text_format(loader->owner, path, "%s", endings[i]));
        tsz_status status = source_open(loader, name->path, path->items, &file);
        if (status == TSZ_OK) {
            owner_say(loader->owner,
                      "%s: the picture is encrypted; open the project itself, or deploy it without encrypting images",
                      file.path);
            source_close(loader, &file);
            return TSZ_UNSUPPORTED;
        }
        if (status == TSZ_OUT_OF_MEMORY) {
            return status;
        }
    }
    *loader->owner = first_failure;
    path->count = stem;
    TRY(text_format(loader->owner, path, "png"));
    return TSZ_NOT_FOUND;
}

tsz_status rpgmaker_read_image(const node *name, const char *folder, image **picture, uint32_t *missing)
{
    const char *text;
    TRY(node_string(name, &text));
    *picture = NULL;
    *missing = 0;
    if (!*text) {
        return TSZ_OK;
    }
    char_array path = {0};
    tsz_status status = text_format(name->loader->owner, &path, "../img/%s/%s.png", folder, text);
    if (status == TSZ_OK) {
        status = loader_image(name->loader, name->path, path.items, picture);
    }
    if (status == TSZ_NOT_FOUND) {
        status = explain_encryption(name, &path);
    }
    status = missing_art_catch(name->loader, node_locate_error(name, status), name->path, path.items, missing);
    ARRAY_FREE(&path);
    return status;
}

static tsz_status read_entry(rpgmaker_tileset *tileset, const node *entry)
{
    size_t count;
    TRY(node_object(entry));
    node flags = node_member(entry, "flags");
    TRY(node_array(&flags, &count));
    for (size_t id = 0; id < count && id < ID_END; id++) {
        node flag = node_element(&flags, id);
        int64_t value = 0;
        if (flag.value) {
            TRY(node_integer(&flag, 0, INT32_MAX, &value));
        }
        tileset->flags[id] = (uint32_t)value;
    }
    node names = node_member(entry, "tilesetNames");
    TRY(node_array(&names, &count));
    for (size_t sheet = 0; sheet < count && sheet < SHEET_COUNT; sheet++) {
        node name = node_element(&names, sheet);
        TRY(rpgmaker_read_image(&name, "tilesets", &tileset->sheets[sheet], &tileset->missing_sheets[sheet]));
    }
    return TSZ_OK;
}

static tsz_status read_list(rpgmaker_tileset *tileset, const node *list, const node *id)
{
    size_t count;
    int64_t index;
    TRY(node_array(list, &count));
    TRY(node_integer(id, 0, INT32_MAX, &index));
    node entry = (size_t)index < count ? node_element(list, (size_t)index) : (node){0};
    if (!entry.value) {
        return NODE_FAIL(id, "%s has no tileset %lld", list->path, (long long)index);
    }
    return read_entry(tileset, &entry);
}

tsz_status rpgmaker_read_tile_size(const node *at, uint32_t *size)
{
    int64_t value = 0;
    if (at->value) {
        TRY(node_integer(at, SMALLEST_TILE_SIZE, LARGEST_TILE_SIZE, &value));
    }
    *size = (uint32_t)value;
    return value % 2 == 0 ? TSZ_OK : NODE_FAIL(at, "a tile of odd size has no quarters");
}

static tsz_status read_system(rpgmaker_tileset *tileset, const node *system, const node *id)
{
    (void)id;
    TRY(node_object(system));
    node size = node_member(system, "tileSize");
    return rpgmaker_read_tile_size(&size, &tileset->tile_size);
}

static tsz_status read_beside(rpgmaker_tileset *tileset, const node *id, const char *name,
                              tsz_status (*read)(rpgmaker_tileset *, const node *, const node *))
{
    source file;
    TRY(node_locate_error(id, source_open(tileset->loader, id->path, name, &file)));
    node root;
    tsz_status status = source_decode_text(tileset->loader, &file);
    status = status == TSZ_OK ? node_parse(tileset->loader, file.path, file.data, file.size, &root) : status;
    if (status == TSZ_OK) {
        status = read(tileset, &root, id);
        node_free(&root);
    }
    source_close(tileset->loader, &file);
    return status;
}

// MV does not store the tile size, and plugins change it. It shows where the sheets have the standard grid of another
// size, though some may lack rows. But the game also takes a sheet that is too large, so one alone must have a usual
// size.
static uint32_t tile_size_from_sheets(const rpgmaker_tileset *tileset)
{
    enum { USUAL_MULTIPLE = 16 };
    uint32_t size = 0;
    uint32_t whole_sheets = 0;
    for (uint32_t sheet = 0; sheet < SHEET_COUNT; sheet++) {
        const pixels *art = tileset->sheets[sheet] ? tileset->sheets[sheet]->pixels : NULL;
        if (!art) {
            continue;
        }
        size = size ? size : art->width / sheet_grids[sheet][0];
        if (art->width != size * sheet_grids[sheet][0]) {
            return USUAL_TILE_SIZE;
        }
        whole_sheets += art->height == size * sheet_grids[sheet][1];
    }
    const uint32_t needed = size < USUAL_TILE_SIZE || size % USUAL_MULTIPLE == 0 ? 1 : 2;
    const bool possible = size >= SMALLEST_TILE_SIZE && size <= LARGEST_TILE_SIZE && size % 2 == 0;
    return possible && whole_sheets >= needed ? size : USUAL_TILE_SIZE;
}

static tsz_status pad_sheet(rpgmaker_tileset *tileset, uint32_t sheet)
{
    const pixels *given = tileset->sheets[sheet]->pixels;
    pixels *padded;
    TRY(pixels_create(tileset->loader->owner, sheet_grids[sheet][0] * tileset->tile_size,
                      sheet_grids[sheet][1] * tileset->tile_size, &padded));
    const size_t width = given->width < padded->width ? given->width : padded->width;
    for (size_t y = 0; y < given->height && y < padded->height; y++) {
        memcpy(&padded->rgba[4 * y * padded->width], &given->rgba[4 * y * given->width], 4 * width);
    }
    TRY(scene_add_image(tileset->loader->scene, padded, &tileset->sheets[sheet]));
    loader_adopt(tileset->loader, tileset->sheets[sheet]->object.handle);
    return TSZ_OK;
}

// The game draws as much of a tile as its sheet holds.
static tsz_status pad_sheets(rpgmaker_tileset *tileset, const bool used[ID_END])
{
    for (uint32_t id = 1; id < ID_END; id++) {
        id_art art;
        const image *sheet = used[id] && id_find_art(id, &art) ? tileset->sheets[art.sheet] : NULL;
        if (sheet && !art_fits(tileset, &art) && art.at[0][0] * tileset->tile_size < sheet->pixels->width &&
            art.at[0][1] * tileset->tile_size < sheet->pixels->height) {
            TRY(pad_sheet(tileset, art.sheet));
        }
    }
    return TSZ_OK;
}

tsz_status rpgmaker_tileset_read(loader *loader, const node *id, const bool used[ID_END], rpgmaker_tileset *tileset)
{
    tileset->loader = loader;
    TRY(read_beside(tileset, id, "Tilesets.json", read_list));
    tsz_status status = tileset->tile_size ? TSZ_OK : read_beside(tileset, id, "System.json", read_system);
    if (status != TSZ_NOT_FOUND) {
        TRY(status);
    }
    tileset->tile_size = tileset->tile_size ? tileset->tile_size : tile_size_from_sheets(tileset);
    TRY(node_locate_error(id, pad_sheets(tileset, used)));
    return node_locate_error(id, add_tiles(tileset));
}
