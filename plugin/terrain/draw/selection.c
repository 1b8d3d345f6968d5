// Chooses the patches that a view sees, and the LOD and the batch of each.
//
// Chunks are culled first, and then the patches of those that the frustum cuts. A patch takes the coarsest level whose
// measured error, seen from its nearest point, stays within `pixel_error`. The visible patches are then sorted into
// the instance buffer, each with the levels of its four edges.
#include <math.h>
#include <string.h>

#include "base/processor.h"
#include "terrain/draw/mirror.h"

// Patches of one level are drawn in rings of distance, so that near ones hide far ones before those are shaded.
enum { RINGS = 32, BATCH_RANKS = LOD_LIMIT * RINGS, RANKS = BATCH_COUNT * BATCH_RANKS };

// Up to this rise over run, terrain.frag projects the grain from above alone.
#define STEEPEST_GENTLE 1.0f
// A page is seen from above, so on steeper ground its texels would be stretched too far.
#define STEEPEST_CACHED 1.5f
// At a patch's nearest point and on its steepest slope; elsewhere there are more.
#define TEXELS_PER_PIXEL 0.75

// Positions are relative to the anchor.
typedef struct selector {
    gl_device *device;
    page_cache *pages;
    tier_mirror *tier;
    uint32_t tier_number;
    const terrain_view *view;
    double eye[3];
    double center[3];
    double minus_clip_w[4]; // as a plane
    double rings_per_unit;
    double cell;
    patch_grid grid;
} selector;

static inline bounds chunk_bounds(const selector *selector, const atlas_slot *slot)
{
    double size = selector->tier->atlas.layout.size;
    double x = (double)(slot->key.x - selector->view->anchor_key.x) * size;
    double z = (double)(slot->key.z - selector->view->anchor_key.z) * size;
    return (bounds){{x, slot->lowest, z}, {x + size, slot->highest, z + size}};
}

static inline bounds patch_bounds(const selector *selector, const bounds *chunk, const lod_patch *patch,
                                  uint32_t column, uint32_t row)
{
    double step = selector->grid.cells * selector->cell;
    double x = chunk->minimum[0] + column * step;
    double z = chunk->minimum[2] + row * step;
    return (bounds){{x, patch->lowest, z},
                    {x + selector->cell * lod_patch_cells(selector->grid, column), patch->highest,
                     z + selector->cell * lod_patch_cells(selector->grid, row)}};
}

// From a point along one axis.
static inline double squared_gap(const bounds *to, const double point[3], int axis)
{
    double before = to->minimum[axis] - point[axis];
    double after = point[axis] - to->maximum[axis];
    double gap = before > after ? before : after;
    gap = 0.5 * (gap + fabs(gap));
    return gap * gap;
}

// The square of the horizontal distance from the player to a box's farthest corner.
static inline double squared_span(const selector *selector, const bounds *box)
{
    double x = fabs(box->minimum[0] + box->maximum[0] - 2 * selector->center[0]) + box->maximum[0] - box->minimum[0];
    double z = fabs(box->minimum[2] + box->maximum[2] - 2 * selector->center[2]) + box->maximum[2] - box->minimum[2];
    return 0.25 * (x * x + z * z);
}

static inline bool is_in_reach(const selector *selector, const bounds *box)
{
    const double *reach = selector->view->reach;
    return squared_gap(box, selector->center, 0) + squared_gap(box, selector->center, 2) < reach[1] * reach[1] &&
           (reach[0] == 0 || squared_span(selector, box) > reach[0] * reach[0]);
}

static inline bool is_before_fog(const selector *selector, const bounds *box)
{
    return squared_span(selector, box) <= selector->view->fog_reach * selector->view->fog_reach;
}

// How near a patch comes to the eye.
typedef struct patch_depth {
    double distance;
    double clip_w; // of its part within the picture
} patch_depth;

static inline patch_depth measure_depth(const selector *selector, const bounds *box)
{
    const double *eye = selector->eye;
    double distance = sqrt(squared_gap(box, eye, 0) + squared_gap(box, eye, 1) + squared_gap(box, eye, 2));
    double w = -bounds_most_in_plane(box, selector->minus_clip_w, (const double[3]){0});
    double least_w = distance * selector->view->least_w_per_unit;
    return (patch_depth){distance, w > least_w ? w : least_w};
}

static inline float choose_lod(const selector *selector, const lod_patch *patch, const bounds *box, patch_depth depth)
{
    // A coarse edge bends the cells beside it, so those must lie beyond the distance of full detail too. From there
    // the allowance grows in over as much again.
    double full = selector->view->detail_distance + 2 * selector->cell;
    double share = selector->view->least_w_per_unit == 0 || depth.distance > 2 * full ? 1 : depth.distance / full - 1;
    if (selector->tier_number > 0) {
        share *= far_error_scale(selector->view,
                                 sqrt(squared_gap(box, selector->center, 0) + squared_gap(box, selector->center, 2)));
    }
    float allowed = share > 0 ? (float)(share * depth.clip_w * selector->view->error_per_w) : 0;
    return lod_choose_level(patch, selector->grid.top_level, allowed);
}

// The smallest page with about a texel for each pixel, or PAGE_SIZES. Ground that is seen at a slant needs fewer.
static inline uint32_t choose_page_size(const selector *selector, const lod_patch *patch, patch_depth depth)
{
    double drop = greater((float)(selector->eye[1] - patch->lowest), (float)(patch->highest - selector->eye[1]));
    double facing = selector->view->least_w_per_unit > 0 ? drop / depth.distance + patch->slope : 1;
    double pixels = (selector->grid.cells + 1) * selector->view->pixels_per_cell / depth.clip_w;
    double texels = TEXELS_PER_PIXEL * pixels * (facing < 1 ? facing : 1);
    uint32_t size = 0;
    for (uint32_t i = 0; i < PAGE_SIZES; i++) {
        size += texels > (double)(SMALLEST_PAGE << i);
    }
    return size;
}

static inline void list_patch(const selector *selector, visible_patch patch, uint32_t batch, uint32_t level,
                              uint32_t ring)
{
    patch.rank = (uint16_t)(batch * BATCH_RANKS + level * RINGS + ring);
    selector->tier->visible.items[selector->tier->visible.count++] = patch;
}

// Gives a patch a page if it can have one, and lists it for baking if that is new.
static inline bool find_page(const selector *selector, const atlas_slot *slot, uint32_t size, visible_patch *patch)
{
    page_key key = {selector->view->page_material, slot->upload,
                    selector->tier_number << 16 | (uint32_t)patch->at[1] << 8 | patch->at[0]};
    if (size == PAGE_SIZES || !page_cache_find(selector->device, selector->pages, size, key, &patch->page)) {
        return false;
    }
    if (!selector->pages->pools[size].pages.items[patch->page].baked) {
        list_patch(selector, *patch, BATCH_DEPTH - 1 - size, 0, 0);
    }
    return true;
}

static inline uint32_t choose_batch(const selector *selector, const lod_patch *patch, const bounds *box,
                                    patch_depth depth, visible_patch *listed)
{
    const terrain_view *view = selector->view;
    const atlas_slot *slot = &selector->tier->atlas.slots.items[listed->slot];
    if (ground_maps_has_holes(&selector->tier->atlas.maps, listed->slot)) {
        return BATCH_HOLED;
    }
    if (depth.clip_w < view->grain_ends[1]) {
        return BATCH_UNDERFOOT;
    }
    bool is_far = depth.clip_w >= view->grain_ends[0];
    if (is_far && view->page_material && patch->slope <= STEEPEST_CACHED) {
        uint32_t size = choose_page_size(selector, patch, depth);
        if (find_page(selector, slot, size, listed)) {
            return BATCH_FAR - 1 - size;
        }
    }
    bool is_sunlit = slot->highest_horizons[view->sun_direction % HORIZON_CHANNELS] < view->lit_horizon &&
                     slot->highest_horizons[(view->sun_direction + 1) % HORIZON_CHANNELS] < view->lit_horizon;
    bool gentle = patch->slope <= STEEPEST_GENTLE && is_sunlit && is_before_fog(selector, box);
    if (is_far) {
        return gentle ? BATCH_FAR_GENTLE : BATCH_FAR;
    }
    return gentle ? BATCH_NEAR_GENTLE : BATCH_NEAR;
}

static inline float *levels_of(const selector *selector, uint32_t index)
{
    return selector->tier->levels.items + (size_t)index * selector->grid.count * selector->grid.count;
}

// Finds the levels of all of a chunk's patches, and lists those that are visible. An unseen patch has a level too, or
// an edge would jump as its neighbour came into view.
static void choose_lods(const selector *selector, uint32_t index, bool any_visible)
{
    tier_mirror *tier = selector->tier;
    const atlas_slot *slot = &tier->atlas.slots.items[index];
    const frustum *frustum = &selector->view->frustum;
    const lod_patch *patch = slot->chunk->patches;
    float *level = levels_of(selector, index);
    bounds whole = chunk_bounds(selector, slot);
    bool all_in_frustum = any_visible && frustum_contains_box(frustum, &whole);
    for (uint32_t row = 0; row < selector->grid.count; row++) {
        for (uint32_t column = 0; column < selector->grid.count; column++, patch++, level++) {
            bounds box = patch_bounds(selector, &whole, patch, column, row);
            patch_depth depth = measure_depth(selector, &box);
            *level = choose_lod(selector, patch, &box, depth);
            if (any_visible && is_in_reach(selector, &box) && (all_in_frustum || frustum_meets_box(frustum, &box, 0))) {
                visible_patch listed = {.slot = index, .at = {(uint8_t)column, (uint8_t)row}};
                uint32_t batch = choose_batch(selector, patch, &box, depth, &listed);
                double ring = depth.distance * selector->rings_per_unit;
                list_patch(selector, listed, batch, (uint32_t)*level, (uint32_t)(ring < RINGS - 1 ? ring : RINGS - 1));
            }
        }
    }
    tier->has_lods.items[index] = true;
}

static void cull_chunks(const selector *selector)
{
    tier_mirror *tier = selector->tier;
    const chunk_atlas *atlas = &tier->atlas;
    tier->visible.count = 0;
    // The visible chunks are marked first, and their patches fetched meanwhile.
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        const atlas_slot *slot = &atlas->slots.items[i];
        bounds whole = chunk_bounds(selector, slot);
        tier->has_lods.items[i] = slot->chunk && !slot->is_void &&
                                  frustum_meets_box(&selector->view->frustum, &whole, 0) &&
                                  is_in_reach(selector, &whole);
        if (tier->has_lods.items[i]) {
            PREFETCH(slot->chunk);
            PREFETCH((const lod_patch *)(slot->chunk + 1) + 2);
        }
    }
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        if (tier->has_lods.items[i] && selector->view->has_shadows) {
            atlas_update_horizons(selector->device, &tier->atlas, i, selector->view->sun_direction);
        }
        if (tier->has_lods.items[i]) {
            choose_lods(selector, i, true);
        }
    }
}

// What the patches of one chunk share.
typedef struct neighborhood {
    float corner[2];
    float slot[3];
    const float *levels;
    const float *beside[CHUNK_SIDES]; // where there is no chunk, null
} neighborhood;

static neighborhood find_neighborhood(const selector *selector, uint32_t index)
{
    const chunk_atlas *atlas = &selector->tier->atlas;
    const atlas_slot *slot = &atlas->slots.items[index];
    chunk_key anchor = selector->view->anchor_key;
    uint32_t at[3];
    atlas_locate(atlas, index, at);
    neighborhood found = {
        .corner = {(float)((slot->key.x - anchor.x) * atlas->layout.resolution),
                   (float)((slot->key.z - anchor.z) * atlas->layout.resolution)},
        .slot = {(float)at[0], (float)at[1], (float)at[2]},
        .levels = levels_of(selector, index),
    };
    for (int side = 0; side < CHUNK_SIDES; side++) {
        uint32_t number = slot->beside[side];
        if (number && !selector->tier->has_lods.items[number - 1]) {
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
static inline void make_instance(patch_grid grid, const neighborhood *around, const visible_patch *patch,
                                 patch_instance *made)
{
    const uint8_t *at = patch->at;
    size_t row = grid.count;
    size_t last = row - 1;
    size_t own = at[1] * row + at[0];
    float level = around->levels[own];
    *made = (patch_instance){
        .corner = {around->corner[0], around->corner[1]},
        .start = {(float)(at[0] * grid.cells), (float)(at[1] * grid.cells)},
        .slot = {around->slot[0], around->slot[1], around->slot[2]},
        .level = level,
        .page = (float)patch->page,
        .edge_levels = {greater(level, level_beside(around, 0, at[0] > 0, own - 1, own + last)),
                        greater(level, level_beside(around, 1, at[1] > 0, own - row, own + last * row)),
                        greater(level, level_beside(around, 2, at[0] < last, own + 1, own - last)),
                        greater(level, level_beside(around, 3, at[1] < last, own + row, own - last * row))},
    };
}

// A counting sort: qsort would take as long as all the rest, and may allocate.
static void make_instances(const selector *selector)
{
    tier_mirror *tier = selector->tier;
    uint32_t next[RANKS + 1] = {0};
    for (size_t i = 0; i < tier->visible.count; i++) {
        next[tier->visible.items[i].rank + 1]++;
    }
    for (size_t rank = 1; rank <= RANKS; rank++) {
        next[rank] += next[rank - 1];
    }
    for (size_t batch = 0; batch <= BATCH_COUNT; batch++) {
        tier->first_instance[batch] = next[batch * BATCH_RANKS];
    }
    tier->instances.count = tier->visible.count;
    const visible_patch *end = ARRAY_END(&tier->visible);
    for (const visible_patch *choice = tier->visible.items; choice < end;) {
        uint32_t index = choice->slot;
        neighborhood around = find_neighborhood(selector, index);
        for (; choice < end && choice->slot == index; choice++) {
            make_instance(selector->grid, &around, choice, &tier->instances.items[next[choice->rank]++]);
        }
    }
}

tsz_status terrain_select(const terrain_draw *draw)
{
    gl_device *device = draw->context->device;
    page_cache *pages = &draw->state->pages;
    tier_mirror *tier = draw->tier;
    const terrain_view *view = &draw->view;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a view has no padding, and equal bytes choose alike.
    if (memcmp(&tier->selected_view, view, sizeof *view) == 0) {
        return TSZ_OK;
    }
    patch_grid grid = lod_patch_grid(tier->atlas.layout.resolution);
    size_t patches = tier->atlas.slots.count * grid.count * grid.count;
    size_t entries = patches; // one that is to be baked is listed twice
    for (uint32_t size = 0; size < PAGE_SIZES; size++) {
        entries += (size_t)page_cache_columns(size) * page_cache_columns(size);
    }
    entries = entries < 2 * patches ? entries : 2 * patches;
    TRY(ARRAY_RESERVE(device->owner, &tier->visible, entries));
    TRY(ARRAY_RESERVE(device->owner, &tier->levels, patches));
    TRY(ARRAY_RESERVE(device->owner, &tier->has_lods, tier->atlas.slots.count));
    TRY(ARRAY_RESERVE(device->owner, &tier->instances, entries));
    selector selector = {
        .device = device,
        .pages = pages,
        .tier = tier,
        .tier_number = (uint32_t)(tier - draw->mirror->tiers),
        .view = view,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .center = {view->center[0] - view->anchor[0], 0, view->center[1] - view->anchor[2]},
        .cell = tier->atlas.layout.size / tier->atlas.layout.resolution,
        .rings_per_unit = RINGS / view->reach[1],
        .grid = grid,
    };
    for (int column = 0; column < 4; column++) {
        selector.minus_clip_w[column] = -view->anchor_to_clip[4 * column + 3];
    }
    cull_chunks(&selector);
    make_instances(&selector);
    tier->selected_view = *view;
    tier->selected_view.page_evictions = pages->evictions;
    tier->instances_changed = tier->has_new_pages = true;
    return TSZ_OK;
}
