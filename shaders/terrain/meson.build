shaders += {
  'terrain': files('terrain.vert', 'terrain.frag'),
  'terrain_cached': files('terrain.vert', 'cached.frag'),
  'terrain_sea': files('sea.vert', 'sea.frag'),
  'terrain_sky': files('sky.vert', 'sky.frag'),
}
shaders += {
  'impostor': files('impostor.vert', 'impostor.frag'),
  'impostor_bake': files('impostor_bake.vert', 'impostor_bake.frag'),
  'scatter_mesh': files('scatter_mesh.vert', 'scatter_mesh.frag'),
  'scatter_shadow': files('scatter_shadow.vert', 'scatter_shadow.frag'),
}
