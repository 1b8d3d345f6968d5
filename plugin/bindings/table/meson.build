api_table = custom_target(output: 'api_table.c', input: main_header, depend_files: generator_inputs, command: generate)
api_table_include = include_directories('.')
api_table_dep = declare_dependency(sources: api_table, include_directories: api_table_include)
