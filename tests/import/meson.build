foreach name : ['faults', 'rpgmaker', 'scene_maps', 'sheets', 'tiled']
  unit_tests += {'import_' + name: files(name + '.c', 'maps.c')}
endforeach

test('import_rpgmaker_pictures', python, args: ['-B', files('rpgmaker_pictures.py'), viewer], timeout: 300)
test('import_against_tiled', python, args: ['-B', files('against_tiled.py'), viewer], suite: 'slow', timeout: 600)
