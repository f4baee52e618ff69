foreach topic : ['assimp_materials', 'bind', 'collada', 'encoding', 'files', 'gltf',
  'gltf_materials', 'literals', 'losses', 'reparent', 'scene']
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

foreach topic : ['extensions', 'leniency', 'meshopt']
  tools_tests += {
    'name': 'test_gltf_' + topic,
    'sources': files('fixture.c', 'test_gltf_' + topic + '.c'),
    'suite': 'import',
  }
endforeach
tools_tests += {
  'name': 'test_nan_weights',
  'sources': files('fixture.c', 'fbx_binary.c', 'fbx_draft.c', 'test_nan_weights.c'),
  'suite': 'import',
}
tools_tests += {
  'name': 'test_gltf_draco',
  'sources': files('fixture.c') + (get_option('tools') and draco_dep.found()
    ? files('draco_encoder.cpp', 'test_gltf_draco.c') : files('test_gltf_draco_absent.c')),
  'suite': 'import',
}

tools_tests += {
  'name': 'test_morph_normals',
  'sources': files('fixture.c', 'fbx_binary.c', 'fbx_draft.c', 'test_morph_normals.c'),
  'suite': 'import',
}
