if not get_option('tools')
  subdir_done()
endif

foreach name : ['instances', 'batch']
  test('gpu_' + name, executable('test_' + name, 'test_' + name + '.c', link_with: librig,
    dependencies: [tools_dep, cmocka_dep]), suite: 'runtime', timeout: 600)
endforeach
if not is_variable('crowd_demo')
  subdir_done()
endif

translations = []
if (find_program('glslangValidator', required: false).found()
    and find_program('spirv-cross', required: false).found())
  foreach language, source : {'vulkan': 'capture.vert', 'hlsl': 'capture.hlsl'}
    foreach storage, defines : {'textures': [], 'buffers': ['-DMW_BUFFERS']}
      translations += custom_target(input: source, output: language + '_' + storage + '.vert',
        command: [python, files('translate.py'), shader_folder, '@INPUT@', '@OUTPUT@', defines],
        depend_files: [marrow_glsl, shader_folder / 'marrow.hlsl'])
    endforeach
  endforeach
else
  test('gpu_vulkan_and_hlsl', python, suite: 'display',
    args: ['-c', 'print("skipped: there is no glslangValidator or spirv-cross"); exit(77)'])
endif

gpu_tests = {
  'shaders': [executable('test_shaders', 'test_shaders.c', 'capture.c', c_args: test_args,
    link_with: librig, dependencies: [demo_dep, tools_dep, cmocka_dep]), translations],
  'gl': [executable('test_gl', 'test_gl.c', c_args: test_args, link_with: librig,
    dependencies: [demo_dep, tools_dep, cmocka_dep])],
  'sample': [executable('watch_sample', gpu_sample_source, 'watch_sample.c',
    c_args: '-DSDL_GL_SwapWindow=watch_frame', dependencies: gpu_sample_dep), demo_ranger],
}
foreach name, command : gpu_tests
  test('gpu_' + name, python, args: [files('../demo/with_display.py'), command],
    env: display_environment, suite: 'display', timeout: 600)
endforeach
