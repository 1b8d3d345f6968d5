make_schema = executable('make_schema', 'make_schema.c', dependencies: test_support_dep, build_by_default: false)
foreach name : ['version_1', 'version_2', 'old_program']
  unit_tests += {'project_' + name: files(name + '.c')}
endforeach

foreach name, suite : {'layout': 'quick', 'interface': 'quick', 'manual': 'quick', 'without_formats': 'slow'}
  test('project_' + name, python, args: files(name + '.py'), suite: suite, timeout: 600,
       env: {'TSZ_BUILD': meson.project_build_root()}, depends: [plugin, viewer, make_schema])
endforeach
