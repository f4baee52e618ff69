tools_tests += {'name': 'lod', 'sources': files('lod_test.c', 'played.c'), 'suite': 'bake'}
tools_tests += {
  'name': 'test_lod_groups',
  'sources': files('../recipe/fixture.c', 'played.c', 'test_groups.c'),
  'suite': 'bake',
}
tools_tests += {
  'name': 'test_lod_formats',
  'sources': files('../import/fbx_binary.c', '../import/fbx_draft.c', '../import/fixture.c',
    'played.c', 'test_formats.c'),
  'suite': 'bake',
}
tools_tests += {
  'name': 'test_lod_models',
  'sources': files('played.c', 'test_models.c'),
  'suite': 'bake',
}
