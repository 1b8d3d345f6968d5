# The floor is GL 3.3 and GLES 3.0: a later function is not even declared. The extensions are state that the guard
# must know of where a context has it, and last the anisotropic filter.
glad_extensions = [
  'GL_ARB_clip_control', 'GL_ARB_draw_buffers_blend', 'GL_ARB_viewport_array',
  'GL_EXT_clip_control', 'GL_EXT_clip_cull_distance', 'GL_EXT_depth_bounds_test', 'GL_EXT_depth_clamp',
  'GL_EXT_draw_buffers_indexed', 'GL_EXT_sRGB_write_control', 'GL_OES_draw_buffers_indexed', 'GL_OES_viewport_array',
  'GL_EXT_texture_filter_anisotropic',
]

glad_sources = custom_target(
  output: ['gl.h', 'gl.c'],
  command: [python, files('generate.py'), find_program('glad', native: true), '@OUTDIR@', glad_extensions],
)
