// Chooses the chunks of a view, and the level of each and of its edges.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "render/terrain/mirror.h"
#include "terrain/detail.h"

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
    return view;
}

// Positions are relative to the anchor.
typedef struct selector {
    const terrain_mirror *mirror;
    const terrain_view *view;
    double eye[3];
    double center[3];
    bool perspective;
    double error_per_unit; // world units allowed for each unit of distance, or in all without perspective
    uint32_t top_level;
} selector;

// Toward a corner of the picture a length looks larger than its distance suggests. Allowing for the corner everywhere
// keeps the levels still while the camera turns.
static double corner_magnification(const frame *frame)
{
    double half_width = 0.5 * frame->view.viewport[2] / frame->pixels_per_unit;
    double half_height = 0.5 * frame->view.viewport[3] / frame->pixels_per_unit;
    return frame->perspective ? sqrt(1 + half_width * half_width + half_height * half_height) : 1;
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

static chunk_choice choose(const selector *selector, const chunk_slot *slot)
{
    const tsz_terrain_desc *desc = &selector->mirror->desc;
    bounds box = chunk_box(selector, slot->block);
    const double *eye = selector->eye;
    double distance = sqrt(squared_gap(&box, eye, 0) + squared_gap(&box, eye, 1) + squared_gap(&box, eye, 2));
    double cell = desc->chunk_size / desc->resolution;
    // A coarse edge bends the cells beside it, so those must lie beyond the distance too.
    double beyond = selector->perspective ? distance - desc->detail_distance - 2 * cell : 1;
    float allowed = beyond > 0 ? (float)(beyond * selector->error_per_unit) : 0;
    return (chunk_choice){slot, detail_choose_level(slot->block, selector->top_level, (float)cell, allowed),
                          (float)distance};
}

static int compare_choices(const void *a, const void *b)
{
    const chunk_choice *first = a;
    const chunk_choice *second = b;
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
        float level = neighbor ? choose(selector, neighbor).level : 0;
        instance.edge_levels[i] = level > choice->level ? level : choice->level;
    }
    return instance;
}

static void find_seen(const selector *selector, terrain_mirror *mirror)
{
    const chunk_table *chunks = &mirror->atlas.chunks;
    double reach = mirror->desc.view_distance;
    mirror->seen.count = 0;
    for (size_t i = 0; i < chunks->capacity; i++) {
        if (!chunks->slots[i].block) {
            continue;
        }
        bounds box = chunk_box(selector, chunks->slots[i].block);
        if (squared_gap(&box, selector->center, 0) + squared_gap(&box, selector->center, 2) < reach * reach &&
            frame_sees(selector->view->anchor_to_clip, &box)) {
            mirror->seen.items[mirror->seen.count++] = choose(selector, &chunks->slots[i]);
        }
    }
    qsort(mirror->seen.items, mirror->seen.count, sizeof(chunk_choice), compare_choices);
}

tsz_status terrain_select(owner *owner, terrain_mirror *mirror, const frame *frame, const terrain_view *view)
{
    TRY(ARRAY_RESERVE(owner, &mirror->seen, mirror->atlas.capacity));
    TRY(ARRAY_RESERVE(owner, &mirror->instances, mirror->atlas.capacity));
    selector selector = {
        .mirror = mirror,
        .view = view,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .center = {view->center[0] - view->anchor[0], 0, view->center[1] - view->anchor[2]},
        .perspective = frame->perspective,
        .error_per_unit = mirror->desc.pixel_error / (frame->pixels_per_unit * corner_magnification(frame)),
        .top_level = chunk_top_level(mirror->desc.resolution),
    };
    find_seen(&selector, mirror);
    for (size_t i = 0; i < mirror->seen.count; i++) {
        chunk_instance instance = make_instance(&selector, &mirror->seen.items[i]);
        chunk_instance *before = &mirror->instances.items[i];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what the buffer holds.
        mirror->instances_changed |= i >= mirror->instances.count || memcmp(before, &instance, sizeof instance) != 0;
        *before = instance;
    }
    mirror->instances.count = mirror->seen.count;
    return TSZ_OK;
}
