// What a renderer keeps of a terrain's scatter, and the steps of drawing it.
//
//   scatter_tiles.c      copies the entries and the removals, and finds a tile's points when it is first in sight.
//   scatter_selection.c  culls the tiles, thins their instances, and sorts those into bins by LOD.
//   impostor.c           bakes pictures of a mesh from all sides, which stand in for it far away and cast its shadow.
//   scatter_draw.c       draws the shadows into the shade map, which the ground reads, and then each bin in one call.
#ifndef TERRAIN_DRAW_SCATTER_H
#define TERRAIN_DRAW_SCATTER_H

#include "render/meshes.h"
#include "terrain/model/terrain.h"

struct terrain_draw;
struct terrain_mirror;

// Places wrap around, so an instance never has to be rewritten for a new anchor.
enum { PLACES_IN_CHUNK = 1 << 20 };

// The attributes of scatter_instance.glsl.
typedef struct scatter_instance {
    uint32_t place[2];
    uint32_t slot; // its chunk's
    float height;
    uint16_t size_share;
    uint16_t turn_share; // its low byte also blends the colours
    uint8_t normal[2];   // of the ground, in x and z
    uint8_t rank;        // the highest go first as they thin out
    uint8_t open_sky;
} scatter_instance;

typedef ARRAY(scatter_instance) scatter_instance_array;

enum { RANK_GROUPS = 16, RANKS_IN_GROUP = 256 / RANK_GROUPS };

// The instances of one entry in a chunk or, where they are dense, in a part of one.
typedef struct scatter_tile {
    uint32_t ends[RANK_GROUPS]; // the instances are sorted by the group of their rank
    scatter_instance instances[];
} scatter_tile;

// In the order of the buffer. Impostors are drawn for the two bins from BIN_IMPOSTORS on, and shadows for the two from
// BIN_FAR on and for the last, so that the many instances of far tiles are listed once.
enum { BIN_IMPOSTORS = SCATTER_MESHES, BIN_FAR, BIN_FAR_SHADOWS, BIN_NEAR_SHADOWS, BIN_COUNT };
enum { SCATTER_LODS = SCATTER_MESHES + 1 };
// Two LODs share the pixels over this much of the distance at which they change, to either side of it.
#define LOD_BAND 0.05
// Shadows within this many times a mesh's size are drawn as grids, which follow the warp of the shade map.
#define NEAR_SHADOW_SIZES 7.0

typedef struct impostor {
    gl_texture texture;
    uint64_t source;  // a hash of what it was baked from
    float handedness; // -1 if its pictures are mirrored
} impostor;

typedef struct scatter_entry {
    tsz_terrain_scatter_desc desc;
    chunk_table tiles; // of scatter_tile. `number` is its chunk's upload, and `dirty` marks one that has lost points
    tsz_mesh measured; // the mesh that `shape` is of
    scatter_shape shape;
    impostor impostor;

    // For the view in hand.
    mesh_mirror *meshes[SCATTER_MESHES]; // null for those that it lacks
    double size;
    double distance;
    double lod_starts[SCATTER_LODS + 1]; // the eye's distances, and then the end
    scatter_instance_array bins[BIN_COUNT];
    size_t firsts[BIN_COUNT]; // in the buffer
} scatter_entry;

typedef struct chunk_in_sight {
    float distance;
    uint32_t slot;
} chunk_in_sight;

typedef struct scatter_mirror {
    const tsz_terrain_scatter_desc *source; // the scene's block, as of the last copy
    ARRAY(scatter_entry) entries;
    scatter_removals removals;
    uint64_t land;                // a hash of the terrain's keys that move points without new chunks
    scatter_instance_array found; // while a tile is made
    ARRAY(chunk_in_sight) chunks;
    size_t instance_count;
    gl_buffer instances;

    // The shade map of the view in hand.
    bool has_shade;
    int32_t shade_side;     // the texels that it uses
    double shade_middle[2]; // from the player
    double shade_warp[2];
    double tallest; // of what casts a shadow
} scatter_mirror;

// What a renderer's terrains share.
typedef struct scatter_state {
    gl_buffer cards;
    gl_texture shade_map;
} scatter_state;

// Stage 1.
tsz_status scatter_copy(owner *owner, scatter_mirror *scatter, const terrain_item *terrain);
void scatter_forget(gl_device *device, scatter_mirror *scatter);
// Deletes the GL objects and the lists of entries that `scatter_copy` has emptied.
void scatter_trim(gl_device *device, scatter_mirror *scatter);
// Along a chunk.
uint32_t scatter_tile_parts(const tsz_terrain_desc *terrain, const tsz_terrain_scatter_desc *desc);
// Finds or makes a tile of the chunk in a slot of the full chunks' atlas.
tsz_status scatter_get_tile(owner *owner, struct terrain_mirror *mirror, scatter_entry *entry, uint32_t slot,
                            const uint32_t part[2], const scatter_tile **tile);

// Finds an entry's meshes and their shape. False if it has nothing to draw.
bool scatter_find_meshes(const render_context *context, scatter_entry *entry);
// Fills each entry's bins.
tsz_status scatter_select(const struct terrain_draw *draw);

// The constants of scatter_fragment.glsl and scatter_material.glsl.
enum {
    SCATTER_DEPTH_ONLY,
    SCATTER_LINEAR_TARGET,
    SCATTER_SKY,
    SCATTER_SHADE_MAP,
    SCATTER_TEXTURED,
    SCATTER_CUTOUT,
    SCATTER_LEAVES,
    SCATTER_CONSTANT_COUNT
};

static inline void scatter_part_constants(const tsz_mesh_part *part, int32_t constants[SCATTER_CONSTANT_COUNT])
{
    constants[SCATTER_TEXTURED] = part->image != 0;
    constants[SCATTER_CUTOUT] = part->alpha_cutoff > 0;
    constants[SCATTER_LEAVES] = part->alpha_cutoff > 0 && part->double_sided;
}

tsz_status impostor_use_bake_program(gl_device *device, const tsz_mesh_part *part, gl_program **program);
// Bakes an entry's impostor, unless it is current.
tsz_status impostor_update(render_context *context, const frame *frame, scatter_entry *entry);
// The texels along a cell.
int32_t impostor_cell_side(const impostor *impostor);
void impostor_bind(gl_device *device, gl_program *program, const impostor *impostor);

// Whether the ground's programs read the shade map.
bool scatter_casts_shadows(const scatter_mirror *scatter);
tsz_status scatter_warm_up(render_context *context, const frame *frame, struct terrain_mirror *mirror);
// These take a draw of the full chunks. The first comes before the ground is drawn, and the second after it.
tsz_status scatter_prepare(const struct terrain_draw *draw);
tsz_status scatter_draw(const struct terrain_draw *draw);
// The uniforms of shaders/terrain/scatter_shade.glsl.
void terrain_set_scatter_shade(const struct terrain_draw *draw, gl_program *program);

#endif
