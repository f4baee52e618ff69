tools_sources += files('bake_heap.c', 'baker.c', 'pipeline.c', 'result.c')

baker_args = tools_args
if not for_windows
  baker_args += '-DMW_BAKE_API=__attribute__((visibility("default")))'
endif
baker_internals = static_library('marrow-bake-internals', tools_sources,
  c_args: baker_args, cpp_args: tools_cpp_args, include_directories: tools_include,
  dependencies: [marrow_dep] + tools_deps, gnu_symbol_visibility: 'hidden')
baker_internals_dep = declare_dependency(link_with: baker_internals,
  include_directories: tools_include, dependencies: [marrow_dep] + tools_deps)
