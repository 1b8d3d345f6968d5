shaders += {'tile': files('tile.vert', 'tile.frag')}
