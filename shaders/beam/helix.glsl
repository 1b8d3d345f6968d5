// Winds one strand around the line. Each beam_instance is drawn once for each strand.
#include "beam/line.glsl"

uniform int strand_count;
uniform float flat_pixels; // the radius on screen up to which the flat form takes over, or 0
uniform float sorts_halves; // 1 if the far half of the helix and the near half are drawn one after the other, else 0

struct Strand {
    vec3 position;
    vec3 tangent;      // as if the line were straight here
    vec3 true_tangent; // which points backward on the inside of a corner that is tighter than the helix
    vec3 outward;
    float half_mark; // not negative on the half of the helix that the instance draws
    float repeat_length;
    float pixel;
    Place place;
};

Strand wind_strand(Place place)
{
    // GPUs have the best sines within half a turn of 0.
    float own_turn = float(gl_InstanceID % strand_count) / float(strand_count);
    float angle = TAU * (fract(place.turns - twist_phase + ROLL + own_turn + 0.5) - 0.5);
    vec3 outward = place.normal * cos(angle) + place.side * sin(angle);
    vec3 around = place.side * cos(angle) - place.normal * sin(angle);

    // The strand's offset from the line, and how that changes with the distance.
    float radius = place.radius;
    vec2 open = opening(place.taper_depth, taper_rate) * radius;
    vec3 offset = outward * open.x;
    vec3 drift = around * ((TAU * place.turn_rate + place.twist) * open.x) + outward * open.y;

    Strand strand;
    vec3 view = toward_eye(place.position);
    if (FLATTENS != 0) {
        // A helix that shrinks on screen is pressed flat bit by bit, so nothing moves when the flat form takes over.
        float depth = clamp(radius / max(flat_pixels * pixel_size(place.position), 1e-30) - 1.0, 0.0, 1.0);
        vec3 level = direction(cross(place.heading, view));
        offset = mix(level * dot(offset, level), offset, depth);
        drift = mix(level * dot(drift, level), drift, depth);
    }
    strand.position = place.position + offset;
    strand.pixel = pixel_size(strand.position);
    strand.tangent = place.heading + drift;
    strand.true_tangent = strand.tangent * (place.curve.w + 1e-6) - place.heading * dot(offset, place.curve.xyz);
    strand.outward = outward;
    strand.half_mark = dot(outward, view) * (has_flag(INSTANCE_FRONT) ? sorts_halves : -sorts_halves);
    strand.repeat_length = 1.0 / place.turn_rate;
    strand.place = place;
    return strand;
}

Strand find_strand(float count)
{
    return wind_strand(find_place(count));
}
