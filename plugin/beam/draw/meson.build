plugin_sources += files('batches.c', 'draw.c', 'instances.c', 'lines.c', 'lod.c', 'pass.c', 'sections.c')
passes += ['beam_pass']
