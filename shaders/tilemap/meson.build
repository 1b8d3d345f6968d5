shaders += {
  'tile_enlarge': files('rectangle.vert', 'enlarge.frag'),
  'tile_grid': files('rectangle.vert', 'grid.frag'),
  'tile_sprite': files('sprite.vert', 'sprite.frag'),
}
