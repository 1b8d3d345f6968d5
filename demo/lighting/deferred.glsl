// Fills the G-buffer. GLES 3.0 blends all outputs alike, so each has an alpha of 1.

layout(location = 1) out vec4 out_sunlight;
layout(location = 2) out vec4 out_albedo;
layout(location = 3) out vec4 out_normal;

vec4 tsz_shade(tsz_surface s)
{
    out_sunlight = vec4(s.sunlight, 1.0);
    out_albedo = vec4(s.albedo * (1.0 - s.fog), 1.0);
    out_normal = vec4(0.5 + 0.5 * s.normal, 1.0);
    return s.color;
}
