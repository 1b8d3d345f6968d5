plugin_sources += files(
  'art_runs.c', 'carving.c', 'centerline.c', 'clip.c', 'colliders.c', 'contacts.c', 'convex_parts.c', 'design.c',
  'details.c', 'edge_spans.c', 'edges.c', 'fields.c', 'figures.c', 'fill.c', 'flatten.c', 'geometry.c', 'junctions.c',
  'mesh.c', 'mesher.c', 'nodes.c', 'obstacles.c', 'offset.c', 'raw_offset.c', 'resolve.c', 'roads.c', 'shape.c',
  'sprites.c', 'triangulate.c',
)

field_tables += [
  'shape_fields', 'shape_design_fields', 'shape_layer_fields', 'shape_edge_fields', 'shape_corner_fields',
  'shape_detail_fields', 'shape_node_fields', 'shape_prop_fields', 'shape_collider_fields',
]
