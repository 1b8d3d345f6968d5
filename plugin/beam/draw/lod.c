#include "beam/draw/lod.h"

#include <math.h>

#include "base/matrix.h"
#include "beam/model/simd.h"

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

// A stretch with more segments is halved, so that each half is culled and detailed on its own.
#define LONG_STRETCH 192.0f
// So is one with this many, if one end may be twice as far away as the other.
#define DEEP_STRETCH 32.0f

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
            view.planes[side][i] = (float)(plane[i] / length);
        }
    }
    return view;
}

float look_strand_reach(const tsz_beam_material_desc *look)
{
    return 0.5f * look->width + (look->glow > 0.0f ? look->glow_width : 0.0f);
}

// How far strands and their glow reach from the line.
static float look_reach(const tsz_beam_material_desc *look)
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

detail_rules detail_rules_from(const beam_view *view, const tsz_beam_material_desc *look)
{
    bool by_size = look->segments == 0 && look->radius > 0.0f;
    float helix_root = by_size ? sqrtf((look->radius + 0.5f * look->width) / (8.0f * TOLERANCE)) : 0.0f;
    float flat_unit = fmaxf(fmaxf(look->radius / FLAT_RADIUS_PIXELS, look->width / STRIP_PIXELS),
                            look_reach(look) / FLAT_REACH_PIXELS);
    return (detail_rules){
        .view = *view,
        .reach = look_reach(look),
        .width = look->width,
        .winding = 2.0f * (float)PI * look->radius,
        .turn_rate = 1.0f / look->reference_length,
        .snaps = look->snap,
        .fixed_detail = (float)look->segments,
        .helix_detail = 2.0f * (float)PI * helix_root,
        .taper_detail = look->taper > 0.0f ? sqrtf(2.0f) * helix_root / fmaxf(look->taper, 1e-9f) : 0.0f,
        .depth_detail = view->depth_slope / (DEPTH_SHARE * view->pixels_per_unit),
        .flat_scale = look_flattens(look) ? 1.0f / fmaxf(flat_unit, 1e-20f) : 0.0f,
    };
}

bool detail_sees_box(const detail_rules *rules, const bounds *box, float thickness)
{
    bool seen = true;
    for (int side = 0; seen && side < 4; side++) {
        const float *plane = rules->view.planes[side];
        const double widened[4] = {plane[0], plane[1], plane[2], plane[3] + (double)rules->reach * thickness};
        seen = bounds_most_in_plane(box, widened, rules->view.anchor) >= 0;
    }
    return seen;
}

// ---- A stretch in each lane ----

_Static_assert((int)LANES == (int)DETAIL_VECTOR, "a block is padded to whole vectors");

LANES_INLINE lanes at_least(lanes value, float least)
{
    return lanes_most(value, lanes_all(least));
}

LANES_INLINE lanes at_most(lanes value, float most)
{
    return lanes_least(value, lanes_all(most));
}

// `value` where a < b, else 0.
LANES_INLINE lanes if_less(lanes a, lanes b, lanes value)
{
    return lanes_choose(a, b, value, lanes_all(0.0f));
}

// Rounds up to one of eight steps in each doubling, so that a camera which moves a little changes no patch.
// This is Veltkamp's split: the two subtractions leave the top four bits.
LANES_INLINE lanes step_up(lanes value)
{
    value = lanes_scale(value, 1.0625f);
    lanes shifted = lanes_scale(value, 1048577.0f);
    return lanes_subtract(shifted, lanes_subtract(shifted, value));
}

LANES_INLINE lanes inward(float x, float y, float z, float constant, vectors point)
{
    return lanes_add(vectors_dot(point, (vectors){lanes_all(x), lanes_all(y), lanes_all(z)}), lanes_all(constant));
}

// How far a point is inside the nearest side of the view.
LANES_INLINE lanes inside_view(const beam_view *view, vectors point)
{
    lanes nearest = lanes_all(INFINITY);
    for (int side = 0; side < 4; side++) {
        const float *plane = view->planes[side];
        nearest = lanes_least(nearest, inward(plane[0], plane[1], plane[2], plane[3], point));
    }
    return nearest;
}

LANES_INLINE lanes turn_rate_of(const detail_rules *rules, lanes length)
{
    if (!rules->snaps) {
        return lanes_all(rules->turn_rate);
    }
    // From this size up, floats are whole numbers.
    lanes whole = lanes_all(8388608.0f);
    lanes turns = lanes_subtract(lanes_add(lanes_scale(length, rules->turn_rate), whole), whole);
    return lanes_divide(at_least(turns, 1.0f), length);
}

// The segments to a unit that the strands' winding needs.
LANES_INLINE lanes helix_density(const detail_rules *rules, lanes turn_rate, lanes scale)
{
    if (rules->fixed_detail > 0.0f) {
        return lanes_scale(turn_rate, rules->fixed_detail);
    }
    lanes root = lanes_root(scale);
    lanes winding = lanes_multiply(at_most(lanes_scale(root, rules->helix_detail), MOST_PER_TURN), turn_rate);
    return lanes_most(winding, lanes_least(lanes_scale(root, rules->taper_detail), lanes_scale(winding, 4.0f)));
}

// The segments to a radian on a circle.
LANES_INLINE lanes circle_detail(lanes radius, lanes pixels)
{
    return lanes_root(lanes_multiply(radius, lanes_scale(pixels, 1.0f / (8.0f * TOLERANCE))));
}

// Spreads the segments, at least `density` to a unit. Corners get some of their own, unless dividing the whole stretch
// finely enough for its tightest one takes fewer. Returns DETAIL_EXACT where they do.
LANES_INLINE lanes spread_segments(detail_block *block, int i, lanes span, lanes reach, lanes pixels, lanes density)
{
    lanes length = lanes_load(block->length + i);
    lanes widest = lanes_add(lanes_least(lanes_load(block->most_radius + i), length), reach);
    lanes per_radian = at_most(at_least(circle_detail(widest, pixels), LEAST_PER_RADIAN), MOST_PER_RADIAN);
    lanes from = lanes_add_product(lanes_load(block->pauses[0] + i), lanes_load(block->turns[0] + i), per_radian);
    lanes to = lanes_add_product(lanes_load(block->pauses[1] + i), lanes_load(block->turns[1] + i), per_radian);
    lanes for_corners = lanes_subtract(to, from);
    // Some segments go by length on any line, or the count could not tell places on a leg apart.
    lanes for_length = at_least(lanes_multiply(density, span), 1.0f);
    lanes for_legs = lanes_most(for_length, lanes_scale(for_corners, 1.0f / 64.0f));
    lanes exact = lanes_add(for_legs, for_corners);

    lanes tightest = lanes_load(block->least_radius + i);
    lanes even = lanes_divide(circle_detail(lanes_add(tightest, reach), pixels), at_least(tightest, 1e-12f));
    even = lanes_multiply(lanes_least(even, lanes_scale(pixels, MOST_PER_PIXEL)), span);
    even = lanes_most(for_length, if_less(lanes_all(0.0f), lanes_load(block->turn + i), even));

    lanes per_unit = lanes_least(lanes_divide(lanes_choose(exact, even, for_legs, even), span),
                                 lanes_divide(lanes_all(MOST_SEGMENTS), length));
    lanes_store(block->per_unit + i, per_unit);
    lanes_store(block->per_radian + i, if_less(exact, even, per_radian));
    lanes_store(block->counts[0] + i,
                lanes_add_product(if_less(exact, even, from), lanes_load(block->distances[0] + i), per_unit));
    lanes_store(block->counts[1] + i,
                lanes_add_product(if_less(exact, even, to), lanes_load(block->distances[1] + i), per_unit));
    return if_less(exact, even, lanes_all(DETAIL_EXACT));
}

// No part of a stretch is farther from its centre than half its length.
LANES_INLINE void measure(const detail_rules *restrict rules, detail_block *restrict block, int i)
{
    const beam_view *view = &rules->view;
    vectors center = {lanes_load(block->center[0] + i), lanes_load(block->center[1] + i),
                      lanes_load(block->center[2] + i)};
    lanes thickness = lanes_load(block->thickness + i);
    lanes reach = lanes_scale(thickness, rules->reach);
    lanes span = lanes_subtract(lanes_load(block->distances[1] + i), lanes_load(block->distances[0] + i));
    lanes radius = lanes_add(lanes_scale(span, 0.5f), reach);
    lanes seen = if_less(lanes_all(0.0f), lanes_add(inside_view(view, center), radius), lanes_all(DETAIL_SEEN));
    if (!lanes_less(lanes_all(0.0f), seen)) {
        lanes_store(block->verdict + i, seen);
        return;
    }

    lanes depth = inward(view->to_clip[3], view->to_clip[7], view->to_clip[11], view->to_clip[15], center);
    lanes spread = lanes_scale(radius, view->depth_slope);
    lanes nearest = lanes_most(lanes_subtract(depth, spread), lanes_scale(reach, view->depth_slope));
    lanes pixels =
        step_up(lanes_divide(lanes_all(view->pixels_per_unit), at_least(nearest, 1e-9f * view->pixels_per_unit)));
    lanes scale = lanes_multiply(pixels, thickness);

    lanes turn_rate = turn_rate_of(rules, lanes_load(block->length + i));
    lanes slope = lanes_scale(lanes_multiply(thickness, turn_rate), rules->winding);
    lanes flat_scale = if_less(slope, lanes_all(FLAT_SLOPE), lanes_all(rules->flat_scale));
    lanes wide = if_less(lanes_all(STRIP_PIXELS), lanes_scale(scale, rules->width), lanes_all(DETAIL_WIDE));
    lanes form = lanes_choose(scale, flat_scale, lanes_all(DETAIL_FLAT), wide);

    lanes density = lanes_least(helix_density(rules, turn_rate, scale), lanes_scale(pixels, 2.0f * MOST_PER_PIXEL));
    density =
        lanes_most(lanes_choose(scale, flat_scale, lanes_all(0.0f), density), lanes_scale(pixels, rules->depth_detail));
    lanes exact = spread_segments(block, i, span, reach, pixels, density);

    lanes segments = lanes_subtract(lanes_load(block->counts[1] + i), lanes_load(block->counts[0] + i));
    lanes most = lanes_choose(depth, lanes_scale(spread, 3.0f), lanes_all(DEEP_STRETCH), lanes_all(LONG_STRETCH));
    lanes halve = if_less(most, segments, lanes_all(DETAIL_HALVE));
    lanes_store(block->verdict + i, lanes_add(lanes_add(seen, form), lanes_add(exact, halve)));
}

void detail_measure(const detail_rules *rules, detail_block *block, int count)
{
    for (int i = 0; i < count; i += LANES) {
        measure(rules, block, i);
    }
}
