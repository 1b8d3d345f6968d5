#version 330 core
// Bends one repeat of a mesh along the line. Its z runs between the instance's two counts, which here are distances.
#include "beam/variants.glsl"

#define AFTER_MESH_ATTRIBUTES
#include "beam/helix.glsl"
#include "common/color.glsl"
#include "common/mesh_vertex.glsl"

uniform vec3 mesh_extent; // its least z, its greatest z, and its greatest x either way
uniform float wind_rate;  // turns to a repeat
// For a 2D view, whose own depths are all alike: the step away from the eye, and the far plane's depth. Otherwise zeros.
uniform vec4 own_depth;

out vec3 v_normal;
out vec3 v_toward_eye;
out vec4 v_mesh_color;
out vec3 v_uv_and_share;
out vec2 v_inside; // how far within the two visible ends
flat out vec4 v_tint;
#ifdef SHADED
out vec3 v_position;
out vec3 v_place; // the repeats from the source, across the mesh, and the strand
#endif

void main()
{
    // Both ends are exact, so that repeats meet without a crack.
    float depth = max(mesh_extent.y - mesh_extent.x, 1e-20);
    float along = mesh_position.z >= mesh_extent.y
                      ? LAST_COUNT
                      : FIRST_COUNT + (LAST_COUNT - FIRST_COUNT) * (mesh_position.z - mesh_extent.x) / depth;
    Place place = find_place(along);
    vec3 position = place.position;
    mat3 axes;
    axes[1] = place.normal * cos(TAU * ROLL) + place.side * sin(TAU * ROLL);
    axes[2] = place.heading;
    if (STYLE == STYLE_WINDING_MESH) {
        Place slower = place;
        slower.turns = (place.turns + PHASE) * wind_rate - PHASE;
        slower.turn_rate *= wind_rate;
        Strand strand = wind_strand(slower);
        position = strand.position;
        axes[2] = normalize(strand.tangent);
        axes[1] = direction(strand.outward - axes[2] * dot(strand.outward, axes[2]));
    }
    axes[0] = cross(axes[1], axes[2]);
    position += axes * vec3(mesh_position.xy * place.thickness, 0.0);
    gl_Position = SKIPPED_SEGMENTS == 0 ? to_clip * vec4(position, 1.0) : vec4(0.0, 0.0, 0.0, 1.0);
    if (own_depth.xyz != vec3(0.0)) {
        // The mesh sorts itself in the unused depths behind the plane, where it hides nothing that is drawn later.
        float behind = dot(own_depth.xyz, position - BEAM_OFFSET);
        gl_Position.z = mix(gl_Position.z, own_depth.w * gl_Position.w, 0.5 + 0.45 * behind / (1.0 + abs(behind)));
    }

    float stretch = min((LAST_COUNT - FIRST_COUNT) / depth, 1e6);
    v_normal = axes * direction(mesh_normal * vec3(stretch, stretch, place.thickness));
    v_toward_eye = toward_eye(position);
    v_mesh_color = vec4(LINEAR_TARGET != 0 ? srgb_to_linear(mesh_vertex_color.rgb) : mesh_vertex_color.rgb, mesh_vertex_color.a);
    v_uv_and_share = vec3(mesh_uv, place.share);
    // A face that closes the mesh at the very end is kept.
    v_inside = (along - VISIBLE_DISTANCES) * vec2(1.0, -1.0) + 1e-4 * (LAST_COUNT - FIRST_COUNT) + 2e-7 * abs(along);
    v_tint = premultiplied_tint();
#ifdef SHADED
    v_position = position;
    v_place = vec3(place.turns + place.phase, -mesh_position.x / max(mesh_extent.z, 1e-20), gl_InstanceID % strand_count);
#endif
}
