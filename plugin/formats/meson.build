if not with_formats
  format_sources += files('disabled.c')
  subdir_done()
endif

json_dep = dependency('json-c', include_type: 'system')
plugin_deps += json_dep
foreach name : ['expat', 'libdeflate', 'libzstd', 'libpng', 'libjpeg', 'libutf8proc', 'libwebp', 'minizip', 'stb']
  plugin_deps += dependency(name, include_type: 'system')
endforeach
if not on_windows and not on_web
  plugin_deps += dependency('iconv')
endif

format_sources += files('archive.c', 'attachment.c', 'shader_file.c', 'xml.c')
format_sources += files('image_color_key.c', 'image_stb.c', 'image_webp.c', 'missing_art.c')
format_sources += files('gltf_data.c', 'gltf_material.c', 'gltf_read.c', 'gltf_write.c')

# Text, and which files a load may read.
format_sources += files('encoding.c', 'missing_files.c', 'source_access.c', 'unicode.c')

format_sources += files(
  'cache.c', 'image_file.c', 'image_jpeg.c', 'image_png.c', 'json.c', 'json_text.c', 'keys_json.c', 'loader.c',
  'patch.c',
  'path.c', 'record.c', 'resources.c', 'scene_read.c', 'scene_write.c', 'source.c', 'source_text.c', 'warnings.c', 'writer.c',
  'base64.c', 'describe.c', 'disk.c', 'document.c', 'image_encode.c', 'patch_plan.c', 'references.c',
  on_windows ? 'disk_windows.c' : 'disk_posix.c',
)
