foreach topic : ['between', 'bound', 'clips', 'evaluator', 'file', 'joint_names', 'meshes']
  tools_tests += {
    'name': 'test_bake_' + topic,
    'sources': files('test_' + topic + '.c'),
    'suite': 'bake',
  }
endforeach
foreach topic : ['probes', 'worst_block']
  tools_tests += {
    'name': 'test_bake_' + topic,
    'sources': files('test_' + topic + '.c'),
    'helpers': ['bake/random_scene.c'],
    'suite': 'bake',
  }
endforeach
