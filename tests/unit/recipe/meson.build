foreach topic : ['clips', 'heading', 'library', 'model', 'root_motion']
  tools_tests += {
    'name': 'test_recipe_' + topic,
    'sources': files('test_' + topic + '.c'),
    'helpers': ['recipe/fixture.c'],
    'suite': 'recipe',
  }
endforeach

if is_variable('marrow_command')
  test('recipe_command', find_program('python3'), args: ['-B', files('test_command.py')],
    env: {'MARROW': marrow_command.full_path(), 'PYTHONPATH': meson.current_source_dir() / '../cli'},
    depends: marrow_command, suite: 'recipe', timeout: 600)
endif
