// One scattered thing, for the vertex stage: where it stands, how large it is, and how the wind bends it.
// Positions count from the anchor. scatter_instance in plugin/terrain/draw/scatter.h gives the attributes.
#include "terrain/lighting.glsl"
#include "terrain/scatter_shade.glsl"

layout(location = 4) in uvec3 instance_place; // x, z and the chunk's slot
layout(location = 5) in float instance_height;
layout(location = 6) in vec2 instance_shares; // of the range of sizes, and of the turn
layout(location = 7) in vec4 instance_bytes;  // the ground's normal in x and z, the rank, and the open sky

uniform mat4 anchor_to_clip;
uniform uvec2 anchor_place;
uniform float chunk_size;
uniform float chunk_cells;
uniform int slot_columns;
uniform vec4 eye; // its position and 1, or the direction toward it and 0
uniform vec2 player;
uniform float per_distance;
uniform float per_chunk_reach;
uniform float thinning;
uniform vec4 lod_band; // the scale and the shift of the eye's distance, for where this LOD fades in, and then out

uniform vec3 shape; // the radius, the bottom and the top
uniform vec2 sizes;
uniform float turn;
uniform float lean;
uniform vec3 tints[2];
uniform float darkness; // of its shadow
uniform vec2 bend;        // of the top in a steady wind, as a share of its height
uniform vec3 wind_phases; // of the gusts, the swaying and the leaves

const uint PLACES_IN_CHUNK = 1048576u;
const float TAU = 6.2831853;
const float SKY_RANGE = 1.4;
const float GROWTH_SHARE = 0.12; // of its distance, over which a thing shrinks away

struct instance {
    vec3 foot;
    vec3 ground; // its normal
    mat3 axes;
    float scale;
    vec2 bend;
    float eye_distance;
};

// A wave over the land. Its phase wraps around with the places, so it is the same for every anchor.
float wave(uint along_x, uint along_z, float phase)
{
    return sin(float((instance_place.x * along_x + instance_place.y * along_z) >> 16u) * (TAU / 65536.0) + phase);
}

instance find_instance()
{
    instance it;
    vec2 at = vec2(ivec2(instance_place.xy - anchor_place)) * (chunk_size / float(PLACES_IN_CHUNK));
    it.foot = vec3(at.x, instance_height, at.y);
    vec2 tilt = (255.0 * instance_bytes.xy - 128.0) / 127.0;
    it.ground = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y);
    it.eye_distance = eye.w * distance(eye.xyz, it.foot);

    float from_player = distance(at, player);
    float far = max(mix(from_player, it.eye_distance, eye.w) * per_distance, from_player * per_chunk_reach);
    float gone_at = 1.0 - thinning * sqrt(instance_bytes.z);
    it.scale = mix(sizes.x, sizes.y, instance_shares.x) * ease((gone_at - far) / (GROWTH_SHARE * gone_at + 1e-6));

    float angle = turn * instance_shares.y;
    vec3 up = normalize(mix(vec3(0.0, 1.0, 0.0), it.ground, lean));
    vec3 side = normalize(cross(up, vec3(sin(angle), 0.0, cos(angle))));
    it.axes = mat3(side, up, cross(side, up));

    float gust = wave(5501u, 2903u, wind_phases.x) + 0.5 * wave(9103u, 4294953887u, 2.0 * wind_phases.x);
    float swing = sin(wind_phases.y + 40.0 * instance_shares.y);
    it.bend = bend * (0.4 + 0.3 * gust + (0.2 + 0.08 * gust) * swing) + vec2(-bend.y, bend.x) * (0.12 * gust * swing);
    return it;
}

// From the foot to a point of the mesh.
vec3 stand(instance it, vec3 position)
{
    float rise = max(position.y, 0.0);
    vec2 pushed = it.bend * (rise * rise / max(shape.z, 1e-9));
    return it.scale * (it.axes * position + vec3(pushed.x, 0.0, pushed.y));
}

// The share of the sunlight that the hills let through to it.
float instance_sunlit()
{
    int slot = int(instance_place.z);
    vec3 in_atlas = vec3(slot % slot_columns, slot / slot_columns % slot_columns, slot / (slot_columns * slot_columns));
    return sun_visibility(in_atlas, vec2(instance_place.xy % PLACES_IN_CHUNK) * (chunk_cells / float(PLACES_IN_CHUNK)));
}

vec3 instance_tint()
{
    return mix(tints[0], tints[1], fract(instance_shares.y * (65535.0 / 256.0) + 0.001));
}

// Shadows are as long as those of a sun that stands at least this high over the ground, as a sine.
vec3 raised_sun(instance it)
{
    return normalize(sun_direction + it.ground * max(0.2 - dot(sun_direction, it.ground), 0.0));
}

// Where a point's shadow meets the plane of the ground, in the shade map, and the point's height in the map's terms.
vec3 locate_shadow(instance it, vec3 from_foot)
{
    vec3 sun = raised_sun(it);
    float above = dot(from_foot, it.ground);
    vec3 on_ground = it.foot + from_foot - sun * (above / dot(sun, it.ground));
    return vec3(warp_to_shade_map(on_ground.xz - player), above * shade_map_per_height);
}

// Every part of its shadow reaches this high, and so covers grass.
float least_shadow_height(instance it)
{
    return darkness > 0.0 ? 0.1 * shape.z * it.scale * shade_map_per_height : 0.0;
}
