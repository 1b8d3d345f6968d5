foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file'] : [])
  subdir(folder)
endforeach
