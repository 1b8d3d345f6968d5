bench_sources += files('cases.c')
bench_tables += ['sprite_cases']
subdir('love')
