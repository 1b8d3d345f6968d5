plugin_sources += files(
  'atlas.c', 'baking.c', 'draw_grid.c', 'draw_sprites.c', 'drawing.c', 'layer_view.c', 'mirror.c', 'pass.c',
  'planes.c', 'props.c', 'resolve.c', 'textures.c', 'tileset_mirror.c', 'view_cache.c',
)
passes += ['tilemap_pass']
