if is_variable('marrow_command')
  test('test_preview_pictures',
    executable('test_preview_pictures', 'test_pictures.c', dependencies: [preview_dep, cmocka_dep]),
    suite: 'preview', timeout: 600)
  test('test_preview_looks',
    executable('test_preview_looks', 'test_looks.c', dependencies: [preview_dep, cmocka_dep]),
    suite: 'preview', timeout: 600)
  test('test_preview_command', find_program('python3'),
    args: [files('test_command.py'), marrow_command], suite: 'preview', timeout: 600)
  if sdl_headers.found()
    test('test_view', find_program('python3'),
      args: [files('test_view.py'), marrow_command], suite: 'display', timeout: 600)
  endif
endif
