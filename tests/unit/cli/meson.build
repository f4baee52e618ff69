# These run the command directly and preload a library into it; tests/windows/run has its own.
if is_variable('marrow_command') and host_machine.system() != 'windows'
  save_rigs = executable('save_rigs', 'save_rigs.c', link_with: librig,
    dependencies: [tools_dep, cmocka_dep])
  meddler = shared_module('meddler', 'meddler.c', override_options: ['b_sanitize=none'])
  foreach topic : ['bake', 'batch', 'bench', 'between', 'commands', 'depfile', 'names', 'reader',
                   'reparent', 'reports', 'reproducible', 'sampling', 'gltf_limits', 'clip_limits',
                   'level_morphs', 'lod_creases', 'export', 'export_materials',
                   'conventions']
    test('cli_' + topic, find_program('python3'), args: ['-B', files('test_' + topic + '.py')],
      env: {'MARROW': marrow_command.full_path(), 'SAVE_RIGS': save_rigs.full_path(),
            'MEDDLER': meddler.full_path()} + test_environment,
      depends: [marrow_command, save_rigs, meddler] + test_data, suite: 'cli', timeout: 600)
  endforeach
endif
