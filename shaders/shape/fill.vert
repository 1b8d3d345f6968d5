#version 330 core
#include "shape/instance.glsl"

uniform vec2 u_viewport_size; // in the screen's pixels
uniform int u_layer;
uniform int u_anchored_to_shape;
uniform vec2 u_repeats_per_unit;

out vec2 v_uv;
out float v_coverage;

// The length in the plane that moves an edge with this normal by half a pixel, in any projection.
float half_pixel(mat3x4 to_clip, vec4 clip, vec2 normal)
{
    vec2 scale = 0.5 * u_viewport_size / (clip.w * clip.w);
    vec2 x = (to_clip[0].xy * clip.w - clip.xy * to_clip[0].w) * scale;
    vec2 y = (to_clip[1].xy * clip.w - clip.xy * to_clip[1].w) * scale;
    // Seen edge on, the length has no bound.
    const float MOST_SLANT = 16.0;
    float area = max(abs(x.x * y.y - x.y * y.x), (dot(x, x) + dot(y, y)) / MOST_SLANT);
    return 0.5 * length(y * normal.x - x * normal.y) / max(area, 1e-30);
}

void main()
{
    mat3x4 to_clip = plane_to_clip();
    vec4 clip = to_clip * vec3(a_at, 1.0);
    vec2 spread = SPREAD;
    bool outer = FADES != 0u;
    vec2 at = a_at;
    v_coverage = outer ? 0.0 : 1.0;
    if (dot(spread, spread) > 0.0 && clip.w > 1e-9) {
        float reach = max(half_pixel(to_clip, clip, normalize(spread)), 1e-20);
        float inset = min(reach, MOST_INSET);
        at += spread * (outer ? reach : -inset);
        v_coverage *= inset / reach;
    }
    vec4 anchor = u_anchored_to_shape != 0 ? instance_floats(ANCHOR) : vec4(1.0, 0.0, 0.0, 1.0);
    v_uv = (anchor.xy * at.x + anchor.zw * at.y) * u_repeats_per_unit + instance_floats(FIRST_LAYER + u_layer).xy;
#ifdef SHADED
    pass_surface(at);
#endif
    gl_Position = is_drawn() ? to_clip * vec3(at, 1.0) : NOWHERE;
}
