plugin_sources += files(
  'aim.c', 'camera.c', 'field_calls.c', 'image_calls.c', 'object_calls.c', 'scene.c', 'settings.c', 'sharing.c',
  'slots.c',
)
field_tables += ['settings_fields', 'camera_fields']
