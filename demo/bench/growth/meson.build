bench_sources += files('cases.c', 'craters.c', 'items.c', 'maps.c')
bench_deps += dependency('threads')
bench_tables += ['growth_cases']
