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

# Always a shared library, so that the baker's private names, its own copy of the runtime and the
# libraries that it needs stay out of an engine's link.
if for_windows
  baker_exports = {'vs_module_defs': custom_target(output: 'marrow-bake.def',
    depfile: 'marrow-bake.def.d',
    command: [find_program('python3'), files('../../packaging/list_exports.py'),
      meson.current_source_dir() / '../include/marrow', '@OUTPUT@', '@DEPFILE@'])}
elif host_machine.system() == 'darwin'
  baker_exports = {'link_args': '-Wl,-exported_symbol,_mw_bake*'}
else
  baker_exports = {'link_depends': 'exports.map',
    'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'}
endif
if host_machine.system() == 'emscripten'
  # Meson makes no shared libraries for WebAssembly.
  libmarrow_bake = baker_internals
else
  libmarrow_bake = shared_library('marrow-bake', link_whole: baker_internals,
    dependencies: tools_deps, link_language: 'cpp', soversion: '1', install: true,
    kwargs: baker_exports)
endif

# What dependency('marrow-bake') gives a parent project.
marrow_bake_dep = declare_dependency(link_with: libmarrow_bake,
  include_directories: include_directories('../include'), dependencies: marrow_public_dep)
meson.override_dependency('marrow-bake', marrow_bake_dep)
