if is_variable('marrow_command') and host_machine.system() != 'windows'
  foreach topic : ['body', 'contact', 'mirror', 'motion', 'recipes']
    test('retarget_' + topic, find_program('python3'), args: ['-B', files('test_' + topic + '.py')],
      env: {'MARROW': marrow_command.full_path(),
            'PYTHONPATH': meson.current_source_dir() / '../cli'} + test_environment,
      depends: marrow_command, suite: 'retarget', timeout: 600)
  endforeach
endif
