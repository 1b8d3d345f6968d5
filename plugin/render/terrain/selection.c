// Chooses the chunks of a view, and the level of each and of its edges.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/matrix.h"
#include "render/terrain/mirror.h"
#include "terrain/detail.h"

// A repeat of the grain that is smaller than this shows as a pattern, if at all.
#define LEAST_GRAIN_PIXELS 20
#define UNSEEN (-1.0f)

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
    uint32_t top_level;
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

// With a thousand boxes in a frame, planes are much cheaper than the eight corners of frame_sees.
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

static chunk_choice choose(const selector *selector, const chunk_slot *slot)
{
    const tsz_terrain_desc *desc = &selector->mirror->desc;
    bounds box = chunk_box(selector, slot->block);
    const double *eye = selector->eye;
    double distance = sqrt(squared_gap(&box, eye, 0) + squared_gap(&box, eye, 1) + squared_gap(&box, eye, 2));
    double cell = desc->chunk_size / desc->resolution;
    // A coarse edge bends the cells beside it, so those must lie beyond the distance of full detail too. From there
    // the allowance grows in over as much again.
    double full = desc->detail_distance + 2 * cell;
    double share = selector->least_w_per_unit == 0 || distance > 2 * full ? 1 : distance / full - 1;
    double w = least_in_box(selector->clip_w, &box);
    double seen_w = w > distance * selector->least_w_per_unit ? w : distance * selector->least_w_per_unit;
    float allowed = share > 0 ? (float)(share * seen_w * selector->error_per_w) : 0;
    float level = detail_choose_level(slot->block, selector->top_level, (float)cell, allowed);
    return (chunk_choice){slot, level, (float)distance, w < selector->view->fine_grain_end};
}

static int compare_choices(const void *a, const void *b)
{
    const chunk_choice *first = a;
    const chunk_choice *second = b;
    if (first->close != second->close) {
        return second->close - first->close;
    }
    if ((int)first->level != (int)second->level) {
        return (int)first->level - (int)second->level;
    }
    return (first->distance > second->distance) - (first->distance < second->distance);
}

// An edge takes the coarser of its chunks' levels: only those vertices are in both meshes.
static chunk_instance make_instance(const selector *selector, const chunk_choice *choice)
{
    static const chunk_key sides[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    const chunk_atlas *atlas = &selector->mirror->atlas;
    chunk_key key = choice->slot->key;
    chunk_key anchor = selector->view->anchor_key;
    uint32_t place[3];
    atlas_locate(atlas, choice->slot, place);
    chunk_instance instance = {
        .corner = {(float)((key.x - anchor.x) * atlas->resolution), (float)((key.z - anchor.z) * atlas->resolution)},
        .level = choice->level,
        .place = {(float)place[0], (float)place[1], (float)place[2]},
    };
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const chunk_slot *neighbor =
            chunk_table_find(&atlas->chunks, (chunk_key){key.x + sides[i].x, key.z + sides[i].z});
        float level = neighbor ? selector->mirror->levels.items[neighbor->number - 1] : 0;
        // An unseen neighbour counts too, or the edge would jump as it came into view.
        level = neighbor && level == UNSEEN ? choose(selector, neighbor).level : level;
        instance.edge_levels[i] = level > choice->level ? level : choice->level;
    }
    return instance;
}

static void find_seen(const selector *selector, terrain_mirror *mirror)
{
    const chunk_table *chunks = &mirror->atlas.chunks;
    mirror->seen.count = 0;
    for (size_t place = 0; place < mirror->atlas.capacity; place++) {
        mirror->levels.items[place] = UNSEEN;
    }
    for (size_t i = 0; i < chunks->capacity; i++) {
        if (!chunks->slots[i].block) {
            continue;
        }
        bounds box = chunk_box(selector, chunks->slots[i].block);
        if (is_seen(selector, &box)) {
            chunk_choice choice = choose(selector, &chunks->slots[i]);
            mirror->seen.items[mirror->seen.count++] = choice;
            mirror->levels.items[chunks->slots[i].number - 1] = choice.level;
        }
    }
    qsort(mirror->seen.items, mirror->seen.count, sizeof(chunk_choice), compare_choices);
}

tsz_status terrain_select(owner *owner, terrain_mirror *mirror, const frame *frame, const terrain_view *view)
{
    TRY(ARRAY_RESERVE(owner, &mirror->seen, mirror->atlas.capacity));
    TRY(ARRAY_RESERVE(owner, &mirror->levels, mirror->atlas.capacity));
    TRY(ARRAY_RESERVE(owner, &mirror->instances, mirror->atlas.capacity));
    selector selector = {
        .mirror = mirror,
        .view = view,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .center = {view->center[0] - view->anchor[0], 0, view->center[1] - view->anchor[2]},
        .least_w_per_unit = least_w_per_unit(frame),
        .error_per_w = mirror->desc.pixel_error / pixels_per_rise(frame),
        .top_level = chunk_top_level(mirror->desc.resolution),
    };
    for (int column = 0; column < 4; column++) {
        const double *clip = view->anchor_to_clip + 4 * column;
        selector.clip_w[column] = clip[3];
        for (int side = 0; side < 4; side++) {
            selector.sides[side][column] = (side % 2 ? clip[side / 2] : -clip[side / 2]) - clip[3];
        }
    }
    find_seen(&selector, mirror);
    mirror->close_count = 0;
    for (size_t i = 0; i < mirror->seen.count; i++) {
        chunk_instance instance = make_instance(&selector, &mirror->seen.items[i]);
        chunk_instance *before = &mirror->instances.items[i];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what the buffer holds.
        mirror->instances_changed |= i >= mirror->instances.count || memcmp(before, &instance, sizeof instance) != 0;
        *before = instance;
        mirror->close_count += mirror->seen.items[i].close;
    }
    mirror->instances.count = mirror->seen.count;
    return TSZ_OK;
}
