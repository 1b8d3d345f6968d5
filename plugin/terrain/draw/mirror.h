// What a renderer keeps of a terrain, and the steps of drawing it.
#ifndef TERRAIN_DRAW_MIRROR_H
#define TERRAIN_DRAW_MIRROR_H

#include "render/pass.h"
#include "terrain/draw/atlas.h"
#include "terrain/model/terrain.h"

// The repeats of the fine and the coarse grain, as shares of the wavelength. No whole number relates them.
#define FINE_GRAIN_REPEAT 0.0107
#define COARSE_GRAIN_REPEAT 0.19
// How far a patchiness of 1 moves the layers' edges: a share of the terrain's height, and degrees.
#define VARIATION_HEIGHT 0.25
#define VARIATION_SLOPE 18.0

typedef enum terrain_program { PROGRAM_DEPTH, PROGRAM_CLOSE, PROGRAM_FAR } terrain_program;

// The attributes of terrain.vert.
typedef struct patch_instance {
    float corner[2]; // the chunk's
    float start[2];
    float place[3];
    float level;
    float edge_levels[CHUNK_SIDES];
} patch_instance;

typedef struct visible_patch {
    uint32_t place;
    uint8_t at[2]; // the patch's column and row
    uint16_t rank; // patches are drawn in the order of this
} visible_patch;

// One view of a terrain, in the terrain's own coordinates. The choice of patches depends on nothing else.
typedef struct terrain_view {
    double eye[3];
    double center[2];     // the player nearest to the eye, around whom the land is drawn
    chunk_key anchor_key; // that player's chunk
    double anchor[3];     // its corner, to which all that the GPU sees is relative
    double anchor_to_clip[16];
    double fine_grain_end;   // the clip w from which that grain is too small to see
    double least_w_per_unit; // no point in the picture has a smaller clip w for each unit of its distance
    double error_per_w;      // how far a level may stray, in world units
    double reach;
    double detail_distance;
    uint64_t atlas_revision;
} terrain_view;

typedef struct terrain_mirror {
    tsz_terrain_desc desc;
    terrain_layers layers;
    double extent; // no look-up in the palette has a height of greater magnitude
    transform transform;
    uint64_t serial;
    int32_t order;
    player_set players;
    uint64_t stream_revision;
    chunk_atlas atlas;

    gl_texture palette;
    palette_shape palette_shape;
    bool palette_is_current;
    bool has_programs;

    uint32_t mesh_resolution; // 0 until the next three are made
    gl_buffer vertices;
    gl_buffer indices;
    size_t first_index[LOD_LIMIT + 1];

    terrain_view selected_view; // what the rest was chosen for
    ARRAY(visible_patch) visible;
    float_array levels;              // by the chunk's place and the patch's number
    byte_array has_lods;             // by place: whether its levels are this view's
    ARRAY(patch_instance) instances; // as in the buffer: the close ones first, then by level, then nearest first
    size_t close_count;
    gl_buffer instance_buffer;
    bool instances_changed;
} terrain_mirror;

// The terrain must have a player.
terrain_view terrain_find_view(const terrain_mirror *mirror, const frame *frame);
// Fills `instances` with the patches that are visible.
tsz_status terrain_select(owner *owner, terrain_mirror *mirror, const terrain_view *view);

// The first of the two horizon directions that the sun lies between, and how far it is toward the second.
uint32_t terrain_sun_sector(const tsz_terrain_desc *desc, float *within);
// The fog over the background, premultiplied.
void terrain_fog_color(const tsz_terrain_desc *desc, const float background[4], float color[4]);
// Makes the program current, with all its uniforms and textures.
tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const gl_texture *grain,
                               const frame *frame, const terrain_view *view, terrain_program kind);

#endif
