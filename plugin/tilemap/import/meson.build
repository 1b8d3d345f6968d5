foreach folder : ['tiled', 'rpgmaker', 'sheet']
  subdir(folder)
endforeach
