plugin_sources += files(
  'centerline.c', 'contours.c', 'design.c', 'details.c', 'edge_spans.c', 'edges.c', 'fields.c', 'fill.c', 'flatten.c',
  'mesh.c', 'mesher.c', 'nodes.c', 'offset.c', 'raw_offset.c', 'region.c', 'resolve.c', 'segment_bvh.c', 'shape.c',
  'sprites.c', 'tessellate.c',
)

# The shared GLU would bring in a GL library. The archive gives the tessellator alone.
if host_machine.system() == 'windows'
  glu_dep = cc.find_library('glu32')
else
  glu_dep = cc.find_library('GLU', static: true)
endif
plugin_deps += [glu_dep]

field_tables += [
  'shape_fields', 'shape_design_fields', 'shape_layer_fields', 'shape_edge_fields', 'shape_corner_fields',
  'shape_detail_fields', 'shape_node_fields', 'shape_prop_fields',
]
