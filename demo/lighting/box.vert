// The game's own meshes: boxes of 36 vertices.

layout(location = 0) in float vertex;

uniform mat4 world_to_clip;
uniform vec3 center;
uniform vec3 half_size;

out vec3 position;
out vec3 normal;

void main()
{
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(1, 1), vec2(-1, 1), vec2(-1, -1));
    int face = int(vertex) / 6;
    normal = vec3(equal(ivec3(face % 3), ivec3(0, 1, 2))) * (face < 3 ? 1.0 : -1.0);
    vec2 corner = corners[int(vertex) % 6];
    position = center + half_size * (normal + corner.x * normal.yzx + corner.y * normal.zxy);
    gl_Position = world_to_clip * vec4(position, 1.0);
}
