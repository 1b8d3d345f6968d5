// The grain: tiling noise at several scales, which gives every layer mottling and bumps down to the player's feet.

// A texture that repeats has an offset, which is the player's place in it, and a scale in repeats for each cell.
uniform sampler2D grain; // the slopes of its creases, their height, and a speckle
uniform vec3 grain_offsets[7];
uniform float grain_scales[7];
uniform int grain_scale_count;
uniform float grain_fade; // a finer scale has faded out where this, times the scale and the clip w, is 1

const float SEAM_SHARPNESS = 12.0;

// Grain is projected along the one axis that the ground faces most, with a leaning toward y.
vec3 facing(vec3 normal)
{
    return abs(normal) * vec3(1.0, 1.3, 1.0);
}

// From 0 where the axis changes up to 1. The coarse grain fades out there; in the fine one the seam does not show.
float away_from_seams(vec3 faces)
{
    float side = max(faces.x, faces.z);
    return min(SEAM_SHARPNESS * max(faces.y - side, min(side - faces.y, abs(faces.x - faces.z))), 1.0);
}

bool faces_up(vec3 faces)
{
    return GENTLE != 0 || faces.y > max(faces.x, faces.z);
}

vec2 project(vec3 vector, vec3 faces)
{
    return faces_up(faces) ? vector.xz : faces.x > faces.z ? vector.zy : vector.xy;
}

vec2 grain_coordinates(int scale, ground here, vec3 faces)
{
    return project(here.position * grain_scales[scale] + grain_offsets[scale], faces);
}

vec4 read_grain(int scale, ground here, vec3 faces)
{
    return 2.0 * texture(grain, grain_coordinates(scale, here, faces)) - 1.0;
}

float grain_strength(int scale)
{
    return ease(1.5 - 1.5 * in_chunk.w * grain_scales[scale] * grain_fade);
}

// The sum of all scales but the coarsest.
vec4 read_fine_grain(ground here, vec3 faces)
{
    vec4 sum = grain_strength(1) * read_grain(1, here, faces);
    if (FINE_GRAINS > 1) {
        vec2 dx = project(here.position_dx, faces);
        vec2 dy = project(here.position_dy, faces);
        for (int scale = 2; scale < grain_scale_count; scale++) {
            vec2 at = grain_coordinates(scale, here, faces);
            vec4 texel = textureGrad(grain, at, dx * grain_scales[scale], dy * grain_scales[scale]);
            sum += 0.8 * grain_strength(scale) * (2.0 * texel - 1.0);
        }
    }
    return sum;
}

// The grain's slopes as a vector in the world.
vec3 grain_tilt(vec2 slopes, vec3 faces)
{
    return faces_up(faces) ? vec3(slopes.x, 0.0, slopes.y) : faces.x > faces.z ? vec3(0.0, slopes.yx) : vec3(slopes, 0.0);
}
