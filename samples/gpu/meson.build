if not is_variable('crowd_demo')
  subdir_done()
endif

gpu_sample_source = files('main.c')
gpu_sample_dep = declare_dependency(dependencies: crowd_deps,
  compile_args: '-DSHADERS="@0@"'.format(shader_folder))
executable('gpu', gpu_sample_source, c_args: strict_warnings, dependencies: gpu_sample_dep)
