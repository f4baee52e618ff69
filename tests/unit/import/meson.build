foreach topic : ['assimp_materials', 'bind', 'collada', 'encoding', 'files', 'gltf',
  'gltf_materials', 'literals', 'losses', 'reparent', 'scene']
  tools_tests += {
    'name': 'test_import_' + topic,
    'sources': files('test_' + topic + '.c'),
    'helpers': ['import/fixture.c'],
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
    'sources': files('test_fbx_' + topic + '.c'),
    'helpers': ['import/fixture.c', 'import/fbx_binary.c', 'import/fbx_draft.c'],
    'suite': 'import',
  }
endforeach

foreach topic : ['extensions', 'leniency', 'meshopt']
  tools_tests += {
    'name': 'test_gltf_' + topic,
    'sources': files('test_gltf_' + topic + '.c'),
    'helpers': ['import/fixture.c'],
    'suite': 'import',
  }
endforeach
tools_tests += {
  'name': 'test_nan_weights',
  'sources': files('test_nan_weights.c'),
  'helpers': ['import/fixture.c', 'import/fbx_binary.c', 'import/fbx_draft.c'],
  'suite': 'import',
}
tools_tests += {
  'name': 'test_gltf_draco',
  'sources': (get_option('tools') and draco_dep.found()
    ? files('draco_encoder.cpp', 'test_gltf_draco.c') : files('test_gltf_draco_absent.c')),
  'helpers': ['import/fixture.c'],
  'suite': 'import',
}

tools_tests += {
  'name': 'test_morph_normals',
  'sources': files('test_morph_normals.c'),
  'helpers': ['import/fixture.c', 'import/fbx_binary.c', 'import/fbx_draft.c'],
  'suite': 'import',
}
