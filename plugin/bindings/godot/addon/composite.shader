// Lays one of the library's pictures into the 3D pass, each pixel at its own depth.
shader_type spatial;
render_mode unshaded, cull_disabled, blend_mix, depth_draw_always;

uniform sampler2D picture;
uniform sampler2D depths;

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
	// Nothing passes the test at the far plane itself.
	DEPTH = min(textureLod(depths, place, 0.0).r, 0.9999999);
}
