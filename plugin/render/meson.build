plugin_sources += files('cull_blocks.c', 'frame.c', 'frustum.c', 'images.c', 'mirrors.c', 'order.c', 'record_texture.c',
                        'renderer.c')
