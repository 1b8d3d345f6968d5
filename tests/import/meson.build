foreach name : ['colliders', 'faults', 'image_formats', 'ldtk', 'missing_art', 'rpgmaker', 'saved_edits', 'saved_rounds',
                'scene_maps', 'sheets', 'tiled', 'tiled_projects', 'workbooks']
  unit_tests += {'import_' + name: files(name + '.c', 'maps.c')}
endforeach

test('import_rpgmaker_pictures', python, args: ['-B', files('rpgmaker_pictures.py'), viewer], timeout: 300)
test('import_against_tiled', python, args: ['-B', files('against_tiled.py'), viewer], suite: 'slow', timeout: 600)
test('import_reference_maps', python, args: ['-B', files('reference_maps.py'), viewer], suite: 'slow', timeout: 900)
test('import_public_maps', python, args: ['-B', files('public_maps.py'), viewer, 'load'], timeout: 300)
test('import_public_map_pictures', python, args: ['-B', files('public_maps.py'), viewer, 'compare'], suite: 'slow',
     timeout: 900)
test('import_real_workbooks', python, args: ['-B', files('real_workbooks.py'), plugin], suite: 'slow', timeout: 300)
