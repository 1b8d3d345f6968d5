// The calls of tsuzura/map_sheet.h that concern a layer.
#include "tilemap/api/lookup.h"
#include "tilemap/file/origins.h"
#include "tsuzura/map_sheet.h"

typedef struct sheet_request {
    tsz_tilemap map;
    uint32_t layer;
    int32_t at[2];
    const char *range;
    char_array sheet_name;
    tile_names words;
    sheet_grid grid;
    layer_origin *record; // until the layer has it
} sheet_request;

// The sheet's own cells, so that a save counts the layer's others as painted.
static tsz_status record_grid(owner *owner, const sheet_request *request, layer_origin *record)
{
    const sheet_grid *grid = &request->grid;
    for (int axis = 0; axis < 2; axis++) {
        record->first_cell[axis] = request->at[axis];
        record->size[axis] = grid->size[axis];
    }
    TRY(cell_grid_init(owner, &record->cells, grid->size));
    cell_box box = {0, 0, (int32_t)grid->size[0], (int32_t)grid->size[1]};
    return cell_grid_write(owner, &record->cells, box,
                           (cell_source){.values = grid->cells, .step = 1, .row_step = grid->size[0]});
}

static tsz_status load_sheet(loader *loader, source *file, tsz_handle *unused)
{
    (void)unused;
    sheet_request *request = loader->context;
    object *found;
    TRY(scene_lookup(loader->scene, request->map, TSZ_KIND_TILEMAP, &found));
    tilemap *map = (tilemap *)found;
    TRY(check_part(loader->owner, TSZ_MAP_PART_LAYER, request->layer, map->layers.count));
    map_layer *layer = &map->layers.items[request->layer];
    if (layer->desc.type != TSZ_TILEMAP_LAYER_TILES) {
        return FAIL(loader->owner, TSZ_BAD_ARGUMENT, "layer %u is no layer of tiles", request->layer);
    }
    sheet_grid *grid = &request->grid;
    TRY(tile_names_read(loader->scene, map->desc.tileset, &request->words));
    sheet_choice choice = {0};
    TRY(sheet_choice_parse(loader->owner, request->range, &request->sheet_name, &choice));
    TRY(sheet_grid_read(loader, file, NULL, &request->words, choice, grid));

    // An imported layer goes on remembering its map's file, over which these cells are painted.
    layer_origin *record = (layer_origin *)layer->origin;
    if (!record || !record->imported) {
        record = request->record = layer_origin_create(loader->owner);
        TRY(record ? record_grid(loader->owner, request, record) : TSZ_OUT_OF_MEMORY);
    }
    if (grid->size[0] > 0) {
        TRY(tsz_tilemap_set_cells(loader->scene, request->map, request->layer, request->at[0], request->at[1],
                                  grid->size[0], grid->size[1], grid->cells));
    }
    layer_origin_take_sheet(record, grid, request->at);
    if (request->record) {
        origin_free(layer->origin);
        layer->origin = &record->origin;
        request->record = NULL;
    }
    return TSZ_OK;
}

tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  const char *path, const char *range, const tsz_load_options *options)
{
    sheet_request request = {.map = map, .layer = layer, .at = {column, row}, .range = range};
    tsz_status status = loader_run_with(scene, path, options, load_sheet, &request, NULL);
    ARRAY_FREE(&request.sheet_name);
    tile_names_free(&request.words);
    sheet_grid_free(&request.grid);
    origin_free((origin *)request.record);
    return status;
}

static tsz_status find_text(owner *owner, const tilemap *map, uint32_t layer, uint32_t column, uint32_t row,
                            const char **text)
{
    TRY(REQUIRE(owner, text));
    TRY(check_part(owner, TSZ_MAP_PART_LAYER, layer, map->layers.count));
    const layer_origin *record = (const layer_origin *)map->layers.items[layer].origin;
    if (!record || !record->sheet.path) {
        return FAIL(owner, TSZ_NOT_FOUND, "layer %u was not loaded from a spreadsheet", layer);
    }
    *text = sheet_source_find_note(&record->sheet, column, row);
    return TSZ_OK;
}

tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column, uint32_t row,
                                      const char **text)
{
    tilemap *found;
    TRY(enter_tilemap(scene, map, &found));
    return scene_leave(scene, find_text(&scene->owner, found, layer, column, row, text));
}
