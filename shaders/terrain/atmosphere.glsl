// The air between the eye and a lit colour, in the fragment stage. terrain_set_lighting sets the uniforms, and `sky`
// is the terrain's, from a specialisation constant.
//
// Under the terrain's sky, haze and fog have the colour of the sky behind the pixel, so far land melts into it.
#ifndef TERRAIN_ATMOSPHERE_GLSL
#define TERRAIN_ATMOSPHERE_GLSL

#include "common/color.glsl"
#include "terrain/lighting.glsl"

uniform float highlight_knee;
uniform vec3 haze_color; // under the sky, that of the horizon
uniform float haze_strength;
uniform vec4 fog_color;
uniform float fog_start;
uniform float fog_steepness;

uniform vec3 zenith_color;
uniform vec3 sun_glow;
uniform mat3 pixel_to_ray;

const float HIGHLIGHT_ROOM = 0.4; // from the knee up to 1

// A unit vector in the world, from the eye through this pixel.
vec3 view_ray()
{
    return normalize(pixel_to_ray * vec3(gl_FragCoord.xy, 1.0));
}

// The sky without its clouds and the sun's disc. A low ray crosses more air, which is paler and glows more.
vec3 clear_sky(vec3 ray)
{
    float up = max(ray.y, 0.0);
    float air = exp2(-5.5 * up * up / (up + 0.06));
    float from_sun = 1.0 - dot(ray, sun_direction);
    float glow = (0.16 + 0.5 * air) * exp2(-3.2 * from_sun) + 0.7 / (1.0 + 130.0 * from_sun);
    vec3 color = mix(zenith_color, haze_color, air);
    return color + (1.0 - color) * sun_glow * min(glow, 1.0);
}

// The shares of the haze and of the fog. `far` is the distance from the player over the view distance.
vec2 find_atmosphere(float far, bool sky)
{
    float thickness = sky ? 1.067 - 1.067 * exp2(-4.0 * far) : far;
    return vec2(haze_strength * min(thickness, 1.0), ease((far - fog_start) * fog_steepness));
}

// Past the knee a parabola takes over, which levels out at 1.
vec3 ease_highlights(vec3 lit)
{
    vec3 limited = min(lit, highlight_knee + 2.0 * HIGHLIGHT_ROOM);
    vec3 excess = max(limited - highlight_knee, 0.0);
    return limited - excess * excess * (0.25 / HIGHLIGHT_ROOM);
}

// Premultiplied, and in sRGB.
vec4 add_fog(vec3 color, vec2 atmosphere, bool sky)
{
    if (sky) {
        return vec4(mix(clear_sky(view_ray()), color, (1.0 - atmosphere.x) * (1.0 - atmosphere.y)), 1.0);
    }
    return mix(vec4(mix(color, haze_color, atmosphere.x), 1.0), fog_color, atmosphere.y);
}

// From a lit colour to what is written.
vec4 apply_atmosphere(vec3 lit, vec2 atmosphere, bool sky, bool linear_target)
{
    return premultiplied_to_target(add_fog(ease_highlights(lit), atmosphere, sky), linear_target);
}

#endif
