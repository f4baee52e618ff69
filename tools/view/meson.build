view_sources = files('controls.c', 'display.c', 'player.c', 'view.c')
view_deps = [preview_dep]

# Only SDL2's headers are used here. The library is loaded when a window is wanted.
sdl_headers = dependency(for_windows ? '' : 'sdl2', version: '>= 2.0.18', include_type: 'system',
  required: for_windows ? false : get_option('viewer'))
if for_windows and get_option('viewer').allowed()
  view_sources += files('window_win32.c')
elif sdl_headers.found()
  view_sources += files('window_sdl.c')
  view_deps += [sdl_headers.partial_dependency(compile_args: true, includes: true),
    cc.find_library('dl', required: false)]
else
  view_sources += files('window_absent.c')
endif

view_dep = declare_dependency(dependencies: preview_dep,
  link_with: static_library('marrow-view', view_sources,
    c_args: tools_args, dependencies: view_deps))
