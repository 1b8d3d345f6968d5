plugin_sources += files('pass.c')
passes += ['sprite_pass']
