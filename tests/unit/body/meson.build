foreach topic : ['crowd', 'plant', 'raycast', 'springs', 'vrm']
  tools_tests += {'name': 'body_' + topic, 'suite': 'body',
    'sources': files('test_@0@.c'.format(topic), 'doll.c', '../recipe/fixture.c',
      '../import/fixture.c')}
endforeach
