// Segments are as long as they can be while they stay within a fraction of a pixel of the strand, which is why a change
// of LOD does not show. Over `a` radians of a circle of radius r, a chord is off by r a^2 / 8, and the parabola of a
// quad by r a^3 / 125. Three things turn: the helix, its taper, and the line's corners.
#include "beam/draw/lod.h"

#include <math.h>

#include "base/simd.h"

#define CHORD_TOLERANCE 0.2f // in pixels, as is the next
#define PARABOLA_TOLERANCE 0.04f
// The chords of a wide strand may be off by this share of its width, within limits. That holds up to a slope:
// a steeper helix has sharper tips, where chords show more.
#define GENTLE_SLOPE 0.8f
#define WIDE_TOLERANCE 0.05f
#define MIN_WIDE_TOLERANCE 0.14f
#define MAX_WIDE_TOLERANCE 0.35f
// A glow is soft, so its parabolas may be off by this share of its reach, and their chords by the next.
#define GLOW_TOLERANCE 0.02f
#define GLOW_CHORD_TOLERANCE 0.2f

#define MAX_PER_RADIAN 32.0f
#define MAX_PER_TURN 96.0f
#define MIN_CHORDS_PER_RADIAN 1.5f
#define MIN_PARABOLAS_PER_RADIAN 0.8f
#define MAX_PER_PIXEL 0.75f
#define MAX_PROFILE_PER_PIXEL 0.33f
// Floats count no further in steps of one.
#define MAX_SEGMENTS 4194304.0f

// The flat form measures the distance to a strand by its slope, which holds only near it and while it is not steep.
#define FLAT_REACH_PIXELS 12.0f
#define FLAT_SLOPE 3.0f
// It draws turns that are shorter than this as a straight line, however steep they are.
#define FLAT_TURN_PIXELS 2.0f

// A segment spans at most this share of its depth, so that sizes in pixels change little along it.
#define DEPTH_SHARE 0.125f
#define GLOW_DEPTH_SHARE 0.33f

// A section with more segments is halved, so that each half is culled and gets an LOD on its own.
#define LONG_SECTION 192.0f
// So is one with this many, if one end may be twice as far away as the other.
#define DEEP_SECTION 32.0f

float material_strand_reach(const tsz_beam_material_desc *material)
{
    return 0.5f * material->width + (material->glow > 0.0f ? material->glow_width : 0.0f);
}

// The flat form is a strip as wide as the helix, and a glow is no surface, so neither is for a depth-only view.
bool material_uses_form(const tsz_beam_material_desc *material, beam_form form, bool depth_only)
{
    bool ribbon = material->style == TSZ_BEAM_STYLE_RIBBON;
    if (material->mesh != 0 || form == FORM_MESH) {
        return material->mesh != 0 && form == FORM_MESH;
    }
    switch (form) {
    case FORM_GLOW:
        return material->glow > 0.0f && material_strand_reach(material) > 0.0f && !depth_only;
    case FORM_FLAT:
        return ribbon && material->segments == 0 && material->image == 0 && material->radius > 0.0f && !depth_only;
    case FORM_STRIPS:
        return material->style != TSZ_BEAM_STYLE_TUBE;
    default:
        return material->style != TSZ_BEAM_STYLE_FLAT;
    }
}

bool material_sorts_halves(const tsz_beam_material_desc *material)
{
    return material->blend == TSZ_BEAM_BLEND_ALPHA && material->strands > 1 && material->radius > 0.0f;
}

lod_rules lod_rules_from(const beam_view *view, const tsz_beam_material_desc *material)
{
    float reach = material->radius + material_strand_reach(material);
    // A band that does not face the camera is a strip at any size.
    float strip_unit = fmaxf(material->style == TSZ_BEAM_STYLE_FLAT ? 0.0f : material->width / WIDE_PIXELS, 1e-20f);
    float flat_unit = fmaxf(fmaxf(material->radius / FLAT_RADIUS_PIXELS, strip_unit), reach / FLAT_REACH_PIXELS);
    return (lod_rules){
        .view = view,
        .reach = reach,
        .strand_radius = 0.5f * material->width,
        .strand_reach = material_strand_reach(material),
        .helix_radius = material->radius,
        .turn_rate = 1.0f / material->reference_length,
        .taper_rate = material->taper > 0.0f && material->radius > 0.0f ? 1.0f / fmaxf(material->taper, 1e-9f) : 0.0f,
        .snaps = material->snap,
        .glows = material_uses_form(material, FORM_GLOW, view->depth_only),
        .fixed_segments = (float)material->segments,
        .depth_segments = view->depth_slope / (DEPTH_SHARE * view->pixels_per_unit),
        .flat_scale = material_uses_form(material, FORM_FLAT, view->depth_only) ? 1.0f / flat_unit : 0.0f,
        .strip_scale = material_uses_form(material, FORM_STRIPS, view->depth_only) ? 1.0f / strip_unit : 0.0f,
    };
}

// ---- A section in each lane ----

_Static_assert((int)SIMD_WIDTH == (int)LOD_VECTOR, "a block is padded to whole vectors");

typedef struct section_sizes {
    simd_float span;   // along the line
    simd_float pixels; // to a unit
    simd_float thickness;
    simd_float turn_rate;
    simd_float slope; // of a strand against the line
} section_sizes;

// Segments to a unit of length, and to a radian of the widest corner. With `even` to a unit, corners would need none.
typedef struct segment_rates {
    simd_float per_unit;
    simd_float per_radian;
    simd_float even;
} segment_rates;

SIMD_INLINE simd_float at_least(simd_float value, float least)
{
    return simd_max(value, simd_splat(least));
}

SIMD_INLINE simd_float at_most(simd_float value, float most)
{
    return simd_min(value, simd_splat(most));
}

SIMD_INLINE simd_float only_if(simd_mask mask, simd_float value)
{
    return simd_select(mask, value, simd_splat(0.0f));
}

SIMD_INLINE simd_mask lanes_with_bits(uint32_t bits)
{
    float lanes[SIMD_WIDTH];
    for (int i = 0; i < SIMD_WIDTH; i++) {
        lanes[i] = (float)(bits >> i & 1);
    }
    return simd_less(simd_splat(0.0f), simd_load(lanes));
}

// Rounds up to one of eight steps in each doubling, so that a camera which moves a little changes no instance.
// This is Veltkamp's split: the two subtractions leave the top four bits.
SIMD_INLINE simd_float quantize_up(simd_float value)
{
    value = simd_scale(value, 1.0625f);
    simd_float shifted = simd_scale(value, 1048577.0f);
    return simd_subtract(shifted, simd_subtract(shifted, value));
}

SIMD_INLINE simd_float plane_value(float x, float y, float z, float constant, simd_vec3 point)
{
    return simd_add(simd3_dot(point, (simd_vec3){simd_splat(x), simd_splat(y), simd_splat(z)}), simd_splat(constant));
}

// How far a point is inside the nearest side of the view.
SIMD_INLINE simd_float frustum_distance(const beam_view *view, simd_vec3 point)
{
    simd_float nearest = simd_splat(INFINITY);
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        const float *plane = view->planes[side];
        nearest = simd_min(nearest, plane_value(plane[0], plane[1], plane[2], plane[3], point));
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

// Segments to a radian of a circle whose radius is `size` times the tolerance.
SIMD_INLINE simd_float chords_per_radian(simd_float size)
{
    return simd_sqrt(simd_scale(size, 1.0f / 8.0f));
}

// The power 3/8 stands in for the cube root.
SIMD_INLINE simd_float parabolas_per_radian(simd_float size)
{
    simd_float fourth_root = simd_sqrt(simd_sqrt(simd_scale(size, 1.0f / 125.0f)));
    return at_least(simd_multiply(fourth_root, simd_sqrt(fourth_root)), MIN_PARABOLAS_PER_RADIAN);
}

// Segments to a unit for the helix, which needs `per_radian`. A taper takes as many as `taper_radians` of it do.
SIMD_INLINE simd_float helix_rate(const lod_rules *rules, const section_sizes *sizes, simd_float per_radian,
                                  float taper_radians)
{
    if (rules->helix_radius == 0.0f) {
        return simd_splat(0.0f);
    }
    simd_float winding =
        simd_multiply(at_most(simd_scale(per_radian, 2.0f * (float)PI), MAX_PER_TURN), sizes->turn_rate);
    simd_float tapering = simd_scale(per_radian, taper_radians * rules->taper_rate);
    return simd_max(winding, simd_min(tapering, simd_scale(winding, 4.0f)));
}

SIMD_INLINE simd_float widest_corner(const lod_block *block, int i)
{
    return simd_min(simd_load(block->max_radius + i), simd_load(block->length + i));
}

// The chords to a unit that follow the tightest corner, with what lies `reach` outside it.
SIMD_INLINE simd_float even_chord_rate(const lod_block *block, int i, simd_float reach, simd_float per_tolerance)
{
    simd_float tightest = simd_load(block->min_radius + i);
    simd_float size = at_least(simd_multiply(simd_add(tightest, reach), per_tolerance), 1.0f);
    return simd_divide(chords_per_radian(size), at_least(tightest, 1e-12f));
}

// 1 over the tolerance of a strip's chords, in units.
SIMD_INLINE simd_float per_chord_tolerance(const lod_rules *rules, const section_sizes *sizes)
{
    simd_float thin = simd_scale(sizes->pixels, 1.0f / CHORD_TOLERANCE);
    simd_float width = simd_scale(simd_multiply(sizes->pixels, sizes->thickness), 2.0f * rules->strand_radius);
    simd_mask wide = simd_less(simd_splat(WIDE_PIXELS), width);
    if (!simd_bits(wide)) {
        return thin;
    }
    simd_float tolerance = simd_divide(at_most(simd_scale(width, WIDE_TOLERANCE), MAX_WIDE_TOLERANCE),
                                       at_least(simd_scale(sizes->slope, 1.0f / GENTLE_SLOPE), 1.0f));
    return simd_select(wide, simd_divide(sizes->pixels, at_least(tolerance, MIN_WIDE_TOLERANCE)), thin);
}

SIMD_INLINE segment_rates chord_rates(const lod_rules *rules, const lod_block *block, int i, const section_sizes *sizes)
{
    simd_float per_tolerance = per_chord_tolerance(rules, sizes);
    simd_float reach = simd_scale(sizes->thickness, rules->helix_radius + rules->strand_radius);
    simd_float helix = simd_multiply(reach, per_tolerance);
    simd_float corner = simd_multiply(simd_add(widest_corner(block, i), reach), per_tolerance);
    return (segment_rates){
        rules->fixed_segments > 0.0f ? simd_splat(0.0f)
                                     : helix_rate(rules, sizes, chords_per_radian(helix), sqrtf(2.0f)),
        at_least(chords_per_radian(corner), MIN_CHORDS_PER_RADIAN), even_chord_rate(block, i, reach, per_tolerance)};
}

// A quad is round at its ends, so the width of what it draws plays no part. `per_tolerance` is 1 over the tolerance.
SIMD_INLINE segment_rates parabola_rates(const lod_rules *rules, const lod_block *block, int i,
                                         const section_sizes *sizes, simd_float per_tolerance, float taper_radians)
{
    simd_float radius = simd_scale(sizes->thickness, rules->helix_radius);
    simd_float corner = simd_multiply(simd_add(widest_corner(block, i), radius), per_tolerance);
    // A parabola across the end of an arc is about as good as three chords. A plain line is given exact corners unless
    // they are very many, because shaders/beam/joins.glsl needs them.
    float even_share = rules->helix_radius > 0.0f ? 0.33f : 8.0f;
    return (segment_rates){
        helix_rate(rules, sizes, parabolas_per_radian(simd_multiply(radius, per_tolerance)), taper_radians),
        parabolas_per_radian(corner), simd_scale(even_chord_rate(block, i, radius, per_tolerance), even_share)};
}

// Spreads the segments. Corners get some of their own, unless dividing the whole section finely enough for its tightest
// one takes fewer.
SIMD_INLINE void spread_segments(const lod_block *block, int i, const section_sizes *sizes, segment_rates rates,
                                 lod_spacing *spacing)
{
    simd_float per_radian = at_most(rates.per_radian, MAX_PER_RADIAN);
    simd_float from = simd_add_product(simd_load(block->pauses[0] + i), simd_load(block->turns[0] + i), per_radian);
    simd_float to = simd_add_product(simd_load(block->pauses[1] + i), simd_load(block->turns[1] + i), per_radian);
    simd_float for_corners = simd_subtract(to, from);
    // Some segments go by length on any line, or the count could not tell places on a leg apart.
    simd_float for_length = at_least(simd_multiply(rates.per_unit, sizes->span), 1.0f);
    simd_float for_legs = simd_max(for_length, simd_scale(for_corners, 1.0f / 64.0f));

    simd_float even = simd_multiply(simd_min(rates.even, simd_scale(sizes->pixels, MAX_PER_PIXEL)), sizes->span);
    even = simd_max(for_length, only_if(simd_less(simd_splat(0.0f), simd_load(block->turn + i)), even));
    simd_mask exact = simd_less(simd_add(for_legs, for_corners), even);

    simd_float per_unit = simd_min(simd_divide(simd_select(exact, for_legs, even), sizes->span),
                                   simd_divide(simd_splat(MAX_SEGMENTS), simd_load(block->length + i)));
    simd_store(spacing->per_unit + i, per_unit);
    simd_store(spacing->per_radian + i, only_if(exact, per_radian));
    simd_store(spacing->counts[0] + i,
               simd_add_product(only_if(exact, from), simd_load(block->distances[0] + i), per_unit));
    simd_store(spacing->counts[1] + i,
               simd_add_product(only_if(exact, to), simd_load(block->distances[1] + i), per_unit));
    spacing->exact |= (uint32_t)simd_bits(exact) << i;
}

SIMD_INLINE simd_float profile_rate(const lod_block *block, int i, const section_sizes *sizes)
{
    return simd_min(simd_load(block->detail + i), simd_scale(sizes->pixels, MAX_PROFILE_PER_PIXEL));
}

SIMD_INLINE void space_strands(const lod_rules *rules, lod_block *block, int i, const section_sizes *sizes)
{
    simd_float scale = simd_multiply(sizes->pixels, sizes->thickness);
    simd_mask gentle = simd_or(simd_less(sizes->slope, simd_splat(FLAT_SLOPE)),
                               simd_less(sizes->pixels, simd_scale(sizes->turn_rate, FLAT_TURN_PIXELS)));
    simd_mask flat = simd_and(simd_less(scale, simd_splat(rules->flat_scale)), gentle);
    simd_mask wide = simd_less(simd_splat(rules->strip_scale), at_least(scale, 1e-30f));
    if (block->unfolded) {
        wide = simd_and(wide, lanes_with_bits(~block->unfolded >> i));
    }
    block->flat |= (uint32_t)simd_bits(flat) << i;
    block->quads |= (uint32_t)simd_bits(wide) << i;

    segment_rates rates = chord_rates(rules, block, i, sizes);
    if (simd_bits(wide)) {
        segment_rates curved =
            parabola_rates(rules, block, i, sizes, simd_scale(sizes->pixels, 1.0f / PARABOLA_TOLERANCE), 4.0f);
        rates = (segment_rates){simd_select(wide, curved.per_unit, rates.per_unit),
                                simd_select(wide, curved.per_radian, rates.per_radian),
                                simd_select(wide, curved.even, rates.even)};
    }
    if (rules->fixed_segments > 0.0f) {
        rates.per_unit = simd_scale(sizes->turn_rate, rules->fixed_segments);
    }
    rates.per_unit = simd_min(rates.per_unit, simd_scale(sizes->pixels, 2.0f * MAX_PER_PIXEL));
    rates.per_unit =
        simd_max(simd_select(flat, simd_splat(0.0f), rates.per_unit), simd_scale(sizes->pixels, rules->depth_segments));
    rates.per_unit = simd_max(rates.per_unit, profile_rate(block, i, sizes));
    spread_segments(block, i, sizes, rates, &block->strands);
}

SIMD_INLINE void space_glow(const lod_rules *rules, lod_block *block, int i, const section_sizes *sizes)
{
    simd_float reach = simd_scale(sizes->thickness, rules->strand_reach);
    simd_float tolerance =
        simd_max(simd_scale(reach, GLOW_TOLERANCE), simd_divide(simd_splat(CHORD_TOLERANCE), sizes->pixels));
    segment_rates rates = parabola_rates(rules, block, i, sizes, simd_divide(simd_splat(1.0f), tolerance), 2.0f);
    simd_float chords =
        chords_per_radian(simd_splat(rules->helix_radius / (GLOW_CHORD_TOLERANCE * rules->strand_reach)));
    rates.per_unit = simd_max(rates.per_unit, helix_rate(rules, sizes, chords, sqrtf(2.0f)));
    // Each segment shades the pixels of its neighbours again, so none is much shorter than the glow is wide.
    simd_float finest = simd_divide(simd_splat(3.0f), reach);
    rates.even = simd_min(rates.even, finest);
    rates.per_unit = simd_max(rates.per_unit, simd_min(profile_rate(block, i, sizes), finest));
    rates.per_unit =
        simd_max(rates.per_unit, simd_scale(sizes->pixels, rules->depth_segments * (DEPTH_SHARE / GLOW_DEPTH_SHARE)));
    rates.per_unit =
        simd_min(rates.per_unit, simd_min(simd_scale(finest, 4.0f), simd_scale(sizes->pixels, MAX_PER_PIXEL)));
    spread_segments(block, i, sizes, rates, &block->glow);
}

// No part of a section is farther from its centre than half its length.
SIMD_INLINE void measure(const lod_rules *restrict rules, lod_block *restrict block, int i)
{
    const beam_view *view = rules->view;
    simd_vec3 center = {simd_load(block->center[0] + i), simd_load(block->center[1] + i),
                        simd_load(block->center[2] + i)};
    section_sizes sizes = {.span =
                               simd_subtract(simd_load(block->distances[1] + i), simd_load(block->distances[0] + i)),
                           .thickness = simd_load(block->thickness + i)};
    simd_float reach = simd_scale(sizes.thickness, rules->reach);
    simd_float radius = simd_add(simd_scale(sizes.span, 0.5f), reach);
    int visible = simd_bits(simd_less(simd_splat(0.0f), simd_add(frustum_distance(view, center), radius)));
    if (!visible) {
        return;
    }
    block->visible |= (uint32_t)visible << i;

    simd_float depth = plane_value(view->to_clip[3], view->to_clip[7], view->to_clip[11], view->to_clip[15], center);
    simd_float spread = simd_scale(radius, view->depth_slope);
    simd_float nearest = simd_max(simd_subtract(depth, spread), simd_scale(reach, view->depth_slope));
    sizes.pixels =
        quantize_up(simd_divide(simd_splat(view->pixels_per_unit), at_least(nearest, 1e-9f * view->pixels_per_unit)));
    sizes.turn_rate = turn_rate_of(rules, simd_load(block->length + i));
    sizes.slope = simd_scale(simd_multiply(sizes.thickness, sizes.turn_rate), 2.0f * (float)PI * rules->helix_radius);
    simd_store(block->pixels + i, sizes.pixels);
    space_strands(rules, block, i, &sizes);
    if (rules->glows) {
        space_glow(rules, block, i, &sizes);
    }

    simd_float segments =
        simd_subtract(simd_load(block->strands.counts[1] + i), simd_load(block->strands.counts[0] + i));
    simd_float most =
        simd_select_less(depth, simd_scale(spread, 3.0f), simd_splat(DEEP_SECTION), simd_splat(LONG_SECTION));
    block->halve |= (uint32_t)simd_bits(simd_less(most, segments)) << i;
}

void lod_measure(const lod_rules *rules, lod_block *block, int count)
{
    block->visible = block->flat = block->quads = block->halve = block->strands.exact = block->glow.exact = 0;
    for (int i = 0; i < count; i += SIMD_WIDTH) {
        measure(rules, block, i);
    }
}
