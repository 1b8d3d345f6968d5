// Chooses the patches of chunks that a view sees, and the level of each and of its edges.
#include <math.h>
#include <string.h>

#include "base/processor.h"
#include "terrain/draw/mirror.h"

// Patches of one level are drawn in rings of distance, so that near ones hide far ones before those are shaded.
enum { RINGS = 32, CLOSE_RANKS = LOD_LIMIT * RINGS, RANKS = 2 * CLOSE_RANKS };

// Positions are relative to the anchor.
typedef struct selector {
    terrain_mirror *mirror;
    const terrain_view *view;
    double eye[3];
    double center[3];
    double clip_w[4];
    double frustum[4][4]; // of the view, positive outside
    double rings_per_unit;
    double cell;
    patch_grid grid;
} selector;

// A box by its middle, and half its size.
typedef struct box {
    double middle[3];
    double half[3];
} box;

static inline box chunk_aabb(const selector *selector, const atlas_slot *place)
{
    double size = selector->mirror->desc.chunk_size;
    double x = (double)(place->key.x - selector->view->anchor_key.x);
    double z = (double)(place->key.z - selector->view->anchor_key.z);
    return (box){{(x + 0.5) * size, 0.5 * ((double)place->highest + place->lowest), (z + 0.5) * size},
                 {0.5 * size, 0.5 * ((double)place->highest - place->lowest), 0.5 * size}};
}

static inline box patch_aabb(const selector *selector, const box *whole, const lod_patch *patch, uint32_t column,
                             uint32_t row)
{
    double step = selector->grid.cells * selector->cell;
    double half_x = 0.5 * selector->cell * lod_patch_cells(selector->grid, column);
    double half_z = 0.5 * selector->cell * lod_patch_cells(selector->grid, row);
    return (box){{whole->middle[0] - whole->half[0] + column * step + half_x,
                  0.5 * ((double)patch->highest + patch->lowest),
                  whole->middle[2] - whole->half[2] + row * step + half_z},
                 {half_x, 0.5 * ((double)patch->highest - patch->lowest), half_z}};
}

// Which of its values within a box a measure gives.
enum { LEAST = -1, GREATEST = 1 };

// From a point along one axis.
static inline double squared_gap(const box *to, const double point[3], int axis, double end)
{
    double gap = fabs(to->middle[axis] - point[axis]) + end * to->half[axis];
    gap = 0.5 * (gap + fabs(gap));
    return gap * gap;
}

static inline double plane_in_box(const double plane[4], const box *in, double end)
{
    double middle = plane[0] * in->middle[0] + plane[1] * in->middle[1] + plane[2] * in->middle[2] + plane[3];
    return middle + end * (fabs(plane[0]) * in->half[0] + fabs(plane[1]) * in->half[1] + fabs(plane[2]) * in->half[2]);
}

// With LEAST, whether any of the box is visible; with GREATEST, whether all of it is.
static inline bool is_visible(const selector *selector, const box *tested, double end)
{
    for (size_t side = 0; side < COUNT_OF(selector->frustum); side++) {
        if (plane_in_box(selector->frustum[side], tested, end) > 0) {
            return false;
        }
    }
    double reach = selector->view->reach;
    return squared_gap(tested, selector->center, 0, end) + squared_gap(tested, selector->center, 2, end) <
           reach * reach;
}

// Returns the patch's level.
static inline float choose_lod(const selector *selector, const lod_patch *patch, const box *around, uint16_t *rank)
{
    const double *eye = selector->eye;
    double distance = sqrt(squared_gap(around, eye, 0, LEAST) + squared_gap(around, eye, 1, LEAST) +
                           squared_gap(around, eye, 2, LEAST));
    // A coarse edge bends the cells beside it, so those must lie beyond the distance of full detail too. From there
    // the allowance grows in over as much again.
    double full = selector->view->detail_distance + 2 * selector->cell;
    double share = selector->view->least_w_per_unit == 0 || distance > 2 * full ? 1 : distance / full - 1;
    double w = plane_in_box(selector->clip_w, around, LEAST);
    double seen_w = w > distance * selector->view->least_w_per_unit ? w : distance * selector->view->least_w_per_unit;
    float allowed = share > 0 ? (float)(share * seen_w * selector->view->error_per_w) : 0;
    float level = lod_choose_level(patch, selector->grid.top_level, allowed);
    double ring = distance * selector->rings_per_unit;
    *rank = (uint16_t)((w < selector->view->fine_grain_end ? 0 : CLOSE_RANKS) + (int)level * RINGS +
                       (int)(ring < RINGS - 1 ? ring : RINGS - 1));
    return level;
}

static inline float *levels_of(const selector *selector, uint32_t index)
{
    return selector->mirror->levels.items + (size_t)index * selector->grid.count * selector->grid.count;
}

// Finds the levels of all of a chunk's patches, and lists those that are visible. An unseen patch has a level too, or
// an edge would jump as its neighbour came into view.
static void choose_lods(const selector *selector, uint32_t index, bool any_visible)
{
    terrain_mirror *mirror = selector->mirror;
    const atlas_slot *place = &mirror->atlas.slots.items[index];
    const lod_patch *patch = place->chunk->patches;
    float *level = levels_of(selector, index);
    box whole = chunk_aabb(selector, place);
    bool all_visible = any_visible && is_visible(selector, &whole, GREATEST);
    for (uint32_t row = 0; row < selector->grid.count; row++) {
        for (uint32_t column = 0; column < selector->grid.count; column++, patch++, level++) {
            box around = patch_aabb(selector, &whole, patch, column, row);
            uint16_t rank;
            *level = choose_lod(selector, patch, &around, &rank);
            if (all_visible || (any_visible && is_visible(selector, &around, LEAST))) {
                mirror->visible.items[mirror->visible.count++] =
                    (visible_patch){index, {(uint8_t)column, (uint8_t)row}, rank};
            }
        }
    }
    mirror->has_lods.items[index] = true;
}

static void cull_chunks(const selector *selector)
{
    terrain_mirror *mirror = selector->mirror;
    const chunk_atlas *atlas = &mirror->atlas;
    mirror->visible.count = 0;
    // The seen chunks are marked first, and their patches fetched meanwhile.
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        const atlas_slot *place = &atlas->slots.items[i];
        box whole = chunk_aabb(selector, place);
        mirror->has_lods.items[i] = place->chunk && is_visible(selector, &whole, LEAST);
        if (mirror->has_lods.items[i]) {
            PREFETCH(place->chunk);
            PREFETCH((const lod_patch *)(place->chunk + 1) + 2);
        }
    }
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        if (mirror->has_lods.items[i]) {
            choose_lods(selector, i, true);
        }
    }
}

// What the patches of one chunk share.
typedef struct neighborhood {
    float corner[2];
    float place[3];
    const float *levels;
    const float *beside[CHUNK_SIDES]; // where there is no chunk, null
} neighborhood;

static neighborhood find_neighborhood(const selector *selector, uint32_t index)
{
    const chunk_atlas *atlas = &selector->mirror->atlas;
    const atlas_slot *place = &atlas->slots.items[index];
    chunk_key anchor = selector->view->anchor_key;
    uint32_t at[3];
    atlas_locate(atlas, index, at);
    neighborhood found = {
        .corner = {(float)((place->key.x - anchor.x) * atlas->resolution),
                   (float)((place->key.z - anchor.z) * atlas->resolution)},
        .place = {(float)at[0], (float)at[1], (float)at[2]},
        .levels = levels_of(selector, index),
    };
    for (int side = 0; side < CHUNK_SIDES; side++) {
        uint32_t number = place->beside[side];
        if (number && !selector->mirror->has_lods.items[number - 1]) {
            choose_lods(selector, number - 1, false);
        }
        found.beside[side] = number ? levels_of(selector, number - 1) : NULL;
    }
    return found;
}

static inline float level_beside(const neighborhood *around, int side, bool within, size_t inner, size_t outer)
{
    return within ? around->levels[inner] : around->beside[side] ? around->beside[side][outer] : 0;
}

// An edge takes the coarser of its patches' levels: only those vertices are in both meshes.
static inline void make_instance(patch_grid grid, const neighborhood *around, const uint8_t at[2], patch_instance *made)
{
    size_t row = grid.count;
    size_t last = row - 1;
    size_t own = at[1] * row + at[0];
    float level = around->levels[own];
    *made = (patch_instance){
        .corner = {around->corner[0], around->corner[1]},
        .start = {(float)(at[0] * grid.cells), (float)(at[1] * grid.cells)},
        .place = {around->place[0], around->place[1], around->place[2]},
        .level = level,
        .edge_levels = {greater(level, level_beside(around, 0, at[0] > 0, own - 1, own + last)),
                        greater(level, level_beside(around, 1, at[1] > 0, own - row, own + last * row)),
                        greater(level, level_beside(around, 2, at[0] < last, own + 1, own - last)),
                        greater(level, level_beside(around, 3, at[1] < last, own + row, own - last * row))},
    };
}

// A counting sort: qsort would take as long as all the rest, and may allocate.
static void make_instances(const selector *selector)
{
    terrain_mirror *mirror = selector->mirror;
    uint32_t next[RANKS + 1] = {0};
    for (size_t i = 0; i < mirror->visible.count; i++) {
        next[mirror->visible.items[i].rank + 1]++;
    }
    for (size_t rank = 1; rank <= RANKS; rank++) {
        next[rank] += next[rank - 1];
    }
    mirror->close_count = next[CLOSE_RANKS];
    mirror->instances.count = mirror->visible.count;
    const visible_patch *end = mirror->visible.items + mirror->visible.count;
    for (const visible_patch *choice = mirror->visible.items; choice < end;) {
        uint32_t index = choice->place;
        neighborhood around = find_neighborhood(selector, index);
        for (; choice < end && choice->place == index; choice++) {
            make_instance(selector->grid, &around, choice->at, &mirror->instances.items[next[choice->rank]++]);
        }
    }
}

tsz_status terrain_select(owner *owner, terrain_mirror *mirror, const terrain_view *view)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a view has no padding, and equal bytes choose alike.
    if (memcmp(&mirror->selected_view, view, sizeof *view) == 0) {
        return TSZ_OK;
    }
    patch_grid grid = lod_patch_grid(mirror->desc.resolution);
    size_t patches = mirror->atlas.slots.count * grid.count * grid.count;
    TRY(ARRAY_RESERVE(owner, &mirror->visible, patches));
    TRY(ARRAY_RESERVE(owner, &mirror->levels, patches));
    TRY(ARRAY_RESERVE(owner, &mirror->has_lods, mirror->atlas.slots.count));
    TRY(ARRAY_RESERVE(owner, &mirror->instances, patches));
    selector selector = {
        .mirror = mirror,
        .view = view,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .center = {view->center[0] - view->anchor[0], 0, view->center[1] - view->anchor[2]},
        .cell = mirror->desc.chunk_size / mirror->desc.resolution,
        .rings_per_unit = RINGS / view->reach,
        .grid = grid,
    };
    for (int column = 0; column < 4; column++) {
        const double *clip = view->anchor_to_clip + 4 * column;
        selector.clip_w[column] = clip[3];
        for (int side = 0; side < 4; side++) {
            selector.frustum[side][column] = (side % 2 ? clip[side / 2] : -clip[side / 2]) - clip[3];
        }
    }
    cull_chunks(&selector);
    make_instances(&selector);
    mirror->selected_view = *view;
    mirror->instances_changed = true;
    return TSZ_OK;
}
