// What a renderer keeps of a terrain, and the steps of drawing it.
//
//   pass.c        copies the terrain from the scene, and uploads its palette and its grid meshes.
//   atlas.c       keeps the loaded chunks in array textures, a set for each tier (model/tier.h).
//   view.c        brings the camera into the terrain's coordinates, relative to the nearest player's chunk.
//   selection.c   culls chunks and their patches against the frustum, and gives each patch a LOD and a batch.
//   batches.c     draws the patches as instances of one grid mesh for each LOD. The vertex shader reads the heights.
//   shading.c     sets the uniforms. The fragment shader reads a surface texel, adds tiling noise (the grain), looks
//                 the layers up by height and slope in a palette, and lights and fogs the result.
//   layers.c      does so for layers with images (layer_images.c), a climate or paint (ground_maps.c).
//   lighting.c    sets those of the sun and the fog, for all that is drawn, and sea.c and sky.c draw theirs.
//   page_cache.c  keeps that lit colour for far patches, so that they need not work it out in every frame.
//   scatter.h     gives the steps for what stands on the ground.
#ifndef TERRAIN_DRAW_MIRROR_H
#define TERRAIN_DRAW_MIRROR_H

#include "render/frustum.h"
#include "render/pass.h"
#include "terrain/draw/atlas.h"
#include "terrain/draw/layer_images.h"
#include "terrain/draw/page_cache.h"
#include "terrain/draw/scatter.h"
#include "terrain/model/terrain.h"

// The grain is read at several scales. The coarsest repeats at this share of the wavelength, and each next one is finer
// by a ratio that is no whole number.
#define COARSE_GRAIN_REPEAT 0.19
#define GRAIN_SCALE_RATIO 17.757
enum { GRAIN_SCALE_LIMIT = 7 };
// A shadow's edge spans one over this, in the sine of the sun's elevation.
#define SHADOW_SHARPNESS 7.0

// Patches that share a program and its textures, in the order of drawing. Each program leaves out what cannot show on
// its patches: far ones show one scale of grain, near ones two, and those underfoot all. A gentle patch has no steep
// face, shadow or fog.
typedef enum terrain_batch {
    BATCH_BAKE,                            // one for each size of page, the largest first
    BATCH_DEPTH = BATCH_BAKE + PAGE_SIZES, // this one draws the patches of all that follow, but for the holed
    BATCH_HOLED_DEPTH,                     // and this one those
    BATCH_UNDERFOOT,
    BATCH_NEAR,
    BATCH_NEAR_GENTLE,
    BATCH_CACHED, // likewise one for each size
    BATCH_FAR = BATCH_CACHED + PAGE_SIZES,
    BATCH_FAR_GENTLE,
    BATCH_HOLED, // patches of chunks with holes, apart since a shader that discards slows the depth test
    BATCH_COUNT
} terrain_batch;

static inline bool batch_is_cached(terrain_batch batch)
{
    return batch >= BATCH_CACHED && batch < BATCH_FAR;
}

static inline bool batch_is_depth(terrain_batch batch)
{
    return batch == BATCH_DEPTH || batch == BATCH_HOLED_DEPTH;
}

static inline bool batch_has_holes(terrain_batch batch)
{
    return batch == BATCH_HOLED || batch == BATCH_HOLED_DEPTH;
}

// For a batch that bakes pages or shows them.
static inline uint32_t batch_page_size(terrain_batch batch)
{
    return (batch < BATCH_DEPTH ? BATCH_DEPTH : BATCH_FAR) - 1 - batch;
}

// The attributes of sea.vert.
typedef struct sea_square {
    float corner[2];
    float slot[3];
} sea_square;

// What a renderer's terrains share.
typedef struct terrain_state {
    gl_texture grain;
    gl_texture weather;
    gl_buffer sky_triangle;
    gl_buffer sea_buffer;
    ARRAY(sea_square) sea_squares;
    page_cache pages;
    scatter_state scatter;
} terrain_state;

// The attributes of terrain.vert.
typedef struct patch_instance {
    float corner[2]; // the chunk's
    float start[2];
    float slot[3];
    float level;
    float edge_levels[CHUNK_SIDES];
    float page;
} patch_instance;

typedef struct visible_patch {
    uint32_t slot;
    uint8_t at[2]; // the patch's column and row
    uint16_t rank; // patches are drawn in the order of this
    uint32_t page;
} visible_patch;

// One view of a tier, in the terrain's own coordinates. The choice of patches depends on nothing else.
typedef struct terrain_view {
    double eye[3];
    double center[2];     // the player nearest to the eye, around whom the land is drawn
    chunk_key anchor_key; // that player's chunk in this tier
    double anchor[3];     // its corner, to which all that the GPU sees is relative
    double anchor_to_clip[16];
    frustum frustum;         // relative to the anchor
    double grain_ends[2];    // the clip w from which the second and the third scale are too small to see
    double lit_horizon;      // ground whose horizons are all lower, in 255ths, has no shadow
    double least_w_per_unit; // no point in the picture has a smaller clip w for each unit of its distance
    double error_per_w;      // how far a level may stray, in world units
    double reach[2];         // the distances from the player between which the tier is drawn
    double sinks[2];         // how far it has sunk at each of them
    double fog_reach;        // the distance from the player at which the fog begins
    double per_fog_width;
    double detail_distance;
    double pixels_per_cell; // at a clip w of 1
    uint64_t page_material; // 0 if no pages are to be used
    uint64_t page_evictions;
    uint64_t atlas_revision;
    uint32_t sun_direction; // the horizon direction just before the sun's
    uint32_t has_shadows;
} terrain_view;

// How many times `pixel_error` far land may stray at a distance from the player. A far patch spans whole mountains and
// its worst summit sets its level, so nine tenths of it still stray by less than one. In the fog it may stray more.
static inline double far_error_scale(const terrain_view *view, double distance)
{
    double fog = distance > view->fog_reach ? (distance - view->fog_reach) * view->per_fog_width : 0;
    return 3 * (1 + 2 * fog * fog);
}

// One tier of a terrain, which is drawn like a terrain of its own.
typedef struct tier_mirror {
    tier_ring ring;
    uint64_t changed_at; // the stream's revision
    chunk_atlas atlas;

    uint32_t mesh_resolution; // 0 until the next three are made
    gl_buffer vertices;
    gl_buffer indices;
    size_t first_index[LOD_LIMIT + 1];

    terrain_view selected_view; // what the rest was chosen for
    ARRAY(visible_patch) visible;
    float_array levels;                     // by the chunk's slot and the patch's number
    byte_array has_lods;                    // by slot: whether its levels are this view's
    ARRAY(patch_instance) instances;        // as in the buffer: by batch, then by level, then nearest first
    size_t first_instance[BATCH_COUNT + 1]; // of each batch, and then the end
    gl_buffer instance_buffer;
    bool instances_changed;
    bool has_new_pages; // the batches that bake have not been drawn yet
} tier_mirror;

// Whether there is anything of it to draw.
static inline bool tier_has_land(const tier_mirror *tier)
{
    return tier->ring.farthest > 0 && tier->atlas.chunks.slots.count > 0;
}

typedef struct terrain_mirror {
    tsz_terrain_desc desc;
    terrain_layers layers;
    double extent; // no look-up in the palette has a height of greater magnitude
    transform transform;
    uint64_t serial;
    int32_t order;
    player_set players;
    uint64_t stream_revision;
    height_field field; // a copy
    tier_mirror tiers[TIER_LIMIT];

    layer_layout layer_layout;
    int32_t layer_features; // the bits of LAYER_FEATURES in shaders/terrain/variants.glsl
    layer_images layer_images;
    gl_texture palette;
    palette_shape palette_shape;
    bool palette_is_current;
    bool has_programs;
    page_material material;
    scatter_mirror scatter;
} terrain_mirror;

// The terrain must have a player, and the tier must have had a chunk.
terrain_view terrain_find_view(const terrain_mirror *mirror, const tier_mirror *tier, const frame *frame);

// The length of one repeat at a scale, from 0 for the coarsest.
double terrain_grain_repeat(const tsz_terrain_desc *desc, uint32_t scale);
// The first of the two horizon directions that the sun lies between, and how far it is toward the second.
uint32_t terrain_sun_sector(const tsz_terrain_desc *desc, float *within);
// The fog over the background or the sky, premultiplied.
void terrain_fog_color(const tsz_terrain_desc *desc, const float background[4], float color[4]);
// One draw of one terrain.
typedef struct terrain_draw {
    render_context *context;
    terrain_state *state;
    terrain_mirror *mirror;
    const frame *frame;
    tier_mirror *tier; // the one that is being drawn
    terrain_view view; // of that tier
} terrain_draw;

// Fills the tier's `instances` with the patches that are visible, and gives them horizons and pages.
tsz_status terrain_select(const terrain_draw *draw);

bool terrain_has_holes(const terrain_mirror *mirror);
// Works out what the layers need of the programs. It comes before any is chosen, and makes no GL call.
void terrain_plan_layers(const image_cache *images, terrain_mirror *mirror);
tsz_status terrain_upload_layers(const image_cache *images, terrain_mirror *mirror);
// Gives an uploaded atlas the climate, the paint and the holes, if the terrain has any.
tsz_status terrain_upload_maps(gl_device *device, const terrain_mirror *mirror, chunk_atlas *atlas);
// Sums up all that the lit colour depends on beside the chunks. False if it cannot be cached.
bool terrain_hash_material(const render_context *context, const terrain_mirror *mirror, uint64_t *hash);
// Makes a batch's program current, and binds the layers' images.
tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const frame *frame,
                               terrain_batch batch, gl_program **program);
// Sets all its uniforms, and binds the other textures.
void terrain_set_uniforms(const terrain_draw *draw, terrain_batch batch, gl_program *program);
// Sets the uniforms of shaders/terrain/lighting.glsl and atmosphere.glsl, and binds the horizons on unit 10.
void terrain_set_lighting(const terrain_draw *draw, gl_program *program);
// Makes a square texture of noise, with mipmaps.
tsz_status terrain_upload_noise(gl_device *device, gl_texture *texture, int32_t side, int32_t levels,
                                void (*make)(uint8_t *rgba));
tsz_status terrain_use_sky_program(render_context *context, const frame *frame, gl_program **program);
tsz_status terrain_use_sea_program(render_context *context, const terrain_mirror *mirror, const frame *frame,
                                   gl_program **program);
// Over all tiers. It needs no tier or view in `draw`.
tsz_status terrain_draw_sea(const terrain_draw *draw);
// It needs no chunks, and no view in `draw`.
tsz_status terrain_draw_sky(const terrain_draw *draw);
// Uploads what terrain_select chose in a tier, and bakes its new pages.
tsz_status terrain_prepare_batches(const terrain_draw *draw);
// Draws that of all tiers. It needs no tier or view in `draw`.
tsz_status terrain_draw_batches(const terrain_draw *draw);

#endif
