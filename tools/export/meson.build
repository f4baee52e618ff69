# For the command; baking does not need it.
export_sources = files('attributes.c', 'clip_extras.c', 'clips.c', 'export.c', 'glb.c', 'images.c',
  'key_times.c', 'maps.c', 'materials.c', 'meshes.c', 'skeleton.c', 'space.c', 'targets.c')
export_deps = [baker_internals_dep, dependency('stb', include_type: 'system')]
export_dep = declare_dependency(dependencies: export_deps,
  link_with: static_library('marrow-export', export_sources,
    c_args: tools_args, dependencies: export_deps))
