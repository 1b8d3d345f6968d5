// Burns a beam away in patches, with a glowing rim.
uniform float amount; // from 0, whole, to 1, gone

float hash(vec2 cell)
{
    return fract(sin(dot(cell, vec2(127.1, 311.7))) * 43758.5);
}

float value_noise(vec2 place)
{
    vec2 cell = floor(place);
    vec2 within = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), within.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), within.x), within.y);
}

vec4 tsz_shade(tsz_surface s)
{
    float left = value_noise(vec2(4.0 * s.place.x, 7.0 * s.place.w)) - (1.3 * amount - 0.25);
    vec3 ember = vec3(1.0, 0.65, 0.2) * max(s.color.a, max(s.color.r, s.color.b));
    return vec4(mix(ember, s.color.rgb, smoothstep(0.08, 0.22, left)), s.color.a) * smoothstep(0.0, 0.05, left);
}
