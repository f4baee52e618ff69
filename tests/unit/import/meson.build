foreach topic : ['assimp_materials', 'bind', 'collada', 'encoding', 'files', 'gltf', 'literals',
  'losses', 'reparent', 'scene']
  tools_tests += {
    'name': 'test_import_' + topic,
    'sources': files('fixture.c', 'test_' + topic + '.c'),
    'suite': 'import',
  }
endforeach

fbx_topics = ['clip_files', 'curves', 'deformers', 'files', 'ignored', 'limits', 'materials',
  'surface', 'takes', 'transforms']
if get_option('tools') and assimp_dep.found()
  fbx_topics += 'against_assimp'
endif
foreach topic : fbx_topics
  tools_tests += {
    'name': 'test_fbx_' + topic,
    'sources': files('fixture.c', 'fbx_binary.c', 'fbx_draft.c', 'test_fbx_' + topic + '.c'),
    'suite': 'import',
  }
endforeach
