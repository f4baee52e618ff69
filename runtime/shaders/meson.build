shader_folder = meson.current_source_dir()
marrow_glsl = files('marrow.glsl')
marrow_shaders_dep = declare_dependency(include_directories: '.')
if not meson.is_subproject()
  install_data(marrow_glsl, 'marrow.hlsl', 'marrow_gl.h',
    install_dir: get_option('datadir') / 'marrow/shaders', install_tag: 'devel')
endif
