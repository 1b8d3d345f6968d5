/// Changing a terrain: brushes that dig, build, paint and cut holes, and heightmaps. The rules at the top of terrain.h
/// hold here too.
///
/// An edit needs no loaded chunk, and queries and the picture follow at once. Heights and paint belong to vertices, and
/// holes to cells. Vertex (column, row) lies at that x and z times chunk_size / resolution, in the terrain's own
/// coordinates, and is the corner of least x and z of cell (column, row). Only what differs from the unedited land is
/// kept, so setting a rectangle back to what it was undoes an edit wholly.
#ifndef TSUZURA_TERRAIN_EDITS_H
#define TSUZURA_TERRAIN_EDITS_H

#include "files.h"
#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Brushes ----

enum {
    TSZ_TERRAIN_BRUSH_RAISE = 0,
    TSZ_TERRAIN_BRUSH_LOWER = 1,
    TSZ_TERRAIN_BRUSH_FLATTEN = 2, ///< To the y of the path, which runs straight between its points.
    TSZ_TERRAIN_BRUSH_SMOOTH = 3,  ///< Averages heights over a quarter of the radius, from 1 cell to 16.
    TSZ_TERRAIN_BRUSH_RESTORE = 4, ///< Brings back the unedited heights.
    TSZ_TERRAIN_BRUSH_PAINT = 5,   ///< Lays `layer` over the layers' rules and over earlier paint.
    TSZ_TERRAIN_BRUSH_ERASE = 6,   ///< Removes the paint of every layer.
    TSZ_TERRAIN_BRUSH_CUT = 7,     ///< Makes a hole of each cell whose middle is within the radius, at any strength.
    TSZ_TERRAIN_BRUSH_FILL = 8,    ///< Closes those holes.
};

typedef struct tsz_terrain_brush {
    uint32_t struct_size;
    uint32_t action; ///< TSZ_TERRAIN_BRUSH_*
    double radius;   ///< Nothing changes that is farther than this from the path, in x and z.
    double height;   ///< How far it raises or lowers the ground.
    float softness;  ///< 0 to 1: the outer share of the radius over which it fades, along a smoothstep.
    float strength;  ///< 0 to 1: how much of the whole change one stroke makes.
    uint32_t layer;  ///< The index of the layer that it paints.
    uint32_t reserved;
} tsz_terrain_brush;

/// Fills a brush with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_terrain_brush_init(tsz_terrain_brush *brush, size_t size);

/// Makes one stroke along a path of `count` world positions, of three numbers each; one position makes a round dab.
/// Only flattening uses their y. Each vertex is changed once, by its distance from the path, so a path that crosses
/// itself digs no deeper there. Heights stop at 10^6. A null `brush` means the defaults.
/// Errors: TSZ_NOT_FOUND (the terrain has no such layer to paint), TSZ_OVER_LIMIT (more than 2^20 positions, or the
/// stroke covers more than 2^26 vertices, or 2^28 with each leg counted alone).
TSZ_API tsz_status tsz_terrain_apply_brush(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_brush *brush,
                                           const double *xyz, uint32_t count);

/// Removes every edit of heights, all paint and holes, and all supplied chunks. The heightmap stays.
TSZ_API tsz_status tsz_terrain_clear_edits(tsz_scene *scene, tsz_terrain terrain);

// ---- Rectangles of paint and of holes. They are laid out and limited as for tsz_terrain_get_vertex_heights. ----

/// Gives the paint of a rectangle of vertices. `paint` gets eight bytes for each: the share of each layer, in 255ths.
/// The layers' rules have what is left of 255, and also the paint of any layer that the terrain lacks.
TSZ_API tsz_status tsz_terrain_get_vertex_paint(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                                uint32_t columns, uint32_t rows, uint8_t *paint);

/// Sets the paint of a rectangle of vertices, from eight bytes for each.
/// Errors: TSZ_BAD_ARGUMENT (a vertex's bytes sum to more than 255).
TSZ_API tsz_status tsz_terrain_set_vertex_paint(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                                uint32_t columns, uint32_t rows, const uint8_t *paint);

/// Gives 1 for each cell of a rectangle that is a hole, and 0 for the others.
TSZ_API tsz_status tsz_terrain_get_cell_holes(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                              uint32_t columns, uint32_t rows, uint8_t *holes);

/// Makes a hole of each cell of a rectangle whose byte is 1, and closes those whose byte is 0. Cells outside a
/// heightmap that stands alone stay holes.
TSZ_API tsz_status tsz_terrain_set_cell_holes(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                              uint32_t columns, uint32_t rows, const uint8_t *holes);

// ---- Queries ----

/// Says what the ground is made of at `count` world positions, which `xz` holds as pairs: for footsteps or a wheel's
/// grip. `weights` gets eight numbers for each, the share of each layer by its rules and the paint over them. They sum
/// to 1, or are all 0 in a hole. The picture also roughens the layers' edges, which this leaves out.
/// Errors: TSZ_OVER_LIMIT (more than 2^26 positions).
TSZ_API tsz_status tsz_terrain_get_layer_weights(tsz_scene *scene, tsz_terrain terrain, const double *xz,
                                                 uint32_t count, float *weights);

/// Lists the full-detail triangles of any chunk, loaded or not, without its holes: for a physics engine's mesh. Each is
/// three indices into the heights that tsz_terrain_get_chunk_heights gives, and is anticlockwise from above.
/// `capacity` and `count` are in triangles.
/// Errors: TSZ_OVER_LIMIT (the chunk lies more than 10^10 units out).
TSZ_API tsz_status tsz_terrain_get_chunk_triangles(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x,
                                                   int64_t chunk_z, uint32_t *indices, uint32_t capacity,
                                                   uint32_t *count);

// ---- The heightmap. Changing it makes every chunk go away, and later updates make them again. Edits stay. ----

/// Where a terrain's heightmap lies, in the terrain's own coordinates and heights. Sample (column, row) is at `at` +
/// `spacing` * (column, row) in x and z, with straight lines between samples.
typedef struct tsz_terrain_heightmap {
    uint32_t struct_size;
    uint32_t alone; ///< Whether there is no ground around it: each cell whose middle lies outside is a hole.
    double at[2];
    double spacing;
    double heights[2]; ///< Of the least and the greatest value that a sample can have.
    double blend;      ///< Outside it the land returns to the noise within this distance.
    uint32_t smooth;   ///< Whether curves join the samples in place of straight lines, so that no facets show.
    uint32_t reserved;
} tsz_terrain_heightmap;

/// Fills a heightmap's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_terrain_heightmap_init(tsz_terrain_heightmap *heightmap, size_t size);

/// Gives the description of a terrain's heightmap, which it has also without samples. Set `struct_size` first.
TSZ_API tsz_status tsz_terrain_get_heightmap(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_heightmap *heightmap);

/// Replaces the description of a terrain's heightmap, and keeps the samples.
TSZ_API tsz_status tsz_terrain_set_heightmap(tsz_scene *scene, tsz_terrain terrain,
                                             const tsz_terrain_heightmap *heightmap);

/// Reads the samples of a terrain's heightmap from a grey picture, of which a PNG may have 16 bits, or from a `.r16` or
/// `.raw` file of 16-bit little-endian samples. `raw_columns` is the width of such a file, or 0 if it is square.
/// Errors: those of tsz_image_load, TSZ_BAD_FILE (also if the size of a raw file does not fit its width).
TSZ_API tsz_status tsz_terrain_load_heightmap(tsz_scene *scene, tsz_terrain terrain, const char *path,
                                              uint32_t raw_columns, const tsz_load_options *options);

/// Replaces the samples of a terrain's heightmap with `rows` rows of `columns` numbers from 0 to 1, which are kept in
/// 16 bits. A size of 0 by 0 removes them.
/// Errors: TSZ_BAD_ARGUMENT (fewer than 2 by 2), TSZ_OVER_LIMIT (more than an image may have).
TSZ_API tsz_status tsz_terrain_set_heightmap_samples(tsz_scene *scene, tsz_terrain terrain, uint32_t columns,
                                                     uint32_t rows, const float *samples);

/// Gives the numbers of columns and rows of a terrain's heightmap, which are 0 if it has no samples.
TSZ_API tsz_status tsz_terrain_get_heightmap_size(tsz_scene *scene, tsz_terrain terrain, uint32_t *columns,
                                                  uint32_t *rows);

#ifdef __cplusplus
}
#endif

#endif
