kinds += ['TSZ_KIND_BEAM, "beam"', 'TSZ_KIND_BEAM_MATERIAL, "beam material"']

foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file'] : [])
  subdir(folder)
endforeach
