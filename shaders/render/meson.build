shaders += {'view_cache': files('view_cache.vert', 'view_cache.frag')}
