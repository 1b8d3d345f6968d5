plugin_sources += files(
  'atlas.c',
  'baking.c',
  'draw_grid.c',
  'draw_sprites.c',
  'drawing.c',
  'looks.c',
  'map_mirror.c',
  'pass.c',
  'planes.c',
  'props.c',
  'resolve.c',
  'sight.c',
  'textures.c',
  'view_cache.c',
)
passes += ['tilemap_pass']
