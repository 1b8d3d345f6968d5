viewer_environment = test_environment + {
  'PYTHONDONTWRITEBYTECODE': '1',
  'TSUZURA_LIBRARY_FOLDER': fs.parent(plugin.full_path()),
  'TSUZURA_TOUR_FROM_PROGRAM': tour_from_program,
  'TSUZURA_VIEW': viewer.full_path(),
}
viewer_tests = {
  'viewer_command_line': [files('command_line.py')],
  'viewer_files': [files('files.py')],
  'viewer_tour': [files('tour.py')],
  'viewer_window': [files('window.py'), 'Editing'],
  'viewer_window_more': [files('window.py'), 'MoreEditing', 'Desk', 'Monkey', 'Tour'],
  'viewer_tools': [files('tools.py')],
}
foreach name, arguments : viewer_tests
  test(name, python, args: arguments, env: viewer_environment, depends: viewer, timeout: 900,
       suite: name in ['viewer_files', 'viewer_tools', 'viewer_window_more'] ? ['slow'] : [])
endforeach
