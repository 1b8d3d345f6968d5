// How the vertex stages of scatter's meshes and impostors end.
#include "terrain/scatter_instance.glsl"

#define VARYING out
#include "terrain/scatter_varyings.glsl"

// The pass that lays down depth first is another program.
invariant gl_Position;

void emit_vertex(instance it, vec3 from_foot, vec3 toward_eye)
{
    position = it.foot + from_foot + toward_eye;
    gl_Position = anchor_to_clip * vec4(position, 1.0);
    in_shade_map = locate_shadow(it, from_foot);
    // Its own base stays clear of that.
    in_shade_map.z = max(in_shade_map.z, least_shadow_height(it));
    vec2 fades = clamp(it.eye_distance * lod_band.xz + lod_band.yw, 0.0, 1.0);
    conditions = vec4(instance_sunlit(), instance_bytes.w * SKY_RANGE, fades.y, fades.x);
}
