// Chooses the parts of chunks that a view sees, and the level of each and of its edges.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "render/terrain/mirror.h"

// A repeat of the grain that is smaller than this shows as a pattern, if at all.
#define LEAST_GRAIN_PIXELS 20
#define UNSEEN (-1.0f)

// Parts of one level are drawn in rings of distance, so that near ones hide far ones before those are shaded.
enum { RINGS = 32, CLOSE_RANKS = LEVEL_LIMIT * RINGS, RANKS = 2 * CLOSE_RANKS };

terrain_view terrain_find_view(const terrain_mirror *mirror, const frame *frame)
{
    terrain_view view = {0};
    for (int axis = 0; axis < 3; axis++) {
        view.eye[axis] = frame->view.origin[axis] - mirror->transform.position[axis] + frame->eye[axis];
    }
    double nearest = INFINITY;
    for (uint32_t i = 0; i < mirror->players.count; i++) {
        const double *player = mirror->players.at[i];
        double distance = hypot(player[0] - view.eye[0], player[1] - view.eye[2]);
        if (i == 0 || distance < nearest) {
            nearest = distance;
            memcpy(view.center, player, sizeof view.center);
        }
    }
    double size = mirror->desc.chunk_size;
    view.anchor_key = (chunk_key){floor_to_integer(view.center[0] / size), floor_to_integer(view.center[1] / size)};
    view.anchor[0] = (double)view.anchor_key.x * size;
    view.anchor[2] = (double)view.anchor_key.z * size;
    frame_item_to_clip(frame, &mirror->transform, view.anchor, view.anchor_to_clip);
    view.fine_grain_end = FINE_GRAIN_REPEAT * mirror->desc.wavelength * frame->pixels_per_unit / LEAST_GRAIN_PIXELS;
    return view;
}

// Positions are relative to the anchor.
typedef struct selector {
    const terrain_mirror *mirror;
    const terrain_view *view;
    double eye[3];
    double center[3];
    double clip_w[4];
    double sides[4][4];      // of the view, positive outside
    double least_w_per_unit; // no point in the picture has a smaller clip w for each unit of its distance
    double error_per_w;      // how far a level may stray, in world units
    double cell;
    part_grid grid;
} selector;

// The most pixels that a point anywhere in the picture moves as it rises by one unit, at a clip w of 1.
static double pixels_per_rise(const frame *frame)
{
    const double *rise = frame->relative_to_clip + 4;
    double across = (fabs(rise[0]) + fabs(rise[3])) * frame->view.viewport[2];
    double up = (fabs(rise[1]) + fabs(rise[3])) * frame->view.viewport[3];
    // Seen from straight above an error hardly moves a pixel, but it still shows where things meet the ground.
    return fmax(0.5 * hypot(across, up), frame->pixels_per_unit);
}

static double least_w_per_unit(const frame *frame)
{
    double farthest = 0;
    for (int corner = 0; corner < 4 && frame->perspective; corner++) {
        double point[4] = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1, 0.5, 1};
        matrix_apply(frame->clip_to_relative, point, point);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] -= frame->eye[axis] * point[3];
        }
        farthest = fmax(farthest, vector_dot(point, point));
    }
    return farthest > 0 ? 1 / sqrt(farthest) : 0;
}

static bounds chunk_box(const selector *selector, const land_chunk *chunk)
{
    double size = selector->mirror->desc.chunk_size;
    double x = (double)(chunk->key.x - selector->view->anchor_key.x) * size;
    double z = (double)(chunk->key.z - selector->view->anchor_key.z) * size;
    return (bounds){{x, chunk->lowest, z}, {x + size, chunk->highest, z + size}};
}

static bounds part_box(const selector *selector, const land_chunk *chunk, uint32_t column, uint32_t row)
{
    part_grid grid = selector->grid;
    const chunk_part *part = &chunk->parts[row * grid.count + column];
    bounds whole = chunk_box(selector, chunk);
    double x = whole.minimum[0] + column * grid.cells * selector->cell;
    double z = whole.minimum[2] + row * grid.cells * selector->cell;
    return (bounds){{x, part->lowest, z},
                    {x + detail_part_cells(grid, column) * selector->cell, part->highest,
                     z + detail_part_cells(grid, row) * selector->cell}};
}

static double squared_gap(const bounds *box, const double point[3], int axis)
{
    double below = box->minimum[axis] - point[axis];
    double above = point[axis] - box->maximum[axis];
    double gap = below > above ? below : above;
    return gap > 0 ? gap * gap : 0;
}

// The least value that a plane's equation has in a box.
static double least_in_box(const double plane[4], const bounds *box)
{
    double least = plane[3];
    for (int axis = 0; axis < 3; axis++) {
        least += plane[axis] * (plane[axis] > 0 ? box->minimum[axis] : box->maximum[axis]);
    }
    return least;
}

// With a thousand boxes in a frame, planes are much cheaper than eight corners.
static bool is_seen(const selector *selector, const bounds *box)
{
    for (size_t side = 0; side < COUNT_OF(selector->sides); side++) {
        if (least_in_box(selector->sides[side], box) > 0) {
            return false;
        }
    }
    double reach = selector->mirror->desc.view_distance;
    return squared_gap(box, selector->center, 0) + squared_gap(box, selector->center, 2) < reach * reach;
}

// Returns the part's level.
static float choose(const selector *selector, const chunk_part *part, const bounds *box, uint16_t *rank)
{
    const tsz_terrain_desc *desc = &selector->mirror->desc;
    const double *eye = selector->eye;
    double distance = sqrt(squared_gap(box, eye, 0) + squared_gap(box, eye, 1) + squared_gap(box, eye, 2));
    // A coarse edge bends the cells beside it, so those must lie beyond the distance of full detail too. From there
    // the allowance grows in over as much again.
    double full = desc->detail_distance + 2 * selector->cell;
    double share = selector->least_w_per_unit == 0 || distance > 2 * full ? 1 : distance / full - 1;
    double w = least_in_box(selector->clip_w, box);
    double seen_w = w > distance * selector->least_w_per_unit ? w : distance * selector->least_w_per_unit;
    float allowed = share > 0 ? (float)(share * seen_w * selector->error_per_w) : 0;
    float level = detail_choose_level(part, selector->grid.top_level, allowed);
    int ring = distance < desc->view_distance ? (int)(distance / desc->view_distance * (RINGS - 1)) : RINGS - 1;
    *rank = (uint16_t)((w < selector->view->fine_grain_end ? 0 : CLOSE_RANKS) + (int)level * RINGS + ring);
    return level;
}

static float *levels_of(const selector *selector, const chunk_slot *slot)
{
    return selector->mirror->levels.items + (size_t)(slot->number - 1) * selector->grid.count * selector->grid.count;
}

// An unseen part has a level too, or an edge would jump as its neighbour came into view.
static float level_of(const selector *selector, const chunk_slot *slot, uint32_t column, uint32_t row)
{
    uint32_t number = row * selector->grid.count + column;
    float level = levels_of(selector, slot)[number];
    if (level != UNSEEN) {
        return level;
    }
    const land_chunk *chunk = slot->block;
    bounds box = part_box(selector, chunk, column, row);
    return choose(selector, &chunk->parts[number], &box, &(uint16_t){0});
}

// In the order of a part_instance's edges.
static const chunk_key steps[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

// What the parts of one chunk share.
typedef struct neighborhood {
    const chunk_slot *slot;
    const chunk_slot *beside[4]; // each may be null
    part_instance instance;
} neighborhood;

static void find_neighborhood(const selector *selector, const chunk_slot *slot, neighborhood *found)
{
    const chunk_atlas *atlas = &selector->mirror->atlas;
    chunk_key key = slot->key;
    chunk_key anchor = selector->view->anchor_key;
    uint32_t place[3];
    atlas_locate(atlas, slot, place);
    found->slot = slot;
    found->instance = (part_instance){
        .corner = {(float)((key.x - anchor.x) * atlas->resolution), (float)((key.z - anchor.z) * atlas->resolution)},
        .place = {(float)place[0], (float)place[1], (float)place[2]},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        found->beside[i] = chunk_table_find(&atlas->chunks, (chunk_key){key.x + steps[i].x, key.z + steps[i].z});
    }
}

// An edge takes the coarser of its parts' levels: only those vertices are in both meshes.
static part_instance make_instance(const selector *selector, const neighborhood *around, uint32_t column, uint32_t row)
{
    part_grid grid = selector->grid;
    part_instance instance = around->instance;
    instance.start[0] = (float)(column * grid.cells);
    instance.start[1] = (float)(row * grid.cells);
    instance.level = level_of(selector, around->slot, column, row);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int64_t x = column + steps[i].x;
        int64_t z = row + steps[i].z;
        bool within = x >= 0 && z >= 0 && x < grid.count && z < grid.count;
        const chunk_slot *slot = within ? around->slot : around->beside[i];
        x -= within ? 0 : steps[i].x * grid.count;
        z -= within ? 0 : steps[i].z * grid.count;
        instance.edge_levels[i] =
            greater(slot ? level_of(selector, slot, (uint32_t)x, (uint32_t)z) : 0, instance.level);
    }
    return instance;
}

static void find_seen_parts(const selector *selector, terrain_mirror *mirror, const chunk_slot *slot)
{
    const land_chunk *chunk = slot->block;
    float *levels = levels_of(selector, slot);
    for (uint32_t row = 0, number = 0; row < selector->grid.count; row++) {
        for (uint32_t column = 0; column < selector->grid.count; column++, number++) {
            bounds box = part_box(selector, chunk, column, row);
            if (is_seen(selector, &box)) {
                part_choice *choice = &mirror->seen.items[mirror->seen.count++];
                *choice = (part_choice){.slot = slot, .at = {(uint8_t)column, (uint8_t)row}};
                levels[number] = choose(selector, &chunk->parts[number], &box, &choice->rank);
            }
        }
    }
}

static void find_seen(const selector *selector, terrain_mirror *mirror)
{
    const chunk_table *chunks = &mirror->atlas.chunks;
    mirror->seen.count = 0;
    for (size_t i = 0; i < mirror->levels.count; i++) {
        mirror->levels.items[i] = UNSEEN;
    }
    for (const chunk_slot *slot = chunks->slots; slot < chunks->slots + chunks->capacity; slot++) {
        if (slot->block) {
            bounds box = chunk_box(selector, slot->block);
            if (is_seen(selector, &box)) {
                find_seen_parts(selector, mirror, slot);
            }
        }
    }
}

// A counting sort: qsort would take as long as all the rest, and may allocate.
static void make_instances(const selector *selector, terrain_mirror *mirror)
{
    size_t next[RANKS + 1] = {0};
    for (size_t i = 0; i < mirror->seen.count; i++) {
        next[mirror->seen.items[i].rank + 1]++;
    }
    for (size_t rank = 1; rank <= RANKS; rank++) {
        next[rank] += next[rank - 1];
    }
    mirror->close_count = next[CLOSE_RANKS];
    mirror->instances_changed |= mirror->instances.count != mirror->seen.count;
    mirror->instances.count = mirror->seen.count;
    neighborhood around = {0};
    for (size_t i = 0; i < mirror->seen.count; i++) {
        const part_choice *choice = &mirror->seen.items[i];
        if (i == 0 || choice->slot != around.slot) {
            find_neighborhood(selector, choice->slot, &around);
        }
        part_instance instance = make_instance(selector, &around, choice->at[0], choice->at[1]);
        part_instance *held = &mirror->instances.items[next[choice->rank]++];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what the buffer holds.
        mirror->instances_changed = mirror->instances_changed || memcmp(held, &instance, sizeof instance) != 0;
        *held = instance;
    }
}

tsz_status terrain_select(owner *owner, terrain_mirror *mirror, const frame *frame, const terrain_view *view)
{
    part_grid grid = detail_part_grid(mirror->desc.resolution);
    size_t parts = (size_t)mirror->atlas.capacity * grid.count * grid.count;
    TRY(ARRAY_RESERVE(owner, &mirror->seen, parts));
    TRY(ARRAY_RESIZE(owner, &mirror->levels, parts));
    TRY(ARRAY_RESERVE(owner, &mirror->instances, parts));
    selector selector = {
        .mirror = mirror,
        .view = view,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .center = {view->center[0] - view->anchor[0], 0, view->center[1] - view->anchor[2]},
        .least_w_per_unit = least_w_per_unit(frame),
        .error_per_w = mirror->desc.pixel_error / pixels_per_rise(frame),
        .cell = mirror->desc.chunk_size / mirror->desc.resolution,
        .grid = grid,
    };
    for (int column = 0; column < 4; column++) {
        const double *clip = view->anchor_to_clip + 4 * column;
        selector.clip_w[column] = clip[3];
        for (int side = 0; side < 4; side++) {
            selector.sides[side][column] = (side % 2 ? clip[side / 2] : -clip[side / 2]) - clip[3];
        }
    }
    find_seen(&selector, mirror);
    make_instances(&selector, mirror);
    return TSZ_OK;
}
