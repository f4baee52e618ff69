foreach topic : ['animator', 'asset', 'blend', 'events', 'gpu', 'ik', 'motion']
  tools_tests += {'name': 'playback_' + topic, 'suite': 'runtime',
    'sources': files('test_@0@.c'.format(topic)),
    'helpers': ['playback/fixture.c']}
endforeach
foreach topic : ['curves', 'materials']
  tools_tests += {'name': 'playback_' + topic, 'suite': 'import',
    'sources': files('test_@0@.c'.format(topic)),
    'helpers': ['import/fixture.c', 'import/fbx_binary.c', 'import/fbx_draft.c']}
endforeach
