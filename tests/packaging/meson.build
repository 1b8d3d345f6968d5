# These build the plugin afresh, so this build's options, such as sanitizers, make no difference to them.
test('packaging_archives', python, args: ['-B', files('archives.py'), viewer], suite: 'slow', timeout: 1800)
test('packaging_from_source', python, args: ['-B', files('from_source.py')], suite: 'slow', timeout: 1800)
test('packaging_other_systems', python, args: ['-B', files('other_systems.py'), meson.project_build_root()], suite: 'slow',
     timeout: 1800)
