// The rival's halo: a second, wider strip for each strand, which fades as the plugin's glow does.
in vec2 v_place; // As in ribbons.frag.

uniform vec4 first_color;
uniform vec4 last_color;
uniform float intensity;

out vec4 target;

void main()
{
    float share = clamp(v_place.x, 0.0, 1.0);
    float near = max(1.0 - length(vec2(v_place.x - share, v_place.y)), 0.0);
    target = vec4(mix(first_color.rgb, last_color.rgb, share) * (near * near * (0.4 + 0.6 * near) * intensity), 0.0);
}
