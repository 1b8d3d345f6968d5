plugin_sources += files('frame.c', 'images.c', 'mirrors.c', 'order.c', 'renderer.c')

foreach folder : systems
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
