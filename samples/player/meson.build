player = executable('player', 'functions.c', 'hero.c', 'journey.c', 'main.c', 'skinning.c',
  c_args: strict_warnings, dependencies: marrow_dep)

if is_variable('marrow_command')
  ranger_sources = files('../models/ranger.fbx', '../models/ranger@wave.fbx')
  ranger_library = custom_target(output: 'library.marrow', input: ranger_sources,
    command: [marrow_command, 'bake', '--character', '@INPUT@', '-o', '@OUTPUT@'])
  foreach skinning : ['linear', 'dual-quaternion']
    ranger = custom_target(output: skinning + '.marrow', input: '../models/ranger.json',
      depend_files: ranger_sources,
      command: [marrow_command, 'bake', '--recipe', '@INPUT@', '--skinning', skinning,
        '-o', '@OUTPUT@'])
    test('sample_player_' + skinning, player, args: [ranger, ranger_library], suite: 'samples',
      timeout: 600)
  endforeach
endif
