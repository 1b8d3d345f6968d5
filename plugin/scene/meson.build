plugin_sources += files(
  'camera.c', 'field_calls.c', 'image_calls.c', 'keys.c', 'object_calls.c', 'scene.c', 'settings.c', 'shader.c',
  'mesh.c', 'sharing.c',
  'slots.c', 'view_matrices.c',
)
field_tables += ['settings_fields', 'camera_fields', 'shading_fields', 'mesh_part_fields']
key_groups += ['mesh_key_groups']
kinds += ['TSZ_KIND_SHADER, "shader"', 'TSZ_KIND_MESH, "mesh"']
