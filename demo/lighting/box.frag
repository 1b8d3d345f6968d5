// A box describes its surface as the plugin does, with the terrain's own fog, so that one tsz_shade serves both.

struct tsz_surface {
    vec4 color;
    vec3 albedo;
    vec3 normal;
    vec3 position;
    vec3 sunlight;
    float fog;
};

vec4 tsz_shade(tsz_surface s);

// From tsz_terrain_desc.
uniform vec3 sun_direction;
uniform vec4 sun_color;
uniform vec4 sky_color;
uniform vec3 fog_color;
uniform float haze;
uniform float fog_start;
uniform float view_distance;
uniform vec2 player;

in vec3 position;
in vec3 normal;
layout(location = 0) out vec4 color;

void main()
{
    const vec3 albedo = vec3(0.8, 0.74, 0.66);
    float far = distance(position.xz, player) / view_distance;
    float hazy = haze * min(far, 1.0);
    float foggy = smoothstep(fog_start, 1.0, far);
    vec3 sunlight = 0.7 * albedo * sun_color.rgb * sun_color.a * max(dot(normal, sun_direction), 0.0);
    vec3 lit = albedo * sky_color.rgb * sqrt(sky_color.a) * (0.6 + 0.15 * normal.y) + sunlight;
    float clear = (1.0 - hazy) * (1.0 - foggy);
    color = tsz_shade(tsz_surface(vec4(mix(mix(lit, sky_color.rgb, hazy), fog_color, foggy), 1.0), albedo, normal,
                                  position, sunlight * clear, 1.0 - clear));
}
