plugin_sources += files('batches.c', 'draw.c', 'folds.c', 'instances.c', 'lines.c', 'lod.c', 'pass.c', 'programs.c',
                        'sections.c', 'view.c')
passes += ['beam_pass']
plugin_sources += files('profiles.c', 'repeats.c')
