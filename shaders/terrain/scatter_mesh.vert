#version 330 core
// One instance is a mesh on a scatter point.
#include "common/mesh_vertex.glsl"
#include "terrain/scatter_vertex.glsl"

layout(constant_id = 6) const int LEAVES = 0;

out vec3 normal;
out vec2 uv;
out vec4 vertex_color;

const float BASE_SHARE = 0.02; // of the height
const float FLUTTER = 0.1;     // as a share of the bend of the top

void main()
{
    instance it = find_instance();
    vec3 from_foot = stand(it, mesh_position);
    float height = max(shape.z, 1e-9);
    // On a slope the base reaches down to the ground, so that no daylight shows under it.
    if (mesh_position.y <= BASE_SHARE * height) {
        vec3 level = it.scale * (it.axes[0] * mesh_position.x + it.axes[2] * mesh_position.z);
        from_foot.y -= clamp(dot(level, it.ground) / it.ground.y, 0.0, length(level));
    }
    if (LEAVES != 0) {
        float outward = min(length(mesh_position.xz) / max(shape.x, 1e-9), 1.0) * max(mesh_position.y, 0.0);
        float phase = wind_phases.z + dot(mesh_position, vec3(19.0, 13.0, 23.0)) / height + 30.0 * instance_shares.y;
        from_foot += vec3(it.bend.x, length(bend), it.bend.y) * (FLUTTER * outward * it.scale * sin(phase));
    }
    emit_vertex(it, from_foot, vec3(0.0));
    normal = it.axes * mesh_normal;
    uv = mesh_uv;
    vertex_color = vec4(mesh_vertex_color.rgb * instance_tint(), mesh_vertex_color.a);
}
