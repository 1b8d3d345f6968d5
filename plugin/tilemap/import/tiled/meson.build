format_sources += files(
  'autotiles.c', 'cells.c', 'decode.c', 'document.c', 'from_json.c', 'from_xml.c', 'grid.c', 'map.c', 'objects.c',
  'properties.c', 'references.c', 'tilesets.c', 'classes.c', 'pattern.c', 'world.c',
)
importers += ['tiled_importer', 'tiled_world_importer']
