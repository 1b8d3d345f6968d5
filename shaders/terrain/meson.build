shaders += {
  'terrain': files('terrain.vert', 'terrain.frag'),
  'terrain_cached': files('terrain.vert', 'cached.frag'),
  'terrain_sea': files('sea.vert', 'sea.frag'),
  'terrain_sky': files('sky.vert', 'sky.frag'),
}
