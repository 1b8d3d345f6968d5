// Measures from the ray of a pixel. A point is held as its window position, from the viewport's middle, times its clip
// w, and then that w. Its offset from the ray is linear in that form, so nothing here needs care near the eye, and
// a length in it is the same at every depth: `pixels_per_unit` to a unit of the world.

uniform vec2 viewport_middle;
uniform vec2 viewport_half;

// It takes directions too.
vec3 clip_to_window(vec4 clip)
{
    return vec3(clip.xy * viewport_half, clip.w);
}

vec2 from_ray(vec3 point, vec2 pixel)
{
    return point.xy - pixel * point.z;
}

// Where, from 0 to 1, the parabola start + t * (velocity + t * bend) comes nearest to the ray. The foot on its chord is
// close already, and Newton's method does the rest.
float nearest_on_parabola(vec2 start, vec2 velocity, vec2 bend)
{
    vec2 chord = velocity + bend;
    float least = 0.25 * dot(chord, chord) + 0.25 * dot(bend, bend) + 1e-30;
    float t = clamp(-dot(start, chord) / (dot(chord, chord) + 1e-30), 0.0, 1.0);
    for (int i = 0; i < 2; i++) {
        vec2 tangent = velocity + (2.0 * t) * bend;
        vec2 offset = start + t * (velocity + t * bend);
        t = clamp(t - dot(offset, tangent) / max(dot(tangent, tangent) + 2.0 * dot(offset, bend), least), 0.0, 1.0);
    }
    return t;
}
