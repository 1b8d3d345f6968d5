kinds += ['TSZ_KIND_SPRITE, "sprite"']

foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file'] : [])
  subdir(folder)
endforeach
