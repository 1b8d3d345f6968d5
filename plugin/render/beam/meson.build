plugin_sources += files('batches.c', 'detail.c', 'draw.c', 'lines.c', 'pass.c', 'patches.c', 'stretches.c')
passes += ['beam_pass']
