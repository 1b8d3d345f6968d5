shaders += {'view_cache': files('view_cache.vert', 'view_cache.frag')}
shaders += {'quad': files('quad.vert', 'quad.frag')}
