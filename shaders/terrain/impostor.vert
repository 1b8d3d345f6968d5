#version 330 core
// One instance is a card in place of a mesh on a scatter point.
#include "terrain/impostor_card.glsl"
#include "terrain/scatter_vertex.glsl"

layout(location = 0) in vec3 corner;

uniform float cells_per_unit; // the share of a cell that a unit takes at a clip w of 1, if a texel is a pixel
uniform float last_level;
uniform float push; // 1 to bring the card to the front of the mesh, and so clear of the ground

flat out vec4 turn_and_reading; // the mesh's x axis in x and z, the second picture's share, and the mipmap level
flat out vec4 tint_and_limit;

void main()
{
    instance it = find_instance();
    vec3 middle = it.foot + it.axes[1] * (it.scale * 0.5 * (shape.y + shape.z));
    card shown = place_card(shape, normalize(eye.xyz - middle * eye.w + 1e-9) * it.axes, corner.xy);
    vec3 from_foot = stand(it, shown.point);
    vec3 ray = normalize(eye.xyz - (it.foot + from_foot) * eye.w + 1e-9);
    emit_vertex(it, from_foot, ray * (0.7 * push * shape.x * it.scale));

    float cell_share = 2.0 * sqrt(shown.extent.x * shown.extent.y) * it.scale * cells_per_unit / IMPOSTOR_FILL;
    float level = clamp(log2(max(gl_Position.w, 1e-9) / max(cell_share, 1e-9)), 0.0, last_level);
    turn_and_reading = vec4(it.axes[0].xz, shown.next_share, level);
    // Keep half a texel from the next cell. At the last level a cell has four texels along its side.
    tint_and_limit = vec4(instance_tint(), 1.0 - 0.25 * exp2(ceil(level) - last_level));
}
