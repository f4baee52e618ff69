tools_sources += files('arena.c', 'inputs.c', 'json.c', 'meshopt.cpp', 'path.c', 'report.c',
  'units.c')
tools_sources += for_windows ? files('convert_win32.c', 'path_win32.c') : files('path_posix.c')
tools_deps += [dependency('jansson'),
  dependency('meshoptimizer', modules: ['meshoptimizer::meshoptimizer'])]
