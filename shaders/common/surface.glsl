// Lets a tint and the user's shaders change what a fragment shader writes: see plugin/render/shading.h. A shader that
// includes this is built twice. Only the second variant has SHADED defined, so put all that it needs under that.
#ifdef SHADED

// The contract of docs/shaders.md. It may only grow.
struct tsz_surface {
    vec4 color;
    vec3 albedo;
    vec3 normal;
    vec3 position;
    vec4 place;
    vec3 sunlight;
    float sunlit;
    float fog;
};

uniform float tsz_time;
uniform vec3 tsz_origin;
uniform vec3 tsz_eye;

layout(constant_id = 12) const int SURFACE_CUTS = 0; // the view is depth-only

uniform vec4 surface_tint;
uniform vec4 surface_eye;       // its position and 1, or the direction toward it and 0
uniform vec4 surface_window;    // the scale and the shift from a window's coordinates to normalised ones
uniform mat4 surface_to_clip;   // from positions
uniform mat3 surface_from_clip; // the steps along x and y, and then the unit vector against the direction of view
// Homographies from normalised coordinates to the plane of shading_set_plane.
uniform mat3 surface_plane_to_own;
uniform mat3 surface_plane_to_position;
uniform vec4 surface_plane; // its normal, and the layer

// embed.py lets the user's functions take the place of these two.
vec4 tsz_item_tsz_shade(tsz_surface s)
{
    return s.color;
}

vec4 tsz_view_tsz_shade(tsz_surface s)
{
    return s.color;
}

vec4 shade_surface(tsz_surface s)
{
    vec4 before = s.color;
    s.color *= surface_tint;
    s.sunlight *= surface_tint.rgb;
    s.albedo *= surface_tint.rgb / max(surface_tint.a, 1e-6);
    s.color = tsz_item_tsz_shade(s);
    vec4 after = tsz_view_tsz_shade(s);
    // What has been made mostly transparent casts no shadow. Added light has no alpha to lose.
    if (SURFACE_CUTS != 0 && (before.a > 0.0 ? after.a < 0.5 * before.a : after == vec4(0.0))) {
        discard;
    }
    return after;
}

// For what has no light or fog of its own. The empty part of a quad is no part of the surface.
vec4 shade_unlit(vec4 color, vec3 albedo, vec3 normal, vec3 position, vec4 place)
{
    vec4 shaded = shade_surface(tsz_surface(color, albedo, normal, position, place, vec3(0.0), 1.0, 0.0));
    if (color == vec4(0.0)) {
        discard;
    }
    return shaded;
}

// The same for a flat picture, whose normal may point to either side.
vec4 shade_unlit(vec4 color, vec3 normal, vec3 position, vec4 place)
{
    float side = dot(normal, surface_eye.xyz - position * surface_eye.w) < 0.0 ? -1.0 : 1.0;
    return shade_unlit(color, color.rgb / max(color.a, 1e-6), side * normalize(normal), position, place);
}

vec2 normalised_pixel()
{
    return gl_FragCoord.xy * surface_window.xy + surface_window.zw;
}

// The same in the plane of shading_set_plane, which takes no varyings.
vec4 shade_plane(vec4 color)
{
    vec3 pixel = vec3(normalised_pixel(), 1.0);
    vec3 own = surface_plane_to_own * pixel;
    return shade_unlit(color, surface_plane.xyz, surface_plane_to_position * pixel / own.z,
                       vec4(own.xy / own.z, 0.0, surface_plane.w));
}

// The position that this pixel sees at the depth of another.
vec3 position_beside(vec3 position)
{
    vec4 clip = surface_to_clip * vec4(position, 1.0);
    return position + surface_from_clip * vec3(normalised_pixel() * clip.w - clip.xy, 0.0);
}

// A direction in the world from one along the window's x and y, and toward the eye.
vec3 normal_from_window(vec3 normal)
{
    return normalize(mat3(normalize(surface_from_clip[0]), normalize(surface_from_clip[1]), surface_from_clip[2]) * normal);
}

#endif
