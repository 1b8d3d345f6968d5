unit_tests += {'render_culling': files('culling.c')}
gl_tests += {
  'render_hostile_host': files('hostile_host.c'),
  'render_drivers': files('drivers.c'),
  'render_targets': files('targets.c'),
  'render_order': files('order.c'),
  'render_shading': files('shading.c'),
  'render_lighting': files('lighting.c') + lighting_source,
  'render_life': files('life.c'),
  'render_play': files('play.c'),
  'render_threads': files('threads.c'),
}

# It knows the plugin only through dlopen, as an engine does.
dlopen_host = executable('dlopen_host', 'dlopen_host.c', c_args: test_args, include_directories: public_include,
                         dependencies: [cmocka_dep, demo_common_dep, dependency('dl')], build_by_default: false)
extra_programs += [dlopen_host, plugin]
test('render_dlopen_host', dlopen_host, args: plugin, env: test_environment, suite: 'native', timeout: 600)
exhaustive_tests += ['render_drivers', 'render_life']

# The guard takes other paths in a context of the least version, without the extensions that it knows. In Mesa, those of
# GLES share their switches with parts of GL 3.3.
bare_host = executable('bare_host', 'hostile_host.c', dependencies: test_support_dep, build_by_default: false)
test('render_bare_host', bare_host, timeout: 600, env: test_environment + {
  'MESA_GL_VERSION_OVERRIDE': '3.3',
  'MESA_EXTENSION_OVERRIDE': '-GL_ARB_clip_control -GL_ARB_draw_buffers_blend -GL_ARB_viewport_array',
})
test('render_bare_host_gles', bare_host, timeout: 600, env: test_environment + {
  'TSZ_TEST_GLES': '1',
  'MESA_GLES_VERSION_OVERRIDE': '3.0',
  'MESA_EXTENSION_OVERRIDE': '-' + ' -'.join(glad_extensions),
})

test('render_shader_text', python, args: [files('shader_text.py'), shader_sources], suite: 'quick')
