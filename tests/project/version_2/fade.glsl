uniform float amount;

vec4 tsz_shade(tsz_surface s)
{
    return s.color * amount;
}
