plugin_sources += files('batches.c', 'detail.c', 'draw.c', 'lines.c', 'pass.c', 'patches.c')
passes += ['beam_pass']
