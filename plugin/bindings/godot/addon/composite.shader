// Lays one of the library's pictures into the 3D pass, each pixel at its own depth.
shader_type spatial;
render_mode unshaded, cull_disabled, blend_mix, depth_draw_always;

uniform sampler2D picture;
uniform sampler2D depths;
uniform sampler2D ground_depths;
uniform bool shows_beams = false;

// A glow writes no depth, so it takes that of the nearest strand along its row or column. The steps grow, as wide glows
// have wide strands.
float find_glow_depth(vec2 place, vec2 pixel) {
	float nearest = 1.0;
	for (float reach = 1.0; reach < 128.0 && nearest == 1.0; reach += 1.0 + floor(reach / 8.0)) {
		vec4 away = vec4(reach * pixel, 0.0, 0.0);
		nearest = min(min(textureLod(depths, place - away.xz, 0.0).r, textureLod(depths, place + away.xz, 0.0).r),
				min(textureLod(depths, place - away.zy, 0.0).r, textureLod(depths, place + away.zy, 0.0).r));
	}
	return nearest;
}

void vertex() {
	POSITION = vec4(2.0 * UV - 1.0, 0.0, 1.0);
}

void fragment() {
	vec2 place = vec2(UV.x, 1.0 - UV.y);
	vec4 color = textureLod(picture, place, 0.0);
	if (color == vec4(0.0)) {
		discard;
	}
	// Godot has no premultiplied blending in 3D. Light that adds has an alpha of 0, so it gets a trace of one.
	ALPHA = clamp(color.a, 1.0 / 1024.0, 1.0);
	ALBEDO = color.rgb / clamp(color.a, 1.0 / 1024.0, 1.0);
	float depth = textureLod(depths, place, 0.0).r;
	if (shows_beams) {
		if (depth == 1.0) {
			depth = find_glow_depth(place, 1.0 / VIEWPORT_SIZE);
		}
		// The library has already hidden what the ground hides, so the rest lies in front of it.
		depth = min(depth, textureLod(ground_depths, place, 0.0).r - 0.0000002);
	}
	// Nothing passes the test at the far plane itself.
	DEPTH = min(depth, 0.9999999);
}
