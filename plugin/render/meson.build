plugin_sources += files('frame.c', 'images.c', 'mirrors.c', 'order.c', 'renderer.c')
