kinds += ['TSZ_KIND_SHAPE, "shape"', 'TSZ_KIND_SHAPE_DESIGN, "shape design"']

foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file', 'import'] : [])
  subdir(folder)
endforeach
