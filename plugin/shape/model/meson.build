plugin_sources += files(
  'centerline.c', 'contacts.c', 'design.c', 'details.c', 'edge_spans.c', 'edges.c', 'fields.c', 'fill.c',
  'flatten.c', 'geometry.c', 'mesh.c', 'mesher.c', 'nodes.c', 'offset.c', 'raw_offset.c',
  'resolve.c', 'shape.c', 'sprites.c', 'triangulate.c',
)

field_tables += [
  'shape_fields', 'shape_design_fields', 'shape_layer_fields', 'shape_edge_fields', 'shape_corner_fields',
  'shape_detail_fields', 'shape_node_fields', 'shape_prop_fields',
]
