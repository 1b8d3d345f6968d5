shaders += {
  'tile_cache': files('cache.vert', 'cache.frag'),
  'tile_grid': files('grid.vert', 'grid.frag'),
  'tile_sprite': files('sprite.vert', 'sprite.frag'),
}
