#version 330 core
// The sky: the colour that the fog has, with the sun's disc and the clouds over it.

#include "common/surface.glsl"
#include "terrain/atmosphere.glsl"
#include "terrain/clouds.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;

out vec4 color;

uniform float view_distance;

const float SUN_RADIUS = 0.011; // in radians
const float SUN_BRIGHTNESS = 3.0;

void main()
{
    vec3 ray = view_ray();
    float disc = pow(ease(1.5 - 0.7 * distance(ray, sun_direction) / SUN_RADIUS), 3.0) * ease(60.0 * ray.y);
    vec3 sky = clear_sky(ray) + disc * sun_glow * SUN_BRIGHTNESS;
    // The knee is far above 1 in a target that holds such values.
    sky = add_clouds(min(sky, max(highlight_knee, 1.0)), ray, 0.0);
    // Half a step of noise hides the bands of so slow a gradient (Jimenez's interleaved gradient noise, 2014).
    sky += (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
    color = straight_to_target(vec4(sky, 1.0), LINEAR_TARGET != 0);
#ifdef SHADED
    vec3 position = tsz_eye + view_distance * ray;
    color = shade_surface(tsz_surface(color, vec3(0.0), -ray, position, vec4(ray, -2.0), vec3(0.0), 1.0, 1.0));
#endif
}
