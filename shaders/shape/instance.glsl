// Where a vertex's shape is. shape/draw/instances.c writes the records.
#include "common/records.glsl"

layout(location = 0) in vec2 a_at;
layout(location = 1) in vec4 a_data;
layout(location = 2) in uvec4 a_bytes;
layout(location = 3) in uint a_slot;

// The members of shape_vertex that share an attribute.
#define SPREAD a_data.xy
#define MOST_INSET a_data.z
#define UV_PAIR a_data
#define FIRST_PICTURE a_bytes.x
#define SECOND_PICTURE a_bytes.y
#define BLEND a_bytes.z
#define FADES a_bytes.w

uniform highp usampler2D u_instances;
uniform int u_record_texels;
uniform int u_row_shift;
uniform int u_order;
uniform uvec3 u_origin_high;
uniform uvec3 u_origin_low;
uniform mat4 u_to_clip;

const int HIGH = 0;
const int LOW = 1;
const int X_AXIS = 2;
const int Y_AXIS = 3;
const int ANCHOR = 4;
const int FIRST_LAYER = 5;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

uvec4 instance_texel(int index)
{
    return texelFetch(u_instances, record_texel(int(a_slot) * u_record_texels + index, u_row_shift), 0);
}

vec4 instance_floats(int index)
{
    return uintBitsToFloat(instance_texel(index));
}

// One call may run over shapes that are hidden or have another order.
bool is_drawn()
{
    return instance_texel(LOW).w != 0u && int(instance_texel(HIGH).w) == u_order;
}

// Positions are 64-bit numbers with 22 bits after the point, so the camera's origin is subtracted exactly.
vec3 plane_position()
{
    uvec3 own_low = instance_texel(LOW).xyz;
    uvec3 low = own_low - u_origin_low;
    uvec3 high = instance_texel(HIGH).xyz - u_origin_high - uvec3(lessThan(own_low, u_origin_low)) + (low >> 31u);
    return vec3(ivec3(high)) * 1024.0 + vec3(ivec3(low)) / 4194304.0;
}

// The columns take x, y and 1 in the shape's plane to clip space.
mat3x4 plane_to_clip()
{
    return mat3x4(u_to_clip * vec4(instance_floats(X_AXIS).xyz, 0.0), u_to_clip * vec4(instance_floats(Y_AXIS).xyz, 0.0),
                  u_to_clip * vec4(plane_position(), 1.0));
}

#ifdef SHADED
out vec3 v_position;
out vec2 v_own;
flat out vec3 v_normal;

// For shading.glsl.
void pass_surface(vec2 at)
{
    vec4 x_axis = instance_floats(X_AXIS);
    vec4 y_axis = instance_floats(Y_AXIS);
    vec4 anchor = instance_floats(ANCHOR);
    v_position = plane_position() + x_axis.xyz * at.x + y_axis.xyz * at.y;
    v_own = (anchor.xy * at.x + anchor.zw * at.y + vec2(x_axis.w, y_axis.w)) * vec2(1.0, instance_floats(FIRST_LAYER).z);
    v_normal = cross(x_axis.xyz, y_axis.xyz);
}
#endif
