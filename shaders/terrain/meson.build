shaders += {'terrain': files('terrain.vert', 'terrain.frag')}
