foreach topic : ['between', 'bound', 'clips', 'evaluator', 'file', 'joint_names', 'meshes', 'probes']
  tools_tests += {
    'name': 'test_bake_' + topic,
    'sources': files('test_' + topic + '.c'),
    'suite': 'bake',
  }
endforeach
tools_tests += {
  'name': 'test_bake_worst_block',
  'sources': files('random_scene.c', 'test_worst_block.c'),
  'suite': 'bake',
}
