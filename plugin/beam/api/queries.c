// What a game can ask about a beam's line.
#include <math.h>

#include "beam/api/objects.h"
#include "beam/model/mesh.h"
#include "beam/model/upright.h"

static line_summary solve(beam *solved, const path *points)
{
    const transform *placed = &solved->item.transform;
    line_axes axes;
    const line_axes *turned = line_axes_from(placed->axes, &axes);
    uint32_t count = points->count;
    const float *xyz = line_clean_points(path_points(points), &count, turned, solved->corners.items);
    line_summary line = {.corner_count = line_corner_capacity(count)};
    if (count < 2) {
        return line;
    }
    memcpy(line.first, xyz, sizeof line.first);
    memcpy(line.last, xyz + 3 * (size_t)(count - 1), sizeof line.last);
    line_batch batch = {.point_count = count, .distances = solved->distances.items};
    batch.distances[0] = 0.0;
    line_batch_add(&batch, xyz, (line_rounding){solved->desc.corner_radius, solved->desc.max_deviation},
                   solved->corners.items);
    line_solve(&batch, false);
    line.length = (double)batch.length[0] + batch.length_rest[0];
    if (solved->desc.frames == TSZ_BEAM_FRAMES_UPRIGHT) {
        line_make_upright(solved->corners.items, line.corner_count);
    }
    side_array *sides = &solved->solved_sides;
    if (sides->count > 0) {
        sides_place(beam_sides(solved, &(size_t){0}), sides->count, turned, sides->items);
        sides_spread(path_points(points), points->count, turned, batch.length[0], sides->items, sides->count);
    }
    return line;
}

tsz_status beam_solve(owner *owner, beam *solved, solved_line *line)
{
    const path *points = beam_path(solved);
    if (solved->solved_revision != points->revision) {
        uint32_t capacity = line_corner_capacity(points->count);
        TRY(ARRAY_RESERVE(owner, &solved->corners, capacity));
        TRY(ARRAY_RESERVE(owner, &solved->distances, capacity));
        size_t side_count;
        beam_sides(solved, &side_count);
        TRY(ARRAY_RESIZE(owner, &solved->solved_sides, side_count < points->count ? side_count : points->count));
        solved->summary = solve(solved, points);
        solved->solved_revision = points->revision;
    }
    *line = (solved_line){solved->summary, solved->corners.items, solved->distances.items};
    return TSZ_OK;
}

// A line, with what takes its frames to the world.
typedef struct placed_line {
    const beam *source;
    solved_line line;
    double offset[3];
    double repeats;
} placed_line;

static tsz_status place_line(tsz_scene *scene, object *found, placed_line *placed)
{
    beam *held = (beam *)found;
    placed->source = held;
    TRY(beam_solve(&scene->owner, held, &placed->line));
    memcpy(placed->offset, held->item.transform.position, sizeof placed->offset);
    placed->offset[1] += beam_rise(held->desc.lift, scene->world.y_axis);
    tsz_beam_material_desc data = beam_material_desc(held);
    placed->repeats = beam_uv_repeats(&data, placed->line.summary.length);
    return TSZ_OK;
}

static tsz_beam_frame place_frame(const placed_line *placed, const tsz_beam_frame *local)
{
    tsz_beam_frame frame = *local;
    for (int i = 0; i < 3; i++) {
        frame.position[i] += placed->offset[i];
    }
    frame_orient(&frame, &placed->source->solved_sides,
                 profile_at(&placed->source->rolls, frame.distance / placed->line.summary.length));
    frame.u = (float)(placed->repeats * frame.distance / placed->line.summary.length);
    return frame;
}

// ---- Lengths and single frames ----

static tsz_status get_measure(tsz_scene *scene, object *found, bool in_repeats, double *result)
{
    TRY(REQUIRE(&scene->owner, result));
    placed_line placed;
    TRY(place_line(scene, found, &placed));
    *result = in_repeats ? placed.repeats : placed.line.summary.length;
    return TSZ_OK;
}

static tsz_status get_frame(tsz_scene *scene, object *found, double distance, tsz_beam_frame *frame)
{
    TRY(REQUIRE(&scene->owner, frame));
    if (!isfinite(distance)) {
        return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "distance is not finite");
    }
    placed_line placed;
    TRY(place_line(scene, found, &placed));
    if (placed.line.summary.corner_count == 0) {
        return FAIL(&scene->owner, TSZ_NOT_FOUND, "the beam has no frames: its path needs two distinct points");
    }
    tsz_beam_frame local = line_frame_at(&placed.line, distance);
    *frame = place_frame(&placed, &local);
    return TSZ_OK;
}

tsz_status tsz_beam_get_length(tsz_scene *scene, tsz_beam handle, double *length)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, get_measure(scene, found, false, length));
}

tsz_status tsz_beam_get_uv_repeats(tsz_scene *scene, tsz_beam handle, double *repeats)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, get_measure(scene, found, true, repeats));
}

tsz_status tsz_beam_get_frame(tsz_scene *scene, tsz_beam handle, double distance, tsz_beam_frame *frame)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, get_frame(scene, found, distance, frame));
}

// ---- Lists: the centreline and the mesh ----

typedef struct listing {
    placed_line placed;
    tsz_beam_mesh_desc mesh;
    line_spacing spacing;
    uint32_t frame_count;
    void *list;
    uint32_t capacity;
    uint32_t written;
} listing;

// Takes `list` and `capacity` from the listing, and fills in the rest.
static tsz_status start_listing(tsz_scene *scene, object *found, const tsz_beam_mesh_desc *desc, bool rings,
                                const uint32_t *count, listing *listed)
{
    owner *owner = &scene->owner;
    TRY(REQUIRE(owner, count));
    if (!listed->list && listed->capacity > 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the array is null, but its capacity is not 0");
    }
    TRY(fields_accept(owner, &beam_mesh_fields, desc, &listed->mesh));
    TRY(place_line(scene, found, &listed->placed));
    double steps = listed->placed.repeats * listed->mesh.segments;
    listed->spacing = (line_spacing){.turn = listed->mesh.max_turn * RADIANS_PER_DEGREE,
                                     .distance = steps > 0.0 ? listed->placed.line.summary.length / steps : INFINITY};
    double frames = line_count_frames(&listed->placed.line, listed->spacing);
    double elements = rings ? frames * (listed->mesh.sides + 1) : frames;
    if (elements > TSZ_BEAM_MESH_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%.0f %s are more than the limit of %d", elements,
                    rings ? "vertices" : "frames", TSZ_BEAM_MESH_LIMIT);
    }
    listed->frame_count = (uint32_t)frames;
    return TSZ_OK;
}

static bool list_frame(void *user, const tsz_beam_frame *frame)
{
    listing *listed = user;
    if (listed->written < listed->capacity) {
        ((tsz_beam_frame *)listed->list)[listed->written++] = place_frame(&listed->placed, frame);
    }
    return listed->written < listed->capacity;
}

static bool list_ring(void *user, const tsz_beam_frame *frame)
{
    listing *listed = user;
    tsz_beam_frame center = place_frame(&listed->placed, frame);
    for (uint32_t i = 0; i <= listed->mesh.sides && listed->written < listed->capacity; i++) {
        ((tsz_beam_vertex *)listed->list)[listed->written++] =
            mesh_vertex(&center, listed->mesh.radius, listed->mesh.sides, i);
    }
    return listed->written < listed->capacity;
}

void tsz_beam_mesh_desc_init(tsz_beam_mesh_desc *desc, size_t size)
{
    fields_init(&beam_mesh_fields, desc, size);
}

tsz_status tsz_beam_get_centerline(tsz_scene *scene, tsz_beam handle, float max_turn, tsz_beam_frame *frames,
                                   uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    tsz_beam_mesh_desc desc;
    tsz_beam_mesh_desc_init(&desc, sizeof desc);
    desc.segments = 0;
    desc.max_turn = max_turn;
    listing listed = {.list = frames, .capacity = capacity};
    tsz_status status = start_listing(scene, found, &desc, false, count, &listed);
    if (status == TSZ_OK) {
        line_visit_frames(&listed.placed.line, listed.spacing, list_frame, &listed);
        *count = listed.frame_count;
    }
    return scene_leave(scene, status);
}

tsz_status tsz_beam_get_mesh_vertices(tsz_scene *scene, tsz_beam handle, const tsz_beam_mesh_desc *desc,
                                      tsz_beam_vertex *vertices, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    listing listed = {.list = vertices, .capacity = capacity};
    tsz_status status = start_listing(scene, found, desc, true, count, &listed);
    if (status == TSZ_OK) {
        // Floats could not hold the item's position, so only the lift goes into them.
        double *offset = listed.placed.offset;
        offset[0] = offset[2] = 0.0;
        offset[1] = beam_rise(((beam *)found)->desc.lift, scene->world.y_axis);
        line_visit_frames(&listed.placed.line, listed.spacing, list_ring, &listed);
        *count = listed.frame_count * (listed.mesh.sides + 1);
    }
    return scene_leave(scene, status);
}

tsz_status tsz_beam_get_mesh_indices(tsz_scene *scene, tsz_beam handle, const tsz_beam_mesh_desc *desc,
                                     uint32_t *indices, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    listing listed = {.list = indices, .capacity = capacity};
    tsz_status status = start_listing(scene, found, desc, true, count, &listed);
    if (status == TSZ_OK) {
        uint32_t bands = listed.frame_count > 0 ? listed.frame_count - 1 : 0;
        *count = bands * listed.mesh.sides * MESH_INDICES_PER_SIDE;
        mesh_indices(listed.mesh.sides, indices, capacity < *count ? capacity : *count);
    }
    return scene_leave(scene, status);
}
