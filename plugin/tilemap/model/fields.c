#include "tilemap/model/fields.h"

#include <float.h>

#include "base/placement.h"
#include "tsuzura/tilemap.h"

// The farthest that anything lies from a map's corner, in texels, and that a cell's number lies from 0.
#define MAP_REACH 1e9
#define ANY_COUNT .maximum = UINT32_MAX, .flags = FIELD_NOT_IN_FILES

static const field tileset_rows[] = {
    {FIELD(tsz_tileset_desc, tile_size, UINT), .flags = FIELD_ONE_FOR_ALL,
     .initial = {DEFAULT_TILE_SIZE, DEFAULT_TILE_SIZE}, .minimum = 1, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The size of a tile in texels, unless it has its own"},
};
const field_table tileset_fields = FIELD_TABLE(tsz_tileset_desc, tileset_rows);

static const field tile_rows[] = {
    {FIELD(tsz_tile, layout, CHOICE), .choices = "1x1|1x5|2x3|2x2|waterfall|3x4|blob|dual",
     .help = "How the art is laid out: 1x1 is a plain tile, and the rest are autotiles"},
    {FIELD(tsz_tile, image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "The image that holds the art"},
    {FIELD_AS("at_texel", tsz_tile, at, UINT), .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The top left texel of the art in the image"},
    {FIELD(tsz_tile, size, UINT), .flags = FIELD_ONE_FOR_ALL, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The size of one tile in the image; 0 for the tileset's"},
    {FIELD(tsz_tile, spacing, UINT), .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "Texels between the tiles of an autotile's block"},
    {FIELD(tsz_tile, draw_size, FLOAT), .flags = FIELD_ONE_FOR_ALL, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The size that the tile is stretched to; 0 for its own"},
    {FIELD(tsz_tile, offset, FLOAT), .minimum = -TSZ_TILE_SIZE_LIMIT, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "Moves the tile from its cell, in texels with y down"},
    {FIELD(tsz_tile, terrain, UINT), ANY_COUNT, .help = "The number of the tile's terrain, or 0"},
    {FIELD(tsz_tile, edge, CHOICE), .choices = "automatic|joined|apart",
     .help = "Whether an autotile joins the outside of the map; automatic joins all but 2x2 walls"},
    {FIELD(tsz_tile, sheet_columns, UINT), .maximum = TSZ_TILE_SHEET_LIMIT,
     .help = "Tiles in a row of a blob or dual block; 0 for 8 or 4"},
    {FIELD(tsz_tile, padding, FLOAT), .flags = FIELD_ONE_FOR_ALL, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "Empty room at either side of the art in a cell, which follows a diagonal flip"},
    {FIELD(tsz_tile, cell_color, COLOR), .maximum = 1,
     .help = "A workbook's cell with this fill and no text is this tile"},
    {FIELD(tsz_tile, foot, FLOAT), .minimum = -TSZ_TILE_SIZE_LIMIT, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "How far below its cell's bottom edge it stands in a y-sorted layer, in texels"},
};
const field_table tile_fields = FIELD_TABLE(tsz_tile, tile_rows);

static const field tilemap_rows[] = {
    {FIELD(tsz_tilemap_desc, tileset, HANDLE), .kind = TSZ_KIND_TILESET, .help = "The tiles that the map draws"},
    // Its limits are checked with the area, to give TSZ_OVER_LIMIT.
    {FIELD(tsz_tilemap_desc, size, UINT), .initial = {32, 32}, .minimum = 1, .maximum = UINT32_MAX,
     .help = "Columns and rows"},
    {FIELD(tsz_tilemap_desc, first_cell, INT), .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "The column and row of the first cell"},
    {FIELD(tsz_tilemap_desc, cell_size, UINT), .flags = FIELD_ONE_FOR_ALL, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The box around a cell, in texels; 0 for the tileset's tile size"},
    {FIELD(tsz_tilemap_desc, orientation, CHOICE), .choices = "orthogonal|isometric|staggered|hexagonal|oblique",
     .help = "The shape of the grid"},
    {FIELD(tsz_tilemap_desc, stagger, CHOICE), .choices = "odd_rows|even_rows|odd_columns|even_columns",
     .help = "Which lines of a staggered or hexagonal map are shifted"},
    {FIELD(tsz_tilemap_desc, hex_side, UINT), .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "The length of a hexagon's two sides that lie along an axis"},
    {FIELD(tsz_tilemap_desc, cell_order, CHOICE), .choices = "right_down|right_up|left_down|left_up",
     .help = "The order in which an orthogonal map's cells are drawn"},
    {FIELD(tsz_tilemap_desc, filter, CHOICE), .choices = "sharp|nearest|smooth", .help = "How texels become pixels"},
    {FIELD(tsz_tilemap_desc, depth, CHOICE), .choices = "none|test|write",
     .help = "Whether the map tests the depth buffer, or tests and writes it"},
    {FIELD(tsz_tilemap_desc, parallax, BOOL), .initial = {1}, .help = "Whether the layers' parallax applies"},
    {FIELD(tsz_tilemap_desc, parallax_origin, FLOAT), .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "With this point at the view's parallax anchor, all layers line up"},
    {FIELD(tsz_tilemap_desc, bounds, FLOAT), .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "The map's frame as x, y, width and height in texels; without an area, the grid and its layers' offsets"},
    {FIELD(tsz_tilemap_desc, parallax_anchor, FLOAT), .initial = {0.5, 0.5}, .maximum = 1,
     .help = "The point of the view that parallax is measured from, from (0, 0) at its top left to (1, 1)"},
    {FIELD(tsz_tilemap_desc, skew, INT), .minimum = -TSZ_TILE_SIZE_LIMIT, .maximum = TSZ_TILE_SIZE_LIMIT,
     .help = "On an oblique map, how far each row lies right of the last, and each column below the last"},
};
const field_table tilemap_fields = FIELD_TABLE(tsz_tilemap_desc, tilemap_rows);

static const field layer_rows[] = {
    {FIELD(tsz_tilemap_layer, type, CHOICE), .choices = "tiles|image|objects|numbers|colors",
     .help = "What the layer holds"},
    {FIELD(tsz_tilemap_layer, order, INT), .minimum = -ORDER_LIMIT, .maximum = ORDER_LIMIT,
     .help = "Added to the item's order"},
    {FIELD(tsz_tilemap_layer, visible, BOOL), .initial = {1}, .help = "Whether the layer is drawn"},
    {FIELD(tsz_tilemap_layer, opacity, FLOAT), .initial = {1}, .maximum = 1, .help = "From clear at 0 to solid at 1"},
    {FIELD(tsz_tilemap_layer, tint, COLOR), .initial = {1, 1, 1, 1}, .maximum = 1,
     .help = "Multiplies the layer's colours"},
    {FIELD(tsz_tilemap_layer, offset, FLOAT), .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "Moves the layer, in texels with y down"},
    {FIELD(tsz_tilemap_layer, parallax, FLOAT), .flags = FIELD_ONE_FOR_ALL, .initial = {1, 1}, .minimum = -1e3,
     .maximum = 1e3, .help = "1 moves with the map, and 0 stays with the camera"},
    {FIELD(tsz_tilemap_layer, terrain, BOOL), .initial = {1}, .help = "Whether the layer counts for the terrain map"},
    {FIELD(tsz_tilemap_layer, image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "The picture of an image layer"},
    {FIELD_AS("repeat_x", tsz_tilemap_layer, repeat[0], BOOL), .help = "Whether the picture repeats along x"},
    {FIELD_AS("repeat_y", tsz_tilemap_layer, repeat[1], BOOL), .help = "Whether the picture repeats along y"},
    {FIELD(tsz_tilemap_layer, sort_objects, BOOL), .initial = {1},
     .help = "Whether objects are drawn by ascending y, and not by their numbers"},
    {FIELD(tsz_tilemap_layer, y_sort, BOOL),
     .help = "Whether its cells or objects, and the sprites of the same order, are drawn by their feet"},
    {FIELD(tsz_tilemap_layer, tint_edges, CHOICE), .choices = "hard|smooth", .help = "How the tints of its cells meet"},
    {FIELD(tsz_tilemap_layer, transient, BOOL), .flags = FIELD_NOT_IN_FILES,
     .help = "Whether a save leaves the layer out"},
    {FIELD(tsz_tilemap_layer, scroll, FLOAT), .minimum = -1e6, .maximum = 1e6,
     .help = "How far the layer moves by itself in a second, in texels with y down"},
    {FIELD(tsz_tilemap_layer, blend, CHOICE),
     .choices = "normal|add|multiply|screen|exclusion|overlay|darken|lighten|color_dodge|color_burn|hard_light|soft_"
                "light|difference",
     .help = "How the layer's colours combine with what lies under it"},
};
const field_table tilemap_layer_fields = FIELD_TABLE(tsz_tilemap_layer, layer_rows);

static const field object_rows[] = {
    {FIELD(tsz_map_object, type, CHOICE), .choices = "rectangle|ellipse|point|polygon|polyline|text|tile|capsule",
     .help = "The object's form; only a tile is drawn"},
    {FIELD(tsz_map_object, parent, UINT), ANY_COUNT, .help = "The layer or the tile that the object belongs to"},
    {FIELD(tsz_map_object, id, UINT), .maximum = UINT32_MAX, .help = "The number by which properties refer to it"},
    {FIELD(tsz_map_object, position, DOUBLE), .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "In texels with y down"},
    {FIELD(tsz_map_object, size, FLOAT), .flags = FIELD_ONE_FOR_ALL, .minimum = -MAP_REACH, .maximum = MAP_REACH,
     .help = "In texels; for a tile, 0 is the tile's own"},
    {FIELD(tsz_map_object, anchor, FLOAT), .minimum = -1e3, .maximum = 1e3,
     .help = "The point of its box that lies at its position, from (0, 0) at the top left to (1, 1)"},
    {FIELD(tsz_map_object, rotation, FLOAT), .minimum = -1e6, .maximum = 1e6,
     .help = "Degrees clockwise about its position"},
    {FIELD(tsz_map_object, opacity, FLOAT), .initial = {1}, .maximum = 1, .help = "From clear at 0 to solid at 1"},
    {FIELD(tsz_map_object, visible, BOOL), .initial = {1}, .help = "Whether a tile object is drawn"},
    {FIELD(tsz_map_object, cell, UINT), ANY_COUNT, .help = "A tile object's tile and flips"},
};
const field_table map_object_fields = FIELD_TABLE(tsz_map_object, object_rows);

static const field property_rows[] = {
    {FIELD(tsz_map_property, type, CHOICE), .choices = "string|file|color|float|int|bool|object",
     .help = "What the value is"},
    {FIELD(tsz_map_property, number, DOUBLE), .minimum = -DBL_MAX, .maximum = DBL_MAX,
     .help = "The value, unless it is text"},
};
const field_table map_property_fields = FIELD_TABLE(tsz_map_property, property_rows);
