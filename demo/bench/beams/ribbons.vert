layout(location = 0) in vec4 vertex; // As helix_write_ribbons says.

uniform mat4 view;
uniform mat4 projection;

out vec2 v_place;

void main()
{
    float edge = sign(vertex.w);
    v_place = vec2(vertex.w - 8.0 * edge, edge);
    gl_Position = projection * (view * vec4(vertex.xyz, 1.0));
}
