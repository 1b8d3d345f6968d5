#version 330 core
// One instance is one patch of a chunk. Its vertices morph toward those of the next coarser level, so nothing pops. Those
// on an edge go by the level that both patches agree on for it, and by the same arithmetic, so nothing cracks.
#include "terrain/packing.glsl"

layout(constant_id = 1) const int BAKE = 0;
layout(constant_id = 2) const int CACHED = 0;

layout(location = 0) in vec2 vertex;      // its column and row in the patch, at full detail
layout(location = 1) in vec4 corners;     // in cells: the chunk's from the anchor, and the patch's within the chunk
layout(location = 2) in vec4 slot;        // the chunk's column, row and layer in the atlases, and the patch's level
layout(location = 3) in vec4 edge_levels; // at least x, least z, greatest x and greatest z
layout(location = 4) in float page;

uniform mat4 anchor_to_clip;
uniform int resolution;
uniform int patch_cells;
uniform float cell_size;
uniform vec2 center; // the player, in cells from the anchor
// For the inner and the outer end of the tier; plugin/terrain/model/tier.h explains.
uniform vec2 sink_rates;
uniform vec2 sink_starts;
uniform vec2 sink_depths;
uniform vec2 ground_edges[2]; // the least and the greatest x and z that have ground, in cells from the anchor
uniform int page_columns;
uniform sampler2DArray heights;

// With triangles this small, each output costs more than working a value out again for each pixel.
out vec4 in_chunk;   // the position in cells, and the clip w; if CACHED, x and z from the player, and the page's u and v
flat out vec4 chunk; // its corner, from the player; then its slot and the level, as packing.glsl says

// The pass that lays down depth first is another program.
invariant gl_Position;

// The last patch of a row or a column may be smaller. The mesh's spare vertices fall on its edge.
ivec2 last_vertex()
{
    return min(ivec2(patch_cells), resolution - ivec2(corners.zw));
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
    ivec3 texel = ivec3(ivec2(slot.xy) * (resolution + 1) + in_chunk, int(slot.z));
    return vec3(corners.x + float(in_chunk.x), texelFetch(heights, texel, 0).r, corners.y + float(in_chunk.y));
}

// Unlike mix, this is exact where both ends are one point.
vec3 morph(vec3 from, vec3 to, float level)
{
    return from + (to - from) * fract(level);
}

// It starts gently, so that a long triangle with a corner in the band bends little where it is still seen.
// Toward the rim of a heightmap that stands alone it dies away, or the sunken ground would show from under that.
float sink(vec2 at)
{
    vec2 share = clamp(distance(at, center) * sink_rates + sink_starts, 0.0, 1.0);
    vec2 inside = min(at - ground_edges[0], ground_edges[1] - at);
    float most = 0.25 * cell_size * max(min(inside.x, inside.y), 0.0);
    return min(dot(sink_depths, share * (0.25 + 0.75 * share)), most);
}

// Where a point of the patch, in cells, lies in the texture of pages.
vec2 page_coordinates(vec2 at)
{
    float columns = float(page_columns);
    float row = floor((page + 0.5) / columns);
    return (vec2(page - row * columns, row) + (at + 0.5) / float(patch_cells + 1)) / columns;
}

void main()
{
    chunk = vec4(corners.xy - center, slot.x + ROW_STEP * slot.y, slot.z + slot.w / LEVEL_STEPS);
    if (BAKE != 0) {
        // The coarsest mesh is a square, which is stretched over the page.
        vec2 at = vertex + mix(vec2(-0.5), vec2(0.5), greaterThan(vertex, vec2(0.0)));
        gl_Position = vec4(2.0 * page_coordinates(at) - 1.0, 0.0, 1.0);
        in_chunk = vec4(corners.z + at.x, 0.0, corners.w + at.y, 0.0);
        return;
    }
    ivec2 at = min(ivec2(vertex), last_vertex());
    float level = level_at(at, slot.w);
    ivec2 goal = snap(at, int(level) + 1);
    // An inner vertex may be bound for one on an edge, which is itself on its way.
    bool inner = level_at(at, -1.0) < 0.0;
    float goal_level = inner ? level_at(goal, 0.0) : 0.0;
    vec3 target = morph(fetch(snap(goal, int(goal_level))), fetch(snap(goal, int(goal_level) + 1)), goal_level);
    vec3 moved = morph(fetch(snap(at, int(level))), target, level);

    gl_Position = anchor_to_clip * vec4(moved.x * cell_size, moved.y - sink(moved.xz), moved.z * cell_size, 1.0);
    in_chunk = vec4(moved.x - corners.x, moved.y / cell_size, moved.z - corners.y, gl_Position.w);
    if (CACHED != 0) {
        in_chunk = vec4(moved.xz - center, page_coordinates(in_chunk.xz - corners.zw));
    }
}
