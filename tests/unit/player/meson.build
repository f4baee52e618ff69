walker_sources = files('walker.c', '../recipe/fixture.c')
session_sources = walker_sources + files('session.c')
stage_sources = files('../playback/fixture.c')
foreach topic, sources : {'blend_space': walker_sources, 'space_baking': walker_sources,
                          'saved': session_sources, 'transition': stage_sources,
                          'model_space': stage_sources,
                          'events_and_curves': stage_sources + files('../recipe/fixture.c')}
  tools_tests += {'name': 'player_' + topic, 'suite': 'runtime',
    'sources': files('test_@0@.c'.format(topic)) + sources}
endforeach
