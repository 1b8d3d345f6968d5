#version 330 core
// One instance is one part of a chunk. Its vertices slide toward those of the next coarser level, so nothing pops. Those
// on an edge go by the level that both parts agree on for it, and by the same arithmetic, so nothing cracks.

layout(location = 0) in vec2 vertex;      // its column and row in the part, at full detail
layout(location = 1) in vec4 corners;     // in cells: the chunk's from the anchor, and the part's within the chunk
layout(location = 2) in vec4 place;       // the chunk's column, row and layer in the atlases, and the part's level
layout(location = 3) in vec4 edge_levels; // at least x, least z, greatest x and greatest z

uniform mat4 anchor_to_clip;
uniform int resolution;
uniform int part_cells;
uniform float cell_size;
uniform sampler2DArray heights;
uniform float light_resolution;
uniform vec4 grain_mappings[2]; // the anchor within the grain's repeat, and repeats for each unit
uniform float fine_grain_end;   // the clip w at which the fine grain has faded out
uniform vec2 palette_mapping;   // from a height to its column
uniform vec3 fog_center;        // x, z, and one over the view distance

out vec4 within_chunk; // in 256ths of a texel of the surfaces and of the lights, as is the next
flat out vec4 chunk_in_atlas;
flat out vec4 layer_level_and_corner;
out vec3 position;
out vec4 fine_grain_and_fade;
out vec4 coarse_grain_and_column;
out vec2 from_fog_center;

// The pass that lays down depth first is another program.
invariant gl_Position;

// The last part of a row or a column may be smaller. The mesh's spare vertices fall on its edge.
ivec2 last_vertex()
{
    return min(ivec2(part_cells), resolution - ivec2(corners.zw));
}

// The last row and column belong to every level, which is what allows any resolution.
ivec2 snap(ivec2 at, int level)
{
    ivec2 snapped = (at >> level) << level;
    ivec2 last = last_vertex();
    return ivec2(at.x == last.x ? at.x : snapped.x, at.y == last.y ? at.y : snapped.y);
}

float level_at(ivec2 at, float inside)
{
    ivec2 last = last_vertex();
    float level = at.x == 0 ? edge_levels.x : inside;
    level = at.y == 0 ? edge_levels.y : level;
    level = at.x == last.x ? edge_levels.z : level;
    return at.y == last.y ? edge_levels.w : level;
}

// In cells from the anchor: whole numbers, which are the same from either side of an edge.
vec3 fetch(ivec2 at)
{
    ivec2 in_chunk = ivec2(corners.zw) + at;
    ivec3 texel = ivec3(ivec2(place.xy) * (resolution + 1) + in_chunk, int(place.z));
    return vec3(corners.x + float(in_chunk.x), texelFetch(heights, texel, 0).r, corners.y + float(in_chunk.y));
}

// Unlike mix, this is exact where both ends are one point.
vec3 slide(vec3 from, vec3 to, float level)
{
    return from + (to - from) * fract(level);
}

void main()
{
    ivec2 at = min(ivec2(vertex), last_vertex());
    float level = level_at(at, place.w);
    ivec2 goal = snap(at, int(level) + 1);
    // An inner vertex may be bound for one on an edge, which is itself on its way.
    bool inner = level_at(at, -1.0) < 0.0;
    float goal_level = inner ? level_at(goal, 0.0) : 0.0;
    vec3 target = slide(fetch(snap(goal, int(goal_level))), fetch(snap(goal, int(goal_level) + 1)), goal_level);
    vec3 moved = slide(fetch(snap(at, int(level))), target, level);

    vec2 cells = moved.xz - corners.xy;
    within_chunk = 256.0 * vec4(cells, cells * (light_resolution / float(resolution)));
    chunk_in_atlas = 256.0 * vec4(place.xy * float(resolution + 1), place.xy * (light_resolution + 1.0)) + 128.0;
    layer_level_and_corner = vec4(place.zw, corners.xy);
    position = vec3(moved.x * cell_size, moved.y, moved.z * cell_size);
    gl_Position = anchor_to_clip * vec4(position, 1.0);
    fine_grain_and_fade.xyz = position * grain_mappings[0].w + grain_mappings[0].xyz;
    fine_grain_and_fade.w = 1.5 - 1.5 * gl_Position.w / fine_grain_end;
    coarse_grain_and_column.xyz = position * grain_mappings[1].w + grain_mappings[1].xyz;
    coarse_grain_and_column.w = (position.y - palette_mapping.x) * palette_mapping.y;
    from_fog_center = (position.xz - fog_center.xy) * fog_center.z;
}
