shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, blend_premul_alpha, depth_draw_never;

#define BEAMS
#include "composite.gdshaderinc"
