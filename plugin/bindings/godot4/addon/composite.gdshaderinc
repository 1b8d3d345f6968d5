// Lays one of the library's pictures into the 3D pass, each pixel at its own depth.

uniform sampler2D picture : filter_nearest, repeat_disable;
uniform sampler2D depths : filter_nearest, repeat_disable;
// The camera that the picture was drawn for.
uniform mat4 eye;
uniform float focal_length;

// Godot decodes ALBEDO with a cubic and encodes the result with a power curve, which together lose dark colours and so
// the faint end of a glow. This gives the value that comes out as `color`, by Newton's method.
vec3 compensate(vec3 color) {
	const vec3 cubic = vec3(0.305306011, 0.682171111, 0.012522878);
	vec3 light = pow((color + 0.055) / 1.055, vec3(2.4));
	vec3 x = color + 0.01;
	for (int i = 0; i < 2; i++) {
		x -= (x * (x * (x * cubic.x + cubic.y) + cubic.z) - light) / (x * (x * 3.0 * cubic.x + 2.0 * cubic.y) + cubic.z);
	}
	return x;
}

#ifdef BEAMS
uniform sampler2D ground_depths : filter_nearest, repeat_disable;

// A glow writes no depth, so it takes that of the nearest strand along its row or column. The steps grow, as wide glows
// have wide strands.
float find_glow_depth(vec2 place) {
	vec2 pixel = 1.0 / vec2(textureSize(depths, 0));
	float reach = 1.0;
	for (int i = 0; i < 24; i++) {
		vec2 x = vec2(reach * pixel.x, 0.0);
		vec2 y = vec2(0.0, reach * pixel.y);
		float nearest = min(min(textureLod(depths, place - x, 0.0).r, textureLod(depths, place + x, 0.0).r),
				min(textureLod(depths, place - y, 0.0).r, textureLod(depths, place + y, 0.0).r));
		if (nearest < 1.0) {
			return nearest;
		}
		reach += 1.0 + floor(reach / 8.0);
	}
	return 1.0;
}
#endif

void vertex() {
	// Other cameras in the same world, and reflection probes, see the quad too. For them it shrinks to a point.
	bool is_ours = distance(INV_VIEW_MATRIX[3].xyz, eye[3].xyz) <= 0.001 + 0.00001 * length(eye[3].xyz)
			&& distance(INV_VIEW_MATRIX[2].xyz, eye[2].xyz) < 0.001
			&& abs(PROJECTION_MATRIX[0][0] / focal_length - 1.0) < 0.01;
	POSITION = vec4(is_ours ? 2.0 * VERTEX.xy : vec2(0.0), 0.5, 1.0);
}

void fragment() {
	vec4 color = textureLod(picture, SCREEN_UV, 0.0);
	if (color == vec4(0.0)) {
		discard;
	}
	ALBEDO = compensate(color.rgb);
	ALPHA = color.a;
	float depth = textureLod(depths, SCREEN_UV, 0.0).r;
#ifdef BEAMS
	if (depth == 1.0) {
		depth = find_glow_depth(SCREEN_UV);
	}
	// The library has already hidden what the ground hides, so the rest lies in front of it.
	depth = min(depth, textureLod(ground_depths, SCREEN_UV, 0.0).r - 0.0000002);
#endif
	// Godot's depth is reversed, and nothing passes its test at the far plane itself.
	DEPTH = max(1.0 - depth, 0.0000001);
}
