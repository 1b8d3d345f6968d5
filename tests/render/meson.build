gl_tests += {
  'render_hostile_host': files('hostile_host.c'),
  'render_targets': files('targets.c'),
  'render_order': files('order.c'),
  'render_life': files('life.c'),
  'render_threads': files('threads.c'),
}

# It knows the plugin only through dlopen, as an engine does.
dlopen_host = executable('dlopen_host', 'dlopen_host.c', c_args: test_args, include_directories: public_include,
                         dependencies: [cmocka_dep, demo_common_dep, dependency('dl')], build_by_default: false)
extra_programs += [dlopen_host, plugin]
test('render_dlopen_host', dlopen_host, args: plugin, env: test_environment, suite: 'native', timeout: 600)
exhaustive_tests += ['render_life']
