preview_sources = files('camera.c', 'canvas.c', 'figure.c', 'material.c', 'raster.c', 'render.c',
  'shade.c', 'shadow.c', 'sheet.c', 'skeleton.c', 'source_figure.c', 'stage.c', 'texture.c')
preview_deps = [tools_dep, dependency('stb', include_type: 'system')]
preview_dep = declare_dependency(dependencies: preview_deps,
  link_with: static_library('marrow-preview', preview_sources,
    c_args: tools_args, dependencies: preview_deps))
