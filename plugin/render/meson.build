plugin_sources += files(
  'atlas.c', 'backdrop.c', 'baking.c', 'quad_batch.c', 'quad_batch_draw.c',
  'cache_filling.c',
  'cache_show.c', 'cache_surface.c', 'cull_blocks.c', 'frame.c', 'frustum.c', 'images.c', 'mirrors.c', 'order.c',
  'plane_view.c', 'record_texture.c', 'renderer.c', 'shading.c', 'shading_uniforms.c', 'view_cache.c',
)

plugin_sources += files('meshes.c')
passes += ['mesh_pass']
