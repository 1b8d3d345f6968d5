fuzz_sources = [files('calls.c', 'files.c'), api_sources]
unit_tests += {'fuzz_replay': [files('replay.c'), fuzz_sources]}

if cc.get_id() == 'clang'
  executable('fuzzer', 'fuzzer.c', fuzz_sources, dependencies: test_support_dep, link_args: '-fsanitize=fuzzer',
             build_by_default: false)
endif
