/// Beams: strands that wind around a path with rounded corners, or a mesh that is bent along it. docs/beams.md shows
/// what each parameter does.
///
///     tsz_beam beam;
///     tsz_beam_create(scene, NULL, &beam);
///     tsz_beam_set_path(scene, beam, xyz, count);
///
/// A beam's placement scales, turns and moves the points of its path. All else, from the corners' radius to the
/// length, is measured in the world.
#ifndef TSUZURA_BEAM_H
#define TSUZURA_BEAM_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TSZ_BEAM_POINT_LIMIT = 1000000,         ///< Points in one path.
    TSZ_BEAM_COORDINATE_LIMIT = 1000000000, ///< Of a point, either way from 0. Place the beam to go farther.
    TSZ_BEAM_COLOR_LIMIT = 64,              ///< Stops in one gradient.
    TSZ_BEAM_PROFILE_LIMIT = 1024,          ///< Widths of one beam, and rolls.
    TSZ_BEAM_MESH_LIMIT = 16000000,         ///< Vertices in a queried tube, and frames in a centreline.
};

// ---- Materials ----

/// How beams look. Beams whose materials are equal are drawn together.
typedef tsz_handle tsz_beam_material;

enum {
    TSZ_BEAM_STYLE_RIBBON = 0, ///< Flat, and facing the camera.
    TSZ_BEAM_STYLE_TUBE = 1,   ///< Round, and lit.
    TSZ_BEAM_STYLE_FLAT = 2,   ///< A band that lies along the frame's `side`, wherever the camera is.
};

enum {
    TSZ_BEAM_BLEND_ADD = 0,   ///< Adds light, and leaves the target's alpha as it is.
    TSZ_BEAM_BLEND_ALPHA = 1, ///< Covers what is behind it, and so also shows on white.
};

typedef struct tsz_beam_material_desc {
    uint32_t struct_size;
    uint32_t strands;       ///< 1 to 8.
    uint32_t style;         ///< TSZ_BEAM_STYLE_*.
    uint32_t blend;         ///< TSZ_BEAM_BLEND_*.
    float radius;           ///< Of the helix.
    float width;            ///< Of a strand.
    float taper;            ///< The length over which the helix closes at each end; 0 leaves it open.
    float reference_length; ///< The length of one turn, which is one UV repeat.
    uint32_t snap;          ///< Whether to stretch the turns so that each beam has a whole number of them.
    float speed;            ///< Turns a second. A change of this or of a flow continues from the last frame drawn.
    float intensity;        ///< Multiplies the colour. Above 1 it feeds the bloom of a host with a float target.
    float softness;         ///< 0 to 1: how much of a strand fades toward its edges.
    float core;             ///< 0 to 1: how white the middle of a strand is, or how glossy a mesh.
    float glow;             ///< 0 to 1: the strength of the halo around a strand.
    float glow_width;       ///< How far the halo reaches past each edge.
    float pulse;            ///< 0 to 1: how much a strand dims between pulses of light, one to a repeat.
    float pulse_flow;       ///< Repeats that the pulses move toward the target for each turn of `speed`.
    float gradient_flow;    ///< Beam lengths that the gradient moves for each turn of `speed`. It repeats mirrored.
    tsz_image image;        ///< Multiplies each strand, or 0. Its x runs along a repeat and its y across the strand.
    float image_flow;       ///< Repeats that the image moves toward the target for each turn of `speed`.
    float light[3];         ///< For tubes and meshes: the direction toward the light, in the world.
    uint32_t depth_test;    ///< Whether the host's depth buffer hides the beam, and a mesh writes to it.
    uint32_t segments;      ///< Segments to a turn. 0 chooses the level of detail by size on screen.
    /// Drawn in place of the strands, or 0. Its z extent is stretched over one repeat, and its y lies along the frame's
    /// normal. The gradient multiplies its colours, unless that is the default one.
    tsz_mesh mesh;
    /// With 0, one mesh lies on the line. Otherwise each strand of the helix is a copy of it, with its y away from the
    /// line, and takes this many repeats to make one turn.
    uint32_t wind_repeats;
    float depth_fade; ///< The distance over which strands fade as they near a view's `scene_depth`; 0 for a hard edge.
} tsz_beam_material_desc;

/// Fills a material's description with the defaults, which suit a world in metres. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_beam_material_desc_init(tsz_beam_material_desc *desc, size_t size);

/// Makes a material with the default gradient, from pink to cyan. `desc` may be null for the defaults.
/// Errors: TSZ_BAD_ARGUMENT (a member is out of range), TSZ_BAD_HANDLE (`image` or `mesh` is none of its kind),
/// TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_material_create(tsz_scene *scene, const tsz_beam_material_desc *desc,
                                            tsz_beam_material *material);

/// Gives a material's description. Set `desc->struct_size` first. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_material_get_desc(tsz_scene *scene, tsz_beam_material material,
                                              tsz_beam_material_desc *desc);

/// Replaces a material's description, for all the beams that use it. Its gradient stays.
/// Errors: TSZ_BAD_ARGUMENT (a member is out of range), TSZ_BAD_HANDLE (also for `image` and `mesh`). Thread: the
/// scene's.
TSZ_API tsz_status tsz_beam_material_set_desc(tsz_scene *scene, tsz_beam_material material,
                                              const tsz_beam_material_desc *desc);

/// Lists the stops of a material's gradient, as four floats each. It writes up to `capacity` stops to `rgba`, and how
/// many there are to `count`. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_material_get_colors(tsz_scene *scene, tsz_beam_material material, float *rgba,
                                                uint32_t capacity, uint32_t *count);

/// Replaces a material's gradient by `count` stops, which are evenly spaced from the source to the target. Each is four
/// floats from 0 to 1, sRGB with straight alpha, and is copied.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (there is no stop, or a channel is out of range), TSZ_OVER_LIMIT (there are
/// more than TSZ_BEAM_COLOR_LIMIT). Thread: the scene's.
TSZ_API tsz_status tsz_beam_material_set_colors(tsz_scene *scene, tsz_beam_material material, const float *rgba,
                                                uint32_t count);

/// A colour of a gradient, and its place.
typedef struct tsz_beam_stop {
    float at; ///< From 0 at the source to 1 at the target.
    float color[4];
} tsz_beam_stop;

/// Lists the stops of a material's gradient with their places. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_material_get_gradient(tsz_scene *scene, tsz_beam_material material, tsz_beam_stop *stops,
                                                  uint32_t capacity, uint32_t *count);

/// Replaces a material's gradient by stops at any places, in order. Two at one place make a hard edge, and the first
/// and the last colour go on to the ends. Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (there is no stop, a number is out
/// of range, or a stop lies before the last), TSZ_OVER_LIMIT (there are more than TSZ_BEAM_COLOR_LIMIT). Thread: the
/// scene's.
TSZ_API tsz_status tsz_beam_material_set_gradient(tsz_scene *scene, tsz_beam_material material,
                                                  const tsz_beam_stop *stops, uint32_t count);

// ---- Beams ----

typedef tsz_item tsz_beam;

enum {
    TSZ_BEAM_FRAMES_TWIST_FREE = 0, ///< Rotation-minimising frames, which never twist about the line.
    TSZ_BEAM_FRAMES_UPRIGHT = 1,    ///< The side stays level and the normal leans to +y, as roads and fences need.
};

typedef struct tsz_beam_desc {
    uint32_t struct_size;
    tsz_beam_material material; ///< 0 for the default look.
    float corner_radius;        ///< Of a corner's arc, reduced to fit `max_deviation` and half of each leg.
    float max_deviation;        ///< The farthest that the line may pass from a corner: give the agent's radius.
    float lift;                 ///< Raises the whole beam along the y axis, in the direction that is up in the scene.
    float visible_range[2];     ///< The part that is drawn, from 0 at the source to 1 at the target.
    float thickness;            ///< Multiplies the material's radius, width and glow width.
    float phase;                ///< Turns added to the animation, so that beams of one material are out of step.
    float tint[4];              ///< Multiplies the material's colours.
    uint32_t frames;            ///< TSZ_BEAM_FRAMES_*.
} tsz_beam_desc;

/// Fills a beam's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_beam_desc_init(tsz_beam_desc *desc, size_t size);

/// Makes a beam, which is hidden until it is given a path. `desc` may be null for the defaults.
/// Errors: TSZ_BAD_ARGUMENT (a member is out of range), TSZ_BAD_HANDLE (`material` is no material), TSZ_OUT_OF_MEMORY.
/// Thread: the scene's.
TSZ_API tsz_status tsz_beam_create(tsz_scene *scene, const tsz_beam_desc *desc, tsz_beam *beam);

/// Gives a beam's description. Set `desc->struct_size` first. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_desc(tsz_scene *scene, tsz_beam beam, tsz_beam_desc *desc);

/// Replaces a beam's description. Its path stays.
/// Errors: TSZ_BAD_ARGUMENT (a member is out of range), TSZ_BAD_HANDLE (also if `material` is no material). Thread: the
/// scene's.
TSZ_API tsz_status tsz_beam_set_desc(tsz_scene *scene, tsz_beam beam, const tsz_beam_desc *desc);

/// Lists a beam's points as they were set, as three floats each. It writes up to `capacity` points to `xyz`, and how
/// many there are to `count`. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_path(tsz_scene *scene, tsz_beam beam, float *xyz, uint32_t capacity, uint32_t *count);

/// Replaces a beam's path. `xyz` holds `count` points of three floats, from the source to the target, and is copied.
/// Repeated points are passed over; with fewer than two distinct points the beam is hidden. If the source has only
/// stepped past a corner of the old path, the strands carry on without rolling. It allocates only when the path is
/// longer than any that the beam has had.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a coordinate is not finite, or is past TSZ_BEAM_COORDINATE_LIMIT),
/// TSZ_OVER_LIMIT (there are more than TSZ_BEAM_POINT_LIMIT points), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_set_path(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count);

/// Replaces the paths of `count` beams, all or none, faster than a tsz_beam_set_path for each would. `beams[i]` takes
/// the next `point_counts[i]` points of `xyz`, which are three floats each and are copied.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a coordinate is not finite, or is past TSZ_BEAM_COORDINATE_LIMIT),
/// TSZ_OVER_LIMIT (a path has more than TSZ_BEAM_POINT_LIMIT points), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_set_paths(tsz_scene *scene, const tsz_beam *beams, const uint32_t *point_counts,
                                      const float *xyz, uint32_t count);

// ---- Along a beam ----

/// Lists a beam's widths. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_widths(tsz_scene *scene, tsz_beam beam, float *widths, uint32_t capacity,
                                       uint32_t *count);

/// Replaces a beam's widths: factors from 0 to 1,000 for the width of its strands and their glow, or for the x and y of
/// its mesh. They are evenly spaced from the source to the target, with straight lines between them. None is as one
/// of 1. Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT, TSZ_OVER_LIMIT (there are more than TSZ_BEAM_PROFILE_LIMIT),
/// TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_set_widths(tsz_scene *scene, tsz_beam beam, const float *widths, uint32_t count);

/// Lists a beam's rolls. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_rolls(tsz_scene *scene, tsz_beam beam, float *rolls, uint32_t capacity,
                                      uint32_t *count);

/// Replaces a beam's rolls: the degrees by which each frame's normal is turned toward its side. They are spaced as the
/// widths are, and act on the queried frames too.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT, TSZ_OVER_LIMIT (there are more than TSZ_BEAM_PROFILE_LIMIT),
/// TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_set_rolls(tsz_scene *scene, tsz_beam beam, const float *rolls, uint32_t count);

/// Lists the sides that a beam's points were given, as three floats each. Errors: TSZ_BAD_HANDLE. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_sides(tsz_scene *scene, tsz_beam beam, float *xyz, uint32_t capacity, uint32_t *count);

/// Gives each point of a beam's path a direction across the line, as three floats; the last holds for any further
/// points. A flat ribbon lies exactly along them, and each frame's side is as near to them as it can be. A `count` of 0
/// goes back to the beam's `frames`. They stay when the path is replaced.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a side is zero or not finite), TSZ_OVER_LIMIT (there are more than
/// TSZ_BEAM_POINT_LIMIT), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_set_sides(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count);

// ---- Trails ----

/// A point that is added to a trail.
typedef struct tsz_beam_point {
    double time; ///< On any clock of yours that never goes back. A distance or a count of frames will do too.
    float position[3];
    float side[3]; ///< As for tsz_beam_set_sides, such as a sword's blade. Zeros keep that of the point before, if any.
} tsz_beam_point;

/// Adds points at a beam's target, at a cost that does not grow with the path. While the newest point is nearer to the
/// one before it than the beam is thick, the next takes its place, so jitter does not show. Points that the path
/// already has take the time of the first new one. Setting the path or the sides makes it a plain path again, and times
/// are not saved. Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a number is not finite or is past
/// TSZ_BEAM_COORDINATE_LIMIT, or a time is earlier than the last), TSZ_OVER_LIMIT (the path would pass
/// TSZ_BEAM_POINT_LIMIT), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_add_points(tsz_scene *scene, tsz_beam beam, const tsz_beam_point *points, uint32_t count);

/// Removes the part of a trail that is older than `time`. The source slides along its leg to where the trail was then,
/// and the rest of the strands stay where they are. A path that was never added to has no times, and stays.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (the time is not finite). Thread: the scene's.
TSZ_API tsz_status tsz_beam_expire_points(tsz_scene *scene, tsz_beam beam, double time);

// ---- Queries ----
// They cover the whole line, whatever its visible range, and include the lift. The first after a change works the line
// out and keeps it, and so may return TSZ_OUT_OF_MEMORY.

/// Gives the length of a beam's rounded line in world units, or 0 if it has no two distinct points.
/// Errors: TSZ_BAD_HANDLE, TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_length(tsz_scene *scene, tsz_beam beam, double *length);

/// Gives how many turns the strands make, which is also how often an image repeats: the length divided by the
/// material's `reference_length`. With `snap`, it is the nearest whole number from 1 up.
/// Errors: TSZ_BAD_HANDLE, TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_uv_repeats(tsz_scene *scene, tsz_beam beam, double *repeats);

/// A place on the rounded line, in the world, with three unit vectors. They follow the beam's `frames` or its sides,
/// and then its rolls.
typedef struct tsz_beam_frame {
    double position[3];
    double distance;   ///< From the source.
    float binormal[3]; ///< The direction of travel.
    float normal[3];   ///< Across the line. It starts as +y where the first leg is level.
    float side[3];     ///< binormal x normal.
    float u;           ///< UV repeats from the source.
} tsz_beam_frame;

/// Gives the frame at a distance from the source, in world units. The distance is clamped to the line.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (the distance is not finite), TSZ_NOT_FOUND (the beam has no two distinct
/// points), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_frame(tsz_scene *scene, tsz_beam beam, double distance, tsz_beam_frame *frame);

/// Lists frames from the source to the target: at both ends of every straight part, and through each corner with at
/// most `max_turn` degrees between neighbours. At a corner without a radius they share one position. It writes up to
/// `capacity` frames, and how many there are to `count`.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (`max_turn` is not from 0.1 to 180), TSZ_OVER_LIMIT (there are more than
/// TSZ_BEAM_MESH_LIMIT), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_centerline(tsz_scene *scene, tsz_beam beam, float max_turn, tsz_beam_frame *frames,
                                           uint32_t capacity, uint32_t *count);

/// The spline mesh: an open tube around the rounded line, for a host that brings its own shader.
typedef struct tsz_beam_mesh_desc {
    uint32_t struct_size;
    uint32_t sides;    ///< 2 gives a flat strip along `side` with two faces. Each ring has one more vertex than this.
    uint32_t segments; ///< The least number of rings to a UV repeat; 0 leaves straight parts undivided.
    float radius;      ///< 0 puts every vertex on the line.
    float max_turn;    ///< The most degrees, from 0.1 to 180, that the line turns between two rings.
} tsz_beam_mesh_desc;

typedef struct tsz_beam_vertex {
    float position[3]; ///< In the world, less the position of the beam's placement.
    float normal[3];   ///< Away from the line.
    float binormal[3]; ///< The direction of travel.
    float uv[2];       ///< Repeats from the source, and 0 to 1 around the tube, starting at `side`.
} tsz_beam_vertex;

/// Fills a mesh's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_beam_mesh_desc_init(tsz_beam_mesh_desc *desc, size_t size);

/// Lists the vertices of a tube around a beam's line, ring by ring from the source. `desc` may be null for the
/// defaults. It writes up to `capacity` vertices, and how many there are to `count`.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a member is out of range), TSZ_OVER_LIMIT (there are more than
/// TSZ_BEAM_MESH_LIMIT), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_mesh_vertices(tsz_scene *scene, tsz_beam beam, const tsz_beam_mesh_desc *desc,
                                              tsz_beam_vertex *vertices, uint32_t capacity, uint32_t *count);

/// Lists the triangles of the tube that tsz_beam_get_mesh_vertices gives for the same `desc`, as three indices each,
/// counter-clockwise from outside. It writes up to `capacity` indices, and how many there are to `count`.
/// Errors: TSZ_BAD_HANDLE, TSZ_BAD_ARGUMENT (a member is out of range), TSZ_OVER_LIMIT (there are more than
/// TSZ_BEAM_MESH_LIMIT vertices), TSZ_OUT_OF_MEMORY. Thread: the scene's.
TSZ_API tsz_status tsz_beam_get_mesh_indices(tsz_scene *scene, tsz_beam beam, const tsz_beam_mesh_desc *desc,
                                             uint32_t *indices, uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
