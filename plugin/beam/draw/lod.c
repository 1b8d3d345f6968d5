#include "beam/draw/lod.h"

#include <math.h>

#include "base/matrix.h"
#include "base/simd.h"

// A chord of `a` radians on a circle of `r` pixels is off by r * a * a / 8. Segments keep that under this many pixels,
// which is why a change of detail does not show.
#define TOLERANCE 0.2f
#define MAX_PER_TURN 96.0f
#define MAX_PER_RADIAN 32.0f
#define MIN_PER_RADIAN 1.5f
#define MAX_PER_PIXEL 0.75f
// Floats count no further in steps of one.
#define MAX_SEGMENTS 4194304.0f
// The flat form measures the distance to a strand by its slope, which holds only near it and while it is not steep.
#define FLAT_REACH_PIXELS 12.0f
#define FLAT_SLOPE 3.0f
// Up to this width, the fold of a strip at a tight turn is too small to see.
#define STRIP_PIXELS 4.0f
#define ANCHOR_GRID 256.0
#define MARGIN_PIXELS 2.0

// A segment spans at most this share of its depth, so that sizes in pixels may be interpolated along it.
#define DEPTH_SHARE 0.125f

// A section with more segments is halved, so that each half is culled and detailed on its own.
#define LONG_SECTION 192.0f
// So is one with this many, if one end may be twice as far away as the other.
#define DEEP_SECTION 32.0f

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

    view.frustum = frustum_from_matrix(frame, matrix, view.anchor, MARGIN_PIXELS);
    for (int i = 0; i < 4 * FRUSTUM_SIDES; i++) {
        view.planes[i / 4][i % 4] = (float)view.frustum.planes[i / 4][i % 4];
    }
    return view;
}

float material_strand_reach(const tsz_beam_material_desc *material)
{
    return 0.5f * material->width + (material->glow > 0.0f ? material->glow_width : 0.0f);
}

// How far strands and their glow reach from the line.
static float material_reach(const tsz_beam_material_desc *material)
{
    return material->radius + material_strand_reach(material);
}

bool material_flattens(const tsz_beam_material_desc *material)
{
    return material->segments == 0 && material->style == TSZ_BEAM_STYLE_RIBBON && material->image == 0 &&
           material->radius > 0.0f;
}

bool material_sorts_halves(const tsz_beam_material_desc *material)
{
    return material->blend == TSZ_BEAM_BLEND_ALPHA && material->strands > 1 && material->radius > 0.0f;
}

lod_rules lod_rules_from(const beam_view *view, const tsz_beam_material_desc *material)
{
    bool by_size = material->segments == 0 && material->radius > 0.0f;
    float helix_root = by_size ? sqrtf((material->radius + 0.5f * material->width) / (8.0f * TOLERANCE)) : 0.0f;
    float flat_unit = fmaxf(fmaxf(material->radius / FLAT_RADIUS_PIXELS, material->width / STRIP_PIXELS),
                            material_reach(material) / FLAT_REACH_PIXELS);
    return (lod_rules){
        .view = *view,
        .reach = material_reach(material),
        .width = material->width,
        .winding = 2.0f * (float)PI * material->radius,
        .turn_rate = 1.0f / material->reference_length,
        .snaps = material->snap,
        .fixed_segments = (float)material->segments,
        .helix_segments = 2.0f * (float)PI * helix_root,
        .taper_segments = material->taper > 0.0f ? sqrtf(2.0f) * helix_root / fmaxf(material->taper, 1e-9f) : 0.0f,
        .depth_segments = view->depth_slope / (DEPTH_SHARE * view->pixels_per_unit),
        .flat_scale = material_flattens(material) ? 1.0f / fmaxf(flat_unit, 1e-20f) : 0.0f,
    };
}

// ---- A section in each lane ----

_Static_assert((int)SIMD_WIDTH == (int)LOD_VECTOR, "a block is padded to whole vectors");

SIMD_INLINE simd_float at_least(simd_float value, float least)
{
    return simd_max(value, simd_splat(least));
}

SIMD_INLINE simd_float at_most(simd_float value, float most)
{
    return simd_min(value, simd_splat(most));
}

// `value` where a < b, else 0.
SIMD_INLINE simd_float if_less(simd_float a, simd_float b, simd_float value)
{
    return simd_select_less(a, b, value, simd_splat(0.0f));
}

// Rounds up to one of eight steps in each doubling, so that a camera which moves a little changes no instance.
// This is Veltkamp's split: the two subtractions leave the top four bits.
SIMD_INLINE simd_float quantize_up(simd_float value)
{
    value = simd_scale(value, 1.0625f);
    simd_float shifted = simd_scale(value, 1048577.0f);
    return simd_subtract(shifted, simd_subtract(shifted, value));
}

SIMD_INLINE simd_float inward(float x, float y, float z, float constant, simd_vec3 point)
{
    return simd_add(simd3_dot(point, (simd_vec3){simd_splat(x), simd_splat(y), simd_splat(z)}), simd_splat(constant));
}

// How far a point is inside the nearest side of the view.
SIMD_INLINE simd_float frustum_distance(const beam_view *view, simd_vec3 point)
{
    simd_float nearest = simd_splat(INFINITY);
    for (int side = 0; side < 4; side++) {
        const float *plane = view->planes[side];
        nearest = simd_min(nearest, inward(plane[0], plane[1], plane[2], plane[3], point));
    }
    return nearest;
}

SIMD_INLINE simd_float turn_rate_of(const lod_rules *rules, simd_float length)
{
    if (!rules->snaps) {
        return simd_splat(rules->turn_rate);
    }
    // From this size up, floats are whole numbers.
    simd_float whole = simd_splat(8388608.0f);
    simd_float turns = simd_subtract(simd_add(simd_scale(length, rules->turn_rate), whole), whole);
    return simd_divide(at_least(turns, 1.0f), length);
}

// The segments to a unit that the strands' winding needs.
SIMD_INLINE simd_float helix_density(const lod_rules *rules, simd_float turn_rate, simd_float scale)
{
    if (rules->fixed_segments > 0.0f) {
        return simd_scale(turn_rate, rules->fixed_segments);
    }
    simd_float root = simd_sqrt(scale);
    simd_float winding = simd_multiply(at_most(simd_scale(root, rules->helix_segments), MAX_PER_TURN), turn_rate);
    return simd_max(winding, simd_min(simd_scale(root, rules->taper_segments), simd_scale(winding, 4.0f)));
}

// The segments to a radian on a circle.
SIMD_INLINE simd_float circle_segments(simd_float radius, simd_float pixels)
{
    return simd_sqrt(simd_multiply(radius, simd_scale(pixels, 1.0f / (8.0f * TOLERANCE))));
}

// Spreads the segments, at least `density` to a unit. Corners get some of their own, unless dividing the whole section
// finely enough for its tightest one takes fewer. Returns LOD_EXACT where they do.
SIMD_INLINE simd_float spread_segments(lod_block *block, int i, simd_float span, simd_float reach, simd_float pixels,
                                       simd_float density)
{
    simd_float length = simd_load(block->length + i);
    simd_float widest = simd_add(simd_min(simd_load(block->max_radius + i), length), reach);
    simd_float per_radian = at_most(at_least(circle_segments(widest, pixels), MIN_PER_RADIAN), MAX_PER_RADIAN);
    simd_float from = simd_add_product(simd_load(block->pauses[0] + i), simd_load(block->turns[0] + i), per_radian);
    simd_float to = simd_add_product(simd_load(block->pauses[1] + i), simd_load(block->turns[1] + i), per_radian);
    simd_float for_corners = simd_subtract(to, from);
    // Some segments go by length on any line, or the count could not tell places on a leg apart.
    simd_float for_length = at_least(simd_multiply(density, span), 1.0f);
    simd_float for_legs = simd_max(for_length, simd_scale(for_corners, 1.0f / 64.0f));
    simd_float exact = simd_add(for_legs, for_corners);

    simd_float tightest = simd_load(block->min_radius + i);
    simd_float even = simd_divide(circle_segments(simd_add(tightest, reach), pixels), at_least(tightest, 1e-12f));
    even = simd_multiply(simd_min(even, simd_scale(pixels, MAX_PER_PIXEL)), span);
    even = simd_max(for_length, if_less(simd_splat(0.0f), simd_load(block->turn + i), even));

    simd_float per_unit = simd_min(simd_divide(simd_select_less(exact, even, for_legs, even), span),
                                   simd_divide(simd_splat(MAX_SEGMENTS), length));
    simd_store(block->per_unit + i, per_unit);
    simd_store(block->per_radian + i, if_less(exact, even, per_radian));
    simd_store(block->counts[0] + i,
               simd_add_product(if_less(exact, even, from), simd_load(block->distances[0] + i), per_unit));
    simd_store(block->counts[1] + i,
               simd_add_product(if_less(exact, even, to), simd_load(block->distances[1] + i), per_unit));
    return if_less(exact, even, simd_splat(LOD_EXACT));
}

// No part of a section is farther from its centre than half its length.
SIMD_INLINE void measure(const lod_rules *restrict rules, lod_block *restrict block, int i)
{
    const beam_view *view = &rules->view;
    simd_vec3 center = {simd_load(block->center[0] + i), simd_load(block->center[1] + i),
                        simd_load(block->center[2] + i)};
    simd_float thickness = simd_load(block->thickness + i);
    simd_float reach = simd_scale(thickness, rules->reach);
    simd_float span = simd_subtract(simd_load(block->distances[1] + i), simd_load(block->distances[0] + i));
    simd_float radius = simd_add(simd_scale(span, 0.5f), reach);
    simd_float seen =
        if_less(simd_splat(0.0f), simd_add(frustum_distance(view, center), radius), simd_splat(LOD_VISIBLE));
    if (!simd_bits(simd_less(simd_splat(0.0f), seen))) {
        simd_store(block->flags + i, seen);
        return;
    }

    simd_float depth = inward(view->to_clip[3], view->to_clip[7], view->to_clip[11], view->to_clip[15], center);
    simd_float spread = simd_scale(radius, view->depth_slope);
    simd_float nearest = simd_max(simd_subtract(depth, spread), simd_scale(reach, view->depth_slope));
    simd_float pixels =
        quantize_up(simd_divide(simd_splat(view->pixels_per_unit), at_least(nearest, 1e-9f * view->pixels_per_unit)));
    simd_float scale = simd_multiply(pixels, thickness);

    simd_float turn_rate = turn_rate_of(rules, simd_load(block->length + i));
    simd_float slope = simd_scale(simd_multiply(thickness, turn_rate), rules->winding);
    simd_float flat_scale = if_less(slope, simd_splat(FLAT_SLOPE), simd_splat(rules->flat_scale));
    simd_float wide = if_less(simd_splat(STRIP_PIXELS), simd_scale(scale, rules->width), simd_splat(LOD_WIDE));
    simd_float form = simd_select_less(scale, flat_scale, simd_splat(LOD_FLAT), wide);

    simd_float density = simd_min(helix_density(rules, turn_rate, scale), simd_scale(pixels, 2.0f * MAX_PER_PIXEL));
    density = simd_max(simd_select_less(scale, flat_scale, simd_splat(0.0f), density),
                       simd_scale(pixels, rules->depth_segments));
    simd_float exact = spread_segments(block, i, span, reach, pixels, density);

    simd_float segments = simd_subtract(simd_load(block->counts[1] + i), simd_load(block->counts[0] + i));
    simd_float most =
        simd_select_less(depth, simd_scale(spread, 3.0f), simd_splat(DEEP_SECTION), simd_splat(LONG_SECTION));
    simd_float halve = if_less(most, segments, simd_splat(LOD_HALVE));
    simd_store(block->flags + i, simd_add(simd_add(seen, form), simd_add(exact, halve)));
}

void lod_measure(const lod_rules *rules, lod_block *block, int count)
{
    for (int i = 0; i < count; i += SIMD_WIDTH) {
        measure(rules, block, i);
    }
}
