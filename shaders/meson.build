shaders = {}
foreach folder : ['render'] + systems
  if import('fs').is_dir(folder)
    subdir(folder)
  endif
endforeach

embed_shader = [
  python, files('embed.py'),
  find_program('glslc', native: true),
  find_program('spirv-cross', native: true),
  find_program('glslangValidator', native: true),
]
shader_sources = []
foreach name, stages : shaders
  shader_sources += custom_target(
    input: stages,
    output: name + '_shader.c',
    depfile: name + '_shader.d',
    command: [embed_shader, name, '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
  )
endforeach
