// A pixel's place in the map and its colour. The place comes from gl_FragCoord and not from an interpolated vertex,
// so that every triangle agrees on it to the last bit: that is why there are no seams.
uniform mat3 pixel_to_map; // to texels from the anchor

layout(location = 0) out vec4 color;

vec3 pixel_ray()
{
    return pixel_to_map * vec3(gl_FragCoord.xy, 1.0);
}

vec2 pixel_place()
{
    vec3 ray = pixel_ray();
    return PERSPECTIVE != 0 ? ray.xy / ray.z : ray.xy;
}

// How far the place moves from one pixel to the next, along x and along y of the screen.
mat2 pixel_steps()
{
    vec2 place = pixel_place();
    return mat2(pixel_to_map[0].xy - place * pixel_to_map[0].z, pixel_to_map[1].xy - place * pixel_to_map[1].z) /
           pixel_ray().z;
}

vec2 pixel_width(mat2 steps)
{
    return sqrt(steps[0] * steps[0] + steps[1] * steps[1]);
}

void emit(vec4 value)
{
    if (DEPTH_ONLY != 0) {
        if (value.a < 0.5) {
            discard;
        }
        value = vec4(0.0);
    }
    color = value;
}
