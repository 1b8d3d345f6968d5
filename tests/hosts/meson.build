# An engine cannot load a library that was built with a sanitizer.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

# Each is [script, arguments, what it needs, suites].
host_tests = {
  'love_module': ['love_module.py', [], love_binding, []],
  'love_examples': ['love_examples.py', [], love_binding, []],
  'love_pictures': ['pictures.py', ['love', viewer], love_binding, []],
  'godot_addon': ['godot_addon.py', [], godot_binding, ['slow']],
  'godot_pictures': ['pictures.py', ['godot', viewer], godot_binding, ['slow']],
  'godot4_addon': ['godot4_addon.py', [], godot4_binding, ['slow']],
  'godot4_pictures': ['pictures.py', ['godot4', viewer], godot4_binding, ['slow']],
  'raylib_pictures': ['pictures.py', ['raylib', viewer], host_examples.get('raylib', []), ['slow']],
  'raylib_example': ['raylib_example.py', [], plugin, ['slow']],
  'bindings_follow_the_headers': ['new_kind.py', [], [plugin, godot_binding], ['slow']],
  'csharp_binding': ['csharp_binding.py', [], csharp_binding, ['slow']],
  'csharp_pictures': ['pictures.py', ['csharp', viewer], csharp_binding, ['slow']],
}
if 'sdl' in host_examples
  foreach driver : ['opengl', 'opengles2']
    host_tests += {'sdl_pictures_' + driver: ['pictures.py', ['sdl', viewer, 'SDL_RENDER_DRIVER=' + driver],
                                              [host_examples['sdl'], plugin], ['slow']]}
  endforeach
endif
if 'ogre' in host_examples
  host_tests += {'ogre_pictures': ['pictures.py', ['ogre', viewer], host_examples['ogre'], ['slow']]}
endif

foreach name, row : host_tests
  test(name, python, args: ['-B', files(row[0]), row[1]], depends: row[2], suite: row[3],
       env: {'TSZ_BUILD': meson.project_build_root()}, timeout: 600)
endforeach
