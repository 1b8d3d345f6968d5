# An engine cannot load a library that was built with a sanitizer.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

# Each is [script, what it needs, suites].
game_tests = {
  'game_pinball': ['pinball.py', godot4_binding, ['slow']],
  'game_tactics': ['tactics.py', love_binding, ['slow']],
  'tutorial': ['tutorial.py', love_binding, []],
}
foreach name, row : game_tests
  test(name, python, args: files(row[0]), depends: row[1], suite: row[2],
       env: viewer_environment + {'TSZ_BUILD': meson.project_build_root()}, timeout: 900)
endforeach
