#include "render/beam/detail.h"

#include <math.h>

#include <cglm/util.h>

#include "base/matrix.h"
#include "beam/frames.h"
#include "beam/lanes.h"

// A chord of `a` radians on a circle of `r` pixels is off by r * a * a / 8. Segments keep that under this many pixels,
// which is why a change of detail does not show.
#define TOLERANCE 0.2f
#define MOST_PER_TURN 96.0f
#define MOST_PER_RADIAN 32.0f
#define LEAST_PER_RADIAN 1.5f
#define MOST_PER_PIXEL 0.75f
// Floats count no further in steps of one.
#define MOST_SEGMENTS 4194304.0f
// The flat form measures the distance to a strand by its slope, which holds only near it and while it is not steep.
#define FLAT_REACH_PIXELS 12.0f
#define FLAT_SLOPE 3.0f
// Up to this width, the fold of a strip at a tight turn is too small to see.
#define STRIP_PIXELS 4.0f
#define ANCHOR_GRID 256.0
#define MARGIN_PIXELS 2.0

// A segment spans at most this share of its depth, so that sizes in pixels may be interpolated along it.
#define DEPTH_SHARE 0.125f

enum {
    // A stretch with more segments is halved, so that each half is culled and detailed on its own.
    LONG_STRETCH = 192,
    // So is one with this many, if one end may be twice as far away as the other.
    DEEP_STRETCH = 32,
    MOST_HALVINGS = 32,
    // The segments of a patch. Fewer would leave most of a GPU's vertex batch idle.
    LEAST_PATCH = 7,
    MOST_PATCH = 63,
};

beam_view beam_view_from(const frame *frame, uint32_t y_axis)
{
    beam_view view = {.pixels_per_unit = (float)frame->pixels_per_unit, .up = y_axis == TSZ_Y_DOWN ? -1.0f : 1.0f};
    transform anchored = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < 3; i++) {
        view.anchor[i] = anchored.position[i] = ANCHOR_GRID * floor(frame->view.origin[i] / ANCHOR_GRID + 0.5);
        double eye = frame->eye[i] + (frame->view.origin[i] - view.anchor[i]);
        view.eye[i] = (float)(frame->perspective ? eye : frame->toward_eye[i]);
    }
    view.eye[3] = frame->perspective;
    double matrix[16];
    frame_item_to_clip(frame, &anchored, NULL, matrix);
    matrix_to_floats(matrix, view.to_clip);
    view.depth_slope = (float)sqrt(matrix[3] * matrix[3] + matrix[7] * matrix[7] + matrix[11] * matrix[11]);

    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double widened = 1.0 + 2.0 * MARGIN_PIXELS / frame->view.viewport[2 + axis];
        double plane[4];
        for (int i = 0; i < 4; i++) {
            plane[i] = matrix[4 * i + 3] * widened + (side % 2 ? matrix[4 * i + axis] : -matrix[4 * i + axis]);
        }
        double length = sqrt(vector_dot(plane, plane));
        for (int i = 0; i < 4; i++) {
            view.planes[i][side] = (float)(plane[i] / length);
        }
    }
    return view;
}

float look_strand_reach(const tsz_beam_material_desc *look)
{
    return 0.5f * look->width + (look->glow > 0.0f ? look->glow_width : 0.0f);
}

float look_reach(const tsz_beam_material_desc *look)
{
    return look->radius + look_strand_reach(look);
}

bool look_flattens(const tsz_beam_material_desc *look)
{
    return look->segments == 0 && look->style == TSZ_BEAM_STYLE_RIBBON && look->image == 0 && look->radius > 0.0f;
}

bool look_is_woven(const tsz_beam_material_desc *look)
{
    return look->blend == TSZ_BEAM_BLEND_ALPHA && look->strands > 1 && look->radius > 0.0f;
}

// ---- Stretches ----

// A place on a line, in the three measures that segments are counted by.
typedef struct station {
    float distance;
    float turn;
    uint32_t corner;
    uint32_t pauses; // the ends of that corner's arc that lie before it
} station;

typedef struct stretch {
    station from;
    station to;
    float center[3]; // relative to the beam's position
    uint32_t flags;  // PATCH_STARTS and PATCH_ENDS
} stretch;

typedef struct form_tally {
    beam_patch_array *list;
    size_t first;
    uint64_t segments;
    uint32_t most_segments;
    bool wide;
} form_tally;

typedef struct chooser {
    owner *owner;
    const beam_lines *lines;
    const beam_view *view;
    const tsz_beam_material_desc *look;
    float reach;
    float turn_rate;
    float helix_detail; // segments to a turn, where the material's unit is one pixel
    float taper_detail; // segments to a unit, likewise
    float depth_detail; // segments to a unit, where a unit is one pixel
    float unmoved[3];   // the offset of a beam at the world's origin
    float flat_scale;   // the most pixels to the material's unit at which the flat form will do; -1 for none
    form_tally forms[FORM_COUNT];
} chooser;

// The beam that is being chosen for.
typedef struct subject {
    const beam_track *track;
    float offset[3];
    float turn_rate;
    uint32_t member;
} subject;

static station locate(const chooser *chooser, const beam_track *track, float distance)
{
    const line_corner *corners = chooser->lines->corners.items + track->first_corner;
    uint32_t low = 0;
    uint32_t high = track->corner_count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (corners[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const line_corner *corner = &corners[low];
    float along = distance - corner->distance;
    station found = {.distance = distance, .turn = corner->turn_before, .corner = low};
    if (along >= corner->radius * corner->turn) {
        found.turn += corner->turn;
        found.pauses = 2;
    } else if (along > 0.0f) {
        found.turn += along / corner->radius;
        found.pauses = 1;
    }
    return found;
}

static inline bool sees(const beam_view *view, const float center[3], float radius)
{
    lanes inward = lanes_load(view->planes[3]);
    inward = lanes_add_product(inward, lanes_load(view->planes[0]), lanes_all(center[0]));
    inward = lanes_add_product(inward, lanes_load(view->planes[1]), lanes_all(center[1]));
    inward = lanes_add_product(inward, lanes_load(view->planes[2]), lanes_all(center[2]));
    return !lanes_less(inward, lanes_all(-radius));
}

// Rounds up to one of eight steps in each doubling, so that a camera which moves a little changes no patch.
static inline float step_up(float value)
{
    enum { DROPPED_BITS = (1 << 20) - 1 };
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = (bits + DROPPED_BITS) & ~(uint32_t)DROPPED_BITS;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline beam_form choose_form(const chooser *chooser, const subject *beam, float scale)
{
    float slope = 2.0f * GLM_PIf * chooser->look->radius * beam->track->thickness * beam->turn_rate;
    return scale <= chooser->flat_scale && slope <= FLAT_SLOPE ? FORM_FLAT : FORM_STRANDS;
}

// The segments to a unit that the strands' winding needs.
static inline float helix_density(const chooser *chooser, const subject *beam, float pixels)
{
    float density = (float)chooser->look->segments * beam->turn_rate;
    if (chooser->look->segments == 0) {
        float root = sqrtf(pixels * beam->track->thickness);
        float winding = glm_min(chooser->helix_detail * root, MOST_PER_TURN) * beam->turn_rate;
        density = glm_max(winding, glm_min(chooser->taper_detail * root, 4.0f * winding));
    }
    return glm_min(density, 2.0f * MOST_PER_PIXEL * pixels);
}

// Corners get segments of their own, unless dividing the whole stretch finely enough for its tightest one takes fewer.
static void spread_for_corners(const beam_track *track, const stretch *part, float reach, float pixels, beam_patch *patch)
{
    const float per_square = pixels * (1.0f / (8.0f * TOLERANCE));
    float length = part->to.distance - part->from.distance;
    float widest = glm_min(track->rounding.radius, track->length);
    float per_radian = glm_clamp(sqrtf((widest + reach) * per_square), LEAST_PER_RADIAN, MOST_PER_RADIAN);
    uint32_t pauses = 2 * (part->to.corner - part->from.corner) + part->to.pauses;
    float for_corners = (part->to.turn - part->from.turn) * per_radian + (float)(pauses - part->from.pauses);
    // Some segments go by length on any line, or the count could not tell places on a leg apart.
    float for_legs = glm_max(patch->per_unit * length, for_corners * (1.0f / 64.0f));

    float even = sqrtf((track->least_radius + reach) * per_square) / (track->least_radius + 1e-20f);
    even = glm_max(patch->per_unit, glm_min(even, MOST_PER_PIXEL * pixels));
    if (even * length <= for_legs + for_corners) {
        patch->per_unit = even;
        return;
    }
    patch->per_unit = for_legs / length;
    patch->per_radian = per_radian;
    patch->counts[0] = part->from.turn * per_radian + (float)part->from.pauses;
    patch->counts[1] = part->to.turn * per_radian + (float)pauses;
    patch->corners_and_flags |= PATCH_EXACT;
}

// Sets how a patch's segments are spread, with at least `density` to a unit.
static inline void spread_segments(const beam_track *track, const stretch *part, float reach, float pixels, float density,
                                   beam_patch *patch)
{
    patch->per_unit = density;
    patch->per_radian = patch->counts[0] = patch->counts[1] = 0.0f;
    patch->corners_and_flags = (part->to.corner - part->from.corner + 1) | part->flags;
    if (density * (part->to.distance - part->from.distance) < 1.0f) {
        patch->per_unit = 1.0f / (part->to.distance - part->from.distance);
    }
    float per_radian = density * track->least_radius;
    if (track->turn > 0.0f && (track->least_radius + reach) * pixels >= 8.0f * TOLERANCE * per_radian * per_radian) {
        spread_for_corners(track, part, reach, pixels, patch);
    }
    if (patch->per_unit * track->length > MOST_SEGMENTS) {
        patch->per_unit = MOST_SEGMENTS / track->length;
    }
    patch->counts[0] += part->from.distance * patch->per_unit;
    patch->counts[1] += part->to.distance * patch->per_unit;
}

static inline uint32_t patch_segments(const beam_patch *patch)
{
    int32_t last = (int32_t)patch->counts[1];
    int32_t whole = last + ((float)last < patch->counts[1]) - (int32_t)patch->counts[0];
    return (uint32_t)(whole > 0 ? whole : 0) + !!(patch->corners_and_flags & PATCH_STARTS) +
           !!(patch->corners_and_flags & PATCH_ENDS);
}

// Culls a stretch, or appends one patch that stands for all of it; each form's list must have the room. Returns false,
// having done neither, if `may_halve` and its halves would do better.
static ALWAYS_INLINE bool choose_stretch(chooser *chooser, const subject *beam, const stretch *part, bool may_halve)
{
    const beam_view *view = chooser->view;
    const beam_track *track = beam->track;
    float reach = chooser->reach * track->thickness;
    float radius = 0.5f * (part->to.distance - part->from.distance) + reach;
    const float center[3] = {part->center[0] + beam->offset[0], part->center[1] + beam->offset[1],
                             part->center[2] + beam->offset[2]};
    if (!sees(view, center, radius)) {
        return true;
    }
    const float *matrix = view->to_clip;
    float depth = matrix[3] * center[0] + matrix[7] * center[1] + matrix[11] * center[2] + matrix[15];
    float spread = radius * view->depth_slope;
    float pixels = step_up(glm_min(view->pixels_per_unit / glm_max(depth - spread, reach * view->depth_slope), 1e12f));

    beam_form form = choose_form(chooser, beam, pixels * track->thickness);
    form_tally *tally = &chooser->forms[form];
    beam_patch *patch = &tally->list->items[tally->list->count];
    float density = glm_max(form == FORM_FLAT ? 0.0f : helix_density(chooser, beam, pixels), chooser->depth_detail * pixels);
    spread_segments(track, part, reach, pixels, density, patch);
    uint32_t segments = patch_segments(patch);
    if (segments > (3.0f * spread > depth ? DEEP_STRETCH : LONG_STRETCH) && may_halve) {
        float middle = 0.5f * (part->from.distance + part->to.distance);
        if (middle > part->from.distance && middle < part->to.distance) {
            return false;
        }
    }

    memcpy(patch->offset, beam->offset, sizeof patch->offset);
    patch->thickness = track->thickness;
    patch->length = track->length;
    patch->visible[0] = track->visible_range[0] * track->length;
    patch->visible[1] = track->visible_range[1] * track->length;
    patch->phase = track->phase;
    patch->first_corner = track->first_corner + part->from.corner;
    patch->skipped = 0;
    patch->member = beam->member;
    memcpy(patch->tint, track->tint, sizeof patch->tint);
    if (form == FORM_STRANDS && chooser->look->width * track->thickness * pixels > STRIP_PIXELS) {
        patch->corners_and_flags |= PATCH_WIDE;
        tally->wide = true;
    }
    tally->list->count++;
    tally->segments += segments;
    tally->most_segments = segments > tally->most_segments ? segments : tally->most_segments;
    return true;
}

static inline tsz_status make_room(chooser *chooser)
{
    beam_patch_array *strands = chooser->forms[FORM_STRANDS].list;
    beam_patch_array *flat = chooser->forms[FORM_FLAT].list;
    TRY(ARRAY_RESERVE(chooser->owner, strands, strands->count + 1));
    return ARRAY_RESERVE(chooser->owner, flat, flat->count + 1);
}

// The general way, for a part of a beam or one that is long.
static tsz_status choose_between(chooser *chooser, const subject *beam, station from, station to, uint32_t flags,
                                 int halvings)
{
    station middle = locate(chooser, beam->track, 0.5f * (from.distance + to.distance));
    const line_corner *corner = &chooser->lines->corners.items[beam->track->first_corner + middle.corner];
    tsz_beam_frame place = corner_frame_at(corner, (double)middle.distance - corner->distance);
    stretch part = {from, to, {(float)place.position[0], (float)place.position[1], (float)place.position[2]}, flags};
    TRY(make_room(chooser));
    if (choose_stretch(chooser, beam, &part, halvings < MOST_HALVINGS)) {
        return TSZ_OK;
    }
    TRY(choose_between(chooser, beam, from, middle, flags & PATCH_STARTS, halvings + 1));
    return choose_between(chooser, beam, middle, to, flags & PATCH_ENDS, halvings + 1);
}

static inline tsz_status choose_beam(chooser *chooser, uint32_t index, uint32_t member)
{
    const beam_track *track = &chooser->lines->tracks.items[index];
    float from = track->visible_range[0] * track->length;
    float to = track->visible_range[1] * track->length;
    if (!(from < to) || track->thickness == 0.0f) {
        return TSZ_OK;
    }
    subject beam = {track, {chooser->unmoved[0], chooser->unmoved[1], chooser->unmoved[2]}, chooser->turn_rate, member};
    for (int i = 0; track->moved && i < 3; i++) {
        beam.offset[i] = (float)(chooser->lines->poses.items[index].position[i] - chooser->view->anchor[i]);
    }
    beam.offset[1] += track->lift * chooser->view->up;
    if (chooser->look->snap) {
        beam.turn_rate = glm_max((float)(int64_t)glm_min(track->length * beam.turn_rate + 0.5f, 1e18f), 1.0f) / track->length;
    }

    stretch whole = {.to = {track->length, track->turn, track->corner_count - 1, 2},
                     .center = {track->center[0], track->center[1], track->center[2]},
                     .flags = PATCH_STARTS | PATCH_ENDS};
    if (from > 0.0f || to < track->length) {
        return choose_between(chooser, &beam, locate(chooser, track, from), locate(chooser, track, to), whole.flags, 0);
    }
    TRY(make_room(chooser));
    return choose_stretch(chooser, &beam, &whole, true) ? TSZ_OK
                                                         : choose_between(chooser, &beam, whole.from, whole.to, whole.flags, 0);
}

// ---- From stretches to patches of one size ----

// Appends the near halves of the stretches from `first` on, whose far halves are drawn before them.
static tsz_status weave(owner *owner, form_tally *tally, size_t first)
{
    beam_patch_array *list = tally->list;
    size_t end = list->count;
    TRY(ARRAY_RESERVE(owner, list, end + (end - first)));
    for (size_t i = first; i < end; i++) {
        list->items[list->count] = list->items[i];
        list->items[list->count++].corners_and_flags |= PATCH_FRONT;
        tally->segments += patch_segments(&list->items[i]);
    }
    return TSZ_OK;
}

static tsz_status choose_members(chooser *chooser, const beam_group *group, beam_patch_array lists[FORM_COUNT])
{
    for (int form = 0; form < FORM_COUNT; form++) {
        chooser->forms[form] = (form_tally){.list = &lists[form], .first = lists[form].count};
    }
    bool woven = look_is_woven(group->look);
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        size_t first = lists[FORM_STRANDS].count;
        TRY(choose_beam(chooser, group->members[i], i));
        if (woven) {
            TRY(weave(chooser->owner, &chooser->forms[FORM_STRANDS], first));
        }
    }
    return TSZ_OK;
}

// Every patch of a draw has as many vertices, and those left over are wasted. Stretches of about one size get a patch
// each; others are cut into patches of a third of their mean.
static uint32_t choose_patch_size(const form_tally *tally, size_t count)
{
    uint64_t mean = (tally->segments + count - 1) / count;
    uint64_t size = mean / 3 < LEAST_PATCH ? LEAST_PATCH : mean / 3 > MOST_PATCH ? MOST_PATCH : mean / 3;
    // With a multiple of 8 vertices, the size stays while the stretches change a little.
    return (tally->most_segments <= mean + size ? tally->most_segments : (uint32_t)size) | 3;
}

static tsz_status cut_into_patches(owner *owner, const form_tally *tally, patch_range *range)
{
    beam_patch_array *list = tally->list;
    range->first = tally->first;
    range->count = list->count - tally->first;
    if (range->count == 0) {
        return TSZ_OK;
    }
    uint32_t size = range->segments = range->segments ? range->segments : choose_patch_size(tally, range->count);
    if (size >= tally->most_segments) {
        return TSZ_OK;
    }
    // The stretches move to the far end of enough room, and their patches fill it from the near end.
    size_t room = range->count + (size_t)(tally->segments / size);
    TRY(ARRAY_RESERVE(owner, list, range->first + room));
    beam_patch *next = list->items + range->first;
    const beam_patch *stretches = memmove(next + room - range->count, next, range->count * sizeof *next);
    for (size_t i = 0; i < range->count; i++) {
        beam_patch patch = stretches[i];
        for (uint32_t segments = patch_segments(&patch); patch.skipped < segments; patch.skipped += size) {
            *next++ = patch;
        }
    }
    list->count = (size_t)(next - list->items);
    range->count = list->count - range->first;
    return TSZ_OK;
}

tsz_status beam_choose_patches(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                               beam_patch_array lists[FORM_COUNT], patch_range ranges[FORM_COUNT])
{
    const tsz_beam_material_desc *look = group->look;
    float helix_root = sqrtf((look->radius > 0.0f ? look->radius + 0.5f * look->width : 0.0f) / (8.0f * TOLERANCE));
    chooser chooser = {
        .owner = owner,
        .lines = lines,
        .view = view,
        .look = look,
        .reach = look_reach(look),
        .turn_rate = 1.0f / look->reference_length,
        .helix_detail = 2.0f * GLM_PIf * helix_root,
        .taper_detail = look->taper > 0.0f ? GLM_SQRT2f * helix_root / look->taper : 0.0f,
        .depth_detail = view->depth_slope / (DEPTH_SHARE * view->pixels_per_unit),
        .unmoved = {(float)-view->anchor[0], (float)-view->anchor[1], (float)-view->anchor[2]},
        .flat_scale = look_flattens(look) ? 1.0f / glm_max(glm_max(look->radius / FLAT_RADIUS_PIXELS, look->width / STRIP_PIXELS), look_reach(look) / FLAT_REACH_PIXELS) : -1.0f,
    };
    TRY(choose_members(&chooser, group, lists));
    // Beams that cover each other must keep their order, which two draws would not.
    if (look->blend == TSZ_BEAM_BLEND_ALPHA && chooser.forms[FORM_FLAT].segments > 0 &&
        chooser.forms[FORM_STRANDS].segments > 0) {
        for (int form = 0; form < FORM_COUNT; form++) {
            lists[form].count = chooser.forms[form].first;
        }
        chooser.flat_scale = -1.0f;
        TRY(choose_members(&chooser, group, lists));
    }
    for (int form = 0; form < FORM_COUNT; form++) {
        TRY(cut_into_patches(owner, &chooser.forms[form], &ranges[form]));
        ranges[form].wide = 0;
        for (size_t i = ranges[form].first; chooser.forms[form].wide && i < lists[form].count; i++) {
            ranges[form].wide += !!(lists[form].items[i].corners_and_flags & PATCH_WIDE);
        }
    }
    return TSZ_OK;
}
