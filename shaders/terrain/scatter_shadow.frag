#version 330 core
// The shade map keeps the greatest of each channel: see scatter_shade.glsl.
#include "terrain/impostor_texture.glsl"

in vec3 height_and_disc;
flat in vec4 strengths;

out vec4 color;

// A little blur keeps a shadow steady as the map's texels slide under it.
const float BLUR_LEVELS = 0.4;

void main()
{
    vec4 uvs = impostor_coordinates(0.95);
    float covered = texture(impostor, uvs.xy, BLUR_LEVELS).a;
    covered = mix(covered, texture(impostor, uvs.zw, BLUR_LEVELS).a, strengths.z);
    float shadow = strengths.x * min(1.15 * covered, 1.0);
    float disc = strengths.y * (1.0 - smoothstep(0.25, 1.0, length(height_and_disc.yz)));
    color = vec4(shadow, disc, max(height_and_disc.x, strengths.w) * min(4.0 * shadow, 1.0), 0.0);
}
