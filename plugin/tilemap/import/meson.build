foreach folder : ['tiled', 'ldtk', 'rpgmaker', 'sheet']
  subdir(folder)
endforeach
