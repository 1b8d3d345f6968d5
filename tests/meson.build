test_deps = [cmocka_dep, demo_common_dep, plugin_deps, dependency('zlib')]
test_includes = [public_include, plugin_include, api_table_include, include_directories('.')]
test_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()), '-DTSZ_WITH_FORMATS']

depth_shader = custom_target(
  input: files('support/depth.vert', 'support/depth.frag'),
  output: 'depth_shader.c',
  depfile: 'depth_shader.d',
  command: [embed_shader, 'depth', '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
)
test_support_dep = declare_dependency(
  link_with: [
    static_library('test_support', 'support/canvas.c', 'support/check.c', 'support/spy.c', 'support/strict.c',
                   depth_shader, c_args: test_args, dependencies: test_deps, include_directories: test_includes,
                   build_by_default: false),
    plugin_insides,
  ],
  compile_args: test_args,
  dependencies: test_deps,
  include_directories: test_includes,
)

test_environment = {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
  'TSAN_OPTIONS': 'halt_on_error=1:ignore_noninstrumented_modules=1:suppressions=' + meson.current_source_dir() / 'support/races.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

# Each folder adds cmocka programs to these, as a name and its sources. The GL ones run as GL, as GLES, and on the
# newer Mesa of Debian's sid.
unit_tests = {}
gl_tests = {}
# Of those, the ones that have more tests for the suite "slow", which they run when given an argument.
exhaustive_tests = []
# Other targets that the suite "native" needs.
extra_programs = []
foreach folder : ['core', 'formats', 'render'] + systems + ['import', 'safety', 'fuzz', 'viewer', 'hosts', 'bench',
                                                            'games', 'packaging', 'project', 'web']
  subdir(folder)
endforeach

# The sanitizers run the suite "native"; the thread sanitizer runs the programs whose names end in "threads".
in_sid = find_program('../demo/setup/in-sid')
native_programs = []
thread_programs = []
foreach name, sources : unit_tests + gl_tests
  program = executable(name, sources, dependencies: test_support_dep, build_by_default: false)
  suites = ['native'] + (name.endswith('threads') ? ['threads'] : [])
  native_programs += program
  thread_programs += name.endswith('threads') ? [program] : []
  test(name, program, env: test_environment, suite: suites, timeout: 600)
  if name in exhaustive_tests
    test(name + '_exhaustive', program, args: 'exhaustive', env: test_environment, suite: ['native', 'slow'], timeout: 900)
  endif
  if name in gl_tests
    test(name + '_gles', program, env: test_environment + {'TSZ_TEST_GLES': '1'}, suite: 'native', timeout: 600)
    if get_option('b_sanitize') == 'none'
      test(name + '_mesa26', in_sid, args: program, suite: 'slow', timeout: 600)
    endif
  endif
endforeach

alias_target('native-tests', native_programs, extra_programs)
alias_target('threads-tests', thread_programs)
