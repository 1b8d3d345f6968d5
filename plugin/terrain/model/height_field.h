// The one source of heights, paint and holes. From the bottom up, a height comes from the noise, the heightmap, the
// chunks that the game supplied, and the edits. Drawing and queries both read it, in the terrain's own coordinates,
// and any number of threads may do so at once.
#ifndef TERRAIN_MODEL_HEIGHT_FIELD_H
#define TERRAIN_MODEL_HEIGHT_FIELD_H

#include "terrain/model/chunk_table.h"
#include "terrain/model/heightmap.h"

// A double still resolves 2e-6 units there.
#define TERRAIN_RANGE 1e10
#define TERRAIN_HEIGHT_LIMIT 1e6
enum { HORIZON_RESOLUTION_LIMIT = 64 };

// Edits are kept in square tiles, which share no vertex and exist only where something is edited. A tile never
// changes once a table holds it. Each plane has a table of its own.
enum { EDIT_TILE = 16, EDIT_TILE_POINTS = EDIT_TILE * EDIT_TILE };
typedef enum edit_plane { PLANE_HEIGHTS, PLANE_PAINT, PLANE_HOLES, PLANE_COUNT } edit_plane;

// A vertex's share of each layer, in 255ths. They sum to at most 255, and the layers' rules get the rest.
typedef struct paint_texel {
    uint8_t weights[TSZ_TERRAIN_LAYER_LIMIT];
} paint_texel;

typedef struct plane_format {
    size_t size;   // of a point: a float, a paint_texel, or a byte that is 1 if the vertex's cell is a hole
    uint8_t blank; // every byte of a point that is not edited
} plane_format;

static inline plane_format plane_format_of(edit_plane plane)
{
    return plane == PLANE_HEIGHTS ? (plane_format){sizeof(float), 0xFF}
                                  : (plane_format){plane == PLANE_PAINT ? sizeof(paint_texel) : 1, 0};
}

// Both ends belong to it. A cell goes by its vertex of least x and z.
typedef struct vertex_box {
    int64_t first[2];
    int64_t last[2];
} vertex_box;

enum { CHANGED_HEIGHTS = 1 << PLANE_HEIGHTS, CHANGED_PAINT = 1 << PLANE_PAINT, CHANGED_HOLES = 1 << PLANE_HOLES };
enum { CHANGE_LOG_LENGTH = 64 };

typedef struct field_change {
    vertex_box box;
    uint32_t kinds; // CHANGED_*
} field_change;

typedef struct height_field {
    fractal_noise noise;
    fractal_noise variation; // from -1 to 1; it only varies the colours
    uint32_t seed;
    double chunk_size;
    uint32_t resolution;
    uint32_t horizon_resolution; // cells along a chunk in the coarser grid of its horizons

    heightmap heightmap;
    chunk_table supplied; // of floats
    chunk_table tiles[PLANE_COUNT];
    double supplied_extent;                  // no supplied or edited height has a greater magnitude
    uint64_t revision;                       // rises with every change
    field_change changes[CHANGE_LOG_LENGTH]; // that which followed revision r is at r % CHANGE_LOG_LENGTH
} height_field;

// Keeps the heightmap, the supplied chunks and the edits. Everything counts as changed.
void height_field_configure(height_field *field, const tsz_terrain_desc *desc);
void height_field_free(height_field *field);
// Whether two descriptions give the same chunks.
bool height_field_is_same(const tsz_terrain_desc *a, const tsz_terrain_desc *b);
// No height has a greater magnitude.
double height_field_extent(const height_field *field);

// A grid may have any spacing, and its cost goes by its points. One that is no vertex takes supplied heights, edits,
// paint and holes from the nearest vertex. Strides count points.
void height_field_fill(const height_field *field, const noise_grid *grid, float *heights, size_t stride);
// The heights under the edits.
void height_field_fill_unedited(const height_field *field, const noise_grid *grid, float *heights, size_t stride);
// These two give false if all that they wrote is 0.
bool height_field_fill_paint(const height_field *field, const noise_grid *grid, paint_texel *paint, size_t stride);
bool height_field_fill_holes(const height_field *field, const noise_grid *grid, uint8_t *holes, size_t stride);
// Quick tests of a grid's whole area. They may also give true for paint or a hole within a tile of it.
bool height_field_has_paint(const height_field *field, const noise_grid *grid);
bool height_field_has_holes(const height_field *field, const noise_grid *grid);
// Whether a grid's whole area lies outside a heightmap that stands alone.
bool height_field_is_void(const height_field *field, const noise_grid *grid);
// The cells that are not outside such a heightmap.
vertex_box height_field_ground(const height_field *field);
// The vertices of a grid that is not empty.
vertex_box height_field_box(const height_field *field, const noise_grid *grid);
noise_grid height_field_tile_grid(const height_field *field, chunk_key key);
noise_grid height_field_chunk_grid(const height_field *field, chunk_key key);

typedef struct chunk_range {
    chunk_key first;
    chunk_key last;
} chunk_range;

chunk_key height_field_find_chunk(const height_field *field, double x, double z);
tsz_status height_field_check_position(owner *owner, double x, double z);
tsz_status height_field_check_chunk(owner *owner, const height_field *field, chunk_key key);

static inline size_t height_field_chunk_vertices(const height_field *field)
{
    return (size_t)(field->resolution + 1) * (field->resolution + 1);
}

static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

// Of one point of a grid whose points are vertices.
static inline vertex_box vertex_box_at(const noise_grid *grid, int64_t column, int64_t row)
{
    return (vertex_box){{grid->first[0] + column, grid->first[1] + row},
                        {grid->first[0] + column, grid->first[1] + row}};
}

static inline bool vertex_boxes_meet(vertex_box a, vertex_box b)
{
    return a.first[0] <= b.last[0] && b.first[0] <= a.last[0] && a.first[1] <= b.last[1] && b.first[1] <= a.last[1];
}

static inline chunk_range vertex_box_tiles(vertex_box box)
{
    return (chunk_range){{floor_divide(box.first[0], EDIT_TILE), floor_divide(box.first[1], EDIT_TILE)},
                         {floor_divide(box.last[0], EDIT_TILE), floor_divide(box.last[1], EDIT_TILE)}};
}

static inline double chunk_range_area(chunk_range range)
{
    return (double)(range.last.x - range.first.x + 1) * (double)(range.last.z - range.first.z + 1);
}

static inline bool chunk_range_holds(chunk_range range, chunk_key key)
{
    return key.x >= range.first.x && key.x <= range.last.x && key.z >= range.first.z && key.z <= range.last.z;
}

// ---- field_changes.c ----

void height_field_log_change(height_field *field, field_change change);
// For a renderer, which reads without the scene's lock. `copy` is zeroed, or an earlier copy of the same field. The
// two share their blocks.
tsz_status height_field_copy(owner *owner, height_field *copy, const height_field *field);

#endif
