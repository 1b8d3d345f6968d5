// Chooses the instances that a view draws, and their LODs. scatter.h gives an overview.
//
// The vertex shaders work out each instance's thinning and its fade between LODs again, so this only has to leave out
// none that shows. Positions count from the anchor.
#include <math.h>
#include <stdlib.h>

#include "terrain/draw/mirror.h"

// The sine of the lowest sun that scatter_instance.glsl lengthens shadows for.
#define LOWEST_SUN 0.2
// Tiles are kept this much farther than they are drawn.
#define KEEP_MARGIN 1.2

static double square(double value)
{
    return value * value;
}

bool scatter_find_meshes(const render_context *context, scatter_entry *entry)
{
    const tsz_mesh handles[SCATTER_MESHES] = {entry->desc.mesh, entry->desc.lod_1, entry->desc.lod_2};
    for (int lod = 0; lod < SCATTER_MESHES; lod++) {
        entry->meshes[lod] = handles[0] && handles[lod] ? render_find_mirror(context, handles[lod]) : NULL;
    }
    if (!entry->meshes[0]) {
        return false;
    }
    const mesh_geometry *geometry = entry->meshes[0]->geometry;
    if (entry->measured != handles[0]) {
        double widest = 0;
        for (uint32_t i = 0; i < geometry->index_count; i++) {
            const float *position = geometry->vertices[geometry->indices[i]].position;
            widest = fmax(widest, square(position[0]) + square(position[2]));
        }
        entry->shape = (scatter_shape){sqrt(widest), geometry->box.minimum[1], geometry->box.maximum[1]};
        entry->measured = handles[0];
    }
    entry->size = scatter_usual_size(&entry->desc, &geometry->box);
    entry->distance = scatter_distance(&entry->desc, &geometry->box);
    return entry->size > 0;
}

// A LOD that is not used starts where the next does. Under a parallel projection all have the eye's distance of 0.
static void plan_lods(const frame *frame, scatter_entry *entry)
{
    const tsz_terrain_scatter_desc *desc = &entry->desc;
    const double pixels[SCATTER_LODS] = {0, entry->meshes[1] ? desc->lod_pixels[0] : 0,
                                         entry->meshes[2] ? desc->lod_pixels[1] : 0, desc->impostor_pixels};
    double size = entry->size * frame->pixels_per_unit;
    double *starts = entry->lod_starts;
    starts[SCATTER_LODS] = INFINITY;
    for (int lod = SCATTER_LODS - 1; lod > 0; lod--) {
        double start = frame->perspective && pixels[lod] > 0 ? size / pixels[lod] : size < pixels[lod] ? 0 : INFINITY;
        starts[lod] = fmin(start, starts[lod + 1]);
    }
    starts[0] = 0;
}

// What stays the same for all tiles of an entry.
typedef struct selection {
    const terrain_draw *draw;
    scatter_entry *entry;
    double eye[3];
    double player[2];
    double chunk_reach;
    bool casts;
    double reach;  // of an instance, around its foot
    double radius; // the same, in x and z
    bounds spread; // what an instance and its shadow take up around its foot
    uint32_t anchor_place[2];
    float units_per_place;
    float nearest[SCATTER_LODS]; // the squares of the eye's distances between which each LOD shows
    float farthest[SCATTER_LODS];
    float near_shadows;
} selection;

static selection start_selection(const terrain_draw *draw, scatter_entry *entry)
{
    const terrain_view *view = &draw->view;
    const tsz_terrain_desc *terrain = &draw->mirror->desc;
    const tsz_terrain_scatter_desc *desc = &entry->desc;
    selection made = {
        .draw = draw,
        .entry = entry,
        .eye = {view->eye[0] - view->anchor[0], view->eye[1], view->eye[2] - view->anchor[2]},
        .player = {view->center[0] - view->anchor[0], view->center[1] - view->anchor[2]},
        .chunk_reach = terrain_chunk_reach(terrain),
        .casts = desc->shadow > 0 && !(draw->frame->view.flags & TSZ_VIEW_DEPTH_ONLY),
        .anchor_place = {(uint32_t)view->anchor_key.x * PLACES_IN_CHUNK,
                         (uint32_t)view->anchor_key.z * PLACES_IN_CHUNK},
        .units_per_place = (float)(terrain->chunk_size / PLACES_IN_CHUNK),
        .near_shadows = (float)square(NEAR_SHADOW_SIZES * entry->size),
    };
    double scale = fmaxf(desc->sizes[0], desc->sizes[1]);
    double height = scale * fmax(entry->shape.top, -entry->shape.bottom);
    double bend = 1.3 * desc->sway * hypotf(terrain->wind[0], terrain->wind[1]);
    made.radius = scale * entry->shape.radius + height * (desc->lean + bend);
    made.reach = hypot(made.radius, height);
    made.spread = (bounds){{-made.radius, -made.reach, -made.radius}, {made.radius, made.reach, made.radius}};
    const float *sun = terrain->sun_direction;
    double run = hypotf(sun[0], sun[2]);
    for (int axis = 0; axis < 3 && made.casts; axis += 2) {
        // Twice the length on level ground, since shadows run on down a slope.
        double shadow = -sun[axis] * height / fmax(0.5 * sun[1], LOWEST_SUN * run + 1e-30);
        made.spread.minimum[axis] += fmin(shadow, 0) - 0.5 * made.radius;
        made.spread.maximum[axis] += fmax(shadow, 0) + 0.5 * made.radius;
    }
    for (int lod = 0; lod < SCATTER_LODS; lod++) {
        bool is_used = entry->lod_starts[lod] < entry->lod_starts[lod + 1];
        made.nearest[lod] = is_used ? (float)square(entry->lod_starts[lod] * (1 - 1.01 * LOD_BAND)) : INFINITY;
        made.farthest[lod] = (float)square(entry->lod_starts[lod + 1] * (1 + 1.01 * LOD_BAND));
    }
    return made;
}

static bool is_in_sight(const selection *selection, const float foot[3])
{
    const frustum *frustum = &selection->draw->view.frustum;
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        double inward = frustum->planes[i][3] + selection->reach;
        for (int axis = 0; axis < 3; axis++) {
            inward += frustum->planes[i][axis] * (foot[axis] - frustum->origin[axis]);
        }
        if (inward < 0) {
            return false;
        }
    }
    return true;
}

static void add_to_bin(scatter_entry *entry, int bin, const scatter_instance *instance)
{
    entry->bins[bin].items[entry->bins[bin].count++] = *instance;
}

static tsz_status sort_into_bins(const selection *selection, const scatter_instance *instances, size_t count)
{
    scatter_entry *entry = selection->entry;
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        TRY(ARRAY_RESERVE(selection->draw->context->owner, &entry->bins[bin], entry->bins[bin].count + count));
    }
    float perspective = selection->draw->frame->perspective ? 1 : 0;
    const float eye[3] = {(float)selection->eye[0], (float)selection->eye[1], (float)selection->eye[2]};
    for (const scatter_instance *at = instances; at < instances + count; at++) {
        const float foot[3] = {
            (float)(int32_t)(at->place[0] - selection->anchor_place[0]) * selection->units_per_place, at->height,
            (float)(int32_t)(at->place[1] - selection->anchor_place[1]) * selection->units_per_place};
        const float away[3] = {foot[0] - eye[0], foot[1] - eye[1], foot[2] - eye[2]};
        float squared = perspective * (away[0] * away[0] + away[1] * away[1] + away[2] * away[2]);
        if (selection->casts) {
            add_to_bin(entry, squared < selection->near_shadows ? BIN_NEAR_SHADOWS : BIN_FAR_SHADOWS, at);
        }
        if (is_in_sight(selection, foot)) {
            for (int lod = 0; lod < SCATTER_LODS; lod++) {
                if (squared >= selection->nearest[lod] && squared <= selection->farthest[lod]) {
                    add_to_bin(entry, lod, at);
                }
            }
        }
    }
    return TSZ_OK;
}

static double gap(double position, const bounds *box, int axis)
{
    double before = box->minimum[axis] - position;
    double after = position - box->maximum[axis];
    return before > 0 ? before : after > 0 ? after : 0;
}

static double level_distance(const bounds *box, double x, double z)
{
    return sqrt(square(gap(x, box, 0)) + square(gap(z, box, 2)));
}

static bool spread_is_in_sight(const frustum *frustum, const bounds *feet, const bounds *spread)
{
    bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.minimum[axis] = feet->minimum[axis] + spread->minimum[axis];
        box.maximum[axis] = feet->maximum[axis] + spread->maximum[axis];
    }
    return frustum_meets_box(frustum, &box, 0);
}

static bounds chunk_box(const terrain_draw *draw, const atlas_slot *chunk)
{
    double size = draw->mirror->desc.chunk_size;
    double x = (double)(chunk->key.x - draw->view.anchor_key.x) * size;
    double z = (double)(chunk->key.z - draw->view.anchor_key.z) * size;
    return (bounds){{x, chunk->lowest, z}, {x + size, chunk->highest, z + size}};
}

static tsz_status select_tile(const selection *selection, uint32_t slot, const uint32_t part[2], const bounds *box)
{
    const terrain_draw *draw = selection->draw;
    scatter_entry *entry = selection->entry;
    const double *eye = selection->eye;
    bool perspective = draw->frame->perspective;
    double from_player = level_distance(box, selection->player[0], selection->player[1]);
    double from_eye = sqrt(square(gap(eye[0], box, 0)) + square(gap(eye[1], box, 1)) + square(gap(eye[2], box, 2)));
    double far = fmax((perspective ? from_eye : from_player) / entry->distance, from_player / selection->chunk_reach);
    if (far >= 1 || !spread_is_in_sight(&draw->view.frustum, box, &selection->spread)) {
        return TSZ_OK;
    }
    const scatter_tile *tile;
    TRY(scatter_get_tile(draw->context->owner, draw->mirror, entry, slot, part, &tile));
    double left = 1 - far < entry->desc.thinning ? square((1 - far) / entry->desc.thinning) : 1;
    size_t count = tile->ends[(int)(255 * left) / RANKS_IN_GROUP];
    if (count == 0) {
        return TSZ_OK;
    }
    if (draw->view.has_shadows) {
        atlas_update_horizons(draw->context->device, &draw->tier->atlas, slot, draw->view.sun_direction);
    }
    double impostors_from = entry->lod_starts[BIN_IMPOSTORS] * (1 + LOD_BAND);
    bool is_far = perspective
                      ? from_eye > impostors_from && (!selection->casts || square(from_eye) > selection->near_shadows)
                      : impostors_from == 0;
    return is_far ? ARRAY_APPEND(draw->context->owner, &entry->bins[BIN_FAR], tile->instances, count)
                  : sort_into_bins(selection, tile->instances, count);
}

// Only the tiles within the entry's distance are tried, as a chunk may have very many.
static tsz_status select_in_chunk(const selection *selection, uint32_t slot)
{
    const terrain_draw *draw = selection->draw;
    const bounds whole = chunk_box(draw, &draw->tier->atlas.slots.items[slot]);
    uint32_t parts = scatter_tile_parts(&draw->mirror->desc, &selection->entry->desc);
    double side = draw->mirror->desc.chunk_size / parts;
    uint32_t first[2] = {0, 0};
    uint32_t end[2] = {1, 1};
    for (size_t axis = 0; axis < 2 && parts > 1; axis++) {
        double from =
            (draw->frame->perspective ? selection->eye[2 * axis] : selection->player[axis]) - whole.minimum[2 * axis];
        first[axis] = (uint32_t)fmin(fmax((from - selection->entry->distance) / side, 0), parts);
        end[axis] = (uint32_t)fmin(fmax((from + selection->entry->distance) / side + 1, 0), parts);
    }
    for (uint32_t part[2] = {0, first[1]}; part[1] < end[1]; part[1]++) {
        for (part[0] = first[0]; part[0] < end[0]; part[0]++) {
            bounds box = whole;
            for (size_t axis = 0; axis < 2; axis++) {
                box.minimum[2 * axis] += part[axis] * side;
                box.maximum[2 * axis] = box.minimum[2 * axis] + side;
            }
            TRY(select_tile(selection, slot, part, &box));
        }
    }
    return TSZ_OK;
}

static int compare_chunks(const void *first, const void *second)
{
    const chunk_in_sight *a = first;
    const chunk_in_sight *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a->slot > b->slot) - (a->slot < b->slot);
}

// Nearest first, so that the depth test spares the pixels of those behind.
static tsz_status list_chunks(const selection *any, const bounds *spread)
{
    const terrain_draw *draw = any->draw;
    const chunk_atlas *atlas = &draw->tier->atlas;
    scatter_mirror *scatter = &draw->mirror->scatter;
    const double from[2] = {draw->frame->perspective ? any->eye[0] : any->player[0],
                            draw->frame->perspective ? any->eye[2] : any->player[1]};
    scatter->chunks.count = 0;
    TRY(ARRAY_RESERVE(draw->context->owner, &scatter->chunks, atlas->slots.count));
    for (uint32_t slot = 0; slot < atlas->slots.count; slot++) {
        bounds box = chunk_box(draw, &atlas->slots.items[slot]);
        if (atlas->slots.items[slot].chunk && spread_is_in_sight(&draw->view.frustum, &box, spread)) {
            scatter->chunks.items[scatter->chunks.count++] =
                (chunk_in_sight){(float)level_distance(&box, from[0], from[1]), slot};
        }
    }
    if (scatter->chunks.count > 1) {
        qsort(scatter->chunks.items, scatter->chunks.count, sizeof(chunk_in_sight), compare_chunks);
    }
    return TSZ_OK;
}

// Those near any player stay, since another view may follow this one.
static void drop_far_tiles(const selection *selection)
{
    const terrain_mirror *mirror = selection->draw->mirror;
    const double *eye = selection->draw->view.eye;
    scatter_entry *entry = selection->entry;
    double side = mirror->desc.chunk_size / scatter_tile_parts(&mirror->desc, &entry->desc);
    double kept = square(KEEP_MARGIN * fmin(entry->distance, selection->chunk_reach) + side);
    for (size_t i = entry->tiles.slots.count; i-- > 0;) {
        chunk_slot *slot = &entry->tiles.slots.items[i];
        double x = ((double)slot->key.x + 0.5) * side;
        double z = ((double)slot->key.z + 0.5) * side;
        bool is_near = square(x - eye[0]) + square(z - eye[2]) < kept;
        for (uint32_t player = 0; player < mirror->players.count && !is_near; player++) {
            is_near = square(x - mirror->players.at[player][0]) + square(z - mirror->players.at[player][1]) < kept;
        }
        if (!is_near) {
            chunk_table_remove(&entry->tiles, slot);
        }
    }
}

tsz_status scatter_select(const terrain_draw *draw)
{
    scatter_mirror *scatter = &draw->mirror->scatter;
    selection selections[TSZ_TERRAIN_SCATTER_LIMIT];
    size_t count = 0;
    bounds spread = bounds_empty();
    for (size_t i = 0; i < scatter->entries.count; i++) {
        scatter_entry *entry = &scatter->entries.items[i];
        for (int bin = 0; bin < BIN_COUNT; bin++) {
            entry->bins[bin].count = 0;
        }
        if (scatter_find_meshes(draw->context, entry)) {
            plan_lods(draw->frame, entry);
            selections[count] = start_selection(draw, entry);
            bounds_unite(&spread, &selections[count++].spread);
        }
    }
    if (count > 0) {
        TRY(list_chunks(&selections[0], &spread));
    }
    for (const selection *at = selections; at < selections + count; at++) {
        drop_far_tiles(at);
        for (size_t i = 0; i < scatter->chunks.count && scatter->chunks.items[i].distance < at->entry->distance; i++) {
            TRY(select_in_chunk(at, scatter->chunks.items[i].slot));
        }
    }
    return TSZ_OK;
}
