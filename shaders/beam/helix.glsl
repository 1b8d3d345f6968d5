// Winds one strand around the line. Each instance is drawn as one instance for each strand.
#include "beam/line.glsl"

uniform int strands;
uniform float flat_pixels; // the radius on screen up to which the flat form takes over, or 0

struct Strand {
    vec3 position;
    vec3 tangent;      // as if the line were straight here
    vec3 true_tangent; // which points backward on the inside of a corner that is tighter than the helix
    vec3 marks;        // turns; the share of the length; not negative on the half of the helix that the instance draws
    float repeat_length;
    float pixel;
    float cap;
};

Strand find_strand(int step)
{
    Place place = find_place(step);
    float turns = place.along * place.turn_rate - instance_line.w;
    // GPUs have the best sines within half a turn of 0.
    float angle = TAU * (fract(turns - twist_phase + float(gl_InstanceID % strands) / float(strands) + 0.5) - 0.5);
    vec3 outward = place.normal * cos(angle) + place.side * sin(angle);
    vec3 around = place.side * cos(angle) - place.normal * sin(angle);

    // The strand's offset from the line, and how that changes with the distance.
    float radius = helix_radius * instance_offset.w;
    vec2 open = opening(place.taper_depth, taper_rate) * radius;
    vec3 offset = outward * open.x;
    vec3 drift = around * (TAU * place.turn_rate * open.x) + outward * open.y;

    Strand strand;
    vec3 view = toward_eye(place.position);
    strand.pixel = pixel_size(place.position);
    if (FLATTENS != 0) {
        // A helix that shrinks on screen is pressed flat bit by bit, so nothing moves when the flat form takes over.
        float depth = clamp(radius / max(flat_pixels * strand.pixel, 1e-30) - 1.0, 0.0, 1.0);
        vec3 level = direction(cross(place.heading, view));
        offset = mix(level * dot(offset, level), offset, depth);
        drift = mix(level * dot(drift, level), drift, depth);
    }
    strand.position = place.position + offset;
    strand.tangent = place.heading + drift;
    strand.true_tangent = strand.tangent * (place.curve.w + 1e-6) - place.heading * dot(offset, place.curve.xyz);
    strand.marks = vec3(turns, place.along / instance_line.x, dot(outward, view) * (has_flag(INSTANCE_FRONT) ? 1.0 : -1.0));
    strand.repeat_length = 1.0 / place.turn_rate;
    strand.cap = place.cap;
    return strand;
}
