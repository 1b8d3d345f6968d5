// The rivals' strands: the same gradient and the same antialiased edge as the plugin's.
in vec2 v_place; // The share of the length, which runs on past the ends by 1; and -1 to 1 across.

uniform vec4 first_color;
uniform vec4 last_color;
uniform float half_width;
uniform float reach;        // Half the width of the strip.
uniform float focal_length; // The pixels to a unit at a depth of 1.
uniform float intensity;

out vec4 target;

void main()
{
    float share = clamp(v_place.x, 0.0, 1.0);
    float away = length(vec2(v_place.x - share, v_place.y)) * reach;
    float cover = clamp((half_width - away) * focal_length * gl_FragCoord.w + 0.5, 0.0, 1.0);
    target = vec4(mix(first_color.rgb, last_color.rgb, share) * (cover * intensity), 0.0);
}
