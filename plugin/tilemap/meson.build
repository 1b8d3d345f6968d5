foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file', 'import'] : [])
  subdir(folder)
endforeach
