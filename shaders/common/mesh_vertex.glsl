// The attributes that mesh_bind of plugin/render/meshes.h supplies.
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_vertex_color; // sRGB with straight alpha
