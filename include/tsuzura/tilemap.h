/// Tile maps: layers of cells over one tileset, and the terrain map that follows from them.
///
/// Lengths here are in "map space": texels from the map's top left corner, with x to the right and y down. A texel is
/// one unit of the item's own space, whose y is the same under TSZ_Y_DOWN and negated under TSZ_Y_UP.
/// A "terrain" here is the kind of a cell, such as grass. It has nothing to do with the landscapes of terrain.h.
/// Thread: the scene's.
#ifndef TSUZURA_TILEMAP_H
#define TSUZURA_TILEMAP_H

#include "core.h"
#include "map_data.h"
#include "tileset.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef tsz_item tsz_tilemap;

enum {
    TSZ_TILEMAP_SIDE_LIMIT = 65536,
    TSZ_TILEMAP_AREA_LIMIT = 67108864,  ///< Columns times rows.
    TSZ_TILEMAP_CELL_LIMIT = 536870912, ///< The same, times the layers that have cells.
    TSZ_TILEMAP_LAYER_LIMIT = 4096,
    TSZ_TILEMAP_VALUE_LIMIT = 65535,      ///< Different values, besides 0, that one layer's cells have at one time.
    TSZ_TILEMAP_COLLIDER_LIMIT = 2097152, ///< Sides of cells, or of tiles' shapes, along a collider's rings.
};

enum {
    TSZ_TILEMAP_ORIENTATION_ORTHOGONAL = 0,
    TSZ_TILEMAP_ORIENTATION_ISOMETRIC = 1, ///< A diamond: columns run down to the right and rows down to the left.
    TSZ_TILEMAP_ORIENTATION_STAGGERED = 2, ///< Isometric cells in a rectangle.
    TSZ_TILEMAP_ORIENTATION_HEXAGONAL = 3,
    TSZ_TILEMAP_ORIENTATION_OBLIQUE = 4, ///< Rows and columns are shifted by `skew`. The art is not sheared.
};

/// Which rows or columns of a staggered or hexagonal map are shifted by half a cell.
enum {
    TSZ_TILEMAP_STAGGER_ODD_ROWS = 0,
    TSZ_TILEMAP_STAGGER_EVEN_ROWS = 1,
    TSZ_TILEMAP_STAGGER_ODD_COLUMNS = 2,
    TSZ_TILEMAP_STAGGER_EVEN_COLUMNS = 3,
};

/// The order of an orthogonal or oblique map's cells, which shows where tiles overlap. Others are drawn from the top.
enum {
    TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN = 0,
    TSZ_TILEMAP_CELL_ORDER_RIGHT_UP = 1,
    TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN = 2,
    TSZ_TILEMAP_CELL_ORDER_LEFT_UP = 3,
};

enum {
    TSZ_TILEMAP_FILTER_SHARP = 0,   ///< Crisp, even texels at any zoom, and no shimmer when zoomed out.
    TSZ_TILEMAP_FILTER_NEAREST = 1, ///< One texel for each pixel. The fastest.
    TSZ_TILEMAP_FILTER_SMOOTH = 2,  ///< Bilinear when enlarged, for painted art.
};

enum {
    TSZ_TILEMAP_DEPTH_NONE = 0,
    TSZ_TILEMAP_DEPTH_TEST = 1,
    TSZ_TILEMAP_DEPTH_WRITE = 2, ///< Tests, and writes where the map is at least half opaque.
};

typedef struct tsz_tilemap_desc {
    uint32_t struct_size;
    tsz_tileset tileset;   ///< May be 0 while no cell or object has a tile.
    uint32_t size[2];      ///< Columns and rows.
    int32_t first_cell[2]; ///< The column and row of the first cell, which may be negative.
    uint32_t cell_size[2]; ///< The box around a cell; 0 for the tileset's tile size.
    uint32_t orientation;
    uint32_t stagger;
    uint32_t hex_side; ///< The length of a hexagon's two sides that lie along an axis.
    uint32_t cell_order;
    uint32_t filter;
    uint32_t depth;
    uint32_t parallax;        ///< 0 draws every layer as if its parallax were 1, for editors and exports.
    float parallax_origin[2]; ///< With this point at the view's `parallax_anchor`, all layers line up.
    /// x, y, width and height of what tsz_item_get_bounds reports; it clips nothing. Without an area, that is the grid,
    /// widened by the layers' offsets but not by art that overhangs it: the picture that Tiled exports.
    float bounds[4];
    /// A point of the view, from (0, 0) at its top left to (1, 1). In perspective, it is the point under the eye.
    float parallax_anchor[2];
    int32_t skew[2]; ///< On an oblique map, how far each row lies right of the last, and each column below the last.
} tsz_tilemap_desc;

/// Fills in the defaults: an orthogonal map without a tileset. `size` is the caller's `sizeof` of the struct. Thread:
/// any.
TSZ_API void tsz_tilemap_desc_init(tsz_tilemap_desc *desc, size_t size);

/// Makes a map without layers. `desc` may be null. Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_create(tsz_scene *scene, const tsz_tilemap_desc *desc, tsz_tilemap *map);

/// Gives a map's description.
TSZ_API tsz_status tsz_tilemap_get_desc(tsz_scene *scene, tsz_tilemap map, tsz_tilemap_desc *desc);

/// Changes a map's description. With a new size or first cell, cells keep their columns and rows, and those left
/// outside are lost. Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the new tileset lacks a tile that the map uses).
TSZ_API tsz_status tsz_tilemap_set_desc(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_desc *desc);

// ---- Layers, which count from 0 ----

enum {
    TSZ_TILEMAP_LAYER_TILES = 0,
    TSZ_TILEMAP_LAYER_IMAGE = 1,   ///< One picture, with its top left corner at the layer's offset.
    TSZ_TILEMAP_LAYER_OBJECTS = 2, ///< See tsz_map_object.
    TSZ_TILEMAP_LAYER_NUMBERS = 3, ///< Cells that hold any numbers and are not drawn, such as RPG Maker's regions.
    TSZ_TILEMAP_LAYER_COLORS = 4,  ///< No art: each cell is filled with its tint, which is transparent at first.
};

enum {
    TSZ_TILEMAP_TINT_EDGES_HARD = 0,   ///< A cell and its art have one tint.
    TSZ_TILEMAP_TINT_EDGES_SMOOTH = 1, ///< Tints blend from the middle of one cell to that of the next.
};

/// How a layer's colours combine with all that is in the target already.
enum {
    TSZ_TILEMAP_BLEND_NORMAL = 0,
    TSZ_TILEMAP_BLEND_ADD = 1,
    TSZ_TILEMAP_BLEND_MULTIPLY = 2, ///< Darkens, and so shows nothing where the target is transparent.
    TSZ_TILEMAP_BLEND_SCREEN = 3,
    TSZ_TILEMAP_BLEND_EXCLUSION = 4,
    TSZ_TILEMAP_BLEND_OVERLAY = 5, ///< This mode and those after it cost a copy of the viewport for each layer.
    TSZ_TILEMAP_BLEND_DARKEN = 6,
    TSZ_TILEMAP_BLEND_LIGHTEN = 7,
    TSZ_TILEMAP_BLEND_COLOR_DODGE = 8,
    TSZ_TILEMAP_BLEND_COLOR_BURN = 9,
    TSZ_TILEMAP_BLEND_HARD_LIGHT = 10,
    TSZ_TILEMAP_BLEND_SOFT_LIGHT = 11,
    TSZ_TILEMAP_BLEND_DIFFERENCE = 12,
};

typedef struct tsz_tilemap_layer {
    uint32_t struct_size;
    uint32_t type; ///< It cannot be changed later.
    int32_t order; ///< Added to the item's. Layers of one order are drawn from the first to the last.
    uint32_t visible;
    float opacity;
    float tint[4];
    float offset[2];
    float parallax[2];     ///< 1 moves with the map, and 0 stays with the camera.
    uint32_t terrain;      ///< 0 leaves a layer of tiles out of the terrain map: it is decoration.
    tsz_image image;       ///< Of an image layer. May be 0.
    uint32_t repeat[2];    ///< Whether the image repeats without end along x and along y.
    uint32_t sort_objects; ///< 1 draws objects by ascending y, and 0 by their numbers.
    const char *name;      ///< Null is "".
    uint32_t transient;    ///< 1 leaves the layer out of saved files, as suits fog or a highlighted range.
    uint32_t reserved;     ///< 0.
    float scroll[2];       ///< The layer moves by this much in each second of the view's time, as clouds do.
    uint32_t blend;        ///< TSZ_TILEMAP_BLEND_*.
    /// 1 draws its cells or objects, and the sprites of the same order, by their feet: lower on the screen is in front.
    uint32_t y_sort;
    uint32_t tint_edges; ///< How the tints of its cells meet.
    uint32_t reserved_2; ///< 0.
} tsz_tilemap_layer;

/// Fills in the defaults: a visible, opaque layer of tiles. `size` is the caller's `sizeof` of the struct. Thread: any.
TSZ_API void tsz_tilemap_layer_init(tsz_tilemap_layer *layer, size_t size);

/// Adds an empty layer after the others. `layer` and `index` may be null. Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_add_layer(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_layer *layer,
                                         uint32_t *index);

/// Removes a layer with its objects. Later layers and objects move down to close the gaps. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tilemap_remove_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index);

/// Moves a layer, with its cells, objects and properties, so that its index becomes `new_index`. The layers between the
/// two places shift by one. Objects keep their indices. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tilemap_move_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, uint32_t new_index);

/// Gives a layer's description. Its name belongs to the library. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tilemap_get_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, tsz_tilemap_layer *layer);

/// Changes a layer's description. Its cells, objects and properties stay.
/// Errors: TSZ_NOT_FOUND, TSZ_BAD_ARGUMENT (the type is not the layer's).
TSZ_API tsz_status tsz_tilemap_set_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index,
                                         const tsz_tilemap_layer *layer);

/// Gives the index of the first layer with a name. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tilemap_find_layer(tsz_scene *scene, tsz_tilemap map, const char *name, uint32_t *index);

// ---- Cells ----

/// A tile's number plus any of the bits below, or 0 for an empty cell.
typedef uint32_t tsz_cell;
enum {
    TSZ_CELL_TILE_MASK = 0xfffff,
    TSZ_CELL_FLIP_X = 0x100000,
    TSZ_CELL_FLIP_Y = 0x200000,
    TSZ_CELL_FLIP_DIAGONAL = 0x400000, ///< Swaps x and y, before the other two flips.
    TSZ_CELL_TURN_60 = 0x800000,       ///< Clockwise about the tile's middle, after the flips. For hexagons.
    TSZ_CELL_TURN_120 = 0x1000000,
    /// With (shape + 1) << TSZ_CELL_SHAPE_SHIFT, an autotile keeps that shape whatever its neighbours are. Shapes have
    /// RPG Maker MV's numbers: 0 to 47, 0 to 15 for a wall and 0 to 3 for a waterfall. An autotile without a stored
    /// shape ignores flips and turns, and a plain or dual tile ignores a stored shape.
    TSZ_CELL_SHAPE_SHIFT = 25,
    TSZ_CELL_SHAPE_MASK = 0x7e000000,
};

/// Sets one cell of a layer. It and the autotiles around it show their new art in the next frame.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, no such tile, or a layer without cells),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_set_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                        tsz_cell cell);

/// Sets a rectangle of a layer from `columns` times `rows` cells, top row first.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, no such tile, or a layer without cells),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_set_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                         uint32_t columns, uint32_t rows, const tsz_cell *cells);

/// Sets every cell in a rectangle of a layer to one value.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, no such tile, or a layer without cells),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_fill_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column,
                                          int32_t row, uint32_t columns, uint32_t rows, tsz_cell cell);

/// Gives one cell of a layer as it was set. Outside the map, that is 0.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (a layer without cells).
TSZ_API tsz_status tsz_tilemap_get_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                        tsz_cell *cell);

/// Gives the `columns` times `rows` cells in a rectangle of a layer, top row first.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, or a layer without cells).
TSZ_API tsz_status tsz_tilemap_get_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                         uint32_t columns, uint32_t rows, tsz_cell *cells);

/// Finds the cell under a world position of three numbers, seen along the map's own z. The cell may lie outside the
/// map. Layers' offsets and parallax play no part. Errors: TSZ_BAD_ARGUMENT (the map has a scale of 0).
TSZ_API tsz_status tsz_tilemap_find_cell(tsz_scene *scene, tsz_tilemap map, const double *position, int32_t *column,
                                         int32_t *row);

/// Gives the world position of a cell's middle, as three numbers. The cell may lie outside the map. Layers' offsets and
/// parallax play no part.
TSZ_API tsz_status tsz_tilemap_get_cell_center(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row,
                                               double *position);

// ---- The tints of cells ----

/// Sets the tints of a rectangle of a layer of tiles or of colours. `rgba` holds `columns` times `rows` tints, top row
/// first, each of four bytes: sRGB with straight alpha. A tint multiplies a cell's art, and is opaque white at first.
/// The call is cheap enough for every frame.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, or a layer of another type).
TSZ_API tsz_status tsz_tilemap_set_tints(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                         uint32_t columns, uint32_t rows, const uint8_t *rgba);

/// Gives the tints of a rectangle of a layer, laid out as for tsz_tilemap_set_tints.
/// Errors: TSZ_NOT_FOUND (no such layer), TSZ_BAD_ARGUMENT (outside the map, or a layer of another type).
TSZ_API tsz_status tsz_tilemap_get_tints(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                         uint32_t columns, uint32_t rows, uint8_t *rgba);

// ---- The terrain map ----
// A cell's terrain is that of its topmost tile that has one, among the layers that are shown and are not decoration.
// It is a number in the map's tileset, or 0 where there is none, as outside the map. Every edit shows at once.

/// Gives the terrain of one cell. Outside the map, and where no tile has a terrain, that is 0.
TSZ_API tsz_status tsz_tilemap_get_terrain(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row,
                                           uint32_t *terrain);

/// Gives the terrains of the `columns` times `rows` cells in a rectangle, top row first.
/// Errors: TSZ_BAD_ARGUMENT (the rectangle reaches outside the map).
TSZ_API tsz_status tsz_tilemap_get_terrains(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row,
                                            uint32_t columns, uint32_t rows, uint32_t *terrains);

/// Gives the terrain under each of `count` world positions of three numbers, whose cells are found as by
/// tsz_tilemap_find_cell. Errors: TSZ_BAD_ARGUMENT (the map has a scale of 0), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tilemap_get_terrains_at(tsz_scene *scene, tsz_tilemap map, const double *positions,
                                               uint32_t count, uint32_t *terrains);

// ---- Colliders ----
// A collider is the merged outline of the cells whose terrain is among `terrains`, where 0 stands for no terrain. With
// a `terrain_count` of 0, it is that of the tiles' own shapes, in all layers of tiles that are not decoration, hidden
// ones too. Its rings do not cross, and have points only at their corners. Islands turn from +x toward +y, and holes
// the other way. The latest collider is kept until the map changes.

/// Lists the points of a collider's rings in turn, in the world, as three doubles each. `capacity` and `count` are in
/// points. Errors: TSZ_NOT_FOUND (no such terrain), TSZ_OVER_LIMIT, TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_tilemap_get_collider_points(tsz_scene *scene, tsz_tilemap map, const uint32_t *terrains,
                                                   uint32_t terrain_count, double *xyz, uint32_t capacity,
                                                   uint32_t *count);

/// Lists how many of those points each of a collider's rings has.
/// Errors: TSZ_NOT_FOUND (no such terrain), TSZ_OVER_LIMIT, TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_tilemap_get_collider_rings(tsz_scene *scene, tsz_tilemap map, const uint32_t *terrains,
                                                  uint32_t terrain_count, uint32_t *lengths, uint32_t capacity,
                                                  uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
