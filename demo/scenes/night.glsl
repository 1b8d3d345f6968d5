// Moonlight and flickering torches, for a whole view.
uniform vec3 torches[12]; // x and y in the world, and how far each reaches

vec4 tsz_shade(tsz_surface s)
{
    vec3 light = vec3(0.26, 0.32, 0.56);
    for (int i = 0; i < 12; i++) {
        float flicker = 1.0 + 0.05 * sin(9.0 * tsz_time + 2.4 * float(i)) + 0.03 * sin(23.0 * tsz_time + float(i));
        float away = distance(s.position.xy + tsz_origin.xy, torches[i].xy) / max(torches[i].z * flicker, 0.001);
        float share = max(1.0 - away, 0.0);
        light += vec3(1.25, 0.8, 0.3) * share * share;
    }
    // What is bright and has a strong colour, as a flame and the beam do, shines by itself.
    float most = max(s.albedo.r, max(s.albedo.g, s.albedo.b));
    float glow = smoothstep(0.88, 1.0, most);
    return vec4(s.color.rgb * mix(min(light, 1.35), vec3(1.0), glow), s.color.a);
}
