kinds += ['TSZ_KIND_TERRAIN, "terrain"']

foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file'] : [])
  subdir(folder)
endforeach
