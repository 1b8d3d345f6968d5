#version 330 core
// Writes a fill's depth a hair farther than it is, so that whatever else lies in its plane does not fight with it.

uniform float u_farther; // 1, or -1 under reversed Z

in float v_coverage;

out vec4 o_color;

void main()
{
    const float SLOPE_SHARE = 0.125;
    const float LEAST_STEP = 4e-7;
    float bias = SLOPE_SHARE * fwidth(gl_FragCoord.z) + LEAST_STEP * (u_farther > 0.0 ? 1.0 : gl_FragCoord.z);
    if (v_coverage < 0.5) {
        discard;
    }
    gl_FragDepth = clamp(gl_FragCoord.z + u_farther * bias, 0.0, 1.0);
    o_color = vec4(0.0);
}
