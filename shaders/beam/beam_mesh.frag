#version 330 core
#include "beam/variants.glsl"

#include "beam/material.glsl"
#include "beam/shading.glsl"
#include "common/mesh_material.glsl"

uniform vec3 world_light; // a unit vector, or 0

in vec3 v_normal;
in vec3 v_toward_eye;
in vec4 v_mesh_color;
in vec3 v_uv_and_share;
in vec2 v_inside;
flat in vec4 v_tint;
#ifdef SHADED
in vec3 v_position;
in vec3 v_place;
#endif

out vec4 target;

// The light that reaches every side, more of it from the lit half of the sky, and the direct light. They are factors of
// sRGB values.
const float AMBIENT = 0.5;
const float AMBIENT_SPREAD = 0.1;
const float DIRECT = 0.48;

void main()
{
    vec4 albedo = mesh_albedo(clamp(v_mesh_color, 0.0, 1.0), v_uv_and_share.xy, LINEAR_TARGET != 0);
    float share = clamp(v_uv_and_share.z, 0.0, 1.0);
    vec4 color = to_target(gradient(share) * v_tint);
    // The last repeat is cut off, so that none is squeezed.
    if (min(v_inside.x, v_inside.y) < 0.0 || albedo.a < mesh_alpha_cutoff || color.a <= max(min_alpha, 0.0)) {
        discard;
    }
    vec3 normal = v_normal * (inversesqrt(dot(v_normal, v_normal) + 1e-30) * (gl_FrontFacing ? 1.0 : -1.0));
    float facing = dot(normal, world_light);
    vec2 light = AMBIENT + AMBIENT_SPREAD * facing + vec2(0.0, DIRECT * max(facing, 0.0));
    light = world_light == vec3(0.0) ? vec2(1.0) : LINEAR_TARGET != 0 ? pow(light, vec2(2.2)) : light;
    vec3 own = color.rgb * albedo.rgb;
    vec3 halfway = world_light + v_toward_eye * inversesqrt(dot(v_toward_eye, v_toward_eye) + 1e-30);
    float gloss = pow(max(dot(normal, halfway) * inversesqrt(dot(halfway, halfway) + 1e-6), 0.1), 20.0);
    vec3 highlight = color.rgb * (core_strength * gloss * clamp(4.0 * facing, 0.0, 1.0));
    target = vec4((own * light.y + highlight) * intensity, color.a);
#ifdef SHADED
    target = shade_surface(tsz_surface(target, own / color.a, normal, v_position + anchor,
                                       vec4(v_place.x, share, clamp(v_place.y, -1.0, 1.0), floor(v_place.z + 0.5)),
                                       (own * (light.y - light.x) + highlight) * intensity, 1.0, 0.0));
#endif
}
