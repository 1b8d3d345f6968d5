// The tiles of an LDtk layer. They are a list in drawing order, may pile up, and need not lie on the grid.
//
// So the list is dealt out to passes, each of which becomes a layer: even passes hold cells, and odd ones the tile
// objects that stand for what a cell cannot show. A tile goes to the first pass of its kind that lies above all the
// earlier tiles which it touches. That keeps the picture, and most tiles land in the first few layers of cells.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/box.h"
#include "tilemap/import/ldtk/reader.h"

// A tile may touch so many cells, which bounds the work for each. One that touches more goes above all earlier ones.
enum { TOUCHED_CELL_LIMIT = 64 };

typedef struct dealt_tile {
    double corner[2];
    float opacity;
    tsz_cell cell;
    uint32_t pass;
    uint32_t order;
} dealt_tile;

typedef struct dealer {
    ldtk_reader *reader;
    const ldtk_layer *layer;
    const ldtk_tileset *set;
    double pivot_shift[2];
    ARRAY(dealt_tile) tiles;
    byte_array next_passes; // for each cell, the first pass that lies above its tiles
    uint32_t floor;         // the same for all cells
    uint32_t ceiling;       // the greatest of them
} dealer;

static tsz_status find_cell(const dealer *job, const node *at, tsz_cell *cell)
{
    const ldtk_tileset *set = job->set;
    node source = node_member(at, "src");
    double texel[2];
    int32_t flips = 0;
    TRY(node_numbers(&source, 2, 2, texel));
    TRY(ldtk_integer(at, "f", 0, 3, &flips));
    const double column = floor((texel[0] - set->padding) / (set->tile_size + set->spacing));
    const double row = floor((texel[1] - set->padding) / (set->tile_size + set->spacing));
    const bool in_sheet = column >= 0 && row >= 0 && column < set->grid[0] && row < set->grid[1];
    uint32_t missing = set->missing;
    if (!in_sheet && !missing) {
        char name[MESSAGE_CAPACITY];
        (void)snprintf(name, sizeof name, "the tile at %g, %g of \"%.400s\"", texel[0], texel[1], set->name);
        TRY(missing_art_add(at->loader, NODE_FAIL(&source, "%s lies outside its image", name), name, &missing));
    }
    if (missing) {
        missing_art_use(at->loader, missing, layer_is_shown(&job->layer->desc) ? ART_SHOWN : ART_OPTIONAL);
    }
    *cell = in_sheet ? set->first + (uint32_t)(row * set->grid[0] + column) : set->missing ? set->first : 0;
    *cell |= *cell ? (flips & 1 ? TSZ_CELL_FLIP_X : 0) | (flips & 2 ? TSZ_CELL_FLIP_Y : 0) : 0;
    return TSZ_OK;
}

// The art of a cell stands on its bottom left corner.
static bool fits_cell(const dealer *job, const dealt_tile *tile, int32_t cell[2])
{
    const ldtk_reader *reader = job->reader;
    const double place[2] = {tile->corner[0] / reader->cell_size,
                             (tile->corner[1] + job->set->tile_size) / reader->cell_size - 1};
    for (int axis = 0; axis < 2; axis++) {
        if (place[axis] != floor(place[axis]) || place[axis] < 0 || place[axis] >= reader->desc.size[axis]) {
            return false;
        }
        cell[axis] = (int32_t)place[axis];
    }
    return tile->opacity == 1 && job->layer->scale == 1;
}

// Tiles that lie wholly outside the level are left out, as in LDtk's exports.
static bool find_touched_cells(const dealer *job, const dealt_tile *tile, cell_box *box)
{
    const ldtk_reader *reader = job->reader;
    const double scale = job->layer->scale;
    int32_t ends[2][2];
    for (int axis = 0; axis < 2; axis++) {
        const double low = tile->corner[axis] * scale;
        const double high = low + job->set->tile_size * scale;
        if (high <= 0 || low >= reader->level_size[axis]) {
            return false;
        }
        ends[axis][0] = (int32_t)fmax(floor(low / reader->cell_size), 0);
        ends[axis][1] = (int32_t)fmin(ceil(high / reader->cell_size), reader->desc.size[axis]);
    }
    *box = (cell_box){ends[0][0], ends[1][0], ends[0][1], ends[1][1]};
    return true;
}

static void choose_pass(dealer *job, dealt_tile *tile, cell_box box)
{
    const size_t width = job->reader->desc.size[0];
    const bool is_large = cell_box_length(box, 0) * cell_box_length(box, 1) > TOUCHED_CELL_LIMIT;
    uint32_t pass = is_large ? job->ceiling : job->floor;
    for (int32_t y = box.top; y < box.bottom && !is_large; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            const uint32_t own = job->next_passes.items[(size_t)y * width + (size_t)x];
            pass = own > pass ? own : pass;
        }
    }
    // Objects of one pass keep their order, so the last pass takes all that piles up further.
    int32_t cell[2];
    const bool in_cell = !is_large && pass < LDTK_PASS_LIMIT - 1 && fits_cell(job, tile, cell);
    tile->pass = in_cell ? pass + pass % 2 : pass | 1;
    const uint32_t next = tile->pass + in_cell;
    for (int32_t y = box.top; y < box.bottom && !is_large; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            job->next_passes.items[(size_t)y * width + (size_t)x] = (uint8_t)next;
        }
    }
    job->floor = is_large ? next : job->floor;
    job->ceiling = next > job->ceiling ? next : job->ceiling;
}

static tsz_status deal_list(dealer *job, const node *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        node at = node_element(list, i);
        node place = node_member(&at, "px");
        dealt_tile tile = {.order = (uint32_t)job->tiles.count};
        double opacity = 1;
        cell_box box;
        TRY(node_numbers(&place, 2, 2, tile.corner));
        TRY(ldtk_number(&at, "a", &opacity));
        tile.corner[0] += job->pivot_shift[0];
        tile.corner[1] += job->pivot_shift[1];
        tile.opacity = (float)fmin(fmax(opacity, 0), 1);
        if (!find_touched_cells(job, &tile, &box)) {
            continue;
        }
        TRY(find_cell(job, &at, &tile.cell));
        if (tile.cell) {
            choose_pass(job, &tile, box);
            TRY(ARRAY_PUSH(job->reader->owner, &job->tiles, tile));
        }
    }
    return TSZ_OK;
}

// Rules have the layer's pivot in the places that they store. Tiles that were painted do not.
static tsz_status deal(dealer *job)
{
    ldtk_reader *reader = job->reader;
    const ldtk_layer *layer = job->layer;
    node lists[2];
    size_t counts[2];
    TRY(ldtk_list(layer->at, "autoLayerTiles", &lists[0], &counts[0]));
    TRY(ldtk_list(layer->at, "gridTiles", &lists[1], &counts[1]));
    if (counts[0] + counts[1] == 0) {
        return TSZ_OK;
    }
    int32_t uid = -1;
    TRY(ldtk_integer(layer->at, "__tilesetDefUid", 0, INT32_MAX, &uid));
    const uint32_t number = hash_map_get_int(&reader->tileset_indices, (uint64_t)uid);
    if (number == 0) {
        return NODE_FAIL(layer->at, "the project defines no tileset with the uid %d", uid);
    }
    job->set = &reader->tilesets.items[number - 1];
    TRY(ARRAY_RESIZE(reader->owner, &job->next_passes, (size_t)reader->desc.size[0] * reader->desc.size[1]));
    TRY(deal_list(job, &lists[0], counts[0]));
    for (int axis = 0; axis < 2; axis++) {
        double pivot = 0;
        TRY(ldtk_number(layer->definition, axis ? "tilePivotY" : "tilePivotX", &pivot));
        job->pivot_shift[axis] = pivot * (layer->grid_size - job->set->tile_size);
    }
    return deal_list(job, &lists[1], counts[1]);
}

static tsz_status add_tile(const dealer *job, const dealt_tile *tile, uint32_t layer)
{
    ldtk_reader *reader = job->reader;
    int32_t cell[2];
    if (tile->pass % 2 == 0 && fits_cell(job, tile, cell)) {
        return tsz_tilemap_set_cell(reader->scene, reader->map, layer, cell[0], cell[1], tile->cell);
    }
    tsz_tile art = {.struct_size = sizeof art};
    TRY(tsz_tileset_get_tile(reader->scene, reader->desc.tileset, tile->cell & TSZ_CELL_TILE_MASK, &art));
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.type = TSZ_MAP_OBJECT_TILE;
    object.parent = layer;
    object.cell = tile->cell;
    object.opacity = tile->opacity;
    for (int axis = 0; axis < 2; axis++) {
        object.position[axis] = (tile->corner[axis] - art.offset[axis]) * job->layer->scale;
        object.size[axis] = (float)(art.size[axis] * job->layer->scale);
    }
    return tsz_map_object_add(reader->scene, reader->map, &object, NULL);
}

static tsz_status add_pass(const dealer *job, const char *name, uint32_t pass, uint32_t *index)
{
    char numbered[MESSAGE_CAPACITY];
    (void)snprintf(numbered, sizeof numbered, "%.500s %s%u", name, pass % 2 ? "objects " : "", pass / 2 + 1);
    tsz_tilemap_layer desc = job->layer->desc;
    desc.name = pass == 0 ? name : numbered;
    desc.type = pass % 2 ? TSZ_TILEMAP_LAYER_OBJECTS : TSZ_TILEMAP_LAYER_TILES;
    return ldtk_add_layer(job->reader, job->layer, &desc, pass, index);
}

static int compare_tiles(const void *first, const void *second)
{
    const dealt_tile *a = first;
    const dealt_tile *b = second;
    return a->pass != b->pass ? (a->pass > b->pass) - (a->pass < b->pass)
                              : (a->order > b->order) - (a->order < b->order);
}

// The first layer is always there, so that the game can find it by its name.
static tsz_status add_passes(dealer *job, const char *name)
{
    if (job->tiles.count > 0) {
        qsort(job->tiles.items, job->tiles.count, sizeof(dealt_tile), compare_tiles);
    }
    uint32_t pass = 0;
    uint32_t index;
    TRY(add_pass(job, name, pass, &index));
    for (size_t i = 0; i < job->tiles.count; i++) {
        if (job->tiles.items[i].pass != pass) {
            pass = job->tiles.items[i].pass;
            TRY(add_pass(job, name, pass, &index));
        }
        TRY(node_locate_error(job->layer->at, add_tile(job, &job->tiles.items[i], index)));
    }
    return TSZ_OK;
}

tsz_status ldtk_read_tiles(ldtk_reader *reader, const ldtk_layer *layer, const char *name)
{
    dealer job = {.reader = reader, .layer = layer};
    tsz_status status = deal(&job);
    if (status == TSZ_OK) {
        status = add_passes(&job, name);
    }
    ARRAY_FREE(&job.tiles);
    ARRAY_FREE(&job.next_passes);
    return status;
}
