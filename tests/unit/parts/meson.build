foreach topic : ['meshes', 'skeletons']
  tools_tests += {'name': 'test_parts_' + topic, 'suite': 'runtime',
    'sources': files('test_' + topic + '.c'),
    'helpers': ['parts/fixture.c']}
endforeach
