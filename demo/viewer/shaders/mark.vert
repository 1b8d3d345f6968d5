#version 330 core
// One instance for each mark of a sketch. All lengths are pixels, with y down.

layout(location = 0) in vec2 corner;      // -1 or 1 each way.
layout(location = 1) in vec4 center_axis;
layout(location = 2) in vec4 shape;       // Half width, half height, corner radius, stroke.
layout(location = 3) in vec4 clip;
layout(location = 4) in vec3 texel_softness;
layout(location = 5) in vec4 start_color;
layout(location = 6) in vec4 end_color;

uniform vec2 window_size;

out vec4 position; // In the mark's own axes, then in the window.
flat out vec4 mark_shape;
flat out vec4 mark_clip;
flat out vec3 mark_texel_softness;
flat out vec4 mark_start_color;
flat out vec4 mark_end_color;

void main()
{
    bool is_sprite = texel_softness.x >= 0.0;
    vec2 local = corner * (shape.xy + (is_sprite ? 0.0 : texel_softness.z));
    vec2 axis = center_axis.zw;
    vec2 pixel = center_axis.xy + axis * local.x + vec2(-axis.y, axis.x) * local.y;
    position = vec4(local, pixel);
    mark_shape = shape;
    mark_clip = clip;
    mark_texel_softness = texel_softness;
    mark_start_color = vec4(start_color.rgb * start_color.a, start_color.a);
    mark_end_color = vec4(end_color.rgb * end_color.a, end_color.a);
    gl_Position = vec4((pixel / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
