// Beams and their materials as a scene holds them.
#ifndef BEAM_API_OBJECTS_H
#define BEAM_API_OBJECTS_H

#include "beam/model/fields.h"
#include "beam/model/frames.h"
#include "beam/model/trail.h"
#include "scene/scene.h"

typedef struct beam_material {
    object object;
    beam_material_data data;
    object *image;
    object *mesh;
    beam_clock clock;    // only renderers know the time, so the first to see new rates brings this up to date
    bool read_from_item; // its keys stood among a beam's own, and are saved there again
} beam_material;

typedef struct beam {
    item item;
    tsz_beam_desc desc;
    beam_material *material; // or null
    float roll;              // turns that the strands are drawn ahead of the frames: see model/roll.h
    bool has_path_slot;
    float_array widths;
    float_array rolls;
    side_array sides;        // without distances; empty while the path is a trail, which has its own
    trail *trail;            // null until a point is added; it holds only while the path says so
    uint64_t trail_revision; // the path store's, when the trail was last rearranged

    // The rounded line, worked out when a query first needs it.
    uint64_t solved_revision;
    line_summary summary;
    ARRAY(line_corner) corners;
    double_array distances;
    side_array solved_sides;
} beam;

// Null while the scene has no beam.
static inline path_store *world_paths(const world *world)
{
    return world->shared[TSZ_KIND_BEAM];
}

static inline path *beam_path(const beam *held)
{
    return &world_paths(held->item.object.world)->paths.items[held->item.object.index];
}

// Null unless the path is a trail.
static inline const trail *beam_trail(const beam *held)
{
    return beam_path(held)->is_trail ? held->trail : NULL;
}

// Those of the path or of the trail, as they were given.
const side_key *beam_sides(const beam *held, size_t *count);

// Records that the line, or what varies along it, is no longer what it was.
void beam_mark_line(beam *changed);
// The same where its rounding, its frames or its axes have changed.
void beam_reshape(beam *changed, const transform *placed);

// The beam_material_size of its material, or of the default one, at its thickness.
float beam_size(const beam *held);

// The description of the beam's material, or the default one.
tsz_beam_material_desc beam_material_desc(const beam *held);

// Gives a material that is the beam's alone and goes with it. A named or a shared one is copied first.
tsz_status beam_own_material(tsz_scene *scene, tsz_beam handle, tsz_beam_material *material);

// The lift as a step along y.
static inline double beam_rise(float lift, uint32_t y_axis)
{
    return y_axis == TSZ_Y_DOWN ? -lift : lift;
}

// The line lasts until the beam changes.
tsz_status beam_solve(owner *owner, beam *solved, solved_line *line);

#endif
