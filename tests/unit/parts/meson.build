foreach topic : ['meshes', 'skeletons']
  tools_tests += {'name': 'test_parts_' + topic, 'suite': 'runtime',
    'sources': files('fixture.c', 'test_' + topic + '.c')}
endforeach
