// One layer of clouds, for the sky and for its reflection in the sea. It lies so high that it does not move with the eye.

uniform sampler2D weather; // see plugin/terrain/model/weather.h
uniform float cloud_cover;
uniform vec4 cloud_drift; // of the shapes, and of their detail

const float CLOUD_SCALE = 0.17; // in repeats, for a step as long as the layer is high
const mat2 CLOUD_DETAIL = mat2(3.1, 2.3, -2.3, 3.1);

// Above 0 within a cloud.
float cloud_density(vec2 at, float blur)
{
    vec2 shape = texture(weather, at + cloud_drift.xy, blur).xy;
    vec2 detail = texture(weather, CLOUD_DETAIL * at + cloud_drift.zw, blur).xy;
    vec2 wisps = texture(weather, CLOUD_DETAIL * (CLOUD_DETAIL * at) - cloud_drift.wz, blur).xy;
    detail += 0.4 * (wisps - 0.5);
    // The share `cloud_cover` of the noise lies above this.
    float clear = 0.5 - cloud_cover;
    float threshold = 0.485 + clear * (0.38 + clear * clear);
    return 0.74 * shape.x + 0.26 * shape.y + 0.13 * (detail.x + detail.y - 1.0) - threshold;
}

// Lays the clouds over a colour of the sky. `blur` is in mipmap levels.
vec3 add_clouds(vec3 sky, vec3 ray, float blur)
{
    // The layer curves down to the horizon, as over a round earth.
    vec2 at = CLOUD_SCALE * ray.xz / (max(ray.y, 0.0) + 0.16);
    float density = cloud_density(at, blur);
    // The eye sees the near flank of a cloud above its base, and the sun lights the flank that faces it.
    vec2 toward_light = 0.012 * sun_direction.xz - 0.016 * ray.xz;
    float in_the_way = cloud_density(at + toward_light, blur + 1.0);
    float sunlit = exp2(-7.0 * max(0.25 * density + 0.9 * in_the_way - 0.02, 0.0));
    vec3 shade = 0.88 * mix(mix(haze_color, zenith_color, 0.25), vec3(dot(haze_color, vec3(0.333))), 0.5);
    // The sky's light adds to the sun's.
    vec3 cloud = mix(shade, shade + (1.0 - shade) * sun_glow * sun_glow, sunlit);
    float cover = ease(density * 7.5 + 0.1) * ease(ray.y * 6.0 - 0.06) * min(20.0 * cloud_cover, 1.0);
    return mix(sky, cloud, cover);
}
