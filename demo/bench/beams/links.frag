// The rival's chains, under the plugin's default light.
in vec3 v_normal;

uniform vec3 albedo;

out vec4 target;

void main()
{
    float facing = dot(normalize(v_normal), normalize(vec3(-0.4, 0.8, 0.5)));
    target = vec4(albedo * (0.5 + 0.1 * facing + 0.48 * max(facing, 0.0)), 1.0);
}
