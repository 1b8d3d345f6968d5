// Quads as plain indexed triangles in a vertex buffer.
#ifndef TILEMAP_DRAW_MESH_H
#define TILEMAP_DRAW_MESH_H

#include "tilemap/draw/tileset_mirror.h"

// A picture of an atlas at its place in a layer.
typedef struct placed_quad {
    const tile_quad *quad;
    xy offset; // added to its corner
    uint32_t picture;
    float opacity;
    uint16_t cell[2]; // its column and row, in a layer of tiles
    cell_box part;    // empty, or the only texels of the picture that are drawn
    // Bits by the picture's sides: see borders.c.
    uint8_t open_sides;
    uint8_t extended_sides;
    uint8_t sealed_sides;
    bool fades; // all of it is drawn with the shader for open sides; otherwise only strips along those are
} placed_quad;

typedef ARRAY(placed_quad) placed_quad_array;

enum { QUAD_VERTICES = 4 };

// How an upright quad's texels run along the layer's axes, and where its piece's last level is kept.
enum { VERTEX_RUNS_LEFT = 16, VERTEX_RUNS_UP = 32, VERTEX_TRANSPOSED = 64, VERTEX_LAST_LEVEL_SHIFT = 7 };

// The attributes of shaders/tilemap/tile.vert.
typedef struct tile_vertex {
    float position[2]; // from the mesh's anchor
    float texel[2];    // within the piece
    float texels_per_unit;
    uint16_t piece[4]; // its corner in the atlas, and its size
    uint16_t opacity;
    uint16_t flags; // the open sides, and then the bits below
    uint16_t cell[2];
} tile_vertex;

// In drawing order. A translucent quad has an opacity in its vertices, and a fading one may have open sides.
typedef enum quad_kind { QUAD_OPAQUE, QUAD_BLENDED, QUAD_TRANSLUCENT, QUAD_FADING } quad_kind;

typedef struct mesh_run {
    uint32_t page; // of the atlas
    uint32_t quads;
    quad_kind kind;
} mesh_run;

// Zeroed, it is empty.
typedef struct tile_mesh {
    gl_buffer vertices;
    size_t first_byte; // of its vertices in that buffer
    size_t end_byte;
    ARRAY(mesh_run) runs;
    xy anchor;
    double filter_reach; // in units: how much of its transparent rim each quad has kept
    double filter_width; // over which open sides fade out
} tile_mesh;

// What all meshes use. Zeroed, it is ready.
typedef struct mesh_tools {
    ARRAY(tile_vertex) vertices;
    gl_buffer indices;
} mesh_tools;

typedef struct mesh_recipe {
    const atlas *atlas;
    xy anchor;
    double filter_reach;
    double filter_width;  // 0 unless the quads went through soften_borders
    bool disjoint;        // the quads fill cells, so the opaque ones may come first
    quad_kind least_kind; // QUAD_BLENDED puts opaque quads into one run with the rest
    const xy_box *clip;   // null, or where upright quads of one unit for each texel end
} mesh_recipe;

// A mesh is built in the tools' vertices, by these three in turn. Quads may be added by several recipes, if those have
// one atlas and one anchor.
void tile_mesh_start(mesh_tools *tools, tile_mesh *mesh, const mesh_recipe *recipe);
tsz_status tile_mesh_add(owner *owner, mesh_tools *tools, tile_mesh *mesh, const mesh_recipe *recipe,
                         const placed_quad *quads, size_t count);
tsz_status tile_mesh_upload(gl_device *device, const mesh_tools *tools, tile_mesh *mesh);

// Makes the tools' vertices the mesh's, as one run on page 0.
tsz_status tile_mesh_take_vertices(gl_device *device, mesh_tools *tools, tile_mesh *mesh, xy anchor);
// The program and the run's texture are bound. `first` counts quads.
tsz_status tile_mesh_draw(gl_device *device, mesh_tools *tools, const tile_mesh *mesh, size_t first, size_t count);
void tile_mesh_free(gl_device *device, tile_mesh *mesh);
void mesh_tools_free(gl_device *device, mesh_tools *tools);

// The texels of an upright quad that lie in a box of the layer, whose sides lie between texels.
cell_box placed_quad_texels(const placed_quad *placed, const atlas_picture *picture, xy_box box);
// The box around what shows of a quad, through a filter that reaches so far.
xy_box placed_quad_box(const placed_quad *placed, const atlas_picture *picture, double filter_reach);

#endif
