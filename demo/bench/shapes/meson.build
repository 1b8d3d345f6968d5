bench_sources += files('cases.c', 'islands.c', 'rebuild.c')
bench_deps += glu_dep
bench_tables += ['shape_cases']
