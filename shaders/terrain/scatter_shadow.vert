#version 330 core
// One instance lays an impostor's card, as the sun sees it, on the ground in the shade map. One that is near also has a
// disc around its foot, which hides the sky.
#include "terrain/impostor_card.glsl"
#include "terrain/scatter_instance.glsl"

layout(location = 0) in vec3 corner; // z is 1 in the disc

uniform float per_near_distance; // the disc has faded out there

out vec3 height_and_disc; // up to which the shadow reaches, and the place in the disc
flat out vec4 strengths;  // of the shadow, of the disc and of the second picture, and the least height

const float DISC_RADIUS = 1.5;
const float DISC_FADE = 0.5;
// The card runs through the middle of the mesh. Its shadow begins this much of the radius behind that.
const float SHADOW_BIAS = 0.45;

void main()
{
    instance it = find_instance();
    vec3 sun = raised_sun(it);
    card shown = place_card(shape, sun * it.axes, corner.xy);
    vec3 shadow = locate_shadow(it, stand(it, shown.point));
    float bias = SHADOW_BIAS * shape.x * dot(sun, it.ground) * it.scale * shade_map_per_height;
    height_and_disc = vec3(shadow.z - bias, corner.xy);
    // Ground that the sun hardly reaches has little light to lose.
    float facing = sqrt(clamp(dot(sun_direction, it.ground) / max(sun_direction.y, 0.05), 0.0, 1.0));
    strengths = vec4(darkness * facing * instance_sunlit(), 0.0, shown.next_share, least_shadow_height(it));
    if (corner.z > 0.0) {
        shadow.xy = warp_to_shade_map(it.foot.xz - player + corner.xy * (DISC_RADIUS * shape.x * it.scale));
        strengths.xy = vec2(0.0, darkness * ease((1.0 - it.eye_distance * per_near_distance) / DISC_FADE));
    }
    gl_Position = vec4(shadow.xy, 0.5, 1.0);
}
