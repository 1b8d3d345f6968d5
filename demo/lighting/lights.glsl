// The game's own lights: its shadow map and its lamps. Whatever is drawn, forward or deferred, ends here.

layout(std140) uniform lights {
    mat4 world_to_shadow;
    vec4 lamp_positions[3];
    vec4 lamp_colors[3];
};
uniform highp sampler2DShadow shadow_map;

float shadow_at(vec3 position)
{
    vec3 at = 0.5 + 0.5 * (world_to_shadow * vec4(position, 1.0)).xyz;
    return max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.5 ? 1.0 - textureLod(shadow_map, min(at, 1.0), 0.0) : 0.0;
}

// `albedo` is what the fog leaves of it.
vec4 add_lights(vec4 color, vec3 sunlight, vec3 albedo, vec3 normal, vec3 position)
{
    color.rgb -= sunlight * shadow_at(position);
    for (int i = 0; i < 3; i++) {
        vec3 toward = lamp_positions[i].xyz - position;
        float reach = max(1.0 - length(toward) / lamp_positions[i].w, 0.0);
        color.rgb += albedo * lamp_colors[i].rgb * (reach * reach * max(dot(normal, normalize(toward)), 0.0));
    }
    return color;
}
