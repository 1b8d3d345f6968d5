// Lights each surface as it is drawn. The view's origin is the world's, so positions are the world's too.

vec4 tsz_shade(tsz_surface s)
{
    return add_lights(s.color, s.sunlight, s.albedo * (1.0 - s.fog), s.normal, s.position);
}
