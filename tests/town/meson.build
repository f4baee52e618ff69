if not is_variable('town_program') or not get_option('tools')
  subdir_done()
endif

foreach name : ['people', 'player']
  test('town_' + name,
    executable('town_' + name, 'test_' + name + '.c', c_args: test_args, link_with: librig,
      dependencies: [town_dep, tools_dep, cmocka_dep]),
    args: town_files[0], depends: town_files, suite: 'town', timeout: 600)
endforeach
test('town_program', python,
  args: [files('../demo/with_display.py'), python.full_path(), '-B', files('test_program.py'),
    town_program],
  env: display_environment + {'PYTHONPATH': meson.current_source_dir() / '../demo'},
  suite: 'town', timeout: 600)
