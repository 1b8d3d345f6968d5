plugin_sources += files('batches.c', 'draw.c', 'lines.c', 'lod.c', 'pass.c', 'patches.c', 'stretches.c')
passes += ['beam_pass']
