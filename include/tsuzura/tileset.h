/// Tilesets: the art of tile maps, and the terrains that it stands for. docs/tilemaps.md shows the layouts.
/// Lengths here are in texels, with x to the right and y down. Thread: the scene's.
#ifndef TSUZURA_TILESET_H
#define TSUZURA_TILESET_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Numbered tiles from any images, and numbered terrains. Both count from 1, and 0 is none.
typedef tsz_handle tsz_tileset;

enum {
    TSZ_TILESET_TILE_LIMIT = 1048575,
    TSZ_TILESET_TERRAIN_LIMIT = 65535,
    TSZ_TILESET_TIMING_LIMIT = 1023, ///< Different lists of frame durations in one tileset.
    TSZ_TILE_SIZE_LIMIT = 32768,
    TSZ_TILE_FRAME_LIMIT = 4096,
    TSZ_TILE_JOIN_LIMIT = 1024,
    TSZ_TILE_SHEET_LIMIT = 1024,
};

typedef struct tsz_tileset_desc {
    uint32_t struct_size;
    uint32_t tile_size[2]; ///< Of tiles that give none. Maps are fastest where tiles and cells have this size.
} tsz_tileset_desc;

/// Fills in the defaults. `size` is the caller's `sizeof` of the struct. Thread: any.
TSZ_API void tsz_tileset_desc_init(tsz_tileset_desc *desc, size_t size);

/// Makes a tileset without tiles. `desc` may be null.
TSZ_API tsz_status tsz_tileset_create(tsz_scene *scene, const tsz_tileset_desc *desc, tsz_tileset *tileset);

/// Gives a tileset's description.
TSZ_API tsz_status tsz_tileset_get_desc(tsz_scene *scene, tsz_tileset tileset, tsz_tileset_desc *desc);

/// Changes a tileset's description. Tiles that give no size of their own take the new one.
/// Errors: TSZ_BAD_ARGUMENT (a tile of the new size would reach outside its image).
TSZ_API tsz_status tsz_tileset_set_desc(tsz_scene *scene, tsz_tileset tileset, const tsz_tileset_desc *desc);

// ---- Terrains ----

/// Gives the number of the terrain with a name, and adds that terrain if there is none.
/// Errors: TSZ_BAD_ARGUMENT (the name is empty), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tileset_add_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain);

/// Gives the number of the terrain with a name. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tileset_find_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain);

/// Gives the name of the terrain with a number. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tileset_get_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain,
                                                const char **name);

/// Renames a terrain, which keeps its number.
/// Errors: TSZ_NOT_FOUND, TSZ_BAD_ARGUMENT (the name is empty, or another terrain of the tileset has it).
TSZ_API tsz_status tsz_tileset_set_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain,
                                                const char *name);

// ---- Tiles ----

/// How a tile's art is laid out. All but the first are autotiles: a cell's art follows from its neighbours.
enum {
    TSZ_TILE_LAYOUT_1X1 = 0,       ///< A plain tile.
    TSZ_TILE_LAYOUT_1X5 = 1,       ///< WOLF RPG Editor.
    TSZ_TILE_LAYOUT_2X3 = 2,       ///< RPG Maker VX, MV and MZ floors.
    TSZ_TILE_LAYOUT_2X2 = 3,       ///< Their walls and roofs.
    TSZ_TILE_LAYOUT_WATERFALL = 4, ///< Their waterfalls, of 2 x 1 tiles.
    TSZ_TILE_LAYOUT_3X4 = 5,       ///< RPG Maker 2000 and XP.
    TSZ_TILE_LAYOUT_BLOB = 6,      ///< 47 whole tiles.
    TSZ_TILE_LAYOUT_DUAL = 7,      ///< 16 whole tiles, drawn on the corners of cells.
};

/// Whether an autotile joins the outside of the map.
enum {
    TSZ_TILE_EDGE_AUTOMATIC = 0, ///< It does, unless its layout is 2x2.
    TSZ_TILE_EDGE_JOINED = 1,
    TSZ_TILE_EDGE_APART = 2,
};

/// One frame of an animation.
typedef struct tsz_tile_frame {
    tsz_image image;  ///< 0 for the tile's.
    uint32_t at[2];   ///< As the tile's.
    uint32_t size[2]; ///< 0 for the tile's. Art of another size is stretched over the tile.
    float duration;   ///< Taken to the nearest 0.1 ms, and at most an hour. A frame of 0 is skipped.
} tsz_tile_frame;

typedef struct tsz_tile {
    uint32_t struct_size;
    uint32_t layout;
    tsz_image image;    ///< 0 draws nothing.
    uint32_t at[2];     ///< The top left texel of the tile, or of an autotile's block of tiles.
    uint32_t size[2];   ///< Of one tile in the image; 0 for the tileset's.
    uint32_t spacing;   ///< Between the tiles of a block.
    float draw_size[2]; ///< The size that it is stretched to in a cell; 0 for `size`.
    float offset[2];    ///< Moves it from its place, which is on the bottom left corner of the box around its cell.
    uint32_t terrain;   ///< With 0, the terrain map shows what lies under the tile.
    uint32_t edge;
    uint32_t frame_count;
    uint32_t join_count;
    uint32_t sheet_count;
    uint32_t sheet_columns; ///< Tiles in a row of a blob or dual block; 0 for 8 (blob) or 4 (dual).
    /// Shown in a loop, from time 0, in place of the tile's own art.
    const tsz_tile_frame *frames;
    /// The tiles that this one joins, besides itself. They need not exist yet, or join it in return.
    const uint32_t *joins;
    /// The order of a blob or dual block: each place's mask in reading order, or -1 for a place to skip. A blob's masks
    /// add up the joined neighbours, clockwise from north = 1 to north-west = 128; by default they ascend. A dual
    /// grid's add up the filled corners, top left 1, top right 2, bottom left 4 and bottom right 8; the default is
    /// 4 10 13 12, 9 14 15 7, 2 3 11 5, 0 8 6 1.
    const int32_t *sheet;
    /// What stands for the tile in a scene file's rows and in spreadsheets. Null is "".
    const char *key;
    /// Empty room at either side of the art in a cell, along x and y. Unlike `offset`, it follows a diagonal flip.
    float padding[2];
    /// A workbook's cell with this fill and no text is this tile. With an alpha of 0, no fill is.
    float cell_color[4];
    /// How far below its cell's bottom edge it stands in a layer with `y_sort`. The crown of a tree that is two cells
    /// high has one cell's height here, and so sorts with the trunk.
    float foot;
    uint32_t reserved; ///< 0.
} tsz_tile;

/// Fills in the defaults: a plain tile without an image or a terrain. `size` is the caller's `sizeof` of the struct.
/// Thread: any.
TSZ_API void tsz_tile_init(tsz_tile *tile, size_t size);

/// Adds a tile, with the next number. `number` may be null.
/// Errors: TSZ_BAD_ARGUMENT (its art reaches outside its image, or `sheet` lacks a mask), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tileset_add_tile(tsz_scene *scene, tsz_tileset tileset, const tsz_tile *tile, uint32_t *number);

/// Gives the tile with a number. Its lists and its key belong to the library, and last until the tile changes.
/// Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tileset_get_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, tsz_tile *tile);

/// Replaces the tile with a number. Every map that uses the tileset follows, at the cost of uploading the tileset
/// again.
/// Errors: TSZ_NOT_FOUND, TSZ_BAD_ARGUMENT (its art reaches outside its image, or `sheet` lacks a mask),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_tileset_set_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, const tsz_tile *tile);

/// Finds the first tile with a key, or else the first whose terrain has that name. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_tileset_find_tile(tsz_scene *scene, tsz_tileset tileset, const char *key, uint32_t *number);

#ifdef __cplusplus
}
#endif

#endif
