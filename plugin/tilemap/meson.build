kinds += ['TSZ_KIND_TILEMAP, "tile map"', 'TSZ_KIND_TILESET, "tileset"', 'TSZ_KIND_TABLE, "table"']

foreach folder : ['model', 'api', 'draw'] + (with_formats ? ['file', 'import'] : [])
  subdir(folder)
endforeach
