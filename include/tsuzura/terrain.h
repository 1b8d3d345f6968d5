/// Endless land from a seed: a height field over the XZ plane, with +y up, streamed in chunks around the players.
///
/// Call tsz_terrain_update once a frame: only the chunks that it has brought in are drawn. Queries need no chunks.
/// Positions and heights are the world's, unless a comment says that they are the terrain's own, which leave out its
/// placement's position. Chunk (x, z) covers [x, x + 1) and [z, z + 1) times `chunk_size`, in the terrain's own.
/// Errors: a position more than 10^10 units from the terrain's, along x or z, is refused with TSZ_OVER_LIMIT.
/// Thread: the scene's, for every call here.
#ifndef TSUZURA_TERRAIN_H
#define TSUZURA_TERRAIN_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef tsz_item tsz_terrain;

enum {
    TSZ_TERRAIN_OCTAVE_LIMIT = 24,
    TSZ_TERRAIN_RESOLUTION_LIMIT = 1024,
    TSZ_TERRAIN_LAYER_LIMIT = 8,
    TSZ_TERRAIN_PLAYER_LIMIT = 64,
};

typedef struct tsz_terrain_desc {
    uint32_t struct_size;

    // The landscape. The same numbers give the same heights, bit for bit, on every machine and in every release.
    uint32_t seed;
    double height;     ///< The terrain's own heights lie between minus and plus this.
    double wavelength; ///< Of the first octave: the distance between its lattice points.
    double gain;       ///< Each octave's strength over that of the one before.
    double lacunarity; ///< Each octave's frequency over that of the one before.
    double plains;     ///< 0 to 1: bends the height curve, so that low ground is flat and smooth and high ground steep.
    double peaks;      ///< 0 to 1: folds the later octaves into ridges. With `plains`, 0 gives plain fractal noise.
    uint32_t octaves;  ///< How many ever finer noises are summed.

    // Chunks. They sample the landscape, and never move or rescale it.
    uint32_t resolution;  ///< Cells along a chunk; any whole number.
    double chunk_size;    ///< The length of a chunk's side.
    double view_distance; ///< The land is drawn this far around each player, and the fog is complete there.
    uint32_t threaded;    ///< Whether a thread of the terrain's own makes the chunks.
    float time_budget;    ///< Without that thread: how long an update may make chunks. It always makes one.

    // Drawing.
    float pixel_error;      ///< How far coarser triangles may stray on the screen. 0 draws all at full detail.
    float detail_distance;  ///< Ground this near to the eye is always at full detail.
    float sun_direction[3]; ///< Toward the sun, of any length.
    float sun_color[4];     ///< Alpha is its strength.
    float sky_color[4];     ///< The light in the shade, and the colour of the haze. Alpha is the light's strength.
    float shadows;          ///< 0 to 1: how dark the hills' shadows are.
    float haze;             ///< 0 to 1: how much distant land takes the sky's colour.
    float fog_start;        ///< Where the fog begins, as a fraction of `view_distance`. 1 turns it off.
    /// Laid over the scene's background. Where both are transparent, the land fades into what the host drew before.
    float fog_color[4];
    float patchiness; ///< 0 to 1: how far noise moves the layers' edges, so that they are not contour lines.
    uint32_t overlay; ///< Shows chunk borders, and detail levels as tints. Scene files do not store it.

    // The climate, which layers and scatter can follow. Like the heights, it is the same on every machine.
    double climate_wavelength; ///< About the width of a wet region and a dry one together. 0 turns the climate off.

    // The sky.
    uint32_t sky; ///< Whether a sky is drawn behind all that has a depth. The haze and the fog take its colours.
    float clouds; ///< 0 to 1: how much of that sky they cover.

    /// How far full chunks and their events reach, up to `view_distance`; beyond it the land is drawn coarser. With 0
    /// it is 1,500.
    double chunk_distance;

    uint32_t anisotropy; ///< 1 to 16: the most samples that keep the layers' images sharp at a slant.

    // The sea.
    uint32_t sea;       ///< Whether water is drawn over the land below `sea_level`. Queries do not see it.
    float sea_level;    ///< In the terrain's own heights.
    float sea_color[4]; ///< Of deep water. Alpha is how much the sea covers.
    float sea_clarity;  ///< The depth at which the bed is all but hidden.
    float wave_size;    ///< The length of the longest waves, which only bend the light. 0 gives still water.
    uint32_t reserved;

    float wind[2]; ///< Where it blows to, along x and z. Scatter sways in it; a length of 1 is a breeze.
} tsz_terrain_desc;

/// Fills a terrain's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_terrain_desc_init(tsz_terrain_desc *desc, size_t size);

/// Adds a terrain to the scene, with the defaults if `desc` is null. It has no chunks until tsz_terrain_update.
/// Errors: TSZ_BAD_ARGUMENT (`sun_direction` is zero, or an octave would be shorter than 0.00001).
TSZ_API tsz_status tsz_terrain_create(tsz_scene *scene, const tsz_terrain_desc *desc, tsz_terrain *terrain);

/// Gives a terrain's description. Set `struct_size` first.
TSZ_API tsz_status tsz_terrain_get_desc(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_desc *desc);

/// Replaces a terrain's description. If the landscape, `resolution` or `chunk_size` changes, every chunk goes away, and
/// later updates make them again. The members about drawing may change in every frame.
/// Errors: TSZ_IN_USE (`resolution` cannot change while the terrain has edits or supplied chunks).
TSZ_API tsz_status tsz_terrain_set_desc(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_desc *desc);

// ---- Layers: the ground's colours and textures ----

/// The first layer lies everywhere. Each later one covers those before it where height, slope and climate are in its
/// ranges.
typedef struct tsz_terrain_layer {
    uint32_t struct_size;
    tsz_image image;       ///< Multiplied by `color`, and projected along three axes so that cliffs do not stretch it.
    float color[4];        ///< Alpha is how much the layer covers. It also shows where the image is transparent.
    float image_size;      ///< The length of one repeat of the image.
    float grain;           ///< 0 to 1: built-in mottling and bumps.
    float heights[2];      ///< The lowest and the highest, in the terrain's own heights.
    float height_blend;    ///< The width of the fade across each end of `heights`.
    float slopes[2];       ///< The least and the most: 0 is level and 90 a wall.
    float slope_blend;     ///< The width of the fade across each end of `slopes`.
    float moisture[2];     ///< The driest and the wettest climate, from 0 to 1.
    float temperature[2];  ///< The coldest and the hottest.
    float climate_blend;   ///< The width of the fade across each end of those two.
    tsz_image normal_map;  ///< In tangent space, with green pointing up the image, as in OpenGL.
    float normal_strength; ///< Multiplies the tilt of those normals.
    tsz_image height_map;  ///< Grey, with white for high. Where layers meet, the higher one shows.
    uint32_t detile;       ///< Whether patches of the images are shifted at random, so that they do not repeat.
    float macro_variation; ///< 0 to 1: how much an enlarged copy of the images shows, for detail from afar.
} tsz_terrain_layer;

/// Fills a layer with the defaults, which make it white and let it cover all ground. `size` is its `sizeof`.
/// Thread: any.
TSZ_API void tsz_terrain_layer_init(tsz_terrain_layer *layer, size_t size);

/// Replaces a terrain's layers, which are given from the bottom up. The first one's `struct_size` is the distance
/// between them. With a count of 0, as at first, the terrain has built-in layers (grass, scrub, rock and snow) that
/// follow its `height` and its heightmap. A layer's images cannot be destroyed while the terrain uses them.
/// Errors: TSZ_OVER_LIMIT (more than TSZ_TERRAIN_LAYER_LIMIT layers).
TSZ_API tsz_status tsz_terrain_set_layers(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_layer *layers,
                                          uint32_t count);

/// Lists the layers that a terrain draws, from the bottom up; with none of its own, those are the built-in ones. Set
/// the first one's `struct_size`, which is the distance between them.
TSZ_API tsz_status tsz_terrain_get_layers(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_layer *layers,
                                          uint32_t capacity, uint32_t *count);

// ---- Streaming ----

/// Reports where the players are, as `count` pairs of x and z, and brings in the chunks that are ready. Missing
/// chunks are made nearest first, and those left behind are freed; with no players, all are. It does not wait.
/// Errors: TSZ_OVER_LIMIT (the views need more than 2^18 chunks or 2^28 heights), TSZ_OUT_OF_MEMORY (also if a
/// chunk could not be made since the last call; the next one tries again).
TSZ_API tsz_status tsz_terrain_update(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count);

/// Calls tsz_terrain_update with the same players for each terrain of the scene, so that a host's frame needs one
/// call whatever the scene holds. It stops at the first terrain that fails, and those before it stay updated.
/// Errors: TSZ_OVER_LIMIT (too many players, or too far away, or their views need too many chunks), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_scene_update_terrains(tsz_scene *scene, const double *xz, uint32_t count);

/// For a loading screen: makes chunks until those around the players of the last update are all there, or until
/// `seconds` have passed. A negative time sets no limit. `missing`, which may be null, gets the number still to come.
TSZ_API tsz_status tsz_terrain_wait(tsz_scene *scene, tsz_terrain terrain, double seconds, uint32_t *missing);

/// Lists a terrain's loaded chunks as pairs of x and z, ordered by z and then by x. `capacity` and `count` count pairs.
TSZ_API tsz_status tsz_terrain_list_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks, uint32_t capacity,
                                           uint32_t *count);

enum {
    TSZ_TERRAIN_EVENT_NONE = 0,
    TSZ_TERRAIN_EVENT_PLAYER_ENTERED = 1, ///< Also when a player is first reported.
    TSZ_TERRAIN_EVENT_CHUNK_APPEARED = 2,
    TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY = 3,
};

typedef struct tsz_terrain_event {
    uint32_t struct_size;
    uint32_t type;
    int64_t chunk[2];
    uint32_t player; ///< The index of the one that entered.
    uint32_t reserved;
} tsz_terrain_event;

/// Takes the oldest event, or gives TSZ_TERRAIN_EVENT_NONE. A chunk whose heights or holes change goes away and appears
/// again. A game need not poll: a chunk that came and went unseen leaves no event, and of the players' events only the
/// newest 1,024 are sure to be kept.
TSZ_API tsz_status tsz_terrain_poll_event(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_event *event);

// ---- The heights of vertices ----
// Each cell is two triangles, split from its corner of least x and z to its corner of greatest x and z.

/// Gives the (resolution + 1)^2 heights of any chunk, loaded or not, as they are drawn: for a physics engine's height
/// field. They are the terrain's own, in rows along +x, the row of least z first.
/// Errors: TSZ_OVER_LIMIT (the chunk lies more than 10^10 units out).
TSZ_API tsz_status tsz_terrain_get_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x,
                                                 int64_t chunk_z, float *heights, uint32_t capacity, uint32_t *count);

/// Supplies a chunk's (resolution + 1)^2 heights in place of the noise, until a call with a count of 0 removes them.
/// They are the terrain's own, in rows along +x, the row of least z first. Its neighbours take over the heights on its
/// border. Where supplied chunks disagree there, that of greater z wins, then of greater x. Either call drops what was
/// dug in the chunk. To change the land across borders, use tsz_terrain_set_vertex_heights or a brush.
/// Errors: TSZ_BAD_ARGUMENT (another count, or a height past 10^6), TSZ_OVER_LIMIT (the chunk lies more than 10^10
/// units out).
TSZ_API tsz_status tsz_terrain_set_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x,
                                                 int64_t chunk_z, const float *heights, uint32_t count);

/// Gives the heights of any rectangle of vertices, loaded or not and across chunk borders. Vertex (column, row) lies at
/// that x and z times chunk_size / resolution, in the terrain's own coordinates. `heights` gets `rows` rows of
/// `columns` of the terrain's own heights, the row of least z first.
/// Errors: TSZ_OVER_LIMIT (the rectangle has more than 2^26 vertices, with each side rounded up to 16, or lies more
/// than 10^10 units out).
TSZ_API tsz_status tsz_terrain_get_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                                  uint32_t columns, uint32_t rows, float *heights);

/// Sets the heights of any rectangle of vertices, across chunk borders. Vertex (column, row) lies at that x and z times
/// chunk_size / resolution, in the terrain's own coordinates. `heights` holds `rows` rows of `columns` of the terrain's
/// own heights, the row of least z first. No other height changes, and queries and the picture follow at once.
/// Errors: TSZ_BAD_ARGUMENT (a height is past 10^6), TSZ_OVER_LIMIT (the rectangle has more than 2^26 vertices, with
/// each side rounded up to 16, or lies more than 10^10 units out).
TSZ_API tsz_status tsz_terrain_set_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                                  uint32_t columns, uint32_t rows, const float *heights);

/// Lists the chunks that have supplied heights, loaded or not, as pairs of x and z, ordered by z and then by x.
/// `capacity` and `count` count pairs.
TSZ_API tsz_status tsz_terrain_list_supplied_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks,
                                                    uint32_t capacity, uint32_t *count);

// ---- Queries. Each is about the very triangles that are drawn at full detail, whether loaded or not. ----

/// Gives the x and z of the chunk that holds a world position. `chunk` has room for two numbers.
TSZ_API tsz_status tsz_terrain_find_chunk(tsz_scene *scene, tsz_terrain terrain, double x, double z, int64_t *chunk);

/// Gives the height of the full-detail triangle at a world position, and the three numbers of its unit normal. Either
/// may be null. The chunk need not be loaded. In a hole the height is NaN.
TSZ_API tsz_status tsz_terrain_get_height(tsz_scene *scene, tsz_terrain terrain, double x, double z, double *height,
                                          double *normal);

/// Gives the heights of the full-detail triangles at `count` world positions, which `xz` holds as pairs. `heights` gets
/// one number for each, and `normals` the three of a unit normal; either may be null. The chunks need not be loaded.
/// In a hole the height is NaN.
/// Errors: TSZ_OVER_LIMIT (more than 2^26 positions).
TSZ_API tsz_status tsz_terrain_get_heights(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count,
                                           double *heights, double *normals);

/// Gives the climate at a world position. Each value is from 0 to 1, is about evenly spread over the land, and may be
/// null. Without a `climate_wavelength`, both are 0.5.
TSZ_API tsz_status tsz_terrain_get_climate(tsz_scene *scene, tsz_terrain terrain, double x, double z, double *moisture,
                                           double *temperature);

typedef struct tsz_terrain_hit {
    uint32_t struct_size;
    uint32_t found; ///< If not, the rest is 0.
    double distance;
    double position[3];
    double normal[3];
} tsz_terrain_hit;

/// Finds where a ray first meets the ground, from above or from below, within `max_distance`. `origin` and
/// `direction` are three numbers each, and the direction has any length but 0. It passes through holes.
/// Errors: TSZ_OVER_LIMIT (it runs between the lowest and highest heights for more than 2^22 cells without a hit).
TSZ_API tsz_status tsz_terrain_cast_ray(tsz_scene *scene, tsz_terrain terrain, const double *origin,
                                        const double *direction, double max_distance, tsz_terrain_hit *hit);

/// Lays a path of `point_count` pairs of x and z over the ground, `lift` above it, for tsz_beam_set_path. The result
/// keeps the given points and adds enough to stay within `tolerance` of that height; 0 follows every triangle.
/// `xyz` gets three floats a point, less `origin`, which is the beam's position and may be null.
/// Errors: TSZ_OVER_LIMIT (the path has more than 2^20 points and cells).
TSZ_API tsz_status tsz_terrain_drape(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t point_count,
                                     double lift, double tolerance, const double *origin, float *xyz, uint32_t capacity,
                                     uint32_t *count);

// ---- Scatter: trees, rocks and grass ----

enum { TSZ_TERRAIN_SCATTER_LIMIT = 64, TSZ_TERRAIN_REMOVED_LIMIT = 1 << 20, TSZ_TERRAIN_CLEARING_LIMIT = 1 << 16 };

/// The world is divided into squares, each with at most one point. Where they lie does not depend on the chunks.
typedef struct tsz_terrain_scatter_desc {
    uint32_t struct_size;
    uint32_t seed;    ///< Give each kind of thing its own. The terrain's seed counts too.
    double spacing;   ///< The side of a square.
    float chance;     ///< 0 to 1: the share of squares that have a point. Raising it keeps those that were there.
    float jitter;     ///< 0 to 1: how much of its square a point may stray over.
    float heights[2]; ///< The lowest and the highest ground that has points, in the terrain's own heights.
    float slopes[2];  ///< The least and the most: 0 is level and 90 a wall.

    // These only ever leave points out.
    float moisture[2];    ///< The least and the most of the climate's, from 0 to 1.
    float temperature[2]; ///< Likewise.
    float climate_blend;  ///< The width of the fade across each end of those two.
    float above_sea;      ///< The least height above the sea, if there is one. It may be negative.
    float clump_size;     ///< The size of the groves or beds that points gather in; 0 spreads them evenly.
    float clump_cover;    ///< 0 to 1: about the share of the ground that those take.
    float on_paint[8];    ///< 0 to 1: multiplies `chance` where each layer is painted.
    float off_paint;      ///< The same where nothing is painted.

    // What tsz_terrain_set_scatter stands on each point.
    tsz_mesh mesh;       ///< Its origin lies on the point, with y up. With 0, nothing is drawn.
    tsz_mesh lod_1;      ///< A simpler mesh for the distance, or 0.
    tsz_mesh lod_2;      ///< A still simpler one, or 0.
    float lod_pixels[2]; ///< Those two take over where the mesh is smaller than this on the screen.
    /// Where it is smaller than this, a picture of it takes over, which the renderer makes. 0 turns that off.
    float impostor_pixels;
    float distance;    ///< How far from the eye any are drawn. 0 means 150 times the mesh's size.
    float thinning;    ///< 0 to 1: the last part of that distance, over which they become fewer.
    float sizes[2];    ///< The scale is the first where a point's `random` is 0, and the second where it is 1.
    float turn;        ///< The turn about y is this many degrees times the fraction of 256 times `random`.
    float lean;        ///< From 0 for upright to 1 for square to the ground.
    float color[4];    ///< Each is multiplied by a blend of this and `color_2`. Alpha is not used.
    float color_2[4];  ///< See `color`.
    float sway;        ///< How far a wind of 1 moves the top, as a share of the height.
    float shadow;      ///< 0 to 1: how dark its shadow on the ground and on other scatter is.
    uint32_t reserved; ///< 0.
} tsz_terrain_scatter_desc;

/// Fills a scatter description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_terrain_scatter_desc_init(tsz_terrain_scatter_desc *desc, size_t size);

typedef struct tsz_terrain_point {
    uint64_t id; ///< The same in every run and release, and different for any two points within 2^32 squares.
    double position[3];
    double normal[3];
    double random; ///< From 0 up to 1, and as stable as the id: for a size, a turn or a choice of model.
} tsz_terrain_point;

/// Lists the scatter points in a chunk, loaded or not, at their world positions on the ground. A null `desc` means the
/// defaults. Points in holes, and those that were removed or cleared, are left out.
/// Errors: TSZ_OVER_LIMIT (a chunk is more than 1,024 squares wide).
TSZ_API tsz_status tsz_terrain_scatter(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                       const tsz_terrain_scatter_desc *desc, tsz_terrain_point *points,
                                       uint32_t capacity, uint32_t *count);

/// Replaces what stands on a terrain. Each entry draws its mesh on the very points that tsz_terrain_scatter gives for
/// it, in the loaded chunks. The first one's `struct_size` is the distance between them. A mesh cannot be destroyed
/// while the terrain uses it.
/// Errors: TSZ_OVER_LIMIT (more than TSZ_TERRAIN_SCATTER_LIMIT entries), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_terrain_set_scatter(tsz_scene *scene, tsz_terrain terrain,
                                           const tsz_terrain_scatter_desc *entries, uint32_t count);

/// Lists what stands on a terrain. Set the first entry's `struct_size`, which is the distance between them.
TSZ_API tsz_status tsz_terrain_get_scatter(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_scatter_desc *entries,
                                           uint32_t capacity, uint32_t *count);

/// Removes the scatter point with an id, loaded or not, from the picture and from tsz_terrain_scatter. A save keeps it
/// removed. Removing it again does nothing.
/// Errors: TSZ_OVER_LIMIT (more than TSZ_TERRAIN_REMOVED_LIMIT would be removed), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_terrain_remove_point(tsz_scene *scene, tsz_terrain terrain, uint64_t id);

/// Lists the ids of the removed points, in the order of their removal.
TSZ_API tsz_status tsz_terrain_get_removed(tsz_scene *scene, tsz_terrain terrain, uint64_t *ids, uint32_t capacity,
                                           uint32_t *count);

/// Replaces the ids of the removed points. Those that are left out come back.
/// Errors: TSZ_OVER_LIMIT (more than TSZ_TERRAIN_REMOVED_LIMIT), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_terrain_set_removed(tsz_scene *scene, tsz_terrain terrain, const uint64_t *ids, uint32_t count);

/// Adds a clearing: removes every scatter point, of any description, that lies within `radius` of a world position.
/// A save keeps it.
/// Errors: TSZ_BAD_ARGUMENT (the radius is not from 0 to 10^10), TSZ_OVER_LIMIT (there would be more than
/// TSZ_TERRAIN_CLEARING_LIMIT clearings), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_terrain_clear_area(tsz_scene *scene, tsz_terrain terrain, double x, double z, double radius);

/// Lists the clearings, oldest first, as three numbers each: the terrain's own x and z, and the radius.
TSZ_API tsz_status tsz_terrain_get_clearings(tsz_scene *scene, tsz_terrain terrain, double *circles, uint32_t capacity,
                                             uint32_t *count);

/// Replaces the clearings, which are three numbers each: the terrain's own x and z, and the radius.
/// Errors: TSZ_BAD_ARGUMENT (a radius is not from 0 to 10^10), TSZ_OVER_LIMIT (there are more than
/// TSZ_TERRAIN_CLEARING_LIMIT), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_terrain_set_clearings(tsz_scene *scene, tsz_terrain terrain, const double *circles,
                                             uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
