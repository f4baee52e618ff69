if not is_variable('crowd_demo') or not get_option('tools')
  subdir_done()
endif

# The ranger as other people might bake it.
ranger_source = files('../../samples/models/ranger.fbx')
moves = ['--root-joint', 'root', '--root-motion', 'walk', '--root-motion', 'jog']
variants = {
  'plain': [],
  'other_axes': moves + ['--up', 'z', '--handedness', 'left', '--units', 'cm'],
}
rangers = [demo_ranger]
foreach name, flags : variants
  rangers += custom_target(output: name + '.marrow', input: ranger_source,
    command: [marrow_command, 'bake', '@INPUT@', '-o', '@OUTPUT@', flags])
endforeach

demo_tests = {}
foreach name : ['world', 'methods']
  demo_tests += {name: executable('test_' + name, 'test_' + name + '.c', c_args: test_args,
    link_with: librig, dependencies: [demo_dep, tools_dep, cmocka_dep])}
endforeach
test('demo_world', demo_tests['world'], args: rangers, suite: 'samples', timeout: 600)

# Mesa keeps memory to the end, and a build machine has no sound card.
display_environment = {'LIBGL_ALWAYS_SOFTWARE': '1', 'ASAN_OPTIONS': 'detect_leaks=0',
  'SDL_VIDEODRIVER': 'x11', 'SDL_AUDIODRIVER': 'dummy'}
python = find_program('python3')
display_tests = {
  'methods': [demo_tests['methods'], rangers],
  'program': [python.full_path(), '-B', files('test_program.py'), crowd_demo],
}
foreach name, command : display_tests
  test('demo_' + name, python, args: [files('with_display.py'), command],
    env: display_environment, suite: 'display', timeout: 600)
endforeach
