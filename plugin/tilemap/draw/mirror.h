// A renderer's copy of a tile map. Each layer has its own coordinates: map space, before its offset and parallax.
#ifndef TILEMAP_DRAW_MIRROR_H
#define TILEMAP_DRAW_MIRROR_H

#include "tilemap/draw/mesh.h"
#include "tilemap/model/tilemap.h"

// What an entry of a layer's palette shows.
typedef struct palette_tile {
    const tile *tile; // null for none
    uint32_t number;  // the tile's
    uint32_t value;
    uint32_t first_picture;
    uint32_t frames;     // 0 if it has no art
    int32_t inner_shape; // that it has among its like
    bool automatic;
    bool dual;
    bool fills_cell; // texel for texel
    tile_quad quad;  // from the top left corner of the cell's box
    xy_box box;      // around the quad
} palette_tile;

// A texture that shows a box of cells from afar: see overview.c.
typedef struct overview {
    gl_texture texture;
    bool valid;
    cell_box cells;
    int32_t detail; // a cell has 2^detail texels each way
    bool averaged;
    bool in_perspective;
    cell_box occupied; // the cells that show something, and those of them that are animated
    cell_box animated;
    time_span span;
} overview;

// In perspective, each overview shows what is farther away than the last.
enum { OVERVIEW_RINGS = 3 };

// A layer of cells is drawn in parts: one for each dual-grid tile that it uses, and then one for all its other tiles.
// Any other layer is one part. What a part keeps here serves the direct path.
typedef struct sublayer {
    uint32_t dual;       // the number of its dual-grid tile, or 0
    uint32_t dual_entry; // a palette entry with that tile

    tile_mesh mesh;
    bool mesh_valid;
    xy_box mesh_area;  // it has every quad that reaches into this
    xy_box mesh_reach; // and only edits within this can change it
    bool mesh_in_perspective;
    time_span mesh_span;
    overview overviews[OVERVIEW_RINGS];
} sublayer;

static inline void sublayer_forget_kept(sublayer *part)
{
    part->mesh_valid = false;
    for (int ring = 0; ring < OVERVIEW_RINGS; ring++) {
        part->overviews[ring].valid = false;
    }
}

// A tile object, as the scene has it.
typedef struct prop {
    xy position;
    float size[2];
    float anchor[2];
    float rotation;
    float opacity;
    uint32_t cell;
    uint32_t number;
} prop;

typedef struct placed_prop {
    tile_quad quad;
    const tile *tile;
    uint32_t first_picture;
    float opacity;
} placed_prop;

typedef ARRAY(placed_prop) placed_prop_array;

// Props are culled in blocks of so many.
enum { PROP_BLOCK = 64 };

typedef struct prop_layer {
    ARRAY(prop) all;
    uint64_t revision;
    bool collecting; // within one copy
    bool stale;
    placed_prop_array placed; // in drawing order
    ARRAY(xy_box) blocks;
} prop_layer;

// The tints of a box of cells, or of every `step`th of them: see tint_texture.c.
typedef struct tint_texture {
    gl_texture texture;
    bool valid;
    uint64_t revision;
    cell_box cells;
    int32_t step;
} tint_texture;

// A map is probed at 64 times so many places, to estimate how its layers pile up.
enum { PROBE_WORDS = 4 };
enum { PROBED_CELL, PROBED_NEXT_COLUMN, PROBED_NEXT_ROW, PROBED_CELLS };

// See groups.c.
typedef struct layer_estimate {
    uint64_t probes[PROBED_CELLS][PROBE_WORDS]; // at which places the layer has something
    // Sums over the quads there, each divided by the area that a probe stands for.
    double area;
    double side;
    double quads;
    int64_t edited_cells; // since it was made
} layer_estimate;

typedef struct layer_mirror {
    // As of the last copy.
    tsz_tilemap_layer desc; // without its name
    cell_grid cells;
    cell_box_array changes;
    cell_tints tints;
    prop_layer props;
    bool stale;              // nothing below holds any longer
    uint64_t restyled_frame; // the last in which its tint, opacity or offset changed
    bool restless;           // those keep changing, so it shares no cache with other layers

    // As of the last upload.
    uint64_t revision;
    ARRAY(palette_tile) palette; // for as much of the grid's palette as has been looked up
    ARRAY(sublayer) sublayers;   // none if it has no art
    uint64_t atlas_revision;     // of what they keep
    atlas picture;               // of an image layer
    tile_quad picture_quad;      // of its last gathering
    tint_texture tint_texture;
    xy_box reach; // of any cell's art, from the top left corner of its box
    xy_box bounds;
    bool fills_cells;       // each tile fills its cell exactly, so none overlaps another
    bool off_grid;          // some art is stretched, turned, or between two texels
    double texels_per_unit; // the most of any quad
    layer_estimate estimate;
} layer_mirror;

typedef struct map_mirror {
    // As of the last copy.
    tsz_tilemap_desc desc;
    transform transform;
    tsz_shading shading;
    uint64_t serial;
    int32_t order;
    ARRAY(layer_mirror) layers; // may end in layers that are gone, but still hold GL objects
    size_t layer_count;
    uint64_t structure_revision;
    uint64_t settings_revision;

    // As of the last upload.
    tileset_mirror *tileset;
    uint64_t tileset_generation;
    lattice lattice;
    uint64_t last_revision; // that a layer has had
    size_t dual_count;      // of all layers' sublayers
} map_mirror;

static inline double lattice_cell_area(const lattice *cells)
{
    const xy_basis basis = lattice_basis(cells);
    return fabs(xy_cross(basis.x, basis.y));
}

static inline bool layer_is_opaque(const tsz_tilemap_layer *desc)
{
    return desc->opacity == 1 && desc->tint[3] == 1 && desc->blend == TSZ_TILEMAP_BLEND_NORMAL;
}

static inline gl_blend layer_blend(const tsz_tilemap_layer *desc)
{
    _Static_assert(TSZ_TILEMAP_BLEND_DIFFERENCE - TSZ_TILEMAP_BLEND_ADD == BLEND_DIFFERENCE - BLEND_ADD,
                   "the modes have one order");
    return desc->blend == TSZ_TILEMAP_BLEND_NORMAL ? BLEND_OVER : BLEND_ADD + (desc->blend - TSZ_TILEMAP_BLEND_ADD);
}

static inline bool layer_has_tints(const layer_mirror *layer)
{
    return layer->tints.used > 0;
}

// Such a layer has no use for the view cache. It changes in every frame, or is drawn apart from its neighbours, or
// combines with the target and not with a cache's empty pixels.
static inline bool layer_stands_alone(const layer_mirror *layer)
{
    return layer_has_tints(layer) || layer->desc.type == TSZ_TILEMAP_LAYER_COLORS || layer_is_y_sorted(&layer->desc) ||
           layer->desc.blend != TSZ_TILEMAP_BLEND_NORMAL;
}

static inline atlas *layer_atlas(const map_mirror *map, layer_mirror *layer)
{
    return layer->desc.type == TSZ_TILEMAP_LAYER_IMAGE ? &layer->picture : &map->tileset->atlas;
}

tsz_status map_mirror_copy(render_context *context, map_mirror *mirror, const tilemap *map);
// Frees a layer's sublayers.
void map_mirror_clear_layer(gl_device *device, map_mirror *mirror, layer_mirror *layer);
// Frees the layers that are gone.
void map_mirror_trim(gl_device *device, map_mirror *mirror);
void map_mirror_free(gl_device *device, map_mirror *mirror);

#endif
