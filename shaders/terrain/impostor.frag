#version 330 core
#include "terrain/impostor_texture.glsl"
#include "terrain/scatter_fragment.glsl"

flat in vec4 turn_and_reading;
flat in vec4 tint_and_limit;

// Under a half, so that thin things keep their weight in the mipmaps.
const float IMPOSTOR_CUTOFF = 0.4;

vec4 read_pictures(vec4 uvs)
{
    vec4 texel = textureLod(impostor, uvs.xy, turn_and_reading.w);
    if (turn_and_reading.z > 0.0) {
        texel = mix(texel, textureLod(impostor, uvs.zw, turn_and_reading.w), turn_and_reading.z);
    }
    return texel;
}

void main()
{
    vec4 uvs = impostor_coordinates(tint_and_limit.w);
    vec4 albedo = read_pictures(uvs);
    if (albedo.a < IMPOSTOR_CUTOFF || is_other_lods_pixel()) {
        discard;
    }
    vec4 surface = read_pictures(uvs + vec4(0.0, 0.5, 0.0, 0.5)) / albedo.a;
    vec3 own = 2.0 * surface.xyz - 1.0;
    vec2 side = turn_and_reading.xy;
    vec3 normal = vec3(own.x * side.x - own.z * side.y, own.y + 1e-4, own.x * side.y + own.z * side.x);
    color = shade_scatter(albedo.rgb / albedo.a * tint_and_limit.rgb, normalize(normal), surface.w);
}
