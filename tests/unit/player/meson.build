walker = ['player/walker.c', 'recipe/fixture.c']
stage = ['playback/fixture.c']
foreach topic, helpers : {'blend_space': walker, 'space_baking': walker,
                          'saved': walker + 'player/session.c', 'transition': stage,
                          'model_space': stage, 'events_and_curves': stage + 'recipe/fixture.c'}
  tools_tests += {'name': 'player_' + topic, 'suite': 'runtime',
    'sources': files('test_@0@.c'.format(topic)), 'helpers': helpers}
endforeach
