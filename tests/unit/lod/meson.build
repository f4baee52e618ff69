tools_tests += {'name': 'lod', 'sources': files('lod_test.c'), 'helpers': ['lod/played.c'],
  'suite': 'bake'}
tools_tests += {
  'name': 'test_lod_groups',
  'sources': files('test_groups.c'),
  'helpers': ['recipe/fixture.c', 'lod/played.c'],
  'suite': 'bake',
}
tools_tests += {
  'name': 'test_lod_formats',
  'sources': files('test_formats.c'),
  'helpers': ['import/fbx_binary.c', 'import/fbx_draft.c', 'import/fixture.c', 'lod/played.c'],
  'suite': 'bake',
}
tools_tests += {
  'name': 'test_lod_models',
  'sources': files('test_models.c'),
  'helpers': ['lod/played.c'],
  'suite': 'bake',
}
