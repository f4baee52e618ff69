# Otherwise SDL.h brings in every x86 intrinsic, which is most of the time that compiling takes.
crowd_deps = [marrow_dep, marrow_shaders_dep,
  declare_dependency(compile_args: '-DSDL_DISABLE_IMMINTRIN_H')]
foreach name, lowest : {'sdl2': '>= 2.0.18', 'glesv2': [], 'cglm': '>= 0.8.4', 'jansson': '>= 2.14',
                        'popt': '>= 1.18', 'stb': []}
  needed = dependency(name, version: lowest, include_type: 'system', required: false)
  if not needed.found()
    message('The crowd demo is left out, for want of ' + name)
    subdir_done()
  endif
  crowd_deps += needed
endforeach

shaders = custom_target(output: 'shaders.c',
  input: files('shaders/character.frag', 'shaders/character.vert', 'shaders/common.glsl',
    'shaders/depth.frag', 'shaders/hills.vert', 'shaders/overlay.frag', 'shaders/overlay.vert',
    'shaders/scenery.frag', 'shaders/scenery.vert', 'shaders/shadow.frag',
    'shaders/skin_cpu.glsl', 'shaders/skin_gpu.glsl') + marrow_glsl,
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'])

# All but main.c, so that the town and the tests can link it too.
libdemo = static_library('demo', shaders,
  'audio.c', 'camera.c', 'character.c', 'collision.c', 'cpu_method.c', 'distant.c', 'fail.c',
  'gait.c', 'gl.c', 'gpu_method.c', 'input.c', 'loop.c', 'meter.c', 'overlay.c', 'renderer.c',
  'settings.c', 'steering.c', 'surface.c', 'sweep.c', 'walkers.c', 'window.c', 'world.c',
  c_args: strict_warnings, dependencies: crowd_deps)
demo_dep = declare_dependency(link_with: libdemo, dependencies: crowd_deps)

# The default character. Building the program bakes it.
demo_ranger = []
if is_variable('marrow_command') and meson.can_run_host_binaries()
  demo_ranger = custom_target(output: 'ranger.marrow',
    input: '../models/ranger.json',
    depend_files: ['../models/ranger.fbx', '../models/ranger@wave.fbx', '../models/ranger.png'],
    command: [marrow_command, 'bake', '--recipe', '@INPUT@', '-o', '@OUTPUT@'])
endif

crowd_demo = executable('crowd', 'main.c', link_depends: demo_ranger,
  c_args: strict_warnings, dependencies: demo_dep)
