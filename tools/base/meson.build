tools_sources += files('arena.c', 'decimal.cpp', 'inputs.c', 'json.c', 'meshopt.cpp', 'path.c',
  'report.c', 'suggest.c', 'units.c')
tools_sources += for_windows ? files('convert_win32.c', 'path_win32.c') : files('path_posix.c')
tools_deps += [dependency('jansson', version: '>= 2.14'),
  dependency('FastFloat', version: '>= 3.9', modules: ['FastFloat::fast_float'],
    include_type: 'system'),
  dependency('meshoptimizer', version: '>= 0.18', modules: ['meshoptimizer::meshoptimizer'])]
