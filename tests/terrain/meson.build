terrain_fixture = files('fixture.c')
unit_tests += {
  'terrain_brushes': files('brushes.c') + terrain_fixture,
  'terrain_climate': files('climate.c') + terrain_fixture,
  'terrain_edits': files('edits.c') + terrain_fixture,
  'terrain_faults': files('faults.c') + terrain_fixture,
  'terrain_files': files('files.c') + terrain_fixture,
  'terrain_heightmaps': files('heightmaps.c') + terrain_fixture,
  'terrain_noise': files('noise.c') + terrain_fixture,
  'terrain_queries': files('queries.c') + terrain_fixture,
  'terrain_saved_edits': files('saved_edits.c') + terrain_fixture,
  'terrain_reach': files('reach.c') + terrain_fixture,
  'terrain_scatter': files('scatter.c') + terrain_fixture,
  'terrain_streaming': files('streaming.c') + terrain_fixture,
}
gl_tests += {
  'terrain_far_land': files('far_land.c', 'survey.c') + terrain_fixture,
  'terrain_geometry': files('geometry.c', 'survey.c') + terrain_fixture,
  'terrain_materials': files('materials.c') + terrain_fixture,
  'terrain_pages': files('pages.c') + terrain_fixture,
  'terrain_sea_and_sky': files('sea_and_sky.c') + terrain_fixture,
  'terrain_scatter_drawing': files('scatter_drawing.c') + terrain_fixture,
  'terrain_shading': files('shading.c') + terrain_fixture,
  'terrain_threads': files('threads.c') + terrain_fixture,
}

test('terrain_instruction_sets', python, args: ['-B', files('instruction_sets.py')], suite: 'slow', timeout: 300)
