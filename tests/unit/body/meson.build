foreach topic : ['crowd', 'outfits', 'plant', 'raycast', 'springs', 'vrm']
  tools_tests += {'name': 'body_' + topic, 'suite': 'body',
    'sources': files('test_@0@.c'.format(topic)),
    'helpers': ['body/doll.c', 'recipe/fixture.c', 'import/fixture.c']}
endforeach

if is_variable('marrow_command')
  test('body_command', find_program('python3'), args: ['-B', files('test_command.py')],
    env: {'MARROW': marrow_command.full_path(), 'PYTHONPATH': meson.current_source_dir() / '../cli'},
    depends: marrow_command, suite: 'body')
endif
