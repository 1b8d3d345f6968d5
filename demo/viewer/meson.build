# The interface's font is built in, so that the viewer looks the same wherever it is installed.
font = ''
foreach folder : ['truetype/dejavu', 'dejavu-sans-fonts', 'dejavu', 'TTF', 'truetype']
  if font == '' and fs.exists('/usr/share/fonts' / folder / 'DejaVuSans.ttf')
    font = '/usr/share/fonts' / folder / 'DejaVuSans.ttf'
  endif
endforeach
if font == ''
  error('The viewer needs DejaVuSans.ttf under /usr/share/fonts (on Debian, fonts-dejavu-core). ' +
        '-Ddemo=disabled builds the plugin alone.')
endif

custom_target(
  input: font,
  output: 'DejaVuSans.txt',
  command: [python, files('font_licence.py'), '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'tsuzura/licenses',
)

viewer_embedded = custom_target(
  input: [font, 'shaders/mark.vert', 'shaders/mark.frag'],
  output: 'embedded.c',
  command: [python, files('embed.py'), '@OUTPUT@', find_program('glslc', native: true), '@INPUT@'],
)

tour_folder = get_option('prefix') / get_option('datadir') / 'tsuzura'
# Without the scripts that paint the art.
install_subdir('../scenes', install_dir: tour_folder, exclude_files: 'maps/make_tiles.py',
               exclude_directories: 'maps/__pycache__')
foreach folder : ['beams', 'designs', 'nature', 'tactics', 'terrain']
  install_subdir('../assets' / folder, install_dir: tour_folder / 'assets')
endforeach

# The installed program finds the plugin and the tour relative to itself, so that the installation can be moved.
prefix_from_program = ''
foreach part : get_option('bindir').split('/')
  prefix_from_program = prefix_from_program / '..'
endforeach
tour_from_program = prefix_from_program / get_option('datadir') / 'tsuzura'

viewer_system = files('system_posix.c')
if on_windows
  viewer_system = ['system_windows.c', import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')]
endif

viewer = executable('tsuzura-view', viewer_system,
  'events.c', 'inspect.c', 'main.c', 'options.c', 'paths.c', 'queries.c', 'screenshot.c', 'support.c', 'window.c',
  'tools/beam_tool.c', 'tools/fields.c', 'tools/handles.c', 'tools/list.c', 'tools/map_grid.c', 'tools/map_layers.c',
  'tools/map_objects.c', 'tools/map_panel.c', 'tools/map_tool.c', 'tools/shape_drawing.c', 'tools/shape_outlines.c',
  'tools/shape_overlay.c', 'tools/shape_panel.c', 'tools/shape_props.c', 'tools/shape_tool.c', 'tools/snap.c',
  'tools/sprite_tool.c', 'tools/terrain_brush.c', 'tools/terrain_tool.c', 'tools/tile_block.c', 'tools/tile_dialog.c',
  'tools/tool.c', 'tools/toolbar.c',
  'tour/blade.c', 'tour/designs.c', 'tour/night.c', 'tour/route.c', 'tour/tactics.c', 'tour/tour.c', 'tour/walk.c',
  'ui/atlas.c', 'ui/color_picker.c', 'ui/entry.c', 'ui/fonts.c', 'ui/input.c', 'ui/painter.c', 'ui/sketch.c',
  'ui/dialog.c', 'ui/text.c', 'ui/text_field.c', 'ui/ui.c',
  'workbench/bars.c', 'workbench/commands.c', 'workbench/dialogs.c', 'workbench/document.c', 'workbench/history.c',
  'workbench/inspector.c', 'workbench/viewport.c', 'workbench/camera_control.c', 'workbench/pointer.c', 'workbench/session.c',
  'workbench/browser.c', 'workbench/item_text.c', 'workbench/items.c', 'workbench/menus.c', 'workbench/picker.c',
  'workbench/thumbnail.c', 'workbench/watch.c', 'workbench/workbench.c',
  viewer_embedded,
  c_args: [
    '-DTOUR_IN_SOURCE="@0@"'.format(meson.is_cross_build() ? '' : fs.parent(meson.current_source_dir())),
    '-DTOUR_INSTALLED="@0@"'.format(tour_folder),
    '-DTOUR_FROM_PROGRAM="@0@"'.format(tour_from_program),
  ],
  dependencies: [plugin_dep, demo_common_dep, m_dep, json_dep, dependency('glfw3'), dependency('stb', include_type: 'system')],
  install: true,
  install_rpath: '$ORIGIN' / prefix_from_program / get_option('libdir'),
)
