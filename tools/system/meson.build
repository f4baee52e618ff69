system_sources = files('identity.c', 'output.c', 'program_heap.c', 'system.c')
manifest = []
if for_windows
  system_sources += files('output_win32.c', 'process_win32.c', 'system_win32.c')
  manifest = import('windows').compile_resources('marrow.rc', depend_files: 'marrow.manifest')
else
  system_sources += files('output_posix.c', 'process_posix.c', 'system_posix.c')
endif

# What a program needs in order to call any part of the tools.
tools_dep = declare_dependency(dependencies: [verify_dep, baker_internals_dep], sources: manifest,
  link_with: static_library('marrow-system', system_sources,
    c_args: tools_args, dependencies: baker_internals_dep))
